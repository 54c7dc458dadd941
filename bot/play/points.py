"""/point: a GM's changes to a saved nav map."""

from collections.abc import Sequence
from dataclasses import replace

from bot.atlas.model import System
from bot.atlas.store import GONE
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.choices import Choice, added, edited, find_point
from bot.navmap.model import NavMap, Point, numbered
from bot.navmap.rules import check_possible
from bot.plain import escape, listed
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.map_rolling import MapOptions
from bot.play.navmaps import reroll_button
from bot.play.systems import gap_warning
from bot.play.views import ask, render, show
from bot.reply import Button, Caller, Reply, custom_id


async def _map(seat: Seat, typed: str) -> tuple[System, list[Point]]:
    seat.require_gm()
    system = await lookup.system(seat, typed)
    if await store.record(seat.atlas, system) is None:
        raise UserError(f"{system} has no nav map yet. Roll it first, with `/navmap`.")
    return system, await store.points(seat.atlas, system)


def _naming(point: Point, system: System) -> str:
    """For the log, such as "Usoso, Pleasure World at 29x68 in Cyvuspe"."""
    return f"{escape(NavMap(system.label, ()).describe(point))} at {point.square} in {system}"


async def _save(
    seat: Seat,
    system: System,
    before: Sequence[Point],
    after: Sequence[Point],
    summary: str,
    tunnel: tuple[int, bool] | None = None,
) -> Reply:
    """`tunnel` is one to hide or reveal, which is how its jump points are."""
    check_possible(after, capital=system.capital)
    gaps = await store.gaps(seat.atlas, system)
    await store.write(seat.atlas, system, before, numbered(after))
    if tunnel:
        await seat.sql.update("tunnels", tunnel[0], hidden=tunnel[1])
    await store.settle(seat.atlas, [system.id])
    reply = await render(seat, "map", system.id)
    if not system.hidden:
        reply = reply.with_buttons(Button("Post", custom_id("post", "map", system.id), "primary"))
    return seat.done(summary, await gap_warning(seat, system, gaps), showing=reply)


async def add(game: Game, caller: Caller, typed_system: str, choice: Choice) -> Reply:
    async with game.edit(caller) as seat:
        system, points = await _map(seat, typed_system)
        new = added(DiceSource(), points, choice)
        return await _save(seat, system, points, [*points, *new], f"Added {_naming(new[0], system)}")


async def edit(game: Game, caller: Caller, typed_system: str, typed_point: str, choice: Choice) -> Reply:
    async with game.edit(caller) as seat:
        system, points = await _map(seat, typed_system)
        point = find_point(points, typed_point)
        if choice == Choice():
            raise UserError(
                "Say what to change: `place`, `type`, `name`, `asteroids`, `facilities` or `hidden`."
            )
        if choice.hidden is False and point.tunnel_id:
            (way,) = (way for way in await seat.atlas.exits_of(system) if way.tunnel_id == point.tunnel_id)
            if (far := await seat.atlas.system(way.system_id)).hidden:
                raise UserError(
                    f"That leads to {far}, which is hidden. Reveal it with `/system edit hidden:False`."
                )
        after = edited(DiceSource(), points, point, choice)
        fields = listed([field for field, value in vars(choice).items() if value is not None])
        named = _naming(after[points.index(point)], system)
        summary = f"Revealed {named}" if choice == Choice(hidden=False) else f"Changed {named}: {fields}"
        tunnel = (point.tunnel_id, choice.hidden) if point.tunnel_id and choice.hidden is not None else None
        return await _save(seat, system, points, after, summary, tunnel)


async def remove(game: Game, caller: Caller, typed_system: str, typed_point: str) -> Reply:
    system, points = await _map(await game.seat(caller), typed_system)
    point = find_point(points, typed_point)
    _without(points, point, system)
    both = ", and the other end of its jump" * bool(point.pair)
    question = f"Remove {point.tag} at `{point.square}` from {system}{both}?"
    return ask(question, "Remove", custom_id("remove-point", system.id, point.id))


def _without(points: Sequence[Point], point: Point, system: System) -> list[Point]:
    if point.tunnel_id:
        raise UserError("That is a tunnel's jump point. Remove the tunnel with `/system unlink`.")
    after = [
        other for other in points if other is not point and not (point.pair and other.pair == point.pair)
    ]
    check_possible(after, capital=system.capital)
    return after


async def _clicked(seat: Seat, system_id: int, point_id: int) -> tuple[System, list[Point], Point]:
    system = await seat.atlas.system(system_id)
    points = await store.points(seat.atlas, system)
    for point in points:
        if point.id == point_id:
            return system, points, point
    raise UserError(GONE.format("point"))


@action("remove-point", heavy=True)
async def confirm_remove(game: Game, caller: Caller, system_id: int, point_id: int) -> Reply:
    async with game.edit(caller, once=caller.click) as seat:
        system, points, point = await _clicked(seat, system_id, point_id)
        summary = f"Removed {_naming(point, system)}"
        return replace(
            await _save(seat, system, points, _without(points, point, system), summary), in_place=True
        )


@action("reveal-point", heavy=True)
async def spring(game: Game, caller: Caller, system_id: int, point_id: int) -> Reply:
    """Reveal an ambush and show the table its map, in one tap."""
    async with game.edit(caller, once=caller.click) as seat:
        system, points, point = await _clicked(seat, system_id, point_id)
        await store.write(
            seat.atlas, system, points, numbered(edited(DiceSource(), points, point, Choice(hidden=False)))
        )
        seat.log(f"Revealed {_naming(point, system)}")
        return (await show(seat, "map", system.id, hidden=system.hidden)).with_text(
            f"**Ambush at `{point.square}`!**"
        )


async def reroll(game: Game, caller: Caller, typed_system: str, options: MapOptions) -> Reply:
    seat = await game.seat(caller)
    system, _ = await _map(seat, typed_system)
    button = await reroll_button(seat, system, options)
    return ask(
        f"Roll the whole nav map of {system} again? Only its tunnels stay.", button.label, button.custom_id
    )
