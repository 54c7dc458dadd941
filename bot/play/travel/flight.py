"""The party flies within its system."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.navmap.choices import parse_square
from bot.navmap.model import NavMap, Point, Square
from bot.navmap.text import flight_told
from bot.party.place import AtSquare
from bot.plain import escape
from bot.play.core import ids, place_notes, whereabouts
from bot.play.core.arriving import Flew, arrive
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.controls import button
from bot.play.core.days import with_catch_up
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view
from bot.play.navmaps.show import plotted
from bot.play.navmaps.unsaved import chart_neighbours
from bot.play.travel.ambushes import AmbushAheadError, Ambushes, Answer, sprung_line
from bot.play.travel.jumps import with_jump_menu
from bot.reply import Button, Caller, Reply, lines, small
from bot.starmap.model import System

_MOVED_ON = "The party has moved on since that was drawn, so nothing moved. `/navmap` shows where it is."

router = Router()


@dataclass(frozen=True)
class Flight:
    system_id: int
    start: str  # the party's square when the flight was chosen, if it had one
    end: Square


async def end_leg(
    seat: EditSeat, tables: AttachedTables, system: System, navmap: NavMap, end: Square, sprung: Point | None
) -> str:
    """Arrive at the end of a leg, which comes early at a `sprung` ambush. Gives the GM's reminders."""
    end = sprung.at if sprung else end
    place = AtSquare(system, end, navmap.point_at(end))
    return await arrive(seat, place, Flew(navmap.party, ambushed=sprung is not None), tables)


async def _card(seat: Seat, system: System) -> Reply:
    """Say the leg that was flown and what is at its end. The picture lists the rest."""
    navmap = await whereabouts.navmap(seat, system)
    end = navmap.point_at(navmap.party)
    notes = (
        await place_notes.on_card(seat, AtSquare(system, end.at, end)) if end and end.kind == "base" else ""
    )
    reply = (await plotted(seat, system, navmap)).with_text(
        lines(flight_told(navmap), notes), small(seat.where)
    )
    view = ids.NavMap(system.id)
    return await with_catch_up(
        seat, reply.with_buttons(button("Nav map", ids.Show(view)), *gm_view(seat, view))
    )


async def fly(
    services: Services, caller: Caller, flight: Flight, answer: Answer | None = None, seed: str | None = None
) -> Reply:
    try:
        async with services.edit(caller, play=True) as seat:
            system = await seat.require_here()
            navmap = await whereabouts.navmap(seat, system)
            if (system.id, str(navmap.party or "")) != (flight.system_id, flight.start):
                raise UserError(_MOVED_ON)
            if navmap.party == flight.end:
                raise UserError(
                    f"The party is already at {navmap.name_of(flight.end)}. Choose another point."
                )
            ambushes, tables = Ambushes(answer), AttachedTables(seat, seed)
            sprung = ambushes.sprung_on(system, navmap, flight.end)
            ambushes.check_answer_used()
            reminders = await end_leg(seat, tables, system, navmap, flight.end, sprung)
            done = seat.log(f"Flew {await seat.party()} to {sprung.at if sprung else flight.end} in {system}")
    except AmbushAheadError as ahead:
        return ahead.question(
            lambda answer: ids.AmbushOnFlight(**vars(answer), start=flight.start, end=str(flight.end))
        )
    reply = await _card(done.seat.players, system)
    charting: tuple[Button, ...] = ()
    if sprung:
        reply = reply.with_text(sprung_line(sprung))
    elif reached := navmap.point_at(flight.end):
        if reached.tunnel_id:
            reply = await with_jump_menu(done.seat.players, system, reply)
        if charting := chart_neighbours(system, [reached]):
            label = escape(reached.signpost)
            reminders = f"{label} is only a label so far. Chart it, and the party can jump there."
    return replace(reply, aside=tables.for_the_gm(reminders, charting))


@router.choose(ids.FlyTo, heavy=True)
async def fly_to(services: Services, caller: Caller, choice: ids.FlyTo, value: str) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    system = await seat.starmap.system(choice.system_id)
    shown = await whereabouts.navmap(seat if choice.gm else seat.players, system, even_if_secret=True)
    end = parse_square(value)
    if shown.point_at(end) is None:
        raise UserError("That point is no longer there, so nothing moved. `/navmap` shows the map as it is.")
    start = choice.start
    if start == str(shown.party or ""):  # the players may not know of the jump point that they came in by
        start = str((await whereabouts.navmap(seat, system)).party or "")
    return await fly(services, caller, Flight(system.id, start, end))


@router.click(ids.AmbushOnFlight, heavy=True)
async def answer_ambush(services: Services, caller: Caller, click: ids.AmbushOnFlight) -> Reply:
    (await services.seat(caller)).require_gm()
    flight = Flight(click.system_id, click.start, parse_square(click.end))
    return await fly(services, caller, flight, Answer(click.spring, click.system_id, click.square))
