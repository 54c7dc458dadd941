"""/system: a GM adds, edits and deletes."""

from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.navmap.gaps import gap_warning, gaps_around
from bot.plain import clean_text, counted, fold, listed, quote
from bot.play.core import ids, land, lookup
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.text_results import keep_throws
from bot.play.core.views import ask, show
from bot.polity import store as polities
from bot.polity.model import has_polity, is_code, is_non_aligned, power_of
from bot.reply import Caller, Reply, small
from bot.sector import store as sector_store
from bot.sector.files.fields import MAX_FIELD, clean_codes, parse_pbg
from bot.starmap import edits
from bot.starmap.model import System
from bot.starmap.names import system_name
from bot.wilderness import store as regions
from bot.world.model import Bases, World, Zone
from bot.world.rules import roll_world
from bot.world.uwp import parse_uwp

_CLEAR = ("-", "none")

router = Router()


@dataclass(frozen=True)
class Changes:
    """What a GM typed to change in a system. None leaves a field as it is."""

    name: str | None = None
    uwp: str | None = None
    bases: Bases | None = None
    pirate_base: bool | None = None
    zone: Zone | None = None
    pbg: str | None = None
    trade_codes: str | None = None
    capital: bool | None = None
    sector: str | None = None
    hex: str | None = None
    description: str | None = None
    gm_notes: str | None = None
    allegiance: str | None = None
    hidden: bool | None = None
    unexplored: bool | None = None


def _trade_codes(typed: str) -> str | None:
    """Read typed trade codes. `auto` gives None, which makes them follow the UWP."""
    if len(typed) > MAX_FIELD:
        raise UserError(f"Shorten `trade_codes` to {MAX_FIELD} characters.")
    if fold(typed) == "auto":
        return None
    return "" if fold(typed) in _CLEAR else clean_codes(typed)


def typed_text(typed: str) -> str:
    """Clean a description or a GM's notes. A dash clears it."""
    return "" if typed.strip() == "-" else clean_text(typed)


def _world(world: World, changes: Changes, dice: DiceSource) -> World:
    if changes.uwp is not None:
        if fold(changes.uwp) == "roll":
            world = roll_world(dice)
        elif fold(changes.uwp) in _CLEAR:
            world = World()
        else:
            world = replace(world, uwp=str(parse_uwp(changes.uwp)))
    if changes.bases is not None:
        world = world.with_bases(changes.bases)
    if changes.pirate_base is not None:
        world = world.with_pirate(changes.pirate_base)
    if changes.pbg is not None:
        world = replace(world, pbg="" if fold(changes.pbg) in _CLEAR else parse_pbg(changes.pbg))
    if changes.trade_codes is not None:
        world = replace(world, codes=_trade_codes(changes.trade_codes))
    return replace(world, zone=changes.zone or world.zone)


async def _placed(seat: Seat, system: System, changes: Changes, dice: DiceSource) -> System:
    """Give a system the sector and hex that were typed, or a free hex at random. A dash takes it off the map."""
    if "-" in (changes.sector, changes.hex):
        if not system.name:
            raise UserError("That system is known only by its hex. Give it a `name` as well.")
        if any(not twin.hex and twin.id != system.id for twin in await seat.starmap.matching(system.name)):
            raise UserError(f"Another {system} is already off the map. Give this one a new `name` as well.")
        return replace(system, sector_id=None, hex=None)
    staying = system if changes.sector is None and system.sector_id else None
    sector = await lookup.sector(seat, changes.sector, staying)
    taken = {
        place: other
        for place, other in (await seat.starmap.ids_by_hex(sector.id)).items()
        if other != system.id
    }
    if changes.hex is not None:
        place = Hex.parse(changes.hex)
    elif system.hex and system.sector_id == sector.id:
        place = system.hex
    elif free := [place for place in sector.area.hexes() if place not in taken]:
        place = dice.ours.pick(free)
    else:
        raise UserError(f"Every hex of {sector} is taken. Choose another sector.")
    if not sector.area.holds(place):
        raise UserError(f"{place} is outside {sector}. Choose a hex from {sector.area}.")
    if place in taken:
        raise UserError(
            f"{place} already holds {await seat.starmap.system(taken[place])}. Choose an empty hex."
        )
    extras = {column: value for column, value in system.extras.items() if column not in ("Sector", "SS")}
    # A system that players know of would show them its sector.
    hidden = system.hidden or (sector.hidden and sector.id != system.sector_id)
    return replace(system, sector_id=sector.id, hex=place, extras=extras, hidden=hidden)


async def _allegiance(seat: Seat, typed: str) -> str:
    """The code for a polity's name or code, or for none."""
    if fold(typed) in _CLEAR or (is_non_aligned(typed) and not typed.startswith("Na")):
        return "Na"
    if len(typed) in (2, 4) and is_code(typed) and (not has_polity(typed) or power_of(typed)):
        return typed
    polity = await lookup.polity(seat, typed)
    if not (polity.codes or polity.id):  # its file has names for allegiances
        return polity.name
    if not polity.codes:
        raise UserError(f"**{polity}** has no code for its worlds yet. `/polity set` gives it one.")
    return typed if typed in polity.codes else polity.codes[0]


