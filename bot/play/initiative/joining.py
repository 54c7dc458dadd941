"""/initiative: joining an order, and leaving it."""

import re
from dataclasses import replace
from decimal import Decimal

from bot.dice.reading import Reading
from bot.dice.roller import throw
from bot.errors import UserError, check_range
from bot.initiative import rules, store
from bot.initiative.rules import MAX_COMBATANT_NAME, MAX_COMBATANTS, Combatant, Order
from bot.initiative.store import Fight
from bot.plain import clean_name, code_span, escape, shorten, some
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form, menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.dice.macros import macros_for, understand
from bot.play.initiative.card import card, is_referee, redrawn, save, this_fight
from bot.reply import MAX_MENU_OPTIONS, Caller, MenuOption, Reply, TextField, dotted

_OWN_DICE = ("initiative", "init")  # a macro with such a name is the default
_BONUS = re.compile(r"[-+−] *[0-9]+(?: |$)")
_TIEBREAK = re.compile(r"(?P<dice>(?:.*[-+−] *)?[0-9]+)(?P<decimals>\.[0-9]{1,4})")  # 15.12, 1d20+2.14
_EVERYONE = "*" * (MAX_COMBATANT_NAME + 1)  # which is too long for a name

router = Router()


async def _default_dice(seat: Seat) -> str:
    macros = await macros_for(seat.services, seat.caller)
    return next((name for name in _OWN_DICE if macros.get(name)), seat.traits.initiative)


async def initiative(
    services: Services, caller: Caller, dice: str | None, name: str | None, times: int | None
) -> Reply:
    if dice or name or times:
        return await _join(services, caller, dice or "", name or "", times or 1)
    async with services.write(caller) as seat:
        return card(await store.find_or_start(seat.sql, caller))


async def _read(seat: Seat, typed: str) -> tuple[Reading, Decimal]:
    """Read the one roll for initiative, and any tiebreak. A bare `+3` is a bonus, and a bare `15` is a total."""
    found = _TIEBREAK.fullmatch(typed)
    dice, tiebreak = (found["dice"], Decimal(found["decimals"])) if found else (typed, Decimal())
    if _BONUS.match(dice):
        dice = seat.traits.initiative + dice
    reading = await understand(seat.services, seat.caller, dice or await _default_dice(seat))
    roll, *others = reading.rolls
    if others or roll.repeats > 1:
        raise UserError(f"Initiative takes one roll, like {code_span(roll.echo)}. For a group, use `times`.")
    return reading, tiebreak


def _is_player(seat: Seat, fight: Fight, typed_name: str, times: int) -> bool:
    """Tell a player's character from a GM's monster. Where there is no GM, whoever started the order may be one."""
    runs_a_group = seat.campaign is None and fight.starter_id == seat.caller.user_id and times > 1
    return not (runs_a_group or (is_referee(seat) and (typed_name or times > 1)))


def _own_character_if_up(order: Order, caller: Caller) -> str:
    """Name the caller's character, if it is up in a fight with others."""
    up = order.acting
    return up.name if up and up.is_player and up.user_id == caller.user_id and order.combatants[1:] else ""


