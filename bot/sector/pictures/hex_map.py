"""Draws the hexes of a chart in full: each world with its name, its port and its bases."""

from dataclasses import dataclass

from bot.drawing.canvas import Canvas
from bot.drawing.labels import Labels
from bot.drawing.lettering import fitted, in_two, text_width
from bot.drawing.palette import AMBER, FAINT, GREEN, INK, RED, faded
from bot.drawing.parts import HexGrid, name_tag
from bot.drawing.shapes import Box, Xy, box_around, moved
from bot.hexes import Hex
from bot.sector.chart import MOST_CLOSE_UP, Chart
from bot.sector.pictures import background, captions, symbols
from bot.sector.pictures.borders import Borders
from bot.sector.pictures.captions import Captioner
from bot.world.model import World

# In radii of a hex.
_NAME, _SMALLEST_NAME, _PORT, _NUMBER = 0.365, 0.28, 0.33, 0.25
_CAPTION = 0.45  # at the least
_NAME_AT, _PORT_AT, _NUMBER_AT = 0.44, -0.38, -0.69


@dataclass(frozen=True)
class _Words:
    at: Xy
    text: str
    size: float
    colour: str
    bold: bool = False

    @property
    def box(self) -> Box:
        return box_around(
            self.at, text_width(self.text, self.size, self.bold) + 0.35 * self.size, 1.15 * self.size
        )


def _room(chart: Chart, place: Hex, side: int) -> float:
    """How far a name may reach to the left (-1) or the right (1), in radii."""
    beside = place.step(3 if side > 0 else 5)
    if not chart.area.holds(Hex(beside.column, place.row)) or beside in chart.systems:
        return 0.98
    return 1.42 if Hex(place.column + 2 * side, place.row) in chart.systems else 1.9


def _name(grid: HexGrid, chart: Chart, place: Hex) -> list[_Words]:
    """Lay out a system's name: as large as there is room for, then in two rows, and only then cut."""
    system, radius, capital = chart.systems[place], grid.radius, place in chart.capitals
    left, right = (radius * _room(chart, place, side) for side in (-1, 1))
    rows, size = [system.name], round(_NAME * radius)
    while text_width(system.name, size, capital) > 2 * min(left, right) and size > _SMALLEST_NAME * radius:
        size -= 1
    if text_width(system.name, size, capital) > left + right:
        rows = [fitted(row, size, left + right, capital) for row in in_two(system.name)]
    half = max(text_width(row, size, capital) for row in rows) / 2
    x, y = moved(grid.centre(place), (max(0, half - left) - max(0, half - right), _NAME_AT * radius))
    colour = symbols.name_colour(chart, place)
    return [
        _Words((x, y + size * (number - 0.3 * (len(rows) - 1))), row, size, colour, capital)
        for number, row in enumerate(rows)
    ]


def _lettering(grid: HexGrid, chart: Chart) -> tuple[list[_Words], list[_Words], list[_Words]]:
    """The names, the ports' letters, and the labels of the map's file."""
    radius = grid.radius
    names = [
        words for place, system in chart.systems.items() if system.name for words in _name(grid, chart, place)
    ]
    ports = [
        _Words(moved(grid.centre(place), (0, _PORT_AT * radius)), port, _PORT * radius, INK, bold=True)
        for place, system in chart.systems.items()
        if (port := system.world.profile.starport)
    ]
    labels = [
        _Words(
            moved(grid.centre(place), (0, 0.8 * radius if place in chart.systems else 0)),
            label,
            0.36 * radius,
            AMBER,
        )
        for place, label in chart.labels
    ]
    return names, ports, labels


def _links(canvas: Canvas, grid: HexGrid, chart: Chart, words: list[_Words]) -> None:
    if not (chart.lanes or chart.tunnels or chart.route):
        return
    worlds = [
        box_around(grid.centre(place), 0.48 * grid.radius, 0.48 * grid.radius) for place in chart.systems
    ]
    background.links(canvas, grid, chart, [*worlds, *(each.box for each in words)], grid.radius)