async def _changed(seat: Seat, system: System, changes: Changes, dice: DiceSource) -> System:
    if changes.name is not None:
        name = system_name(changes.name)
        if fold(name) != fold(system.name) and await seat.starmap.name_keys([fold(name)]):
            raise UserError(
                f"There is already a system called {quote(name)}. Choose another name, or use `/system edit`."
            )
        system = replace(system, name=name)
    if changes.sector is not None or changes.hex is not None:
        system = await _placed(seat, system, changes, dice)
    if changes.allegiance is not None:
        system = replace(
            system, extras=system.extras | {"Allegiance": await _allegiance(seat, changes.allegiance.strip())}
        )
    return replace(
        system,
        world=_world(system.world, changes, dice),
        description=system.description if changes.description is None else typed_text(changes.description),
        gm_notes=system.gm_notes if changes.gm_notes is None else typed_text(changes.gm_notes),
        hidden=system.hidden if changes.hidden is None else changes.hidden,
        unexplored=system.unexplored if changes.unexplored is None else changes.unexplored,
    )


async def _cut_routes(seat: EditSeat, leaving: System) -> int:
    """Delete the routes to a system's hex, and give how many there were.

    A route is drawn between two hexes, so it can't follow a world.
    """
    if not leaving.hex:
        return 0
    return await sector_store.delete_lanes_to(
        seat.scope, await seat.starmap.sector(leaving.sector_id), {leaving.hex}
    )


async def _capitals(seat: Seat, system: System) -> list[System]:
    """The capitals of the sector that a system is in, if it is in one."""
    return await seat.starmap.capitals(system.sector_id) if system.sector_id else []


async def _card(seat: Seat, system: System) -> Reply:
    return await show(seat, ids.SystemCard(system.id), private=True, hidden=system.secret)


async def add(
    services: Services, caller: Caller, changes: Changes, seed: str | None, rolls: str | None
) -> Reply:
    dice = DiceSource(seed, rolls)
    async with services.edit(caller, starts=True) as seat:
        if changes.uwp is None and changes.description is None and (seat.traits.main_worlds or dice.scripted):
            changes = replace(changes, uwp="roll")
        system = await _changed(seat, System(""), changes, dice)
        system = await edits.add_system(seat.scope, system)
        reply = await _card(seat, system)
        if throws := dice.finish():
            reply = reply.with_buttons(*await keep_throws(seat, throws)).with_text(after=small(dice.origin))
        return seat.log(f"Added {system}").reply(showing=reply)


def _change_told(field: str, value: object) -> str:
    if field in ("hidden", "unexplored"):
        return f"now {field}" if value else f"no longer {field}"
    return field.replace("_", " ")


async def edit(services: Services, caller: Caller, typed: str, changes: Changes) -> Reply:
    async with services.edit(caller) as seat:
        before = await lookup.system(seat, typed)
        if (changes.name or changes.hidden is not None) and not await seat.starmap.matching(typed):
            raise UserError(
                f"{quote(typed)} is a base in {before}. `/point edit` renames or hides a base. "
                "For the system, give its own name."
            )
        fields = [_change_told(field, value) for field, value in vars(changes).items() if value is not None]
        if not fields:
            return (await _card(seat, before)).with_text(
                "Give an option to change, or use *Edit* on the GM view."
            )
        gaps = await gaps_around(seat.scope, before)
        system = await _changed(seat, before, changes, DiceSource())
        has_moved = (system.sector_id, system.hex) != (before.sector_id, before.hex)
        cut = await _cut_routes(seat, before) if has_moved else 0
        await edits.save_systems(seat.scope, system)
        capitals, known_capitals = await _capitals(seat, system), await _capitals(seat.players, system)
        if changes.capital is not None or (system.capital and system.sector_id != before.sector_id):
            system = await edits.make_capital(seat.scope, system, changes.capital is not False)
        if changes.uwp is not None and (region := await regions.of_system(seat.scope, system)).id:
            # The world may have lost or gained its water.
            await land.follow_its_world(seat, region)
            await regions.reread_week(seat.scope, region, from_day=region.today)
        done = seat.log(f"Edited {system}: {listed(fields)}")
    staying = {system.id, *(each.id for each in await _capitals(done.seat, system))}
    details = [f"{each} is no longer the sector's capital." for each in capitals if each.id not in staying]
    if not (system.known or before.capital) and known_capitals != await _capitals(done.seat.players, system):
        details = [
            f"⚠️ The players can see that {known_capitals[0]} is no longer the capital, and none takes its place."
        ]
    if cut:
        details.append(f"That removed {counted(cut, 'route')} to its old hex. `/system link` draws new ones.")
    if system.allegiance != before.allegiance and await polities.is_bordered(done.seat.scope, system):
        details.append("The borders on the map stay as they are. `/polity claim` moves them.")
    if system.hidden and not before.hidden:
        if changes.hidden is None:
            details.append(
                "It is now hidden, as its new sector is. `hidden:False` would show the players both."
            )
        details.append(await gap_warning(done.seat.scope, system, gaps))
    return done.reply(*details, showing=await _card(done.seat, system))


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    seat = await services.seat(caller)
    campaign = seat.require_gm()
    system = await lookup.system(seat, typed)
    question = f"Delete {system} from **{campaign}**, with its nav map, tunnels and notes?"
    return ask(question, "Delete", ids.DeleteSystem(system.id))


@router.click(ids.DeleteSystem, heavy=True)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteSystem) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        system = await seat.starmap.system(click.system_id)
        await _cut_routes(seat, system)
        await edits.delete_systems(seat.scope, [system.id])
        return seat.log(f"Deleted {system}").reply().replacing()
