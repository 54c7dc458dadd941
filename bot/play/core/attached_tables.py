"""Rolls the tables that are attached to an arrival, a new day or exploring, and tells the GM what came up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.dice.table import Dice
from bot.errors import UserError
from bot.logbook import store as logbook
from bot.party.place import Place, about
from bot.plain import escape
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import WriteSeat
from bot.play.core.services import Services
from bot.play.core.sites import tables_at
from bot.play.core.table_results import KeptTableRoll, keep_button, roller_for, with_gm_column
from bot.reply import Button, Caller, Reply, lines, small
from bot.storage import results
from bot.tables import store
from bot.tables.attachments import Event

MOST_TOLD = 15  # results of attached tables, for one tap
_MOST_TO_KEEP = 4  # of those, past which there is no room for *Keep* until one is posted

router = Router()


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
        found = await tables_at(self._seat, self._shelf, event, place)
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
        if not (self.told or reminders):
            return None
        return _with_results(Reply(reminders, buttons, private=True), self.told)


def _with_results(aside: Reply, told: Sequence[Told]) -> Reply:
    texts, buttons = [], []
    for number, each in enumerate(told, 1):
        texts.append(each.text if len(told) == 1 or not each.result_id else f"**{number}.** {each.text}")
        if each.result_id:
            which = "" if len(told) == 1 else f" {number}"
            buttons.append(button(f"Post{which}", ids.PostAttached(each.result_id), "primary"))
            if len(told) <= _MOST_TO_KEEP:
                buttons.append(button(f"Keep{which}", ids.KeepResult(each.result_id)))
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
    return Reply(kept.data.public, tuple(keep_button(seat, kept.id)))
