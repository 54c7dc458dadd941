"""Rolls a saved system's nav map, with the tunnels and the rank that its options ask for."""

import re
from dataclasses import dataclass

from bot.atlas import edits
from bot.atlas.model import MAX_TUNNELS, System
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.rules import roll_navmap
from bot.plain import fold
from bot.play.game import Seat
from bot.play.systems import make_capital, system_name


@dataclass(frozen=True)
class MapOptions:
    jumps: str | None = None
    in_system: int | None = None
    capital: bool | None = None
    seed: str | None = None
    rolls: str | None = None

    @property
    def given(self) -> bool:
        return self != MapOptions()

    @property
    def count(self) -> int | None:
        return int(self.jumps) if self.jumps and re.fullmatch(r"\s*-?\d{1,9}\s*", self.jumps) else None

    @property
    def neighbours(self) -> list[str]:
        typed = [] if self.count is not None else (self.jumps or "").split(",")
        names = {fold(name): name.strip() for name in typed if fold(name)}
        if len(names) > MAX_TUNNELS:
            raise UserError(f"A system has at most {MAX_TUNNELS} tunnels. List fewer in `jumps`.")
        return list(names.values())


async def saved_or_new(seat: Seat, typed: str, *, hidden: bool = False) -> System:
    """The saved system of that name, or else a new one that is only a name."""
    return await seat.atlas.find(typed) or await edits.add_system(
        seat.atlas, System(system_name(typed), hidden=hidden)
    )


async def link_by_name(seat: Seat, system: System, names: list[str]) -> list[System]:
    neighbours = [await saved_or_new(seat, name, hidden=system.hidden) for name in names]
    if any(neighbour.id == system.id for neighbour in neighbours):
        raise UserError(f"{system} can't be its own neighbour. For a jump within it, use `in_system:1`.")
    await edits.add_tunnels(seat.atlas, [(system.id, neighbour.id) for neighbour in neighbours])
    return neighbours


async def roll_and_save(seat: Seat, system: System, options: MapOptions) -> bool:
    """Roll a system's map, over any that it had. Tells whether the options would give a secret away."""
    named = await link_by_name(seat, system, options.neighbours)
    if options.capital is not None:
        system = await make_capital(seat, system, options.capital)
    order = {neighbour.id: place for place, neighbour in enumerate(named)}
    exits = sorted(await seat.atlas.exits_of(system), key=lambda way: order.get(way.system_id, len(order)))
    old = [point for point in await store.points(seat.atlas, system) if not point.hidden]
    count = options.count
    if old and options.jumps is None:
        count = min(MAX_TUNNELS, len(exits) + sum(point.uncharted for point in old))
    pairs = (
        sum(point.pair is not None for point in old) // 2 if options.in_system is None else options.in_system
    )
    dice = DiceSource(options.seed, options.rolls)
    points = roll_navmap(dice, system.label, exits, count, pairs, capital=system.capital)
    await store.save(seat.atlas, system, points, dice.origin, dice.finish())
    await store.settle(seat.atlas, [system.id])
    return dice.scripted or (options.jumps is not None and any(way.hidden for way in exits))
