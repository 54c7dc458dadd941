"""Draws a region's hexes, on parchment."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted
from bot.drawing.marks import Mark
from bot.drawing.palette import FAINT, GRID, INK, faded
from bot.drawing.parts import HexGrid, Legend, Symbol, legend_bar, legend_height, name_tag, title_bar
from bot.drawing.shapes import Xy, moved, polar
from bot.hexes import Hex
from bot.plain import shorten
from bot.wilderness import hex_faces, map_lines, symbols, weather_picture
from bot.wilderness.charts import RegionChart
from bot.wilderness.ground import Ground
from bot.wilderness.terrain import KINDS

_LEAST_WIDTH, _MOST_WIDTH = 1100, 3600
_LARGEST, _SMALLEST, _NUMBERED = 76, 16, 36  # radii of a hex
_SMALL = 200  # hexes
_MOST_WORDS, _LONGEST_WORD = 2, 20  # for one symbol in the legend
_LANDSCAPE = 1.4  # the least width of the picture, for a height of its hexes
_PARTY, _UNSEEN = "#c8201e", "#7a3fb8"
_IN_THE_LEGEND = (
    *(kind.capitalize() for kind in KINDS),
    *(hex_faces.OTHER_TERRAIN, "Glacier", "Pass", *symbols.LANDMARKS, hex_faces.OTHER_LANDMARK),
)


def _swatch(ground: Ground, mark: Mark) -> Symbol:
    def draw_it(canvas: Canvas, at: Xy, size: float) -> None:
        canvas.fill(
            at,
            tuple(polar(1.25 * size, turn) for turn in range(30, 390, 60)),
            hex_faces.FACES[ground.kind].colour,
        )
        mark(canvas, at, 0.85 * size)

    return draw_it


def _landmark_names(shown: list[Ground]) -> dict[str, str]:
    """The GM's own words for each landmark's symbol, the commonest first."""
    words = defaultdict[str, Counter[str]](Counter)
    for landmark in filter(None, (ground.landmark for ground in shown)):
        words[hex_faces.landmark_symbol(landmark)][shorten(landmark.lower(), _LONGEST_WORD)] += 1
    names = {}
    for symbol, counts in words.items():
        name = ", ".join(word for word, _ in counts.most_common(_MOST_WORDS))
        name += ", etc." if len(counts) > _MOST_WORDS else ""
        names[symbol] = symbol if name == symbol.lower() else name.capitalize()
    return names


def legend(chart: RegionChart) -> Legend:
    shown, found = _shown(chart), dict[str, Symbol]()
    for ground in shown:
        for mark, name, _, _ in (*hex_faces.terrain_marks(ground), *hex_faces.feature_marks(ground)):
            if name not in found:
                found[name] = _swatch(ground, mark) if name.lower() == ground.kind else mark
    roads = [(symbols.ROAD, "Road")] if any(ground.road_sides for ground in shown) else []
    unseen = [(_unseen_key, "Unseen by the players")] if any(map(_is_unseen, shown)) else []
    party = [(symbols.PARTY, "Party")] if any(map(chart.area.holds, chart.parties)) else []
    own = _landmark_names(shown)
    marks = [(found[name], own.get(name, name)) for name in _IN_THE_LEGEND if name in found]
    return [*party, *marks, *roads, *unseen]


def _is_unseen(ground: Ground) -> bool:
    """Whether this is the GM's sight of a hex that has something which the players don't know."""
    return ground.hidden and (not ground.sighted or bool(ground.landmark or ground.name or ground.road_sides))


def _unseen_key(canvas: Canvas, at: Xy, size: float) -> None:
    canvas.dot(at, size / 2, _UNSEEN)


def _ring(canvas: Canvas, grid: HexGrid, place: Hex, colour: str) -> None:
    canvas.outline(
        grid.centre(place), tuple((0.96 * x, 0.96 * y) for x, y in grid.hexagon), colour, grid.radius / 14
    )


def _ground(canvas: Canvas, grid: HexGrid, chart: RegionChart, shown: list[Ground]) -> None:
    """Draw the hexes' colours and outlines.

    Of the hexes that nobody knows, only those beside known ones are drawn, unless the map is small.
    """
    beside = {ground.hex.step(way) for ground in shown for way in range(1, 7)}
    is_small = chart.area.width * chart.area.height <= _SMALL
    for place in chart.area.hexes() if is_small else sorted(filter(chart.area.holds, beside)):
        if chart.goes_on and place not in chart.hexes:
            canvas.outline(grid.centre(place), grid.hexagon, GRID, 1.5)
            if grid.radius >= _NUMBERED:
                canvas.text(
                    moved(grid.centre(place), (0, -0.7 * grid.radius)),
                    str(place),
                    grid.radius / 4,
                    faded(FAINT, 0.55),
                )
    for ground in shown:
        canvas.fill(grid.centre(ground.hex), grid.hexagon, hex_faces.colour(ground))
    for ground in shown:
        canvas.outline(grid.centre(ground.hex), grid.hexagon, faded(symbols.SEPIA, 0.3), 1.5)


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


def _rings(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    """Ring each party's hex. A hex that is only where exploring left off gets a plain ring."""
    if chart.here and chart.here not in chart.parties and chart.area.holds(chart.here):
        _ring(canvas, grid, chart.here, INK)
    for place in filter(chart.area.holds, chart.parties):
        _ring(canvas, grid, place, _PARTY)


