"""Rolls a saved system's nav map, with the tunnels and the rank that its options ask for."""

import re
from dataclasses import dataclass, replace

from bot.campaign.scope import WritableScope
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.rules import roll_jumps, roll_the_rest
from bot.plain import escape, fold
from bot.starmap import edits
from bot.starmap.model import MAX_TUNNELS, System
from bot.starmap.names import system_name
from bot.starmap.store import StarMap
from bot.storage.payload import LeftOutIfEmpty


@dataclass(frozen=True)
class MapOptions:
    """What was typed with `/navmap`. `jumps` is either a count, or names with commas between."""

    jumps: str | None = None
    in_system: int | None = None
    capital: bool | None = None
    seed: str | None = None
    rolls: str | None = None
    blank: LeftOutIfEmpty[bool] = False  # only the jump points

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


def own_neighbour(name: str) -> UserError:
    return UserError(f"{escape(name)} can't be its own neighbour. For a jump within it, use `in_system:1`.")


async def saved_or_new(scope: WritableScope, typed: str, *, like: System | None = None) -> System:
    """Find the saved system of that name, or else save a new one that is only a name, and as secret as `like`."""
    if saved := await StarMap(scope).find(typed):
        return saved
    new = System(system_name(typed))
    return await edits.add_system(
        scope, replace(new, hidden=like.hidden, unexplored=like.unexplored) if like else new
    )


async def link_by_name(scope: WritableScope, system: System, names: list[str]) -> list[System]:
    """Join the system to each of these by a tunnel, saving those that are new."""
    neighbours = [await saved_or_new(scope, name, like=system) for name in names]
    if any(neighbour.id == system.id for neighbour in neighbours):
        raise own_neighbour(system.label)
    await edits.add_tunnels(scope, [(system.id, neighbour.id) for neighbour in neighbours])
    return neighbours


async def roll_and_save(
    scope: WritableScope,
    system: System,
    options: MapOptions,
    own_seed: str | None = None,
    *,
    secret: bool = False,
) -> bool:
    """Roll a system's map, over any that it had. Tells whether the options would give a secret away.

    `own_seed` stands in for chance. No user knows it, so the map doesn't say that it had a seed.
    """
    before = await store.record(scope, system)
    if not (before or options.given) and await store.bring_back(scope, system, secret=secret):
        return False
    named = await link_by_name(scope, system, options.neighbours)
    if options.capital is not None:
        system = await edits.make_capital(scope, system, options.capital)
    order = {neighbour.id: place for place, neighbour in enumerate(named)}
    exits = sorted(
        await StarMap(scope).exits_of(system), key=lambda way: order.get(way.system_id, len(order))
    )
    old = [point for point in await store.points(scope, system) if not point.hidden]
    count = options.count
    if old and options.jumps is None:
        count = min(MAX_TUNNELS, len(exits) + sum(point.uncharted for point in old))
    if options.in_system is not None:
        pairs = options.in_system
    elif before:
        pairs = sum(point.pair is not None for point in old) // 2
    else:
        pairs = await store.charted_in_system_jumps(scope, system)
    dice = DiceSource(options.seed if own_seed is None else own_seed, options.rolls)
    points = roll_jumps(dice, exits, count, pairs)
    if not options.blank:
        facilities = await store.facilities(scope)
        points = roll_the_rest(
            dice, points, system.label, capital=system.capital, world=system.world, facilities=facilities
        )
    await store.save(
        scope,
        system,
        points,
        "" if own_seed else dice.origin,
        dice.finish(),
        secret=secret or bool(before and before.secret),
    )
    return dice.scripted or (options.jumps is not None and any(way.hidden or way.unexplored for way in exits))
