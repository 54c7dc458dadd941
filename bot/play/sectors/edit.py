"""/sector create, reveal and delete."""

import math
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import MAX_SECTOR_NAME, clean_name, counted, fold, numbered_name, quote
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.text_results import keep_throws
from bot.play.core.views import ask, show
from bot.play.sectors.parts import Part, PartOptions, named_part
from bot.polity import store as polities
from bot.polity.model import Polity, new_code
from bot.polity.rules import Grown
from bot.reply import Caller, Reply
from bot.sector.rules import SIZES, Density, RolledSector, Size, roll_sector
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector, System
from bot.starmap.names import new_name

router = Router()


async def named(seat: Seat, name: str) -> Sector | None:
    return next((sector for sector in await seat.starmap.sectors() if fold(sector.name) == fold(name)), None)


async def check_unused(seat: Seat, name: str) -> None:
    if await named(seat, name):
        raise UserError(f"There is already a sector called {quote(name)}. Choose another name.")


async def whole_map(seat: Seat, sector_id: int) -> Reply:
    """Show all of a sector, privately."""
    sector = await seat.starmap.sector(sector_id)
    return await show(seat, ids.SectorMap(sector.id, *sector.area), private=True, hidden=sector.hidden)


async def with_unique_names(seat: Seat, systems: list[System], dice: DiceSource) -> list[System]:
    """Rename the systems whose names the campaign already has, without reading all of its names."""
    taken = {fold(system.name) for system in systems}
    fresh = set(taken)
    while clashes := set(await seat.starmap.name_keys(fresh)):
        renamed = {key: new_name(dice, taken) for key in sorted(clashes)}
        systems = [replace(s, name=renamed[fold(s.name)]) if fold(s.name) in renamed else s for s in systems]
        fresh = set(map(fold, renamed.values()))
    return systems


@dataclass(frozen=True)
class SectorOptions:
    """How to roll a sector. An option that is None is as the campaign's game has it."""

    density: Density | None = None
    size: Size = "sector"
    tunnels: bool | None = None
    worlds: bool | None = None
    polities: int = 0


async def roll(seat: Seat, options: SectorOptions, dice: DiceSource) -> RolledSector:
    traits, pool = seat.traits, seat.services.workers.for_hexes(math.prod(SIZES[options.size]))
    tunnels = traits.tunnels if options.tunnels is None else options.tunnels
    worlds = traits.main_worlds if options.worlds is None else options.worlds
    density = options.density or traits.density
    return await pool.run(
        seat.caller.tenant,
        roll_sector,
        options.size,
        density,
        tunnels,
        dice.seed,
        dice.rolls,
        worlds,
        options.polities,
    )


async def save(seat: EditSeat, name: str, rolled: RolledSector, dice: DiceSource, secrecy: Secrecy) -> Sector:
    await check_unused(seat, name)
    sector = await edits.add_sector(
        seat.scope, name, *SIZES[rolled.size], rolled.origin, hidden=secrecy.hidden
    )
    renaming = DiceSource(None if dice.seed is None else f"{dice.seed}\nsector {sector.name}")
    systems = await with_unique_names(seat, rolled.systems, renaming)
    await edits.add_systems(seat.scope, sector, edits.new_rows(systems), secrecy)
    await edits.add_tunnels_by_hex(seat.scope, sector, edits.tunnel_rows(rolled.tunnels))
    if rolled.polities:
        await _found_polities(
            seat, sector, rolled.polities, {system.hex: system.name for system in systems if system.hex}
        )
    return sector


async def _found_polities(seat: EditSeat, sector: Sector, grown: list[Grown], names: dict[Hex, str]) -> None:
    saved = await polities.saved(seat.scope)
    ids_by_hex = await seat.starmap.ids_by_hex(sector.id)
    taken = await polities.taken_codes(seat.scope)
    founded = []
    for each in grown:
        name = numbered_name(each.form.format(names[each.capital]), saved.saved)
        taken.add(code := new_code(name, taken))
        founded.append(Polity(name, (code,), capital_id=ids_by_hex[each.capital]))
        await polities.set_allegiance(seat.scope, sector, each.worlds, code)
    await polities.save(seat.scope, founded)


