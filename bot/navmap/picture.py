"""Draws a nav map: the plot on the left, and on the right its points, which are also its key."""

import math

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted, wrapped
from bot.drawing.palette import FAINT, INK, PANEL, VIOLET
from bot.drawing.parts import Legend, legend_bar, legend_height, title_bar
from bot.navmap import symbols
from bot.navmap.model import NavMap, marks
from bot.navmap.plot import MARGIN, Plot

_HEIGHT, _TEXT, _TOP = 700, 22, 46
_PLOT = Plot(MARGIN + 4, _TOP + MARGIN, 580)
_LIST_LEFT, _LIST_WIDTH, _ROWS = 660, 440, 20
_ROOM = _LIST_WIDTH - 150  # for a point's description


def _list(canvas: Canvas, navmap: NavMap, height: float) -> None:
    """Draw the list of points. A long description takes more rows. Where those don't fit, the text is smaller."""
    entries = list(zip(navmap.points, marks(navmap.points), strict=True))
    for column, first in enumerate(range(0, len(entries), _ROWS)):
        shown = entries[first : first + _ROWS]
        for size in range(_TEXT, 13, -1):
            rows = [wrapped(navmap.describe(point), size, _ROOM) for point, _ in shown]
            if (spare := height - 1.15 * size * sum(map(len, rows))) >= 3 * len(shown):
                break
        else:
            rows = [[fitted(navmap.describe(point), size, _ROOM)] for point, _ in shown]
            spare = height - 1.15 * size * len(shown)
        x = _LIST_LEFT + column * _LIST_WIDTH
        y = _TOP + 6.0
        gap = min(18, spare / len(shown))
        for (point, mark), words in zip(shown, rows, strict=True):
            y += gap / 2 + 0.575 * size
            canvas.text((x + 34, y), mark, size, INK, "rm", bold=True)
            symbols.symbol_of(point)(canvas, (x + 55, y), min(13, 0.5 * size + gap / 4))
            canvas.text((x + _LIST_WIDTH - 12, y), point.square, size - 2, FAINT, "rm")
            for row in words:
                canvas.text((x + 76, y), row, size, VIOLET if point.hidden else INK, "lm")
                y += 1.15 * size
            y += gap / 2 - 0.575 * size


def legend(navmap: NavMap) -> Legend:
    """The key to what is drawn and is not in the list of points."""
    asteroids = any(point.asteroids for point in navmap.points)
    return [
        *([(symbols.ASTEROIDS, "Asteroids")] if asteroids else []),
        *([(symbols.PARTY, "Party")] if navmap.parties else []),
    ]


def draw(navmap: NavMap, paper: Paper) -> Canvas:
    canvas = paper(_LIST_LEFT + _LIST_WIDTH * max(1, math.ceil(len(navmap.points) / _ROWS)), _HEIGHT)
    canvas.box(_LIST_LEFT, 0, canvas.width, _HEIGHT, PANEL)
    title_bar(canvas, navmap.system, "grid lines every 100,000 km", _TEXT + 1, gm_view=navmap.gm_view)
    _PLOT.draw(canvas, navmap)
    _list(canvas, navmap, _HEIGHT - _TOP - 12 - legend_height(legend(navmap), _LIST_WIDTH, _TEXT))
    legend_bar(canvas, legend(navmap), _TEXT, _LIST_LEFT)
    return canvas
