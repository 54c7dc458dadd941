"""Saved nav maps. A secret one is cut here; the points of any other come out whole, and `chart` cuts them."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from bot.campaign.scope import Scope, WritableScope
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap.choices import with_changed
from bot.navmap.facilities import FACILITIES, own_list
from bot.navmap.model import CAPITAL, MAIN_WORLD, NavMap, Point, chart, numbered
from bot.navmap.rules import settled
from bot.starmap import edits
from bot.starmap.model import System
from bot.starmap.store import StarMap
from bot.storage import shown
from bot.storage.payload import Payload
from bot.storage.sql import IN_LIST, Rows, in_list

MAX_SETTLED = 1_500  # the maps that one edit may change, which is more than a 32×40 sector has

# Points with their tunnels and far systems, either of which can hide them.
_POINTS = "points p LEFT JOIN tunnels t ON t.id = tunnel_id LEFT JOIN systems s ON s.id = one_id + other_id - system_id"
_HIDDEN = "(p.hidden OR ifnull(t.hidden OR s.hidden, 0))"
# Whether the players can look up the map that the point `p` is on.
CHARTED = """EXISTS (
    SELECT 1 FROM navmaps m JOIN systems own ON own.id = m.system_id
    WHERE m.system_id = p.system_id AND NOT (m.secret OR own.hidden OR own.unexplored)
)"""
# Of the maps that a change touches, those that `settled` would alter.
_UNSETTLED = f"""
    WITH changed AS (SELECT value FROM json_each(?1)),
    ways AS (SELECT one_id, other_id FROM tunnels WHERE id {in_list("?2")}),
    touched AS (
        SELECT value FROM changed
        UNION SELECT other_id FROM tunnels WHERE one_id IN changed
        UNION SELECT one_id FROM tunnels WHERE other_id IN changed
        UNION SELECT one_id FROM ways UNION SELECT other_id FROM ways
        UNION SELECT system_id FROM navmaps WHERE id {in_list("?3")}
    )
    SELECT here.id, capital, iif(here.name = '', here.hex, here.name) AS label
    FROM navmaps JOIN systems here ON here.id = navmaps.system_id
    WHERE here.id IN touched AND (
        -- a tunnel has no jump point,
        (SELECT count(tunnel_id) FROM points WHERE system_id = here.id)
            < (SELECT count(*) FROM tunnels WHERE one_id = here.id OR other_id = here.id)
        -- the capital's base doesn't match the system's rank,
        OR capital != EXISTS (SELECT 1 FROM points WHERE system_id = here.id AND base_type LIKE '{CAPITAL}%')
        -- the main world has another name,
        OR EXISTS (SELECT 1 FROM points WHERE system_id = here.id AND base_type = '{MAIN_WORLD}' AND name != label)
        -- or a point that players can see has no number.
        OR EXISTS (SELECT 1 FROM {_POINTS} WHERE system_id = here.id AND number IS NULL AND NOT {_HIDDEN})
    )
"""

Maps: TypeAlias = Mapping[int, Sequence[Point]]  # by system


@dataclass(frozen=True)
class Record:
    """How a saved map was rolled."""

    id: int
    origin: str
    throws: str
    secret: bool


class ShownMap(Payload, kind="shown map"):
    points: list[Point]
    origin: str
    throws: str


async def record(scope: Scope, system: System) -> Record | None:
    """How a system's map was rolled, or None where this viewer knows of no map."""
    row = await scope.sql.one(
        "SELECT id, origin, throws, secret FROM navmaps WHERE system_id = ? AND (? OR NOT (secret OR ?))",
        system.id,
        scope.secrets,
        system.unexplored,
    )
    return Record(**row) if row else None


def _point(row: sqlite3.Row) -> Point:
    fields: dict[str, Any] = {
        **row,
        "asteroids": bool(row["asteroids"]),
        "hidden": bool(row["hidden"]),
        "unexplored": bool(row["unexplored"]),
    }
    fields["facilities"] = tuple(json.loads(row["facilities"])) if row["facilities"] != "[]" else ()
    del fields["system_id"]
    return Point(**fields)


