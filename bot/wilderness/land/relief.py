"""The shape of the land: its ranges and their passes, its hills, and its coast."""

from math import isqrt

from bot.dice.source import DiceSource
from bot.wilderness.ground import ENTRANCE
from bot.wilderness.land.fields import (
    BESIDE,
    CELL_OF,
    CELLS,
    DRY_WITHIN,
    FROM_HOME,
    HEXES,
    HOME,
    Field,
    smoothed,
    turned,
)
from bot.wilderness.land.tracts import Tract
from bot.wilderness.rules import Ratings, check, says_yes

HILLS, MOUNTAINS, PEAKS = 70, 190, 350  # above the lie of the land

_CREST = 500
_ROUGHNESS = {"Rolling Hills": 115, "Cliff/Canyon": 85, "Rocky": 50}
_RANGES_APART = 6  # hexes, from a range's first to any older one, unless the land is high
_WIDEST_PASS = 4
_NO_SEA, _OPEN_SEA, _DEEPEST_BAY = 9900, -900, 300
# The middle of a gulf is 60 hexes off, in one of these directions or its opposite.
_SEAWARDS = ((0, 60), (30, 52), (52, 30), (60, 0), (52, -30), (30, -52))


def _crest(dice: DiceSource, heart: int, along: int, crests: set[int]) -> list[int]:
    """The cells of one range. It runs both ways from a tract's heart, until it meets another."""
    cells = []
    for way in (along, turned(along, 3)):
        place = HEXES[heart]
        for _ in range(5 + sum(dice.faces(2, 7))):
            if (cell := CELL_OF.get(place)) is None or FROM_HOME[cell] < 3 or cell in crests:
                break
            cells.append(cell)
            place = place.step(turned(way, dice.pick((-1, 0, 0, 1))))
    return cells


def raise_ranges(dice: DiceSource, tracts: list[Tract]) -> set[int]:
    """The cells on the crests of ranges, which run along the region's grain."""
    crests, grain = set[int](), dice.pick(range(1, 7))
    for tract in tracts:
        is_high, heart = tract.ratings.elevation >= 6, HEXES[tract.heart]
        if tract.locale == "Mountain" or (tract.locale == "Higher Ground" and is_high):
            room = heart.within(_RANGES_APART // 2 if is_high else _RANGES_APART)
            if crests.isdisjoint(map(CELL_OF.get, room)):
                crests.update(_crest(dice, tract.heart, turned(grain, dice.pick((-1, 0, 0, 0, 1))), crests))
    return crests


def relief_of(dice: DiceSource, crests: set[int], tract_of: list[Tract]) -> Field:
    """How far each cell stands above the lie of the land. Ranges have foothills."""
    crest = [_CREST * (cell in crests) for cell in CELLS]
    flanks, rough = smoothed(crest), smoothed([_ROUGHNESS.get(tract.locale, 0) for tract in tract_of])
    layers = zip(crest, flanks, smoothed(flanks), rough, dice.faces(len(CELLS), 51), strict=True)
    return [
        max((top + 3 * flank + 2 * foot) // 5 + bumps // 3, bumps) * (75 + luck) // 100
        for top, flank, foot, bumps, luck in layers
    ]


def _dry_at_the_entrance(inland: Field) -> Field:
    return [max(own, 0) if away <= DRY_WITHIN else own for own, away in zip(inland, FROM_HOME, strict=True)]


def from_the_shore(dice: DiceSource, start: Ratings, tract_of: list[Tract], *, has_water: bool) -> Field:
    """How far inland each cell is, in hundredths of a hex. The region's own check for a lake or sea gives a gulf."""
    if not (has_water and says_yes(dice, check("lake", start))):
        return [_NO_SEA] * len(CELLS)
    entrance_inland = 300 + sum(dice.faces(2, 200 + 300 * start.elevation))
    side, luck = dice.pick((-100, 100)), dice.faces(len(CELLS), 900)
    across, down = (side * each for each in dice.pick(_SEAWARDS))
    bays = smoothed([luck[tract.heart] for tract in tract_of], 2)
    from_its_middle = [
        bay
        + isqrt(
            (87 * (place.column - ENTRANCE.column) - across) ** 2
            + (50 * (place.depth - ENTRANCE.depth) - down) ** 2
        )
        for place, bay in zip(HEXES, bays, strict=True)
    ]
    inland = [each - from_its_middle[HOME] + entrance_inland for each in from_its_middle]
    return _dry_at_the_entrance(inland)


def on_islands(dice: DiceSource, tracts: list[Tract]) -> Field:
    """How far inland each cell is, where only the entrance's tract and the mountainous ones stand out of the sea."""
    inland = [_OPEN_SEA] * len(CELLS)
    for tract in tracts:
        if tract.heart == HOME or tract.locale == "Mountain":
            reach, heart = 400 if tract.heart == HOME else 60 + dice.below(280), HEXES[tract.heart]
            for place in filter(CELL_OF.__contains__, heart.within(6)):
                inland[CELL_OF[place]] = max(inland[CELL_OF[place]], reach - 100 * heart.distance(place))
    bays = smoothed(dice.faces(len(CELLS), 2 * _DEEPEST_BAY + 1))
    inland = [own + bay - _DEEPEST_BAY for own, bay in zip(inland, bays, strict=True)]
    return _dry_at_the_entrance(inland)


def _way_through(cell: int, way: int, terrain: list[str]) -> list[int] | None:
    """The mountains in a straight line through a cell, if there is dry and lower ground at both ends."""
    line = [cell]
    for direction in (way, turned(way, 3)):
        place = HEXES[cell].step(direction)
        while place in CELL_OF and terrain[CELL_OF[place]] == "mountains":
            line.append(CELL_OF[place])
            place = place.step(direction)
        if place not in CELL_OF or terrain[CELL_OF[place]] in ("ice", "lake", "sea"):
            return None
    return line


def find_passes(tracts: list[Tract], crests: set[int], terrain: list[str]) -> set[int]:
    """A tract that has a pass has it where its range is narrowest. Each goes right through, and none is near another."""
    passes, too_near = set[int](), set[int]()
    for tract in tracts:
        ridge = [cell for cell in tract.cells if cell in crests and terrain[cell] == "mountains"]
        # A pass has the range on both hands, and so isn't at its end.
        ridge = [
            cell
            for cell in ridge
            if sum(near in crests for near in BESIDE[cell]) > 1 and cell not in too_near
        ]
        lines = [found for cell in ridge for way in (1, 2, 3) if (found := _way_through(cell, way, terrain))]
        if "pass" in tract.yes and lines and len(line := min(lines, key=len)) <= _WIDEST_PASS:
            passes.update(line)
            too_near.update(CELL_OF[place] for place in HEXES[line[0]].within(6) if place in CELL_OF)
    return passes
