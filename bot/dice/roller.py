"""Throws a parsed roll. `roll("4d6kh3")` is the way in for other programs."""

import math
import operator
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from bot.dice.expression import MAX_DICE
from bot.dice.games import Game
from bot.dice.outcome import Outcome, RollResult
from bot.dice.parser import MAX_REPEATS, parse
from bot.dice.source import DiceSource
from bot.dice.tree import (
    FUNCTIONS,
    OPERATORS,
    Again,
    Chain,
    Clamp,
    Counted,
    Function,
    Group,
    Keep,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    Pool,
    Roll,
    Value,
)
from bot.errors import UserError, check_range
from bot.plain import code_span

MAX_TOTAL = 10**15

_BY_VALUE = operator.attrgetter("value")

Thrown: TypeAlias = tuple[Value, str]  # a node's value, and its working


def roll(text: str, source: DiceSource | None = None, *, times: int = 1) -> RollResult:
    """Roll `text`. The result has `.total`, and its `str()` is the reply's line. Raises `UserError`."""
    return throw(parse(text), source, times=times)


def throw(rolls: Sequence[Roll], source: DiceSource | None = None, *, times: int = 1) -> RollResult:
    """Throw rolls that are already parsed, each `times` over."""
    if times != 1:
        check_range("`times`", times, 1, MAX_REPEATS)
    if (times > 1 or len(rolls) > 1) and times * sum([each.repeats for each in rolls]) > MAX_REPEATS:
        raise UserError(f"That is more than {MAX_REPEATS} rolls in one command. Try fewer repeats.")
    source = source or DiceSource(budget=MAX_DICE)
    outcomes = []
    for each in rolls:
        for _ in range(each.repeats * times):
            thrower = _Thrower(source)
            try:
                value, working = thrower.throw(each.expression)
            except ZeroDivisionError:
                raise UserError(
                    f"{code_span(each.echo)} divided by zero. Divide by something else, as in `1d6/2`."
                ) from None
            if not -MAX_TOTAL <= value <= MAX_TOTAL:
                raise UserError(f"That total is beyond {MAX_TOTAL:,}. Try smaller numbers.")
            outcomes.append(Outcome(each, math.floor(value), working, thrower.naturals, thrower.mark))
    return RollResult(outcomes)


def counted_pool(node: Counted, count: Value) -> Pool:
    """The dice of `(1d4)d6`, once their number is known."""
    if not 0 <= count <= MAX_DICE:
        raise UserError(
            f"A number of dice must be from 0 to {MAX_DICE:,}, and this came to {math.floor(count)}."
        )
    return replace(node.pool, count=math.floor(count))


class _Die:
    __slots__ = ("dropped", "face", "trail", "value")

    def __init__(self, face: int) -> None:
        self.face = self.value = face
        self.dropped = False
        self.trail = ""  # what happened to it, written after the face


