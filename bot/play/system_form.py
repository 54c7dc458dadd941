"""The form for a system's description and GM notes."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from bot.atlas import edits
from bot.atlas.model import System
from bot.errors import UserError
from bot.plain import MAX_TEXT, clean_text, escape, shorten
from bot.play.buttons import action
from bot.play.game import Game
from bot.play.views import render
from bot.reply import Button, Caller, Field, Form, Reply, custom_id

_TEXTS = {"description": "Description (players see this)", "gm_notes": "GM notes (secret)"}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def edit_button(system: System) -> Button:
    return Button("Edit", custom_id("edit-system", system.id), "primary")


@action("edit-system")
async def open_form(game: Game, caller: Caller, system_id: int) -> Reply:
    system = await (await game.seat(caller)).gms.atlas.system(system_id)
    fields = tuple(Field(key, label, getattr(system, key), MAX_TEXT) for key, label in _TEXTS.items())
    # The form remembers what it was filled with, to tell this GM's changes from another's.
    submit = custom_id("system-texts", system.id, *(_digest(field.value) for field in fields))
    return Reply(form=Form(shorten(f"Edit {system.label}", 45), submit, fields), private=True)


@action("system-texts", form=True)
async def submit_form(
    game: Game, caller: Caller, system_id: int, *digests: str, fields: Mapping[str, str]
) -> Reply:
    async with game.edit(caller) as seat:
        system, warning = await seat.atlas.system(system_id), ""
        texts = {key: getattr(system, key) for key in _TEXTS}
        for key, opened_with in zip(_TEXTS, digests, strict=False):
            typed = clean_text(fields.get(key, texts[key]))
            typed = "" if typed == "-" else typed  # as in /system edit
            if _digest(typed) == opened_with or typed == texts[key]:
                continue
            if _digest(texts[key]) != opened_with:
                warning = (
                    "⚠️ Another GM changed that text while your form was open, so both versions are kept."
                )
                if len(texts[key]) + len(typed) + 2 > MAX_TEXT:
                    raise UserError(
                        "Another GM changed that text while your form was open, and both won't fit. "
                        f"Nothing was saved: open *Edit* again. You wrote:\n{escape(typed)}"
                    )
                typed = f"{texts[key]}\n\n{typed}".strip()
            texts[key] = typed
        await edits.save_systems(seat.atlas, replace(system, **texts))
        reply = await render(seat, "system", system.id)
        return replace(seat.done(f"Edited the texts of {system}", warning, showing=reply), in_place=True)
