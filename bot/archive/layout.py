"""The campaign file: a header, and then a list for each saved thing. Its ids mean something only in the file."""

from typing import Annotated, Literal

from pydantic import Field

from bot.archive.fields import Date, Facilities, Model, read_by
from bot.archive.things import logbook, navmaps, parties, polities, starmap, tables, wilderness
from bot.campaign.calendars import Calendar
from bot.campaign.games import GameName
from bot.plain import MAX_NAME, clean_name

FORMAT, VERSION = "navcomp-campaign", 3
SAVED = {
    each.table: each
    for things in (starmap, navmaps, wilderness, parties, tables, logbook, polities)
    for each in things.SAVED
}


class Header(Model):
    format: Literal["navcomp-campaign"]
    version: Literal[1, 2, 3]
    name: Annotated[str, Field(max_length=MAX_NAME), read_by(clean_name, optional=False)]
    game: GameName = "mixed"
    calendar: Calendar = "days"
    date_shift: Date = 0
    facilities: Facilities | None = None


OWN_COLUMNS = [name for name in Header.model_fields if name not in ("format", "version")]  # of `campaigns`
