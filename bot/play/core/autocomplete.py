"""Autocomplete. Each function offers only what the caller may know."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from bot.campaign import store as campaign_store
from bot.dice import store as dice_store
from bot.errors import UserError
from bot.hyperspace import store as battle_store
from bot.navmap import bases
from bot.navmap import store as navmaps
from bot.navmap.choices import TYPES
from bot.navmap.model import chart
from bot.party import store as party_store
from bot.plain import fold
from bot.play.core import lookup, whereabouts
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.polity import store as polity_store
from bot.polity.model import COLOURS
from bot.reply import Caller
from bot.sector.areas import parts
from bot.starmap import suggestions
from bot.starmap.model import System
from bot.tables import store as table_store
from bot.tallies import store as tally_store
from bot.wilderness import map_store
from bot.wilderness import store as region_store
from bot.wilderness.model import Region
from bot.wilderness.rules import LANDMARKS, TERRAINS
from bot.wilderness.terrain import KINDS
from bot.wilderness.text import hex_label
from bot.world.remarks import NAMES

LIMIT = 25
_LONGEST = 100  # characters of a suggestion
_RECENT_ROLLS, _NEAREST = 100, 10

Options: TypeAlias = Mapping[str, Any]  # the command's other options, as far as they are typed
Suggester: TypeAlias = Callable[[Services, Caller, str, Options], Awaitable[list[str]]]


def among(names: Iterable[str], typed: str) -> list[str]:
    key = fold(typed)
    return sorted(
        (name for name in names if key in fold(name)), key=lambda name: not fold(name).startswith(key)
    )


async def systems(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    found = await suggestions.suggest(seat.starmap, typed, LIMIT, await seat.here())
    if fold(typed) and len(found) < LIMIT:
        found += [base.label for base in await bases.starting_with(seat.scope, typed, _NEAREST)]
    return found


async def facilities(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among(await bases.facilities(seat.scope), typed)


async def neighbours(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest systems for the last name of a list."""
    before, comma, last = typed.rpartition(",")
    if last.strip().isdecimal():
        return []
    return [f"{before}{comma} {name}".strip() for name in await systems(services, caller, last, options)]


