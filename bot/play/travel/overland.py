"""Travelling to a region. A starship stays at its system meanwhile."""

from dataclasses import replace

from bot.campaign.party_words import is_at
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party.place import AtSystem, InHex, InRegion
from bot.plain import escape
from bot.play.core import ids, land
from bot.play.core.arriving import Boarded, Placed, arrive
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import show
from bot.reply import Caller, Reply, lines
from bot.starmap.model import System
from bot.wilderness import map_store, text
from bot.wilderness import store as regions
from bot.wilderness.model import Region

router = Router()


async def enter_region(seat: EditSeat, region: Region) -> Reply:
    """Move the party to a region, and give the table's card."""
    if region.system:
        raise UserError(f"{region} is a world. `/travel` goes to its system.")
    if await map_store.awaits_entry(seat.scope, region):
        raise land.not_entered(region)
    party, tables, reminders = await seat.party(), AttachedTables(seat), ""
    if region.hidden or not party.is_in(region):
        reminders = await arrive(seat, InRegion(region), Placed(), tables)
    seat.log(f"Moved {party} to {region}")
    return replace(await _arrival(seat, region, str(region), "in"), aside=tables.for_the_gm(reminders))


async def _arrival(seat: EditSeat, region: Region, where: str, preposition: str) -> Reply:
    here = await map_store.here(seat.players.scope, await regions.get(seat.scope, region.id))
    told = f"**{is_at(escape((await seat.party()).label), where, preposition)}.**"
    return (await show(seat, ids.RegionCard(region.id))).with_text(lines(told, text.read_aloud(here)))


async def place_at_hex(reading: Seat, place: InHex) -> Reply:
    """Put the party at a hex, with no days and no tables. Only in a `walk` is there ground still to throw."""
    region = await land.ready_to_edit(reading, place.region)
    async with reading.services.edit(reading.caller, play=True) as seat:
        region = await map_store.ensure_mapped(seat.scope, await regions.get(seat.scope, region.id))
        party = await seat.party()
        if region.system and not party.is_on(region):
            raise UserError(f"That hex is on {region}. `/travel` goes to its system first.")
        if not (target := await land.as_it_lies(seat, region, place.hex)):
            raise land.off_the_map(region, str(place.hex))
        entered, tables = await land.enter(seat, region, target, {}, DiceSource()), AttachedTables(seat)
        reminders = await arrive(seat, InHex(entered.region, place.hex), Placed(), tables)
        seat.log(f"Moved {party} to {region} {place.hex}")
        card = await _arrival(seat, region, escape(entered.ground.name) or f"{region} {place.hex}", "at")
        return replace(card, aside=tables.for_the_gm(reminders))


async def back_to_the_ship(seat: EditSeat, system: System) -> Reply:
    await arrive(seat, AtSystem(system), Boarded(), AttachedTables(seat))
    seat.log(f"Moved {await seat.party()} back to {system}")
    return await show(seat, ids.PartyCard(), hidden=system.secret)


@router.click(ids.EnterRegion, heavy=True)
async def enter(services: Services, caller: Caller, click: ids.EnterRegion) -> Reply:
    async with services.edit(caller, once=caller.click, play=True) as seat:
        return await enter_region(seat, await regions.get(seat.scope, click.region_id))
