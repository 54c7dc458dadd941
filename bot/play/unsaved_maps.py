"""A nav map that belongs to no campaign, and its *Save*."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.atlas.model import Exit, System
from bot.atlas.names import did_you_mean, new_name
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import store
from bot.navmap.model import Point, chart
from bot.navmap.rules import CAPITAL, roll_navmap
from bot.navmap.text import present
from bot.plain import clean_name, escape, fold
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.map_rolling import MapOptions, link_by_name, saved_or_new
from bot.play.systems import make_capital
from bot.play.telling import show_rolls
from bot.play.views import gm_view, show, view
from bot.reply import Button, Caller, Reply, custom_id, small
from bot.storage import results

_POINTS = TypeAdapter(list[Point])


async def roll_unsaved(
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
            system = await saved_or_new(seat, result.data["name"])
            if await store.record(seat.atlas, system):
                raise UserError(f"{system} already has a saved map. `/point reroll` replaces it.")
            points = _POINTS.validate_python(result.data["points"])
            names = [point.leads_to for point in points if point.leads_to]
            linked = dict(zip(names, await link_by_name(seat, system, names), strict=True))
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
