"""/navmap: shows a map, or rolls one and saves it for a GM."""

import re
from dataclasses import asdict, dataclass, replace

from pydantic import TypeAdapter

from bot.atlas import edits, party
from bot.atlas.model import MAX_TUNNELS, Exit, System
from bot.atlas.names import did_you_mean, new_name
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.model import Point, chart
from bot.navmap.rules import CAPITAL, roll_navmap
from bot.navmap.text import present
from bot.plain import clean_name, escape, fold, quote, shorten
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.systems import make_capital, system_name
from bot.play.telling import SECRET_THROWS, list_throws, show_rolls
from bot.play.views import ask, gm_view, show, view
from bot.reply import Button, Caller, Reply, custom_id, small
from bot.storage import results

_POINTS = TypeAdapter(list[Point])
_CLOSE_ENOUGH_TO_ASK = 80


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


async def navmap(
    game: Game, caller: Caller, typed: str | None, options: MapOptions, *, secret: bool
) -> Reply:
    seat = await game.seat(caller)
    system = await seat.atlas.find(typed) if typed else None if options.given else await lookup.here(seat)
    if system and await store.record(seat.atlas, system):
        return await _saved_already(seat, system, options, secret)
    if typed and not system and typed.strip().isdecimal():
        raise await lookup.no_system(seat, typed)
    close = await lookup.close_systems(seat, typed, _CLOSE_ENOUGH_TO_ASK) if typed and not system else []
    if not ((typed or system) and (seat.is_gm or seat.may_start)):
        return await _unsaved(seat, system, typed, options, close, secret)
    if close:
        name = system_name(typed or "")
        wish = await seat.keep(
            "new map", {"name": name, "options": asdict(options), "secret": secret}, secret=True
        )
        others = [
            Button(shorten(f"Use {other.label}", 80), custom_id("new-map", wish.id, other.id))
            for other in close
        ]
        question = (
            f"**{seat.campaign}** has no system called {quote(name)}.{did_you_mean(s.label for s in close)}"
        )
        return ask(question, "Save as new", custom_id("new-map", wish.id, 0), *others)
    return await _first_roll(game, caller, system.id if system else 0, typed or "", options, secret)


async def _saved_already(seat: Seat, system: System, options: MapOptions, secret: bool) -> Reply:
    # The options may be a GM's prep, so a reply to any is private.
    reply = await show(seat, "map", system.id, private=secret or options.given, hidden=system.hidden)
    if not options.given:
        return reply
    reply = reply.with_text(f"{system} already has a map, so your options changed nothing.")
    return reply.with_buttons(await reroll_button(seat, system, options)) if seat.is_gm else reply


@action("new-map", heavy=True)
async def confirm_new(game: Game, caller: Caller, wish_id: str, system_id: int) -> Reply:
    wish = (await (await game.seat(caller)).result(wish_id, "new map")).data
    options = MapOptions(**wish["options"])
    return await _first_roll(game, caller, system_id, wish["name"], options, wish["secret"], once=wish_id)


async def _first_roll(
    game: Game, caller: Caller, system_id: int, name: str, options: MapOptions, secret: bool, once: str = ""
) -> Reply:
    async with game.edit(caller, starts=True, once=once) as seat:
        system = await seat.atlas.system(system_id) if system_id else await _named(seat, name)
        if await store.record(seat.atlas, system):  # someone was quicker
            return await _saved_already(seat, system, options, secret)
        telling = await roll_and_save(seat, system, options)
        seat.log(f"Rolled the nav map of {system}")
        reply = await show(seat, "map", system.id, private=secret or telling, hidden=system.hidden)
        return reply.with_text(seat.notice)


async def _named(seat: Seat, typed: str, *, hidden: bool = False) -> System:
    """The saved system of that name, or else a new one that is only a name."""
    return await seat.atlas.find(typed) or await edits.add_system(
        seat.atlas, System(system_name(typed), hidden=hidden)
    )


async def _link(seat: Seat, system: System, names: list[str]) -> list[System]:
    neighbours = [await _named(seat, name, hidden=system.hidden) for name in names]
    if any(neighbour.id == system.id for neighbour in neighbours):
        raise UserError(f"{system} can't be its own neighbour. For a jump within it, use `in_system:1`.")
    await edits.add_tunnels(seat.atlas, [(system.id, neighbour.id) for neighbour in neighbours])
    return neighbours


async def roll_and_save(seat: Seat, system: System, options: MapOptions) -> bool:
    """Roll a system's map, over any that it had. Tells whether the options would give a secret away."""
    named = await _link(seat, system, options.neighbours)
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


async def reroll_button(seat: Seat, system: System, options: MapOptions) -> Button:
    wish = await seat.keep("reroll", {"options": asdict(options)}, secret=True)
    return Button("Roll again", custom_id("reroll", system.id, wish.id), "danger")


