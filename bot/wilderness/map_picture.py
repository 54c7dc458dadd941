"""Draws a region's hexes, on parchment."""

import math
from collections.abc import Iterator
from functools import cache

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted
from bot.drawing.marks import Mark
from bot.drawing.palette import FAINT, GRID, INK, blend, faded
from bot.drawing.parts import HexGrid, Legend, Symbol, legend_bar, legend_height, name_tag, title_bar
from bot.drawing.shapes import Shape, Xy, moved, polar
from bot.hexes import Hex
from bot.wilderness import symbols, weather_picture
from bot.wilderness.charts import RegionChart
from bot.wilderness.ground import Ground, river_ways
from bot.wilderness.symbols import SHORE, WATER

_LEAST_WIDTH, _MOST_WIDTH = 1100, 3600
_LARGEST, _SMALLEST, _NUMBERED = 76, 24, 36  # radii of a hex
_BIOMES = ("#5f9e62", "#5f9e62", "#82b06b", "#a9c57f", "#cfd48c", "#d8cc92", "#e6cd91", *["#efd9a6"] * 3)
# Each climate washes the ground with so much of a colour.
_CLIMATES = (
    *[(0.12, "#e8b530")] * 2,
    (0.06, "#e8b530"),
    *[(0, "#ffffff")] * 2,
    (0.2, "#b8cfd0"),
    (0.45, "#cfdfe2"),
)
_ARCTIC = 0.78, "#f1f7fa"
_PARTY, _UNSEEN = "#c8201e", "#7a3fb8"
# Where things lie in a hex, in radii from its centre.
_LAKE, _FORK = (0.38, 0.28), (0.16, 0.1)
_TREES = (-0.68, -0.04), (0.68, -0.08), (-0.5, -0.42), (0.5, -0.46), (-0.56, 0.34)
_TREES_IN_BIOME = 5, 5, 4, 2, 0, 2, 0, 0, 0, 0


def _colour(ground: Ground) -> str:
    """The colour of a hex, from its biome and climate. It is a wash, and so is paler on white paper."""
    if ground.biome is None:
        return GRID
    climate = 4 if ground.climate is None else ground.climate
    share, wash = _CLIMATES[climate] if climate < len(_CLIMATES) else _ARCTIC
    return faded(blend(wash, share, _BIOMES[ground.biome]), 0.85)


def _plant(ground: Ground) -> tuple[Mark, str]:
    ratings = ground.ratings
    if ratings.biome > 3:
        return symbols.SCRUB, "Scrub"
    if ratings.climate >= 5:
        return symbols.CONIFER, "Pines"
    return (symbols.PALM, "Jungle") if ratings.biome < 2 else (symbols.BROADLEAF, "Woods")


def _marks(ground: Ground) -> Iterator[tuple[Mark, str, Xy, float]]:
    """Each symbol of a hex from back to front, with its name, place and size."""
    if ground.lake:
        yield symbols.LAKE, "Lake", _LAKE, 0.25
    trees = 0 if ground.biome is None else _TREES_IN_BIOME[ground.biome]
    for place, taken in zip(
        _TREES[:trees], [ground.glacier, ground.mountain_pass, *[False] * 3], strict=False
    ):
        if not taken:
            yield *_plant(ground), place, 0.17
    if ground.terrain:
        yield symbols.TERRAINS[ground.terrain], ground.terrain, (0, -0.27), 0.29
    if ground.glacier:
        yield symbols.GLACIER, "Glacier", (-0.6, -0.08), 0.2
    if ground.mountain_pass:
        yield symbols.PASS, "Pass", (0.56, -0.1), 0.16
    if ground.landmark:
        yield symbols.LANDMARKS[ground.landmark], ground.landmark, (-0.2, 0.28), 0.25


def _crossing(way: int, inset: float = 0) -> Xy:
    """Where a river crosses a hex's side, or so far inside that.

    It is off the middle, so that the river winds and misses the hex's number.
    """
    return moved(polar(0.866 - inset, 60 * (way - 1)), polar(0.36, 60 * ((way - 1) % 3) + 90))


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
def _courses(radius: int, ways: tuple[int, ...], lake: bool) -> list[Shape]:
    """The water that runs through a hex from these sides."""
    if len(ways) == 2 and not lake:
        first, last = ways
        return [
            _curve(radius, _crossing(first), _crossing(first, 0.7), _crossing(last, 0.7), _crossing(last))
        ]
    end = _LAKE if lake else _FORK
    if not ways:  # it rises and sinks here
        return [_curve(radius, (0.05, 0.7), (0.5, 0.4), (-0.1, 0.2), (0.45, 0))]
    return [_curve(radius, _crossing(way), _crossing(way, 0.4), end, end) for way in ways]


def _most_opposite(ways: list[int], other: int) -> int:
    return min(ways, key=lambda way: abs((way - other) % 6 - 3))


