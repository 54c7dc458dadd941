"""Polities, and what is drawn on a sector: borders, routes and labels."""

from typing import Annotated

from pydantic import Field

from bot.archive.fields import Cell, Id, Name, Offset, RequiredName, Row
from bot.archive.saved import Check, Saved, name_key
from bot.hexes import Hex
from bot.polity.model import MAX_BORDERS, MAX_CLAIMS, MAX_LABELS, MAX_LANE_LENGTH, MAX_LANES, MAX_POLITIES


class Polity(Row):
    name: RequiredName
    codes: Cell = ""
    colour: Annotated[str, Field(pattern="^(#[0-9a-f]{6})?$")] = ""
    capital_id: Id | None = None
    colour_gives_way: bool = False


class Border(Row):
    sector_id: Id
    polity_id: Id | None = None
    claimed: bool = False
    label_hex: Annotated[str, Field(pattern="^([0-9]{4})?$")] = ""
    hexes: Annotated[str, Field(pattern="^[0-9]{4}( [0-9]{4})*$", max_length=50_000)]


class Lane(Row):
    sector_id: Id
    start_column: Offset
    start_row: Offset
    end_column: Offset
    end_row: Offset
    linked: bool = False


def _length(lane: Lane) -> int:
    return Hex(lane.start_column, lane.start_row).distance(Hex(lane.end_column, lane.end_row))


def _check_lanes(check: Check) -> None:
    check.each(
        lambda row: 0 < _length(row) <= MAX_LANE_LENGTH,
        f"A route is from 1 to {MAX_LANE_LENGTH} parsecs long.",
    )
    check.at_most_in_a_sector(MAX_LANES)


class Label(Row):
    sector_id: Id
    hex: Annotated[str, Field(pattern="^[0-9]{4}$")]
    text: Name


SAVED = (
    Saved("polities", Polity, 2, Check.unique_names, most=MAX_POLITIES, derived=name_key),
    Saved("borders", Border, 2, lambda check: check.at_most_in_a_sector(MAX_BORDERS + MAX_CLAIMS)),
    Saved("lanes", Lane, 2, _check_lanes),
    Saved("labels", Label, 2, lambda check: check.at_most_in_a_sector(MAX_LABELS)),
)
