"""Who acts when. The highest total goes first, and a tie goes to whoever was in the order first.

Each combatant remembers whether it has had this round's turn, so no change of the order costs one or gives two.
"""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from bot.errors import UserError
from bot.plain import fold

MAX_COMBATANTS = 50
MAX_COMBATANT_NAME = 32
MAX_STATUS = 60
TOO_LATE = -1  # joined after its place in this round had passed


@dataclass(frozen=True)
class Combatant:
    name: str
    total: Decimal
    user_id: int  # who may end this one's turn
    joined: int = 0  # 1 for the first to join, and so on
    acted: int = 0  # which turn of this round it had, from 1; 0 while it is still to act
    dice: str = ""  # none where the total was typed
    status: str = ""
    is_player: bool = False


@dataclass(frozen=True)
class Order:
    combatants: tuple[Combatant, ...] = ()
    round: int = 1
    up: int = 0  # the index of whoever acts now
    turns: int = 0  # how often the marker has moved, so that a tap on an older card can be told
    joins: int = 0

    @property
    def acting(self) -> Combatant | None:
        return self.combatants[self.up] if self.combatants else None

    @property
    def begun(self) -> bool:
        return self.round > 1 or any(each.acted for each in self.combatants)

    def named(self, name: str) -> Combatant | None:
        return next((each for each in self.combatants if fold(each.name) == fold(name)), None)


def _marked(order: Order, index: int, *, acted: int) -> Order:
    combatants = list(order.combatants)
    combatants[index] = replace(combatants[index], acted=acted)
    return replace(order, combatants=tuple(combatants))


def _first_who_waits(order: Order) -> Order:
    """Give the turn to the highest who is still to act, in a new round if nobody is."""
    for index, each in enumerate(order.combatants):
        if not each.acted:
            return replace(order, up=index)
    fresh = tuple(replace(each, acted=0) for each in order.combatants)
    return replace(order, combatants=fresh, round=order.round + bool(fresh), up=0)


def next_turn(order: Order) -> Order:
    ended = _marked(order, order.up, acted=1 + max(each.acted for each in order.combatants))
    return replace(_first_who_waits(ended), turns=order.turns + 1)


def last_turn(order: Order) -> Order:
    """Give the turn back to whoever had it last."""
    if not any(each.acted > 0 for each in order.combatants):
        if order.round == 1 or not order.combatants:
            raise UserError("This is the first turn, so there is none to go back to.")
        played = tuple(replace(each, acted=turn) for turn, each in enumerate(order.combatants, 1))
        order = replace(order, combatants=played, round=order.round - 1)
    last = max(range(len(order.combatants)), key=lambda index: order.combatants[index].acted)
    return replace(_marked(order, last, acted=0), up=last, turns=order.turns + 1)


def names_for(order: Order, name: str, count: int, user_id: int) -> list[str]:
    """The names under which `count` combatants join the order.

    A group is numbered, and so is a name that someone else has. One's own name stays, to roll again.
    """
    taken = order.named(name)
    if count == 1 and (taken is None or taken.user_id == user_id):
        return [name]
    stem = name[: MAX_COMBATANT_NAME - len(" 99")].strip()
    numbered = (f"{stem} {number}" for number in itertools.count(2 if taken else 1))
    return list(itertools.islice((each for each in numbered if not order.named(each)), count))


def joined(order: Order, newcomers: Sequence[Combatant]) -> Order:
    """Add combatants. One whose name is already there gives that entry its new total."""
    new = []
    for number, each in enumerate(newcomers, order.joins + 1):
        old = order.named(each.name) or each
        new.append(replace(old, name=each.name, total=each.total, dice=each.dice or old.dice, joined=number))
    replaced = [order.named(each.name) for each in newcomers]
    staying = [each for each in order.combatants if each not in replaced]
    return _sorted(replace(order, joins=order.joins + len(new)), [*staying, *new])


def without(order: Order, leaving: Collection[Combatant]) -> Order:
    return _sorted(order, [each for each in order.combatants if each not in leaving])


def with_statuses(order: Order, statuses: Mapping[str, str]) -> Order:
    changed = (replace(each, status=statuses.get(each.name, each.status)) for each in order.combatants)
    return replace(order, combatants=tuple(changed))


def rerolled(order: Order, totals: Mapping[str, Decimal]) -> Order:
    """Give combatants new totals. The highest who is still to act is then up."""
    changed = [replace(each, total=totals.get(each.name, each.total)) for each in order.combatants]
    return replace(_first_who_waits(_sorted(order, changed)), turns=order.turns + 1)


def _renamed(order: Order, written: Sequence[Combatant], joins_seen: int) -> Order:
    """Where a name is gone and a new one has its total, that is the same entry under a new name."""
    names = {fold(each.name) for each in written}
    new = [each for each in written if not order.named(each.name)]
    combatants = []
    for each in order.combatants:
        gone = fold(each.name) not in names and each.joined <= joins_seen
        heir = next((line for line in new if line.total == each.total), None) if gone else None
        if heir:
            new.remove(heir)
        combatants.append(replace(each, name=heir.name) if heir else each)
    return replace(order, combatants=tuple(combatants))


def rewritten(order: Order, written: Sequence[Combatant], joins_seen: int) -> Order:
    """The order as an editor wrote it. Those who joined after the editor's `joins_seen` stay as they joined."""
    order = _renamed(order, written, joins_seen)
    latecomers = [each for each in order.combatants if each.joined > joins_seen]
    kept = [
        replace(order.named(each.name) or each, name=each.name, total=each.total, status=each.status)
        for each in written
        if order.named(each.name) not in latecomers
    ]
    return _sorted(order, [*kept, *latecomers])


def _sorted(order: Order, combatants: Sequence[Combatant]) -> Order:
    """Put these combatants in the place of the order's, and say who is up."""
    if len(combatants) > MAX_COMBATANTS:
        raise UserError(
            f"An order holds at most {MAX_COMBATANTS} entries, and that would make {len(combatants)}. "
            "Give a group one entry, or make room with *Edit*."
        )
    ranked, acting = sorted(combatants, key=lambda each: -each.total), order.acting
    if acting is None or not order.begun:  # people are still rolling, so the highest is up
        return replace(order, combatants=tuple(ranked), up=0)
    too_late = [each for each in ranked if each.total > acting.total and not order.named(each.name)]
    if any(order.named(each.name) for each in ranked):  # or else it is a new fight
        ranked = [replace(each, acted=TOO_LATE) if each in too_late else each for each in ranked]
    after = replace(order, combatants=tuple(ranked))
    still_there = after.named(acting.name)
    if still_there and still_there.total >= acting.total:
        return replace(after, up=ranked.index(still_there))
    # Whoever was up has left, or has dropped down the order to act later.
    after = _first_who_waits(after)
    return replace(after, turns=order.turns + (after.acting != still_there))
