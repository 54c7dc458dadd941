"""Asks the GM about a jump that the ship lacks the fuel for.

As with an ambush, the question is raised out of the edit, and the answer makes the same move again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.play.core import ship_costs
from bot.play.core.controls import button
from bot.play.core.days import News
from bot.play.core.ids import Cancel
from bot.play.core.wire import Click
from bot.play.travel.ambushes import NOTHING_MOVED
from bot.play.travel.journey import Journey
from bot.reply import Reply, lines, small
from bot.ship import rules
from bot.ship import store as ships
from bot.ship.model import Books, Deal
from bot.ship.text import cr
from bot.starmap.model import System


class Leave(NamedTuple):
    """What the GM allows a ship that is short."""

    refuel: bool = False
    anyway: bool = False


NO_LEAVE = Leave()


@dataclass
class ShortOfFuelError(Exception):
    here: System
    there: System
    books: Books  # as they would be on the day of the jump
    needs: int
    refuelling: Deal | None  # where that would do
    under_way: bool  # whether `here` is a later stop, which another route might avoid
    leave: Leave  # that the GM has given so far

    def _way_out(self) -> str:
        if deal := self.refuelling:
            cost = f"costs {cr(-deal.credits)}" if deal.credits else "is free"
            return f"Filling the tank first {cost}."
        if self.needs > self.books.ship.tank:
            return f"The tank holds only {self.books.ship.tank:,} t."
        if self.under_way:
            return f"No fuel is known at {self.here}. `/travel` with `fuel:any` plans around such stops."
        return f"No fuel is known at {self.here}. If the crew finds some, add it with `/tally name:Fuel`."

    def question(self, click: Callable[[Leave], Click]) -> Reply:
        refuel = [button("Refuel and jump", click(Leave(refuel=True)), "primary")] if self.refuelling else []
        buttons = (
            *refuel,
            button("Jump anyway", click(self.leave._replace(anyway=True)), "danger"),
            button("Cancel", Cancel()),
        )
        told = lines(
            f"**Short of fuel at {self.here}.** The jump to {self.there} takes {self.needs:,} t, "
            f"and the ship would leave with {max(0, self.books.fuel):,} t. {self._way_out()}",
            small(NOTHING_MOVED, "*Jump anyway* empties the tank"),
        )
        return Reply(told, buttons, private=True)


async def see_to_fuel(journey: Journey, there: System, parsecs: int, leave: Leave) -> None:
    """Let a jump go ahead if the ship has its fuel, or the GM's leave. Otherwise raise the question."""
    books = await ships.books(journey.seat.scope)
    if books is None or books.fuel >= (needs := rules.jump_fuel(books.ship, parsecs)):
        return
    refuelling = rules.refuelling(books, journey.here.world) if needs <= books.ship.tank else None
    if refuelling and leave.refuel:
        journey.news += News(postings=await ship_costs.refuel(journey.seat, journey.here))
    elif not leave.anyway:
        raise ShortOfFuelError(journey.here, there, books, needs, refuelling, journey.jumps > 0, leave)
