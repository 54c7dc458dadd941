"""Finds what a user named, among the things that they may know of."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.errors import UserError
from bot.hexes import Hex
from bot.navmap import bases
from bot.navmap.bases import Base
from bot.near_misses import close_names, did_you_mean, near_misses
from bot.party import store as parties
from bot.party.model import Party
from bot.plain import escape, fold, listed, quote
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.polity import store as polities
from bot.polity.model import Polity
from bot.reply import Caller
from bot.starmap.model import Sector, System
from bot.tables import store as tables
from bot.tables.model import Table
from bot.wilderness import map_store
from bot.wilderness import store as regions
from bot.wilderness.ground import MAP
from bot.wilderness.model import Region

T = TypeVar("T")


def unknown(seat: Seat, what: str, typed: str, close: list[str], way: str) -> UserError:
    """Make the error for something that the campaign lacks, with the names that are `close` or else a `way` forward."""
    way = way if seat.services.offers_all_in(way) else "Choose one of those offered."
    where = f"**{seat.campaign}** has" if seat.campaign else "There is no campaign here, and so"
    return UserError(f"{where} no {what} called {quote(typed)}.{did_you_mean(close) or ' ' + way}")


def _not_among(names: list[str], typed: str, what: str, way: str) -> UserError:
    advice = did_you_mean(close_names(typed, names)) or f" {way}"
    return UserError(f"There is no {what} called {quote(typed)}.{advice}")


def pick(things: Mapping[str, T], typed: str, what: str, way: str) -> T:
    """Choose from a few things, by name."""
    for name, thing in things.items():
        if fold(name) == fold(typed):
            return thing
    raise _not_among(list(things), typed, what, way)


async def close_systems(seat: Seat, typed: str, least: int = 70) -> dict[str, System]:
    """The systems that may have been meant, by their labels or their bases'.

    `least` is how alike the names must be, up to 100.
    """
    keys, base_names = await seat.starmap.name_keys(), await bases.names(seat.scope)
    near = await asyncio.to_thread(
        lambda: near_misses(typed, [*dict.fromkeys([*keys, *map(fold, base_names)])], least)
    )
    close: dict[str, System] = {}
    for key in near:
        if found := await seat.starmap.matching(key):
            close[found[0].label] = found[0]
        else:
            close |= {base.label: base.system for base in (await bases.named(seat.scope, key))[:1]}
    return close


async def no_system(seat: Seat, typed: str, way: str = "`/system find` lists them.") -> UserError:
    """The error for a system that isn't there, with what may have been meant or else a `way` forward."""
    what = "system at that hex, or" if typed.strip().isdecimal() else "system"
    return unknown(seat, what, typed, list(await close_systems(seat, typed)), way)


async def base(seat: Seat, typed: str) -> Base | None:
    return await bases.find(seat.scope, typed, await seat.here())


async def system_or_none(seat: Seat, typed: str) -> System | None:
    """Find a system by its name or its hex, or else by the name of a base in it."""
    if found := await seat.starmap.find(typed):
        return found
    inside = await base(seat, typed)
    return replace(inside.system, named_in_secret=inside.hidden) if inside else None


async def system(seat: Seat, typed: str) -> System:
    """Find the system that was named, or refuse with near misses."""
    if found := await system_or_none(seat, typed):
        return found
    raise await no_system(seat, typed)


def explored(found: System) -> System:
    """Give a system back, unless its viewer knows no more than that it is there."""
    if found.is_blank:
        raise UserError(
            f"Nothing is known of {found} yet. Arriving there explores it, and so does `/sector reveal`."
        )
    return found


async def party(seat: Seat, typed: str) -> Party:
    """Find the party of that name, or refuse with the list."""
    seat.require_campaign()
    everyone = await parties.everyone(seat.scope)
    for each in everyone:
        if fold(each.name) == fold(typed):
            return each
    names = listed([f"**{escape(each.name)}**" for each in everyone])
    raise UserError(f"There is no party called {quote(typed)}. This campaign has {names}.")


async def for_party(services: Services, caller: Caller, typed: str | None) -> Caller:
    """Give the caller as they are, or acting for the party that they named."""
    if not typed:
        return caller
    named = await party(await services.seat(caller), typed)
    return replace(caller, party_id=named.key)


async def sector(seat: Seat, typed: str | None, around: System | None = None) -> Sector:
    """The sector named, or else that of `around`, the party's, or the only one."""
    seat.require_campaign()
    if around and around.sector_id is None:
        raise UserError(f"{around} is in no sector. A GM can place it with `/system edit sector hex`.")
    sectors = await seat.starmap.sectors()
    if typed is not None:
        named = pick({found.name: found for found in sectors}, typed, "sector", "`/sector list` shows them.")
        if around and around.sector_id != named.id:
            raise UserError(f"{around} is not in {named}. Leave `sector` out.")
        return named
    if (around := around or await seat.here()) and around.sector_id:
        return await seat.starmap.sector(around.sector_id)
    if not sectors:
        raise UserError(f"**{seat.campaign}** has no sector yet. A GM can roll one with `/sector create`.")
    if len(sectors) > 1:
        raise UserError(
            "This campaign has several sectors. Name one with `sector`; `/sector list` shows them."
        )
    return sectors[0]


