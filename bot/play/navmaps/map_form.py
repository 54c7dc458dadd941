"""*Edit map*: every point of a nav map, in one form."""

from collections.abc import Sequence

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import lines, store
from bot.navmap.gaps import gap_warning, gaps_around
from bot.navmap.model import Point
from bot.navmap.rules import past_the_dice
from bot.plain import MAX_TEXT
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.navmaps.points import changed_map, save_points
from bot.reply import Caller, Form, Reply, TextField
from bot.starmap.model import System

router = Router()


async def _map(seat: Seat, system_id: int) -> tuple[System, list[Point]]:
    seat.require_gm()
    system = await seat.starmap.system(system_id)
    if await store.record(seat.scope, system) is None:
        raise UserError(f"{system} has no nav map now. Start one with `/navmap`.")
    return system, await store.points(seat.scope, system)


def _form(system: System, points: Sequence[Point]) -> Form:
    field = TextField(
        "points", "Each like: 40x12 Mining Base: Achilles, Bar", lines.written(points), MAX_TEXT
    )
    return form(f"Edit the map of {system.label}", ids.MapLines(system.id), field)


@router.click(ids.EditMap)
async def open_form(services: Services, caller: Caller, click: ids.EditMap) -> Reply:
    seat = await services.seat(caller)
    system, points = await _map(seat, click.system_id)
    if len(lines.written(points)) > MAX_TEXT:
        raise UserError("This map is too long for a form. Change it with `/point edit`.")
    return await forms.open_form(seat, _form(system, points))


@router.submit(ids.MapLines, heavy=True)
async def submit(services: Services, caller: Caller, sent: ids.MapLines, answers: Answers) -> Reply:
    async with services.edit(caller) as seat:
        system, before = await _map(seat, sent.system_id)
        answers, news = up_to_date(answers, _form(system, before), digests=[sent.digest])
        facilities = await store.facilities(seat.scope)
        gaps = await gaps_around(seat.scope, system)
        after = lines.read(answers.text("points")[:MAX_TEXT], before, DiceSource(), facilities)
        if set(after) == set(before):
            return Reply("Nothing was changed.", private=True).with_text(after=news)
        await save_points(seat, system, before, after)
        done = seat.log(f"Edited the nav map of {system}")
    gap = await gap_warning(done.seat.scope, system, gaps)
    return await changed_map(done, system, past_the_dice(before, after), gap)
