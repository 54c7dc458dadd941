"""The gaps that hiding a point leaves in a map's numbers, which players may notice."""

from bot.campaign.scope import Scope
from bot.navmap import store
from bot.plain import escape, listed
from bot.starmap.model import System
from bot.starmap.store import StarMap

Gap = tuple[str, int]  # a system's label, and a point's number


async def gaps_around(scope: Scope, system: System) -> set[Gap]:
    """The numbered points that players can't see, on this system's map and its neighbours'."""
    starmap = StarMap(scope)
    ids = [system.id, *(way.system_id for way in await starmap.exits_of(system))]
    return {
        (each.label, point.number)
        for each in (await starmap.systems(ids)).values()
        for point in await store.points(scope, each)
        if point.hidden and point.number and not each.hidden
    }


async def gap_warning(scope: Scope, system: System, before: set[Gap]) -> str:
    """Warn the GM of the gaps that weren't there `before`, or say nothing."""
    new = [
        f"Nav {number} in {escape(name)}"
        for name, number in sorted(await gaps_around(scope, system) - before)
    ]
    return f"⚠️ A number never changes, so players may notice the gap at {listed(new)}." if new else ""
