"""One click's worth of a trip: where it has got to, and what it met on the way."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bot.dice.source import DiceSource
from bot.encounter import text as ships
from bot.encounter.rules import NOTHING, Meeting, missing_facts, roll_encounters, traffic
from bot.encounter.ships import Ship, ship_of
from bot.logbook import store as logbook
from bot.navmap.model import Point
from bot.party.place import AtSystem, about
from bot.play.core.arriving import Jumped, Placed, arrive
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.days import News
from bot.play.core.encounter_setting import setting_of
from bot.play.core.ids import Pace
from bot.play.core.seats import EditSeat
from bot.play.core.ship_costs import make_port
from bot.starmap.model import System


class Leg(NamedTuple):
    """What was thrown for one departure or approach."""

    meeting: Meeting
    ship: Ship | None
    log: list[str]
    open_lines: int  # how many of those the players may read


class Met(NamedTuple):
    meeting: Meeting
    ship: Ship
    system: System


@dataclass
class Journey:
    """What happened in one click's worth of a trip."""

    seat: EditSeat
    dice: DiceSource
    here: System
    pace: Pace = Pace.TO_A_MEETING
    arrived: bool = False
    reminders: str = ""  # the secrets of the last system that was reached
    news: News = field(default_factory=News)
    jumps: int = 0
    broken: str = ""  # why the rest of the way is gone, if it is
    paused: bool = False  # by the limit on jumps in one click
    sprung: Point | None = None
    new_drive: int | None = None
    setting_out: bool = False  # this click took the trip's options
    # Ambushes that the GM wasn't asked about.
    slipped: list[tuple[System, Point]] = field(default_factory=list)
    named: list[int] = field(default_factory=list)  # the systems where a leg was thrown
    meetings: list[Met] = field(default_factory=list)
    open_throws: list[str] = field(default_factory=list)

    @cached_property
    def tables(self) -> AttachedTables:
        return AttachedTables(self.seat, self.dice.seed)

    async def arrives(self, system: System, way: Placed | Jumped) -> None:
        self.reminders = await arrive(self.seat, AtSystem(system), way, self.tables)
        self.here, self.arrived = replace(system, hidden=False, unexplored=False), True
        self.news += News(postings=await make_port(self.seat, self.here))

    async def throw(self, leg: str) -> Leg | None:
        """Throw for an encounter on one leg where the party is. A system with no known world throws none."""
        if missing_facts(self.here.world):
            return None
        numbers, first = traffic(self.here.world), len(self.dice.log)
        if self.here.id not in self.named:
            self.dice.log += numbers.working
        open_lines = len(self.dice.log) - first + 1
        (meeting,) = roll_encounters(self.dice, numbers, [leg])
        self.dice.log[first:] = [f"{self.here.label}: {line}" for line in self.dice.log[first:]]
        setting = await setting_of(self.seat, self.here) if meeting.result != NOTHING else None
        ship = ship_of(self.dice, meeting, setting) if setting else None
        log = self.dice.log[first:]
        del self.dice.log[first:]  # until `meets` makes the leg part of the journey
        return Leg(meeting, ship, log, open_lines)

    async def meets(self, leg: Leg | None) -> bool:
        """Make a leg part of the journey, and say whether it met anything."""
        if leg is None:
            return False
        self.dice.log += leg.log
        self.open_throws += leg.log[: leg.open_lines]
        self.named.append(self.here.id)
        if leg.ship:
            self.meetings.append(Met(leg.meeting, leg.ship, self.here))
            seen, truth = (ships.logged(leg.meeting, leg.ship, secrets=secrets) for secrets in (False, True))
            await logbook.record(self.seat.scope, about(AtSystem(self.here)), seen, truth=truth)
        return leg.ship is not None
