"""Names for settlements. Laid-out land depends on these lists, so they never change."""

from bot.dice.source import DiceSource

_STARTS = """Alder Ash Aven Bar Bell Birch Black Bram Brock Cal Carn Cold Cran Crow Dar Dun East Eller Fal Far Fern Gar
Gold Grey Hal Hare Hart Hazel High Holl Ink Iron Kel King Lang Lark Lin Long Mar Mel Mid Nether New North Oak Old Orm
Pen Raven Red Rook Rush Salt Sel Shel South Stan Swan Tarn Thorn Thur Ul Var War West Whit Win Wolf Wyn Yar"""
_ENDS = "bury by combe cote croft dale den field garth gate ham holm hope ley low stead stow thorpe ton wick worth"
_ENDS_BY_A_RIVER = "beck bridge brook burn ford mill"


def settlement_name(dice: DiceSource, *, by_a_river: bool) -> str:
    start = dice.pick(_STARTS.split())
    ends = _ENDS_BY_A_RIVER if by_a_river and dice.below(2) else _ENDS
    return start + dice.pick([end for end in ends.split() if end[0] != start[-1]])
