"""Parties, their channels, and the stops that are left of their trips."""

from typing import Annotated

from pydantic import Field

from bot.archive.fields import Cell, DiscordId, Id, Name, PartyDay, RegionHex, Row
from bot.archive.saved import Check, Saved, refusal
from bot.campaign.party_words import FIRST_PARTY_NAME
from bot.party.channels import MAX_CHANNELS
from bot.party.model import FIRST_DRIVE, MAX_PARTIES
from bot.plain import fold
from bot.starmap.routes import MAX_DRIVE

Square = Annotated[str, Field(pattern="^([0-9]{2}x[0-9]{2})?$")]
Drive = Annotated[int, Field(ge=1, le=MAX_DRIVE)]


class Party(Row):
    name: Name = ""
    drive: Drive = FIRST_DRIVE
    day: PartyDay = 1
    region_id: Id | None = None
    hex: RegionHex = ""
    system_id: Id | None = None
    tunnel_id: Id | None = None
    seed: str | None = None
    rolls: Annotated[str, Field(pattern="^[0-9 ]*$")] = ""
    drawn: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    square: Square = ""
    came_from: Square = ""
    map_seed: Cell = ""
    jump_by_jump: bool = False


def _check_parties(check: Check) -> None:
    worlds = {region.id for region in check.tables["regions"] if region.system_id}
    if not check.rows:
        raise refusal("parties", "A campaign has at least one party. Export it again.")
    check.unique("name", lambda row: fold(row.name or FIRST_PARTY_NAME))
    check.each(lambda row: row.name or row is check.rows[0], "Every party but the first has a `name`.")
    check.each(lambda row: row.region_id not in worlds, "A party is at a world only by its `system_id`.")


class Stop(Row):
    party_id: Id
    system_id: Id | None = None
    drive: Drive | None = None
    departed: bool = False
    square: Square = ""


class Channel(Row):
    channel_id: DiscordId
    party_id: Id


def _check_channels(check: Check) -> None:
    check.unique("channel", lambda row: row.channel_id)


SAVED = (
    Saved("parties", Party, 1, _check_parties, most=MAX_PARTIES),
    Saved("stops", Stop, 1),
    Saved("party_channels", Channel, 3, _check_channels, most=MAX_CHANNELS),
)
