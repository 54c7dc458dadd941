"""The party under way: its encounters, its arrivals, and the log of them."""

from dataclasses import dataclass, field, replace

from bot.atlas import edits, party
from bot.atlas.model import System
from bot.atlas.party import Stop
from bot.dice.source import DiceSource
from bot.encounter.rules import NOTHING, Meeting, missing_facts, roll_encounters, traffic
from bot.encounter.text import meeting_line
from bot.errors import UserError
from bot.navmap import store as navmaps
from bot.plain import listed
from bot.play.game import Seat
from bot.play.map_rolling import MapOptions, roll_and_save
from bot.play.party import continue_button, here_buttons
from bot.play.telling import show_rolls
from bot.play.views import gm_view, render, show, view
from bot.reply import Button, Reply, custom_id, lines, small
from bot.world.text import brief


async def place_party(seat: Seat, system: System, *, private: bool) -> Reply:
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


async def set_off(seat: Seat, here: System, dice: DiceSource, *, stopping: bool) -> Reply:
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