class Spot(NamedTuple):
    sector: Sector
    hex: Hex
    hidden: bool  # so that a reply about it must be the GM's view
    system_id: int | None = None


async def spot(seat: Seat, typed: str, sector_name: str | None) -> Spot:
    """Find a system on a map, or an empty hex. A named sector settles which of several is meant."""
    found = await seat.starmap.matching(typed)
    if sector_name:
        found = [each for each in found if fold(each.sector_name) == fold(sector_name)]
    if not found and re.fullmatch(r" *[0-9]{3,4} *", typed):
        place, home = Hex.parse(typed), await sector(seat, sector_name)
        if not home.area.holds(place):
            raise UserError(f"{place} is outside {home}. Choose a hex from {home.area}.")
        return Spot(home, place, home.hidden)
    return await spot_of(seat, found[0] if len(found) == 1 else await system(seat, typed), sector_name)


async def spot_of(seat: Seat, found: System, sector_name: str | None = None) -> Spot:
    home = await sector(seat, sector_name, found)
    assert found.hex
    return Spot(home, found.hex, home.hidden or found.secret, found.id)


async def _close_places(seat: Seat, typed: str) -> list[str]:
    close = close_names(typed, [known.name for known in await regions.regions(seat.scope)])
    return close or list(await close_systems(seat, typed))


async def no_place(seat: Seat, typed: str) -> UserError:
    """Make the error for a place that isn't there, with what may have been meant."""
    advice = "Choose one of those offered, or leave `about` out."
    return unknown(seat, "place", typed, await _close_places(seat, typed), advice)


async def no_region(seat: Seat, typed: str) -> UserError:
    """Make the error for a region that isn't there, with what may have been meant."""
    what = "region or system" if seat.traits.in_space else "region"
    return unknown(
        seat, what, typed, await _close_places(seat, typed), "A GM can make one with `/region set`."
    )


async def region_or_none(seat: Seat, typed: str) -> Region | None:
    """Find the region of that name, or else the world of the system that answers to it."""
    if named := await regions.named(seat.scope, typed):
        return named
    if found := await system_or_none(seat, typed):
        return replace(await regions.of_system(seat.scope, explored(found)), hidden=found.secret)
    return None


async def region(seat: Seat, typed: str) -> Region:
    """Find the region or world that was named, or refuse with near misses."""
    if found := await region_or_none(seat, typed):
        return found
    raise await no_region(seat, typed)


async def hex_called(seat: Seat, region: Region, typed: str) -> Hex | None:
    """Find a hex by its name, or by its number with or without the name after it."""
    if number := re.fullmatch(r" *([0-9]{3,4})(?: .*)?", typed):
        return Hex.parse(number[1], from_zero=region.land == "imported")
    found = [
        each.hex
        for each in await map_store.named(seat.scope, region, typed, 10)
        if fold(each.name) == fold(typed)
    ]
    if len(found) > 1:
        raise UserError(
            f"More than one hex is called {quote(typed)}. Give its number: {', '.join(map(str, found))}."
        )
    return found[0] if found else None


async def hex_in(seat: Seat, region: Region, typed: str | None) -> Hex:
    """The hex that was named, or else the one that was reached."""
    if typed is None:
        return (await map_store.here(seat.scope, region)).hex
    if found := await hex_called(seat, region, typed):
        return found
    raise UserError(
        f"{quote(typed)} is not a hex of {region}. Give its name, or its column and row, from {MAP}."
    )


async def table(seat: Seat, typed: str) -> Table:
    """Find the campaign's table or a built-in one, or refuse with near misses."""
    if found := await tables.find(seat.scope, typed):
        return found
    raise _not_among(await tables.names(seat.scope), typed, "table", "`/table list` shows them.")


async def polity(seat: Seat, typed: str) -> Polity:
    """Find a polity that the caller knows by its name or a code, or refuse."""
    known = await polities.known(seat.scope)
    coded = (await polities.saved(seat.scope)).of(typed.strip())
    for each in known:
        if each.key == fold(typed):
            return each
    if coded and coded in known:
        return coded
    if len(in_any_case := [each for each in known if fold(typed) in map(fold, each.codes)]) == 1:
        return in_any_case[0]
    return pick(
        {each.name: each for each in known},
        typed,
        "polity",
        "`/polity list` shows them, and `/polity set` makes one.",
    )
