"""The campaign file: a header, and then a list for each saved thing. Its ids mean something only in the file."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.archive.fields import Cell, Date, Facilities, Model, Text, read_by
from bot.archive.things import (
    logbook,
    navmaps,
    parties,
    polities,
    ships,
    starmap,
    tables,
    tallies,
    wilderness,
)
from bot.calendars import custom_form
from bot.calendars.model import CalendarName
from bot.campaign.games import GameName
from bot.errors import UserError
from bot.plain import MAX_NAME, clean_name

FORMAT, VERSION = "navcomp-campaign", 3
SAVED = {
    each.table: each
    for things in (starmap, navmaps, wilderness, parties, tables, logbook, polities, tallies, ships)
    for each in things.SAVED
}


class Header(Model):
    format: Literal["navcomp-campaign"]
    version: Literal[1, 2, 3]
    name: Annotated[str, Field(max_length=MAX_NAME), read_by(clean_name, optional=False)]
    game: GameName = "mixed"
    calendar: CalendarName = "days"
    months: Text = ""
    weekdays: Text = ""
    first_date: Cell = ""
    date_shift: Date = 0
    facilities: Facilities | None = None

    @model_validator(mode="after")
    def _has_its_calendar(self) -> Self:
        if self.calendar == "custom" or self.months:
            try:
                custom_form.read(custom_form.Texts(self.months, self.weekdays, self.first_date), 1)
            except UserError as error:
                raise ValueError(str(error)) from None
        return self


OWN_COLUMNS = [name for name in Header.model_fields if name not in ("format", "version")]  # of `campaigns`
