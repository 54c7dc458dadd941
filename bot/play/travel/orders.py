"""The buttons and the menu that start a trip, or carry it on."""

from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party import store as parties
from bot.play.core import ids, manifest
from bot.play.core.answers import NOT_OFFERED
from bot.play.core.ids import Pace
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.core.views import show
from bot.play.travel.ambushes import AmbushAheadError, Answer
from bot.play.travel.distress import Call, DistressCallError
from bot.play.travel.journey import Leg
from bot.play.travel.jumps import jumps_from, with_jump_menu
from bot.play.travel.plan import previewed
from bot.play.travel.shortage import NO_LEAVE, Leave, ShortOfFuelError
from bot.play.travel.trip import Rulings, Start, set_off
from bot.reply import Caller, Reply, small
from bot.storage.payload import Payload

router = Router()


@dataclass(frozen=True)
class Previewed:
    """An order to set off on a route that the GM was shown."""

    request_id: str


@dataclass(frozen=True)
class OneJump:
    """An order to make the jump that was chosen from a menu. The GM's menu also has hidden ways."""

    start_id: int
    end_id: int
    gm: bool


@dataclass(frozen=True)
class UnderWay:
    """An order to go on to the next stop of a trip."""

    stop_id: int
    departed: bool = False


Order: TypeAlias = Previewed | OneJump | UnderWay


class AskedJump(Payload, kind="distress call"):
    """A jump that waits on the GM's answer to a distress call."""

    order: Order
    leg: Leg
    day: int  # the party's
    leave: Leave = NO_LEAVE


class AskedFuel(Payload, kind="short of fuel"):
    """An order that waits on the GM's answer about fuel."""

    order: Order
    pace: Pace
    ambush: Answer | None
    day: int


Asked = TypeVar("Asked", AskedJump, AskedFuel)
_NONE_YET = Rulings()


async def _from_a_preview(seat: EditSeat, order: Previewed) -> Start:
    await seat.claim(order.request_id)
    trip = await previewed(seat, order.request_id)
    known = await seat.starmap.systems(trip.stops)
    stops = [stop if stop in known else None for stop in trip.stops]
    legs = list(zip(stops, trip.drives or [trip.drive] * len(stops), strict=True))
    map_seed = order.request_id if seat.traits.by_jump_point else ""
    await parties.set_trip(seat.scope, await seat.party(), legs, map_seed, trip.dock)
    here = await seat.starmap.system(trip.position[0])
    return Start(here, DiceSource(*trip.dice), trip.new_drive, typed=True)


async def _from_the_menu(seat: EditSeat, order: OneJump) -> Start:
    here, party = await seat.require_here(), await seat.party()
    if here.id != order.start_id:
        raise UserError("The party has moved on since that menu was drawn. `/party` has a new one.")
    for jump in await jumps_from(seat if order.gm else seat.players, here):
        if jump.system.id == order.end_id:
            await parties.set_trip(seat.scope, party, [(order.end_id, jump.parsecs and party.drive)])
            return Start(here, DiceSource())
    raise UserError("That is no longer one jump away, so nothing moved. `/party` has a new menu.")


async def _from_a_stop(seat: EditSeat, order: UnderWay) -> Start:
    party = await seat.party()
    if party.system is None:
        raise UserError("The system where the party waited is gone. Place it again with `/travel`.")
    if not party.trip or UnderWay(party.trip[0].id, party.trip[0].departed) != order:
        raise UserError("That part of the trip is already done. `/party` shows where the party is.")
    return Start(party.system, await parties.dice(seat.scope, party))


async def _start(seat: EditSeat, order: Order) -> Start:
    match order:
        case Previewed():
            return await _from_a_preview(seat, order)
        case OneJump():
            return await _from_the_menu(seat, order)
        case UnderWay():
            return await _from_a_stop(seat, order)


async def _travel(
    services: Services, caller: Caller, order: Order, pace: Pace, rulings: Rulings, once: str
) -> Reply:
    async with services.edit(caller, once=once, play=True) as seat:
        start = await _start(seat, order)
        report = await set_off(seat, start, pace, rulings)
        if isinstance(order, Previewed) and not (await seat.party()).trip:
            start.dice.finish()  # once under way, numbers left over are no reason to strand the party
    return await report.reply()


async def _follow(
    services: Services, caller: Caller, order: Order, pace: Pace, rulings: Rulings = _NONE_YET, once: str = ""
) -> Reply:
    """Carry out an order, or else ask the GM about what is in its way."""
    try:
        return await _travel(services, caller, order, pace, rulings, once)
    except AmbushAheadError as ahead:
        if call := rulings.call:
            return ahead.question(lambda answer: ids.DistressCall(call.stop, once, **vars(answer)))
        return ahead.question(lambda answer: ids.AmbushOnTrip(**vars(answer), pace=pace, **vars(order)))
    except DistressCallError as heard:
        seat, ambush = await services.seat(caller), vars(rulings.ambush) if rulings.ambush else {}
        jump = AskedJump(order, heard.leg, (await seat.today()).day, rulings.leave)
        request_id = (await seat.keep(jump, secret=True, gm_only=True)).id
        return heard.question(lambda stop: ids.DistressCall(stop, request_id, **ambush))
    except ShortOfFuelError as short:
        seat = await services.seat(caller)
        asked = AskedFuel(order, pace, rulings.ambush, (await seat.today()).day)
        request_id = (await seat.keep(asked, secret=True, gm_only=True)).id
        return short.question(lambda leave: ids.ShortOfFuel(leave.refuel, leave.anyway, request_id))


