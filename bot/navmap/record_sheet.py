"""Draws the Nav Map Record Sheet: the grid, the points, and the bases with their facilities."""

from collections.abc import Sequence

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.lettering import fitted, wrapped
from bot.drawing.palette import FAINT, GRID, INK, RED
from bot.navmap import symbols
from bot.navmap.model import KM_PER_UNIT, NavMap, Point, marks
from bot.navmap.plot import MARGIN, Plot
from bot.reply import dotted

# As wide as A4 and as tall as US Letter, so that it prints on either.
_WIDTH, _HEIGHT, _EDGE = 1190, 1584, 72
_TOP, _TEXT, _ROW, _GUTTER = 170, 18, 24, 40
_PLOT = Plot((_WIDTH - 800 + MARGIN) / 2, _TOP + MARGIN, 800)
_COLUMN = (_WIDTH - 2 * _EDGE - _GUTTER) / 2
_INDENT = 140  # past a point's number, symbol and square


class _Sheet:
    """A record sheet that is being drawn. Entries flow down two columns under the plot, and then onto further pages."""

    def __init__(self, navmap: NavMap, paper: Paper) -> None:
        self._navmap, self._paper, self._pages, self._title = navmap, paper, 0, ""
        self._new_page()
        _PLOT.draw(self.canvas, navmap, every_square=True)
        self._top = self._y = _PLOT.top + _PLOT.side + 44

    def _new_page(self) -> None:
        canvas = self._paper(_WIDTH, _HEIGHT)
        navmap = self._navmap
        right = _WIDTH - _EDGE
        self.canvas = canvas
        self._pages += 1
        self._left = float(_EDGE)
        self._top = self._y = _TOP + 10.0
        canvas.text((_EDGE, 78), "NAV MAP RECORD SHEET", 18, FAINT, "lm", bold=True)
        version, colour = ("GM's copy: it has secrets", RED) if navmap.gm_view else ("Players' copy", FAINT)
        canvas.text((right, 78), version, 18, colour, "rm", bold=True)
        size = 44 if len(navmap.system) <= 24 else 24
        canvas.text((_EDGE, 122), fitted(navmap.system, size, 660, bold=True), size, INK, "lm", bold=True)
        canvas.text((right, 128), fitted(navmap.place, 20, 380), 20, INK, "rm")
        canvas.box(_EDGE, 156, right, 158, INK)
        scale = f"A square is {KM_PER_UNIT:,} km. 27x45 is 27 across and 45 down"
        canvas.text(
            (_EDGE, _HEIGHT - 56), dotted(scale, "A ring of dots is an asteroid field"), 15, FAINT, "lm"
        )
        canvas.text((right, _HEIGHT - 56), f"Page {self._pages}", 15, FAINT, "rm")

    def _make_room(self, height: float) -> None:
        if self._y + height <= _HEIGHT - 76:
            return
        if self._left == _EDGE:
            self._left, self._y = _EDGE + _COLUMN + _GUTTER, self._top
        else:
            self._new_page()
        if self._title:
            self._rule(f"{self._title}, continued")

    def heading(self, title: str) -> None:
        """Draw a heading. It starts the second column, once the first is half full."""
        self._title, half_full = "", self._left == _EDGE and self._y > (self._top + _HEIGHT) / 2
        self._make_room(_HEIGHT if half_full else 4 * _ROW)
        self._title = title
        self._rule(title)

    def _rule(self, title: str) -> None:
        self._y += 0 if self._y == self._top else _ROW / 2
        self.canvas.text((self._left, self._y + _ROW / 2), title.upper(), 16, FAINT, "lm", bold=True)
        self._y += _ROW + 2
        self.canvas.box(self._left, self._y, self._left + _COLUMN, self._y + 1.5, INK)
        self._y += 2

    def entry(self, point: Point, mark: str, texts: Sequence[str]) -> None:
        """Draw a point's entry. The first text is what the point is, and the others are details."""
        rows = [
            (row, index == 0)
            for index, text in enumerate(texts)
            if text
            for row in wrapped(text, _TEXT, _COLUMN - _INDENT)
        ]
        self._make_room(min(len(rows), 4) * _ROW + 6)
        middle = self._y + 3 + _ROW / 2
        self.canvas.text((self._left + 26, middle), mark, _TEXT, INK, "rm", bold=True)
        symbols.symbol_of(point)(self.canvas, (self._left + 48, middle), 10)
        self.canvas.text((self._left + 72, middle), point.square, _TEXT, INK, "lm")
        for row, is_name in rows:
            self._make_room(_ROW + 6)
            self.canvas.text(
                (self._left + _INDENT, self._y + 3 + _ROW / 2), row, _TEXT, INK if is_name else FAINT, "lm"
            )
            self._y += _ROW
        self._y += 6
        self.canvas.box(self._left, self._y, self._left + _COLUMN, self._y + 1, GRID)


def draw(navmap: NavMap, paper: Paper) -> Canvas:
    sheet = _Sheet(navmap, paper)
    marked = list(zip(navmap.points, marks(navmap.points), strict=True))
    for title, bases in (("Points", False), ("Bases and their facilities", True)):
        sheet.heading(title)
        for point, mark in (each for each in marked if each[0].can_have_facilities == bases):
            what = dotted(
                navmap.describe(point),
                "asteroids" if point.asteroids else "",
                "hidden" if point.hidden else "",
            )
            sheet.entry(
                point, mark, [what, ", ".join(navmap.facilities(point)) or ("No facilities" if bases else "")]
            )
    return sheet.canvas
