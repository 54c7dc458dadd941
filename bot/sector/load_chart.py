"""Gathers what a chart shows, as one viewer knows it."""

from collections.abc import Mapping, Sequence

from bot.campaign.games import Traits
from bot.campaign.scope import Scope
from bot.hexes import Area, Hex
from bot.polity import store as polities
from bot.polity.load_politics import load_politics
from bot.sector import store
from bot.sector.card import capital_of
from bot.sector.chart import Chart, Sheet
from bot.starmap.model import Sector
from bot.starmap.store import StarMap


async def load_chart(
    scope: Scope,
    sector: Sector,
    area: Area,
    traits: Traits,
    parties_at: Mapping[Hex, str],
    route: Sequence[Hex] = (),
) -> Chart:
    """Load the chart of an area, by the hexes of `sector`. It may reach into the neighbours.

    `parties_at` has the parties' labels, by the same hexes.
    """
    frame = await StarMap(scope).frame(sector)
    systems = await StarMap(scope).in_frame(frame, area)
    known = await polities.saved(scope)
    seats = {polity.capital_id for polity in known.saved.values()}
    capitals: dict[Hex, str] = {}
    for place, system in systems.items():
        may_be_one = system.capital or system.id in seats or "C" in (system.world.codes or "")
        if may_be_one and (
            ranks := capital_of(system, frame.sectors[system.sector_id or 0], known.of(system.allegiance))
        ):
            capitals[place] = ranks[0]
    sheets = [Sheet(each.name, frame.area_of(each), each.subsectors) for each, _ in frame.pieces(area)]
    tunnels = await StarMap(scope).tunnels_in_frame(frame, area)
    goes_by_tunnels = (
        traits.by_jump_point and bool(tunnels) and not any(each.world.uwp for each in systems.values())
    )
    return Chart(
        sheets,
        area,
        systems,
        tunnels,
        await store.lanes(scope, frame, area),
        await store.labels(scope, frame, area),
        await load_politics(scope, frame, area),
        capitals,
        {place: label for place, label in parties_at.items() if area.holds(place)},
        route,
        scope.secrets,
        traits.noun,
        is_network=len(sheets) == 1 and (bool(sector.by_links) or goes_by_tunnels),
    )
