"""Asks the GM about a distress call on departure, which a single jump would otherwise leave a week behind.

As with an ambush, the question is raised out of the edit, and the answer makes the same jump again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.encounter import text
from bot.encounter.rules import IN_DISTRESS
from bot.party.model import Party
from bot.play.core.controls import button
from bot.play.core.wire import Click
from bot.play.travel.ambushes import NOTHING_MOVED
from bot.play.travel.journey import Leg
from bot.reply import Reply, lines, small


class Call(NamedTuple):
    """A departure that heard a distress call, with the GM's answer."""

    leg: Leg
    stop: bool


@dataclass
class DistressCallError(Exception):
    party: Party
    leg: Leg

    def question(self, click: Callable[[bool], Click]) -> Reply:
        meeting, ship = self.leg.meeting, self.leg.ship
        assert ship
        told = lines(
            f"**A distress call for {self.party}, on leaving {self.party.system}.**",
            text.as_seen(meeting, ship),
            text.in_truth(meeting, ship),
            small(NOTHING_MOVED),
        )
        return Reply(
            told, (button("Stop here", click(True), "primary"), button("Jump on", click(False))), private=True
        )


def ask_if_in_distress(party: Party, leg: Leg | None) -> None:
    """Raise the question for any call, true or false, so that the pause tells the table nothing."""
    if leg and leg.meeting.seems == IN_DISTRESS:
        raise DistressCallError(party, leg)
