"""Sectors, systems and tunnels."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.archive.fields import Cell, HexNumber, Id, Name, Offset, Origin, Row, Text, read_by
from bot.archive.saved import Check, Saved, name_key
from bot.hexes import MAX_SIDE, Area, Hex
from bot.plain import MAX_SECTOR_NAME, clean_name, fold
from bot.sector.files.fields import parse_pbg
from bot.starmap.model import MAX_TUNNELS
from bot.world.model import Zone
from bot.world.uwp import parse_uwp

Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]


class Sector(Row):
    name: Annotated[str, read_by(lambda name: clean_name(name, MAX_SECTOR_NAME), optional=False)]
    width: Side
    height: Side
    hidden: bool = False
    origin: Origin = ""
    plane: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    x: Offset = 0
    y: Offset = 0
    subsectors: dict[Annotated[str, Field(pattern="^[A-P]$")], Name] = {}
    by_links: bool = False


def _check_sectors(check: Check) -> None:
    check.unique_names()
    check.unique(
        "place", lambda row: None if row.plane is None else (row.plane, row.width, row.height, row.x, row.y)
    )
    check.each(lambda row: row.plane is None or row.width % 2 == 0, "Neighbours have an even width.")


class System(Row):
    name: Name = ""
    sector_id: Id | None = None
    hex: HexNumber | None = None
    uwp: Annotated[str, read_by(lambda uwp: parse_uwp(uwp, from_file=True))] = ""
    bases: Annotated[str, Field(pattern="^[A-Z]{0,9}$")] = ""
    codes: Cell | None = None
    zone: Zone = "green"
    pbg: Annotated[str, read_by(parse_pbg)] = ""
    capital: bool = False
    hidden: bool = False
    unexplored: bool = False
    description: Text = ""
    gm_notes: Text = ""
    extras: dict[Cell, Cell] = {}
    has_in_system_jump: bool = False


def _check_systems(check: Check) -> None:
    areas = {sector.id: Area.sized(sector.width, sector.height) for sector in check.tables["sectors"]}
    ends = Counter(end for tunnel in check.tables["tunnels"] for end in (tunnel.one_id, tunnel.other_id))
    check.each(lambda row: (row.hex is None) == (row.sector_id is None), "A hex and a sector go together.")
    check.each(lambda row: row.name or row.hex, "A system needs a name or a hex.")
    check.each(
        lambda row: not row.hex or areas[row.sector_id].holds(Hex.parse(row.hex)),
        "Its hex is off the sector.",
    )
    check.unique("hex or name", lambda row: (row.sector_id, row.hex or fold(row.name)))
    check.each(lambda row: ends[row.id] <= MAX_TUNNELS, f"It has more than {MAX_TUNNELS} tunnels.")


class Tunnel(Row):
    one_id: Id
    other_id: Id
    hidden: bool = False


def _check_tunnels(check: Check) -> None:
    check.each(lambda row: row.one_id != row.other_id, "A tunnel joins two different systems.")
    check.unique("ends", lambda row: frozenset((row.one_id, row.other_id)))


def _lower_end_first(row: Mapping[str, Any]) -> dict[str, object]:
    return dict(zip(("one_id", "other_id"), sorted((row["one_id"], row["other_id"])), strict=True))


SAVED = (
    Saved("sectors", Sector, 1, _check_sectors, derived=name_key),
    Saved("systems", System, 1, _check_systems, derived=name_key),
    Saved("tunnels", Tunnel, 1, _check_tunnels, derived=_lower_end_first),
)
