"""*Next*, *Back*, *Roll again* and *End*."""

from dataclasses import replace
from decimal import Decimal

from bot.dice.expression import MAX_DICE
from bot.dice.parser import parse_echo
from bot.dice.roller import throw
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.initiative import rules, store
from bot.initiative.rules import Combatant
from bot.initiative.store import Fight
from bot.plain import counted, escape, some
from bot.play.core import ids
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.initiative.card import card, fight_to_run, may_run, save, this_fight
from bot.reply import Caller, Reply, lines, small

router = Router()


def _card_was_stale(fight: Fight) -> Reply:
    note = Reply("That turn had already ended. The card now shows who is up.")
    return replace(card(fight), aside=note).replacing()


@router.click(ids.NextInInitiative)
async def next_turn(services: Services, caller: Caller, click: ids.NextInInitiative) -> Reply:
    async with services.write(caller) as seat:
        fight = await this_fight(seat, click.fight_id)
        acting = fight.order.acting
        if acting is None or click.turns != fight.order.turns:
            return _card_was_stale(fight)
        if acting.user_id != caller.user_id and not may_run(seat, fight):
            raise UserError(
                f"**{escape(acting.name)}** is up. Only they, whoever started this order, or a GM can end the turn."
            )
        fight = await save(seat, fight, rules.next_turn(fight.order))
    up = fight.order.acting
    if up and up.is_player and up.user_id != caller.user_id:
        return replace(card(fight), pings=up.user_id).with_text(after=f"Your turn, <@{up.user_id}>.")
    return card(fight)


@router.click(ids.BackInInitiative)
async def back(services: Services, caller: Caller, click: ids.BackInInitiative) -> Reply:
    async with services.write(caller) as seat:
        fight = await this_fight(seat, click.fight_id)
        if click.turns != fight.order.turns:
            return _card_was_stale(fight)
        order = rules.last_turn(fight.order)
        if not (may_run(seat, fight) or (order.acting and order.acting.user_id == caller.user_id)):
            raise UserError(
                "Only whoever had the last turn, whoever started this order, or a GM can go back."
            )
        return card(await save(seat, fight, order), f"Stepped back by {escape(caller.name)}").replacing()


def _new_total(combatant: Combatant, dice: DiceSource) -> Decimal:
    """Throw an entry's dice again. Its tiebreak stays."""
    tiebreak = combatant.total - combatant.total.to_integral_value("ROUND_FLOOR")
    return throw(parse_echo(combatant.dice), dice).total + tiebreak


@router.click(ids.RerollInitiative)
async def roll_again(services: Services, caller: Caller, click: ids.RerollInitiative) -> Reply:
    async with services.write(caller) as seat:
        fight = await fight_to_run(seat, click.fight_id)
        if click.turns != fight.order.turns:
            return _card_was_stale(fight)
        dice, everyone = DiceSource(budget=MAX_DICE), fight.order.combatants
        totals = {each.name: _new_total(each, dice) for each in everyone if each.dice}
        if not totals:
            raise UserError(
                "Every total here was typed, so there are no dice to roll. *Join* again with dice."
            )
        fight = await save(seat, fight, rules.rerolled(fight.order, totals))
    typed = [escape(each.name) for each in everyone if not each.dice]
    return card(
        fight, f"Rolled again by {escape(caller.name)}", f"Typed totals stay: {some(typed)}" if typed else ""
    )


@router.click(ids.EndInitiative)
async def end(services: Services, caller: Caller, click: ids.EndInitiative) -> Reply:
    async with services.write(caller) as seat:
        fight = await fight_to_run(seat, click.fight_id)
        await store.end(seat.sql, fight)
    # The last order stays readable, so that a slip of the thumb can be typed in again.
    last = ", ".join(f"{escape(each.name)} {each.total}" for each in fight.order.combatants)
    return Reply(
        lines(f"Initiative ended after {counted(fight.order.round, 'round')}.", small(last)), in_place=True
    )
