"""How busy each part of a map is, so that a large name can find a quiet place."""

import itertools
from collections.abc import Iterable
from functools import cache

from PIL import Image, ImageDraw

from bot.drawing.shapes import Box, Xy


@cache
def _at_least(weight: float) -> bytes:
    """A table that raises every lighter weight to this one."""
    return bytes(max(own, round(255 * weight)) for own in range(256))


class Clutter:
    """A coarse sketch of the map. A weight, from 0 to 1, says how bad it is to cover a thing."""

    def __init__(self, bounds: Box, cell: float, lines: Iterable[tuple[Xy, Xy, float]]) -> None:
        """Each of the `lines` has its ends and its weight."""
        self._corner, self._cell = bounds[:2], cell
        self._width, height = (last + 1 for last in self._cell_at(bounds[2:]))
        pen = ImageDraw.Draw(sketch := Image.new("L", (self._width, height)))
        for start, end, weight in lines:
            pen.line([self._cell_at(start), self._cell_at(end)], round(255 * weight))
        weights = sketch.tobytes()
        self._rows = [
            bytearray(weights[start : start + self._width]) for start in range(0, len(weights), self._width)
        ]
        self._sums: dict[int, list[int]] = {}  # running along each row, made as they are needed

    def _cell_at(self, at: Xy) -> tuple[int, int]:
        return int((at[0] - self._corner[0]) / self._cell), int((at[1] - self._corner[1]) / self._cell)

    def _cells(self, box: Box) -> tuple[int, int, range, int]:
        """The columns and the rows of the sketch that a box covers, and how many cells it has, on the sketch or off."""
        (left, top), (right, bottom) = self._cell_at(box[:2]), self._cell_at(box[2:])
        size = (right + 1 - left) * (bottom + 1 - top)
        if left >= 0 and top >= 0 and right < self._width and bottom < len(self._rows):  # as most are
            return left, right + 1, range(top, bottom + 1), size
        first, after = (min(max(column, 0), self._width) for column in (left, right + 1))
        return first, after, range(max(top, 0), min(bottom + 1, len(self._rows))), size

    def add_box(self, box: Box, weight: float) -> None:
        """Mark a box as busy, with this weight. What is already heavier there stays so."""
        first, after, rows, _ = self._cells(box)
        for row in rows:
            self._rows[row][first:after] = self._rows[row][first:after].translate(_at_least(weight))
            self._sums.pop(row, None)

    def under(self, box: Box) -> float:
        """The mean weight of what a box would cover."""
        first, after, rows, size = self._cells(box)
        total = 0
        for row in rows:
            if (sums := self._sums.get(row)) is None:
                sums = self._sums[row] = [*itertools.accumulate(self._rows[row], initial=0)]
            total += sums[after] - sums[first]
        return total / 255 / size
