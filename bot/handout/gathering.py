"""Reads an atlas's contents, through the same stores as every reply, so that the same secrets are cut."""

from bot.atlas import party
from bot.atlas.store import Atlas
from bot.campaign import clock
from bot.campaign.games import GAMES
from bot.campaign.store import Campaign
from bot.handout.model import Contents
from bot.handout.parts import Part
from bot.logbook import store as logbook
from bot.logbook.model import MAX_ENTRIES, Search
from bot.navmap import store as navmaps
from bot.polity import store as polities
from bot.sector.card import card
from bot.sector.gathering import chart
from bot.wilderness import map_store
from bot.wilderness import store as regions
from bot.wilderness.charts import RegionChart, whole_chart
from bot.wilderness.model import Region


async def _regions(atlas: Atlas) -> list[tuple[Region, RegionChart]]:
    """A world that nobody has explored has only its weather."""
    found = []
    for region in await regions.regions(atlas):
        hexes = await map_store.hexes(atlas, region)
        here = await map_store.here(atlas, region)
        if len(hexes) > 1 or not region.system:
            found.append((region, whole_chart(region.name, hexes, here.hex, gm_view=atlas.secrets)))
    return found


async def gather(atlas: Atlas, campaign: Campaign, part: Part) -> Contents:
    traits = GAMES[campaign.game]
    now = await clock.read(atlas.sql, campaign.id)
    known = await polities.saved(atlas)
    sectors = {each.id: each for each in await atlas.sectors() if part.has(each)}
    charts = [(each, await chart(atlas, each, each.area, traits.noun)) for each in sectors.values()]
    systems = [system for _, charted in charts for system in charted.systems.values()]
    entries = await logbook.newest(atlas, Search(), MAX_ENTRIES)
    if part.with_the_rest:
        systems += await atlas.in_no_sector()
    else:
        own = {system.id for system in systems}
        entries = [entry for entry in entries if entry.system_id in own]
    exits = await atlas.exits(system.id for system in systems)
    found = await party.find(atlas)
    return Contents(
        name=campaign.name,
        part=part.name,
        secrets=atlas.secrets,
        today=str(now),
        calendar=now.calendar,
        noun=traits.noun,
        sectors=charts,
        cards=[
            card(each, sectors.get(each.sector_id or 0), known, exits[each.id], traits) for each in systems
        ],
        navmaps={
            each.id: await navmaps.charted(atlas, each)
            for each in systems
            if await navmaps.record(atlas, each)
        },
        regions=await _regions(atlas) if part.with_the_rest else [],
        entries=entries[::-1],
        party_system=found.system.id if found else None,
    )