def _rivers(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    courses = []
    for place, ways in river_ways(chart.hexes).items():
        # One that would end here runs on into ground that nobody has seen, as straight as it can.
        unseen = [way for way in range(1, 7) if place.step(way) not in chart.hexes]
        while unseen and len(ways) < 2:
            ways.append(_most_opposite(unseen, ways[0] if ways else 2))
            unseen.remove(ways[-1])
        if chart.area.holds(place):
            found = _courses(grid.radius, tuple(sorted(ways)), bool(chart.hexes[place].lake))
            courses += [(grid.centre(place), course) for course in found]
    for colour, width in ((SHORE, 0.11), (WATER, 0.07)):  # all the banks first, so that the water joins
        for centre, course in courses:
            canvas.stroke(centre, course, colour, width * grid.radius)


def _narrowed(mark: Mark) -> Symbol:
    return lambda canvas, at, size: mark(canvas, at, 0.8 * size)


def legend(chart: RegionChart) -> Legend:
    shown = _shown(chart)
    found = {
        name: _narrowed(mark) if name in symbols.TERRAINS else mark
        for ground in shown
        for mark, name, _, _ in _marks(ground)
    }
    order = [
        *symbols.TERRAINS,
        "Woods",
        "Pines",
        "Jungle",
        "Scrub",
        "Lake",
        "Glacier",
        "Pass",
        *symbols.LANDMARKS,
    ]
    unseen = [(_unseen_key, "Unseen by the players")] if any(ground.hidden for ground in shown) else []
    party = [(symbols.PARTY, "Party")] if any(map(chart.area.holds, chart.parties)) else []
    return [*party, *((found[name], name) for name in order if name in found), *unseen]


def _unseen_key(canvas: Canvas, at: Xy, size: float) -> None:
    canvas.outline(at, tuple(polar(size, turn) for turn in range(30, 390, 60)), _UNSEEN, size / 4)


def _ring(canvas: Canvas, grid: HexGrid, place: Hex, colour: str) -> None:
    canvas.outline(
        grid.centre(place), tuple((0.96 * x, 0.96 * y) for x, y in grid.hexagon), colour, grid.radius / 14
    )


def _ground(canvas: Canvas, grid: HexGrid, chart: RegionChart, shown: list[Ground]) -> None:
    """Draw the hexes' colours and outlines.

    Of the hexes that nobody knows, only those beside known ones are drawn, unless the map is small.
    """
    beside = {ground.hex.step(way) for ground in shown for way in range(1, 7)}
    for place in chart.area.hexes():
        if place not in chart.hexes and (place in beside or grid.radius == _LARGEST):
            canvas.outline(grid.centre(place), grid.hexagon, GRID, 1.5)
            if grid.radius >= _NUMBERED:
                canvas.text(
                    moved(grid.centre(place), (0, -0.7 * grid.radius)),
                    str(place),
                    grid.radius / 4,
                    faded(FAINT, 0.55),
                )
    for ground in shown:
        canvas.fill(grid.centre(ground.hex), grid.hexagon, _colour(ground))
    for ground in shown:
        canvas.outline(grid.centre(ground.hex), grid.hexagon, FAINT, 1.5)


def _lettering(canvas: Canvas, grid: HexGrid, shown: list[Ground]) -> None:
    radius = grid.radius
    for ground in shown:
        centre = grid.centre(ground.hex)
        if radius >= _NUMBERED or ground.hex.column % 5 == ground.hex.row % 5 == 0:
            canvas.text(moved(centre, (0, -0.7 * radius)), str(ground.hex), max(10, radius / 4), INK)
        if ground.name:
            size = max(13, 0.29 * radius)
            name = fitted(ground.name, size, 3 * radius, bold=True)
            canvas.text(moved(centre, (0, 0.68 * radius)), name, size, INK, bold=True, halo=True)


def _shown(chart: RegionChart) -> list[Ground]:
    return [ground for _, ground in sorted(chart.hexes.items()) if chart.area.holds(ground.hex)]


def _parties(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    """Flag each party. A hex that is only where exploring left off gets a plain ring."""
    radius = grid.radius
    if chart.here not in chart.parties:
        _ring(canvas, grid, chart.here, INK)
    for place, label in chart.parties.items():
        if chart.area.holds(place):
            _ring(canvas, grid, place, _PARTY)
            x, y = moved(grid.centre(place), (0, -0.74 * radius))
            right = name_tag(canvas, (x, y), label, max(22, 0.3 * radius), _PARTY)[2] if label else x
            symbols.PARTY(canvas, (max(x + 0.62 * radius, right + 10), y), max(14, 0.3 * radius))


def draw_hexes(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    shown, radius = _shown(chart), grid.radius
    _ground(canvas, grid, chart, shown)
    _rivers(canvas, grid, chart)
    for ground in shown:
        for mark, _, (x, y), size in _marks(ground):
            mark(canvas, moved(grid.centre(ground.hex), (x * radius, y * radius)), size * radius)
        if ground.hidden:
            _ring(canvas, grid, ground.hex, _UNSEEN)
    _lettering(canvas, grid, shown)
    _parties(canvas, grid, chart)


def draw(chart: RegionChart, paper: Paper) -> Canvas:
    across = 1.5 * max(chart.area.width, chart.area.height) + 0.5
    radius = 2 * int(max(_SMALLEST, min(_LARGEST, _MOST_WIDTH / across)) / 2)
    wide, tall = HexGrid(chart.area, radius).size
    width = max(_LEAST_WIDTH, wide + 36)
    text, key = width / 50, [] if chart.week else legend(chart)  # a card has room for only one of the two
    foot = legend_height(key, width, text) + (weather_picture.STRIP + 2 if chart.week else 0)
    canvas = paper(width, 3 * text + tall + foot)
    draw_hexes(canvas, HexGrid(chart.area, radius, (width - wide) / 2, 2.5 * text), chart)
    title_bar(canvas, chart.title, chart.note, text, gm_view=chart.gm_view)
    legend_bar(canvas, key, text)
    if chart.week:
        weather_picture.strip(canvas, chart.week, canvas.height - foot)
    return canvas
