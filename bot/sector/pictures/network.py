"""Draws a map of links as a network that fills the picture. Each system is its name, on a plate."""

import itertools
import math
from dataclasses import dataclass, replace

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.clearings import Clearings
from bot.drawing.lettering import fitted, in_two, text_width
from bot.drawing.palette import AMBER, FAINT, GREEN, INK, LANE, PANEL, RED, TEAL, VIOLET
from bot.drawing.parts import Legend, Symbol, legend_bar, legend_height, title_bar
from bot.drawing.shapes import (
    Box,
    Shape,
    Xy,
    arc,
    box_around,
    box_of,
    moved,
    overlap,
    padded,
)
from bot.hexes import Hex
from bot.plain import counted
from bot.reply import dotted
from bot.sector.chart import Chart
from bot.sector.pictures import symbols
from bot.sector.pictures.borders import Borders
from bot.sector.pictures.spacing import spaced_out

_WIDTH, _HEIGHT, _TEXT = 1650, 1050, 33  # three times the preview
_MOST_COVERED = 0.22  # of the picture, by plates; past that, names shrink
_ONE_ROW, _WIDEST = 6, 8  # in ems
_GAP = 0.7  # ems between two plates
_MOST_PARTINGS = 60


@dataclass
class Plate:
    rows: list[str]
    width: float
    height: float
    x: float = 0
    y: float = 0

    @property
    def at(self) -> Xy:
        return self.x, self.y

    @property
    def box(self) -> Box:
        return box_around(self.at, self.width, self.height)


def _plate(chart: Chart, place: Hex, size: float) -> Plate:
    name = chart.systems[place].label
    rows = [
        *(in_two(name) if text_width(name, size) > _ONE_ROW * size else [name]),
        chart.parties.get(place, ""),
    ]
    rows = [fitted(row, size, _WIDEST * size, bold=True) for row in rows if row]
    bold = place in chart.capitals or place in chart.parties
    return Plate(
        rows, max(text_width(row, size, bold) for row in rows) + 0.6 * size, size * (1.1 * len(rows) + 0.25)
    )


def _stretched(place: Hex, spread: Box, room: Box) -> Xy:
    """Where a hex lies once the `spread` of the systems in view is stretched to fill the room."""
    left, top, right, bottom = spread

    def along(value: int, first: float, last: float, start: float, end: float) -> float:
        return (start + end) / 2 + (end - start) * (value - (first + last) / 2) / max(last - first, 3)

    return along(place.column, left, right, room[0], room[2]), along(
        place.depth, top, bottom, room[1], room[3]
    )


def _part(one: Plate, other: Plate, gap: float) -> bool:
    """Push two plates apart the short way, if they are nearer than `gap`. Says whether they were."""
    across = (one.width + other.width) / 2 + gap - abs(one.x - other.x)
    down = (one.height + other.height) / 2 + gap - abs(one.y - other.y)
    if min(across, down) <= 0:
        return False
    if across < down:
        push = math.copysign(across / 2 + 1, one.x - other.x)
        one.x, other.x = one.x + push, other.x - push
    else:
        push = math.copysign(down / 2 + 1, one.y - other.y)
        one.y, other.y = one.y + push, other.y - push
    return True


def _keep_apart(plates: list[Plate], room: Box, size: float) -> None:
    """Part whatever plates still touch, as a party's name makes its plate larger."""
    for _ in range(_MOST_PARTINGS):
        has_moved, plates = False, sorted(plates, key=lambda plate: plate.x)
        for index, one in enumerate(plates):
            for other in plates[index + 1 :]:
                if other.x - one.x > (_WIDEST + 1) * size:
                    break
                has_moved |= _part(one, other, 0.25 * size)
        for plate in plates:
            plate.x = min(max(plate.x, room[0] + plate.width / 2), room[2] - plate.width / 2)
            plate.y = min(max(plate.y, room[1] + plate.height / 2), room[3] - plate.height / 2)
        if not has_moved:
            return