def _details(canvas: Canvas, centre: Xy, radius: int, world: World) -> None:
    if world.zone != "green":
        (symbols.amber if world.zone == "amber" else symbols.red)(
            canvas, moved(centre, (0, -0.04 * radius)), 0.7 * radius
        )
    marks = (
        (world.naval, symbols.NAVAL, -0.32, -0.41),
        (world.scout, symbols.SCOUT, -0.44, 0),
        (world.gas_giants, symbols.GAS_GIANT, 0.32, -0.41),
        (world.pirate, symbols.PIRATE, 0.44, 0),
    )
    for present, symbol, x, y in marks:
        if present:
            symbol(canvas, moved(centre, (x * radius, y * radius)), 0.13 * radius)


def _captions(grid: HexGrid, chart: Chart, borders: Borders, words: list[_Words], size: float) -> Labels:
    """Place the captions of polities and subsectors.

    Close up, a caption that would cover a world is left out. On a poster, it lies behind as few as it can.
    """
    radius, labels = grid.radius, Labels(grid.bounds)
    clutter = background.clutter(grid, chart, borders, radius / 5)
    worlds = [
        box_around(moved(grid.centre(place), (0, -0.2 * radius)), 1.2 * radius, 1.2 * radius)
        for place in chart.systems
    ]
    for box in (*worlds, *(each.box for each in words)):
        clutter.add_box(box, 1)
    if chart.area.width * chart.area.height <= MOST_CLOSE_UP:
        for box in (*worlds, *(each.box for each in words)):
            labels.keep_clear(box)
        for place in chart.area.hexes():
            number = moved(grid.centre(place), (0, _NUMBER_AT * radius))
            clutter.add_box(box_around(number, 0.6 * radius, 0.2 * radius), 0.3)
    captioner = Captioner(labels, grid, clutter, max(size, _CAPTION * radius))
    for caption in (*captions.of_polities(chart, borders), *captions.of_subsectors(chart)):
        captioner.put(caption)
    return labels


def draw_hexes(canvas: Canvas, grid: HexGrid, chart: Chart, borders: Borders, caption: float) -> None:
    """Draw a chart's hexes with their worlds in full. `caption` is the size of the names of polities and subsectors."""
    radius, (names, ports, labels) = grid.radius, _lettering(grid, chart)
    borders.tint(canvas, grid)
    background.hexes(canvas, grid, chart, outlined=True)
    borders.outline(canvas, grid, max(4, caption / 7))
    _links(canvas, grid, chart, [*names, *ports, *labels])
    for place in chart.parties:
        canvas.outline(grid.centre(place), grid.hexagon, GREEN, radius / 14)
    with canvas.layer("numbers"):
        numbered = chart.systems if chart.is_network else chart.area.hexes()
        for place in sorted(numbered, key=chart.systems.__contains__):
            at, held = moved(grid.centre(place), (0, _NUMBER_AT * radius)), place in chart.systems
            canvas.text(
                at, chart.hex_of(place), _NUMBER * radius, FAINT if held else faded(FAINT, 0.7), halo=held
            )
    with canvas.layer("captions"):
        _captions(grid, chart, borders, [*names, *labels], caption).draw(canvas)
    for place, system in chart.systems.items():
        symbols.WORLDS[symbols.kind_of(system)](canvas, grid.centre(place), 0.17 * radius)
    with canvas.layer("details"):
        for place, system in chart.systems.items():
            _details(canvas, grid.centre(place), radius, system.world)
    for layer, words in (("names", labels), ("ports", ports), ("worlds", names)):
        with canvas.layer(layer):
            for each in words:
                canvas.text(each.at, each.text, each.size, each.colour, bold=each.bold, halo=True)
    for each in names:
        if each.bold:  # a capital is underlined, so that it doesn't rest on colour
            left, _, right, bottom = each.box
            canvas.box(left + each.size / 6, bottom, right - each.size / 6, bottom + radius / 40, RED)
    for place, label in chart.parties.items():
        if label:  # in the place of the hex's number, which the message gives
            name_tag(canvas, moved(grid.centre(place), (0, -0.76 * radius)), label, 0.33 * radius, GREEN)
