"""/travel: the preview of a route."""

from dataclasses import replace
from typing import NamedTuple

from bot.dice.source import DiceSource
from bot.errors import UserError, check_range
from bot.navmap.model import Point
from bot.party.place import AtSquare, AtSystem, InHex, InRegion
from bot.plain import counted, escape
from bot.play.core import ids, lookup, manifest, places, whereabouts
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.sectors.routes import Route, RouteOptions, find_route, present_route, steps
from bot.play.travel import overland
from bot.play.travel.flight import Flight, fly
from bot.play.travel.report import drive_news
from bot.play.travel.trip import place_party, refit
from bot.reply import Caller, Reply, small
from bot.ship import store as ships
from bot.starmap.model import System
from bot.starmap.routes import MAX_DRIVE
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.wilderness import store as regions

_REVEALS = "Going this way reveals what is hidden on it."

router = Router()


class TripRequest(Payload, kind="trip"):
    position: list[int]  # as `_position` gave it when the route was drawn
    stops: list[int]
    drive: int | None
    dice: tuple[str | None, str | None]  # the seed and the rolls
    # Each leg's drive, or None for a tunnel. Where there are none, `drive` is every leg's.
    drives: LeftOutIfEmpty[tuple[int | None, ...]] = ()
    new_drive: LeftOutIfEmpty[int | None] = None  # typed as `jump`, and the ship's once the party goes
    dock: LeftOutIfEmpty[str] = ""  # the square of the base that was named


class Goal(NamedTuple):
    system: System
    base: Point | None = None

    @property
    def dock(self) -> str:
        return self.base.square if self.base else ""


async def travel(
    services: Services,
    caller: Caller,
    typed: str,
    typed_via: str | None,
    options: RouteOptions,
    dice: DiceSource,
) -> Reply:
    reading = await services.seat(caller)
    reading.require_gm()
    party = await reading.party()
    match place := await places.read(reading, typed, places.TO_TRAVEL):
        case AtSquare(system, square) if party.is_at(system):
            if typed_via or options != RouteOptions() or dice.rolls:
                raise UserError(
                    "That is a flight within the system, which takes no options but `seed`. Leave them out."
                )
            start = (await whereabouts.navmap(reading, system)).party
            if party.region and square == start:
                return await _to_system(reading, Goal(system), options, dice)
            return await fly(services, caller, Flight(system.id, str(start or ""), square), seed=dice.seed)
        case InRegion(region) | InHex(region):
            if typed_via or options != RouteOptions() or dice.scripted:
                raise UserError(
                    f"{region} is a region, and travelling there takes no options. Leave them out."
                )
            if isinstance(place, InHex):
                return await overland.place_at_hex(reading, place)
            async with services.edit(caller, play=True) as seat:
                return await overland.enter_region(seat, await regions.read_again(seat.scope, region))
        case AtSystem(system) | AtSquare(system):
            options = replace(options, via=await lookup.system(reading, typed_via) if typed_via else None)
            goal = Goal(system, place.point if isinstance(place, AtSquare) else None)
            return await _to_system(reading, goal, options, dice)
    if (reading.traits.in_space and services.offers("system")) or await reading.starmap.count():
        raise await lookup.no_system(reading, typed)
    raise await lookup.no_region(reading, typed)


async def _to_system(reading: Seat, goal: Goal, options: RouteOptions, dice: DiceSource) -> Reply:
    """Show the ways to a system. A party that is nowhere is placed there, and one whose ship is there boards it."""
    if options.jump is not None:
        check_range("`jump`", options.jump, 1, MAX_DRIVE)
    start, end = await reading.here(), goal.system
    if start and start.id != end.id:
        reply = await _ways(reading, start, goal, options, dice)
        return reply.with_text(
            after=f"Then to **{escape(goal.base.name)}**, at `{goal.dock}`." if goal.base else ""
        )
    async with reading.services.edit(reading.caller, play=True) as seat:
        end, party = await seat.starmap.system(end.id), await seat.party()
        if party.is_at(end) and party.region:
            news = drive_news(await refit(seat, options.jump))
            return (await overland.back_to_the_ship(seat, end)).with_text(after=small(news))
        if party.system:
            raise UserError(f"The party is already at {party.system}. `/party` shows it.")
        placed = await place_party(seat, end, private=True, drive=options.jump, dock=goal.dock)
    return await placed.reply()


