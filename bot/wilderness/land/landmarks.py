"""Settlements, which stand apart and by water, and the rest of the source's landmarks."""

from bot.dice.source import DiceSource
from bot.hexes import Hex
from bot.wilderness.land.fields import BESIDE, CELLS, FROM_HOME, HEXES, HOME
from bot.wilderness.place_names import settlement_name
from bot.wilderness.rules import LANDMARKS
from bot.wilderness.terrain import WATERS

_ONE_IN = 6  # dry hexes has a landmark
_WILD = [name for name in LANDMARKS if name != "Settlement"]
_BLEAK = ("mountains", "ice", "swamp")


def _settlements(dry: list[int], terrain: list[str], watered: set[int]) -> list[int]:
    """One is near the entrance. `dry` is in the order of the cells' luck."""
    homely = [cell for cell in dry if cell in watered and terrain[cell] not in _BLEAK]
    near_home = [cell for cell in dry if FROM_HOME[cell] < 5]
    found = {min(near_home, key=lambda cell: (terrain[cell] in _BLEAK, cell not in watered)): None}
    for cell in homely[: len(homely) // 5]:
        if not any(other in found for near in BESIDE[cell] for other in BESIDE[near]):
            found[cell] = None
    return [*found]


def place_landmarks(
    dice: DiceSource, terrain: list[str], watered: set[int], *, peopled: bool
) -> dict[int, str]:
    luck = dice.faces(len(CELLS), 10**6)
    dry = sorted(
        (cell for cell in CELLS if terrain[cell] not in WATERS and cell != HOME), key=luck.__getitem__
    )
    marks = dict.fromkeys(_settlements(dry, terrain, watered) if peopled else (), "Settlement")
    for cell in reversed(dry):
        if _ONE_IN * len(marks) >= len(dry):
            break
        is_crowded = any(near in marks for near in BESIDE[cell])
        if cell not in marks and not (is_crowded and luck[cell] % 4):
            marks[cell] = dice.pick(_WILD)
    return marks


def name_settlements(dice: DiceSource, marks: dict[int, str], rivers: set[int]) -> dict[Hex, str]:
    names, taken = {}, set[str]()
    for cell in (cell for cell, mark in marks.items() if mark == "Settlement"):
        while (name := settlement_name(dice, by_a_river=cell in rivers)) in taken:
            pass
        names[HEXES[cell]] = name
        taken.add(name)
    return names
