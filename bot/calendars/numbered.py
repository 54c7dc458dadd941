"""The calendars that have no months."""

import re
from dataclasses import dataclass
from typing import ClassVar

from bot.calendars.model import MAX_DATE, YEAR, Calendar

_DAY, _YEAR = "(?P<day>[0-9]{1,3})", "(?P<year>-?[0-9]{1,4})"
_DASH = " ?[-–—/ ] ?"


@dataclass(frozen=True)
class Days(Calendar):
    name = "days"

    def written(self, date: int) -> str:
        return f"Day {date}"

    def readings(self, typed: str, today: int, *, ahead: bool) -> list[int]:
        found = re.fullmatch(r"(?:day ?)?([0-9]{1,7})", typed.replace(",", ""))
        return [int(found[1])] if found and 1 <= int(found[1]) <= MAX_DATE else []

    def advice(self, typed: str) -> str:
        return "Days count from 1."


class _DayAndYear(Calendar):
    first_year: ClassVar[int]
    form: ClassVar[str]
    patterns: ClassVar[tuple[str, ...]]  # its own order first, which wins wherever it fits

    def written(self, date: int) -> str:
        passed, day = divmod(date - 1, YEAR)
        return self.form.format(day=day + 1, year=self.first_year + passed)

    def readings(self, typed: str, today: int, *, ahead: bool) -> list[int]:
        for pattern in self.patterns:
            if (found := re.fullmatch(pattern, typed)) and 1 <= int(found["day"]) <= YEAR:
                return [(int(found["year"]) - self.first_year) * YEAR + int(found["day"])]
        return []

    def advice(self, typed: str) -> str:
        return f"A year has days 001 to {YEAR}."


@dataclass(frozen=True)
class Imperial(_DayAndYear):
    name = "imperial"
    first_year = 1105
    form = "{day:03}-{year}"
    patterns = (_DAY + _DASH + _YEAR, "(?P<year>[0-9]{4})(?:" + _DASH + r"|\.)" + _DAY)


@dataclass(frozen=True)
class Stardate(_DayAndYear):
    name = "stardate"
    first_year = 2669
    form = "{year}.{day:03}"
    patterns = (
        _YEAR + "[.,]" + _DAY,
        "(?P<year>[0-9]{4})" + _DASH + _DAY,
        _DAY + _DASH + "(?P<year>[0-9]{4})",
    )
