"""The map as numbered cells. A field has a number for each cell, in hundredths of a rating."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from bot.wilderness.ground import ENTRANCE, MAP

Field: TypeAlias = list[int]

HEXES = [*MAP.hexes()]
CELLS = range(len(HEXES))
CELL_OF = {place: cell for cell, place in enumerate(HEXES)}
BESIDE = [[CELL_OF[each] for way in range(1, 7) if (each := place.step(way)) in CELL_OF] for place in HEXES]
HOME = CELL_OF[ENTRANCE]
FROM_HOME = [place.distance(ENTRANCE) for place in HEXES]

DRY_WITHIN, _BENT_WITHIN = 2, 4  # hexes of the entrance


def turned(way: int, by: int) -> int:
    return (way + by - 1) % 6 + 1


def smoothed(field: Field, times: int = 1) -> Field:
    for _ in range(times):
        at = field.__getitem__
        field = [
            (own + sum(map(at, near))) // (len(near) + 1) for own, near in zip(field, BESIDE, strict=True)
        ]
    return field


def bent_to(field: Field, value: int) -> Field:
    """Bend a field near the entrance, so that it has this value there and eases away from it."""
    gap = value - field[HOME]
    return [
        own + gap * (_BENT_WITHIN - away) // _BENT_WITHIN if away < _BENT_WITHIN else own
        for own, away in zip(field, FROM_HOME, strict=True)
    ]


def spread(starts: Iterable[int], cost: Field, *, adding_up: bool) -> dict[int, int]:
    """Spread from some cells, the cheapest first. Gives, in that order, the cell that each was reached from."""
    came_from = {cell: cell for cell in starts}
    edge = [(cost[cell], cell) for cell in came_from]
    heapify(edge)
    while edge:
        spent, cell = heappop(edge)
        for near in BESIDE[cell]:
            if near not in came_from:
                came_from[near] = cell
                heappush(edge, (cost[near] + (spent if adding_up else 0), near))
    return came_from
