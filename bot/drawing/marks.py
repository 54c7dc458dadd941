"""Symbols made of a few strokes, on a square from -10 to 10 with y downwards."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from bot.drawing.canvas import Canvas, Piece
from bot.drawing.palette import faded
from bot.drawing.shapes import Shape, Xy, arc

FAINTNESS = 0.55


@dataclass(frozen=True)
class Stroke:
    """An open line, or with a `fill`, a closed shape."""

    points: Shape
    fill: str = ""
    ink: str = ""
    width: float = 1.1


def path(points: str, fill: str = "", ink: str = "", width: float = 1.1) -> Stroke:
    """A stroke through points that are written as `x,y x,y`."""
    pairs = (point.split(",") for point in points.split())
    return Stroke(tuple((float(x), float(y)) for x, y in pairs), fill, ink, width)


def oval(
    x: float,
    y: float,
    across: float,
    down: float,
    fill: str = "",
    ink: str = "",
    width: float = 1.1,
    *,
    half: bool = False,
) -> Stroke:
    points = (arc(1, -90, 90) if half else arc(1))[:: 1 if across > 7 else 2]
    return Stroke(tuple((x + across * px, y + down * py) for px, py in points), fill, ink, width)


class Mark:
    """A symbol made of strokes. Call it to draw it, at a place and a radius."""

    def __init__(self, *strokes: Stroke) -> None:
        self.strokes = strokes

    @cached_property
    def faint(self) -> "Mark":
        return Mark(
            *(
                replace(
                    each,
                    fill=each.fill and faded(each.fill, FAINTNESS),
                    ink=each.ink and faded(each.ink, FAINTNESS),
                )
                for each in self.strokes
            )
        )

    def __call__(self, canvas: Canvas, at: Xy, radius: float) -> None:
        canvas.mark(at, _scaled(self, radius / 10))


@lru_cache(maxsize=256)
def _scaled(mark: Mark, scale: float) -> tuple[Piece, ...]:
    return tuple(
        Piece(
            tuple((x * scale, y * scale) for x, y in each.points),
            each.fill,
            each.ink,
            max(1, round(each.width * scale, 1)),
        )
        for each in mark.strokes
    )