@action("reroll", heavy=True)
async def reroll(game: Game, caller: Caller, system_id: int, wish_id: str) -> Reply:
    async with game.edit(caller, once=caller.click) as seat:
        system = await seat.atlas.system(system_id)
        await roll_and_save(
            seat, system, MapOptions(**(await seat.result(wish_id, "reroll")).data["options"])
        )
        reply = await show(seat, "map", system.id, private=True, hidden=system.hidden)
        return replace(seat.done(f"Rolled the nav map of {system} again", showing=reply), in_place=True)


@view("map")
async def map_view(seat: Seat, system_id: int) -> Reply:
    system = await seat.atlas.system(system_id)
    record = await store.record(seat.atlas, system)
    if record is None:
        raise UserError(f"{system} has no nav map now. A GM can roll one with `/navmap`.")
    found = await party.find(seat.atlas)
    entry = found.tunnel_id if found and found.system.id == system.id else None
    reply = present(
        chart(system.label, await store.points(seat.atlas, system), secrets=seat.secrets, party_at=entry)
    )
    rolls = Button("Show rolls", custom_id("map-rolls", system.id))
    return reply.with_text(after=small(seat.where, record.origin)).with_buttons(
        *gm_view(seat, "map", system.id), rolls
    )


@action("map-rolls")
async def map_rolls(game: Game, caller: Caller, system_id: int) -> Reply:
    seat = await game.seat(caller)
    record = await store.record(seat.atlas, await seat.atlas.system(system_id))
    if not seat.is_gm:
        raise UserError(SECRET_THROWS.format("a GM"))
    return list_throws(record.throws if record else "")


async def _unsaved(
    seat: Seat,
    system: System | None,
    typed: str | None,
    options: MapOptions,
    close: list[System],
    secret: bool,
) -> Reply:
    dice = DiceSource(options.seed, options.rolls)
    name = system.label if system else clean_name(typed) if typed else new_name(dice.ours, set())
    known = [way.label for way in await seat.atlas.exits_of(system)] if system else []
    neighbours = {fold(label): clean_name(label) for label in [*options.neighbours, *known]}
    if fold(name) in neighbours:
        raise UserError(
            f"{escape(name)} can't be its own neighbour. For a jump within it, use `in_system:1`."
        )
    exits = [Exit(0, 0, label, hidden=False) for label in neighbours.values()]
    capital = bool(system and system.capital) if options.capital is None else options.capital
    points = roll_navmap(dice, name, exits, options.count, options.in_system or 0, capital=capital)
    data = {
        "name": name,
        "points": _POINTS.dump_python(points, mode="json"),
        "origin": dice.origin,
        "open_throws": "",
    }
    result = await seat.keep("map", data, dice.finish(), secret=secret)
    reply = await show(seat, "unsaved-map", result.id, private=secret or dice.scripted)
    return reply.with_text(after=did_you_mean(other.label for other in close).strip())


@view("unsaved-map")
async def unsaved_view(seat: Seat, result_id: str) -> Reply:
    result = await seat.result(result_id, "map")
    if seat.secrets:
        seat.require_say(result)
    reply = present(
        chart(result.data["name"], _POINTS.validate_python(result.data["points"]), secrets=seat.secrets)
    )
    can_save = seat.caller.server_id is not None and (seat.campaign is None or seat.is_gm)
    save = [Button("Save", custom_id("save-map", result.id), "primary")] * can_save
    reply = reply.with_buttons(*gm_view(seat, "unsaved-map", result.id), *show_rolls(result), *save)
    return reply.with_text(after=small("Unsaved map: not part of a campaign", result.data["origin"]))


@action("save-map", heavy=True)
async def save(game: Game, caller: Caller, result_id: str) -> Reply:
    async with game.write(caller) as seat:
        result = await seat.result(result_id, "map")
        seat.require_say(result)
        await results.claim(seat.sql, caller.click)
        seat = seat if seat.campaign else await seat.start_campaign()
        seat.require_gm()
        async with seat.recording() as seat:
            system = await _named(seat, result.data["name"])
            if await store.record(seat.atlas, system):
                raise UserError(f"{system} already has a saved map. `/point reroll` replaces it.")
            points = _POINTS.validate_python(result.data["points"])
            names = [point.leads_to for point in points if point.leads_to]
            linked = dict(zip(names, await _link(seat, system, names), strict=True))
            tunnels = {way.system_id: way.tunnel_id for way in await seat.atlas.exits_of(system)}
            points = [
                replace(point, tunnel_id=tunnels.pop(linked[point.leads_to].id, None))
                if point.leads_to
                else point
                for point in points
            ]
            if any(point.base_type == CAPITAL for point in points):
                await make_capital(seat, system, True)
            await store.save(seat.atlas, system, points, result.data["origin"], result.throws)
            await store.settle(seat.atlas, [system.id])
            reply = await show(seat, "map", system.id, private=True, hidden=system.hidden)
            return seat.done(f"Saved the nav map of {system}", showing=reply)
