"""A nav map that belongs to no campaign, and its *Save*."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.campaign.scope import WritableScope
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.model import Point, chart
from bot.navmap.rolling import MapOptions, link_by_name, own_neighbour, saved_or_new
from bot.navmap.rules import roll_jumps, roll_the_rest, signposted
from bot.navmap.text import kind_of_system, listing, picture
from bot.near_misses import did_you_mean
from bot.plain import clean_name, fold, listed, quote
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import show_rolls
from bot.play.core.views import gm_view, render, show
from bot.reply import Button, Caller, Reply, small
from bot.starmap import edits
from bot.starmap.model import Exit, System
from bot.starmap.names import new_name
from bot.starmap.store import StarMap
from bot.storage import results
from bot.storage.payload import LeftOutIfEmpty, Payload

_ONLY_LABELS = (
    "The names that were invented for its jumps are only labels. *Chart the neighbours* makes them systems."
)

router = Router()


@dataclass(frozen=True)
class Typed:
    """What `/navmap` was given, less its dice."""

    system: str | None
    options: MapOptions


class KeptMap(Payload, kind="map", command="/navmap"):
    name: str
    points: list[Point]
    origin: str
    open_throws: str = ""  # any of its throws could give an ambush away
    typed: LeftOutIfEmpty[Typed | None] = None


async def roll_unsaved(
    seat: Seat, typed: str | None, options: MapOptions, close: Iterable[str], secret: bool
) -> Reply:
    dice = DiceSource(options.seed, options.rolls)
    name = clean_name(typed) if typed else new_name(dice.ours, set())
    if fold(name) in map(fold, options.neighbours):
        raise own_neighbour(name)
    exits = [Exit(0, 0, clean_name(label), hidden=False) for label in options.neighbours]
    points = roll_jumps(dice, exits, options.count, options.in_system or 0)
    if not options.blank:
        facilities = await store.facilities(seat.scope)
        points = roll_the_rest(dice, points, name, capital=bool(options.capital), facilities=facilities)
    again = Typed(typed, replace(options, seed=None, rolls=None))
    kept = KeptMap(name, signposted(dice, points, name), dice.origin, typed=again)
    result = await seat.keep(kept, dice.finish(), secret=secret)
    reply = await show(seat, ids.UnsavedMap(result.id), private=secret or dice.scripted)
    return reply.with_text(after=did_you_mean(close).strip())


@router.view(ids.UnsavedMap)
async def unsaved_view(seat: Seat, view: ids.UnsavedMap) -> Reply:
    result = await seat.result(KeptMap, view.result_id)
    if seat.secrets:
        seat.require_say(result)
    # Once saved, it may have been changed; or that may have been undone.
    if result.gm_only and await store.mapped(seat.scope, result.about[0]):
        return await render(seat, ids.NavMap(result.about[0]))
    navmap, typed = chart(result.data.name, result.data.points, secrets=seat.secrets), result.data.typed
    summary = "" if typed and typed.options.blank else kind_of_system(navmap)
    again = (button("Roll again", ids.AnotherMap(result.id)),) if typed else ()
    reply = Reply(listing(navmap, summary), again, picture(navmap))
    sheet = button("Record sheet", ids.RecordSheet(seat.secrets, view))
    reply = reply.with_buttons(*gm_view(seat, view), sheet, *show_rolls(result))
    if seat.caller.server_id is not None and (seat.campaign is None or seat.is_gm):
        reply = reply.with_buttons(button("Save", ids.SaveMap(result.id), "primary"))
    why = "not part of a campaign"
    if seat.campaign is None and seat.caller.server_id is not None:
        why += ". *Save* starts one, with you as its GM"
    if seat.campaign and not seat.is_gm:
        why = f"this channel's campaign is {seat.campaign}, and only its GMs save maps here"
    return reply.with_text(after=small(f"Unsaved map: {why}", result.data.origin))


@router.click(ids.AnotherMap, heavy=True)
async def roll_again(services: Services, caller: Caller, click: ids.AnotherMap) -> Reply:
    seat = await services.seat(caller)
    typed = (await seat.result(KeptMap, click.result_id)).data.typed or Typed(None, MapOptions())
    return await roll_unsaved(seat, typed.system, typed.options, [], caller.in_private)


async def _with_tunnels(scope: WritableScope, system: System, points: list[Point]) -> list[Point]:
    """Dig a tunnel for each jump point that names a neighbour."""
    names = [point.leads_to for point in points if point.leads_to]
    linked = dict(zip(names, await link_by_name(scope, system, names), strict=True))
    tunnels = {way.system_id: way.tunnel_id for way in await StarMap(scope).exits_of(system)}
    return [
        replace(point, tunnel_id=tunnels.pop(linked[point.leads_to].id, None)) if point.leads_to else point
        for point in points
    ]


@router.click(ids.SaveMap, heavy=True)
async def save(services: Services, caller: Caller, click: ids.SaveMap) -> Reply:
    async with services.write(caller) as writing:
        result = await writing.result(KeptMap, click.result_id)
        writing.require_say(result)
        await writing.claim(caller.click)
        if writing.campaign is None:
            writing = await writing.start_campaign()
        campaign = writing.require_gm()
        async with writing.editing() as seat:
            system = await saved_or_new(seat.scope, result.data.name)
            if await store.record(seat.scope, system):
                raise UserError(f"{system} already has a saved map. `/point reroll` replaces it.")
            points = await _with_tunnels(seat.scope, system, result.data.points)
            if any(point.is_capital for point in points):
                await edits.make_capital(seat.scope, system, True)
            await store.save(
                seat.scope, system, points, result.data.origin, result.throws, secret=result.secret
            )
            await results.hand_over(seat.sql, result.id, campaign.id, system.id)
            done = seat.log(f"Saved the nav map of {system}")
    saved = await show(done.seat, ids.NavMap(system.id), private=True, hidden=system.secret)
    offer = chart_neighbours(system, points) if not system.secret else ()  # a GM's view has its own
    return done.reply(_ONLY_LABELS if offer else "", showing=saved.with_buttons(*offer))


def chart_neighbours(system: System, points: Sequence[Point]) -> tuple[Button, ...]:
    """The button that makes systems of the places that a map's jumps only name."""
    wanted = any(point.signpost and not point.hidden for point in points)
    return (button("Chart the neighbours", ids.ChartNeighbours(system.id)),) if wanted else ()


@router.click(ids.ChartNeighbours, heavy=True)
async def save_neighbours(services: Services, caller: Caller, click: ids.ChartNeighbours) -> Reply:
    async with services.edit(caller) as seat:
        system = await seat.starmap.system(click.system_id)
        points = await store.points(seat.scope, system)
        names = [point.signpost for point in points if point.signpost and not point.hidden]
        secret = [name for name in names if (known := await seat.starmap.find(name)) and known.hidden]
        if secret and not system.secret:
            raise UserError(
                f"{quote(secret[0])} is a hidden system, so its tunnel would be hidden too. "
                "Reveal it, or rename that jump with *Edit map*."
            )
        if not names:
            raise UserError(
                f"No jump that the players know in {system} is only a label. `/system link` adds a tunnel."
            )
        neighbours = await link_by_name(seat.scope, system, names)
        done = seat.log(f"Linked {system} to {listed([str(each) for each in neighbours])}")
    return done.reply()
