"""Draws the square plot of a nav map, with its points and their names."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.drawing.canvas import Canvas
from bot.drawing.clearings import Clearings
from bot.drawing.labels import Labels
from bot.drawing.lettering import fitted, in_two, wrapped
from bot.drawing.marks import Mark
from bot.drawing.palette import BLUE, FAINT, GREEN, GRID, INK, VIOLET, faded
from bot.drawing.shapes import Box, Xy, between, box_around, moved, overlap, polar
from bot.navmap import symbols
from bot.navmap.model import SIDE, NavMap, Point, Square, marks
from bot.navmap.text import distance
from bot.starmap.model import UNEXPLORED

MARGIN = 46  # around the plot, for its rulers and for markers on its edge
_TEXT, _RADIUS, _RING = 22, 17, 7
_CLEARANCE = 54  # between the centres of two markers, with their rings


@dataclass(frozen=True)
class Plot:
    left: float
    top: float
    side: float

    def spot(self, point: Point | Square) -> Xy:
        return self.left + (point.x + 0.5) * self.side / SIDE, self.top + (point.y + 0.5) * self.side / SIDE

    def marker_places(self, points: Sequence[Point]) -> list[Xy]:
        """Where to draw each point's marker: on its square if there is room, and otherwise at the nearest free place."""
        spots = [self.spot(point) for point in points]
        places: dict[int, Xy] = {}

        def crowding(index: int) -> float:
            return -min(
                (math.dist(spots[index], spot) for n, spot in enumerate(spots) if n != index), default=0
            )

        for index in sorted(range(len(spots)), key=crowding):
            spot = spots[index]
            rings = (moved(spot, polar(far, turn)) for far in range(36, 800, 8) for turn in range(0, 360, 15))
            free = (
                place
                for place in itertools.chain([spot], rings)
                if 0 <= place[0] - self.left <= self.side
                and 0 <= place[1] - self.top <= self.side
                and all(math.dist(place, other) >= _CLEARANCE for other in places.values())
                and all(math.dist(place, other) >= 30 for n, other in enumerate(spots) if n != index)
            )
            places[index] = next(free, spot)
        return [places[index] for index in range(len(spots))]

    def _grid(self, canvas: Canvas, *, every_square: bool) -> None:
        left, top, side = self.left, self.top, self.side
        for line in sorted(range(0, SIDE + 1, 1 if every_square else 10), key=lambda line: line % 10 == 0):
            along, colour = line * side / SIDE, faded(GRID, 0.35) if line % 10 else GRID
            canvas.box(left + along, top, left + along + 1, top + side, colour)
            canvas.box(left, top + along, left + side, top + along + 1, colour)
        for line in range(0, SIDE, 10 if every_square else 20):
            along = (line + 0.5) * side / SIDE
            canvas.text((left + along, top - 28), f"{line:02}", 19, FAINT)
            canvas.text((left - 31, top + along), f"{line:02}", 19, FAINT)
        for x, y in itertools.product((0, 1), repeat=2):
            corner = ((24 - 48 * x, 0), (0, 0), (0, 24 - 48 * y))
            canvas.stroke((left + x * side, top + y * side), corner, FAINT, 2.5)

    @property
    def _bounds(self) -> Box:
        return self.left - 18, self.top - 16, self.left + self.side + 24, self.top + self.side + 24

    def _pairs(self, navmap: NavMap) -> list[tuple[Xy, Xy]]:
        """The two ends of each in-system jump."""
        pairs = itertools.combinations(navmap.points, 2)
        return [
            (self.spot(one), self.spot(other)) for one, other in pairs if one.pair and one.pair == other.pair
        ]

    def _leg(self, navmap: NavMap) -> tuple[Xy, Xy] | None:
        start, end = navmap.came_from, navmap.party
        return (self.spot(start), self.spot(end)) if start and end else None

    def _lines(self, canvas: Canvas, navmap: NavMap, behind: list[Box]) -> None:
        for start, end in self._pairs(navmap):
            dots = round(math.dist(start, end) / 10) + 1
            for at in (between(start, end, step / dots) for step in range(dots)):
                if not any(overlap(box, box_around(at, 2, 2)) for box in behind):
                    canvas.dot(at, 1.8, BLUE)
        if leg := self._leg(navmap):
            Clearings(self._bounds, behind).line(canvas, *leg, INK, 3)

    def _names(self, navmap: NavMap, places: list[Xy]) -> Labels:
        """Place the labels of the points and of the party's last leg.

        Each point has its number. It has its name too, wherever that covers nothing.
        """
        labels, leg = Labels(self._bounds), self._leg(navmap)
        reaches = [_RADIUS + 3 + _RING * len(_rings(navmap, point)) for point in navmap.points]
        for place, reach in zip(places, reaches, strict=True):
            labels.keep_clear(box_around(place, 1.7 * reach, 1.7 * reach))
        for line in [*self._pairs(navmap), *([leg] if leg else [])]:
            labels.avoid(*line)
        markers = {
            point.at: (place, reach)
            for point, place, reach in zip(navmap.points, places, reaches, strict=True)
        }
        for square, names in navmap.parties.items():
            if names:
                place, reach = markers.get(square, (self.spot(square), _RADIUS + 3))
                labels.beside(
                    place,
                    reach,
                    [fitted(names, _TEXT, 10 * _TEXT, bold=True)],
                    _TEXT,
                    GREEN,
                    bold=True,
                    must=True,
                )
        named = zip(navmap.points, places, reaches, marks(navmap.points), strict=True)
        # The hardest first.
        for point, place, reach, mark in sorted(named, key=lambda each: -len(_short_name(each[0]))):
            name, colour = f"{mark} {_short_name(point)}".strip(), VIOLET if point.hidden else INK
            ways = ([name], in_two(name), wrapped(name, _TEXT, 8 * _TEXT))
            if not any(labels.beside(place, reach, rows, _TEXT, colour) for rows in ways):
                labels.beside(place, reach, [mark], _TEXT, colour, must=True)
        if leg and navmap.came_from and navmap.party:
            length = distance(navmap, navmap.came_from, navmap.party)
            for share in (0.5, 0.35, 0.65, 0.2, 0.8):
                if labels.beside(between(*leg, share), 10, [length], _TEXT - 2, FAINT):
                    break
        return labels

    def draw(self, canvas: Canvas, navmap: NavMap, *, every_square: bool = False) -> None:
        places = self.marker_places(navmap.points)
        labels = self._names(navmap, places)
        self._grid(canvas, every_square=every_square)
        self._lines(canvas, navmap, labels.boxes)
        for square in navmap.parties:
            if not navmap.point_at(square):
                symbols.PARTY(canvas, self.spot(square), _RADIUS)
        for point, place in zip(navmap.points, places, strict=True):
            if place != self.spot(point):
                canvas.line([self.spot(point), place], FAINT, 1.5)
                canvas.dot(self.spot(point), 3.5, INK)
        for point, place in zip(navmap.points, places, strict=True):
            for number, ring in enumerate(_rings(navmap, point), 1):
                ring(canvas, place, _RADIUS + _RING * number)
            symbols.symbol_of(point)(canvas, place, _RADIUS)
        labels.draw(canvas)


def _rings(navmap: NavMap, point: Point) -> list[Mark]:
    return [
        *([symbols.ASTEROIDS] if point.asteroids else []),
        *([symbols.PARTY] if point.at in navmap.parties else []),
    ]


def _short_name(point: Point) -> str:
    """The name that labels a point on the plot. Its symbol says the rest."""
    name = point.signpost or point.name or point.leads_to or point.base_type
    if not name and point.unexplored:
        return UNEXPLORED
    return name or ("Ambush" if point.kind == "ambush" else "")
