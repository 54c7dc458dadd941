"""Draws what runs from hex to hex: coasts, rivers and roads."""

import itertools
import math
from functools import cache

from bot.drawing.canvas import Canvas
from bot.drawing.marks import FAINTNESS
from bot.drawing.palette import faded
from bot.drawing.parts import HexGrid
from bot.drawing.shapes import Shape, Xy, moved, polar
from bot.wilderness.charts import RegionChart
from bot.wilderness.ground import Ground, river_ways
from bot.wilderness.hex_faces import LAKE_AT
from bot.wilderness.symbols import SHORE, TRACK, WATER
from bot.wilderness.terrain import WATERS

_FORK = 0.16, 0.1  # in radii from a hex's centre
_RIVER_WIDTHS = (0.085, 0.055, 0.1, 0.17)  # in radii, for each size; the first is for none
_BANKS = 0.04


def _crossing(way: int, inset: float = 0, aside: float = 0.3) -> Xy:
    """Where a river crosses a hex's side, or so far inside that.

    It is off the middle, so that the river winds and misses the hex's number.
    """
    return moved(polar(0.866 - inset, 60 * (way - 1)), polar(aside, 60 * ((way - 1) % 3) + 90))


def _curve(radius: int, *points: Xy) -> Shape:
    """A cubic Bézier curve that meanders, except at its ends."""

    def along(share: float, axis: int) -> float:
        weights = (math.comb(3, n) * share**n * (1 - share) ** (3 - n) for n in range(4))
        across = (points[0][1] - points[3][1], points[3][0] - points[0][0])[axis]
        sway = 0.07 * across * math.sin(3 * math.pi * share) * math.sin(math.pi * share)
        return radius * (
            sway + sum(weight * point[axis] for weight, point in zip(weights, points, strict=True))
        )

    return tuple((along(step / 18, 0), along(step / 18, 1)) for step in range(19))


@cache
def _courses(radius: int, ways: tuple[int, ...], end: Xy | None = None, aside: float = 0.3) -> list[Shape]:
    """The lines that run through a hex from these sides. With an `end`, they meet there."""
    if len(ways) == 2 and not end:
        first, last = ([_crossing(way, inset, aside) for inset in (0, 0.7)] for way in ways)
        return [_curve(radius, *first, *reversed(last))]
    if not ways:  # it rises and sinks here
        return [_curve(radius, (0.05, 0.7), (0.5, 0.4), (-0.1, 0.2), (0.45, 0))]
    end = end or _FORK
    return [_curve(radius, _crossing(way, 0, aside), _crossing(way, 0.4, aside), end, end) for way in ways]


def _most_opposite(ways: list[int], other: int) -> int:
    return min(ways, key=lambda way: abs((way - other) % 6 - 3))


def _running_on(chart: RegionChart, ground: Ground, ways: list[int]) -> list[int]:
    """A thrown river that would end here runs on into ground that nobody has seen, as straight as it can."""
    unseen = [way for way in range(1, 7) if ground.hex.step(way) not in chart.hexes]
    while unseen and len(ways) < 2:
        ways.append(_most_opposite(unseen, ways[0] if ways else 2))
        unseen.remove(ways[-1])
    return ways


def _as_seen(ground: Ground, colour: str) -> str:
    return faded(colour, FAINTNESS) if ground.is_only_sighted else colour


def rivers(canvas: Canvas, grid: HexGrid, chart: RegionChart, shown: list[Ground]) -> None:
    thrown, courses = river_ways(chart.hexes), []
    for ground in shown:
        if ground.river and ground.kind not in WATERS:
            ways = [*map(int, ground.river_sides)] or _running_on(chart, ground, thrown[ground.hex])
            found = _courses(grid.radius, tuple(sorted(ways)), LAKE_AT if ground.lake else None)
            courses += [(ground, each) for each in found]
    for colour, banks in ((SHORE, _BANKS), (WATER, 0)):  # all the banks first, so that the water joins
        for ground, course in courses:
            width = (_RIVER_WIDTHS[ground.river_size] + banks) * grid.radius
            canvas.stroke(grid.centre(ground.hex), course, _as_seen(ground, colour), width)


def roads(canvas: Canvas, grid: HexGrid, shown: list[Ground]) -> None:
    for ground in (each for each in shown if each.road_sides):
        ways = tuple(sorted(map(int, ground.road_sides)))
        for course in _courses(grid.radius, ways, None if len(ways) == 2 else (0, 0.04), aside=-0.3):
            for start in range(0, len(course) - 2, 4):  # in dashes
                canvas.stroke(grid.centre(ground.hex), course[start : start + 3], TRACK, 0.06 * grid.radius)


def coasts(canvas: Canvas, grid: HexGrid, chart: RegionChart, shown: list[Ground]) -> None:
    corners = grid.hexagon[1:] + grid.hexagon[:2]  # clockwise, from the left of the top side
    for ground in (each for each in shown if each.kind in WATERS):
        for way, side in enumerate(itertools.pairwise(corners), 1):
            beside = chart.hexes.get(ground.hex.step(way))
            if beside and beside.kind not in WATERS:
                canvas.stroke(grid.centre(ground.hex), side, _as_seen(ground, SHORE), 0.075 * grid.radius)
