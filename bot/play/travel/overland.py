"""Travelling to a region. A starship stays at its system meanwhile."""

from dataclasses import replace

from bot.campaign.party_words import is_at
from bot.errors import UserError
from bot.party.place import AtSystem, InRegion
from bot.plain import escape
from bot.play.core import ids
from bot.play.core.arriving import Boarded, Placed, arrive
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.core.table_results import AttachedTables
from bot.play.core.views import show
from bot.reply import Caller, Reply
from bot.starmap.model import System
from bot.wilderness import store as regions
from bot.wilderness.model import Region

router = Router()


async def enter_region(seat: EditSeat, region: Region) -> Reply:
    """Move the party to a region, and give the table's card."""
    if region.system:
        raise UserError(f"{region} is a world. `/travel` goes to its system.")
    party, tables, reminders = await seat.party(), AttachedTables(seat), ""
    if region.hidden or not party.is_in(region):
        reminders = await arrive(seat, InRegion(region), Placed(), tables)
    seat.log(f"Moved {party} to {region}")
    card = await show(seat, ids.RegionCard(region.id))
    return replace(
        card.with_text(f"**{is_at(escape(party.label), str(region), 'in')}.**"),
        aside=tables.for_the_gm(reminders),
    )


async def back_to_the_ship(seat: EditSeat, system: System) -> Reply:
    await arrive(seat, AtSystem(system), Boarded(), AttachedTables(seat))
    seat.log(f"Moved {await seat.party()} back to {system}")
    return await show(seat, ids.PartyCard(), hidden=system.secret)


@router.click(ids.EnterRegion, heavy=True)
async def enter(services: Services, caller: Caller, click: ids.EnterRegion) -> Reply:
    async with services.edit(caller, once=caller.click, play=True) as seat:
        return await enter_region(seat, await regions.get(seat.scope, click.region_id))
