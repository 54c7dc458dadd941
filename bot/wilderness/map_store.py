"""A region's saved hexes, and its trail of steps. This is where all that players don't know of a hex is cut."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from bot.campaign.scope import FIRST_PARTY, PARTY_OF_SCOPE, Scope, WritableScope
from bot.dice.source import DiceSource
from bot.errors import GONE, UserError
from bot.hexes import Area, Hex
from bot.plain import fold
from bot.storage import shown
from bot.storage.payload import Payload
from bot.storage.sql import IN_LIST, Rows
from bot.wilderness.charts import AROUND_THE_PARTY
from bot.wilderness.ground import FEATURES, Ground, from_trail
from bot.wilderness.model import Region
from bot.wilderness.rules import TERRAINS
from bot.wilderness.terrain import nearest_terrain

_COLUMNS = ", ".join(each.name for each in fields(Ground) if each.name != "barren")
_FLAGS = ("hidden", "biome_shifted", "sighted", "safe", *FEATURES.values())
_STEPS = "FROM locales WHERE region_id = ?1 AND ifnull(party_id, 0) = ?2"
_LONGEST_TRAIL = 2_000  # steps, which is all that a region with no map could hold


class ShownGround(Payload, kind="shown ground"):
    ground: Ground


def columns(ground: Ground) -> dict[str, object]:
    saved = {column: value for column, value in vars(ground).items() if column != "barren"}
    return saved | {"hex": str(ground.hex)}


def rows_of(grounds: Iterable[Ground]) -> Rows:
    return Rows.of([*map(columns, grounds)])


def _ground(row: sqlite3.Row, *, barren: bool) -> Ground:
    flags = {flag: None if row[flag] is None else bool(row[flag]) for flag in _FLAGS}
    values: dict[str, Any] = {**row, **flags, "hex": Hex.of(row["hex"]), "barren": barren}
    return Ground(**values)


def _as_players_know_it(ground: Ground) -> Ground:
    if ground.hidden:
        return ground.from_next_door()
    has_secrets = ground.gm_notes or ground.safe or ground.prepared  # few do, and copying a whole map is slow
    return replace(ground, gm_notes="", safe=False, prepared="") if has_secrets else ground


async def _select(scope: Scope, region: Region, where: str, *values: object) -> dict[Hex, Ground]:
    rows = await scope.sql.all(
        f"SELECT {_COLUMNS} FROM hexes WHERE region_id = ? AND (? OR sighted OR NOT hidden) AND {where} ORDER BY hex",
        region.id,
        scope.secrets,
        *values,
    )
    barren = region.barren
    found = (_ground(row, barren=barren) for row in rows)
    return {ground.hex: ground for ground in (found if scope.secrets else map(_as_players_know_it, found))}


async def _from_the_trail(scope: Scope, region: Region) -> list[Ground]:
    """Lay out the hexes of a region that has only a trail.

    A fixed seed makes it the same map for everyone, until an edit saves it.
    """
    steps = await trail(replace(scope, party_id=FIRST_PARTY), region, _LONGEST_TRAIL)
    locales = [(terrain, landmark) for _, terrain, landmark in steps]
    return from_trail(DiceSource("trail"), locales[::-1], region.ratings)


async def hexes(scope: Scope, region: Region, among: Iterable[Hex] | None = None) -> dict[Hex, Ground]:
    """The hexes that this viewer knows: all of them, or those `among` some."""
    if region.hex is None:
        found = {ground.hex: ground for ground in await _from_the_trail(scope, region)} if region.id else {}
        return found if among is None else {place: found[place] for place in among if place in found}
    if among is None:
        return await _select(scope, region, "1")
    return await _select(scope, region, f"hex {IN_LIST}", json.dumps([*map(str, among)]))


async def at(scope: Scope, region: Region, place: Hex) -> Ground | None:
    return (await hexes(scope, region, [place])).get(place)


async def here(scope: Scope, region: Region) -> Ground:
    """The hex of a saved region that the party is at, or where its exploring left off. That one is never hidden."""
    if region.hex is None:
        return (await _from_the_trail(scope, region))[-1]
    # Where an undo has taken the party's hex back since the region was read, it is at the region's own.
    where = "hex IN (?, (SELECT hex FROM regions WHERE id = ?1))"
    found = await _select(scope, region, where, str(region.hex))
    if not found:
        raise UserError(GONE.format("region"))
    return found.get(region.hex) or next(iter(found.values()))


async def hex_reached(scope: Scope, region: Region) -> Hex:
    """The number of that hex, which only a region with nothing but a trail has to read."""
    return region.hex or (await here(scope, region)).hex


@dataclass(frozen=True)
class AroundHere:
    here: Ground
    area: Area  # what a card shows
    hexes: dict[Hex, Ground]  # those of the area, and the ones that its rivers may run on to


async def around_here(scope: Scope, region: Region) -> AroundHere:
    """Read the hex that a saved region has reached, and the ground around it."""
    centre = await hex_reached(scope, region)
    area = region.bounds.window(centre, *AROUND_THE_PARTY)
    near = await hexes(scope, region, area.grown(2 if region.land == "walk" else 1).hexes())
    return AroundHere(near[centre], area, near)


async def named(scope: Scope, region: Region, part: str, limit: int) -> list[Ground]:
    """Hexes that have `part` in their names."""
    where = (
        "id IN (SELECT id FROM hexes WHERE region_id = ?1 AND (?2 OR NOT hidden) AND name != '' "
        "AND instr(fold(name), ?) ORDER BY length(name), hex LIMIT ?)"
    )
    return list((await _select(scope, region, where, fold(part), limit)).values())


async def explored(scope: Scope, region: Region) -> int:
    """How many hexes have been entered."""
    query = "SELECT ifnull(max(reached), 0) FROM hexes WHERE region_id = ?"
    return int(await scope.sql.value(query, region.id))


async def ensure_mapped(scope: WritableScope, region: Region, ground: list[Ground] | None = None) -> Region:
    """Give a region its map, if it has none yet: the `ground` given, or else that of its trail."""
    if region.hex:
        return region
    ground = ground or await _from_the_trail(scope, region)
    await save_rows(scope, region, rows_of(ground), rows_of([]))
    return await start_at(scope, region, ground[-1].hex)


async def start_at(scope: WritableScope, region: Region, place: Hex) -> Region:
    await scope.sql.update("regions", region.id, hex=str(place))
    return replace(region, hex=place)


async def save_rows(scope: WritableScope, region: Region, new: Rows, changed: Rows) -> None:
    await scope.sql.insert_all("hexes", new, campaign_id=scope.campaign_id, region_id=region.id)
    if changed.columns:
        assignments = ", ".join(f"{column} = {changed.cell(column)}" for column in changed.columns)
        await scope.sql.run(
            f"UPDATE hexes SET {assignments} FROM json_each(?) WHERE region_id = ? AND hex = {changed.cell('hex')}",
            changed.array,
            region.id,
        )


async def has_been_walked(scope: Scope, region: Region) -> bool:
    """Whether any party has taken a step there, or been placed at one of its hexes."""
    return bool(await scope.sql.value("SELECT 1 FROM locales WHERE region_id = ? LIMIT 1", region.id))


async def awaits_entry(scope: Scope, region: Region) -> bool:
    """Whether this is an imported map that no party has entered, so that the GM has yet to choose where one does."""
    return region.land == "imported" and not await has_been_walked(scope, region)


async def is_untouched(scope: Scope, region: Region) -> bool:
    """Whether a region has only its first hex, as it was made."""
    query = (
        "SELECT count(*) = 1 AND max(prepared || description || gm_notes) = '' FROM hexes WHERE region_id = ?"
    )
    return bool(await scope.sql.value(query, region.id))


async def named_anywhere(scope: Scope, name: str) -> list[tuple[int, Hex]]:
    """The region and the number of each hex that has this name, in any region."""
    rows = await scope.sql.all(
        "SELECT region_id, hex FROM hexes WHERE campaign_id = ? AND (? OR NOT hidden) "
        "AND name != '' AND fold(name) = ? LIMIT 10",
        scope.campaign_id,
        scope.secrets,
        fold(name),
    )
    return [(row["region_id"], Hex.of(row["hex"])) for row in rows]


async def own_terrains(scope: Scope) -> list[str]:
    """The GM's own words for terrains that are near to none of ours."""
    assert scope.secrets
    words = await scope.sql.column(
        "SELECT DISTINCT terrain FROM hexes WHERE campaign_id = ? AND terrain != ''", scope.campaign_id
    )
    return sorted({fold(word) for word in words if word not in TERRAINS and not nearest_terrain(word)})


