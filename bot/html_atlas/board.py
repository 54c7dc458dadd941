"""Lays every sector on one board: neighbours edge to edge, and the groups that they make in rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.drawing.parts import HexGrid
from bot.drawing.shapes import Xy
from bot.hexes import Area
from bot.starmap.model import Sector

RADIUS = 50  # of a hex
_GAP = 6 * RADIUS


@dataclass(frozen=True)
class Placed:
    group: int  # distances mean something only within one
    corner: Xy  # on the board
    area: Area  # by the hexes of its group


def _touch(one: Sector, other: Sector) -> bool:
    return (
        one.plane is not None
        and one.grid == other.grid
        and max(abs(one.x - other.x), abs(one.y - other.y)) == 1
    )


def _groups(sectors: Sequence[Sector]) -> list[list[Sector]]:
    groups, left = [], list(sectors)
    while left:
        group = [left.pop(0)]
        for member in group:  # which grows as neighbours are found
            group += [other for other in left if _touch(member, other)]
            left = [other for other in left if other not in group]
        groups.append(group)
    return groups


def _areas(group: list[Sector]) -> list[Area]:
    west, north = min(each.x for each in group), min(each.y for each in group)
    return [each.area.shifted((each.x - west) * each.width, (each.y - north) * each.height) for each in group]


def _grid_around(areas: list[Area]) -> HexGrid:
    return HexGrid(Area.sized(max(area.right for area in areas), max(area.bottom for area in areas)), RADIUS)


def lay_out(sectors: Sequence[Sector]) -> tuple[Xy, dict[int, Placed]]:
    """The board's size, and each sector's place by its id."""
    groups = [(group, _areas(group)) for group in _groups(sectors)]
    grids = [_grid_around(areas) for _, areas in groups]
    widest = 1.3 * math.sqrt(sum(grid.size[0] * grid.size[1] for grid in grids))
    placed = {}
    x, y, width, height = 0.0, 0.0, 1.0, 1.0
    for number, ((group, areas), grid) in enumerate(zip(groups, grids, strict=True)):
        if x and x + grid.size[0] > widest:
            x, y = 0, height + _GAP
        for sector, area in zip(group, areas, strict=True):
            corner = x + 1.5 * RADIUS * (area.left - 1), y + 2 * grid.half * (area.top - 1)
            placed[sector.id] = Placed(number, corner, area)
        width = max(width, x + grid.size[0])
        height = max(height, y + grid.size[1])
        x += grid.size[0] + _GAP
    return (width, height), placed
