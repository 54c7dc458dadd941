"""The form for a system's description and GM notes."""

from dataclasses import replace

from bot.plain import MAX_TEXT
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.core.views import render
from bot.play.systems.edit import typed_text
from bot.reply import Caller, Form, Reply, TextField
from bot.starmap import edits
from bot.starmap.model import System

router = Router()


def _form(system: System) -> Form:
    return form(
        f"Edit {system.label}",
        ids.SystemTexts(system.id),
        TextField("description", "Description (players see this)", system.description, MAX_TEXT),
        TextField("gm_notes", "GM notes (secret)", system.gm_notes, MAX_TEXT),
    )


@router.click(ids.EditSystem)
async def open_form(services: Services, caller: Caller, click: ids.EditSystem) -> Reply:
    seat = (await services.seat(caller)).gms
    return await forms.open_form(seat, _form(await seat.starmap.system(click.system_id)))


@router.submit(ids.SystemTexts)
async def submit_form(services: Services, caller: Caller, sent: ids.SystemTexts, answers: Answers) -> Reply:
    async with services.edit(caller) as seat:
        system = await seat.starmap.system(sent.system_id)
        now = _form(system)
        answers, news = up_to_date(
            answers, now, by_line=now.values, digests=(sent.description_digest, sent.notes_digest)
        )
        description = typed_text(answers.text("description", system.description))
        notes = typed_text(answers.text("gm_notes", system.gm_notes))
        await edits.save_systems(seat.scope, replace(system, description=description, gm_notes=notes))
        card = await render(seat, ids.SystemCard(system.id))
        return seat.log(f"Edited the texts of {system}").reply(news, showing=card).replacing()
