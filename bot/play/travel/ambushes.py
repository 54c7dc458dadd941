"""Asks the GM about an ambush that the party would meet.

The question is raised out of the edit, which is then rolled back. The answer makes the same move again.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.errors import UserError
from bot.navmap.flight import ambushes_on
from bot.navmap.model import NavMap, Point, Square
from bot.plain import escape
from bot.play.core.controls import button
from bot.play.core.wire import Click
from bot.reply import Reply, lines, small
from bot.starmap.model import System

NOTHING_MOVED = "Nothing has moved yet, and the table sees nothing"  # under any question before a move


@dataclass(frozen=True)
class Answer:
    """The GM's answer on one ambush: to spring it or to slip past.

    It also says that those met before this one are slipped past.
    """

    spring: bool
    system_id: int
    square: str


@dataclass
class AmbushAheadError(Exception):
    system: System
    point: Point
    bound_for: str

    def question(self, click: Callable[[Answer], Click]) -> Reply:
        name = f" ({escape(self.point.name)})" if self.point.name else ""
        rocks = ", among asteroids," if self.point.asteroids else ""
        text = lines(
            f"**An ambush lies at `{self.point.square}`**{name}{rocks} in {self.system}, on the way to {self.bound_for}.",
            small(NOTHING_MOVED),
        )
        spring, slip = (click(Answer(spring, self.system.id, self.point.square)) for spring in (True, False))
        return Reply(text, (button("Spring it", spring, "danger"), button("Slip past", slip)), private=True)


class Ambushes:
    """The ambushes of one move, with the GM's last answer."""

    def __init__(self, answer: Answer | None = None) -> None:
        self._unused = answer

    def sprung_on(self, system: System, navmap: NavMap, end: Square) -> Point | None:
        """The ambush that stops this leg, if one does. One that the GM hasn't answered for is raised."""
        for point in ambushes_on(navmap.points, navmap.party, end):
            if (answer := self._unused) is None:
                raise AmbushAheadError(system, point, navmap.name_of(end))
            if (answer.system_id, answer.square) == (system.id, point.square):
                self._unused = None
                if answer.spring:
                    return point
        return None

    def check_answer_used(self) -> None:
        if self._unused:
            raise UserError(
                "That ambush is no longer on the party's way, so nothing moved. `/party` shows where it is."
            )


def sprung_line(point: Point) -> str:
    return f"**Ambush at `{point.square}`!**"
