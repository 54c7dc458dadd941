"""Draws who holds a map: each polity's tint and its outline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from bot.drawing.canvas import Canvas
from bot.drawing.palette import faded, legible
from bot.drawing.parts import HexGrid, Legend, Symbol
from bot.drawing.shapes import Xy, between
from bot.hexes import Hex
from bot.polity.model import Polity, told_apart
from bot.polity.territory import territory
from bot.sector.chart import Chart

_TINT = 0.17
_INSET = 0.07  # of a hex, so that two polities' outlines lie side by side
_MOST_IN_THE_LEGEND = 8


class Borders:
    def __init__(self, chart: Chart) -> None:
        self._chart, self.held = chart, territory(chart.politics)
        self.in_view: defaultdict[int, list[Hex]] = defaultdict(list)
        for place, polity in sorted(self.held.items()):
            if chart.area.holds(place) and chart.sheet_of(place):
                self.in_view[polity].append(place)
        self._colours = told_apart(chart.politics.polities, self._neighbours())

    def _neighbours(self) -> dict[int, set[int]]:
        """The polities that each touches, or is one hex from. The largest comes first."""
        reaching = defaultdict[Hex, set[int]](set)
        for polity, place, held in self._frontier:
            for near in (place, *(place.step(way or 6) for way in range(6) if not held[way])):
                reaching[near].add(polity)
        found = {
            polity: set[int]() for polity in sorted(self.in_view, key=lambda each: -len(self.in_view[each]))
        }
        for polities in reaching.values():
            for polity in polities:
                found[polity] |= polities - {polity}
        return found

    def _neighbours_beyond(self) -> Iterator[tuple[int, int]]:
        """Each polity in view, with each that is as near to it past the edge of the map."""
        for polity, place, _ in self._frontier:
            for near in place.within(2):
                if not self._chart.area.holds(near) and self.held.get(near, polity) != polity:
                    yield polity, self.held[near]

    @staticmethod
    def agree(maps: Sequence["Borders"]) -> None:
        """Recolour maps that lie side by side, so that a polity has one colour, and its neighbours have others."""
        polities: dict[str, Polity] = {}
        pairs = set()
        for each in maps:
            own = each._chart.politics.polities
            for index in each.in_view:
                polities.setdefault(own[index].key, replace(own[index], colour=each._colours[index]))
            within = ((one, other) for one, others in each._neighbours().items() for other in others)
            pairs |= {(own[one].key, own[other].key) for one, other in (*within, *each._neighbours_beyond())}
        number = {key: index for index, key in enumerate(polities)}
        neighbours = {index: set[int]() for index in number.values()}
        for one, other in pairs:
            if other in number:
                neighbours[number[one]].add(number[other])
        colours = told_apart([*polities.values()], neighbours)
        for each in maps:
            for index in each.in_view:
                each._colours[index] = colours[number[each._chart.politics.polities[index].key]]

    def colour(self, polity: int) -> str:
        return legible(self._colours[polity])

    def largest_first(self) -> list[tuple[int, str]]:
        """The index and name of each named polity in view, the largest first."""
        named = ((each, self._chart.politics.polities[each].name) for each in self.in_view)
        return sorted((each for each in named if each[1]), key=lambda each: -len(self.in_view[each[0]]))

    def goes_on(self, polity: int) -> bool:
        """Whether a polity continues past the edge of the map."""
        beside = (place.step(way) for place in self.in_view[polity] for way in range(1, 7))
        return any(self.held.get(place) == polity and not self._chart.area.holds(place) for place in beside)

    def legend(self) -> Legend:
        def swatch(colour: str) -> Symbol:
            def draw(canvas: Canvas, at: Xy, radius: float) -> None:
                canvas.box(at[0] - radius, at[1] - radius * 0.8, at[0] + radius, at[1] + radius * 0.8, colour)

            return draw

        return [
            (swatch(self.colour(polity)), name) for polity, name in self.largest_first()[:_MOST_IN_THE_LEGEND]
        ]

    def tint(self, canvas: Canvas, grid: HexGrid) -> None:
        with canvas.layer("borders"):
            for polity, places in self.in_view.items():
                colour = faded(self.colour(polity), _TINT)
                for place in places:
                    canvas.fill(grid.centre(place), grid.hexagon, colour)

    def edges(self, grid: HexGrid) -> Iterator[tuple[int, Xy, tuple[Xy, Xy]]]:
        """Each side of a hex at which a polity ends: the polity, the hex's centre, and the side's ends from there."""

        def end(corner: int, onwards: int, goes_on: bool) -> Xy:
            """One end of a side.

            It is a little inside the hex or, where the outline goes on into the next, on the edge between them.
            """
            towards = grid.hexagon[onwards % 6] if goes_on else (0, 0)
            return between(grid.hexagon[corner % 6], towards, _INSET)

        for polity, place, held in self._frontier:
            for way in (way for way in range(6) if not held[way]):
                side = end(way, way - 1, held[way - 1]), end(way + 1, way + 2, held[(way + 1) % 6])
                yield polity, grid.centre(place), side

    @cached_property
    def _frontier(self) -> list[tuple[int, Hex, list[bool]]]:
        """Each hex at the edge of a polity, and whether that holds each neighbour, clockwise from the upper left."""
        hexes = (
            (polity, place, [self.held.get(place.step(way or 6)) == polity for way in range(6)])
            for polity, places in self.in_view.items()
            for place in places
        )
        return [(polity, place, held) for polity, place, held in hexes if not all(held)]

    def outline(self, canvas: Canvas, grid: HexGrid, width: float) -> None:
        colours = {polity: self.colour(polity) for polity in self.in_view}
        with canvas.layer("borders"):
            for polity, centre, side in self.edges(grid):
                canvas.stroke(centre, side, colours[polity], width)
