"""Saved regions, and keeping their weather in step. This is where hidden regions are cut."""

import json
import sqlite3
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.campaign import clock
from bot.campaign.clock import Clock
from bot.campaign.limits import check_room
from bot.campaign.scope import Scope, WritableScope
from bot.dice.source import DiceSource
from bot.errors import GONE, UserError
from bot.hexes import Hex
from bot.plain import fold
from bot.starmap.model import System
from bot.starmap.store import StarMap
from bot.storage import journal
from bot.storage.sql import IN_LIST
from bot.wilderness import day_store, map_store
from bot.wilderness.ground import ENTRANCE, Ground, entrance, named_if_settled
from bot.wilderness.land.recipe import Recipe
from bot.wilderness.model import Region
from bot.wilderness.rules import Ratings, ratings_of_world
from bot.wilderness.weather import WEEK, week_of

# The hex that the party ?3 has to itself in a region, if it has one.
_OWN_HEX = """
    LEFT JOIN (SELECT * FROM parties WHERE campaign_id = ?1 AND ?3 IN (0, id) ORDER BY id LIMIT 1) AS party
    LEFT JOIN hexes AS own ON own.region_id = regions.id AND own.hex = party.hex AND own.reached AND NOT own.hidden
        AND ifnull(party.region_id = regions.id, party.system_id = regions.system_id)
"""
# Whether the party has seen its today there, and every day of the week before it that is saved.
_CAUGHT_UP = f"""(
    SELECT max(number) = party.day - day_offset AND min(seen = 2 OR seen AND ifnull(seen_by, 0) = ?3) FROM days
    WHERE days.region_id = regions.id AND number <= party.day - day_offset
    AND number >= party.day - day_offset - (party.day - day_offset - 1) % {WEEK}
)"""
_OF_THE_HEX = ", ".join(
    f"ifnull(own.{column}, regions.{column}) AS {column}"
    for column in ("hex", "climate", "biome", "elevation")
)


def _recipe(row: sqlite3.Row) -> Recipe:
    climate, biome, elevation = map(int, row["land_ratings"])
    return Recipe(
        row["land_seed"],
        Ratings(climate, biome, elevation),
        tuple(row["land_lacks"].split()),
        row["land_version"],
    )


def _land_columns(region: Region) -> dict[str, object]:
    recipe = region.recipe
    return {
        "land": region.land,
        "land_version": recipe.version if recipe else 0,
        "land_seed": recipe.seed if recipe else "",
        "land_ratings": "".join(map(str, vars(recipe.start).values())) if recipe else "",
        "land_lacks": " ".join(recipe.lacks) if recipe else "",
    }


async def _regions(scope: Scope, where: str = "1", *values: object) -> list[Region]:
    """Read regions as the scope's party finds them: on its day, and at its hex."""
    rows = await scope.sql.all(
        f"SELECT regions.id, regions.name, regions.system_id, season, day_offset, origin, regions.hidden, climate_given, "
        f"land, land_version, land_seed, land_ratings, land_lacks, {_OF_THE_HEX}, {_CAUGHT_UP} AS caught_up "
        f"FROM regions {_OWN_HEX} WHERE regions.campaign_id = ?1 AND (?2 OR NOT regions.hidden) AND {where}",
        scope.campaign_id,
        scope.secrets,
        scope.party_id,
        *values,
    )
    worlds = await StarMap(scope).systems(row["system_id"] for row in rows if row["system_id"])
    systems = {system.id: system for system in worlds.values() if not system.is_blank}
    now = await clock.read(scope) if rows else Clock()

    def region(row: sqlite3.Row) -> Region:
        system, today = systems.get(row["system_id"]), now.day - row["day_offset"]
        return Region(
            name=system.label if system else row["name"],
            ratings=Ratings(row["climate"], row["biome"], row["elevation"]),
            season=row["season"],
            system=system,
            today=today,
            origin=row["origin"],
            id=row["id"],
            clock=now,
            caught_up=bool(row["caught_up"]),
            hex=Hex.of(row["hex"]) if row["hex"] else None,
            hidden=not system.known if system else bool(row["hidden"]),
            climate_given=bool(row["climate_given"]),
            land=row["land"],
            recipe=_recipe(row) if scope.secrets and row["land"] == "laid-out" else None,
        )

    return [region(row) for row in rows if row["system_id"] is None or row["system_id"] in systems]


