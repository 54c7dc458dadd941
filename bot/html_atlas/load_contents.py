"""Reads an atlas's contents, through the same stores as every reply, so that the same secrets are cut."""

from dataclasses import replace

from bot.campaign import clock
from bot.campaign.games import GAMES
from bot.campaign.scope import Scope
from bot.campaign.store import Campaign
from bot.hexes import Area
from bot.html_atlas.model import Contents, ShipEntry
from bot.html_atlas.parts import Part
from bot.logbook import store as logbook
from bot.logbook.model import MAX_ENTRIES, Search
from bot.navmap import store as navmaps
from bot.navmap.model import NavMap
from bot.party import store as parties
from bot.party.model import Party, with_parties
from bot.plain import unmark
from bot.polity import store as polities
from bot.reply import dotted
from bot.sector.card import card
from bot.sector.load_chart import load_chart
from bot.ship import store as ships
from bot.ship import text as ship_text
from bot.ship.model import Books
from bot.starmap.model import System
from bot.starmap.store import StarMap
from bot.wilderness import map_store
from bot.wilderness import store as regions
from bot.wilderness.charts import RegionChart, region_chart
from bot.wilderness.model import Region


async def _regions(scope: Scope) -> list[tuple[Region, RegionChart]]:
    """Each region with its chart. A world that nobody has explored is left out, as it has only its weather."""
    found = []
    for region in await regions.regions(scope):
        hexes = await map_store.hexes(scope, region)
        if len(hexes) > 1 or not region.system:
            flags = await parties.flags_in(scope, region)
            found.append(
                (region, region_chart(region, Area.around(hexes), hexes, flags, gm_view=scope.secrets))
            )
    return found


async def _navmap(scope: Scope, system: System, everyone: list[Party]) -> NavMap:
    charted = await navmaps.charted(scope, system)
    return with_parties(everyone[0].marked_on(charted, system), system, everyone)


async def _ship(scope: Scope, party: Party, books: Books) -> ShipEntry:
    facts = [ship_text.figures_told(books.ship), unmark(ship_text.standing(books, await clock.read(scope)))]
    worlds = await StarMap(replace(scope, secrets=False)).systems(books.bookings)
    aboard = [*ship_text.cargo_told(books), *ship_text.bookings_told(books, worlds)]
    return ShipEntry(dotted(books.ship.name, books.ship.type, party.label), facts, aboard)


async def load_contents(scope: Scope, campaign: Campaign, part: Part) -> Contents:
    traits, everyone = GAMES[campaign.game], await parties.everyone(scope)
    now = await clock.read(scope)
    known = await polities.saved(scope)
    sectors = {each.id: each for each in await StarMap(scope).sectors() if part.has(each)}
    charts = [
        (each, await load_chart(scope, each, each.area, traits, await parties.marks_in(scope, each)))
        for each in sectors.values()
    ]
    systems = [system for _, charted in charts for system in charted.systems.values()]
    entries = await logbook.newest(scope, Search(), MAX_ENTRIES)
    if part.with_the_rest:
        systems += await StarMap(scope).in_no_sector()
    else:
        system_ids = {system.id for system in systems}
        entries = [entry for entry in entries if entry.system_id in system_ids]
    exits = await StarMap(scope).exits(system.id for system in systems)
    records = {each.id: await navmaps.record(scope, each) for each in systems}
    their_ships, their_tallies = [], []
    for party in everyone if part.with_the_rest else ():
        own = replace(scope, party_id=party.key)
        if books := await ships.books(own):
            their_ships.append(await _ship(own, party, books))
        if kept := await ships.other_tallies(own, books):
            their_tallies.append((party, kept))
    return Contents(
        name=campaign.name,
        part=part.name,
        secrets=scope.secrets,
        today=str(now.of_the_campaign),
        calendar=now.calendar,
        date_shift=now.date_shift,
        noun=traits.noun,
        sectors=charts,
        cards=[
            card(each, sectors.get(each.sector_id or 0), known, exits[each.id], traits) for each in systems
        ],
        navmaps={each.id: await _navmap(scope, each, everyone) for each in systems if records[each.id]},
        regions=await _regions(scope) if part.with_the_rest else [],
        entries=entries[::-1],
        parties=everyone,
        tallies=their_tallies,
        ships=their_ships,
        secret_navmaps={system_id for system_id, record in records.items() if record and record.secret},
        by_tunnels=traits.by_jump_point,
    )
