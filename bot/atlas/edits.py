"""Writes sectors, systems and tunnels, within the limits on what a server may store."""

import json
from collections.abc import Iterable, Sequence

from bot.atlas.model import MAX_TUNNELS, Sector, System
from bot.atlas.store import Atlas
from bot.errors import UserError
from bot.plain import fold
from bot.storage.database import Sql

# A campaign's limits keep its export within one attachment; a server's keep it from starving others.
LIMITS = {"systems": (15_000, 50_000), "sectors": (50, 500), "regions": (200, 2_000)}


async def check_room(sql: Sql, campaign_id: int | None, table: str) -> None:
    """Call after adding rows: the error rolls them back."""
    rows = await sql.all(
        f"SELECT id, (SELECT count(*) FROM {table} WHERE campaign_id = campaigns.id) FROM campaigns "
        "WHERE server_id = (SELECT server_id FROM campaigns WHERE id = ?)",
        campaign_id,
    )
    counts = {row[0]: row[1] for row in rows}
    per_campaign, per_server = LIMITS[table]
    if counts[campaign_id] > per_campaign or sum(counts.values()) > per_server:
        raise UserError(
            f"A campaign holds at most {per_campaign:,} {table}, and a server {per_server:,}. "
            "Nothing was saved. Delete some first."
        )


def _columns(system: System) -> dict[str, object]:
    world = system.world
    return {
        "name": system.name,
        "name_key": fold(system.name),
        "sector_id": system.sector_id,
        "hex": system.hex and str(system.hex),
        "uwp": world.uwp,
        "bases": world.bases,
        "codes": world.codes,
        "zone": world.zone,
        "pbg": world.pbg,
        "capital": system.capital,
        "hidden": system.hidden,
        "description": system.description,
        "gm_notes": system.gm_notes,
        "extras": json.dumps(system.extras) if system.extras else "{}",
    }


async def add_system(atlas: Atlas, system: System) -> System:
    system_id = await atlas.sql.insert("systems", campaign_id=atlas.campaign_id, **_columns(system))
    await check_room(atlas.sql, atlas.campaign_id, "systems")
    return await atlas.system(system_id)


async def add_systems(atlas: Atlas, sector: Sector, systems: Sequence[System], *, hidden: bool) -> None:
    shared = {"campaign_id": atlas.campaign_id, "sector_id": sector.id, "hidden": hidden}
    await atlas.sql.insert_all("systems", [_columns(system) | shared for system in systems])
    await check_room(atlas.sql, atlas.campaign_id, "systems")


async def save_systems(atlas: Atlas, *systems: System) -> None:
    """Write back systems that were read, with their secrets, in this transaction."""
    assert atlas.secrets
    if systems:
        assignments = ", ".join(f"{column} = ?" for column in _columns(systems[0]))
        rows = [(*_columns(system).values(), system.id) for system in systems]
        await atlas.sql.many(f"UPDATE systems SET {assignments} WHERE id = ?", rows)


async def add_sector(
    atlas: Atlas, name: str, width: int, height: int, origin: str, *, hidden: bool
) -> Sector:
    sector_id = await atlas.sql.insert(
        "sectors",
        campaign_id=atlas.campaign_id,
        name=name,
        name_key=fold(name),
        width=width,
        height=height,
        origin=origin,
        hidden=hidden,
    )
    await check_room(atlas.sql, atlas.campaign_id, "sectors")
    return Sector(sector_id, name, width, height, origin, hidden)


async def add_tunnels(atlas: Atlas, pairs: Iterable[tuple[int, int]]) -> None:
    """Link systems that aren't linked yet. Their nav maps have to be settled afterwards."""
    rows = [(atlas.campaign_id, min(pair), max(pair)) for pair in pairs]
    await atlas.sql.many(
        "INSERT OR IGNORE INTO tunnels (campaign_id, one_id, other_id) VALUES (?, ?, ?)", rows
    )
    crowded = await atlas.sql.value(
        "SELECT value FROM json_each(?) WHERE (SELECT count(*) FROM tunnels WHERE one_id = value) "
        "+ (SELECT count(*) FROM tunnels WHERE other_id = value) > ?",
        json.dumps(list({end for row in rows for end in row[1:]})),
        MAX_TUNNELS,
    )
    if crowded:
        raise UserError(
            f"{await atlas.system(crowded)} would have more than {MAX_TUNNELS} tunnels. Unlink some first."
        )