async def create(
    services: Services, caller: Caller, typed: str, options: SectorOptions, dice: DiceSource, secrecy: Secrecy
) -> Reply:
    name = clean_name(typed, MAX_SECTOR_NAME)
    rolled = await roll(await services.seat_to_save(caller), options, dice)
    async with services.edit(caller, starts=True) as seat:
        sector = await save(seat, name, rolled, dice, secrecy)
        rolls = await keep_throws(seat, rolled.throws)
        done = seat.log(f"Created {sector}: {counted(len(rolled.systems), seat.traits.noun)}")
    return done.reply(showing=(await whole_map(done.seat, sector.id)).with_buttons(*rolls))


async def _only_sector_with_secrets(seat: Seat) -> str | None:
    """The name of the only sector with hidden or unexplored systems, if there is just one.

    A bare reveal must mean that sector, wherever the party is.
    """
    hiding = [
        sector.name
        for sector in await seat.starmap.sectors()
        if await seat.starmap.ids_by_hex(sector.id, only_secret=True)
    ]
    return hiding[0] if len(hiding) == 1 else None


async def reveal(services: Services, caller: Caller, options: PartOptions) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    named = options.sector or options.around
    part = await named_part(
        seat, options if named else replace(options, sector=await _only_sector_with_secrets(seat))
    )
    if options != PartOptions():
        return await _reveal(services, caller, part)
    kind = (
        "hidden or unexplored" if await seat.starmap.count(part.sector.id, only_unexplored=True) else "hidden"
    )
    worlds = counted(len(await _to_reveal(seat, part)), f"{kind} {seat.traits.noun}")
    question = f"Reveal all of {part.sector}, with its {worlds}? For a part of it, give `area` or `around`."
    return ask(question, "Reveal", ids.RevealSector(part.sector.id))


async def _to_reveal(seat: Seat, part: Part) -> list[int]:
    found = [
        system_id
        for sector, places in part.hexes
        for place, system_id in (await seat.starmap.ids_by_hex(sector.id, only_secret=True)).items()
        if place in places
    ]
    if not (found or part.sector.hidden):
        raise UserError(
            f"Nothing is hidden there, in {part.sector}. *GM view* on `/sector show` marks what is."
        )
    return found


async def _reveal(services: Services, caller: Caller, part: Part) -> Reply:
    async with services.edit(caller, once=caller.click, play=True) as seat:
        sector = await seat.starmap.sector(part.sector.id)
        found = await _to_reveal(seat, replace(part, sector=sector))
        await edits.reveal_systems(seat.scope, found)
        await edits.reveal_sector(seat.scope, sector)
        done = seat.log(f"Revealed {counted(len(found), seat.traits.noun)} in {sector}")
    return done.reply(showing=await show(done.seat, ids.SectorMap(sector.id, *part.area), private=True))


@router.click(ids.RevealSector, heavy=True)
async def confirm_reveal(services: Services, caller: Caller, click: ids.RevealSector) -> Reply:
    seat = (await services.seat(caller)).gms
    sector = await seat.starmap.sector(click.sector_id)
    return (await _reveal(services, caller, await named_part(seat, PartOptions(sector.name)))).replacing()


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    sector = await lookup.sector(seat, typed)
    worlds = counted(await seat.starmap.count(sector.id), seat.traits.noun)
    question = f"Delete {sector} from **{seat.campaign}**, with its {worlds} and their maps and notes?"
    if (await edits.one_deletion(seat.scope, sector))[1]:
        question += (
            "\n⚠️ It is so large that this takes several taps, and undo may not bring all of it back. "
            "`/campaign export` gives you a copy first."
        )
    return ask(question, "Delete", ids.DeleteSector(sector.id))


@router.click(ids.DeleteSector, heavy=True)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteSector) -> Reply:
    async with services.edit(caller) as seat:
        sector = await seat.starmap.sector(click.sector_id)
        await seat.claim(f"{caller.click} {await seat.starmap.count(sector.id)}")
        here = await polities.present_in(seat.scope, sector)
        left = await edits.delete_sector(seat.scope, sector)
        gone = here - await polities.present_in(seat.scope) if here else set()
        await polities.delete(seat.scope, gone)
        if not left:
            also = f"With it went {counted(len(gone), 'polity', 'polities')} that held nothing else."
            return seat.log(f"Deleted the sector {sector}").reply(also if gone else "").replacing()
        rest = f"It is too large for one edit, and has {counted(left, seat.traits.noun)} left."
        reply = seat.log(f"Deleted part of the sector {sector}").reply(rest)
        return reply.with_buttons(button("Delete", click, "danger")).replacing()
