"""/sector reroll."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.party import store as parties
from bot.plain import counted, listed, some
from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.play.sectors.names import with_unique_names
from bot.play.sectors.parts import Part, PartOptions, named_part, systems_in
from bot.polity import store as polities
from bot.polity.load_politics import load_politics
from bot.polity.territory import territory
from bot.reply import Caller, Reply
from bot.sector import store as sector_store
from bot.sector.rules import Density, Patch, roll_patch
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector
from bot.storage import journal
from bot.storage.payload import Payload

NewDensity = Literal["empty", "rift", "sparse", "normal", "dense"]

MAX_HEXES = 32 * 40

router = Router()


class RerollPartRequest(Payload, kind="reroll part"):
    options: PartOptions
    density: NewDensity


async def _without_parties(seat: Seat, part: Part) -> Part:
    if sum(len(places) for _, places in part.hexes) > MAX_HEXES:
        raise UserError(
            f"One edit rolls at most {MAX_HEXES:,} hexes. Give an `area`, or `around` and `distance`."
        )
    taken = {
        (party.system.sector_id, party.system.hex)
        for party in await parties.everyone(seat.scope)
        if party.system
    }
    return replace(
        part,
        hexes=[
            (each, {place for place in places if (each.id, place) not in taken})
            for each, places in part.hexes
        ],
    )


async def _capitals_among(seat: Seat, part: Part, going: list[int]) -> list[str]:
    capitals = {polity.capital_id for polity in (await polities.saved(seat.scope)).saved.values()}
    capitals |= {each.id for sector, _ in part.hexes for each in await seat.starmap.capitals(sector.id)}
    return sorted(map(str, (await seat.starmap.systems(each for each in going if each in capitals)).values()))


async def _secrecy(seat: Seat, sector: Sector, places: set[Hex]) -> Secrecy:
    """Make new worlds as secret as most of those that are there or, if there is none, of the sector's."""
    systems = await seat.starmap.in_area(sector.id, sector.area)
    there = [system for system in systems if system.hex in places] or systems
    return Secrecy(
        hidden=sector.hidden or 2 * sum(system.hidden for system in there) > len(there),
        unexplored=2 * sum(system.unexplored for system in there) > len(there),
    )


async def reroll(
    services: Services, caller: Caller, options: PartOptions, density: NewDensity | None
) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    whole = await named_part(seat, options)
    part, wanted = await _without_parties(seat, whole), density or seat.traits.density
    if not any(places for _, places in part.hexes):
        raise UserError("That is only the party's own system, which stays. Give a larger `distance`.")
    going = [system_id for each in part.hexes for system_id in await systems_in(seat, *each)]
    hexes = counted(sum(len(places) for _, places in part.hexes), "hex", "hexes")
    where = f"{hexes} of {part.where}"
    question = f"Empty {where}?" if wanted == "empty" else f"Roll {where} again, as `{wanted}`?"
    question += f" That deletes {counted(len(going), seat.traits.noun)}, with any maps, routes and GM notes."
    if capitals := await _capitals_among(seat, part, going):
        question += f" ⚠️ Capitals go too: {some(capitals)}."
    if part != whole:
        question += (
            " Any with a party stays." if (await seat.party()).one_of_several else " The party's own stays."
        )
    secrecies = {str(sector): await _secrecy(seat, sector, places) for sector, places in part.hexes}
    for kind in Secrecy._fields if wanted != "empty" else ():
        if unknown := [name for name, secrecy in secrecies.items() if getattr(secrecy, kind)]:
            question += (
                f" The new ones in {listed(unknown)} will be {kind}, as the players know little of it."
            )
    if options.around:  # by its hex, as it may be among those that go
        options = replace(options, around=str((await lookup.spot(seat, options.around, options.sector)).hex))
    request = await seat.keep(
        RerollPartRequest(replace(options, sector=part.sector.name), wanted), secret=True
    )
    return ask(question, "Empty" if wanted == "empty" else "Roll again", ids.RerollPart(request.id))


