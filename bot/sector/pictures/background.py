"""What lies under the worlds of any sector map: hexes, subsectors, and the lines between systems."""

import itertools
from collections.abc import Iterable

from bot.drawing.canvas import Canvas
from bot.drawing.clearings import Clearings
from bot.drawing.clutter import Clutter
from bot.drawing.palette import AMBER, FAINT, GRID, INK, LANE, SHADOW, TEAL, faded
from bot.drawing.parts import HexGrid
from bot.drawing.shapes import Box, moved
from bot.sector.chart import Chart
from bot.sector.pictures.borders import Borders
from bot.sector.pictures.symbols import FOG


def hexes(canvas: Canvas, grid: HexGrid, chart: Chart, *, outlined: bool) -> None:
    """Draw the hexes and the edges of subsectors and sectors, and shade the hidden and unexplored systems."""
    corners, weight = grid.hexagon, min(1, grid.radius / 30)
    for place, system in chart.systems.items():
        if not system.known:
            canvas.fill(grid.centre(place), corners, SHADOW if system.hidden else FOG)
    for sheet in () if chart.is_network else chart.sheets:
        places = list((chart.area.overlap(sheet.area) or chart.area).hexes())
        for place in places if outlined else ():
            canvas.outline(grid.centre(place), corners, GRID, 1.5)
        divisions = [sheet.area, *sheet.parts.values()]
        lefts = {part.left for part in divisions} - {chart.area.left}
        tops = {part.top for part in divisions} - {chart.area.top}
        for place in places:
            sides = []
            if place.column in lefts:
                sides.append(((corners[5], *corners[:2]), place.column == sheet.area.left))
            if place.row in tops:
                sides.append((corners[:4] if place.column % 2 else corners[1:3], place.row == sheet.area.top))
            for side, of_sector in sides:
                canvas.stroke(
                    grid.centre(place),
                    side,
                    INK if of_sector else faded(FAINT, 0.75),
                    (4 if of_sector else 3) * weight,
                )


def links(canvas: Canvas, grid: HexGrid, chart: Chart, behind: Iterable[Box], weight: float) -> None:
    """Draw the routes, the tunnels and the trip. `weight` is the radius of hex whose lines are as wide."""
    clearings = Clearings(grid.bounds, behind)
    for layer, pairs, colour, width in (
        ("routes", chart.lanes, LANE, weight / 12),
        ("tunnels", chart.tunnels, TEAL, weight / 18),
        ("trip", itertools.pairwise(chart.route), AMBER, weight / 8),
    ):
        with canvas.layer(layer):
            for start, end in pairs:
                clearings.line(canvas, grid.centre(start), grid.centre(end), colour, width)


def clutter(grid: HexGrid, chart: Chart, borders: Borders, cell: float) -> Clutter:
    """The lines of the map, for captions to keep off."""
    links = ((grid.centre(start), grid.centre(end), 0.2) for start, end in (*chart.tunnels, *chart.lanes))
    edges = ((moved(centre, side[0]), moved(centre, side[1]), 0.4) for _, centre, side in borders.edges(grid))
    trip = ((grid.centre(start), grid.centre(end), 1) for start, end in itertools.pairwise(chart.route))
    return Clutter(grid.bounds, cell, itertools.chain(links, edges, trip))
