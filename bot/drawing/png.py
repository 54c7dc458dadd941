"""A canvas of smooth pixels.

Each shape is drawn large, reduced to a mask and cached, so a map of a thousand hexes draws one hexagon
and never holds a supersampled copy of itself.
"""

import io
import itertools
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from bot.drawing.canvas import Canvas
from bot.drawing.lettering import lettering
from bot.drawing.palette import SPACE, TRANSPARENT, Theme, blend
from bot.drawing.shapes import Shape, Xy, between, regular

_Mask: TypeAlias = tuple[Image.Image, int, int]  # with its corner's offset
_Block: TypeAlias = tuple[int, int, int, int]

_FINE = 3
_SAMPLE_PIXELS = 400_000
_LONGEST_STROKE = 160
_OFTEN = 25
_WORTH_A_CUT, _COST_OF_A_PIECE = 900, 450  # in pixels blended


def _pieces(mask: Image.Image, left: int, top: int) -> tuple[list[_Mask], list[_Block]]:
    """Cut a mask into the small masks of its edge, and the solid blocks inside it. Its empty parts are dropped."""
    if (box := mask.getbbox()) is None:
        return [], []
    mask, left, top = mask.crop(box), left + box[0], top + box[1]
    width, height = mask.size
    if mask.getextrema() == (255, 255):
        return [], [(left, top, left + width - 1, top + height - 1)]
    if width * height < _WORTH_A_CUT:
        return [(mask, left, top)], []
    across, down = (width // 2, 0) if width > height else (0, height // 2)
    first = _pieces(mask.crop((0, 0, across or width, down or height)), left, top)
    second = _pieces(mask.crop((across, down, width, height)), left + across, top + down)
    masks, blocks = first[0] + second[0], first[1] + second[1]
    cost = sum(each.width * each.height for each, _, _ in masks) + _COST_OF_A_PIECE * (
        len(masks) + len(blocks) - 1
    )
    return (masks, blocks) if cost < width * height else ([(mask, left, top)], [])


class _Stamp:
    """A shape's mask. Blending costs by the pixel, so one that is used often is cut down to its edge."""

    def __init__(self, mask: _Mask) -> None:
        self._masks, self._blocks, self._uses = [mask], list[_Block](), 0

    def parts(self) -> tuple[list[_Mask], list[_Block]]:
        self._uses += 1
        if self._uses == _OFTEN:
            self._masks, self._blocks = _pieces(*self._masks[0])
        return self._masks, self._blocks


@lru_cache(maxsize=1024)
def _stamp(shape: Shape, width: float) -> _Stamp:
    """The smooth mask of a shape. It is filled at width 0, and is otherwise a line through its points."""
    xs, ys = zip(*shape, strict=True)
    left, top = math.floor(min(xs) - width) - 1, math.floor(min(ys) - width) - 1
    size = math.ceil(max(xs) + width) + 1 - left, math.ceil(max(ys) + width) + 1 - top
    mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
    points = [((x - left) * _FINE, (y - top) * _FINE) for x, y in shape]
    pen = ImageDraw.Draw(mask)
    if width:
        pen.line(points, fill=255, width=round(width * _FINE))
        for point in points:
            pen.circle(point, (width * _FINE - 1) / 2, fill=255)
    else:
        pen.polygon(points, fill=255)
    return _Stamp((mask.reduce(_FINE), left, top))


@lru_cache(maxsize=1024)
def _halo(text: str, size: int, anchor: str, bold: bool) -> _Mask:
    """The mask of a text, spread a little to every side."""
    letters, left, top = lettering(text, size, anchor, bold)
    reach = max(1.5, size / 9)
    margin = math.ceil(reach)
    mask = Image.new("L", (letters.width + 2 * margin, letters.height + 2 * margin))
    pen = ImageDraw.Draw(mask)
    for x, y in regular(4 if size < 25 else 8, reach, 45):
        pen.bitmap((margin + round(x), margin + round(y)), letters, 255)
    return mask, left - margin, top - margin


class PngCanvas(Canvas):
    def __init__(self, width: float, height: float, theme: Theme) -> None:
        super().__init__(width, height, theme)
        self._inks: dict[str, int] = {}
        mode = "RGBA" if theme is TRANSPARENT else "RGB"
        self._image = Image.new(mode, (self.width, self.height), self._ink(SPACE))
        self._pen = ImageDraw.Draw(self._image)

    def _ink(self, colour: str) -> int:
        """The opaque colour to paint with, as Pillow packs it.

        A faint one is mixed with the ground here, so that hexes which touch show no seam.
        """
        if colour not in self._inks:
            paint, opacity = self._paint(colour)
            solid = paint if opacity == 1 else blend(paint, opacity, self._paint(SPACE)[0])
            self._inks[colour] = int.from_bytes(bytes(ImageColor.getcolor(solid, "RGBA")), "little")
        return self._inks[colour]

    def _press(self, at: Xy, masks: Iterable[_Mask], blocks: Iterable[_Block], colour: str) -> None:
        x, y, ink = round(at[0]), round(at[1]), self._ink(colour)
        for mask, left, top in masks:
            self._pen.bitmap((x + left, y + top), mask, ink)
        for left, top, right, bottom in blocks:
            self._image.paste(ink, (x + left, y + top, x + right + 1, y + bottom + 1))

    def fill(self, at: Xy, shape: Shape, colour: str) -> None:
        self._press(at, *_stamp(shape, 0).parts(), colour)

    def stroke(self, at: Xy, shape: Shape, colour: str, width: float) -> None:
        self._press(at, *_stamp(shape, width).parts(), colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._pen.rectangle((round(left), round(top), round(right), round(bottom)), self._ink(colour))

    def line(self, points: Sequence[Xy], colour: str, width: float) -> None:
        for first, last in itertools.pairwise(points):
            # In short strokes, as a long diagonal would need a huge mask.
            strokes = math.ceil(math.dist(first, last) / _LONGEST_STROKE)
            for part in range(strokes):
                start, end = between(first, last, part / strokes), between(first, last, (part + 1) / strokes)
                step = round(end[0]) - round(start[0]), round(end[1]) - round(start[1])
                self.stroke(start, ((0, 0), step), colour, width)

    def text(
        self,
        at: Xy,
        text: str,
        size: float,
        colour: str,
        anchor: str = "mm",
        *,
        bold: bool = False,
        halo: bool = False,
    ) -> None:
        if halo:
            self._press(at, [_halo(text, round(size), anchor, bold)], (), SPACE)
        self._press(at, [lettering(text, round(size), anchor, bold)], (), colour)

    def finish(self) -> bytes:
        out, image = io.BytesIO(), self._image
        if self._theme is not TRANSPARENT:
            # Choosing colours takes three times the picture's memory, so a sample of its pixels stands in.
            step = math.ceil(math.sqrt(self.width * self.height / _SAMPLE_PIXELS))
            sample = image.resize((self.width // step, self.height // step), Image.Resampling.NEAREST)
            palette = sample.quantize(256, Image.Quantize.FASTOCTREE)
            image = image.quantize(palette=palette, dither=Image.Dither.NONE)
        image.save(out, "PNG", compress_level=3)
        return out.getvalue()
