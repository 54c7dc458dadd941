"""The logbook's entries."""

from typing import Annotated

from pydantic import Field

from bot.archive.fields import Cell, Date, DiscordId, Id, Name, PartyDay, RegionHex, Row, Text, read_by
from bot.archive.saved import Saved
from bot.logbook.model import PlaceKind
from bot.plain import clean_text


class Entry(Row):
    date: Date
    secret: bool = False
    user_id: DiscordId | None = None
    writer: Cell = ""
    by_player: bool = False
    until_posted: bool = False
    party_id: Id | None = None
    party: Name = ""
    kind: PlaceKind = ""
    place: Cell = ""
    system_id: Id | None = None
    point_id: Id | None = None
    region_id: Id | None = None
    outer_hidden: bool = False
    place_hidden: bool = False
    hex: RegionHex = ""
    text: Annotated[str, Field(min_length=1), read_by(clean_text)]
    gm_text: Text = ""
    due: PartyDay | None = None
    found: Cell = ""
    recapped: bool = False


# An entry outlives its place and its party, so the schema can't say that these point at one.
_OUTLIVED = {"party_id": "parties", "system_id": "systems", "point_id": "points", "region_id": "regions"}

SAVED = (Saved("entries", Entry, 2, loose_ids=_OUTLIVED),)
