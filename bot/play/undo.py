"""/campaign undo, redo and log."""

import sqlite3
from dataclasses import replace

from bot.campaign import store as campaigns
from bot.errors import UserError
from bot.play.buttons import action
from bot.play.campaigns import bring_back, mention
from bot.play.game import Game, Seat
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.storage import journal
from bot.storage.journal import Edit


def _line(edit: Edit) -> str:
    return (
        f"{edit.summary} (by {mention('user', edit.user_id) if edit.user_id else 'someone'}, <t:{edit.at}:R>)"
    )


async def _step(seat: Seat, *, redo: bool, expected: int | None = None) -> Reply:
    """Undo the last edit that stands, or redo the first that was undone."""
    edits = await journal.edits(seat.sql, seat.require_gm().id)
    edit = next((edit for edit in (reversed(edits) if redo else edits) if edit.undone == redo), None)
    verb = "redo" if redo else "undo"
    if expected and (edit is None or edit.id != expected):
        raise UserError(
            f"That is no longer the next edit to {verb}. `/campaign log` shows where things stand."
        )
    if edit is None:
        raise UserError(f"There is nothing to {verb}. `/campaign log` shows the last {journal.DEPTH} edits.")
    try:
        await journal.reverse(seat.sql, edit)
    except sqlite3.IntegrityError:
        raise UserError(
            f"I can't {verb} that: another campaign has taken the name. Rename that one first."
        ) from None
    back = Button("Undo" if redo else "Redo", custom_id("undo" if redo else "redo", edit.id))
    return Reply(
        lines(f"{'Redid' if redo else 'Undid'}: {_line(edit)}", small(seat.where)), (back,), private=True
    )


async def undo(game: Game, caller: Caller) -> Reply:
    async with game.write(caller) as seat:
        # Straight after a deletion the channel has fallen back to another campaign, which isn't the one meant.
        last = await campaigns.for_caller(seat.sql, caller, deleted=True)
        if last and last.deleted_at and await campaigns.is_gm(seat.sql, last, caller):
            edits = await journal.edits(seat.sql, seat.campaign.id) if seat.campaign and seat.is_gm else []
            if all(edit.at <= last.deleted_at for edit in edits):
                return await bring_back(seat, last)
        return await _step(seat, redo=False)


async def redo(game: Game, caller: Caller) -> Reply:
    async with game.write(caller) as seat:
        return await _step(seat, redo=True)


@action("undo")
async def undo_by_button(game: Game, caller: Caller, edit_id: int) -> Reply:
    async with game.write(caller) as seat:
        return replace(await _step(seat, redo=False, expected=edit_id), in_place=True)


@action("redo")
async def redo_by_button(game: Game, caller: Caller, edit_id: int) -> Reply:
    async with game.write(caller) as seat:
        return replace(await _step(seat, redo=True, expected=edit_id), in_place=True)


async def log(game: Game, caller: Caller) -> Reply:
    seat = await game.seat(caller)
    rows = [
        f"- {'Undone: ' * edit.undone}{_line(edit)}"
        for edit in await journal.edits(seat.sql, seat.require_gm().id)
    ]
    return Reply(lines("## Edits, newest first", *(rows or ["None yet."]), small(seat.where)), private=True)
