"""Writes sectors, systems and tunnels, within the limits on what a server may store."""

import bisect
import itertools
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.campaign.limits import check_room
from bot.campaign.scope import Scope, WritableScope
from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import fold
from bot.starmap.model import MAX_TUNNELS, Secrecy, Sector, System
from bot.starmap.store import StarMap
from bot.storage.sql import IN_LIST, Rows
from bot.world.model import CAPITAL_CODES

MAX_DELETED = 25_000  # rows in one edit: a full 99×99 sector with its tunnels, in about half a second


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
        "unexplored": system.unexplored,
        "description": system.description,
        "gm_notes": system.gm_notes,
        "extras": json.dumps(system.extras) if system.extras else "{}",
    }


async def add_system(scope: WritableScope, system: System) -> System:
    """Save a new system, and give it back with its id."""
    system_id = await scope.sql.insert("systems", campaign_id=scope.campaign_id, **_columns(system))
    await check_room(scope.sql, scope.campaign_id, "systems")
    return await StarMap(scope).system(system_id)


def new_rows(systems: Sequence[System]) -> Rows:
    """Systems made ready for `add_systems`. For many, do this in a worker, before taking the write lock."""
    rows = [_columns(system) for system in systems]
    for row in rows:
        del row["sector_id"], row["hidden"], row["unexplored"]
    return Rows.of(rows)


def changed_rows(systems: Sequence[System]) -> Rows:
    """Systems that were read with their secrets, made ready for `save_rows`."""
    return Rows.of([_columns(system) | {"id": system.id} for system in systems])


def tunnel_rows(pairs: Iterable[tuple[Hex, Hex]]) -> Rows:
    return Rows.of([{"one": str(one), "other": str(other)} for one, other in pairs])


async def add_systems(scope: WritableScope, sector: Sector, rows: Rows, secrecy: Secrecy) -> None:
    await scope.sql.insert_all(
        "systems", rows, campaign_id=scope.campaign_id, sector_id=sector.id, **secrecy._asdict()
    )
    await check_room(scope.sql, scope.campaign_id, "systems")


async def save_rows(scope: WritableScope, rows: Rows) -> None:
    assert scope.secrets
    await scope.sql.update_all("systems", rows)


async def save_systems(scope: WritableScope, *systems: System) -> None:
    """Write back systems that were read, with their secrets, in this transaction."""
    await save_rows(scope, changed_rows(systems))


async def make_capital(scope: WritableScope, system: System, capital: bool) -> System:
    """Give a system the rank of Sector Capital, or take it away.

    The one that had it loses it, unless it is a polity's capital.
    """

    def ranked(each: System, is_capital: bool) -> System:
        codes = each.world.codes
        if codes and not is_capital:
            codes = " ".join(code for code in codes.split() if code not in CAPITAL_CODES)
        return replace(each, capital=is_capital, world=replace(each.world, codes=codes))

    changed = [ranked(system, capital)]
    if capital and system.sector_id:
        changed += [
            ranked(other, False)
            for other in await StarMap(scope).capitals(system.sector_id)
            if other.id != system.id and not other.world.is_polity_capital
        ]
    await save_systems(scope, *changed)
    return changed[0]


async def reveal_systems(scope: WritableScope, system_ids: Sequence[int]) -> None:
    """Let the players know these systems, whether they were hidden or unexplored."""
    await scope.sql.run(
        f"UPDATE systems SET hidden = 0, unexplored = 0 WHERE (hidden OR unexplored) AND id {IN_LIST}",
        json.dumps(system_ids),
    )


async def set_unexplored(scope: WritableScope, sector: Sector, *, unexplored: bool) -> int:
    """Mark all of a sector's systems, and give how many that changed. One that has a party stays explored."""
    changed = await scope.sql.all(
        "UPDATE systems SET unexplored = ?1 WHERE sector_id = ?2 AND unexplored != ?1 "
        "AND NOT (?1 AND EXISTS (SELECT 1 FROM parties WHERE system_id = systems.id)) RETURNING id",
        unexplored,
        sector.id,
    )
    return len(changed)


async def add_sector(
    scope: WritableScope, name: str, width: int, height: int, origin: str, *, hidden: bool
) -> Sector:
    sector_id = await scope.sql.insert(
        "sectors",
        campaign_id=scope.campaign_id,
        name=name,
        name_key=fold(name),
        width=width,
        height=height,
        origin=origin,
        hidden=hidden,
    )
    await check_room(scope.sql, scope.campaign_id, "sectors")
    return Sector(sector_id, name, width, height, origin, hidden)


