"""Reads the day on which a note is to come up."""

import re

from bot.calendars.model import MAX_DAYS
from bot.campaign.clock import Clock
from bot.errors import UserError
from bot.plain import fold, quote

_FROM_NOW = re.compile(
    r"(?:\+ ?|in )(?P<days>[0-9]{1,7})(?: ?d| days?)?|(?P<counted>[0-9]{1,7}) days?|tomorrow"
)


def due_day(today: Clock, typed: str) -> int:
    """Read a date, or `+30`, as one of the party's days to come."""
    if found := _FROM_NOW.fullmatch(fold(typed)):
        day = today.day + int(found["days"] or found["counted"] or 1)
    else:
        try:
            day = today.calendar.read(typed, today.date, ahead=True) - today.date_shift
        except UserError as error:
            raise UserError(f"{error} Or count days from today, like `+30`.") from None
    if day <= today.day:
        raise UserError(
            f"{quote(typed)} is not after today, {today}. Give a later date, or days from now, like `+30`."
        )
    if day > MAX_DAYS:
        raise UserError(
            f"{quote(typed)} is further off than the {MAX_DAYS:,} days that a campaign can run. Check the year."
        )
    return day
