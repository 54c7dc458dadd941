"""Lays out a picture of a chart, in the way that reads best at its size."""

import itertools
import math

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted, text_width, wrapped
from bot.drawing.palette import AMBER, FAINT, GREEN, INK, PANEL
from bot.drawing.parts import HexGrid, Legend, legend_bar, legend_height, title_bar
from bot.hexes import Hex
from bot.plain import counted
from bot.reply import dotted
from bot.sector.chart import Chart
from bot.sector.pictures import hex_map, network, overview, symbols
from bot.sector.pictures.borders import Borders
from bot.starmap.model import UNEXPLORED
from bot.world.remarks import for_trade

_FULL_RADIUS = 66  # at which a 10×5 window's names are 11 px in Discord's preview
_MOST_POSTER_PIXELS, _NARROWEST = 8_500_000, 1100
# A map with a panel beside it is three times the size of the preview.
_WIDTH, _HEIGHT, _TEXT, _LEAST_PANEL = 1650, 1050, 33, 430
_FIELDS = (0.75, 3), (1, 7), (0.88, 6), (0.8, 9)  # of a world in the panel: its scale, and its widest in ems
_TALL = {1: 1.12, 2: 2.1}  # ems, for a world on one line or on two
_LISTED_IN_TWO = 80  # systems; with more, a list is only a sample, and one column of it will do


def _with_bars(chart: Chart, paper: Paper) -> Canvas:
    """Draw a chart with the title above and the legend below: for a wide window, and for a poster."""
    radius = (
        int(
            min(math.sqrt(_MOST_POSTER_PIXELS / chart.area.width / chart.area.height / 2.6), _FULL_RADIUS) / 2
        )
        * 2
    )
    map_width, map_height = HexGrid(chart.area, radius).size
    width = max(_NARROWEST, map_width + 40)
    text, borders = 23 * max(1, min(width, map_height) / 1100), Borders(chart)
    legend = [*borders.legend(), *symbols.legend(chart)]
    canvas = paper(width, 2 * text + map_height + 12 + legend_height(legend, width, text * 0.95))
    hex_map.draw_hexes(
        canvas, HexGrid(chart.area, radius, (width - map_width) / 2, 2 * text + 6), chart, borders, text
    )
    title_bar(canvas, chart.name, chart.part, text, gm_view=chart.gm_view)
    legend_bar(canvas, legend, text * 0.95)
    return canvas


def _beside_a_panel(chart: Chart) -> HexGrid:
    area = chart.area
    fit = min(
        (_WIDTH - _LEAST_PANEL - 30) / (1.5 * area.width + 0.5),
        (_HEIGHT - 16) / (0.875 * (2 * area.height + 1)),
    )
    radius = max(2, min(_FULL_RADIUS, int(fit / 2) * 2))
    return HexGrid(area, radius, 15, (_HEIGHT - HexGrid(area, radius).size[1]) / 2)


def _panel(canvas: Canvas, chart: Chart, left: float, legend: Legend, size: float) -> float:
    """Draw the side panel, with the title above and the legend below. Gives the top of the room between them."""
    canvas.box(left, 0, canvas.width, canvas.height, PANEL)
    x, y, room = left + 0.7 * _TEXT, 0.5 * _TEXT, canvas.width - left - 1.4 * _TEXT
    facts = dotted("GM view" if chart.gm_view else "", chart.part, counted(len(chart.systems), chart.noun))
    for words, scale, colour, bold in ((chart.name, 1.25, INK, True), (facts, 1, FAINT, False)):
        for row in wrapped(words, scale * _TEXT, room, bold):
            canvas.text((x, y + 0.6 * scale * _TEXT), row.strip(" ·"), scale * _TEXT, colour, "lm", bold=bold)
            y += 1.2 * scale * _TEXT
    legend_bar(canvas, legend, size, left)
    return y + 0.4 * _TEXT


