"""What a roll on a table gave, and the tables that are attached to an arrival, a new day or exploring."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.dice.source import DiceSource
from bot.dice.table import Dice
from bot.errors import UserError
from bot.logbook import store as logbook
from bot.party.place import Place, about
from bot.plain import MAX_TEXT, escape, shorten, unmark
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.core.sites import set_off
from bot.play.core.surroundings import look_around
from bot.play.core.text_results import show_rolls
from bot.play.core.views import gm_view
from bot.reply import Button, Caller, Reply, lines, small
from bot.storage import results
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.storage.results import KeptResult
from bot.tables import store
from bot.tables.attachments import Event
from bot.tables.calls import Calls
from bot.tables.gm_headings import is_gms
from bot.tables.rolling import Roller

MOST_TOLD = 15  # results of attached tables, for one tap
_MOST_TO_KEEP = 4  # of those, past which there is no room for *Keep* until one is posted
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
    for_the_gm: Annotated[str | None, Field(exclude_if=lambda value: value is None)] = (
        None  # release 1.1 kept none apart
    )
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


def _keep_button(seat: Seat, result_id: str) -> list[Button]:
    return [button("Keep", ids.KeepResult(result_id))] if seat.campaign else []


@router.view(ids.TableResult)
async def table_result_view(seat: Seat, view: ids.TableResult) -> Reply:
    kept = await seat.result(KeptTableRoll, view.result_id)
    roll, keep = kept.data, _keep_button(seat, kept.id)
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


@dataclass(frozen=True)
class Told:
    """What an attached table gave, for the GM."""

    text: str
    result_id: str = ""  # none where the roll failed


class AttachedTables:
    """Rolls the tables that one tap sets off. Their throws are their own, and use up none of a user's `rolls`."""

    def __init__(self, seat: WriteSeat, seed: str | None = None) -> None:
        self._seat, self._shelf = seat, store.Shelf(seat.scope)
        self._roller = roller_for(seat, self._shelf, DiceSource(seed and f"{seed}\ntables"), may_draw=True)
        self.told: list[Told] = []

    async def roll(self, event: Event, place: Place | None) -> None:
        """Roll the tables that an event sets off there.

        Each result is also a secret entry in the logbook, so that it isn't lost with a private message.
        """
        dice, subject = self._roller.dice, about(place)
        found = await set_off(self._seat, self._shelf, event, place)
        self._roller.terrain = found.terrain
        for attached, table in found.tables:
            chance = attached.chance
            if dice.throw(Dice(f"1d{chance.out_of}", 1, chance.out_of), "chance") > chance.chance:
                continue
            if len(self.told) >= MOST_TOLD:
                self.told[MOST_TOLD:] = [
                    Told(small(f"One tap rolls {MOST_TOLD} tables, so the rest were left"))
                ]
                break
            self._roller.calls.look_again()  # one tap can arrive at several places
            try:
                rolled = await self._roller.roll(table)
            except UserError as error:  # the party still arrives
                self.told.append(Told(f"⚠️ {error}"))
                continue
            truth = with_gm_column(rolled.text, rolled.for_the_gm)
            entry_id = await logbook.record(self._seat.scope, subject, rolled.text, truth=truth, secret=True)
            working = small(str(table), escape(subject.place), rolled.throw)
            roll = KeptTableRoll(escape(rolled.text), working, "", entry_id, escape(rolled.for_the_gm))
            kept = await self._seat.keep(
                roll, secret=True, gm_only=True, about=[*self._roller.calls.system_ids]
            )
            self.told.append(Told(lines(roll.whole, roll.working), kept.id))
        await self._shelf.save_draws(self._seat.scope)

    def for_the_gm(self, reminders: str = "", buttons: tuple[Button, ...] = ()) -> Reply | None:
        """Make the GM's private message of these reminders and what came up, unless there is nothing to say."""
        return (
            _with_results(Reply(reminders, buttons, private=True), self.told)
            if self.told or reminders
            else None
        )


def _with_results(aside: Reply, told: Sequence[Told]) -> Reply:
    texts, buttons = [], []
    for number, each in enumerate(told, 1):
        texts.append(each.text if len(told) == 1 or not each.result_id else f"**{number}.** {each.text}")
        if each.result_id:
            which = "" if len(told) == 1 else f" {number}"
            buttons.append(button(f"Post{which}", ids.PostAttached(each.result_id), "primary"))
            buttons += (
                [button(f"Keep{which}", ids.KeepResult(each.result_id))] if len(told) <= _MOST_TO_KEEP else []
            )
    return replace(aside.with_buttons(*buttons), text=lines(aside.text, *texts))


@router.click(ids.PostAttached)
async def post_attached(services: Services, caller: Caller, click: ids.PostAttached) -> Reply:
    async with services.write(caller) as seat:
        kept = await seat.players.result(KeptTableRoll, click.result_id)
        seat.require_gm()
        seat.require_say(kept)
        await seat.claim(caller.click)
        await results.mark_posted(seat.sql, caller, kept.id)
        if kept.data.public == kept.data.result:
            await logbook.make_public(seat.scope, kept.data.entry_id)
    return Reply(kept.data.public, tuple(_keep_button(seat, kept.id)))
