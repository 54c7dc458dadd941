"""Names the stretches of a sector map: its polities, its subsectors, and what its file labels."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.drawing.clutter import Clutter
from bot.drawing.labels import Labels, extent
from bot.drawing.lettering import in_two
from bot.drawing.palette import AMBER, FAINT
from bot.drawing.parts import HexGrid
from bot.drawing.shapes import Box, Xy, between, box_around, moved, padded
from bot.hexes import Area, Hex
from bot.sector.chart import Chart
from bot.sector.pictures.borders import Borders

_MOST_POLITIES = 40  # that are named, from the largest
_LARGE = 120  # hexes, of a polity whose name is set larger
_SLIVER = 2  # hexes, of a polity that lies mostly out of view and is left to the legend
_MOST_HEXES_TRIED = 150
_SCALES = (1, 0.87, 0.75)  # a name shrinks where that finds it a clearer place

# A caption goes where the sum of these costs is least.
_CLUTTERED = 12  # if it lay wholly on worlds
_ON_ANOTHERS_GROUND, _ON_NOBODYS_GROUND = 6, 1  # if it lay wholly there
_SHRUNK = 3  # for each share of its size that it loses
_IN_TWO_ROWS = 0.15
_A_HEX_AWAY = 0.07  # from where it is wanted
_TOO_MISLEADING = 2.5  # of the cost of its ground, past which it would seem to name something else


@dataclass(frozen=True)
class Caption:
    words: str
    colour: str
    wanted: Hex
    places: Sequence[Hex]  # where its middle may lie
    astray: Callable[[Hex], float]  # the cost of lying on a hex
    scale: float = 1
    bold: bool = False
    layer: str = "names"


def _middle(places: Sequence[Hex]) -> Hex:
    mean = Hex(*(round(sum(numbers) / len(places)) for numbers in zip(*places, strict=True)))
    return min(places, key=mean.distance)


def of_polities(chart: Chart, borders: Borders) -> Iterator[Caption]:
    """Captions for the largest polities in view.

    Each is wanted where its file puts it, or else in the middle. A small one's may stand just outside.
    """
    placed = {
        border.polity: border.label_at
        for _, border in reversed(chart.politics.borders)
        if border.label_at
        and chart.area.holds(border.label_at)
        and any(borders.held.get(place) == border.polity for place in border.places())
    }
    for polity, name in borders.largest_first()[:_MOST_POLITIES]:

        def astray(place: Hex, polity: int = polity) -> float:
            if place not in borders.held:
                return _ON_NOBODYS_GROUND
            return 0 if borders.held[place] == polity else _ON_ANOTHERS_GROUND

        own = borders.in_view[polity]
        if len(own) <= _SLIVER and borders.goes_on(polity):
            continue
        large = len(own) > _LARGE
        around = own if large else sorted({near for place in own for near in place.within(2)})
        yield Caption(
            name,
            borders.colour(polity),
            placed.get(polity) or _middle(own),
            around,
            astray,
            scale=1.15 if large else 1,
            bold=True,
            layer="borders",
        )


def _of_area(name: str, area: Area) -> Caption:
    def astray(place: Hex) -> float:
        return 0 if area.holds(place) else _ON_ANOTHERS_GROUND

    return Caption(name.upper(), FAINT, area.centre, list(area.hexes()), astray)


def of_subsectors(chart: Chart) -> Iterator[Caption]:
    """A caption for each named subsector in view.

    Across an edge, a sector that names none of its subsectors goes by its own name.
    """
    for name, area in chart.subsectors:
        yield _of_area(name, area)
    for sheet in chart.sheets if len(chart.sheets) > 1 else ():
        if not sheet.named_subsectors and (shown := sheet.area.overlap(chart.area)):
            yield _of_area(sheet.name, shown)


def of_labels(chart: Chart) -> Iterator[Caption]:
    for place, words in chart.labels:
        yield Caption(words, AMBER, place, list(place.within(1)), lambda _: 0, scale=0.87)


class Captioner:
    """Puts each caption on a quiet part of what it names. One that has no room is left out."""

    def __init__(self, labels: Labels, grid: HexGrid, clutter: Clutter, size: float) -> None:
        self._labels, self._grid, self._clutter, self._size = labels, grid, clutter, size

    def _spots(self, caption: Caption) -> list[tuple[float, Xy]]:
        """The spots where a caption may go, the nearest first, each with the cost of its distance.

        Large hexes have spots between their centres.
        """
        grid, wanted = self._grid, self._grid.centre(caption.wanted)
        offsets: list[Xy] = [(0, 0)]
        if grid.radius > self._size / 2:
            offsets += [
                (0, grid.half),
                (0.75 * grid.radius, grid.half / 2),
                (0.75 * grid.radius, -grid.half / 2),
            ]
        nearest = sorted(caption.places, key=caption.wanted.distance)[:_MOST_HEXES_TRIED]
        spots = (moved(grid.centre(place), offset) for place in nearest for offset in offsets)
        return sorted((_A_HEX_AWAY * math.dist(spot, wanted) / (2 * grid.half), spot) for spot in spots)

    def _settings(self, caption: Caption) -> Iterator[tuple[float, list[str], float]]:
        """Each way to set the words: its cost, its rows and its size."""
        for scale in _SCALES:
            shrunk, size = _SHRUNK * (1 - scale), self._size * caption.scale * scale
            yield shrunk, [caption.words], size
            if " " in caption.words:
                yield shrunk + _IN_TWO_ROWS, in_two(caption.words), size

    def _ground_cost(self, caption: Caption, box: Box) -> float:
        """The cost of a caption's lying outside what it names, as the mean of eight points in its box."""
        left, top, right, bottom = box
        rows = (top + (bottom - top) * share for share in (0.2, 0.8))
        points = [between((left, y), (right, y), share) for y in rows for share in (0.05, 0.35, 0.65, 0.95)]
        return sum(caption.astray(self._grid.hex_at(point)) for point in points) / len(points)

    def put(self, caption: Caption) -> None:
        spots, least, best = self._spots(caption), math.inf, None
        for setting_cost, rows, size in self._settings(caption):
            width, height = extent(rows, size, caption.bold)
            for distance_cost, spot in spots:
                cost = setting_cost + distance_cost
                if cost >= least:
                    break
                box = self._labels.slid_inside(box_around(spot, width, height))
                cost += _CLUTTERED * self._clutter.under(box)
                if cost >= least or not self._labels.is_free(box):
                    continue
                astray = self._ground_cost(caption, box)
                if cost + astray < least and astray < _TOO_MISLEADING:
                    least, best = cost + astray, (box, rows, size)
        if best:
            box, rows, size = best
            self._labels.put(box, rows, size, caption.colour, bold=caption.bold, layer=caption.layer)
            self._clutter.add_box(padded(box, size / 2), 0.3)  # or two captions would read as one
