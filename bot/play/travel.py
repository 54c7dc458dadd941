"""/travel: the preview of a route, and the buttons that start and continue the trip."""

from dataclasses import replace
from typing import Any

from bot.atlas import party
from bot.atlas.routes import MAX_DRIVE
from bot.dice.source import DiceSource
from bot.errors import UserError, check_range
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.journeys import place_party, set_off
from bot.play.routes import find_route, present_route
from bot.reply import Button, Caller, Reply, custom_id


async def travel(game: Game, caller: Caller, typed: str, jump: int | None, dice: DiceSource) -> Reply:
    async with game.edit(caller) as seat:
        end, start = await lookup.system(seat, typed), await lookup.here(seat)
        if jump is not None:
            await seat.sql.update(
                "campaigns", seat.require_gm().id, drive=check_range("`jump`", jump, 1, MAX_DRIVE)
            )
            seat.log(f"Set the drive to jump-{jump}")
        if start is None:
            return await place_party(seat, end, private=True)
        if start.id == end.id:
            raise UserError(f"The party is already at {end}. `/party` shows it.")
    seat = await game.seat(caller)
    route = await find_route(seat, start, end, jump)
    reply = await present_route(seat, start, end, route)
    trip = {
        "position": await _position(seat),
        "stops": [each.id for each in route.systems[1:]],
        "drive": route.drive,
        "dice": [dice.seed, dice.rolls],
    }
    wish = await seat.keep("trip", trip, secret=True)
    if route.systems:
        reply = reply.with_buttons(
            Button("Go", custom_id("go", wish.id, 1), "primary"),
            Button("Go without stops", custom_id("go", wish.id, 0)),
        )
    return replace(reply, private=True).with_buttons(
        Button("Place the party here", custom_id("place", wish.id, end.id))
    )


async def _position(seat: Seat) -> list[int]:
    """Where the party is, and how far into which trip."""
    here = await lookup.here(seat)
    return [
        here.id if here else 0,
        *(n for stop in (await party.stops(seat.atlas))[:1] for n in (stop.id, stop.departed)),
    ]


async def _previewed(seat: Seat, wish_id: str) -> Any:
    trip = (await seat.result(wish_id, "trip")).data
    if trip["position"] != await _position(seat):
        raise UserError("The party has moved on since this route was drawn. `/party` shows where it is.")
    return trip


@action("place", heavy=True)
async def place(game: Game, caller: Caller, wish_id: str, system_id: int) -> Reply:
    async with game.edit(caller, once=wish_id) as seat:
        await _previewed(seat, wish_id)
        return await place_party(seat, await seat.atlas.system(system_id), private=False)


@action("go", heavy=True)
async def go(game: Game, caller: Caller, wish_id: str, stopping: int) -> Reply:
    async with game.edit(caller, once=wish_id) as seat:
        trip = await _previewed(seat, wish_id)
        known, dice = await seat.atlas.systems(trip["stops"]), DiceSource(*trip["dice"])
        await party.plan(
            seat.atlas, [stop if stop in known else None for stop in trip["stops"]], trip["drive"]
        )
        reply = await set_off(
            seat, await seat.atlas.system(trip["position"][0]), dice, stopping=bool(stopping)
        )
        if not await party.stops(seat.atlas):
            dice.finish()  # once under way, numbers left over are no reason to strand the party
        return reply


@action("continue", heavy=True)
async def carry_on(game: Game, caller: Caller, stop_id: int, departed: int) -> Reply:
    async with game.edit(caller) as seat:
        left, here = await party.stops(seat.atlas), await lookup.here(seat)
        if here is None:
            raise UserError("The system where the party waited is gone. Place it again with `/travel`.")
        if not left or (left[0].id, left[0].departed) != (stop_id, departed):
            raise UserError("That part of the trip is already done. `/party` shows where the party is.")
        return await set_off(seat, here, await party.dice(seat.atlas), stopping=True)
