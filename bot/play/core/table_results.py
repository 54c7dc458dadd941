"""What a roll on a table gave, as the players and the GM read it."""

import re
from typing import Annotated

from pydantic import Field

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import MAX_TEXT, shorten, unmark
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.surroundings import look_around
from bot.play.core.text_results import show_rolls
from bot.play.core.views import gm_view
from bot.reply import Button, Reply, lines
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.storage.results import KeptResult
from bot.tables import store
from bot.tables.calls import Calls
from bot.tables.gm_headings import is_gms
from bot.tables.rolling import Roller

_HEADED_CELL = re.compile(r"(?:^| · )([^·:]{1,100}): ")

router = Router()


def _up_to_the_gms(line: str) -> str:
    """Cut a line that release 1.1 kept, with all its columns, at the first that is the GM's."""
    starts = (cell.start() for cell in _HEADED_CELL.finditer(line) if is_gms(unmark(cell[1])))
    return line[: next(starts, None)]


class KeptTableRoll(Payload, kind="table"):
    result: str
    working: str  # it names the table, so players get it only for a public one
    open_throws: str | None
    entry_id: int = 0  # in the logbook, for an attached table
    # None from release 1.1, which kept the GM's columns in `result`.
    for_the_gm: Annotated[str | None, Field(exclude_if=lambda value: value is None)] = None
    has_gm_column: LeftOutIfEmpty[bool] = False

    @property
    def public(self) -> str:
        if self.for_the_gm is None:
            return "\n".join(map(_up_to_the_gms, self.result.split("\n")))
        return self.result

    @property
    def whole(self) -> str:
        return lines(self.result, f"> **GM:** {self.for_the_gm}" if self.for_the_gm else "")


def with_gm_column(text: str, for_the_gm: str) -> str:
    """A result as the GM reads it in the logbook."""
    return shorten(f"{text} GM: {for_the_gm}" if for_the_gm else text, MAX_TEXT)


def roller_for(seat: Seat, shelf: store.Shelf, dice: DiceSource, *, may_draw: bool) -> Roller:
    """Make a roller. What is the GM's follows only a GM's seed, so that no player can work it out."""
    calls = Calls(lambda: look_around(seat))
    own_dice = DiceSource(f"{dice.seed}\ngm" if seat.is_gm and dice.seed is not None else None)
    return Roller(shelf, dice, calls, may_draw, Roller(shelf.with_secrets(), own_dice, calls, may_draw))


def is_its_gm(seat: Seat, kept: KeptResult[KeptTableRoll]) -> bool:
    """Whether the caller may read a result's GM column. Outside a campaign, that is whoever rolled it."""
    return seat.has_say(kept) and (
        kept.rolled_in is None or (seat.is_gm and kept.rolled_in == seat.campaign_id)
    )


def keep_button(seat: Seat, result_id: str) -> list[Button]:
    return [button("Keep", ids.KeepResult(result_id))] if seat.campaign else []


@router.view(ids.TableResult)
async def table_result_view(seat: Seat, view: ids.TableResult) -> Reply:
    kept = await seat.result(KeptTableRoll, view.result_id)
    roll, keep = kept.data, keep_button(seat, kept.id)
    if kept.gm_only:
        seat.require_say(kept)  # only a GM decides that the players see it
    if seat.secrets:
        if not is_its_gm(seat, kept):
            raise UserError("Only a GM can see that. Ask one.")
        return Reply(lines(roll.whole, roll.working), (*keep, *show_rolls(kept)))
    if kept.gm_only:
        return Reply(roll.public, tuple(keep))
    return Reply(
        lines(roll.public, roll.working),
        (*keep, *(gm_view(seat, view) if roll.has_gm_column else ()), *show_rolls(kept)),
    )
