"""Pieces that several pictures have: the title, the legend, and a grid of hexes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from bot.drawing.canvas import Canvas
from bot.drawing.lettering import fitted, text_width
from bot.drawing.palette import FAINT, INK, PANEL, SPACE
from bot.drawing.shapes import Box, Shape, Xy, box_around, overlap
from bot.hexes import Area, Hex

Symbol: TypeAlias = Callable[[Canvas, Xy, float], None]  # draws itself at a place and a radius
Legend: TypeAlias = Sequence[tuple[Symbol, str]]

_TAG_WIDTH = 6.5  # times its text's size, so that it covers no neighbour


def title_bar(canvas: Canvas, title: str, note: str, size: float, *, gm_view: bool = False) -> None:
    """Draw a bar twice as tall as its text, with the title at the left and the note at the right."""
    if gm_view:
        note = f"GM view · {note}"
    canvas.box(0, 0, canvas.width, 2 * size, PANEL)
    room = canvas.width - text_width(note, size * 0.9) - 2.5 * size
    canvas.text(
        (0.7 * size, size), fitted(title, size * 1.2, room, bold=True), size * 1.2, INK, "lm", bold=True
    )
    canvas.text((canvas.width - 0.7 * size, size), note, size * 0.9, FAINT, "rm")


def _places(legend: Legend, width: float, size: float) -> list[tuple[float, int]]:
    places: list[tuple[float, int]] = []
    x, row = 0.7 * size, 0
    for _, name in legend:
        needs = 1.4 * size + text_width(name, size)
        if x + needs > width - 0.3 * size and places:
            x, row = 0.7 * size, row + 1
        places.append((x, row))
        x += needs + 0.9 * size
    return places


def legend_height(legend: Legend, width: float, size: float) -> float:
    return size * (1.4 * _places(legend, width, size)[-1][1] + 1.8) if legend else 0


def legend_bar(canvas: Canvas, legend: Legend, size: float, left: float = 0) -> None:
    """Draw the legend along the bottom of the canvas from `left` on, in as many rows as it needs."""
    width = canvas.width - left
    top = canvas.height - legend_height(legend, width, size)
    canvas.box(left, top, canvas.width, canvas.height, PANEL)
    for (symbol, name), (x, row) in zip(legend, _places(legend, width, size), strict=True):
        y = top + size * (0.9 + 1.4 * row)
        symbol(canvas, (left + x + size / 2, y), size / 2)
        canvas.text((left + x + 1.4 * size, y), fitted(name, size, width - 2.2 * size), size, INK, "lm")


@dataclass(frozen=True)
class HexGrid:
    """The layout of an area's hexes on a canvas. An even radius keeps every corner on a whole pixel, so the edges meet."""

    area: Area
    radius: int
    left: float = 0
    top: float = 0

    @cached_property
    def half(self) -> int:
        return round(self.radius * 0.866)

    @property
    def size(self) -> Xy:
        return self.radius * (1.5 * self.area.width + 0.5), self.half * (2 * self.area.height + 1)

    @property
    def bounds(self) -> Box:
        return self.left, self.top, self.left + self.size[0], self.top + self.size[1]

    @cached_property
    def hexagon(self) -> Shape:
        r, h = self.radius, self.half
        return (-r, 0), (-r / 2, -h), (r / 2, -h), (r, 0), (r / 2, h), (-r / 2, h)

    def centre(self, place: Hex) -> Xy:
        x = round(self.left) + self.radius * (1 + 1.5 * (place.column - self.area.left))
        return x, round(self.top) + self.half * (1 + place.depth - 2 * self.area.top)

    def hex_at(self, at: Xy) -> Hex:
        """The hex that a point lies in.

        It takes the hexes for bricks, which is right except at their left and right corners.
        """
        column = self.area.left + math.floor((at[0] - self.left) / (1.5 * self.radius) - 1 / 6)
        half_hexes_down = (at[1] - self.top) / self.half - (column + 1) % 2
        return Hex(column, self.area.top + math.floor(half_hexes_down / 2))

    def centred_in(self, box: Box) -> list[Hex]:
        near = Area(*self.hex_at(box[:2]), *self.hex_at(box[2:])).grown(1)
        return [place for place in near.hexes() if overlap(box, (*self.centre(place), *self.centre(place)))]


def name_tag(canvas: Canvas, at: Xy, name: str, size: float, colour: str) -> Box:
    """Write the names of a hex's parties on a plate of colour, and give the plate's box. Too many are only counted."""
    if ", " in name and text_width(name, size, bold=True) > _TAG_WIDTH * size:
        name = f"{name.count(', ') + 1} parties"
    name = fitted(name, size, _TAG_WIDTH * size, bold=True)
    plate = box_around(at, text_width(name, size, bold=True) + 0.6 * size, 1.2 * size)
    canvas.box(*plate, colour)
    canvas.text(at, name, size, SPACE, bold=True)
    return plate
