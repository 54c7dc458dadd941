"""/sector create."""

import math
from dataclasses import dataclass

from bot.dice.source import DiceSource
from bot.hexes import Hex
from bot.plain import MAX_SECTOR_NAME, clean_name, counted, numbered_name
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.text_results import keep_throws
from bot.play.sectors.names import check_unused, with_unique_names
from bot.play.sectors.show import whole_map
from bot.polity import store as polities
from bot.polity.model import Polity, new_code
from bot.polity.rules import Grown
from bot.reply import Caller, Reply
from bot.sector.rules import SIZES, Density, RolledSector, Size, roll_sector
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector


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
