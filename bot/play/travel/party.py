"""/party: where we are, and what can be done from here."""

from collections.abc import Sequence

from bot.campaign.games import Offer
from bot.campaign.party_words import is_at
from bot.encounter.rules import missing_facts
from bot.navmap.rolling import MapOptions
from bot.party.model import Party, Stop
from bot.party.place import AtSquare
from bot.plain import counted, escape
from bot.play.core import ids, manifest, place_notes, whereabouts
from bot.play.core.controls import button, with_these_or_more
from bot.play.core.days import tallies_and_due, with_catch_up
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, link_to, show
from bot.play.core.wire import Click
from bot.play.navmaps.show import navmap
from bot.play.sectors.parts import WINDOW
from bot.play.travel.jumps import with_jump_menu
from bot.reply import Button, Caller, Reply, dotted, lines, small
from bot.ship import store as ships
from bot.starmap.model import System
from bot.wilderness import store as regions
from bot.world.text import brief

router = Router()


async def here_buttons(seat: Seat, here: System) -> list[Button]:
    """The buttons for what can be done in this game, at this place."""
    sector = await seat.starmap.sector(here.sector_id) if here.sector_id else None
    card = link_to(seat, ids.SystemCard(here.id))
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
        window = (await seat.starmap.frame(sector)).window(here.hex, *WINDOW)
        clicks["Sector map"] = ids.Show(ids.SectorMap(sector.id, *window))
    if missing_facts(here.world) and (here.world.uwp or not seat.traits.encounter_table):
        clicks["Encounter"] = None
    offers: list[Offer] = [
        "System" if offer == "World" and not here.world.uwp else offer for offer in seat.traits.offers
    ]
    in_port = await ships.find(seat.scope) and (await seat.party()).is_at(here)
    port = manifest.port_button(seat, here) if in_port else []
    return [*port, *(button(offer, click) for offer in offers if (click := clicks[offer]))]


def ways_on(continue_id: str | None, next_jump_id: str) -> list[Button]:
    """Make the buttons that carry a trip on, from whichever of their custom ids there are."""
    if not continue_id:
        return [Button("Next jump", next_jump_id, "primary")]
    return [
        Button("Continue", continue_id, "primary"),
        *([Button("Next jump", next_jump_id)] if next_jump_id else []),
    ]


def berth(party: Party, here: System) -> str:
    """Name the party's system, and the base that it is docked at, unless that is the main world."""
    base = party.dock.point if party.dock else None
    return f"{escape(base.name)}, in {here}" if base and base.name not in ("", here.label) else str(here)


async def _base(seat: Seat, dock: AtSquare) -> str:
    """Say what a base is and what it has, with its latest notes."""
    assert dock.point
    facilities = (await whereabouts.navmap(seat, dock.system)).facilities(dock.point)
    kind = dotted(escape(dock.point.base_type), escape(", ".join(facilities)) or "no facilities")
    return lines(kind, await place_notes.on_card(seat, dock))


async def _found(seat: Seat) -> str:
    """Count the worlds that have been explored, while any is left to be."""
    starmap = seat.players.starmap
    if not (left := await starmap.count(only_unexplored=True)):
        return ""
    seen = await starmap.count()
    return f"{seen - left:,} of {counted(seen, seat.traits.noun)} found"


async def show_party(services: Services, caller: Caller, *, secret: bool) -> Reply:
    seat = await services.seat(caller)
    seat.require_campaign()
    party = await seat.party()
    if region := party.region:
        return await show(seat, ids.RegionCard(region.id), private=secret, hidden=region.hidden)
    return await show(
        seat, ids.PartyCard(), private=secret, hidden=bool(party.system and party.system.secret)
    )


async def _trip_line(seat: Seat, left: Sequence[Stop]) -> str:
    goals = await seat.starmap.systems([left[-1].system_id or 0])
    bound = "".join(f" to {system}" for system in goals.values())
    if seat.secrets:  # the count could betray a hidden stop
        return f"On a trip{bound}, with {counted(len(left), 'jump')} to go."
    return f"On a trip{bound}."


@router.view(ids.PartyCard)
async def party_view(seat: Seat, view: ids.PartyCard) -> Reply:
    here = await seat.require_here()
    party = await seat.party()
    left, region, at = party.trip, party.region, berth(party, here)
    text = lines(
        f"## The ship is at {at}" if region else f"## {is_at(escape(party.label), at)}",
        f"{is_at(escape(party.label), str(region), 'in')}." if region else "",
        dotted(f"**{(await seat.today()).with_weekday}**", escape(here.place), brief(here.world)),
        await _base(seat, party.dock) if party.dock else "",
        await _trip_line(seat, left) if left else "",
        await tallies_and_due(seat),
        small(await _found(seat), seat.where),
    )
    onward = []
    if left:
        stop = left[0]
        skipping = None if party.jump_by_jump else str(ids.Continue(stop.id, stop.departed))
        onward = ways_on(skipping, str(ids.NextJump(stop.id, stop.departed)))
    story = button("Logbook", ids.Show(ids.LogbookPage("", 0, own=False))), button("Recap", ids.ShowRecap())
    buttons = *onward, *await here_buttons(seat, here), *gm_view(seat, view)
    reply = await with_jump_menu(seat, here, Reply(text, buttons))
    return with_these_or_more(await with_catch_up(seat, reply), *story)


@router.click(ids.MapHere, heavy=True)
async def map_here(services: Services, caller: Caller, click: ids.MapHere) -> Reply:
    await (await services.seat(caller)).players.require_here()
    return await navmap(services, caller, None, MapOptions(), secret=caller.in_private)
