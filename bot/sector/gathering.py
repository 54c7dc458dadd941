"""Gathers what a chart shows, as one viewer knows it."""

from collections.abc import Sequence

from bot.atlas import party
from bot.atlas.model import Sector
from bot.atlas.store import Atlas
from bot.hexes import Area, Hex
from bot.polity import store as polities
from bot.polity.gathering import politics
from bot.sector import store
from bot.sector.card import capital_of
from bot.sector.chart import Chart, Sheet


async def chart(atlas: Atlas, sector: Sector, area: Area, noun: str, route: Sequence[Hex] = ()) -> Chart:
    """An area, by the hexes of `sector`. It may reach into the neighbours. `noun` is what the game calls a system."""
    frame = await atlas.frame(sector)
    systems = await atlas.in_frame(frame, area)
    known = await polities.saved(atlas)
    seats = {polity.capital_id for polity in known.saved.values()}
    capitals: dict[Hex, str] = {}
    for place, system in systems.items():
        may_be_one = system.capital or system.id in seats or "C" in (system.world.codes or "")
        if may_be_one and (
            ranks := capital_of(system, frame.sectors[system.sector_id or 0], known.of(system.allegiance))
        ):
            capitals[place] = ranks[0]
    found = await party.find(atlas)
    here = frame.place(found.system) if found else None
    return Chart(
        [Sheet(each.name, frame.area_of(each), each.subsectors) for each, _ in frame.pieces(area)],
        area,
        systems,
        await atlas.tunnels_in_frame(frame, area),
        await store.lanes(atlas, frame, area),
        await store.labels(atlas, frame, area),
        await politics(atlas, frame, area),
        capitals,
        here if here and area.holds(here) else None,
        route,
        atlas.secrets,
        noun,
    )
