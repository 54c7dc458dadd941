"""Finds a sector by its name, and keeps new names apart from those that are saved."""

from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import fold, quote
from bot.play.core.seats import Seat
from bot.starmap.model import Sector, System
from bot.starmap.names import new_name


async def named(seat: Seat, name: str) -> Sector | None:
    return next((sector for sector in await seat.starmap.sectors() if fold(sector.name) == fold(name)), None)


async def check_unused(seat: Seat, name: str) -> None:
    if await named(seat, name):
        raise UserError(f"There is already a sector called {quote(name)}. Choose another name.")


async def with_unique_names(seat: Seat, systems: list[System], dice: DiceSource) -> list[System]:
    """Rename the systems whose names the campaign already has, without reading all of its names."""
    taken = {fold(system.name) for system in systems}
    fresh = set(taken)
    while clashes := set(await seat.starmap.name_keys(fresh)):
        renamed = {key: new_name(dice, taken) for key in sorted(clashes)}
        systems = [replace(s, name=renamed[fold(s.name)]) if fold(s.name) in renamed else s for s in systems]
        fresh = set(map(fold, renamed.values()))
    return systems
