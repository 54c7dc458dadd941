"""/campaign undo, redo and log."""

import sqlite3
from dataclasses import replace

from bot.campaign import store as campaigns
from bot.errors import UserError
from bot.play.buttons import action
from bot.play.campaigns import bring_back, mention
from bot.play.game import Game, Seat
from bot.play.regions import set_ratings
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.storage import journal
from bot.storage.journal import Edit
from bot.wilderness import store as regions
from bot.wilderness.weather import week_of


def _line(edit: Edit) -> str:
    return f"{edit.summary} (by {mention('user', edit.user_id) if edit.user_id else 'someone'}, <t:{edit.at:.0f}:R>)"


async def _step(seat: Seat, *, redo: bool, expected: int | None = None) -> Reply:
    """Undo the last edit that stands, or redo the first that was undone."""
    edits = await journal.edits(seat.sql, seat.require_gm().id)
    edit = next((edit for edit in (reversed(edits) if redo else edits) if edit.undone == redo), None)
    verb = "redo" if redo else "undo"
    if expected and (edit is None or edit.id != expected):
        raise UserError(
            f"That changed nothing, or is no longer the next edit to {verb}. `/campaign log` shows where things stand."
        )
    if edit is None:
        raise UserError(f"There is nothing to {verb}. `/campaign log` shows the last {journal.DEPTH} edits.")
    changed_regions = await journal.rows_before(seat.sql, edit, "regions")
    try:
        await journal.reverse(seat.sql, edit)
    except sqlite3.IntegrityError:
        raise UserError(
            f"I can't {verb} that: another campaign has taken the name. Rename that one first."
        ) from None
    if not await campaigns.gms(seat.sql, seat.require_gm()):
        raise UserError(
            "That would leave the campaign with no GM. Appoint another first, with `/campaign gm`."
        )
    for old in changed_regions:  # a week thrown since the edit was read against the ratings that it set
        region = await regions.get(seat.atlas, old["id"])
        if week_of(region.today) != week_of(old["today"]):
            await set_ratings(seat, region, from_day=region.today)
    back = Button("Undo" if redo else "Redo", custom_id("undo" if redo else "redo", edit.id))
    return Reply(
        lines(f"{'Redid' if redo else 'Undid'}: {_line(edit)}", small(seat.where)), (back,), private=True
    )


async def undo(game: Game, caller: Caller) -> Reply:
    async with game.write(caller) as seat:
        # The caller's last act may have been to delete a campaign, which its journal went with.
        edits = await journal.edits(seat.sql, seat.campaign.id) if seat.campaign and seat.is_gm else []
        for last in await campaigns.on_server(seat.sql, caller.server_id, deleted=True):
            since = [edit for edit in edits if edit.at > (last.deleted_at or 0)]
            if not since and await campaigns.is_gm(seat.sql, last, caller):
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
