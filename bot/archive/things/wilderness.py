"""Regions, with their days, their steps and their hexes."""

from operator import attrgetter
from typing import Annotated

from pydantic import Field

from bot.archive.fields import (
    HexNumber,
    Id,
    Name,
    Origin,
    Row,
    one_of,
    read_by,
)
from bot.archive.saved import Check, Saved, name_key
from bot.calendars.model import MAX_DAYS, Season
from bot.hexes import Hex
from bot.plain import fold, one_line
from bot.wilderness.rules import LANDMARKS, TERRAINS
from bot.wilderness.weather import MAX_WORDS, WEEK, Fall, SeasonSetting, week_of

Rating = Annotated[int, Field(ge=0, le=9)]
Terrain = Annotated[str, one_of(*TERRAINS)]
Landmark = Annotated[str, one_of("", *LANDMARKS)]
Shift = Annotated[int, Field(ge=-3, le=3)]


class Region(Row):
    name: Name = ""
    system_id: Id | None = None
    climate: Rating
    biome: Rating
    elevation: Rating
    season: SeasonSetting
    today: Annotated[int, Field(ge=1, le=MAX_DAYS + WEEK)]
    day_offset: Annotated[int, Field(ge=-MAX_DAYS, le=MAX_DAYS)] = 0
    origin: Origin = ""
    throws: str = ""
    hex: HexNumber | None = None
    hidden: bool = False
    climate_given: bool = False


def _check_regions(check: Check) -> None:
    days = {(day.region_id, day.number) for day in check.tables["days"]}
    mapped = {row.region_id for row in check.tables["hexes"]}
    seen = {(row.region_id, row.hex) for row in check.tables["hexes"] if row.reached and not row.hidden}
    check.each(lambda row: bool(row.name) != bool(row.system_id), "A region has a name or a system.")
    check.unique("name or system", lambda row: row.system_id or fold(row.name))
    check.each(
        lambda row: all((row.id, day) in days for day in week_of(row.today) if day >= row.today),
        "Its week lacks a day.",
    )
    earliest = min((party.day for party in check.tables["parties"]), default=MAX_DAYS)
    check.each(lambda row: row.day_offset < earliest, "Its days start after a party's `day`.")
    check.each(lambda row: not (row.system_id and row.hidden), "A world is hidden only with its system.")
    check.each(
        lambda row: (row.id, row.hex) in seen if row.hex else row.id not in mapped,
        "Its `hex` is one of its `hexes` that was reached and is not hidden.",
    )


class Day(Row):
    region_id: Id
    number: Annotated[int, Field(ge=1, le=MAX_DAYS + 2 * WEEK)]
    temperature_shift: Shift
    humidity_shift: Shift
    fog_throw: Rating
    fall_throw: Rating
    climate: Rating
    fall: Fall
    fog: bool = False
    overruled: bool = False
    season: Season | None = None
    words: Annotated[str, Field(max_length=MAX_WORDS), read_by(one_line)] = ""
    amount: Annotated[int, Field(ge=0, le=6)] = 0
    drift: Annotated[int, Field(ge=-60, le=60)] = 0
    swing: Annotated[int, Field(ge=0, le=10)] = 0
    seen: Annotated[int, Field(ge=0, le=2)] = 0
    seen_by: Id | None = None


def _check_days(check: Check) -> None:
    check.unique("region and number", lambda row: (row.region_id, row.number))


class Locale(Row):
    region_id: Id
    day: Id
    terrain: Terrain
    landmark: Landmark
    party_id: Id | None = None
    hex: Annotated[str, read_by(Hex.parse)] = ""


class Ground(Row):
    region_id: Id
    hex: HexNumber
    reached: Id | None = None
    hidden: bool = False
    name: Name = ""
    terrain: Terrain | None = None
    landmark: Landmark | None = None
    climate: Rating | None = None
    biome: Rating | None = None
    elevation: Rating | None = None
    biome_shifted: bool = False
    river: bool | None = None
    lake: bool | None = None
    mountain_pass: bool | None = None
    glacier: bool | None = None


def _check_hexes(check: Check) -> None:
    thrown = attrgetter("terrain", "landmark", "climate", "biome", "elevation", "river", "lake")
    check.unique("region and hex", lambda row: (row.region_id, row.hex))
    check.each(
        lambda row: not row.reached or None not in thrown(row),
        "A hex that was `reached` has its terrain, landmark, ratings, river and lake.",
    )


SAVED = (
    Saved("regions", Region, 1, _check_regions, derived=name_key),
    Saved("days", Day, 1, _check_days),
    Saved("locales", Locale, 1),
    Saved("hexes", Ground, 2, _check_hexes),
)
