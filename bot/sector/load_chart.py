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
from bot.starmap.frame import Frame
from bot.starmap.model import Sector, System
from bot.starmap.store import StarMap


async def _capitals(scope: Scope, frame: Frame, systems: Mapping[Hex, System]) -> dict[Hex, str]:
    """The greatest rank of each capital among the systems."""
    saved = await polities.saved(scope)
    chosen = {polity.capital_id for polity in saved.saved.values()}
    capitals = {}
    for place, system in systems.items():
        if system.capital or system.id in chosen or "C" in (system.world.codes or ""):  # a quick first sieve
            sector = frame.sectors[system.sector_id or 0]
            if ranks := capital_of(system, sector, saved.of(system.allegiance)):
                capitals[place] = ranks[0]
    return capitals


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
        await _capitals(scope, frame, systems),
        {place: label for place, label in parties_at.items() if area.holds(place)},
        route,
        scope.secrets,
        traits.noun,
        is_network=len(sheets) == 1 and (bool(sector.by_links) or goes_by_tunnels),
    )