def _flags(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    radius = grid.radius
    for place, label in chart.parties.items():
        if chart.area.holds(place):
            x, y = moved(grid.centre(place), (0, -0.74 * radius))
            right = name_tag(canvas, (x, y), label, max(22, 0.3 * radius), _PARTY)[2] if label else x
            symbols.PARTY(canvas, (max(x + 0.62 * radius, right + 10), y), max(14, 0.3 * radius))


def _symbols(
    canvas: Canvas, grid: HexGrid, shown: list[Ground], marks: Callable[[Ground], Iterator[hex_faces.Placed]]
) -> None:
    for ground in shown:
        for mark, _, (x, y), size in marks(ground):
            (mark.faint if ground.is_only_sighted else mark)(
                canvas, moved(grid.centre(ground.hex), (x * grid.radius, y * grid.radius)), size * grid.radius
            )


def draw_hexes(canvas: Canvas, grid: HexGrid, chart: RegionChart) -> None:
    shown, radius = _shown(chart), grid.radius
    _ground(canvas, grid, chart, shown)
    map_lines.coasts(canvas, grid, chart, shown)
    _symbols(canvas, grid, shown, hex_faces.terrain_marks)
    map_lines.rivers(canvas, grid, chart, shown)
    map_lines.roads(canvas, grid, shown)
    _symbols(canvas, grid, shown, hex_faces.feature_marks)
    for ground in shown:
        centre = grid.centre(ground.hex)
        if _is_unseen(ground):
            canvas.dot(moved(centre, (-0.46 * radius, -0.68 * radius)), max(3, 0.085 * radius), _UNSEEN)
    _rings(canvas, grid, chart)  # under the names, which are wider than their hexes
    _lettering(canvas, grid, shown)
    _flags(canvas, grid, chart)


def draw(chart: RegionChart, paper: Paper) -> Canvas:
    across = max(1.5 * chart.area.width + 0.5, _LANDSCAPE * 1.73 * (chart.area.height + 0.5))
    radius = 2 * int(max(_SMALLEST, min(_LARGEST, _MOST_WIDTH / across)) / 2)
    wide, tall = HexGrid(chart.area, radius).size
    width = max(_LEAST_WIDTH, wide + 36, _LANDSCAPE * tall)
    text, key = width / 50, [] if chart.week else legend(chart)  # a card has room for only one of the two
    foot = legend_height(key, width, text) + (weather_picture.STRIP + 2 if chart.week else 0)
    canvas = paper(width, 3 * text + tall + foot)
    draw_hexes(canvas, HexGrid(chart.area, radius, (width - wide) / 2, 2.5 * text), chart)
    title_bar(canvas, chart.title, chart.note, text, gm_view=chart.gm_view)
    legend_bar(canvas, key, text)
    if chart.week:
        weather_picture.strip(canvas, chart.week, canvas.height - foot)
    return canvas
