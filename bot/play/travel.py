"""/travel: the route, the encounters on the way, and arriving."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.atlas import edits, party
from bot.atlas.model import System
from bot.atlas.party import Stop
from bot.atlas.routes import MAX_DRIVE
from bot.dice.source import DiceSource
from bot.encounter.rules import NOTHING, Meeting, missing_facts, roll_encounters, traffic
from bot.encounter.text import meeting_line
from bot.errors import UserError, check_range
from bot.navmap import store as navmaps
from bot.plain import listed
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.navmaps import MapOptions, roll_and_save
from bot.play.party import continue_button, here_buttons
from bot.play.routes import find_route, present_route
from bot.play.telling import show_rolls
from bot.play.views import gm_view, render, show, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.world.text import brief


async def travel(game: Game, caller: Caller, typed: str, jump: int | None, dice: DiceSource) -> Reply:
    async with game.edit(caller) as seat:
        end, start = await lookup.system(seat, typed), await lookup.here(seat)
        if jump is not None:
            await seat.sql.update(
                "campaigns", seat.require_gm().id, drive=check_range("`jump`", jump, 1, MAX_DRIVE)
            )
            seat.log(f"Set the drive to jump-{jump}")
        if start is None:
            return await _place(seat, end, private=True)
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
        return await _place(seat, await seat.atlas.system(system_id), private=False)


async def _place(seat: Seat, system: System, *, private: bool) -> Reply:
    await party.plan(seat.atlas, [], None)
    await _arrive(seat, system, None)
    seat.log(f"Placed the party at {system}")
    return await _report(seat, _Journey(DiceSource(), system, arrived=True), private=private)


async def _arrive(seat: Seat, system: System, tunnel_id: int | None, seed: str | None = None) -> None:
    """Being there reveals the system, and the tunnel that led to it."""
    await edits.save_systems(seat.atlas, replace(system, hidden=False))
    if tunnel_id:
        await seat.sql.update("tunnels", tunnel_id, hidden=False)
    await navmaps.settle(seat.atlas, [system.id])
    if not await navmaps.record(seat.atlas, system):
        await roll_and_save(seat, system, MapOptions(seed=seed and f"{seed}\n{system.full_label}"))
    await party.move(seat.atlas, system, tunnel_id)


@dataclass
class _Journey:
    dice: DiceSource
    here: System
    arrived: bool = False
    jumps: int = 0
    broken: str = ""
    meetings: list[tuple[str, Meeting]] = field(default_factory=list)
    open_throws: list[str] = field(default_factory=list)

    def meets(self, leg: str) -> bool:
        """Throw one leg where the party is. A system with no known world throws none."""
        if missing_facts(self.here.world):
            return False
        first = len(self.dice.log)
        (meeting,) = roll_encounters(self.dice, traffic(self.here.world), [leg])
        self.dice.log[first:] = [f"{self.here.label}: {line}" for line in self.dice.log[first:]]
        self.open_throws.append(self.dice.log[first])
        self.meetings.append((str(self.here), meeting))
        return meeting.result != NOTHING


async def _next(seat: Seat, here: System, stop: Stop) -> tuple[System, int | None] | str:
    """The next system and the tunnel to it, or why the way is gone."""
    if stop.system_id is None:
        return "The next system on this trip was deleted"
    there = await seat.atlas.system(stop.system_id)
    if stop.drive is None:
        way = next((way for way in await seat.atlas.exits_of(here) if way.system_id == there.id), None)
        return (there, way.tunnel_id) if way else f"{here} is no longer linked to {there}"
    if (
        here.hex
        and there.hex
        and here.sector_id == there.sector_id
        and here.hex.distance(there.hex) <= stop.drive
    ):
        return there, None
    return f"{there} is no longer within jump-{stop.drive} of {here}"


async def _go(seat: Seat, here: System, dice: DiceSource, *, stopping: bool) -> Reply:
    if here.hidden:  # the log names it
        await _arrive(seat, here, None)
    journey = _Journey(dice, here)
    for stop in await party.stops(seat.atlas):
        way = await _next(seat, journey.here, stop)
        if isinstance(way, str):
            journey.broken = f"{way}, so the party stays at {journey.here}. Plan a new route with `/travel`."
            if not journey.jumps:
                raise UserError(journey.broken)
            break
        if not stop.departed:
            await seat.sql.update("stops", stop.id, departed=True)
            if journey.meets("departure") and stopping:
                break
        await _arrive(seat, *way, dice.seed)
        await seat.sql.delete("stops", stop.id)
        journey.here, journey.arrived, journey.jumps = way[0], True, journey.jumps + 1
        if journey.meets("approach") and stopping:
            break
    await party.keep_dice(seat.atlas, dice)
    seat.log(f"Moved the party to {journey.here}" if journey.jumps else f"Set out from {here}")
    return await _report(seat, journey, private=False)


async def _report(seat: Seat, journey: _Journey, *, private: bool) -> Reply:
    left, here = await party.stops(seat.atlas), journey.here
    title = f"The party {'waits' if left else 'is'} at {here}"

    def log(secrets: bool) -> str:
        met = [meeting_line(meeting, secrets=secrets, where=where) for where, meeting in journey.meetings]
        return lines(f"**{title}.**", *met, small(journey.dice.origin))

    data = {
        "text": log(False),
        "gm_text": log(True),
        "open_throws": "\n".join(journey.open_throws),
        "system": here.id,
        "arrived": journey.arrived,
        "continue": continue_button(left)[0].custom_id if left else None,
    }
    result = await seat.keep("journey", data, "\n".join(journey.dice.log), secret=private, gm_only=True)
    reply = await show(seat, "journey", result.id, private=private)
    points = await navmaps.points(seat.atlas, here) if journey.arrived else []
    ambushes = [point for point in points if point.kind == "ambush" and point.hidden]
    unmasked = [
        meeting_line(meeting, secrets=True, where=where)
        for where, meeting in journey.meetings
        if meeting.seems != meeting.contact
    ]
    warning = (
        f"Ambush in {here} at {listed([f'`{point.square}`' for point in ambushes])}." if ambushes else ""
    )
    springs = tuple(
        Button(f"Reveal {point.square}", custom_id("reveal-point", here.id, point.id)) for point in ambushes
    )
    aside = lines(journey.broken, *unmasked, warning)
    return replace(reply, aside=Reply(aside, springs, private=True) if aside else None)


@view("journey")
async def journey_view(seat: Seat, result_id: str) -> Reply:
    result = await seat.result(result_id, "journey")
    if seat.secrets:
        seat.require_say(result)
    data, reply = result.data, Reply(small(seat.where))
    system = await seat.atlas.system(data["system"])
    if data["arrived"]:
        reply = (await render(seat, "map", system.id)).with_text(
            f"Main world: {brief(system.world)}" * bool(system.world.uwp)
        )
    onward = [Button("Continue", data["continue"], "primary")] if data["continue"] else here_buttons()[1:]
    buttons = (*onward, *gm_view(seat, "journey", result.id), *show_rolls(result))
    return replace(reply.with_text(data["gm_text" if seat.secrets else "text"]), buttons=buttons)


@action("go", heavy=True)
async def go(game: Game, caller: Caller, wish_id: str, stopping: int) -> Reply:
    async with game.edit(caller, once=wish_id) as seat:
        trip = await _previewed(seat, wish_id)
        known, dice = await seat.atlas.systems(trip["stops"]), DiceSource(*trip["dice"])
        await party.plan(
            seat.atlas, [stop if stop in known else None for stop in trip["stops"]], trip["drive"]
        )
        reply = await _go(seat, await seat.atlas.system(trip["position"][0]), dice, stopping=bool(stopping))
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
        return await _go(seat, here, await party.dice(seat.atlas), stopping=True)
