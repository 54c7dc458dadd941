"""Saved regions, their days and their trails. The days ahead are cut here."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, fields

from bot.atlas.edits import check_room
from bot.atlas.model import System
from bot.atlas.store import GONE, Atlas
from bot.errors import UserError
from bot.plain import escape, fold
from bot.wilderness.rules import Ratings, held
from bot.wilderness.weather import Day, Season, Sky, week_of

MAX_LOCALES = 2_000

_DAY_COLUMNS = ", ".join(field.name for field in fields(Day))


@dataclass(frozen=True)
class Region:
    """A region with no id is a system that hasn't been used as one yet."""

    name: str
    ratings: Ratings
    season: Season = "spring"
    system: System | None = None
    today: int = 1
    origin: str = ""
    id: int = 0

    @property
    def hidden(self) -> bool:
        return bool(self.system and self.system.hidden)

    @property
    def airless(self) -> bool:
        return bool(self.system and self.system.world.profile.atmosphere in (0, 1))

    @property
    def sky(self) -> Sky:
        return Sky(
            self.ratings, self.season, bool(self.system and self.system.world.profile.hydrographics == 0)
        )

    def __str__(self) -> str:
        return escape(self.name)


async def _regions(atlas: Atlas, where: str = "1", *values: object) -> list[Region]:
    rows = await atlas.sql.all(
        "SELECT id, name, system_id, climate, biome, elevation, season, today, origin FROM regions "
        f"WHERE campaign_id = ? AND {where}",
        atlas.campaign_id,
        *values,
    )
    systems = await atlas.systems(row["system_id"] for row in rows if row["system_id"])

    def region(row: sqlite3.Row) -> Region:
        system, ratings = (
            systems.get(row["system_id"]),
            Ratings(row["climate"], row["biome"], row["elevation"]),
        )
        name = system.label if system else row["name"]
        return Region(name, ratings, row["season"], system, row["today"], row["origin"], row["id"])

    return [region(row) for row in rows if row["system_id"] is None or row["system_id"] in systems]


async def regions(atlas: Atlas) -> list[Region]:
    return sorted(await _regions(atlas), key=lambda region: fold(region.name))


async def get(atlas: Atlas, region_id: int) -> Region:
    for region in await _regions(atlas, "id = ?", region_id):
        return region
    raise UserError(GONE.format("region"))


async def of_system(atlas: Atlas, system: System) -> Region:
    for region in await _regions(atlas, "system_id = ?", system.id):
        return region
    water = system.world.profile.hydrographics
    return Region(system.label, Ratings() if water is None else Ratings(biome=held(9 - water)), system=system)


async def find(atlas: Atlas, typed: str) -> Region | None:
    for region in await _regions(atlas, "name_key = ? AND system_id IS NULL", fold(typed)):
        return region
    system = await atlas.find(typed)
    return await of_system(atlas, system) if system else None


async def add(atlas: Atlas, region: Region) -> Region:
    name = "" if region.system else region.name
    region_id = await atlas.sql.insert(
        "regions",
        campaign_id=atlas.campaign_id,
        name=name,
        name_key=fold(name),
        system_id=region.system and region.system.id,
        season=region.season,
        **vars(region.ratings),
    )
    await check_room(atlas.sql, atlas.campaign_id, "regions")
    return await get(atlas, region_id)


async def week(atlas: Atlas, region: Region) -> list[Day]:
    """This week's days. Players know only today and the past."""
    numbers = week_of(region.today)
    rows = await atlas.sql.all(
        f"SELECT {_DAY_COLUMNS} FROM days WHERE region_id = ? AND number BETWEEN ? AND ? ORDER BY number",
        region.id,
        numbers[0],
        numbers[-1] if atlas.secrets else region.today,
    )
    return [Day(*row) for row in rows]


async def save_days(atlas: Atlas, region: Region, days: Sequence[Day]) -> None:
    for day in days:
        day_id = await atlas.sql.value(
            "SELECT id FROM days WHERE region_id = ? AND number = ?", region.id, day.number
        )
        if day_id:
            await atlas.sql.update("days", day_id, **vars(day))
        else:
            await atlas.sql.insert("days", campaign_id=atlas.campaign_id, region_id=region.id, **vars(day))


async def throws(atlas: Atlas, region: Region) -> str:
    return str(await atlas.sql.value("SELECT throws FROM regions WHERE id = ?", region.id))


async def trail(atlas: Atlas, region: Region, limit: int) -> list[tuple[int, str, str]]:
    """The last locales, the newest first: day, terrain and landmark."""
    rows = await atlas.sql.all(
        "SELECT day, terrain, landmark FROM locales WHERE region_id = ? ORDER BY id DESC LIMIT ?",
        region.id,
        limit,
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def last_locale(atlas: Atlas, region: Region) -> int:
    return int(await atlas.sql.value("SELECT ifnull(max(id), 0) FROM locales WHERE region_id = ?", region.id))


async def add_locale(atlas: Atlas, region: Region, terrain: str, landmark: str) -> None:
    if await atlas.sql.value("SELECT count(*) FROM locales WHERE region_id = ?", region.id) >= MAX_LOCALES:
        raise UserError(
            f"A trail holds at most {MAX_LOCALES:,} locales. Go on in a new region, with `/region set`."
        )
    await atlas.sql.insert(
        "locales",
        campaign_id=atlas.campaign_id,
        region_id=region.id,
        day=region.today,
        terrain=terrain,
        landmark=landmark,
    )
