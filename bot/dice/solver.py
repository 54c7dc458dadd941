"""Works out the exact weight of each total of a roll, from the tree that the roller throws."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import icepool

from bot.dice.roller import MAX_TOTAL, counted_pool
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
)
from bot.errors import TooHardError, UserError

MAX_TOTALS = 50_000
MAX_EXPLOSIONS = 20
_NEGLIGIBLE = 1e-6  # explosions are followed until one more is less likely than this

Die: TypeAlias = Any  # an icepool.Die, over numbers or over hands
Hand: TypeAlias = tuple[int, ...]  # the dice that still count, lowest first


def _check_size(totals: int) -> None:
    """Refuse work that costs more than a sum with `MAX_TOTALS` totals does."""
    if totals > MAX_TOTALS:
        raise TooHardError("That roll has too many outcomes to solve exactly.")


def _each(die: Die, change: Callable[[Any], Any]) -> Die:
    return die.map(change, star=False)


def _both(first: Die, second: Die, join: Callable[[Any, Any], Any]) -> Die:
    _check_size(len(first) * len(second) // 20)
    weights: Counter[Any] = Counter()  # several times faster than icepool.map
    others = list(second.items())
    for one, weight in first.items():
        for other, other_weight in others:
            weights[join(one, other)] += weight * other_weight
    return icepool.Die(weights)


def _sum_of(count: int, die: Die) -> Die:
    """The same as `count @ die`, which takes seconds for 20d100.

    The weights are written as the digits of one number, in a base so large that nothing carries.
    The digits of its `count`th power are then the weights of the sums.
    """
    low, span = die.min_outcome(), die.max_outcome() - die.min_outcome()
    if count == 1:
        return die
    _check_size(count * span)
    width = count * die.denominator().bit_length() // 8 + 1
    # One multiplication can't be interrupted, so judge its cost first.
    _check_size(width * count * span // 40)
    power = sum(weight << 8 * width * (total - low) for total, weight in die.items()) ** count
    digits = power.to_bytes(width * (count * span + 1), "little")
    weights = (int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width))
    return icepool.Die({total: weight for total, weight in enumerate(weights, count * low) if weight})


def _merge(first: Die, second: Die, keep: Keep | None = None) -> Die:
    """Join two hands. What `keep` is sure to drop can go at once, which leaves far fewer hands."""

    def join(one: Hand, other: Hand) -> Hand:
        hand = tuple(sorted(one + other))
        return hand[keep.kept(len(hand))] if keep and keep.kind in ("kh", "kl") else hand

    return _both(first, second, join)


class Solver:
    def __init__(self) -> None:
        self.cut_off = 0  # the fewest explosions that were followed for any die, or 0 with none

    def weights(self, node: Node) -> dict[int, int]:
        """Each total, lowest first, with its share of all the throws."""
        try:
            die = _each(self.solve(node), math.floor)
        except ZeroDivisionError:
            raise UserError("That roll can divide by zero, so it has no odds. Try `1d6/2`.") from None
        weights = {total: weight for total, weight in die.items() if weight}
        if max(map(abs, weights)) > MAX_TOTAL:
            raise UserError(f"That total can go beyond {MAX_TOTAL:,}. Try smaller numbers.")
        return weights

    def solve(self, node: Node) -> Die:
        match node:
            case Number(value):
                return icepool.Die([value])
            case Pool():
                return self.pool(node)
            case Negative(operand):
                return -self.solve(operand)
            case Labelled(operand):
                return self.solve(operand)
            case Function(name, operand):
                return _each(self.solve(operand), FUNCTIONS[name])
            case Counted(count):
                return _each(self.solve(count), lambda number: self.pool(counted_pool(node, number)))
            case Chain(first, rest):
                die = self.solve(first)
                for sign, operand in rest:
                    die = _both(die, self.solve(operand), OPERATORS[sign])
                return die
            case Group(members, keeps):
                return _sum_kept([self.solve(member) for member in members], keeps)
        raise UserError("`d%xd%` is a place, not a total: each square has one chance in 10,000. Try `d%`.")

    def pool(self, pool: Pool) -> Die:
        _check_size(len(pool.faces) if pool.counts else pool.count * len(pool.faces))
        if not pool.count:
            return icepool.Die([0])

        def score(hand: Hand) -> int:
            return sum(map(pool.score, hand))

        # Until the first keep or drop, each die's fate is its own.
        own = list(itertools.takewhile(lambda modifier: not isinstance(modifier, Keep), pool.modifiers))
        rest = pool.modifiers[len(own) :]
        one = _each(icepool.Die(pool.faces), lambda face: (face,))
        for modifier in own:
            one = self.modify(one, modifier, pool.faces)
        keeps = [modifier for modifier in rest if isinstance(modifier, Keep)]
        if not keeps:
            return _sum_of(pool.count, _each(one, score))
        rising = pool.success is None or pool.success.sign == ">="
        if rising and keeps == rest and all(len(hand) == 1 for hand in one):
            # Where a score never falls as the face rises, sorting scores keeps the same dice.
            return _sum_kept([_each(one, score)] * pool.count, keeps)
        hands = one
        for _ in range(pool.count - 1):
            hands = _merge(hands, one, keeps[0])
        for modifier in rest:
            hands = self.modify(hands, modifier, pool.faces)
        return _each(hands, score)

    def modify(self, hands: Die, modifier: Modifier, faces: Sequence[int]) -> Die:
        if isinstance(modifier, Keep):
            return _each(hands, lambda hand: hand[modifier.kept(len(hand))])
        if isinstance(modifier, Clamp):
            return _each(hands, lambda hand: tuple(map(modifier.apply, hand)))
        new = self.new_dice(modifier, faces)

        @cache
        def fate(value: int) -> Die:
            if not modifier.matches(value, faces):
                return icepool.Die([(value,)])
            if modifier.kind == "!!":
                return _each(new, lambda hand: (value + sum(hand),))
            return new if modifier.kind in ("r", "ro") else _merge(icepool.Die([(value,)]), new)

        def fates(hand: Hand) -> Die:
            after = icepool.Die([()])
            for value in hand:
                after = _merge(after, fate(value))
            return after

        return _each(hands, fates)

    def new_dice(self, again: Again, faces: Sequence[int]) -> Die:
        """The hand that a matching die brings."""
        plain = icepool.Die(
            [(face,) for face in faces if again.kind != "r" or not again.matches(face, faces)]
        )
        chance = sum(again.matches(face, faces) for face in faces) / len(faces)
        if "!" not in again.kind or not chance:
            return plain
        depth = max(2, min(MAX_EXPLOSIONS, math.ceil(math.log(_NEGLIGIBLE, chance))))
        self.cut_off = min(self.cut_off or depth, depth)

        def explode(then: Die) -> Die:
            def follow(hand: Hand) -> Die:
                return _merge(icepool.Die([hand]), then) if again.matches(hand[0], faces) else hand

            return _each(plain, follow)

        chain = plain
        for _ in range(depth - 1):
            chain = explode(chain)
        return chain


def _sum_kept(dice: list[Die], keeps: Sequence[Keep]) -> Die:
    kept = range(len(dice))
    for keep in keeps:
        kept = kept[keep.kept(len(kept))]
    if not kept:
        return icepool.Die([0])
    return dice[0] if len(dice) == 1 else icepool.Pool(dice)[kept.start : kept.stop].sum()