async def _points(scope: Scope, system_ids: Sequence[int]) -> dict[int, list[Point]]:
    rows = await scope.sql.all(
        f"SELECT system_id, kind, x, y, number, p.name, asteroids, {_HIDDEN} AS hidden, base_type, facilities, "
        "pair, tunnel_id, ifnull(iif(s.name = '', s.hex, s.name), '') AS leads_to, p.id, ambush_state, "
        f"s.unexplored FROM {_POINTS} WHERE system_id {IN_LIST} AND (? OR {CHARTED}) ORDER BY p.id",
        json.dumps(system_ids),
        scope.secrets,
    )
    found: dict[int, list[Point]] = {system_id: [] for system_id in system_ids}
    for row in rows:
        found[row["system_id"]].append(_point(row))
    return found


async def points(scope: Scope, system: System) -> list[Point]:
    """Every point of a system's map, hidden ones too."""
    return (await _points(scope, [system.id]))[system.id]


async def charted(scope: Scope, system: System, *, even_if_secret: bool = False) -> NavMap:
    """Read a system's map as this viewer knows it, or would know it if it were no secret."""
    reading = replace(scope, secrets=True) if even_if_secret and not system.is_blank else scope
    navmap = chart(system.label, await points(reading, system), secrets=scope.secrets, world=system.world)
    return replace(navmap, place=system.place)


def columns(point: Point) -> dict[str, object]:
    plain = (
        "kind",
        "x",
        "y",
        "number",
        "name",
        "asteroids",
        "base_type",
        "pair",
        "tunnel_id",
        "ambush_state",
    )
    # A tunnel's jump point is hidden by its tunnel, and never by its own row.
    return {column: getattr(point, column) for column in plain} | {
        "hidden": point.hidden and point.tunnel_id is None,
        "facilities": json.dumps(point.facilities),
    }


async def _write(scope: WritableScope, before: Maps, after: Maps) -> None:
    old = {point.id: point for points in before.values() for point in points}
    added, changed = [], []
    for system_id, points in after.items():
        for point in points:
            if not point.id:
                added.append(columns(point) | {"system_id": system_id})
            elif old.pop(point.id) != point:
                changed.append(columns(point) | {"id": point.id})
    if old:
        await scope.sql.run(f"DELETE FROM points WHERE id {IN_LIST}", json.dumps(list(old)))
    await scope.sql.update_all("points", Rows.of(changed))
    await scope.sql.insert_all("points", Rows.of(added), campaign_id=scope.campaign_id)


async def write(
    scope: WritableScope, system: System, before: Sequence[Point], after: Sequence[Point]
) -> None:
    """Save the difference between two states of a map."""
    await _write(scope, {system.id: before}, {system.id: after})


async def save(
    scope: WritableScope, system: System, rolled: Sequence[Point], origin: str, throws: str, *, secret: bool
) -> None:
    """Save a newly rolled map, in the place of any that the system had."""
    for table in ("navmaps", "points"):
        await scope.sql.run(f"DELETE FROM {table} WHERE system_id = ?", system.id)
    await scope.sql.insert(
        "navmaps",
        campaign_id=scope.campaign_id,
        system_id=system.id,
        origin=origin,
        throws=throws,
        secret=secret,
    )
    await write(scope, system, [], rolled)


async def make_known(scope: WritableScope, system_id: int) -> None:
    """Let the players look up a system's map, if it was secret."""
    await scope.sql.run(
        "UPDATE navmaps SET secret = 0 WHERE campaign_id = ? AND system_id = ? AND secret",
        scope.campaign_id,
        system_id,
    )


