"""The party under way: its jumps, its encounters and its arrivals."""

from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap.flight import ambushes_on
from bot.navmap.model import NavMap, Square
from bot.party import store as parties
from bot.party.model import Stop
from bot.play.core import ship_costs, whereabouts
from bot.play.core.arriving import Jumped, Placed, revealed
from bot.play.core.days import Cause, News, pass_days
from bot.play.core.ids import Pace
from bot.play.core.seats import EditSeat, Seat
from bot.play.travel.ambushes import Ambushes, Answer
from bot.play.travel.distress import Call, ask_if_in_distress
from bot.play.travel.flight import end_leg
from bot.play.travel.journey import Journey
from bot.play.travel.jumps import InRange
from bot.play.travel.report import Report, keep_report
from bot.play.travel.shortage import NO_LEAVE, Leave, see_to_fuel
from bot.reply import lines
from bot.ship import store as ships
from bot.ship.rules import days_left_in_port
from bot.starmap.model import System
from bot.starmap.routes import JUMP_DAYS

MAX_JUMPS = 12  # in one click, so that a long trip holds up no other server


@dataclass(frozen=True)
class Start:
    """Where one click's travel starts from, with its dice."""

    here: System
    dice: DiceSource
    drive: int | None = None  # one that was typed with the route
    typed: bool = False  # whether the dice are new from the command's options


@dataclass(frozen=True)
class Rulings:
    """The GM's answers so far, on what stood in the way of one order."""

    ambush: Answer | None = None
    call: Call | None = None
    leave: Leave = NO_LEAVE


async def refit(seat: EditSeat, drive: int | None) -> int | None:
    """Give the party the drive that was typed, and give that back if it is new. One with a ship keeps the ship's."""
    party = await seat.party()
    if drive is None or drive == party.drive or await ships.find(seat.scope):
        return None
    await parties.set_drive(seat.scope, party, drive)
    return drive


async def _reach_dock(journey: Journey, navmap: NavMap, dock: Square) -> None:
    """Arrive at a base, or at the ambush that was sprung short of it."""
    reminders = await end_leg(journey.seat, journey.tables, journey.here, navmap, dock, journey.sprung)
    journey.reminders = lines(journey.reminders, reminders)


async def place_party(
    seat: EditSeat, system: System, *, private: bool, drive: int | None = None, dock: str = ""
) -> Report:
    """Put the party in a system, or at the square `dock` in it, with no encounters. That ends any trip."""
    await parties.set_trip(seat.scope, await seat.party(), [])
    journey = Journey(seat, DiceSource(), system, new_drive=await refit(seat, drive))
    await journey.arrives(system, Placed())
    if square := Square.of(dock):
        navmap = replace(await whereabouts.navmap(seat, journey.here), party=None)
        await _reach_dock(journey, navmap, square)
    return await keep_report(seat, journey, f"Placed {await seat.party()} at {system}", private=private)


async def _next_leg(seat: Seat, here: System, stop: Stop) -> InRange | str:
    """The next system and the way to it, or why the way is gone."""
    if stop.system_id is None:
        return "The next system on this trip was deleted"
    there = await seat.starmap.system(stop.system_id)
    if stop.drive is None:
        way = next((way for way in await seat.starmap.exits_of(here) if way.system_id == there.id), None)
        return InRange(there, None, way.tunnel_id) if way else f"{here} is no longer linked to {there}"
    if here.hex:
        frame = await seat.starmap.frame(await seat.starmap.sector(here.sector_id))
        if (place := frame.place(there)) and here.hex.distance(place) <= stop.drive:
            return InRange(there, here.hex.distance(place))
    return f"{there} is no longer within jump-{stop.drive} of {here}"


def _meet_ambushes(journey: Journey, navmap: NavMap, end: Square, ambushes: Ambushes, *, ask: bool) -> None:
    """Put the ambushes on a leg to the GM, or else slip past them. A trip without stops never asks."""
    if ask and journey.pace != Pace.NONSTOP:
        journey.sprung = ambushes.sprung_on(journey.here, navmap, end)
    else:
        journey.slipped += [(journey.here, each) for each in ambushes_on(navmap.points, navmap.party, end)]


