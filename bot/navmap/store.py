"""Saved nav maps. Points come out whole: `chart` cuts their secrets."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.atlas.model import System
from bot.atlas.store import Atlas
from bot.dice.source import DiceSource
from bot.navmap.model import Point
from bot.navmap.rules import settled


@dataclass(frozen=True)
class Record:
    """How a saved map was rolled."""

    id: int
    origin: str
    throws: str


async def record(atlas: Atlas, system: System) -> Record | None:
    row = await atlas.sql.one("SELECT id, origin, throws FROM navmaps WHERE system_id = ?", system.id)
    return Record(*row) if row else None


async def points(atlas: Atlas, system: System) -> list[Point]:
    rows = await atlas.sql.all(
        "SELECT kind, x, y, number, p.name, asteroids, p.hidden OR ifnull(t.hidden OR s.hidden, 0) AS hidden, "
        "base_type, facilities, pair, tunnel_id, ifnull(iif(s.name = '', s.hex, s.name), '') AS leads_to, p.id "
        "FROM points p LEFT JOIN tunnels t ON t.id = tunnel_id "
        "LEFT JOIN systems s ON s.id = one_id + other_id - system_id WHERE system_id = ? ORDER BY p.id",
        system.id,
    )
    return [replace(Point(**row), facilities=tuple(json.loads(row["facilities"]))) for row in rows]


def _columns(point: Point) -> dict[str, object]:
    plain = ("kind", "x", "y", "number", "name", "asteroids", "base_type", "pair", "tunnel_id")
    return {column: getattr(point, column) for column in plain} | {
        "hidden": point.hidden and point.tunnel_id is None,
        "facilities": json.dumps(point.facilities),
    }


async def write(atlas: Atlas, system: System, before: Sequence[Point], after: Sequence[Point]) -> None:
    """Save the difference between two states of a map."""
    for gone in {point.id for point in before} - {point.id for point in after}:
        await atlas.sql.delete("points", gone)
    for point in after:
        if not point.id:
            await atlas.sql.insert(
                "points", campaign_id=atlas.campaign_id, system_id=system.id, **_columns(point)
            )
        elif point not in before:
            await atlas.sql.update("points", point.id, **_columns(point))


async def save(atlas: Atlas, system: System, rolled: Sequence[Point], origin: str, throws: str) -> None:
    """Save a newly rolled map, in the place of any that the system had."""
    for table in ("navmaps", "points"):
        await atlas.sql.run(f"DELETE FROM {table} WHERE system_id = ?", system.id)
    await atlas.sql.insert(
        "navmaps", campaign_id=atlas.campaign_id, system_id=system.id, origin=origin, throws=throws
    )
    await write(atlas, system, [], rolled)


async def settle(atlas: Atlas, system_ids: Iterable[int]) -> None:
    """After a change to these systems or their tunnels, mend their maps and their neighbours'."""
    mapped = await atlas.sql.all(
        "WITH changed AS (SELECT value FROM json_each(?)) SELECT system_id FROM navmaps WHERE system_id IN ("
        "SELECT value FROM changed UNION SELECT other_id FROM tunnels WHERE one_id IN changed "
        "UNION SELECT one_id FROM tunnels WHERE other_id IN changed)",
        json.dumps(list(system_ids)),
    )
    for system in (await atlas.systems(row[0] for row in mapped)).values():
        before = await points(atlas, system)
        after = settled(DiceSource(), before, await atlas.exits_of(system), capital=system.capital)
        await write(atlas, system, before, after)


async def gaps(atlas: Atlas, system: System) -> set[tuple[str, int]]:
    """The numbered points that players can't see, on this system's map and its neighbours'."""
    ids = [system.id, *(way.system_id for way in await atlas.exits_of(system))]
    return {
        (each.label, point.number)
        for each in (await atlas.systems(ids)).values()
        for point in await points(atlas, each)
        if point.hidden and point.number and not each.hidden
    }
