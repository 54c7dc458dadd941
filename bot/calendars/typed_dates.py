"""Reads a date with a month as people write one, and gives every day that it could mean."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.calendars.model import Season
from bot.plain import fold

_SHORTEST = 3  # letters that may stand for a name
_FILLERS = re.compile(r"\b(?:the|of|in|year|day)\b|[,.]")
_NUMBER = re.compile(r"(?P<sign>(?<= )-)?(?P<digits>[0-9]{1,6})(?P<ordinal>st|nd|rd|th)?")
_ONLY_NUMBERS = re.compile(r"[0-9]{1,6}(?: ?[-–—/. ] ?[0-9]{1,6}){1,2}")


class Month(NamedTuple):
    name: str
    days: int
    season: Season | None = None  # the one that starts with it

    @property
    def is_festival(self) -> bool:
        return self.days == 1


class Day(NamedTuple):
    """A day as it was typed, which may not exist."""

    number: int
    month: int | None  # its index; None where `number` counts through the year
    year: int | None = None
    weekday: str = ""


def _named(text: str, names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Give the index of each name that the text holds, with the rest of the text. A whole name beats its start."""
    whole = [
        (index, re.search(rf"(?<![^\W\d]){re.escape(fold(name))}(?![^\W\d])", text))
        for index, name in enumerate(names)
    ]
    found = [(index, match) for index, match in whole if match]
    if not found:
        words = list(re.finditer(rf"[^\W\d]{{{_SHORTEST},}}", text))
        found = [
            (index, word)
            for word in words
            for index, name in enumerate(names)
            if fold(name).startswith(word[0])
        ]
    for index, match in found:
        yield index, f"{text[: match.start()]}|{text[match.end() :]}"


def _in_numbers(text: str, months: int) -> list[Day]:
    """Read `2026-12-29`, `29/12/2026`, `12/29` or `1105-120`. A year needs three digits, to be told from a day."""
    parts = re.findall("[0-9]+", text)
    is_year = [len(part) > 2 for part in parts]
    match [*map(int, parts)]:
        case [year, month, day] if is_year[0]:
            meant = [(day, month, year)]
        case [one, other, year] if is_year[2]:
            meant = [(one, other, year), (other, one, year)]
        case [one, other] if all(is_year):
            return [
                Day(day, None, year)
                for day, year, digits in ((other, one, parts[1]), (one, other, parts[0]))
                if len(digits) == 3
            ]
        case [one, other] if not any(is_year):
            return [
                Day(day, month - 1) for day, month in ((one, other), (other, one)) if 1 <= month <= months
            ]
        case _:
            return []
    return [Day(day, month - 1, year) for day, month, year in meant if 1 <= month <= months]


def _around(rest: str, index: int, month: Month) -> list[Day]:
    """Read the numbers that are left around a month's name, which `|` now stands for."""
    rest = _FILLERS.sub(" ", f" {rest}")
    if re.search(r"[^ |/–—-]", _NUMBER.sub("", rest)):
        return []
    found = list(_NUMBER.finditer(rest))
    match [int(f"{each['sign'] or ''}{each['digits']}") for each in found]:
        case [] if month.is_festival:
            return [Day(1, index)]
        case [year] if month.is_festival and not found[0]["ordinal"] and found[0].start() > rest.index("|"):
            return [Day(1, index, year)]
        case [day]:
            return [Day(abs(day), index)]
        case [year, day] if found[1]["ordinal"] or (
            len(found[0]["digits"]) > 2 and year > month.days >= abs(day)
        ):
            return [Day(abs(day), index, year)]
        case [day, year]:
            return [Day(abs(day), index, year)]
    return []


def _without_weekday(text: str, months: Sequence[Month]) -> list[Day]:
    if _ONLY_NUMBERS.fullmatch(bare := text.strip(" ,")):
        return _in_numbers(bare, len(months))
    named = _named(text, [month.name for month in months])
    return [day for index, rest in named for day in _around(rest, index, months[index])]


def days_meant(typed: str, months: Sequence[Month], weekdays: Sequence[str], era: str) -> list[Day]:
    """Each day that folded text could mean. It may start with a weekday, and end with the era."""
    text = re.sub(rf"(?<=[0-9]) ?(?:{re.escape(fold(era)) if era else 'ad|ce'})$", "", typed)
    return _without_weekday(text, months) or [
        day._replace(weekday=weekdays[index])
        for index, rest in _named(text, weekdays)
        for day in _without_weekday(rest.replace("|", ""), months)
    ]
