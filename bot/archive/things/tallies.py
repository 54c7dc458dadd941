"""Tallies, and their lines."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from bot.archive.fields import Cell, Date, DiscordId, Id, RequiredName, Row
from bot.archive.saved import Check, Saved
from bot.calendars.model import MAX_DAYS
from bot.plain import fold
from bot.tallies.rules import MAX_AMOUNT, MAX_DAILY, MAX_LINES, MAX_TALLIES

# An undo can take a party past its limit on tallies, and lines that an undo could reach are never folded.
_MOST_TALLIES, _MOST_LINES = 4 * MAX_TALLIES, 4 * MAX_LINES
_LARGEST = 2**63 // (2 * _MOST_LINES)  # so that no sum overflows


class Tally(Row):
    party_id: Id
    name: RequiredName
    secret: bool = False
    size: Annotated[int, Field(ge=1, le=MAX_AMOUNT)] | None = None
    daily: Annotated[int, Field(ge=-MAX_DAILY, le=MAX_DAILY)] = 0


def _check_tallies(check: Check) -> None:
    held = Counter(row.party_id for row in check.rows)
    check.unique("party and name", lambda row: (row.party_id, row.secret, fold(row.name)))
    check.each(lambda row: held[row.party_id] <= _MOST_TALLIES, "Its party has too many tallies.")


class Line(Row):
    tally_id: Id
    date: Date
    amount: Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)]
    days: Annotated[int, Field(ge=0, le=MAX_DAYS)] = 0
    user_id: DiscordId | None = None
    writer: Cell = ""
    why: Cell = ""
    call_id: Id | None = None


def _check_lines(check: Check) -> None:
    held = Counter(row.tally_id for row in check.rows)
    check.each(lambda row: held[row.tally_id] <= _MOST_LINES, "Its tally has too many lines.")


SAVED = (
    Saved("tallies", Tally, 3, _check_tallies),
    Saved("tally_lines", Line, 3, _check_lines, loose_ids={"call_id": "calls"}),
)
