"""/campaign undo, redo and log."""

from dataclasses import replace

from bot.campaign import names
from bot.campaign import store as campaigns
from bot.campaign.limits import refusing_growth
from bot.campaign.scope import FIRST_PARTY
from bot.errors import UserError
from bot.party import store as parties
from bot.plain import counted
from bot.play.campaigns.deleting import bring_back
from bot.play.campaigns.gms import mention
from bot.play.core import aftermath, ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.reply import Caller, Reply, lines, small
from bot.storage import journal, reversal
from bot.storage.journal import Edit

router = Router()


def _line(edit: Edit) -> str:
    return f"{edit.summary} (by {mention('user', edit.user_id) if edit.user_id else 'someone'}, <t:{edit.at:.0f}:R>)"


async def _step(seat: WriteSeat, *, redo: bool, expected: int | None = None, last_deal_id: int = 0) -> Reply:
    """Undo the last edit that stands, or redo the first that was undone."""
    campaign = seat.require_gm()
    edits = await journal.edits(seat.sql, campaign.id)
    in_turn = reversed(edits) if redo else edits
    edit = next((edit for edit in in_turn if edit.undone == redo), None)
    verb = "redo" if redo else "undo"
    if expected and (edit is None or edit.id != expected):
        raise UserError(
            f"That changed nothing, or is no longer the next edit to {verb}. `/campaign log` shows where things stand."
        )
    if edit is None:
        raise UserError(f"There is nothing to {verb}. `/campaign log` shows the last {journal.DEPTH} edits.")
    # It is taken back on the day and at the hex of the party that it was made for.
    known = [party.key for party in await parties.everyone(seat.scope)]
    scope = replace(
        seat.scope, party_id=edit.party_id if edit.party_id and edit.party_id in known else FIRST_PARTY
    )
    if not redo:
        deals = await aftermath.deals_lost_by(scope, edit)
        if deals and deals[-1].id > last_deal_id:
            lost = f"{counted(len(deals), 'deal')} made at that call will go with it, for good."
            question = f"{edit.summary}. Undo that? {lost}"
            return ask(question, "Undo", ids.UndoWithDeals(edit.id, deals[-1].id))
        await aftermath.before_undo(scope, edit)
    try:
        async with refusing_growth(seat.sql, campaign.id):
            await reversal.reverse(seat.sql, campaign.id, edit, aftermath.around_undo(scope, edit))
    except reversal.ClashError:
        raise UserError(
            f"I can't {verb} that: another campaign has taken the name. Rename that one first."
        ) from None
    if not await campaigns.gms(seat.sql, campaign):
        raise UserError(
            "That would leave the campaign with no GM. Appoint another first, with `/campaign gm`."
        )
    back = button("Undo", ids.Undo(edit.id)) if redo else button("Redo", ids.Redo(edit.id))
    return (await _reply(seat, f"{'Redid' if redo else 'Undid'}: {_line(edit)}")).with_buttons(back)


async def _reply(seat: Seat, *rows: str) -> Reply:
    return Reply(
        await names.spell_out(seat.sql, seat.caller.server_id, lines(*rows, small(seat.where))), private=True
    )


async def undo(services: Services, caller: Caller) -> Reply:
    async with services.write(caller) as seat:
        # The caller's last act may have been to delete a campaign, which its journal went with.
        edits = await journal.edits(seat.sql, seat.campaign.id) if seat.campaign and seat.is_gm else []
        for last in await campaigns.on_server(seat.sql, caller.server_id, deleted=True):
            since = [edit for edit in edits if edit.at > (last.deleted_at or 0)]
            if not since and last.deleted_by == caller.user_id:
                return await bring_back(seat, last)
        return await _step(seat, redo=False)


async def redo(services: Services, caller: Caller) -> Reply:
    async with services.write(caller) as seat:
        return await _step(seat, redo=True)


@router.click(ids.Undo, heavy=True)
async def undo_by_button(services: Services, caller: Caller, click: ids.Undo) -> Reply:
    async with services.write(caller) as seat:
        return (await _step(seat, redo=False, expected=click.edit_id)).replacing()


@router.click(ids.UndoWithDeals, heavy=True)
async def undo_with_deals(services: Services, caller: Caller, click: ids.UndoWithDeals) -> Reply:
    async with services.write(caller) as seat:
        return (
            await _step(seat, redo=False, expected=click.edit_id, last_deal_id=click.last_deal_id)
        ).replacing()


@router.click(ids.Redo, heavy=True)
async def redo_by_button(services: Services, caller: Caller, click: ids.Redo) -> Reply:
    async with services.write(caller) as seat:
        return (await _step(seat, redo=True, expected=click.edit_id)).replacing()


async def log(services: Services, caller: Caller) -> Reply:
    seat = await services.seat(caller)
    rows = [
        f"- Undone: {_line(edit)}" if edit.undone else f"- {_line(edit)}"
        for edit in await journal.edits(seat.sql, seat.require_gm().id)
    ]
    return await _reply(seat, "## Edits, newest first", *(rows or ["None yet."]))
