"""A system that was saved with no hex, and one of the same name that a file has since put on the map."""

from collections.abc import Sequence
from dataclasses import replace

from bot.atlas import edits
from bot.atlas.model import Sector, System
from bot.atlas.store import Atlas, WritableAtlas

Twins = tuple[System, System]  # the old, and the new

_MOST_JOINED = 500  # in one edit


async def find(atlas: Atlas, sector: Sector) -> list[Twins]:
    """Only where the name is the sector's once, and nothing has happened at the new one yet."""
    rows = await atlas.sql.all(
        """
        SELECT old.id, min(new.id) FROM systems old INDEXED BY systems_by_hex
        JOIN systems new ON new.campaign_id = old.campaign_id AND new.name_key = old.name_key AND +new.sector_id = ?
        WHERE old.campaign_id = ? AND old.hex IS NULL AND new.gm_notes || new.description = ''
            AND NOT EXISTS (SELECT 1 FROM navmaps WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM entries WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM regions WHERE system_id = new.id)
            AND NOT EXISTS (SELECT 1 FROM parties WHERE system_id = new.id)
        GROUP BY old.id HAVING count(*) = 1 LIMIT ?
        """,
        sector.id,
        atlas.campaign_id,
        _MOST_JOINED,
    )
    systems = await atlas.systems(system_id for row in rows for system_id in row)
    return [(systems[old], systems[new]) for old, new in rows]


async def namesakes(atlas: Atlas, sector: Sector) -> list[System]:
    """Every system with no hex whose name is in the sector, whether or not the two can be joined."""
    rows = await atlas.sql.all(
        """
        SELECT DISTINCT old.id FROM systems old INDEXED BY systems_by_hex
        JOIN systems new ON new.campaign_id = old.campaign_id AND new.name_key = old.name_key AND +new.sector_id = ?
        WHERE old.campaign_id = ? AND old.hex IS NULL LIMIT ?
        """,
        sector.id,
        atlas.campaign_id,
        _MOST_JOINED,
    )
    return list((await atlas.systems(row[0] for row in rows)).values())


async def join(atlas: WritableAtlas, sector: Sector, pairs: Sequence[Twins]) -> None:
    """Each old system takes the new one's hex, tunnels and any world, and the new one goes."""
    kept = {new.id: old.id for old, new in pairs}
    ways = [
        (kept[near], kept.get(way.system_id, way.system_id))
        for near, exits in (await atlas.exits(kept)).items()
        for way in exits
    ]
    await edits.delete_systems(atlas, list(kept))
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
    await edits.save_systems(atlas, *joined)
    await edits.add_tunnels(atlas, [(one, other) for one, other in ways if one != other])
