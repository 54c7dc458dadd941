"""Text as masks, in the font that ships with Navcomp."""

import itertools
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont


def font_file(bold: bool) -> Path:
    return Path(__file__).with_name("fonts") / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@lru_cache(maxsize=48)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so a map is the same on every host.
    return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _in_the_font(character: str) -> bool:
    font = _font(20, False)
    return character.isascii() or bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def printable(text: str) -> str:
    """The text with a question mark for each letter that the font lacks, rather than its empty box."""
    return "".join(character if _in_the_font(character) else "?" for character in text)


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int, bold: bool) -> tuple[Image.Image, int, int, float]:
    """A letter's mask, its offset from the pen on the baseline, and how far it moves the pen."""
    font, character = _font(size, bold), printable(character)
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
    ends = itertools.accumulate(
        (text_width(letter, size, bold) for letter in text), initial=text_width("…", size, bold)
    )
    return text[: max(0, sum(end <= width for end in ends) - 1)].rstrip() + "…"


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Break text into rows that are no wider than `width`, at spaces or inside a word that is too long."""
    rows = []
    while text_width(text, size, bold) > width and len(text) > 1:
        most = max(1, len(fitted(text, size, width, bold)) - 1)
        end = text.rfind(" ", 1, most + 1) if " " in text[1 : most + 1] else most
        rows.append(text[:end])
        text = text[end:].lstrip()
    return [*rows, text]


def in_two(name: str) -> list[str]:
    """Split a name into two rows at the space nearest its middle, if it has one."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(name)), default=len(name))
    return list(filter(None, (name[:at], name[at + 1 :])))


@lru_cache(maxsize=2048)
def lettering(text: str, size: int, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """A mask of the text, made from cached letters, and its offset from the anchor.

    The anchor is a point at its left, middle or right (`lm`, `mm`, `rm`).
    """
    width = text_width(text, size, bold)
    margin = size // 3
    baseline = round(1.15 * size)
    mask = Image.new("L", (round(width) + 2 * margin, round(1.5 * size)))
    pen = float(margin)
    for character in text:
        glyph, left, top, advance = _glyph(character, size, bold)
        mask.paste(255, (round(pen) + left, baseline + top), glyph)
        pen += advance
    inked = mask.getbbox() or (0, 0, 1, 1)  # its margins would be blended for nothing
    left, top = -margin - round(width * "lmr".index(anchor[0]) / 2), round(0.36 * size) - baseline
    return mask.crop(inked), left + inked[0], top + inked[1]