async def sectors(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among((sector.name for sector in await seat.starmap.sectors()), typed)


async def areas(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    with suppress(UserError):
        sector = await lookup.sector(seat, options.get("sector"))
        return among([*parts(sector.area, sector.subsectors), "All"], typed)
    return []


async def _named_regions(seat: Seat, typed: str) -> list[str]:
    return among((each.name for each in await region_store.regions(seat.scope) if not each.system), typed)


async def regions(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return await _named_regions(seat, typed) + await systems(services, caller, typed, options)


async def _hexes_of(seat: Seat, region: Region | None, typed: str) -> list[str]:
    """Suggest hexes of a region: the one that was reached, and those with names."""
    if not (region and region.id):
        return []
    here = among([hex_label(await map_store.here(seat.scope, region))], typed)
    named = await map_store.named(seat.scope, region, typed, _NEAREST)
    return list(dict.fromkeys([*here, *map(hex_label, named)]))


async def _hexes_nearby(seat: Seat, typed: str) -> list[str]:
    """Suggest hexes with their region's name: of the region whose name was typed first, or else of the party's."""
    for region in await region_store.regions(seat.scope):
        if not region.system and fold(typed).startswith(fold(region.name)):
            typed = fold(typed).removeprefix(fold(region.name)).strip()
            break
    else:
        if (own := (await seat.party()).region) is None:
            return []
        region = own
    return [f"{region.name} {label}"[:_LONGEST] for label in await _hexes_of(seat, region, typed)]


async def terrains(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest our terrains and the GM's own. The source's locales come once something is typed."""
    seat = await services.seat(caller)
    return among([*await _terrains(seat), *(TERRAINS if typed else ())], typed)


async def _terrains(seat: Seat) -> list[str]:
    return [*KINDS, *(await map_store.own_terrains(seat.scope) if seat.secrets else ())]


async def landmarks(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return among([*LANDMARKS, "none"], typed)


async def hexes(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    with suppress(UserError):
        named = options.get("region")
        region = await (lookup.region_or_none(seat, named) if named else whereabouts.likely_region(seat))
        return await _hexes_of(seat, region, typed)
    return []


async def note_places(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest places for a note: the bases or hexes where the party is, and then regions and systems."""
    seat, nearby = await services.seat(caller), []
    if here := await seat.here():
        known = chart(here.label, await navmaps.points(seat.scope, here), secrets=seat.secrets).points
        nearby = [
            f"{point.name} ({here.label})"
            for point in known
            if point.kind == "base" and point.name not in ("", here.label)
        ]
    return (
        await _hexes_nearby(seat, typed)
        + among(nearby, typed)
        + await regions(services, caller, typed, options)
    )


async def sites(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest sectors, regions and systems, and terrains and hexes where the campaign has regions."""
    seat, places = await services.seat(caller), await regions(services, caller, typed, options)
    ground = []
    if await _named_regions(seat, ""):
        ground = among(await _terrains(seat), typed) + await _hexes_nearby(seat, typed)
    return await sectors(services, caller, typed, options) + places[:_NEAREST] + ground + places[_NEAREST:]


async def polities(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among((each.name for each in await polity_store.known(seat.scope)), typed)


async def colours(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return among(COLOURS, typed)


async def tables(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among(await table_store.names(seat.scope), typed)


async def _points_of(seat: Seat, system: System, typed: str) -> list[str]:
    navmap = await navmaps.charted(seat.scope, system)
    return among(
        (f"{point.square} {point.tag}: {navmap.describe(point)}"[:_LONGEST] for point in navmap.points), typed
    )


async def points(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    with suppress(UserError):
        if system := await lookup.system_or_none(seat, options.get("system") or ""):
            return await _points_of(seat, system, typed)
    return []


async def point_types(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return among(TYPES, typed)


async def destinations(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest the nearest systems, the regions, the points of the party's system, and then the other systems."""
    with suppress(UserError):
        caller = await lookup.for_party(services, caller, options.get("party"))
    seat = await services.seat(caller)
    found = await systems(services, caller, typed, options)
    here = await seat.here()
    own_points = await _points_of(seat, here, typed) if here else []
    return [
        *found[:_NEAREST],
        *await _named_regions(seat, typed),
        *await _hexes_nearby(seat, typed),
        *own_points,
        *found[_NEAREST:],
    ]


async def parties(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among((each.name for each in await party_store.everyone(seat.scope)), typed)


async def tallies(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    return among((each.name for each in await tally_store.tallies(seat.scope)), typed)


async def battles(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return await battle_store.names(services.db.reader, caller, typed, LIMIT)


async def campaigns(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    return among(
        (found.name for found in await campaign_store.on_server(services.db.reader, caller.server_id)), typed
    )


async def deleted_campaigns(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    deleted = await campaign_store.on_server(services.db.reader, caller.server_id, deleted=True)
    return among((found.name for found in deleted), typed)


async def trade_codes(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest an ending for the last of the codes, which have commas between them."""
    *earlier, last = (part.strip() for part in typed.split(","))
    return [", ".join([*earlier, name]) for name in among(NAMES.values(), last)]


async def macros(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    seat = await services.seat(caller)
    own = await dice_store.macros(seat.sql, caller.user_id)
    return among([*own, *await dice_store.shared_macros(seat.sql, seat.campaign_id)], typed)


async def rolls(services: Services, caller: Caller, typed: str, options: Options) -> list[str]:
    """Suggest macros and the caller's recent rolls. What was typed comes first, or Enter would send `1d20+5` for `1d20`."""
    past = await services.history.newest(_RECENT_ROLLS, user_id=caller.user_id)
    recent = among(dict.fromkeys(roll.typed for roll in past), typed)
    found = await macros(services, caller, typed, options) + recent
    return [typed.strip(), *found] if found and typed.strip() else found
