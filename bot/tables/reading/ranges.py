"""A row's numbers and a table's dice, as people and spreadsheets write them."""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.errors import UserError
from bot.tables.dice import TableDice, table_dice

DASH = "[-‐‑‒–—―−~]"
_NUMBER = r"[-−–+]? (?: [0-9]{1,3} (?: ,000 )+ | [0-9]{1,7} )"
RANGE = rf"""
    (?: (?P<low>{_NUMBER}) \ ? (?: {DASH}{{1,2}} | to | \.\.\.? | … ) \ ? (?P<high>{_NUMBER}) (?P<on>\+)?    # 01-05
      | (?P<list> [0-9]{{1,7}} (?: (?: ,\ ? | \ or\  | \ &\  ) [1-9][0-9]{{0,6}} )+ )                     # 1, 2
      | (?P<sign> [<>]=? | [≤≥] | up\ to ) \ ? (?P<bound>{_NUMBER})                                      # ≤2
      | (?P<one>{_NUMBER}) (?: \.0 (?![0-9]) )?
        (?: (?P<up> \ ?\+ | \ (?:or|and|&)\ (?: more|higher|above|over|up|greater|better ) )  # 12+
          | (?P<down> \ (?: or | and | & ) \  (?: less|lower|below|under|fewer ) | -(?:$|(?=\ )) ) )? )     # 2 or less
"""
_CELL = re.compile(rf"[(\[\#]? {RANGE} [.:)\]]?", re.VERBOSE | re.IGNORECASE)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
# As in: 3-Jan
_MONTH_AND_NUMBER = re.compile(
    r"(?:([0-9]{1,2})[-. /]+([a-z]{3})|([a-z]{3})[-. /]+([0-9]{1,2}))\.?", re.IGNORECASE
)
# As in: 2026-01-03, 1/3/26
_DATE = re.compile(r"([0-9]{1,4})[-./]([0-9]{1,2})[-./]([0-9]{1,4})(?:[ T]0?0:00(?::00)?)?")

_DICE = r"(?: [0-9]{0,2} d (?: [0-9]+ | % | f ) | [0-9]d )"
_DICE_IN_TEXT = re.compile(
    rf"(?<! [\w-] ) {_DICE} (?: \ ?[-+]\ ? (?: {_DICE} | [0-9]+ ) )* (?! \w )", re.VERBOSE | re.IGNORECASE
)
_AROUND_DICE = re.compile(
    r"""
    [(\[]? \ * (?: (?: dice | roll ) :? \ * (?: an?\  )? )?    # (roll a
    \0                                                         # where the dice stood
    (?: \ (?: roll | result | throw ) \b )? \ * [)\]]?         # d6 roll)
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Range(NamedTuple):
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    was_a_date: bool = False


def _number(text: str) -> int:
    return int(text) if text.isdigit() else int(re.sub(DASH, "-", text).replace(",", ""))


def range_of(found: re.Match[str]) -> Range | None:
    """The numbers that a match of `RANGE` means, or None if they make no range."""
    if found["low"]:
        low, high = _number(found["low"]), _number(found["high"])
        if high == 0 and low > 0:  # 96-00, or 9-0 on a d10
            high = 10 ** max(len(str(low)), len(found["high"]))
        return Range(min(low, high), max(low, high), open_above=bool(found["on"]))
    if found["list"]:
        numbers = [int(number) for number in re.findall("[0-9]+", found["list"])]
        in_a_row = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        is_a_pair = len(numbers) == 2 and max(numbers) <= 6 and " " not in found["list"]  # d66's 3,1
        return Range(min(numbers), max(numbers)) if in_a_row or is_a_pair else None
    if sign := found["sign"]:
        bound, above = _number(found["bound"]) + {"<": -1, ">": 1}.get(sign, 0), sign[0] in ">≥"
        return Range(bound, bound, not above, above)
    number = _number(found["one"])
    return Range(number, number, bool(found["down"]), bool(found["up"]))


def _from_a_date(cell: str) -> list[int]:
    """The numbers of a range that a spreadsheet took for a date, as it does `1-3`.

    A range rises, so it doesn't matter which number became the month.
    """
    if found := _MONTH_AND_NUMBER.fullmatch(cell):
        month = (found[2] or found[3]).lower()
        return [_MONTHS.index(month) + 1, int(found[1] or found[4]) or 100] if month in _MONTHS else []
    if found := _DATE.fullmatch(cell):
        numbers = [int(part) for part in found.groups()]
        year = numbers.pop(0 if len(found[1]) == 4 else 2)
        # No month has a day 60, so `01-60` became the first of January 1960.
        return [max(numbers), year % 100] if 1 in numbers and year % 100 > 31 else numbers
    return []


@lru_cache(maxsize=2**14)  # a cell is looked at several times, and tables share their numbers
def read_range(cell: str) -> Range | None:
    if found := _CELL.fullmatch(cell):
        return range_of(found)
    numbers = _from_a_date(cell)
    return Range(min(numbers), max(numbers), was_a_date=True) if numbers else None


def ends(numbers: Sequence[Range]) -> tuple[int, int]:
    """The lowest and the highest of all these numbers."""
    return min(each.low for each in numbers), max(each.high for each in numbers)


def follows(before: Range, after: Range | None) -> bool:
    """Whether one range starts at the total that comes after another's last."""
    if after is None:
        return False
    next_ten = before.high % 10 == 6 and after.low in (before.high + 5, before.high + 45)  # on d66 or d666
    return after.low == before.high + 1 or next_ten or (after.high == 0 and before.high in (9, 99))


def run_on(numbers: Sequence[Range]) -> bool:
    """Whether each range starts where the last ended, but for a misprint or two."""
    return 4 * sum(itertools.starmap(follows, itertools.pairwise(numbers))) >= 3 * (len(numbers) - 1)


def split_dice(title: str) -> tuple[TableDice | None, str]:
    """The dice that a title or a heading names, and the rest of it: `Omens (d8)`, `d8 Omens`, `dice: 1d8`."""
    if found := _DICE_IN_TEXT.search(title):
        try:
            dice = table_dice(found[0])
        except UserError:
            return None, title
        rest = _AROUND_DICE.sub(" ", f"{title[: found.start()]}\0{title[found.end() :]}")
        return dice, " ".join(rest.split()).strip(" :|,-–—")
    return None, title
