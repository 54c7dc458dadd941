"""A battle that has begun: its map, its turns, its bare board, and deleting it."""

from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hyperspace import store, text
from bot.hyperspace.rules import go_to_turn
from bot.hyperspace.store import Billing, KeptBattle
from bot.plain import escape
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import show_rolls
from bot.play.core.views import ask, show, show_in_place
from bot.reply import Caller, Reply, lines, small
from bot.storage import results
from bot.storage.results import KeptResult

router = Router()


def _title(battle: KeptBattle, billing: Billing) -> str:
    return f"{billing.name or 'Hyperspace'}, turn {battle.battle.turn}"


async def to_run(seat: Seat, result_id: str) -> KeptResult[KeptBattle]:
    """Fetch a battle, and refuse unless the caller may change it."""
    result = await seat.result(KeptBattle, result_id)
    billing = await store.billing(seat.sql, result_id)
    referees = seat.is_gm or seat.may_start
    if not (
        seat.has_say(result) or seat.caller.user_id == billing.opponent_id or (referees and not result.secret)
    ):
        raise UserError("Only this battle's players, or a GM, can run it. Start your own with `/hyperspace`.")
    return result


def turn_dice(kept: KeptBattle, turn: int) -> DiceSource:
    return DiceSource(None if kept.seed is None else f"{kept.seed}\nturn {turn}")


async def show_changed(seat: Seat, result: KeptResult[KeptBattle], how: str) -> Reply:
    """Show a battle that has changed. A named one keeps its history in the channel, as do a shared one's edits."""
    view, caller = ids.BattleMap(result.id), seat.caller
    billing = await store.billing(seat.sql, result.id)
    keeps_history = billing.name or (billing.opponent_id and how == "Edited")
    if result.secret or not (keeps_history or caller.in_private):
        return await show_in_place(seat, view, gm=False)
    return (await show(seat, view)).with_text(after=small(f"{how} by {escape(caller.name)}"))


def is_only_a_trial(result: KeptResult[KeptBattle], billing: Billing) -> bool:
    """Whether a battle was rolled, and has since been neither named nor moved on."""
    return bool(result.throws) and not (billing.name or result.data.moved_on or result.data.battle.turn > 1)


@router.view(ids.BattleMap)
async def battle_view(seat: Seat, view: ids.BattleMap) -> Reply:
    result = await seat.result(KeptBattle, view.result_id)
    billing = await store.billing(seat.sql, view.result_id)
    battle, turn = result.data.battle, result.data.battle.turn
    players = " against ".join(escape(name) for name in (billing.first_name, billing.opponent_name) if name)
    body = lines(
        f"## {escape(_title(result.data, billing))}",
        text.changes(battle),
        text.with_arrows(text.terrain(battle)),
        # A public battle said this as it started. A secret one still has its first post to make.
        small(text.WHIRLPOOL_RULES) if battle.whirlpools_now and result.secret and turn == 1 else "",
        small(
            players,
            f"Terrain for Babylon 5 Wars, on {battle.width}×{battle.height} hexes",
            result.data.origin if turn == 1 else "",
        ),
        small(result.data.edit_news),
    )
    buttons = (
        button("Back", ids.ChangeTurn(result.id, shown=turn, wanted=turn - 1), disabled=turn == 1),
        button("Next turn", ids.ChangeTurn(result.id, shown=turn, wanted=turn + 1), "primary"),
        *([button("Roll again", ids.AnotherBattle(result.id))] if is_only_a_trial(result, billing) else []),
        button("Edit terrain", ids.EditTerrain(result.id)),
        button("Export", ids.ExportBoard(result.id, transparent=False)),
        *show_rolls(result),
    )
    if billing != Billing() or not is_only_a_trial(result, billing):
        buttons += (button("Delete", ids.DeleteBattle(result.id, sure=False)),)
    return Reply(body, buttons, text.picture(battle, _title(result.data, billing)))


@router.click(ids.ChangeTurn, heavy=True)
async def change_turn(services: Services, caller: Caller, click: ids.ChangeTurn) -> Reply:
    async with services.write(caller) as seat:
        result = await to_run(seat, click.result_id)
        battle = result.data.battle
        if battle.turn != click.shown or abs(click.wanted - click.shown) != 1:
            name = (await store.billing(seat.sql, result.id)).name
            command = "`/hyperspace` with its `name`" if name else "`/hyperspace resume:True`"
            raise UserError(f"This battle is already on turn {battle.turn}. {command} posts it again.")
        dice = turn_dice(result.data, click.wanted)
        kept = replace(result.data, battle=go_to_turn(dice, battle, click.wanted), moved_on=True)
        await results.change(seat.sql, caller, result, kept, lines(result.throws, dice.finish()))
        return await show_changed(seat, result, "Moved on" if click.wanted > click.shown else "Stepped back")


@router.click(ids.DeleteBattle)
async def delete(services: Services, caller: Caller, click: ids.DeleteBattle) -> Reply:
    async with services.write(caller) as seat:
        result = await seat.result(KeptBattle, click.result_id)
        billing = await store.billing(seat.sql, result.id)
        if caller.user_id not in (result.user_id, billing.opponent_id):
            raise UserError("Only this battle's players can delete it. Ask one of them.")
        name = f"**{escape(_title(result.data, billing))}**"
        if not click.sure:
            return ask(f"Delete {name}? That can't be undone.", "Delete", replace(click, sure=True))
        await results.delete(seat.sql, result.id)
    if billing.opponent_id and not result.secret:  # the other player should know
        return Reply(f"{escape(caller.name)} deleted the battle {name}.")
    return Reply(f"Deleted {name}.", private=True, in_place=True)


@router.click(ids.ExportBoard, heavy=True)
async def export(services: Services, caller: Caller, click: ids.ExportBoard) -> Reply:
    seat = await services.seat(caller)
    result = await seat.result(KeptBattle, click.result_id)
    name = _title(result.data, await store.billing(seat.sql, result.id))
    layout, picture = text.board(result.data.battle, name, transparent=click.transparent)
    other = button(
        "Light" if click.transparent else "Transparent", ids.ExportBoard(result.id, not click.transparent)
    )
    return Reply(lines(f"## {escape(name)}: the board", layout), (other,), picture, private=True)
