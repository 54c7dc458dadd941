"""Reads the numbers that are typed for a tally."""

import re
from typing import NamedTuple

from bot.dice.reading import RefusedRollError, read
from bot.dice.roller import throw
from bot.dice.source import DiceSource
from bot.dice.tree import Roll
from bot.errors import UserError
from bot.plain import one_line, quote
from bot.tallies.rules import MAX_AMOUNT, MAX_DAILY

_WHOLE = re.compile(r"[-+]? ?(?:[0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)")
_DASHES = str.maketrans("−–—", "---")  # as a phone may type a minus


class Change(NamedTuple):
    amount: int
    working: str = ""  # of dice


class Setting(NamedTuple):
    total: int
    size: int | None


def _within(amount: int, option: str, most: int) -> int:
    if abs(amount) > most:
        raise UserError(f"`{option}` can be at most {most:,} either way. Count in larger units.")
    return amount


def _whole(typed: str, option: str, most: int = MAX_AMOUNT) -> int | None:
    text = one_line(typed).translate(_DASHES)
    return _within(int(re.sub("[, ]", "", text)), option, most) if _WHOLE.fullmatch(text) else None


def _plain_dice(typed: str) -> Roll | None:
    """The text as one roll of dice, if it is no more than that."""
    try:
        roll, *others = read(one_line(typed).translate(_DASHES)).rolls
    except RefusedRollError:
        return None
    has_more = others or roll.comment or roll.target or roll.around or roll.repeats > 1
    return roll if roll.has_dice and not has_more else None


def change(dice: DiceSource, typed: str) -> Change:
    if (amount := _whole(typed, "change")) is not None:
        return Change(amount)
    if (roll := _plain_dice(typed)) is None:
        raise UserError(
            f"{quote(typed)} is not a change. Give a whole number or dice, like `-500`, `+1,200` or `-2d6`. "
            "Words go in `why`."
        )
    result = throw([roll], dice)
    return Change(_within(result.total, "change", MAX_AMOUNT), result.fitted(200))


def setting(typed: str) -> Setting:
    start, slash, end = typed.partition("/")
    total = _whole(start, "set")
    size = _whole(end, "set") if slash else None
    if total is None or (slash and (size is None or size < 1)):
        raise UserError(
            f"{quote(typed)} is not a total. Give a whole number like `18`, or a clock like `0/6`."
        )
    return Setting(total, size)


def daily(typed: str) -> int:
    if (amount := _whole(typed, "daily", MAX_DAILY)) is None:
        raise UserError(
            f"{quote(typed)} is not a daily change. Give a whole number like `-3`, or `0` to stop it."
        )
    return amount
