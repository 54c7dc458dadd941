"""What the table is told of a trip, and what only the GM is."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.campaign.party_words import is_at
from bot.encounter import text as ships
from bot.navmap import store as navmaps
from bot.party.model import Party, Stop
from bot.plain import escape, listed
from bot.play.core import ids, whereabouts
from bot.play.core.controls import button
from bot.play.core.days import with_catch_up
from bot.play.core.ids import Pace
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.text_results import show_rolls
from bot.play.core.views import gm_view, show
from bot.play.core.wire import Click
from bot.play.navmaps.show import plotted
from bot.play.travel.ambushes import sprung_line
from bot.play.travel.journey import Journey
from bot.play.travel.jumps import with_jump_menu
from bot.play.travel.party import berth, here_buttons, ways_on
from bot.reply import Reply, dotted, lines, small
from bot.starmap.model import System
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.world.text import on_arrival

_TOLD_IN_FULL = 2  # a trip's last meetings; the earlier ones are only named

router = Router()


class KeptTrip(Payload, kind="journey"):
    text: str
    gm_text: str
    open_throws: str
    system: int
    arrived: bool
    # The button's custom id, on a trip with stops left.
    continue_id: Annotated[str | None, Field(alias="continue")]
    next_jump_id: LeftOutIfEmpty[str] = ""
    small_print: LeftOutIfEmpty[str] = ""


@dataclass(frozen=True)
class Report:
    """A journey's report, to be shown once its edit has closed and the nav maps are settled."""

    seat: Seat
    view: ids.TripReport
    private: bool
    aside: Reply | None

    async def reply(self) -> Reply:
        reply = replace(await show(self.seat, self.view, private=self.private), aside=self.aside)
        seen = "The party is really there, and the players can see so" if self.private else ""
        return reply.with_text(after=small(seen))


def drive_news(drive: int | None) -> str:
    return f"The ship's drive is now jump-{drive}" if drive else ""


def _onward(stop: Stop, journey: Journey) -> Click:
    if journey.pace == Pace.NONSTOP:
        return ids.ContinueWithoutStops(stop.id)
    return ids.Continue(stop.id, stop.departed)


def _meetings(journey: Journey, *, secrets: bool) -> str:
    told = []
    for index, (meeting, ship, system) in enumerate(journey.meetings):
        in_full = index >= len(journey.meetings) - _TOLD_IN_FULL
        told.append((ships.as_seen if in_full else ships.in_passing)(meeting, ship, str(system)))
        if secrets and (in_full or meeting.seems != meeting.contact):
            told.append(ships.in_truth(meeting, ship))
    return lines(*told)


def _title(party: Party, journey: Journey) -> str:
    if party.trip:
        who = f"{party}: waiting" if party.label else "The party waits"
        return f"{who} at {journey.here}"
    return is_at(escape(party.label), berth(party, journey.here) if journey.arrived else str(journey.here))


async def keep_report(seat: EditSeat, journey: Journey, summary: str, *, private: bool) -> Report:
    """Log the edit under `summary`, and keep the report with it."""
    party = await seat.party()
    left, title = party.trip, _title(party, journey)
    today, news = await seat.today(), await journey.news.for_the_table(seat)
    pause = f"One tap makes at most {journey.jumps} jumps" if journey.paused else ""
    drive, origin = drive_news(journey.new_drive), journey.dice.origin if journey.setting_out else ""

    def text(secrets: bool) -> str:
        met = _meetings(journey, secrets=secrets)
        sprung = sprung_line(journey.sprung) if journey.sprung else ""
        return lines(f"**{title}.** {today}", news, met, sprung)

    kept = KeptTrip(
        text=text(secrets=False),
        gm_text=text(secrets=True),
        open_throws="\n".join(journey.open_throws),
        system=journey.here.id,
        arrived=journey.arrived or journey.sprung is not None,
        continue_id=str(_onward(left[0], journey)) if left and journey.pace != Pace.ONE_JUMP else None,
        next_jump_id=str(ids.NextJump(left[0].id, left[0].departed)) if left else "",
        small_print=dotted(drive, pause, origin),
    )
    result = await seat.keep(
        kept,
        "\n".join(journey.dice.log),
        secret=private,
        gm_only=True,
        about=[journey.here.id, *journey.named],
    )
    return Report(seat.log(summary).seat, ids.TripReport(result.id), private, await _aside(seat, journey))


async def _aside(seat: Seat, journey: Journey) -> Reply | None:
    """Make the message that only the GM gets after a journey, if there is anything to say.

    It tells of a way that is gone, ships in disguise, secret notes, ambushes, and what the attached tables gave.
    """
    here = journey.here
    notes = [journey.broken, journey.news.secret] + [
        lines(ships.in_passing(meeting, ship, str(system)), ships.in_truth(meeting, ship))
        for meeting, ship, system in journey.meetings
        if meeting.seems != meeting.contact
    ]
    if journey.slipped:
        passed = [f"`{point.square}` in {system}" for system, point in journey.slipped]
        notes.append(f"Slipped past the {'ambush' if len(passed) == 1 else 'ambushes'} at {listed(passed)}.")
    notes.append(journey.reminders)
    points = await navmaps.points(seat.scope, here) if journey.arrived and seat.traits.nav_maps else []
    ambushes = [point for point in points if point.lies_in_wait]
    if ambushes:
        notes.append(f"Ambush in {here} at {listed([f'`{point.square}`' for point in ambushes])}.")
    reveals = tuple(
        button(f"Reveal {point.square}", ids.RevealPoint(here.id, point.id)) for point in ambushes
    )
    return journey.tables.for_the_gm(lines(*notes), reveals)


@router.view(ids.TripReport)
async def report_view(seat: Seat, view: ids.TripReport) -> Reply:
    result = await seat.result(KeptTrip, view.result_id)
    if seat.secrets:
        seat.require_say(result)
    trip, system = result.data, await seat.starmap.system(result.data.system)
    reply = await _on_arrival(seat, system) if trip.arrived else Reply()
    offered = await here_buttons(seat, system)
    if trip.continue_id or trip.next_jump_id:
        onward = ways_on(trip.continue_id, trip.next_jump_id)
        onward += [each for each in offered if trip.arrived and each.label in ("Port", "World", "System")]
    else:
        reply, onward = await with_jump_menu(seat, system, reply), offered
    reply = reply.with_text(trip.gm_text if seat.secrets else trip.text, small(trip.small_print, seat.where))
    return await with_catch_up(seat, reply.with_buttons(*onward, *gm_view(seat, view), *show_rolls(result)))


async def _on_arrival(seat: Seat, system: System) -> Reply:
    """Say what a crew needs to know of a system, over its nav map in a game that has them."""
    reply = Reply()
    if seat.traits.nav_maps and await navmaps.record(seat.players.scope, system):
        reply = await plotted(seat, system, await whereabouts.navmap(seat, system))
    has_world = system.world.uwp and seat.traits.main_worlds
    return reply.with_text(on_arrival(system.world, str(system)) if has_world else escape(system.description))