async def _cross(journey: Journey, tunnel_id: int, ambushes: Ambushes) -> None:
    """Fly to a tunnel's jump point. Only a game that goes by jump point stops for an ambush."""
    seat, here = journey.seat, journey.here
    navmap = await whereabouts.navmap(seat, here)
    end = next((point for point in navmap.points if point.tunnel_id == tunnel_id), None)
    if end is None or end.at == navmap.party:
        return
    _meet_ambushes(journey, navmap, end.at, ambushes, ask=seat.traits.by_jump_point)
    if seat.traits.by_jump_point:
        await end_leg(seat, journey.tables, here, navmap, end.at, journey.sprung)


async def _dock(journey: Journey, end: Square, ambushes: Ambushes) -> None:
    """Fly on to the base that a trip was bound for."""
    navmap = await whereabouts.navmap(journey.seat, journey.here)
    _meet_ambushes(journey, navmap, end, ambushes, ask=True)
    await _reach_dock(journey, navmap, end)


async def _departs(journey: Journey, call: Call | None) -> bool:
    """Throw for what is met on departure, and say whether the party stops for it."""
    leg = await journey.throw("departure")  # even where a call stands in for it, so that a seed keeps in step
    if call:
        return await journey.meets(call.leg) and call.stop
    if journey.pace == Pace.ONE_JUMP:
        ask_if_in_distress(await journey.seat.party(), leg)
    return await journey.meets(leg) and journey.pace == Pace.TO_A_MEETING


async def _clear_port(journey: Journey, way: InRange, leave: Leave) -> None:
    """Pass what is left of a trading call's week, and see that there is fuel for the jump."""
    seat = journey.seat
    if (books := await ships.books(seat.scope)) is None:
        return
    if days := days_left_in_port(books.call, (await seat.today()).day):
        journey.news += await pass_days(seat, days, Cause.ADVANCE)
    if way.parsecs:
        await see_to_fuel(journey, way.system, way.parsecs, leave)


async def _jump(journey: Journey, stop: Stop, way: InRange) -> None:
    """Go on to the next stop. A tunnel takes neither fuel nor days."""
    seat = journey.seat
    if way.parsecs:
        journey.news += News(postings=await ship_costs.burn_for_a_jump(seat, way.parsecs))
        journey.news += await pass_days(seat, JUMP_DAYS, Cause.JUMP)
    await parties.drop_stop(seat.scope, stop)
    journey.jumps += 1
    await journey.arrives(way.system, Jumped(way.tunnel_id, journey.dice.seed))


async def set_off(seat: EditSeat, start: Start, pace: Pace, rulings: Rulings) -> Report:
    """Follow the planned stops for one click."""
    here, dice, call, ambushes = start.here, start.dice, rulings.call, Ambushes(rulings.ambush)
    new_drive, party = await refit(seat, start.drive), await seat.party()
    await parties.board(seat.scope, party)  # the ship doesn't go without its crew
    here = await revealed(seat, here)  # as the log names it
    journey = Journey(seat, dice, here, pace, new_drive=new_drive, setting_out=start.typed)
    stopping = pace == Pace.TO_A_MEETING
    for stop in party.trip:
        if journey.jumps == MAX_JUMPS:
            journey.paused = True
            break
        way = await _next_leg(seat, journey.here, stop)
        if isinstance(way, str):
            journey.broken = f"{way}, so the party stays at {journey.here}. Plan a new route with `/travel`."
            if not journey.jumps:
                raise UserError(journey.broken)
            break
        await _clear_port(journey, way, rulings.leave)
        if way.tunnel_id and seat.traits.nav_maps:
            await _cross(journey, way.tunnel_id, ambushes)
        if journey.sprung:
            break
        if not stop.departed:
            await parties.mark_departed(seat.scope, stop)
            if await _departs(journey, call):
                break
        await _jump(journey, stop, way)
        if stop != party.trip[-1]:
            journey.news += News(postings=await ship_costs.refuel(seat, journey.here))
        met = await journey.meets(await journey.throw("approach"))
        if square := Square.of(stop.square):
            await _dock(journey, square, ambushes)
        if (met and stopping) or pace == Pace.ONE_JUMP:
            break
    stopped_for_a_ship = (stopping and journey.meetings) or (call and call.stop)
    if not stopped_for_a_ship:  # which may have come before the ambush, this time
        ambushes.check_answer_used()
    await parties.set_pace(seat.scope, party, jump_by_jump=pace == Pace.ONE_JUMP)
    await parties.keep_dice(seat.scope, await seat.party(), dice, paused=journey.paused)
    set_out = f"Set out from {here} with {party}" if party.one_of_several else f"Set out from {here}"
    summary = f"Moved {party} to {journey.here}" if journey.jumps else set_out
    return await keep_report(seat, journey, summary, private=False)
