"""*Keep*, which makes a note of what a table gave."""

import re

from bot.errors import UserError
from bot.logbook import store
from bot.logbook.due import due_day
from bot.logbook.model import MAX_NOTE
from bot.plain import shorten, unmark
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.table_results import KeptTableRoll, is_its_gm, with_gm_column
from bot.play.logbook.notes import DUE_LABEL, about_here, cleaned, entry_card
from bot.reply import Caller, Checkbox, Reply, TextField
from bot.storage.results import KeptResult

_DAYS_ALLOWED = re.compile(r"\bwithin ([0-9]{1,4}) days\b")

router = Router()


async def _result(seat: Seat, result_id: str) -> KeptResult[KeptTableRoll]:
    seat.require_campaign()
    kept = await seat.result(KeptTableRoll, result_id)
    if kept.secret:
        seat.require_say(kept)
    if kept.rolled_in not in (None, seat.campaign_id):
        raise UserError("That was rolled in another campaign. Write it with `/note`.")
    return kept


@router.click(ids.KeepResult)
async def open_form(services: Services, caller: Caller, click: ids.KeepResult) -> Reply:
    seat = await services.seat(caller)
    text = unmark((await _result(seat, click.result_id)).data.public)
    days = _DAYS_ALLOWED.search(text)
    return await forms.open_form(
        seat,
        form(
            "Keep it as a note",
            ids.KeptNote(click.result_id),
            TextField("text", "Text", shorten(text, MAX_NOTE), MAX_NOTE),
            TextField("due", DUE_LABEL, f"+{days[1]}" if days else ""),
            Checkbox("secret", "Secret", caller.in_private),
        ),
    )


@router.submit(ids.KeptNote)
async def keep(services: Services, caller: Caller, sent: ids.KeptNote, answers: Answers) -> Reply:
    async with services.write(caller) as seat:
        kept = await _result(seat, sent.result_id)
        text, when = cleaned(answers.text("text")), answers.text("due").strip()
        for_the_gm = unmark(kept.data.for_the_gm or "") if seat.is_gm and is_its_gm(seat, kept) else ""
        async with seat.within_budget("notes"):
            note_id = await store.add_note(
                seat.scope,
                caller,
                await about_here(seat),
                text,
                secret=answers.ticked("secret"),
                due=due_day(await seat.today(), when) if when else None,
                truth=with_gm_column(text, for_the_gm),
            )
        return await entry_card(seat, await store.get(seat.scope, note_id, caller.user_id))