async def _join(
    services: Services, caller: Caller, dice: str, typed_name: str, times: int, fight_id: int | None = None
) -> Reply:
    check_range("The number in a group", times, 1, MAX_COMBATANTS)
    name = (
        clean_name(typed_name, MAX_COMBATANT_NAME) if typed_name else shorten(caller.name, MAX_COMBATANT_NAME)
    )
    reading, tiebreak = await _read(await services.seat(caller), dice.strip())
    roll = replace(reading.rolls[0], around=None)
    result = throw([roll], times=times)
    kept_dice = str(roll.expression) if roll.has_dice else ""  # for *Roll again*
    async with services.write(caller) as seat:
        fight = await (this_fight(seat, fight_id) if fight_id else store.find_or_start(seat.sql, caller))
        if not (typed_name or kept_dice or times > 1):  # a bare total on one's own turn is a delay
            name = _own_character_if_up(fight.order, caller) or name
        names = rules.names_for(fight.order, name, times, caller.user_id)
        earlier, is_player = fight.order.named(names[0]), _is_player(seat, fight, typed_name, times)
        newcomers = [
            Combatant(name, total + tiebreak, caller.user_id, dice=kept_dice, is_player=is_player)
            for name, total in zip(names, result.totals, strict=True)
        ]
        fight = await save(seat, fight, rules.joined(fight.order, newcomers))
    if times > 1:
        news = f"{escape(names[0])} to {escape(names[-1])}: {code_span(roll.echo)} each"
    else:
        news = f"{escape(names[0])}: {result.fitted(200) if kept_dice else newcomers[0].total}"
        news += f", and {tiebreak} for a tie" if kept_dice and tiebreak else ""
    replaced = f"in place of {earlier.total}" if earlier else ""
    return card(fight, dotted(news, replaced), reading.note if kept_dice else "")


@router.click(ids.JoinInitiative)
async def open_join(services: Services, caller: Caller, click: ids.JoinInitiative) -> Reply:
    seat = await services.seat(caller)
    opening = form(
        "Join the order",
        ids.InitiativeRoll((await this_fight(seat, click.fight_id)).id),
        TextField("dice", "Your dice, or the total that you rolled", await _default_dice(seat)),
        TextField("name", "Name, if not your own", limit=MAX_COMBATANT_NAME),
        TextField("times", "How many, for a group", limit=2),
    )
    return await forms.open_form(seat, opening)


@router.submit(ids.InitiativeRoll)
async def join(services: Services, caller: Caller, sent: ids.InitiativeRoll, answers: Answers) -> Reply:
    await this_fight(await services.seat(caller), sent.fight_id)
    times, name = answers.whole_number("times", "The number in a group", 1), answers.text("name").strip()
    return redrawn(caller, await _join(services, caller, answers.text("dice"), name, times, sent.fight_id))


def _own(seat: Seat, fight: Fight) -> list[Combatant]:
    if own := [each for each in fight.order.combatants if each.user_id == seat.caller.user_id]:
        return own
    raise UserError("You have no entry in this order. A GM takes others out with *Edit*.")


async def _take_out(seat: WriteSeat, fight: Fight, leaving: list[Combatant]) -> Reply:
    fight = await save(seat, fight, rules.without(fight.order, leaving))
    return redrawn(seat.caller, card(fight, f"{some([escape(each.name) for each in leaving])} left"))


@router.click(ids.LeaveInitiative)
async def leave(services: Services, caller: Caller, click: ids.LeaveInitiative) -> Reply:
    """Take the caller's entry out. Where they have several, ask which."""
    async with services.write(caller) as seat:
        fight = await this_fight(seat, click.fight_id)
        own = _own(seat, fight)
        if len(own) == 1:
            return await _take_out(seat, fight, own)
    options = [MenuOption(each.name, each.name, each.status) for each in own[: MAX_MENU_OPTIONS - 1]]
    rest = " The menu has the first of them, and *Edit* has all." if len(own) > len(options) else ""
    who = menu("Who leaves?", ids.WhoLeaves(fight.id), [*options, MenuOption("All of mine", _EVERYONE)])
    return Reply(f"You have {len(own)} entries.{rest}", menus=(who,), private=True)


@router.choose(ids.WhoLeaves)
async def one_leaves(services: Services, caller: Caller, choice: ids.WhoLeaves, value: str) -> Reply:
    async with services.write(caller) as seat:
        fight = await this_fight(seat, choice.fight_id)
        if leaving := [each for each in _own(seat, fight) if value in (each.name, _EVERYONE)]:
            return await _take_out(seat, fight, leaving)
    raise UserError("That entry has already left. `/initiative` shows the order.")
