"""A system that was saved with no hex, and one of the same name that a file has since put on the map."""

from collections.abc import Sequence
from dataclasses import replace

from bot.campaign.scope import Scope, WritableScope
from bot.starmap import edits
from bot.starmap.model import Sector, System
from bot.starmap.store import StarMap

Twins = tuple[System, System]  # the old, and the new

_MOST_JOINED = 500  # in one edit


async def find(scope: Scope, sector: Sector) -> list[Twins]:
    """Pair each system that has no hex with its namesake in the sector, where the two can be joined.

    They can be only if the sector has that name once, and nothing has happened at the new one yet. That
    includes hiding one of its tunnels, which joining would dig anew for all to see.
    """
    rows = await scope.sql.all(
        """
        SELECT old.id, min(new.id) FROM systems old INDEXED BY systems_by_hex
        JOIN systems new ON new.campaign_id = old.campaign_id AND new.name_key = old.name_key AND +new.sector_id = ?
        WHERE old.campaign_id = ? AND old.hex IS NULL AND new.gm_notes || new.description = ''
            AND NOT EXISTS (SELECT 1 FROM navmaps WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM entries WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM regions WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM parties WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM tunnels WHERE hidden AND (one_id = new.id OR other_id = new.id))
        GROUP BY old.id HAVING count(*) = 1 LIMIT ?
        """,
        sector.id,
        scope.campaign_id,
        _MOST_JOINED,
    )
    systems = await StarMap(scope).systems(system_id for row in rows for system_id in row)
    return [(systems[old], systems[new]) for old, new in rows]


async def namesakes(scope: Scope, sector: Sector) -> list[System]:
    """Every system with no hex whose name is in the sector, whether or not the two can be joined."""
    system_ids = await scope.sql.column(
        """
        SELECT DISTINCT old.id FROM systems old INDEXED BY systems_by_hex
        JOIN systems new ON new.campaign_id = old.campaign_id AND new.name_key = old.name_key AND +new.sector_id = ?
        WHERE old.campaign_id = ? AND old.hex IS NULL LIMIT ?
        """,
        sector.id,
        scope.campaign_id,
        _MOST_JOINED,
    )
    return list((await StarMap(scope).systems(system_ids)).values())


async def join(scope: WritableScope, sector: Sector, pairs: Sequence[Twins]) -> None:
    """Make each pair one system. Each old system takes the new one's hex, tunnels and any world, and the new one goes."""
    kept = {new.id: old.id for old, new in pairs}
    ways = [
        (kept[near], kept.get(way.system_id, way.system_id))
        for near, exits in (await StarMap(scope).exits(kept)).items()
        for way in exits
    ]
    await edits.delete_systems(scope, list(kept))
    joined = [
        replace(
            old,
            sector_id=sector.id,
            hex=new.hex,
            world=new.world.with_pirate(new.world.pirate or old.world.pirate) if new.world.uwp else old.world,
            capital=old.capital or new.capital,
            extras=old.extras | new.extras,
        )
        for old, new in pairs
    ]
    await edits.save_systems(scope, *joined)
    await edits.add_tunnels(scope, [(one, other) for one, other in ways if one != other])
