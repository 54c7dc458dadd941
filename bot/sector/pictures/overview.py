"""Draws a chart that is too large for its worlds' details: polities, lines, capitals and the party."""

import itertools

from bot.drawing.canvas import Canvas
from bot.drawing.labels import Labels
from bot.drawing.lettering import fitted
from bot.drawing.palette import AMBER, FAINT, GREEN, INK, RED, VIOLET
from bot.drawing.parts import HexGrid
from bot.drawing.shapes import Box, box_around, distance_to, padded
from bot.hexes import Hex
from bot.sector.chart import Chart
from bot.sector.pictures import background, captions, symbols
from bot.sector.pictures.borders import Borders
from bot.sector.pictures.captions import Captioner

_FEW_SYSTEMS = 80  # so that each may be named
_LANDMARKS = 14  # names, on a map of more
_MOST_AVOIDED = 300  # lines
_OUTLINED = 22  # the least radius at which hexes are more than a texture


def _first_to_name(chart: Chart) -> dict[Hex, str]:
    """The places to name first, with their colours: the party, the trip's ends and stops, and capitals by rank."""
    capitals = sorted(chart.capitals, key=lambda place: place not in chart.great_capitals)
    places = [
        *((place, GREEN) for place in chart.parties),
        *((place, AMBER) for place in (*chart.route[:1], *chart.route[-1:], *chart.route)),
        *((place, RED) for place in capitals),
    ]
    found: dict[Hex, str] = {}
    for place, colour in places:
        if place in chart.systems:
            found.setdefault(place, colour)
    return found


def _others_to_name(chart: Chart, named: int) -> list[Hex]:
    """The other systems to name: none beside a trip, all where there are few, or else the best, most populous ports."""

    def rank(place: Hex) -> tuple[str, int]:
        uwp = chart.systems[place].world.profile
        return uwp.starport or "Z", -(uwp.population or 0)

    ranked = (
        []
        if chart.route
        else sorted((place for place, system in chart.systems.items() if system.name), key=rank)
    )
    return ranked if len(ranked) <= _FEW_SYSTEMS else ranked[: max(0, _LANDMARKS - named)]


def landmarks(chart: Chart) -> list[Hex]:
    """The systems that matter most: a trip's stops in order, or else the party's, the capitals and the best ports."""
    first = _first_to_name(chart)
    found = chart.route or [*first, *_others_to_name(chart, len(first))]
    return [place for place in dict.fromkeys(found) if place in chart.systems]


def _put_captions(labels: Labels, grid: HexGrid, chart: Chart, borders: Borders, text: float) -> None:
    clutter = background.clutter(grid, chart, borders, text / 4)
    if grid.radius >= _OUTLINED or len(chart.systems) <= _FEW_SYSTEMS:  # or the dots are only a texture
        for place in chart.systems:
            clutter.add_box(box_around(grid.centre(place), grid.radius, grid.radius), 0.6)
    captioner = Captioner(labels, grid, clutter, text)
    for caption in (
        *captions.of_polities(chart, borders),
        *captions.of_subsectors(chart),
        *captions.of_labels(chart),
    ):
        captioner.put(caption)


def place_names(grid: HexGrid, chart: Chart, borders: Borders, text: float) -> tuple[Labels, list[Hex]]:
    """Place the names and the captions. Gives the labels, and the systems that there was room to name."""
    labels, first, named = Labels(grid.bounds), _first_to_name(chart), []
    links = [*itertools.pairwise(chart.route), *chart.lanes, *chart.tunnels]
    for start, end in links[:_MOST_AVOIDED]:
        labels.avoid(grid.centre(start), grid.centre(end))
    ends = {*chart.parties, *chart.route[:1], *chart.route[-1:]}

    def dot(place: Hex) -> Box:
        return box_around(grid.centre(place), 0.6 * text, 0.6 * text)

    def name(place: Hex, colour: str, *, bold: bool) -> None:
        rows = [
            fitted(row, text, 9 * text, bold)
            for row in (chart.systems[place].label, chart.parties.get(place))
            if row
        ]
        gap = (0.7 if place in chart.parties else 0.42) * text
        if labels.beside(grid.centre(place), gap, rows, text, colour, bold=bold, must=place in ends):
            named.append(place)

    # Names take their room in this order: the party, the trip and great capitals; captions; the rest.
    lesser = [place for place, colour in first.items() if colour == RED and place not in chart.great_capitals]
    for place in first:
        labels.keep_clear(dot(place))
    wanted = _others_to_name(chart, len(first))
    for place in chart.systems if len(chart.systems) <= _FEW_SYSTEMS else {*first, *wanted}:
        labels.mark(grid.centre(place))
    for place in (place for place in first if place not in lesser):
        name(place, first[place], bold=True)
    _put_captions(labels, grid, chart, borders, text)
    if grid.radius < _OUTLINED:  # most subsectors are called after their capitals, and here once is enough
        said = {subsector for subsector, _ in chart.subsectors}
        lesser = [place for place in lesser if chart.systems[place].name not in said]
    others = [place for place in wanted if labels.is_free(dot(place))]
    for place in others:
        labels.keep_clear(dot(place))
    for place in (*lesser, *others):
        name(place, VIOLET if chart.systems[place].hidden else INK, bold=False)
    return labels, named


def dotted_systems(grid: HexGrid, chart: Chart, labels: Labels) -> list[Hex]:
    """The systems that get a dot. One among a name's letters would pass for an accent, and one too near for its owner."""
    in_the_way = {place for box in labels.boxes for place in grid.centred_in(box)}
    for own, box in labels.names.items():
        reach = distance_to(box, own)
        in_the_way.update(
            each
            for each in grid.centred_in(padded(box, reach))
            if distance_to(box, grid.centre(each)) < reach
        )
    return [place for place in chart.systems if place not in in_the_way or place in chart.route]


def draw_hexes(canvas: Canvas, grid: HexGrid, chart: Chart, borders: Borders, text: float) -> None:
    labels, named = place_names(grid, chart, borders, text)
    borders.tint(canvas, grid)
    background.hexes(canvas, grid, chart, outlined=grid.radius >= _OUTLINED)
    borders.outline(canvas, grid, max(3, grid.radius / 5))
    background.links(canvas, grid, chart, labels.boxes, grid.radius + 28)
    dot = max(2, 0.2 * grid.radius)
    for place in dotted_systems(grid, chart, labels):
        system = chart.systems[place]
        radius, colour = (max(6, 1.3 * dot), INK) if place in named or place in chart.route else (dot, FAINT)
        canvas.dot(grid.centre(place), radius, VIOLET if system.hidden else colour)
    for place in chart.capitals:
        symbols.CAPITAL(canvas, grid.centre(place), (0.5 if place in chart.great_capitals else 0.36) * text)
    for place in chart.parties:
        symbols.party(canvas, grid.centre(place), 0.7 * text)
    labels.draw(canvas)