async def _ways(seat: Seat, start: System, goal: Goal, options: RouteOptions, dice: DiceSource) -> Reply:
    """Preview the route that the players know. A shorter one through something hidden is offered apart."""
    end = goal.system
    known = hidden = await find_route(seat, start, end, options, known_way=True)
    if await seat.starmap.hides_anything():
        hidden = await find_route(seat, start, end, options, advise=False)
    if hidden.systems and not known.systems:
        reply = await _preview(seat, start, end, hidden, await _keep(seat, hidden, goal, options, dice))
        return reply.with_text(f"The players know no way there. {_REVEALS}")
    reply = await _preview(seat, start, end, known, await _keep(seat, known, goal, options, dice))
    if 0 < len(hidden.systems) < len(known.systems):
        way = f"A hidden way takes {counted(len(hidden.by_drive), 'jump')}: {steps(hidden, with_fuel=False)}"
        other = button("Hidden way", ids.OtherWay(await _keep(seat, hidden, goal, options, dice)))
        reply = reply.with_text(after=way).with_buttons(other)
    return reply


async def _keep(seat: Seat, route: Route, goal: Goal, options: RouteOptions, dice: DiceSource) -> str:
    trip = TripRequest(
        position=await _position(seat),
        stops=[system.id for system in route.systems[1:]],
        drive=None,
        dice=(dice.seed, dice.rolls),
        drives=tuple(route.drives),
        new_drive=options.jump,
        dock=goal.dock,
    )
    return (await seat.keep(trip, secret=True)).id


async def _preview(seat: Seat, start: System, end: System, route: Route, request_id: str) -> Reply:
    reply = replace(await present_route(seat, start, end, route), private=True)
    if route.systems:
        reply = reply.with_buttons(
            button("Go", ids.Go(request_id, stopping=True), "primary"),
            button("Next jump", ids.FirstJump(request_id)),
            button("Go without stops", ids.Go(request_id, stopping=False)),
        ).with_text(after=small(await manifest.time_in_port(seat)))
    party = await seat.party()
    reply = reply.with_text(f"**{party}**" if party.one_of_several else "")
    if route.drive != party.drive:
        change = f"becomes jump-{route.drive} once the party goes or is placed"
        if await ships.find(seat.scope):
            change = f"stays jump-{party.drive}. *Edit*, on `/ship`, changes it"
        reply = reply.with_text(after=small(f"The ship's drive {change}"))
    return reply.with_buttons(button("Place the party here", ids.PlaceParty(request_id, end.id)))


@router.click(ids.OtherWay, heavy=True)
async def other_way(services: Services, caller: Caller, click: ids.OtherWay) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    trip = await previewed(seat, click.request_id)
    systems = [await seat.starmap.system(each) for each in (trip.position[0], *trip.stops)]
    drive = trip.new_drive or max(filter(None, trip.drives), default=(await seat.party()).drive)
    route = Route(systems if trip.drives else [], [each is not None for each in trip.drives], drive)
    return (await _preview(seat, systems[0], systems[-1], route, click.request_id)).with_text(_REVEALS)


async def _position(seat: Seat) -> list[int]:
    """The party's system and, on a trip, the next stop and whether it has left for it."""
    party = await seat.party()
    leg = [party.trip[0].id, int(party.trip[0].departed)] if party.trip else []
    return [party.system.id if party.system else 0, *leg]


async def previewed(seat: Seat, request_id: str) -> TripRequest:
    trip = (await seat.result(TripRequest, request_id)).data
    if trip.position != await _position(seat):
        raise UserError("The party has moved on since this route was drawn. `/party` shows where it is.")
    return trip


@router.click(ids.PlaceParty, heavy=True)
async def place(services: Services, caller: Caller, click: ids.PlaceParty) -> Reply:
    async with services.edit(caller, once=click.request_id, play=True) as seat:
        trip = await previewed(seat, click.request_id)
        system = await seat.starmap.system(click.system_id)
        report = await place_party(seat, system, private=False, drive=trip.new_drive, dock=trip.dock)
    return await report.reply()