async def _still_asked(services: Services, caller: Caller, shape: type[Asked], request_id: str) -> Asked:
    seat = await services.seat(caller)
    seat.require_gm()
    kept = await seat.result(shape, request_id)
    seat.require_say(kept)
    if (await seat.party()).day != kept.data.day:
        raise UserError("Days have passed since that was asked, so nothing moved. `/party` has a new menu.")
    return kept.data


@router.click(ids.DistressCall, heavy=True)
async def answer_call(services: Services, caller: Caller, click: ids.DistressCall) -> Reply:
    asked = await _still_asked(services, caller, AskedJump, click.request_id)
    ambush = Answer(click.spring, click.system_id, click.square) if click.system_id else None
    rulings = Rulings(ambush, Call(asked.leg, click.stop), asked.leave)
    return await _follow(services, caller, asked.order, Pace.ONE_JUMP, rulings, click.request_id)


@router.click(ids.ShortOfFuel, heavy=True)
async def answer_shortage(services: Services, caller: Caller, click: ids.ShortOfFuel) -> Reply:
    asked = await _still_asked(services, caller, AskedFuel, click.request_id)
    rulings = Rulings(asked.ambush, leave=Leave(click.refuel, click.anyway))
    return await _follow(services, caller, asked.order, asked.pace, rulings, click.request_id)


@router.click(ids.Go, heavy=True)
async def go(services: Services, caller: Caller, click: ids.Go) -> Reply:
    pace = Pace.TO_A_MEETING if click.stopping else Pace.NONSTOP
    return await _follow(services, caller, Previewed(click.request_id), pace)


@router.click(ids.FirstJump, heavy=True)
async def first_jump(services: Services, caller: Caller, click: ids.FirstJump) -> Reply:
    return await _follow(services, caller, Previewed(click.request_id), Pace.ONE_JUMP)


@router.click(ids.Continue, heavy=True)
async def carry_on(services: Services, caller: Caller, click: ids.Continue) -> Reply:
    return await _follow(services, caller, UnderWay(click.stop_id, click.departed), Pace.TO_A_MEETING)


@router.click(ids.NextJump, heavy=True)
async def next_jump(services: Services, caller: Caller, click: ids.NextJump) -> Reply:
    return await _follow(services, caller, UnderWay(click.stop_id, click.departed), Pace.ONE_JUMP)


@router.click(ids.ContinueWithoutStops, heavy=True)
async def carry_on_without_stops(
    services: Services, caller: Caller, click: ids.ContinueWithoutStops
) -> Reply:
    return await _follow(services, caller, UnderWay(click.stop_id), Pace.NONSTOP)


@router.choose(ids.Jump, heavy=True)
async def jump(services: Services, caller: Caller, choice: ids.Jump, value: str) -> Reply:
    """Make the jump that a GM chose from the menu. A player's choice only shows them the place."""
    seat = await services.seat(caller)
    if not (value.isascii() and value.isdigit() and len(value) < 19):
        raise UserError(NOT_OFFERED)
    if not seat.is_gm:
        card = await show(seat, ids.SystemCard(int(value)), private=True)
        return card.with_text(after=small("Only a GM can move the party"))
    return await _follow(services, caller, OneJump(choice.start_id, int(value), choice.gm), Pace.ONE_JUMP)


@router.click(ids.JumpTo, heavy=True)
async def jump_to(services: Services, caller: Caller, click: ids.JumpTo) -> Reply:
    return await _follow(services, caller, OneJump(click.start_id, click.end_id, gm=False), Pace.ONE_JUMP)


@router.click(ids.ChooseJump, heavy=True)
async def choose_jump(services: Services, caller: Caller, click: ids.ChooseJump) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    here = await seat.require_here()
    reply = await with_jump_menu(seat, here, Reply(f"Where to, from {here}?", private=True))
    if not reply.menus:
        raise UserError(f"Nothing is within one jump of {here}. `/travel` can place the party anywhere.")
    return reply.with_text(after=small(await manifest.time_in_port(seat)))


@router.click(ids.AmbushOnTrip, heavy=True)
async def answer_ambush(services: Services, caller: Caller, click: ids.AmbushOnTrip) -> Reply:
    order: Order = UnderWay(click.stop_id, click.departed)
    if click.request_id:
        order = Previewed(click.request_id)
    elif click.start_id:
        order = OneJump(click.start_id, click.end_id, click.gm)
    answer = Answer(click.spring, click.system_id, click.square)
    return await _follow(services, caller, order, click.pace, Rulings(answer))
