"""/party: where we are, and what can be done from here."""

from collections.abc import Sequence

from bot.campaign.games import Offer
from bot.campaign.party_words import is_at
from bot.encounter.rules import missing_facts
from bot.navmap.rolling import MapOptions
from bot.party.model import Stop
from bot.plain import counted, escape
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.days import with_catch_up
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.play.core.wire import Click
from bot.play.navmaps.show import navmap
from bot.play.sectors.parts import WINDOW
from bot.play.travel.jumps import with_jump_menu
from bot.reply import Button, Caller, Reply, dotted, lines, small
from bot.starmap.model import System
from bot.wilderness import store as regions
from bot.world.text import brief

router = Router()


async def here_buttons(seat: Seat, here: System) -> list[Button]:
    """The buttons for what can be done in this game, at this place."""
    sector = await seat.starmap.sector(here.sector_id) if here.sector_id else None
    card = (ids.GmView if seat.secrets else ids.Show)(ids.SystemCard(here.id))
    clicks: dict[Offer, Click | None] = {
        "World": card,
        "System": card,
        "Nav map": ids.MapHere(),
        "Sector map": None,
        "Encounter": ids.EncounterHere(),
        "Weather": None if (await regions.of_system(seat.scope, here)).airless else ids.WeatherHere(),
        "Hyperspace": ids.BattleHere(),
    }
    if sector and here.hex:
        clicks["Sector map"] = ids.Show(
            ids.SectorMap(sector.id, *(await seat.starmap.frame(sector)).window(here.hex, *WINDOW))
        )
    if missing_facts(here.world) and (here.world.uwp or not seat.traits.encounter_table):
        clicks["Encounter"] = None
    offers: list[Offer] = [
        "System" if offer == "World" and not here.world.uwp else offer for offer in seat.traits.offers
    ]
    return [button(offer, click) for offer in offers if (click := clicks[offer])]


async def show_party(services: Services, caller: Caller, *, secret: bool) -> Reply:
    seat = await services.seat(caller)
    seat.require_campaign()
    party = await seat.party()
    if region := party.region:
        return await show(seat, ids.RegionCard(region.id), private=secret, hidden=region.hidden)
    return await show(
        seat, ids.PartyCard(), private=secret, hidden=bool(party.system and party.system.hidden)
    )


async def _trip_line(seat: Seat, left: Sequence[Stop]) -> str:
    goals = await seat.starmap.systems([left[-1].system_id or 0])
    bound = "".join(f" to {system}" for system in goals.values())
    if seat.secrets:  # the count could betray a hidden stop
        return f"On a trip{bound}, with {counted(len(left), 'jump')} to go."
    return f"On a trip{bound}."


@router.view(ids.PartyCard)
async def party_view(seat: Seat, view: ids.PartyCard) -> Reply:
    here = await lookup.require_here(seat)
    party = await seat.party()
    left, region = party.trip, party.region
    text = lines(
        f"## The ship is at {here}" if region else f"## {is_at(escape(party.label), str(here))}",
        f"{is_at(escape(party.label), str(region), 'in')}." if region else "",
        dotted(f"**{await seat.today()}**", escape(here.place), brief(here.world)),
        await _trip_line(seat, left) if left else "",
        small(seat.where),
    )
    onward = [
        each
        for stop in left[:1]
        for each in (
            button("Continue", ids.Continue(stop.id, stop.departed), "primary"),
            button("Next jump", ids.NextJump(stop.id, stop.departed)),
        )
    ]
    story = button("Logbook", ids.Show(ids.LogbookPage("", 0, own=False)))
    reply = Reply(text, (*onward, *await here_buttons(seat, here), story, *gm_view(seat, view)))
    return await with_catch_up(seat, await with_jump_menu(seat, here, reply))


@router.click(ids.MapHere, heavy=True)
async def map_here(services: Services, caller: Caller, click: ids.MapHere) -> Reply:
    await lookup.require_here((await services.seat(caller)).players)
    return await navmap(services, caller, None, MapOptions(), secret=caller.in_private)
