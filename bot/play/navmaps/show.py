"""/navmap: shows a map, or rolls one and saves it for a GM."""

import math
from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.model import NavMap
from bot.navmap.rolling import MapOptions, roll_and_save, saved_or_new
from bot.navmap.text import distance, listing, picture
from bot.near_misses import did_you_mean
from bot.plain import escape, listed, quote, shorten
from bot.play.core import ids, lookup, whereabouts
from bot.play.core.controls import button, menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import SECRET_THROWS, list_throws
from bot.play.core.views import ask, gm_view, post_button, render, show
from bot.play.navmaps.unsaved import chart_neighbours, roll_unsaved
from bot.reply import MAX_LABEL, MAX_MENU_OPTIONS, Caller, MenuOption, Reply, dotted, lines, small
from bot.starmap.model import System
from bot.starmap.names import system_name
from bot.storage.payload import LeftOutIfEmpty, Payload

_NEW_SYSTEM = 0  # in the place of an id, for a system that is saved with its map
_CLOSE_ENOUGH_TO_ASK, _ONLY_A_SLIP = 80, 100  # how alike two names are, of 100
_SECRET = "Not charted for the players, until you post it or the party next arrives"
_NO_SECRET = "The players can already look this map up. `secret` would have kept it from them"
router = Router()


class NewMapRequest(Payload, kind="new map"):
    name: str
    options: MapOptions
    secret: bool


class RerollRequest(Payload, kind="reroll"):
    options: MapOptions
    secret: LeftOutIfEmpty[bool] = False


async def _named_or_here(seat: Seat, typed: str | None, options: MapOptions) -> System | None:
    """The system that was named, or else the party's.

    Options with no name ask for a new map wherever the party is, and so give None.
    """
    if typed:
        return await lookup.system_or_none(seat, typed)
    return None if options.given else await seat.here()


async def navmap(
    services: Services, caller: Caller, typed: str | None, options: MapOptions, *, secret: bool
) -> Reply:
    seat = await services.seat(caller)
    system = await _named_or_here(seat, typed, options)
    if system and await store.record(seat.scope, system):
        return await _saved_already(seat, system, options, secret)
    if typed and not system and typed.strip().isdecimal():
        raise await lookup.no_system(seat, typed)
    close = await lookup.close_systems(seat, typed, _CLOSE_ENOUGH_TO_ASK) if typed and not system else {}
    if system and not seat.is_gm:
        return await show(seat, ids.NavMap(system.id), private=secret)
    if not ((typed or system) and (seat.is_gm or seat.may_start)):
        return await roll_unsaved(seat, typed, options, close, secret)
    request = NewMapRequest(typed or "", options, secret)
    if close:
        return await _ask_if_new(seat, request, close)
    if question := await _ask_of_neighbours(seat, system, request):
        return question
    return await _first_roll(services, caller, system.id if system else _NEW_SYSTEM, request)


async def _ask_if_new(seat: Seat, request: NewMapRequest, close: dict[str, System]) -> Reply:
    name = system_name(request.name)
    kept = await seat.keep(replace(request, name=name), secret=True)
    systems = {other.id: other for other in close.values()}.values()
    others = [button(f"Use {other.label}", ids.SaveNewMap(kept.id, other.id)) for other in systems]
    question = f"**{seat.campaign}** has no system called {quote(name)}.{did_you_mean(close)}"
    return ask(question, "Save as new", ids.SaveNewMap(kept.id, _NEW_SYSTEM), *others)


async def _ask_of_neighbours(seat: Seat, system: System | None, request: NewMapRequest) -> Reply | None:
    """Ask before `jumps` makes a system whose name is a base's, or is a slip away from a saved one."""
    names = request.options.neighbours
    meant: dict[str, tuple[str, System]] = {}
    for name in [name for name in names if not await seat.starmap.matching(name)]:
        for label, other in (await lookup.close_systems(seat, name, _ONLY_A_SLIP)).items():
            if not (system and other.id == system.id):
                meant.setdefault(name, (label, other))
    if not meant:
        return None
    jumps = ", ".join(meant[name][1].full_label if name in meant else name for name in names)
    as_typed, mended = [
        ids.SaveNewMap((await seat.keep(each, secret=True)).id, system.id if system else _NEW_SYSTEM)
        for each in (request, replace(request, options=replace(request.options, jumps=jumps)))
    ]
    asked = [
        f"There is no system called {quote(name)}.{did_you_mean([label])}"
        for name, (label, _) in meant.items()
    ]
    return ask(
        lines(*asked),
        "Save as new",
        as_typed,
        button(f"Use {listed([other.label for _, other in meant.values()])}", mended),
    )


async def _saved_already(seat: Seat, system: System, options: MapOptions, secret: bool) -> Reply:
    # The options may be a GM's prep, so a reply to any is private.
    reply = await show(seat, ids.NavMap(system.id), private=secret or options.given, hidden=system.secret)
    if not options.given:
        return reply
    reply = reply.with_text(f"{system} already has a map, so your options changed nothing.")
    if not seat.is_gm:
        return reply
    return reply.with_buttons(
        button("Roll again", await reroll_click(seat, system, options, secret=secret), "danger")
    )


@router.click(ids.SaveNewMap, heavy=True)
async def confirm_new(services: Services, caller: Caller, click: ids.SaveNewMap) -> Reply:
    request = (await (await services.seat(caller)).result(NewMapRequest, click.request_id)).data
    return await _first_roll(services, caller, click.system_id, request, once=click.request_id)


