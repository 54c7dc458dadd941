"""What every calendar does. A date is a count of days, from 1 for the day on which a campaign starts."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from bot.errors import UserError
from bot.plain import fold, listed, quote

CalendarName = Literal["days", "imperial", "stardate", "gregorian", "custom"]
Season = Literal["spring", "summer", "autumn", "winter"]

SEASONS: tuple[Season, ...] = ("spring", "summer", "autumn", "winter")
YEAR = 365
MAX_DAYS = 365_000  # that a campaign can run for
MAX_DATE = 9999 * YEAR


def season_by_quarter(day_of_year: int, length: int) -> Season:
    """The season of a day, counted from 0. The rule is ours: the year opens in spring, and winter has the odd days."""
    return SEASONS[min(day_of_year // max(1, length // 4), 3)]


class Calendar(ABC):
    name: ClassVar[CalendarName]

    @abstractmethod
    def written(self, date: int) -> str: ...

    @abstractmethod
    def readings(self, typed: str, today: int, *, ahead: bool) -> list[int]:
        """Each date that folded text could mean. One with no year is this year's or, with `ahead`, the next to come."""

    def briefly(self, date: int) -> str:
        """Write a date that is near today, where there is little room."""
        return self.written(date)

    def weekday(self, date: int) -> str:
        return ""

    def season(self, date: int) -> Season:
        return season_by_quarter((date - 1) % YEAR, YEAR)

    def advice(self, typed: str) -> str:
        """Say what a date must keep to, for whoever typed one that doesn't."""
        return ""

    def read(self, typed: str, today: int, *, ahead: bool = False) -> int:
        """Read a typed date, or refuse one that means no day or several."""
        dates = sorted(
            {date for date in self.readings(fold(typed), today, ahead=ahead) if abs(date) <= 2 * MAX_DATE}
        )
        if len(dates) > 1:
            both = listed([f"`{self.written(date)}`" for date in dates], "or")
            raise UserError(f"{quote(typed)} could be {both}. Type the one that you mean.")
        if not dates:
            way = f"{self.advice(fold(typed))} Write it like `{self.written(today)}`.".strip()
            raise UserError(f"{quote(typed)} is not a date of this calendar. {way}")
        return dates[0]
