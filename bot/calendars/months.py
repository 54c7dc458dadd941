"""The calendars that have months: the Gregorian, and a GM's own."""

import bisect
import datetime
import itertools
import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.calendars.model import SEASONS, Calendar, Season, season_by_quarter
from bot.calendars.typed_dates import Day, Month, days_meant
from bot.plain import fold, listed

_ENGLISH_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_ENGLISH_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FIRST_ORDINAL = datetime.date(2000, 3, 1).toordinal()  # date 1 opens spring, as in every calendar
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097  # after which leap years repeat
_MOST_NAMED = 20  # months, in a refusal


class Year(NamedTuple):
    number: int
    first_date: int
    months: Sequence[Month]

    @property
    def starts(self) -> list[int]:
        """The date on which each month starts, and then the next year."""
        return list(itertools.accumulate((month.days for month in self.months), initial=self.first_date))


class MonthCalendar(Calendar):
    weekdays: Sequence[str]
    era: str  # what follows a year's number, such as DR

    @abstractmethod
    def year(self, number: int) -> Year: ...

    @abstractmethod
    def year_of(self, date: int) -> Year: ...

    def _year_month_day(self, date: int) -> tuple[Year, int, int]:
        """A date's year, its month's index, and its day of that month."""
        year = self.year_of(date)
        starts = year.starts
        index = bisect.bisect(starts, date) - 1
        return year, index, date - starts[index] + 1

    def briefly(self, date: int) -> str:
        year, index, day = self._year_month_day(date)
        month = year.months[index]
        return month.name if month.is_festival else f"{day} {month.name}"

    def written(self, date: int) -> str:
        return f"{self.briefly(date)} {self.year_of(date).number} {self.era}".strip()

    def season(self, date: int) -> Season:
        """The season that last started. Where no month starts one, each has a quarter of the year."""
        year, index, _ = self._year_month_day(date)
        started = [month.season for month in (*year.months, *year.months[: index + 1]) if month.season]
        if started:
            return started[-1]
        return season_by_quarter(date - year.first_date, year.starts[-1] - year.first_date)

    def _date(self, day: Day, year: Year) -> int | None:
        starts = year.starts
        first, end = (starts[0], starts[-1]) if day.month is None else starts[day.month : day.month + 2]
        return first + day.number - 1 if 1 <= day.number <= end - first else None

    def date_of(self, day: Day, today: int, *, ahead: bool) -> int | None:
        if day.year is not None:
            return self._date(day, self.year(day.year))
        this = self.year_of(today).number
        # 29 February may be eight years off.
        dates = (self._date(day, self.year(number)) for number in range(this, this + (9 if ahead else 1)))
        return next((date for date in dates if date is not None and (date > today or not ahead)), None)

    def readings(self, typed: str, today: int, *, ahead: bool) -> list[int]:
        days = days_meant(typed, self.year_of(today).months, self.weekdays, self.era)
        dates = ((day, self.date_of(day, today, ahead=ahead)) for day in days)
        return [date for day, date in dates if date is not None and day.weekday in ("", self.weekday(date))]

    def advice(self, typed: str) -> str:
        months = self.year(1).months
        for day in days_meant(typed, months, self.weekdays, self.era):
            if day.weekday:
                return f"Check that it is a {day.weekday}, or leave that out."
            if day.month is not None and re.search(r"[^\W\d]", typed):
                month = self.year(day.year or 1).months[day.month]
                return f"{month.name} has {month.days} days."
        if len(months) > _MOST_NAMED or any(fold(month.name) in typed for month in months):
            return ""
        return f"Its months are {listed([month.name for month in months])}."


@dataclass(frozen=True)
class Gregorian(MonthCalendar):
    name = "gregorian"
    weekdays = _ENGLISH_WEEK
    era = ""

    def year(self, number: int) -> Year:
        # `datetime` stops at 1 and 9999, and a campaign needn't.
        cycles, within = divmod(number - 1, _CYCLE_YEARS)
        firsts = [
            datetime.date(within + 1 + index // 12, index % 12 + 1, 1).toordinal() for index in range(13)
        ]
        months = [
            Month(name, firsts[index + 1] - firsts[index], SEASONS[index // 3] if index % 3 == 2 else None)
            for index, name in enumerate(_ENGLISH_MONTHS)
        ]
        return Year(number, firsts[0] + cycles * _CYCLE_DAYS - _FIRST_ORDINAL + 1, months)

    def year_of(self, date: int) -> Year:
        cycles, within = divmod(date + _FIRST_ORDINAL - 2, _CYCLE_DAYS)
        return self.year(datetime.date.fromordinal(within + 1).year + cycles * _CYCLE_YEARS)

    def weekday(self, date: int) -> str:
        return self.weekdays[(date + _FIRST_ORDINAL - 2) % 7]


@dataclass(frozen=True)
class Custom(MonthCalendar):
    """A GM's own calendar. Every year is the same, and the weeks run on through festivals."""

    name = "custom"
    months: tuple[Month, ...]
    weekdays: tuple[str, ...] = ()
    era: str = ""
    year_zero: int = 0  # the date on which the year 0 starts
    first_weekday: int = 0  # that of date 0

    @property
    def length(self) -> int:
        return sum(month.days for month in self.months)

    def year(self, number: int) -> Year:
        return Year(number, self.year_zero + number * self.length, self.months)

    def year_of(self, date: int) -> Year:
        return self.year((date - self.year_zero) // self.length)

    def weekday(self, date: int) -> str:
        return self.weekdays[(date + self.first_weekday) % len(self.weekdays)] if self.weekdays else ""