async def left_off_at(scope: Scope, region: Region, place: Hex) -> bool:
    """Say whether the region's last step, by any party, was into this hex."""
    return bool(await scope.sql.value("SELECT hex = ? FROM regions WHERE id = ?", str(place), region.id))


async def save(scope: WritableScope, region: Region, ground: Ground) -> None:
    """Save a hex. The region's own ratings follow those of the hex where its exploring left off."""
    key = {"campaign_id": scope.campaign_id, "region_id": region.id, "hex": str(ground.hex)}
    await scope.sql.save("hexes", key, **columns(ground))
    if ground.reached and await left_off_at(scope, region, ground.hex):
        await scope.sql.update("regions", region.id, **vars(ground.ratings))


async def reach(scope: WritableScope, region: Region, place: Hex, *, placed: bool = False) -> None:
    """Save a step into a hex that is saved. Any other party in the region stays at its hex."""
    ground = (await hexes(scope, region, [place]))[place]
    await scope.sql.run(
        f"WITH own AS {PARTY_OF_SCOPE} "
        "UPDATE parties SET hex = iif(id IN own, '', (SELECT hex FROM regions WHERE id = ?3)) "
        "WHERE campaign_id = ?1 AND ifnull(region_id = ?3, system_id = ?4) AND (id IN own) = (hex != '')",
        scope.campaign_id,
        scope.party_id,
        region.id,
        region.system and region.system.id,
    )
    await scope.sql.update("regions", region.id, hex=str(place), **vars(ground.ratings))
    await scope.sql.insert(
        "locales",
        campaign_id=scope.campaign_id,
        region_id=region.id,
        party_id=scope.party_id or None,
        day=region.today,
        hex=str(place),
        terrain=ground.terrain_key.capitalize(),
        landmark=ground.landmark,
        placed=placed,
    )


