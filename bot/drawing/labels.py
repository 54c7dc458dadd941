"""Names on a map, each put where it covers no other."""

from collections.abc import Sequence

from bot.drawing.canvas import Canvas
from bot.drawing.lettering import text_width
from bot.drawing.shapes import Box, Xy, box_around, box_of, crossing, distance_to, overlap, padded

# From a point, the best first.
_SIDES = (
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
    (0.5, 1),
    (-0.5, 1),
    (0.5, -1),
    (-0.5, -1),
)


class Labels:
    """The labels of one map. They take their room in the order that they are put, and are drawn together, over all else."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken: list[Box] = []
        self._lines: list[tuple[Xy, Xy, Box]] = []
        self._marks: list[Xy] = []
        self.names: dict[Xy, Box] = {}  # of those labels that are beside a point
        self.boxes: list[Box] = []  # of the labels
        self._put: list[tuple[Xy, str, float, str, bool, str]] = []

    def keep_clear(self, box: Box) -> None:
        self._taken.append(box)

    def avoid(self, start: Xy, end: Xy) -> None:
        """Note a line for names to keep off. A name lies over it only if it has no other room."""
        self._lines.append((start, end, padded(box_of([start, end]), 1)))

    def mark(self, at: Xy) -> None:
        """Note a point that a name could be taken to belong to."""
        self._marks.append(at)

    def _is_inside(self, box: Box) -> bool:
        left, top, right, bottom = self._bounds
        return left <= box[0] and box[2] <= right and top <= box[1] and box[3] <= bottom

    def _misleads(self, box: Box, own: Xy) -> bool:
        """Whether a name would be nearer to another mark than to its own."""
        reach = distance_to(box, own)
        near = padded(box, reach)
        return any(
            near[0] < x < near[2] and near[1] < y < near[3] and distance_to(box, (x, y)) < reach
            for x, y in self._marks
        )

    def _clashes(self, box: Box, own: Xy) -> int:
        return (
            sum(overlap(box, other) for other in self._taken)
            + 10 * self._misleads(box, own)
            + 100 * (not self._is_inside(box))
        )

    def _least_crossed(self, boxes: list[Box]) -> Box:
        """The first of the boxes that the fewest lines cross."""
        reach = box_of([corner for box in boxes for corner in (box[:2], box[2:])])
        lines = [(start, end) for start, end, span in self._lines if overlap(span, reach)]
        return min(boxes, key=lambda box: sum(bool(crossing(*line, box)) for line in lines))

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        for other in self._taken:
            if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                return False
        return self._is_inside(box)

    def slid_inside(self, box: Box) -> Box:
        """The box, moved sideways onto the map if it crosses the left or the right edge."""
        left, _, right, _ = self._bounds
        by = max(0, left + 1 - box[0]) - max(0, box[2] + 1 - right)
        return box[0] + by, box[1], box[2] + by, box[3]

    def put(
        self, box: Box, rows: Sequence[str], size: float, colour: str, *, bold: bool, layer: str = "names"
    ) -> None:
        self._taken.append(box)
        self.boxes.append(box)
        for number, row in enumerate(rows):
            at = (box[0] + box[2]) / 2, box[1] + 1.15 * size * (number + 0.5)
            self._put.append((at, row, size, colour, bold, layer))

    def beside(
        self,
        at: Xy,
        gap: float,
        rows: Sequence[str],
        size: float,
        colour: str,
        *,
        bold: bool = False,
        must: bool = False,
    ) -> bool:
        """Put a name next to a point, and say if there was room. One that `must` show goes where it covers least."""
        width, height = extent(rows, size, bold)
        boxes = []
        for x, y in _SIDES:
            reach = 0.75 * gap if x and y and abs(x) == 1 else gap
            boxes.append(
                box_around((at[0] + x * (reach + width / 2), at[1] + y * (reach + height / 2)), width, height)
            )
        clashes = [self._clashes(box, at) for box in boxes]
        if fits := must or not min(clashes):
            box = self._least_crossed(
                [box for box, count in zip(boxes, clashes, strict=True) if count == min(clashes)]
            )
            self.put(box, rows, size, colour, bold=bold)
            self.names[at] = box
        return fits

    def draw(self, canvas: Canvas) -> None:
        for at, text, size, colour, bold, layer in self._put:
            with canvas.layer(layer):
                canvas.text(at, text, size, colour, bold=bold, halo=True)


def extent(rows: Sequence[str], size: float, bold: bool) -> Xy:
    """The width and the height of a label."""
    return max(text_width(row, size, bold) for row in rows) + size / 4, 1.15 * size * len(rows)
