"""*Edit terrain*: every rapid, waveform, whirlpool and marker of a battle, in one form."""

from dataclasses import replace

from bot.hyperspace import lines as terrain_lines
from bot.hyperspace.rules import go_to_turn
from bot.hyperspace.store import KeptBattle
from bot.hyperspace.text import WHIRLPOOL_RULES
from bot.plain import MAX_TEXT, digest, unmark
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.stale_forms import changed_lines, up_to_date
from bot.play.hyperspace.turns import show_changed, to_run, turn_dice
from bot.reply import Caller, Form, Reply, TextField, lines, small
from bot.storage import results
from bot.storage.results import KeptResult

router = Router()


def _form(result: KeptResult[KeptBattle]) -> Form:
    field = TextField(
        "terrain", "A line for each. # starts a comment", terrain_lines.written(result.data.battle), MAX_TEXT
    )
    return form("Edit terrain", ids.TerrainLines(result.id), field)


@router.click(ids.EditTerrain)
async def open_form(services: Services, caller: Caller, click: ids.EditTerrain) -> Reply:
    seat = await services.seat(caller)
    return await forms.open_form(seat, _form(await to_run(seat, click.result_id)))


@router.submit(ids.TerrainLines, heavy=True)
async def submit(services: Services, caller: Caller, sent: ids.TerrainLines, answers: Answers) -> Reply:
    async with services.write(caller) as seat:
        result = await to_run(seat, sent.result_id)
        before, dice = result.data.battle, turn_dice(result.data, result.data.battle.turn)
        is_as_opened = sent.digest == digest(terrain_lines.as_first_released(terrain_lines.written(before)))
        answers, news = up_to_date(answers, _form(result), digests=[] if is_as_opened else [sent.digest])
        after = terrain_lines.read(answers.text("terrain")[:MAX_TEXT], before)
        if after == before:
            return Reply("Nothing was changed.", private=True).with_text(after=news)
        old, new = (lines(*terrain_lines.pieces(each)) for each in (before, after))
        kept = replace(
            result.data,
            battle=go_to_turn(dice, after, after.turn),
            edited=True,
            last_edit=changed_lines(old, new) or "its lines are in another order",
            last_edit_turn=after.turn,
        )
        await results.change(
            seat.sql, caller, result, kept, lines(result.throws, unmark(kept.edit_news), dice.finish())
        )
        reply = await show_changed(seat, result, "Edited")
    first_whirlpool = (
        after.whirlpools_now and not before.whirlpools.hexes and WHIRLPOOL_RULES not in reply.text
    )
    return reply.with_text(after=small(WHIRLPOOL_RULES) if first_whirlpool else "")