async def trail(scope: Scope, region: Region, limit: int) -> list[tuple[int, str, str]]:
    """The party's last steps, the newest first: day, terrain and landmark."""
    rows = await scope.sql.all(
        f"SELECT day, terrain, landmark {_STEPS} ORDER BY id DESC LIMIT ?", region.id, scope.party_id, limit
    )
    return [(row["day"], row["terrain"], row["landmark"]) for row in rows]


async def last_step(scope: Scope, region: Region) -> int:
    """The id of the party's newest step, or 0."""
    query = f"SELECT id {_STEPS} ORDER BY id DESC LIMIT 1"
    return int(await scope.sql.value(query, region.id, scope.party_id) or 0)


async def own_hex(scope: Scope, region: Region) -> str:
    """The hex of the party's last step, if another party has taken one since. Otherwise empty."""
    query = f"SELECT nullif(hex, (SELECT hex FROM regions WHERE id = ?1)) {_STEPS} ORDER BY id DESC LIMIT 1"
    return str(await scope.sql.value(query, region.id, scope.party_id) or "")


async def steps_today(scope: Scope, region: Region) -> int:
    query = f"SELECT count(*) {_STEPS} AND day = ? AND NOT placed"
    return int(await scope.sql.value(query, region.id, scope.party_id, region.today))


async def remember(scope: WritableScope, region: Region) -> None:
    """Keep the hex that was reached, for a step that comes back to it after an undo."""
    ground = await here(scope, region)
    await shown.keep(scope.sql, scope.campaign_id, f"{region.id} {ground.hex}", ShownGround(ground))


async def remembered(scope: Scope, region: Region, place: Hex) -> Ground | None:
    """A hex as it was found by a step that was undone."""
    found = await shown.find(scope.sql, scope.campaign_id, f"{region.id} {place}", ShownGround)
    return found.ground if found else None
