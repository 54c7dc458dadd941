"""/navmap: shows a map, or rolls one and saves it for a GM."""

from dataclasses import asdict, replace

from bot.atlas import party
from bot.atlas.model import System
from bot.atlas.names import did_you_mean
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.model import chart
from bot.navmap.text import present
from bot.plain import quote, shorten
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.map_rolling import MapOptions, roll_and_save, saved_or_new
from bot.play.systems import system_name
from bot.play.telling import SECRET_THROWS, list_throws
from bot.play.unsaved_maps import roll_unsaved
from bot.play.views import ask, gm_view, show, view
from bot.reply import Button, Caller, Reply, custom_id, small

_CLOSE_ENOUGH_TO_ASK = 80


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
        return await roll_unsaved(seat, system, typed, options, close, secret)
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
        system = await seat.atlas.system(system_id) if system_id else await saved_or_new(seat, name)
        if await store.record(seat.atlas, system):  # someone was quicker
            return await _saved_already(seat, system, options, secret)
        telling = await roll_and_save(seat, system, options)
        seat.log(f"Rolled the nav map of {system}")
        reply = await show(seat, "map", system.id, private=secret or telling, hidden=system.hidden)
        return reply.with_text(seat.notice)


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