@dataclass(frozen=True)
class _Rolled:
    sector: Sector
    places: set[Hex]
    patch: Patch
    secrecy: Secrecy


async def _allegiances(seat: Seat, sector: Sector, places: set[Hex]) -> dict[Hex, str]:
    """The code for each hex that a polity holds: the one that it uses most in this sector."""
    known = await load_politics(seat.scope, await seat.starmap.frame(sector), Area.around(places))
    held = await seat.services.workers.for_hexes(len(places)).run(seat.caller.tenant, territory, known)
    codes = {polity.key: polity.codes[0] for polity in known.polities if polity.codes}
    saved = await polities.saved(seat.scope)
    for code, _ in reversed((await polities.codes_in_use(seat.scope, sector)).most_common()):
        codes |= dict.fromkeys(saved.among([code]), code)
    keys = {place: known.polities[index].key for place, index in held.items()}
    return {place: codes[key] for place, key in keys.items() if key in codes}


async def _roll(seat: Seat, sector: Sector, places: set[Hex], density: Density | None) -> _Rolled:
    """Roll new systems for these hexes of a sector.

    A sector that has tunnels gets more, and one that has UWPs gets those.
    """
    sample = await seat.starmap.in_area(sector.id, sector.area)
    staying = [system.hex for system in sample if system.hex and system.hex not in places]
    worlds = any(system.world.uwp for system in sample) if sample else seat.traits.main_worlds
    tunnels = bool(await seat.starmap.tunnels_in(sector.id, sector.area))
    pool = seat.services.workers.for_hexes(len(places) + len(staying) * tunnels)
    patch = await pool.run(
        seat.caller.tenant, roll_patch, sorted(places), density, staying, worlds=worlds, tunnels=tunnels
    )
    secrecy = await _secrecy(seat, sector, places)
    # A world that the players see mustn't show them a polity that they don't know.
    codes = (
        await _allegiances(seat if any(secrecy) else seat.players, sector, places) if patch.systems else {}
    )
    systems = [
        replace(system, extras={"Allegiance": codes[system.hex]}) if system.hex in codes else system
        for system in patch.systems
    ]
    return _Rolled(sector, places, replace(patch, systems=systems), secrecy)


async def _save(seat: EditSeat, rolled: _Rolled) -> None:
    sector, patch = rolled.sector, rolled.patch
    await edits.delete_systems(seat.scope, await systems_in(seat, sector, rolled.places))
    await sector_store.delete_lanes_to(seat.scope, sector, rolled.places)
    systems = await with_unique_names(seat, patch.systems, DiceSource())
    await edits.add_systems(seat.scope, sector, edits.new_rows(systems), rolled.secrecy)
    await edits.add_tunnels_by_hex(seat.scope, sector, edits.tunnel_rows(patch.tunnels))


@router.click(ids.RerollPart, heavy=True)
async def confirm(services: Services, caller: Caller, click: ids.RerollPart) -> Reply:
    reading = await services.seat(caller)
    campaign = reading.require_gm()
    kept = await reading.result(RerollPartRequest, click.request_id)
    reading.require_say(kept)
    rolled_at, density = await journal.revision(reading.sql, campaign.id), kept.data.density
    part = await _without_parties(reading, await named_part(reading, kept.data.options))
    rolled = [await _roll(reading, *each, None if density == "empty" else density) for each in part.hexes]
    async with services.edit(caller, once=click.request_id) as seat:
        if await journal.revision(seat.sql, campaign.id) != rolled_at:
            raise UserError("The campaign was edited meanwhile, so nothing was saved. Tap it again.")
        for each in rolled:
            await _save(seat, each)
        new = counted(sum(len(each.patch.systems) for each in rolled), f"new {seat.traits.noun}")
        done = seat.log(
            f"Emptied part of {part.where}"
            if density == "empty"
            else f"Rolled part of {part.where} again: {new}"
        )
    view = ids.SectorMap(part.sector.id, *(part.area.grown(2) if kept.data.options.around else part.area))
    return done.reply(
        showing=await show(done.seat, view, private=True, hidden=any(each.secrecy.hidden for each in rolled))
    ).replacing()