async def remember(scope: WritableScope, map_ids: Sequence[int]) -> None:
    """Keep those of these maps that the players could see, before an undo takes them."""
    rows = await scope.sql.all(
        f"SELECT system_id, origin, throws FROM navmaps WHERE id {IN_LIST} AND NOT secret",
        json.dumps(map_ids),
    )
    maps = await _points(scope, [row["system_id"] for row in rows])
    for row in rows:
        rolled = [replace(point, id=0, ambush_state="") for point in maps[row["system_id"]]]
        seen = ShownMap(rolled, row["origin"], row["throws"])
        await shown.keep(scope.sql, scope.campaign_id, str(row["system_id"]), seen)


async def charted_in_system_jumps(scope: Scope, system: System) -> int:
    """How many in-system jumps its sector's chart gives a system."""
    return int(await scope.sql.value("SELECT has_in_system_jump FROM systems WHERE id = ?", system.id))


async def bring_back(scope: WritableScope, system: System, *, secret: bool) -> bool:
    """Save the map that a system had before an undo, and say whether there was one."""
    seen = await shown.find(scope.sql, scope.campaign_id, str(system.id), ShownMap)
    if seen:
        tunnels = {None, *(way.tunnel_id for way in await StarMap(scope).exits_of(system))}
        left = [point for point in seen.points if point.tunnel_id in tunnels]
        await save(scope, system, left, seen.origin, seen.throws, secret=secret)
    return seen is not None


async def settle(
    scope: WritableScope, system_ids: Sequence[int], tunnel_ids: Sequence[int], map_ids: Sequence[int]
) -> None:
    """After a change to these systems, tunnels and maps, bring every map that it touches in line."""
    if not (system_ids or tunnel_ids or map_ids):
        return
    if not await scope.sql.value("SELECT 1 FROM navmaps WHERE campaign_id = ? LIMIT 1", scope.campaign_id):
        return
    rows = await scope.sql.all(_UNSETTLED, *map(json.dumps, (system_ids, tunnel_ids, map_ids)))
    if len(rows) > MAX_SETTLED:
        raise UserError(
            f"That would change {len(rows):,} nav maps, and one edit can change {MAX_SETTLED:,}. "
            "Nothing was saved. Do it in parts."
        )
    if ids := [row["id"] for row in rows]:
        before = await _points(scope, ids)
        exits = await StarMap(scope).exits(ids)
        names = await facilities(scope)
        after = {
            row["id"]: settled(
                DiceSource(),
                before[row["id"]],
                exits[row["id"]],
                capital=row["capital"],
                system=row["label"],
                facilities=names,
            )
            for row in rows
        }
        await _write(scope, before, after)


async def facilities(scope: Scope) -> Sequence[str]:
    """The facilities that a new base is thrown for: the campaign's own list, or else the source's."""
    own = await scope.sql.value("SELECT facilities FROM campaigns WHERE id = ?", scope.campaign_id)
    return FACILITIES if own is None else own_list(own)


async def set_facilities(scope: WritableScope, names: Sequence[str] | None) -> None:
    """Set the facilities that a new base is thrown for. None goes back to the source's."""
    assert scope.campaign_id
    await scope.sql.update(
        "campaigns", scope.campaign_id, facilities=None if names is None else ", ".join(names)
    )


async def reveal(scope: WritableScope, system: System, point: Point) -> None:
    """Show the players a point. One that leads to a hidden system stays hidden by that."""
    if point.tunnel_id:
        await edits.set_tunnel_hidden(scope, point.tunnel_id, hidden=False)
    else:
        before = await points(scope, system)
        await write(
            scope, system, before, numbered(with_changed(before, point, replace(point, hidden=False)))
        )


async def spring(scope: WritableScope, ambush: Point) -> None:
    """Spend an ambush. The players see its square, and no more than they did of the rest."""
    await scope.sql.update("points", ambush.id, ambush_state="sprung")


async def mapped(scope: Scope, system_id: int) -> bool:
    """Whether a system of this campaign has a saved map."""
    query = "SELECT 1 FROM navmaps WHERE campaign_id = ? AND system_id = ?"
    return bool(await scope.sql.value(query, scope.campaign_id, system_id))