async def _link(scope: WritableScope, pairs: str, *values: object) -> None:
    """Add tunnels, and refuse if a system would then have too many.

    `pairs` selects the ids of each tunnel's ends, as `a` and `b`.
    """
    last = await scope.sql.value("SELECT ifnull(max(id), 0) FROM tunnels")
    await scope.sql.run(
        f"INSERT OR IGNORE INTO tunnels (campaign_id, one_id, other_id) SELECT ?, min(a, b), max(a, b) FROM ({pairs})",
        scope.campaign_id,
        *values,
    )
    crowded = await scope.sql.value(
        "WITH new AS (SELECT one_id, other_id FROM tunnels WHERE id > ?1) "
        "SELECT linked FROM (SELECT one_id AS linked FROM new UNION SELECT other_id FROM new) "
        "WHERE (SELECT count(*) FROM tunnels WHERE one_id = linked) "
        "+ (SELECT count(*) FROM tunnels WHERE other_id = linked) > ?2",
        last,
        MAX_TUNNELS,
    )
    if crowded:
        raise UserError(
            f"{await StarMap(scope).system(crowded)} would have more than {MAX_TUNNELS} tunnels. Unlink some first."
        )


async def add_tunnels(scope: WritableScope, pairs: Sequence[tuple[int, int]]) -> None:
    """Link systems that aren't linked yet."""
    if pairs:
        await _link(scope, "SELECT value ->> 0 AS a, value ->> 1 AS b FROM json_each(?)", json.dumps(pairs))


async def add_tunnels_by_hex(scope: WritableScope, sector: Sector, rows: Rows) -> None:
    """Link a sector's systems, as `tunnel_rows` gave them."""
    await _link(
        scope,
        "SELECT one.id AS a, other.id AS b FROM json_each(?) "
        "CROSS JOIN systems one ON one.sector_id = ? AND one.hex = value ->> 0 "
        "CROSS JOIN systems other ON other.sector_id = one.sector_id AND other.hex = value ->> 1",
        rows.array,
        sector.id,
    )


async def mark_by_links(scope: WritableScope, sector: Sector) -> None:
    await scope.sql.update("sectors", sector.id, by_links=True)


async def set_in_system_jumps(scope: WritableScope, sector: Sector, places: Iterable[Hex]) -> None:
    await scope.sql.run(
        f"UPDATE systems SET has_in_system_jump = NOT has_in_system_jump "
        f"WHERE sector_id = ? AND has_in_system_jump != (hex {IN_LIST})",
        sector.id,
        json.dumps([*map(str, places)]),
    )


async def set_tunnel_hidden(scope: WritableScope, tunnel_id: int, *, hidden: bool) -> None:
    await scope.sql.update("tunnels", tunnel_id, hidden=hidden)


async def resize_sector(scope: WritableScope, sector: Sector, width: int, height: int) -> None:
    """Change a sector's size. It then no longer fits its neighbours, and so has none."""
    await scope.sql.update("sectors", sector.id, width=width, height=height, plane=None)


async def reveal_sector(scope: WritableScope, sector: Sector) -> None:
    """Let the players know of the sector. Its hidden systems stay hidden."""
    await scope.sql.update("sectors", sector.id, hidden=False)


async def delete_tunnel(scope: WritableScope, tunnel_id: int) -> None:
    """Delete a tunnel, with its jump points."""
    await scope.sql.delete("tunnels", tunnel_id)


async def delete_systems(scope: WritableScope, system_ids: Sequence[int]) -> None:
    """Delete systems, with their tunnels, nav maps and weather."""
    ids = json.dumps(system_ids)
    # First, as stops that were cleared one by one among the deletions would make the undo slow.
    await scope.sql.run(f"UPDATE stops SET system_id = NULL WHERE system_id {IN_LIST}", ids)
    await scope.sql.run(f"DELETE FROM systems WHERE id {IN_LIST}", ids)


async def one_deletion(scope: Scope, sector: Sector) -> tuple[list[int], int]:
    """The systems of a sector that one edit can delete, and how many that leaves."""
    # A tunnel has two ends, and a map or a point takes about twice as long as any other row.
    weighed = await scope.sql.all(
        """
        SELECT id, 1 + (SELECT count(*) FROM tunnels WHERE one_id = s.id OR other_id = s.id) / 2.0
            + 2 * (SELECT count(*) FROM navmaps WHERE system_id = s.id)
            + 2 * (SELECT count(*) FROM points WHERE system_id = s.id)
            + (SELECT count(*) FROM days WHERE region_id = (SELECT id FROM regions WHERE system_id = s.id))
        FROM systems s WHERE sector_id = ?
        """,
        sector.id,
    )
    totals = list(itertools.accumulate(rows for _, rows in weighed))
    going = [system_id for system_id, _ in weighed[: max(1, bisect.bisect(totals, MAX_DELETED))]]
    return going, len(weighed) - len(going)


async def delete_sector(scope: WritableScope, sector: Sector) -> int:
    """Delete a sector with its systems, or as many of those as one edit can. Gives how many are left."""
    going, left = await one_deletion(scope, sector)
    await delete_systems(scope, going)
    if not left:
        await scope.sql.delete("sectors", sector.id)
    return left
