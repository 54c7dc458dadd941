"""Regions, with their days, their steps and their hexes."""

from operator import attrgetter
from typing import Annotated

from pydantic import Field

from bot.archive.fields import Id, Name, Origin, RegionHex, Row, Text, read_by
from bot.archive.saved import Check, Saved, name_key
from bot.calendars.model import MAX_DAYS, Season
from bot.hexes import Hex
from bot.plain import fold, one_line
from bot.wilderness.ground import MAP, MAY_BE_THROWN
from bot.wilderness.land.recipe import LACKS, VERSION
from bot.wilderness.model import LandKind
from bot.wilderness.weather import MAX_WORDS, WEEK, Fall, SeasonSetting, week_of

Rating = Annotated[int, Field(ge=0, le=9)]
Place = Annotated[RegionHex, Field(min_length=1)]
Sides = Annotated[str, Field(pattern="^[1-6]{0,6}$")]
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
    hex: Place | None = None
    hidden: bool = False
    climate_given: bool = False
    land: LandKind = "walk"
    land_version: Annotated[int, Field(ge=0, le=VERSION)] = 0
    land_seed: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = ""
    land_ratings: Annotated[str, Field(pattern="^([0-9]{3})?$")] = ""
    land_lacks: Annotated[str, Field(pattern=f"^(({'|'.join(LACKS)}) ?){{0,{len(LACKS)}}}$")] = ""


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
        lambda row: row.land == "walk" or row.hex, "A region that is laid out or imported has a `hex`."
    )
    check.each(
        lambda row: row.land != "laid-out" or (row.land_version and row.land_seed and row.land_ratings),
        "Laid-out land has its version, its seed and its first ratings.",
    )
    # Until a party enters an imported map, any of its hexes stands in for the one that was reached.
    unentered = {row.id for row in check.rows if row.land == "imported" and row.hidden}
    seen |= {(row.region_id, row.hex) for row in check.tables["hexes"] if row.region_id in unentered}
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
    terrain: Name
    landmark: Name
    party_id: Id | None = None
    hex: RegionHex = ""
    placed: bool = False


class Ground(Row):
    region_id: Id
    hex: Place
    reached: Id | None = None
    hidden: bool = False
    name: Name = ""
    terrain: Name | None = None
    landmark: Name | None = None
    climate: Rating | None = None
    biome: Rating | None = None
    elevation: Rating | None = None
    biome_shifted: bool = False
    river: bool | None = None
    lake: bool | None = None
    mountain_pass: bool | None = None
    glacier: bool | None = None
    sighted: bool = False
    river_sides: Sides = ""
    river_size: Annotated[int, Field(ge=0, le=3)] = 0
    road_sides: Sides = ""
    description: Text = ""
    gm_notes: Text = ""
    safe: bool = False
    prepared: Annotated[str, Field(pattern=f"^(({'|'.join(sorted(MAY_BE_THROWN))})( |$)){{0,10}}$")] = ""


def _check_hexes(check: Check) -> None:
    thrown = attrgetter("terrain", "landmark", "climate", "biome", "elevation", "river", "lake")
    own_maps = {row.id for row in check.tables["regions"] if row.land == "imported"}
    check.each(
        lambda row: row.region_id in own_maps or MAP.holds(Hex.of(row.hex)),
        "Only an imported map is numbered from 00.",
    )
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
