"""A party's date. Each has its own day, and the campaign's date is the latest of them."""

import sqlite3
from dataclasses import dataclass, replace

from bot.calendars import custom_form
from bot.calendars.custom_form import Texts
from bot.calendars.model import Calendar, CalendarName, Season
from bot.calendars.months import Custom, Gregorian
from bot.calendars.numbered import Days, Imperial, Stardate
from bot.campaign.scope import Scope, WritableScope
from bot.errors import GONE, UserError
from bot.storage.sql import Transaction

_EARLIEST = "(SELECT min(day) FROM parties WHERE campaign_id = campaigns.id)"
_CALENDARS = {calendar.name: calendar for calendar in (Days(), Imperial(), Stardate(), Gregorian())}


@dataclass(frozen=True)
class Clock:
    calendar: Calendar = _CALENDARS["days"]
    day: int = 1  # the party's, counted from the campaign's first
    date_shift: int = 0
    behind: int = 0  # the days from there to the campaign's date

    @property
    def date(self) -> int:
        return self.day + self.date_shift

    @property
    def of_the_campaign(self) -> "Clock":
        """The clock of the party that is furthest on."""
        return replace(self, day=self.day + self.behind, behind=0)

    @property
    def season(self) -> Season:
        return self.calendar.season(self.date)

    @property
    def with_weekday(self) -> str:
        return f"{self.calendar.weekday(self.date)} {self}".strip()

    def on(self, day: int) -> "Clock":
        """The clock as it reads on another day."""
        return replace(self, day=day)

    def __str__(self) -> str:
        return self.calendar.written(self.date)


def _custom(row: sqlite3.Row) -> Custom:
    return custom_form.read(Texts(row["months"], row["weekdays"], row["first_date"]), 1)


async def read(scope: Scope) -> Clock:
    """Read the clock of the scope's party."""
    row = await scope.sql.one(
        "SELECT calendar, months, weekdays, first_date, day, date_shift, "
        "(SELECT max(day) FROM parties WHERE campaign_id = ?1) - day AS behind "
        "FROM parties JOIN campaigns ON campaigns.id = campaign_id "
        "WHERE campaign_id = ?1 AND ?2 IN (0, parties.id) ORDER BY parties.id LIMIT 1",
        scope.campaign_id,
        scope.party_id,
    )
    if row is None and scope.party_id:
        raise UserError(GONE.format("party"))
    if row is None:
        return Clock()
    calendar = _CALENDARS.get(row["calendar"]) or _custom(row)
    return Clock(calendar, row["day"], row["date_shift"], row["behind"])


async def rename_today(scope: WritableScope, date: int) -> None:
    """Give the party's day another date. Every other party's date moves as far."""
    assert scope.campaign_id
    today = await read(scope)
    earliest = await scope.sql.value(f"SELECT {_EARLIEST} FROM campaigns WHERE id = ?", scope.campaign_id)
    lead = today.day - earliest
    if today.calendar.name == "days" and date <= lead:
        raise UserError(f"That would put a party that is behind before Day 1. Give Day {lead + 1} or later.")
    await scope.sql.update("campaigns", scope.campaign_id, date_shift=date - today.day)


async def set_calendar(sql: Transaction, campaign_id: int, calendar: CalendarName) -> None:
    """Change a campaign's calendar. No day moves, unless today would be before Day 1."""
    await sql.run(
        f"UPDATE campaigns SET calendar = ?1, date_shift = iif(?1 = 'days' AND {_EARLIEST} + date_shift < 1, 0, date_shift) "
        "WHERE id = ?2",
        calendar,
        campaign_id,
    )


async def set_custom(sql: Transaction, campaign_id: int, calendar: Custom) -> None:
    months, weekdays, first_date = custom_form.written(calendar, 1)
    await sql.update(
        "campaigns", campaign_id, calendar="custom", months=months, weekdays=weekdays, first_date=first_date
    )


async def last_custom(scope: Scope) -> Custom | None:
    """The GM's own calendar, which is kept while another is in use."""
    row = await scope.sql.one(
        "SELECT months, weekdays, first_date FROM campaigns WHERE id = ?", scope.campaign_id
    )
    return _custom(row) if row and row["months"] else None