def _index(canvas: Canvas, chart: Chart, places: list[Hex], left: float, top: float, bottom: float) -> None:
    """Draw a list of systems' hexes and names in the side panel, large enough for the preview."""
    width, count = canvas.width - left - _TEXT, len(places)

    def size_in(columns: int) -> float:
        return min(_TEXT, (bottom - top) / math.ceil(count / columns) / 1.15, width / columns / 8.6)

    columns = max(range(1, 5), key=size_in)
    size, rows = size_in(columns), math.ceil(count / columns)
    pitch = min(1.5 * size, (bottom - top) / rows)
    for number, place in enumerate(places):
        system = chart.systems[place]
        x, y = left + 0.7 * _TEXT + width / columns * (number // rows), top + pitch * (number % rows + 0.5)
        colour = GREEN if place in chart.parties else symbols.name_colour(chart, place)
        canvas.text((x, y), chart.hex_of(place), 0.85 * size, FAINT, "lm")
        canvas.text(
            (x + 2.25 * size, y),
            fitted(UNEXPLORED if system.is_blank else system.name, size, width / columns - 2.5 * size),
            size,
            colour,
            "lm",
        )


def _worlds_in_full(canvas: Canvas, chart: Chart, left: float, top: float, bottom: float) -> None:
    """List every world in the side panel, with its hex, its name, its UWP and its trade codes."""
    places, width = chart.in_order, canvas.width - left - 0.9 * _TEXT
    worlds = [chart.systems[place] for place in places]
    rows = [
        (chart.hex_of(place), each.name, each.world.uwp, " ".join(for_trade(each.world)))
        for place, each in zip(places, worlds, strict=True)
    ]
    # Each field's width, for a size of 1. A very long name is cut, and doesn't shrink the rest.
    fields = [
        min(max(text_width(row[field], _TEXT) for row in rows) / _TEXT, most) * scale + 0.35
        for field, (scale, most) in enumerate(_FIELDS)
    ]

    def size_in(layout: tuple[int, int]) -> float:
        columns, lines = layout
        wide = sum(fields) if lines == 1 else max(sum(fields[:2]), sum(fields[2:]))
        return min(
            _TEXT, (bottom - top) / math.ceil(len(rows) / columns) / _TALL[lines], width / columns / wide
        )

    columns, lines = layout = max(itertools.product(range(1, 5), _TALL), key=size_in)
    size, down = size_in(layout), math.ceil(len(rows) / columns)
    pitch = min(1.3 * _TALL[lines] * size, (bottom - top) / down)
    for number, (place, row) in enumerate(zip(places, rows, strict=True)):
        start = left + 0.7 * _TEXT + width / columns * (number // down)
        x, y = start, top + pitch * (number % down) + 0.55 * size
        colours = FAINT, GREEN if place in chart.parties else symbols.name_colour(chart, place), INK, AMBER
        for field, (words, colour, (scale, _)) in enumerate(zip(row, colours, _FIELDS, strict=True)):
            if field == lines == 2:
                x, y = start, y + 0.98 * size
            canvas.text(
                (x, y), fitted(words, scale * size, (fields[field] - 0.1) * size), scale * size, colour, "lm"
            )
            x += fields[field] * size


def _with_index(chart: Chart, paper: Paper) -> Canvas:
    grid = _beside_a_panel(chart)
    borders = Borders(chart)
    canvas = paper(_WIDTH, _HEIGHT)
    left, legend = grid.bounds[2] + 15, [*borders.legend(), *symbols.legend(chart)]
    hex_map.draw_hexes(canvas, grid, chart, borders, _TEXT)
    top = _panel(canvas, chart, left, legend, 0.8 * _TEXT)
    if chart.in_order:
        _worlds_in_full(
            canvas, chart, left, top, _HEIGHT - legend_height(legend, _WIDTH - left, 0.8 * _TEXT) - 10
        )
    return canvas


def _overview(chart: Chart, paper: Paper) -> Canvas:
    grid, borders = _beside_a_panel(chart), Borders(chart)
    left = grid.bounds[2] + 15
    canvas = paper(min(_WIDTH, left + 1.35 * _LEAST_PANEL), _HEIGHT)
    overview.draw_hexes(canvas, grid, chart, borders, _TEXT)
    legend = [*borders.legend(), *symbols.overview_legend(chart)]
    top = _panel(canvas, chart, left, legend, _TEXT)
    bottom = _HEIGHT - legend_height(legend, canvas.width - left, _TEXT) - 10
    room = max(0, int((bottom - top) / (1.25 * _TEXT)))
    places = overview.landmarks(chart)
    if chart.route and len(places) > 2 * room > 0:  # a long trip's list still ends where the trip does
        places = [*places[: 2 * room - 1], places[-1]]
    if places := places[: 2 * room if chart.route or len(chart.systems) <= _LISTED_IN_TWO else room]:
        _index(canvas, chart, places, left, top, bottom)
    return canvas


def draw(chart: Chart, paper: Paper) -> Canvas:
    if chart.is_network:
        return network.draw(chart, paper)
    if chart.is_wide:
        return _with_bars(chart, paper)
    return (_with_index if chart.has_index else _overview)(chart, paper)
