"""Reads a typed place. Each command has its own order of what the text could mean."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from bot.errors import UserError
from bot.navmap import store as navmaps
from bot.navmap.choices import SQUARE, find_point, parse_square
from bot.party.place import AtSquare, AtSystem, InHex, InRegion, Place
from bot.plain import fold, listed, quote
from bot.play.core import lookup, whereabouts
from bot.play.core.seats import Seat
from bot.wilderness import map_store
from bot.wilderness import store as regions

_NAV_NUMBER = re.compile(r"(?i) *(?:nav *)?([0-9]{1,2}) *")  # Nav 5
_HEX_IN_REGION = re.compile(r"(?P<region>.+?),? (?P<hex>[0-9]{4}(?: .*)?)")  # Moor 5049

Meaning: TypeAlias = Callable[[Seat, str], Awaitable[Place | None]]


async def a_system(seat: Seat, typed: str) -> Place | None:
    """Read a system's name or hex."""
    system = await seat.starmap.find(typed)
    return AtSystem(system) if system else None


async def a_region(seat: Seat, typed: str) -> Place | None:
    region = await regions.named(seat.scope, typed)
    return InRegion(region) if region else None


async def _a_square_nearby(seat: Seat, typed: str) -> Place | None:
    """Read a square or a point of the party's system, unless another system has that name."""
    here = await seat.here()
    if here is None or any(system.id != here.id for system in await seat.starmap.matching(typed)):
        return None
    points = (await navmaps.charted(seat.scope, here)).points
    square, number = SQUARE.match(typed), _NAV_NUMBER.fullmatch(typed)
    if not (square or number or any(fold(typed) in (fold(each.name), fold(each.tag)) for each in points)):
        return None
    if not await navmaps.record(seat.scope, here):
        raise UserError(f"{here} has no nav map to fly on. Roll it first, with `/navmap`.")
    if square:
        return AtSquare(here, parse_square(square[0]))
    return AtSquare(here, find_point(points, number[1] if number else typed).at)


async def _a_base(seat: Seat, typed: str) -> Place | None:
    base = await lookup.base(seat, typed)
    return AtSquare(base.system, base.point.at, base.point, base.hidden) if base else None


async def a_hex(seat: Seat, typed: str) -> Place | None:
    """Read `Moor 5049`, or the number or name of a hex of the party's region."""
    qualified = _HEX_IN_REGION.fullmatch(typed.strip())
    region = await lookup.region_or_none(seat, qualified["region"]) if qualified else None
    if qualified and region:
        typed = qualified["hex"]
    region = region or await whereabouts.likely_region(seat)
    if not (region and region.id and (number := await lookup.hex_called(seat, region, typed))):
        return None
    ground = await map_store.at(seat.scope, region, number)
    # A player writes only of what the players know, wherever it lies.
    return InHex(region, number, hidden=seat.secrets and (ground is None or ground.hidden))


async def _a_hex_nearby(seat: Seat, typed: str) -> Place | None:
    """Read a bare number as a hex of the region that the party is in."""
    return await a_hex(seat, typed) if typed.strip().isdecimal() and (await seat.party()).region else None


async def a_named_hex(seat: Seat, typed: str) -> Place | None:
    """Read the name of a hex of any region."""
    known = {region.id: region for region in await regions.regions(seat.scope)}
    found = [
        InHex(known[region_id], place)
        for region_id, place in await map_store.named_anywhere(seat.scope, typed)
        if region_id in known
    ]
    if len(found) > 1:
        options = listed([f"{each.region} {each.hex}" for each in found], "or")
        raise UserError(f"More than one hex is called {quote(typed)}. Type {options}.")
    return found[0] if found else None


TO_TRAVEL: Sequence[Meaning] = (_a_square_nearby, a_system, a_region, _a_base, a_hex, a_named_hex)
TO_WRITE_ABOUT: Sequence[Meaning] = (_a_hex_nearby, a_region, a_system, _a_base, a_hex)


async def read(seat: Seat, typed: str, meanings: Sequence[Meaning]) -> Place | None:
    """Read typed text as the first of these meanings that fits. Where two places of one kind fit, ask which."""
    for meaning in meanings:
        if place := await meaning(seat, typed):
            return place
    return None
