"""A place: a system, a square of its nav map, a region, or a hex of one."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.hexes import Hex
from bot.logbook.model import About
from bot.navmap.model import Point, Square
from bot.starmap.model import System
from bot.wilderness.model import Region


@dataclass(frozen=True)
class AtSystem:
    system: System


@dataclass(frozen=True)
class AtSquare:
    system: System
    square: Square
    point: Point | None = None  # what is there, where that matters
    hidden: bool = False  # the players don't know of that point


@dataclass(frozen=True)
class InRegion:
    region: Region


@dataclass(frozen=True)
class InHex:
    region: Region
    hex: Hex
    hidden: bool = False  # the players haven't seen it


Place: TypeAlias = AtSystem | AtSquare | InRegion | InHex


def about(place: Place | None) -> About:
    """Say what an entry of the logbook is about. Of the squares, only a base has entries of its own."""
    match place:
        case AtSquare(system, _, Point(kind="base") as base, hidden):
            return replace(
                about(AtSystem(system)), kind="base", place=base.name, point_id=base.id, place_hidden=hidden
            )
        case AtSystem(system) | AtSquare(system) | InRegion(Region(system=System() as system)):
            return About("system", system.label, system.id, outer_hidden=not system.known)
        case InRegion(region):
            return About("region", region.name, region_id=region.id, outer_hidden=region.hidden)
        case InHex(region, number, hidden):
            whole, name = about(InRegion(region)), f"{region.name} {number}"
            return replace(
                whole, kind="hex", place=name, region_id=region.id, hex=str(number), place_hidden=hidden
            )
    return About()
