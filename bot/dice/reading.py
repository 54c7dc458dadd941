"""All that is made of a typed roll before any die is thrown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.dice.corrections import corrections
from bot.dice.doubts import CRIT, CRIT_IS_A_COMMENT, NO_DICE, Doubt, doubled, doubt_about, is_damage
from bot.dice.macros import NO_MACROS, Macros
from bot.dice.parser import MAX_LENGTH, MAX_REPEATS, parse
from bot.dice.patterns import WORD
from bot.dice.presets import preset_at
from bot.dice.scanner import NotationError
from bot.dice.tree import Number, Roll, written
from bot.errors import UserError
from bot.near_misses import close_names, did_you_mean
from bot.plain import code_span, listed, shorten

# Finds the dx of 1d20+dx
_TERM = re.compile(rf"(?: ^ | (?<=[-+*/;(]) ) \s* (?P<name> {WORD} (?: \  {WORD} )* )", re.VERBOSE)
_ADDED_IN_A_COMMENT = re.compile(r"(?P<words>[^#]+?) *(?P<term>[-+] *(?P<name>[^\W\d_].*))")  # stealth + dex


@dataclass(frozen=True)
class Reading:
    rolls: Sequence[Roll]
    notation: str  # which reads back as these rolls, with no macro
    note: str = ""  # says how it was read, where many would mean something else
    other: Sequence[Roll] = ()  # the whole command as they would mean it


class RefusedRollError(UserError):
    """The error for a roll that can't be read, with the rolls that may have been meant."""

    def __init__(self, message: str, offers: list[Sequence[Roll]]) -> None:
        super().__init__(message)
        self.offers = offers


def summary(rolls: Sequence[Roll]) -> str:
    """The dice of a command, without its comments."""
    return "; ".join(roll.echo if roll.repeats == 1 else f"{roll.repeats}#{roll.echo}" for roll in rolls)


def read(text: str, macros: Macros = NO_MACROS) -> Reading:
    """Parse a typed roll, and find any doubts about it. Raises `RefusedRollError` if it can't be read."""
    return _read(text, macros) if macros else _read_without_macros(text)


@lru_cache(maxsize=512)
def _read_without_macros(text: str) -> Reading:
    return _read(text, NO_MACROS)


def _read(text: str, macros: Macros) -> Reading:
    try:
        return reading_of(parse(text, macros), macros)
    except NotationError as error:
        raise _refusal(text, macros, error) from None


def reading_of(rolls: Sequence[Roll], macros: Macros = NO_MACROS) -> Reading:
    if len(rolls) > 1 and (critical := _crit_after_a_macro(rolls)):
        return Reading(rolls, written(rolls), CRIT_IS_A_COMMENT, critical)
    for index, roll in enumerate(rolls):
        if roll.around and not roll.has_dice and any(each.has_dice for each in rolls):
            continue  # a sentence may well do a sum beside its rolls
        if doubt := _repeated_macro(roll, macros) or _macro_in_the_comment(roll, macros) or doubt_about(roll):
            other = [*rolls[:index], doubt.other, *doubt.and_then, *rolls[index + 1 :]] if doubt.other else []
            return Reading(rolls, written(rolls), doubt.note, other)
    return Reading(rolls, written(rolls))


def _crit_after_a_macro(rolls: Sequence[Roll]) -> list[Roll]:
    """Double the damage of a macro of several rolls, where `crit` follows its name and so falls on the first."""
    first = rolls[0]
    if first.around or not (CRIT.search(first.comment.lower()) and CRIT.search(first.typed)):
        return []
    if not any(map(is_damage, rolls[1:])):
        return []
    return [(is_damage(roll) and doubled(roll)) or roll for roll in rolls]


def _one_roll(text: str, macros: Macros) -> Roll | None:
    try:
        roll, *others = parse(text, macros)
    except NotationError:
        return None
    return None if others else roll


def _repeated_macro(roll: Roll, macros: Macros) -> Doubt | None:
    """A doubt about `3 attack`, which is read as a number with a comment but may mean a macro three times."""
    if not (
        isinstance(roll.expression, Number)
        and 1 < roll.expression.value <= MAX_REPEATS
        and (macros.get(roll.comment) or preset_at(roll.comment.lower(), 0, len(roll.comment)))
        and (other := _one_roll(roll.comment, macros))
    ):
        return None
    return Doubt(NO_DICE, replace(other, repeats=roll.expression.value, around=roll.around))


def _macro_in_the_comment(roll: Roll, macros: Macros) -> Doubt | None:
    """A doubt about a macro that is added inside the comment, as in `1d20 stealth + dex`."""
    found = _ADDED_IN_A_COMMENT.fullmatch(roll.comment)
    if not (found and macros.get(found["name"]) and roll.typed.endswith(roll.comment.lower())):
        return None
    if not (other := _one_roll(f"{roll.expression}{found['term']} # {found['words']}", macros)):
        return None
    other = replace(other, target=roll.target, repeats=roll.repeats, around=roll.around)
    return Doubt(f"{code_span(found['term'])} is part of the comment here.", other)


def _refusal(text: str, macros: Macros, error: NotationError) -> RefusedRollError:
    close, guesses = [], [error.meant] if error.meant else []
    for found in _TERM.finditer(text[:MAX_LENGTH]):
        if not macros.leading(found["name"]):
            for name in close_names(found["name"], macros.names):
                close.append(name)
                guesses.append(text[: found.start("name")] + name + text[found.end() :])
    offers = corrections(text, macros, guesses)
    if close:
        return RefusedRollError(error.cause + did_you_mean(list(dict.fromkeys(close))[:3]), offers)
    if not offers:
        return RefusedRollError(str(error), [])
    meant = listed([code_span(shorten(written(rolls), 200)) for rolls in offers], "or")
    return RefusedRollError(f"{error.cause} Did you mean {meant}?", offers)