async def regions(scope: Scope) -> list[Region]:
    return sorted(await _regions(scope), key=lambda region: fold(region.name))


async def known(scope: Scope, region_id: int) -> Region | None:
    """Read a region of this campaign, unless it is gone or hidden from this viewer."""
    return next(iter(await _regions(scope, "regions.id = ?", region_id)), None)


async def get(scope: Scope, region_id: int) -> Region:
    """Read a region of this campaign, or refuse one that is gone."""
    if region := await known(scope, region_id):
        return region
    raise UserError(GONE.format("region"))


async def of_system(scope: Scope, system: System) -> Region:
    """The system's saved region, or else an unsaved one made from its world."""
    if saved := await _regions(scope, "regions.system_id = ?", system.id):
        return saved[0]
    now = await clock.read(scope)
    return Region(
        system.label, ratings_of_world(system.world, {}), system=system, clock=now, hidden=not system.known
    )


async def read_again(scope: Scope, region: Region) -> Region:
    """Read a region that was found before the write lock was taken. A world's may still be unsaved."""
    if region.system:
        return await of_system(scope, await StarMap(scope).system(region.system.id))
    return await get(scope, region.id)


async def set_hidden(scope: WritableScope, region: Region, *, hidden: bool) -> None:
    await scope.sql.update("regions", region.id, hidden=hidden)


async def set_ratings(scope: WritableScope, region: Region) -> None:
    await scope.sql.update("regions", region.id, **vars(region.ratings))


async def named(scope: Scope, typed: str) -> Region | None:
    """Find the region of that name. A world's region has no name of its own."""
    return next(iter(await _regions(scope, "name_key = ? AND regions.system_id IS NULL", fold(typed))), None)


async def add(scope: WritableScope, region: Region, dice: DiceSource) -> Region:
    """Save a new region with its first week. It needs its hexes next."""
    name = "" if region.system else region.name
    # Its first week starts today. Its numbers are never below the campaign's, as another party may be behind.
    day = (await clock.read(scope)).day
    first = week_of(day + WEEK - 1)[0]
    region_id = await scope.sql.insert(
        "regions",
        campaign_id=scope.campaign_id,
        name=name,
        name_key=fold(name),
        system_id=region.system and region.system.id,
        season=region.season,
        today=first,
        day_offset=day - first,
        hidden=region.hidden and not region.system,
        climate_given=region.climate_given,
        **vars(region.ratings),
        **_land_columns(region),
    )
    if not region.system:
        await check_room(scope.sql, scope.campaign_id, "regions")
    region = await get(scope, region_id)
    await day_store.throw_week(scope, region, dice)
    return region


def _first_hex(region: Region, dice: DiceSource) -> Ground:
    if region.recipe:
        return replace(region.recipe.entrance(), reached=1, hidden=False)
    blank = region.as_its_world_allows(Ground(ENTRANCE))
    thrown = entrance(dice.ours, blank, region.ratings)
    return named_if_settled(dice, region.as_its_people_allow(blank, thrown))


async def ensure_saved(scope: WritableScope, region: Region, dice: DiceSource) -> Region:
    """Save the region with its first week and its first hex, unless it is saved already."""
    if region.id:
        return region
    region = region if region.recipe else region.with_new_land(dice)
    return await map_store.ensure_mapped(scope, await add(scope, region, dice), [_first_hex(region, dice)])


