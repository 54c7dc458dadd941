"""/point: a GM's changes to a saved nav map."""

from collections.abc import Sequence

from bot.dice.source import DiceSource
from bot.errors import GONE, UserError
from bot.navmap import store
from bot.navmap.choices import Choice, Chooser, find_point
from bot.navmap.gaps import gap_warning, gaps_around
from bot.navmap.model import NavMap, Point, numbered
from bot.navmap.rolling import MapOptions
from bot.navmap.rules import check_possible, past_the_dice
from bot.plain import escape, listed
from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.seats import Done, EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, render, show, with_post
from bot.play.navmaps.show import reroll_click
from bot.reply import Caller, Reply
from bot.starmap import edits
from bot.starmap.model import System

router = Router()


async def _map(seat: Seat, typed: str) -> tuple[System, list[Point]]:
    seat.require_gm()
    system = await lookup.system(seat, typed)
    if await store.record(seat.scope, system) is None:
        raise UserError(f"{system} has no nav map yet. Roll it first, with `/navmap`.")
    return system, await store.points(seat.scope, system)


def _describe_point(point: Point, system: System) -> str:
    """Describe a point for the log, such as "Usoso, Pleasure World at 29x68 in Cyvuspe"."""
    return f"{escape(NavMap(system.label, ()).describe(point))} at {point.square} in {system}"


async def _chooser(seat: Seat) -> Chooser:
    return Chooser(DiceSource(), await store.facilities(seat.scope))


async def save_points(
    seat: EditSeat, system: System, before: Sequence[Point], after: Sequence[Point]
) -> None:
    """Check and save a map's changed points.

    A jump point is hidden by its tunnel, so the tunnel is hidden or revealed with it.
    """
    check_possible(after, capital=system.capital)
    was_hidden = {point.tunnel_id: point.hidden for point in before}
    for way in await seat.starmap.exits_of(system):
        (point,) = (point for point in after if point.tunnel_id == way.tunnel_id)
        if point.hidden != was_hidden[way.tunnel_id]:
            if (far := await seat.starmap.system(way.system_id)).hidden:
                raise UserError(
                    f"That leads to {far}, which is hidden. Reveal it with `/system edit hidden:False`."
                )
            await edits.set_tunnel_hidden(seat.scope, way.tunnel_id, hidden=point.hidden)
    await store.write(seat.scope, system, before, numbered(after))


async def changed_map(done: Done, system: System, *notes: str) -> Reply:
    view = ids.NavMap(system.id)
    reply = await render(done.seat, view)
    return done.reply(*notes, showing=reply if system.secret else with_post(reply, view))


async def add(services: Services, caller: Caller, typed_system: str, choice: Choice) -> Reply:
    async with services.edit(caller) as seat:
        system, points = await _map(seat, typed_system)
        new = (await _chooser(seat)).added(points, choice)
        await save_points(seat, system, points, [*points, *new])
        done = seat.log(f"Added {_describe_point(new[0], system)}")
    return await changed_map(done, system, past_the_dice(points, [*points, *new]))


async def edit(
    services: Services, caller: Caller, typed_system: str, typed_point: str, choice: Choice
) -> Reply:
    async with services.edit(caller) as seat:
        system, points = await _map(seat, typed_system)
        point = find_point(points, typed_point)
        if choice == Choice():
            raise UserError(
                "Say what to change: `place`, `type`, `name`, `asteroids`, `facilities` or `hidden`."
            )
        after = (await _chooser(seat)).edited(points, point, choice)
        fields = listed([field for field, value in vars(choice).items() if value is not None])
        named = _describe_point(after[points.index(point)], system)
        gaps = await gaps_around(seat.scope, system)
        await save_points(seat, system, points, after)
        if point.tunnel_id and choice.hidden:  # it may have been hidden only by the system that it leads to
            await edits.set_tunnel_hidden(seat.scope, point.tunnel_id, hidden=True)
        done = seat.log(
            f"Revealed {named}" if choice == Choice(hidden=False) else f"Changed {named}: {fields}"
        )
    return await changed_map(
        done, system, past_the_dice(points, after), await gap_warning(done.seat.scope, system, gaps)
    )


async def remove(services: Services, caller: Caller, typed_system: str, typed_point: str) -> Reply:
    system, points = await _map(await services.seat(caller), typed_system)
    point = find_point(points, typed_point)
    _without(points, point, system)  # to refuse now, and not after asking
    both = ", and the other end of its jump" if point.pair else ""
    question = f"Remove {point.tag} at `{point.square}` from {system}{both}?"
    return ask(question, "Remove", ids.RemovePoint(system.id, point.id))


def _without(points: Sequence[Point], point: Point, system: System) -> list[Point]:
    """The map without a point and any other end of its jump, or a refusal where it can't go."""
    if point.tunnel_id:
        raise UserError("That is a tunnel's jump point. Remove the tunnel with `/system unlink`.")
    after = [
        other for other in points if other is not point and not (point.pair and other.pair == point.pair)
    ]
    check_possible(after, capital=system.capital)
    return after


async def _clicked(seat: Seat, system_id: int, point_id: int) -> tuple[System, list[Point], Point]:
    system = await seat.starmap.system(system_id)
    points = await store.points(seat.scope, system)
    for point in points:
        if point.id == point_id:
            return system, points, point
    raise UserError(GONE.format("point"))


@router.click(ids.RemovePoint, heavy=True)
async def confirm_remove(services: Services, caller: Caller, click: ids.RemovePoint) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        system, points, point = await _clicked(seat, click.system_id, click.point_id)
        await save_points(seat, system, points, _without(points, point, system))
        done = seat.log(f"Removed {_describe_point(point, system)}")
    return (await changed_map(done, system)).replacing()


@router.click(ids.RevealPoint, heavy=True)
async def spring(services: Services, caller: Caller, click: ids.RevealPoint) -> Reply:
    """Spring an ambush and show the table its map, in one tap."""
    async with services.edit(caller, once=caller.click, play=True) as seat:
        system, _, point = await _clicked(seat, click.system_id, click.point_id)
        if point.kind != "ambush":
            raise UserError("That is no longer an ambush. `/point reveal` shows the players any point.")
        if not await store.record(seat.players.scope, system):
            raise UserError(f"The players don't know the map of {system}. Post it first, from `/navmap`.")
        await store.spring(seat.scope, point)
        done = seat.log(f"Sprang the ambush at {point.square} in {system}")
    reply = await show(done.seat, ids.NavMap(system.id), hidden=system.secret)
    return reply.with_text(f"**Ambush at `{point.square}`!**")


async def reroll(services: Services, caller: Caller, typed_system: str, options: MapOptions) -> Reply:
    seat = await services.seat(caller)
    system, _ = await _map(seat, typed_system)
    question = f"Roll the whole nav map of {system} again? Only its tunnels stay."
    return ask(question, "Roll again", await reroll_click(seat, system, options))