async def _first_roll(
    services: Services, caller: Caller, system_id: int, request: NewMapRequest, once: str = ""
) -> Reply:
    async with services.edit(caller, starts=True, once=once, play=True) as seat:
        scope = seat.scope
        system = (
            await seat.starmap.system(system_id) if system_id else await saved_or_new(scope, request.name)
        )
        if await store.record(scope, system):  # someone was quicker
            return await _saved_already(seat, system, request.options, request.secret)
        gives_away = await roll_and_save(scope, system, request.options, secret=request.secret)
        done = seat.log(f"Rolled the nav map of {system}")
    view = ids.NavMap(system.id)
    if request.options.blank:  # the GM's next step is *Edit map*
        return done.reply(showing=await render(done.seat, view))
    reply = await show(done.seat, view, private=request.secret or gives_away, hidden=system.secret)
    looks_secret = gives_away and not (request.secret or system.secret)
    origin = DiceSource(request.options.seed, request.options.rolls).origin
    return reply.with_text(done.notice, small(origin, _NO_SECRET if looks_secret else ""))


async def reroll_click(
    seat: Seat, system: System, options: MapOptions, *, secret: bool = False
) -> ids.RerollMap:
    """Keep the options, for a button that rolls the map again with them."""
    return ids.RerollMap(system.id, (await seat.keep(RerollRequest(options, secret), secret=True)).id)


@router.click(ids.RerollMap, heavy=True)
async def reroll(services: Services, caller: Caller, click: ids.RerollMap) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        system = await seat.starmap.system(click.system_id)
        request = (await seat.result(RerollRequest, click.request_id)).data
        await roll_and_save(seat.scope, system, request.options, secret=request.secret)
        done = seat.log(f"Rolled the nav map of {system} again")
    reply = await show(done.seat, ids.NavMap(system.id), private=True, hidden=system.secret)
    return done.reply(showing=reply).replacing()


async def _not_charted(seat: Seat, system: System) -> Reply:
    if system.is_blank:
        return Reply(lines(f"**{system}** is not charted.", small(seat.where)))
    ways = [escape(way.label) for way in await seat.starmap.exits_of(system)]
    jumps = f"Known jumps: {listed(ways)}." if ways else "No jumps are known."
    return Reply(
        lines(
            f"**{system}** is not charted. {jumps}", small("A GM can roll its map with `/navmap`", seat.where)
        )
    )


def _fly_to(system: System, navmap: NavMap) -> Reply:
    """Make the *Fly to* menu of a map's nearest points.

    A square stands for each point, as a gap between ids would give a hidden one away.
    """
    start = navmap.party
    points = [point for point in navmap.points if point.at != start]
    nearest = sorted(points, key=lambda point: math.dist(point.at, start or point.at))[:MAX_MENU_OPTIONS]
    options = [
        MenuOption(
            shorten(f"{point.tag}: {navmap.describe(point)}", MAX_LABEL),
            point.square,
            dotted(
                point.square,
                distance(navmap, start, point.at) if start else "",
                "asteroids" if point.asteroids else "",
            ),
        )
        for point in points
        if point in nearest
    ]
    more = (
        small("*Fly to* has the nearest points, and `/travel` takes any")
        if len(points) > len(options)
        else ""
    )
    fly = ids.FlyTo(navmap.gm_view, system.id, str(start or ""))
    return Reply(more, menus=(menu("Fly to", fly, options),) if options else ())


async def plotted(seat: Seat, system: System, navmap: NavMap) -> Reply:
    """Give a map's picture, with *Fly to* if the party is there."""
    reply = _fly_to(system, navmap) if (await seat.party()).is_at(system) else Reply()
    return replace(reply, picture=picture(navmap))


@router.view(ids.NavMap)
async def map_view(seat: Seat, view: ids.NavMap) -> Reply:
    system = await seat.starmap.system(view.system_id)
    # A GM is shown the players' version of a secret map, in private, to post.
    record = await store.record((seat.gms if seat.is_gm else seat).scope, system)
    if record is None or system.is_blank:
        return await _not_charted(seat, system)
    navmap = await whereabouts.navmap(seat, system, even_if_secret=seat.is_gm)
    reply = (await plotted(seat, system, navmap)).with_text(listing(navmap), small(seat.where))
    if seat.secrets:
        edit = button("Edit map", ids.EditMap(system.id), "primary")
        reply = reply.with_buttons(edit, *chart_neighbours(system, navmap.points))
    sheet = button("Record sheet", ids.RecordSheet(seat.secrets, view))
    reply = reply.with_buttons(*gm_view(seat, view), sheet, button("Show rolls", ids.MapRolls(system.id)))
    if record.secret and not system.secret:
        return replace(reply, private=True).with_text(after=small(_SECRET)).with_buttons(post_button(view))
    return reply


@router.click(ids.MapRolls)
async def map_rolls(services: Services, caller: Caller, click: ids.MapRolls) -> Reply:
    seat = await services.seat(caller)
    record = await store.record(seat.scope, await seat.starmap.system(click.system_id))
    if not seat.is_gm:
        raise UserError(SECRET_THROWS.format("a GM"))
    return list_throws(lines(record.origin, record.throws) if record else "")