async def start_again(scope: WritableScope, region: Region, dice: DiceSource) -> list[Ground]:
    """Give a region that has had no step its new land, and a new first hex. Gives what the GM had made of the old."""
    old = await map_store.hexes(scope, region)
    await scope.sql.run("DELETE FROM hexes WHERE region_id = ?", region.id)
    await scope.sql.update("regions", region.id, **_land_columns(region), **vars(region.ratings))
    await map_store.ensure_mapped(scope, replace(region, hex=None), [_first_hex(region, dice)])
    return [*old.values()]


async def with_weather(scope: WritableScope, region: Region) -> Region:
    """Save a world's region, unless it is saved. That is no edit, so no undo takes back what was seen."""
    async with journal.unrecorded(scope.sql):
        return await ensure_saved(scope, region, DiceSource())


async def delete(scope: WritableScope, region: Region) -> None:
    await scope.sql.delete("regions", region.id)


async def catch_up(scope: WritableScope, region_id: int) -> Region:
    """Bring a region's weather up to the party's day. That is no edit, even inside one."""
    region = await get(scope, region_id)
    if region.caught_up:
        return region
    async with journal.unrecorded(scope.sql):
        await scope.sql.update("regions", region.id, today=region.today)
        thrown = {day.number: day for day in await day_store.week(scope, region)}
        if any(number not in thrown for number in week_of(region.today) if number >= region.today):
            shifts = next(((day.temperature_shift, day.humidity_shift) for day in thrown.values()), None)
            await day_store.throw_week(scope, region, DiceSource(), thrown, shifts)
        await day_store.mark_seen(scope, region)
    return replace(region, caught_up=True)


async def reread_week(scope: WritableScope, region: Region, *, from_day: int) -> None:
    """Save the season, and read this week's throws against it and the ratings, from a day on."""
    await catch_up(scope, region.id)
    await scope.sql.update("regions", region.id, season=region.season, climate_given=region.climate_given)
    fixed = await day_store.fixed(scope, region)
    days = [
        day
        for day in await day_store.week(scope, region)
        if day.number >= from_day and day.number not in fixed
    ]
    await day_store.save_days(scope, region, [day.under(region.sky(day.number)) for day in days])


@asynccontextmanager
async def keeping_new_weeks(scope: WritableScope, edited_on: Mapping[int, int]) -> AsyncIterator[None]:
    """Wrap an undo so that a week thrown since the edit keeps its throws, read against the ratings that are back.

    `edited_on` has each changed region's id, and the day on which it was edited.
    """
    edited = [await catch_up(scope, region_id) for region_id in edited_on]
    moved_on = [
        (region, await day_store.throws(scope, region))
        for region in edited
        if week_of(region.today) != week_of(edited_on[region.id])
    ]
    yield
    for region, log in moved_on:
        await scope.sql.update("regions", region.id, origin=region.origin, throws=log)
        await reread_week(scope, await get(scope, region.id), from_day=region.today)


@asynccontextmanager
async def making_way(
    scope: WritableScope, system_ids: Sequence[int], going: Collection[int]
) -> AsyncIterator[None]:
    """Wrap an undo that brings back these systems' regions, and delete any that a look has started since.

    Today's weather stays as it was seen. `going` has the regions that the undo itself deletes.
    """
    seen = {}
    for region in await _regions(scope, f"regions.system_id {IN_LIST}", json.dumps(system_ids)):
        if region.system and region.id not in going:
            if region.caught_up:
                seen[region.system.id] = await day_store.today(scope, region)
            await delete(scope, region)
    yield
    for system_id, day in seen.items():
        region = await of_system(scope, await StarMap(scope).system(system_id))
        if not region.caught_up:  # or else it had a today of its own, which was seen first
            await catch_up(scope, region.id)
            async with journal.unrecorded(scope.sql):
                await day_store.save_days(scope, region, [replace(day, number=region.today)])