class _Thrower:
    def __init__(self, source: DiceSource) -> None:
        self.source = source
        self.naturals: list[int] = []
        self.mark: str | None = None  # once a game's dice are thrown

    def throw(self, node: Node) -> Thrown:
        if isinstance(node, Pool):
            return self.pool(node)
        if isinstance(node, Number):
            return node.value, str(node.value)
        if isinstance(node, Chain):
            value, working = self.throw(node.first)
            for sign, operand in node.rest:
                other, text = self.throw(operand)
                value = OPERATORS[sign](value, other)
                working += f" {'×' if sign == '*' else sign} {text}"
            return value, working
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, Negative):
            value, working = self.throw(node.operand)
            return -value, f"-{working}"
        if isinstance(node, Labelled):
            return self.throw(node.operand)
        if isinstance(node, Function):
            value, working = self.throw(node.operand)
            return FUNCTIONS[node.name](value), f"{node.name}({working})"
        if isinstance(node, Counted):
            count, counting = self.throw(node.count)
            value, working = self.pool(counted_pool(node, count))
            return value, f"{counting}{node.pool.die} → {working}"
        if isinstance(node, Game):
            thrown = (
                [1 + face for face in self.source.faces(each.number, each.sides)] for each in node.handfuls()
            )
            value, working, self.mark = node.read(*thrown)
            return value, working
        x, y = self.source.faces(2, 100)
        return 100 * x + y, f"[{x:02}] x [{y:02}]"

    def group(self, group: Group) -> Thrown:
        members, naturals = [], []
        for member in group.members:
            thrower = _Thrower(self.source)
            members.append(thrower.throw(member))
            naturals.append(thrower.naturals)
        kept = sorted(range(len(members)), key=lambda index: members[index][0])
        for keep in group.keeps:
            kept = kept[keep.kept(len(kept))]
        self.naturals += [natural for index in kept for natural in naturals[index]]
        # Strikes don't nest, so a dropped member shows only its value.
        shown = [text if index in kept else f"~~{value}~~" for index, (value, text) in enumerate(members)]
        return sum(members[index][0] for index in kept), f"({', '.join(shown)})"

    def faces(self, pool: Pool, count: int) -> list[int]:
        faces = pool.faces
        if isinstance(faces, range):  # adding is quicker than indexing a range
            first = faces.start
            return [first + index for index in self.source.faces(count, len(faces))]
        return [faces[index] for index in self.source.faces(count, len(faces))]

    def pool(self, pool: Pool) -> Thrown:
        faces, is_d20 = self.faces(pool, pool.count), pool.die == "d20"
        if pool.modifiers or (is_d20 and (1 in faces or 20 in faces)):
            dice = list(map(_Die, faces))
            for modifier in pool.modifiers:
                dice = self.modify(dice, modifier, pool)
            faces = [die.value for die in dice if not die.dropped]
            shown = [
                self.show(die, pool) if die.dropped or is_d20 else f"{die.face}{die.trail}" for die in dice
            ]
            working = f"[{', '.join(shown)}]"
        else:
            working = str(faces)
        if pool.die == "DD":
            return sum(map(pool.score, faces)), f"{working} × 10"
        if pool.counts:
            return sum(map(pool.score, faces)), working
        return sum(faces), working

    def show(self, die: _Die, pool: Pool) -> str:
        if die.dropped:
            return f"~~{die.face}{die.trail}~~"
        if pool.die == "d20" and die.face in (1, 20):
            self.naturals.append(die.face)
            return f"**{die.face}**{die.trail}"
        return f"{die.face}{die.trail}"

    def modify(self, dice: list[_Die], modifier: Modifier, pool: Pool) -> list[_Die]:
        if isinstance(modifier, Keep):
            live = sorted([die for die in dice if not die.dropped], key=_BY_VALUE)
            kept = modifier.kept(len(live))
            for die in live[: kept.start] + live[kept.stop :]:
                die.dropped = True
            return dice
        if isinstance(modifier, Clamp):
            for die in dice:
                if not die.dropped and (value := modifier.apply(die.value)) != die.value:
                    die.value, die.trail = value, f"{die.trail}→{value}"
            return dice
        after = []
        for die in dice:
            after.append(die)
            if not die.dropped and modifier.matches(die.value, pool.faces):
                after += self.again(die, modifier, pool)
        return after

    def again(self, die: _Die, modifier: Again, pool: Pool) -> list[_Die]:
        """Throw on from a die that matched, and give the new dice."""
        faces = self.faces(pool, 1)
        while modifier.kind in ("!", "!!", "r") and modifier.matches(faces[-1], pool.faces):
            faces += self.faces(pool, 1)
        if modifier.kind == "!!":
            die.value += sum(faces)
            die.trail += "".join(f"{face:+}" for face in faces)
            return []
        new = [_Die(face) for face in faces]
        for replaced in [die, *new[:-1]]:
            if modifier.kind in ("r", "ro"):
                replaced.dropped = True
            else:
                replaced.trail += "!"
        return new
