"""Finds what a user named, among the things that they may know of."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.encounter.ships import Setting
from bot.errors import UserError
from bot.hexes import Hex
from bot.navmap import bases
from bot.navmap import store as navmaps
from bot.navmap.bases import Base
from bot.navmap.model import NavMap
from bot.near_misses import close_names, did_you_mean, near_misses
from bot.party import store as parties
from bot.party.model import Party, with_parties
from bot.plain import escape, fold, listed, quote
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.polity import store as polities
from bot.polity.model import Polities, Polity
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
    way = way if seat.services.offers_all_in(way) else "Choose one of those offered."
    where = f"**{seat.campaign}** has" if seat.campaign else "There is no campaign here, and so"
    return UserError(f"{where} no {what} called {quote(typed)}.{did_you_mean(close) or ' ' + way}")


def pick(things: Mapping[str, T], typed: str, what: str, way: str) -> T:
    """Choose from a few things, by name."""
    for name, thing in things.items():
        if fold(name) == fold(typed):
            return thing
    raise UserError(
        f"There is no {what} called {quote(typed)}.{did_you_mean(close_names(typed, list(things))) or ' ' + way}"
    )


async def close_systems(seat: Seat, typed: str, least: int = 70) -> dict[str, System]:
    """The systems that may have been meant, by their labels or their bases'.

    `least` is how alike the names must be, up to 100.
    """
    keys, base_names = await seat.starmap.name_keys(), await bases.names(seat.scope)
    close: dict[str, System] = {}
    for key in await asyncio.to_thread(
        lambda: near_misses(typed, [*dict.fromkeys([*keys, *map(fold, base_names)])], least)
    ):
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
    return await bases.find(seat.scope, typed, await here(seat))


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
    return (
        replace(caller, party_id=(await party(await services.seat(caller), typed)).key) if typed else caller
    )


async def here(seat: Seat) -> System | None:
    """Give the system where the party or its ship is."""
    return (await seat.party()).system


async def navmap(seat: Seat, system: System, *, even_if_secret: bool = False) -> NavMap:
    """Give a system's map as the caller knows it, with the parties that are there."""
    charted = await navmaps.charted(seat.scope, system, even_if_secret=even_if_secret)
    return with_parties(
        (await seat.party()).marked_on(charted, system), system, await parties.everyone(seat.scope)
    )


async def setting(seat: Seat, system: System, belt: bool | None = None) -> Setting:
    """Give what a ship's errand depends on. Only a saved system is read against the campaign's polities."""
    known = await polities.saved(seat.scope) if system.id and system.allegiance else Polities([])
    holder = known.of(system.allegiance)
    has_belt = system.world.profile.size == 0 or (bool(system.world.belts) if belt is None else belt)
    return Setting(system, holder.name if holder else "", has_belt)


async def party_region(seat: Seat) -> Region | None:
    """Give the region that the party is in, or else its world as one, which may not be saved."""
    party = await seat.party()
    if party.region or party.system is None or party.system.is_blank:
        return party.region
    return await regions.of_system(seat.scope, party.system)


async def likely_region(seat: Seat) -> Region | None:
    """The region that the party is in or, failing that, the campaign's only one."""
    if region := await party_region(seat):
        return region
    known = await regions.regions(seat.scope)
    return known[0] if len(known) == 1 else None


async def require_here(seat: Seat) -> System:
    if found := await here(seat):
        return found
    raise UserError("The party is nowhere yet. A GM can place it with `/travel`.")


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
    if (around := around or await here(seat)) and around.sector_id:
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


async def region_again(seat: Seat, found: Region) -> Region:
    """Read again a region that was found before the write lock was taken."""
    if found.system:
        return await regions.of_system(seat.scope, await seat.starmap.system(found.system.id))
    return await regions.get(seat.scope, found.id)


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
    close = did_you_mean(close_names(typed, await tables.names(seat.scope)))
    raise UserError(f"There is no table called {quote(typed)}.{close or ' `/table list` shows them.'}")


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


async def is_blank(seat: Seat) -> bool:
    """Whether the campaign has neither a system nor a region."""
    return not (await seat.starmap.count() or await regions.regions(seat.scope))


async def may_roll_a_setting(seat: Seat) -> bool:
    """Whether *Roll a setting* would work, and give something that the host's commands can play."""
    return seat.is_gm and seat.services.offers_game(seat.game) and await is_blank(seat)