def lay_out(chart: Chart, room: Box, largest: float) -> tuple[dict[Hex, Plate], dict[Hex, Xy], float]:
    """Give each system's plate, where each end of a link lies, and the size of the names."""
    bare = replace(chart, parties={})  # so that the map stays as it is when a party moves
    covered = sum(
        each.width * each.height for each in (_plate(bare, place, largest) for place in chart.systems)
    )
    size = largest * min(
        1, math.sqrt(_MOST_COVERED * (room[2] - room[0]) * (room[3] - room[1]) / (covered or 1))
    )
    plates = {place: _plate(chart, place, size) for place in sorted(chart.systems)}
    inner = room[0] + 2.5 * size, room[1] + size, room[2] - 2.5 * size, room[3] - size
    ends = {*plates, *itertools.chain(*chart.tunnels, *chart.lanes, chart.route)} if plates else set()
    spread = box_of((each.column, each.depth) for each in plates or [chart.area.centre])
    places = {place: _stretched(place, spread, inner) for place in ends}
    number = {place: index for index, place in enumerate(plates)}
    links = {(min(link), max(link)) for link in (*chart.tunnels, *chart.lanes) if number.keys() >= {*link}}
    unnamed = (_plate(bare, place, size) for place in plates)
    centres = spaced_out(
        tuple(places[place] for place in plates),
        tuple((each.width + _GAP * size, each.height + _GAP * size) for each in unnamed),
        tuple((number[one], number[other]) for one, other in sorted(links)),
        room,
    )
    for plate, centre in zip(plates.values(), centres, strict=True):
        plate.x, plate.y = centre
    _keep_apart([*plates.values()], room, size)
    return plates, places | {place: plate.at for place, plate in plates.items()}, size


def _rounded(width: float, height: float, radius: float) -> Shape:
    x, y = round(width / 2 - radius), round(height / 2 - radius)
    corners = ((x, -y), (x, y), (-x, y), (-x, -y))
    return tuple(
        moved(corner, point)
        for turn, corner in enumerate(corners)
        for point in arc(radius, 90 * turn, 90 * turn + 90)[::3]
    )


def _ink(chart: Chart, place: Hex) -> str:
    system = chart.systems[place]
    if system.hidden or system.unexplored:
        return VIOLET if system.hidden else FAINT
    return GREEN if place in chart.parties else RED if place in chart.capitals else INK


def _sample(colour: str) -> Symbol:
    return lambda canvas, at, radius: canvas.outline(
        at, _rounded(2.2 * radius, 1.4 * radius, radius / 3), colour, radius / 4
    )


def _legend(chart: Chart, borders: Borders) -> Legend:
    plates = {"Capital": RED, "Party": GREEN, "Hidden": VIOLET, "Unexplored": FAINT}
    own = [
        (_sample(plates[name]) if name in plates else symbol, name)
        for symbol, name in symbols.overview_legend(chart)
    ]
    return [*borders.legend(), *own]


def draw(chart: Chart, paper: Paper) -> Canvas:
    scale, borders = 2 if chart.poster else 1, Borders(chart)
    canvas, text, legend = paper(scale * _WIDTH, scale * _HEIGHT), scale * _TEXT, _legend(chart, borders)
    foot = legend_height(legend, canvas.width, 0.8 * text)
    room = 12, 1.7 * text + 12, canvas.width - 12, canvas.height - foot - 12
    plates, places, size = lay_out(chart, room, text)
    keep_off = {place: padded(plate.box, 0.3 * size) for place, plate in plates.items()}
    trip = [*itertools.pairwise(chart.route)]
    for links, colour, width in ((chart.lanes, LANE, 6), (chart.tunnels, TEAL, 4), (trip, AMBER, 9)):
        for one, other in links if plates else ():
            # A link stops short of a plate that it only passes, or it would seem to end there.
            span = padded(box_of([places[one], places[other]]), 1)
            passed = (box for at, box in keep_off.items() if at not in (one, other) and overlap(box, span))
            Clearings(padded(room, 12), passed).line(
                canvas, places[one], places[other], colour, width * max(0.5, size / _TEXT)
            )
    for place, plate in plates.items():
        ink, shape = _ink(chart, place), _rounded(plate.width, plate.height, size / 3)
        held = chart.politics.worlds.get(place)
        edge = (
            ink
            if ink != INK
            else borders.colour(held)
            if held is not None
            else AMBER
            if place in chart.route
            else FAINT
        )
        canvas.fill(plate.at, shape, PANEL)
        canvas.outline(
            plate.at, shape, edge, size / (6 if place in chart.parties else 16 if edge == FAINT else 10)
        )
        for number, row in enumerate(plate.rows):
            at = plate.x, plate.y + 1.1 * size * (number - (len(plate.rows) - 1) / 2)
            canvas.text(at, row, size, ink, bold=place in chart.capitals or place in chart.parties)
    note = dotted("" if chart.is_whole_network else chart.part, counted(len(chart.systems), chart.noun))
    title_bar(canvas, chart.name, note, 0.85 * text, gm_view=chart.gm_view)
    legend_bar(canvas, legend, 0.8 * text)
    return canvas
