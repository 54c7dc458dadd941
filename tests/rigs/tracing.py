"""A canvas that tests can read."""

from bot.drawing.canvas import Canvas
from bot.drawing.lettering import text_width
from bot.drawing.palette import DARK
from bot.drawing.shapes import box_around


class Tracing(Canvas):
    """Keeps what is written and ruled, and draws nothing."""

    def __init__(self, width, height):
        super().__init__(width, height, DARK)
        self.texts, self.lines = [], []

    def text(self, at, text, size, colour, anchor="mm", *, bold=False, halo=False):
        self.texts.append((text, size, box_around(at, text_width(text, size, bold), 0.8 * size)))

    def line(self, points, colour, width):
        self.lines.append((colour, points))

    def fill(self, *_): ...

    stroke = finish = fill
