"""Passes the party's days, with all that they bring."""

from enum import Enum, auto

from bot.party import store as parties
from bot.party.place import InRegion
from bot.plain import counted
from bot.play.core import ids
from bot.play.core.controls import button, with_room
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.table_results import AttachedTables
from bot.reply import Reply, small
from bot.wilderness.model import Region


class Cause(Enum):
    NEXT_DAY = auto()  # a day that is played, so its tables are rolled
    ADVANCE = auto()  # days that are skipped
    JUMP = auto()


async def pass_days(
    seat: EditSeat, days: int, cause: Cause, *, watching: Region | None = None
) -> Reply | None:
    """Pass days for the party, and give the GM's private message if they brought anything.

    A party that isn't on the ground spends them in the region that the GM is `watching`, if there is one.
    """
    party = await seat.party()
    await parties.add_days(seat.scope, party, days)
    if cause is not Cause.NEXT_DAY:
        return None
    tables = AttachedTables(seat)
    await tables.roll("new-day", InRegion(watching) if watching and not party.ground else party.place)
    return tables.for_the_gm()


async def log_days(seat: EditSeat, days: int) -> None:
    """Name an edit that did nothing but pass days."""
    party = await seat.party()
    whose = f" for {party}" if party.one_of_several else ""
    seat.log(f"Passed {counted(days, 'day')}{whose}, to {await seat.today()}")


async def with_catch_up(seat: Seat, card: Reply) -> Reply:
    """Have a card say so if its party is behind the campaign's date, with *Catch up*."""
    if not (seat.campaign and seat.campaign.several_parties and (today := await seat.today()).behind):
        return card
    behind = small(f"{counted(today.behind, 'day')} behind the campaign's date, {today.campaigns}")
    return with_room(card.with_text(after=behind), button("Catch up", ids.CatchUp(today.day)))
