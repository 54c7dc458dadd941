"""Text as masks, in the font that ships with Navcomp."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FONTS = Path(__file__).with_name("fonts")


@lru_cache(maxsize=48)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so a map is the same on every host.
    path = _FONTS / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int, bold: bool) -> tuple[Image.Image, int, int, float]:
    """A letter's mask, its offset from the pen on the baseline, and how far it moves the pen."""
    font = _font(size, bold)
    if not character.isascii() and bytes(font.getmask(character)) == bytes(font.getmask("\uffff")):
        character = "?"  # rather than the font's empty box
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, "ls")
    return mask, left, top, font.getlength(character)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(_glyph(character, round(size), bold)[3] for character in text)


def fitted(text: str, size: float, width: float, bold: bool = False) -> str:
    """Cut text short so that it is no wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    while text and text_width(text + "…", size, bold) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=2048)
def lettering(text: str, size: int, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """Text from cached letters, with its offset from a point at its left, middle or right (`lm`, `mm`, `rm`)."""
    width, margin, baseline = text_width(text, size, bold), size // 3, round(1.15 * size)
    mask = Image.new("L", (round(width) + 2 * margin, round(1.5 * size)))
    pen = float(margin)
    for character in text:
        glyph, left, top, advance = _glyph(character, size, bold)
        mask.paste(255, (round(pen) + left, baseline + top), glyph)
        pen += advance
    return mask, -margin - round(width * "lmr".index(anchor[0]) / 2), round(0.36 * size) - baseline
