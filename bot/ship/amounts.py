"""Reads credits, tons and loads as people type them."""

import re
from decimal import Decimal

from bot.errors import UserError
from bot.plain import one_line, quote
from bot.ship.model import MAX_PRICE, MAX_TONS, Load

DASHES = str.maketrans("−–—", "---")
_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]{1,15}"
# Three decimals could be thousands, as half the world writes them.
_CREDITS = re.compile(rf"(?:cr\.? ?)?({_NUMBER})(?:\.00?)?(?: ?(?:cr|credits))?", re.IGNORECASE)
_IN_UNITS = re.compile(
    r"([mk])cr\.? ?([0-9]{1,7}(?:\.[0-9]+)?)|([0-9]{1,7}(?:\.[0-9]+)?) ?([mk])(?:cr)?", re.IGNORECASE
)
_COUNT = re.compile(rf"({_NUMBER})(?: ?(?:d?t|d?tons?|days?))?", re.IGNORECASE)
_PART_OF_A_LOAD = re.compile(r"(.*?) ?(t|tons?|high|mid|middle|low)", re.IGNORECASE)
_PARTS = {"t": "freight", "h": "high", "m": "middle", "l": "low"}


def _within(number: int, most: int) -> int:
    if number > most:
        raise UserError(f"{number:,} is too much. The most is {most:,}.")
    return number


def read_credits(typed: str, most: int = MAX_PRICE) -> int:
    if not (text := one_line(typed)):
        raise UserError("A sum of credits is missing. Write it like `7,000` or `MCr1.5`.")
    if found := _CREDITS.fullmatch(text):
        return _within(int(re.sub("[, ]", "", found[1])), most)
    if found := _IN_UNITS.fullmatch(text):
        unit = 1_000 if (found[1] or found[4]) in "kK" else 1_000_000
        return _within(round(Decimal(found[2] or found[3]) * unit), most)
    raise UserError(f"{quote(typed)} is not a sum of credits. Write it like `7,000` or `MCr1.5`.")


def read_count(typed: str, most: int = MAX_TONS) -> int:
    if found := _COUNT.fullmatch(one_line(typed)):
        return _within(int(re.sub("[, ]", "", found[1])), most)
    raise UserError(f"{quote(typed)} is not a whole number, of 0 or more.")


def read_load(typed: str) -> Load:
    """Read a load like `22 t, 2 high, 7 middle, 11 low`. What is left out is 0."""
    counts: dict[str, int] = {}
    for part in filter(None, re.split(r"(?<![0-9]), ?|, |; ?", typed)):
        found = _PART_OF_A_LOAD.fullmatch(part.strip())
        if not found or _PARTS[found[2][0].lower()] in counts:
            raise UserError("Write it like `Ruie: 22 t, 2 high, 7 middle, 11 low`.")
        counts[_PARTS[found[2][0].lower()]] = read_count(found[1])
    return Load(**counts)


def read_lot(typed: str) -> tuple[int, int | None]:
    """Read tons and perhaps their price, like `60 t at Cr4,900`."""
    tons, *price = re.split(r" ?(?:\bat\b|@) ?", typed, maxsplit=1)
    return read_count(tons), read_credits(price[0]) if price else None
