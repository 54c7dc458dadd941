"""A roll's exact or estimated chances, summed up for a reply. This runs in a worker, under a time limit."""

import bisect
import itertools
import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.dice import game_odds
from bot.dice.chances import Chances, percent
from bot.dice.games import Game
from bot.dice.roller import throw
from bot.dice.solver import Solver
from bot.dice.tree import (
    Chain,
    Node,
    Number,
    Roll,
    Selector,
)

MAX_BARS = 60
FEWEST_SAMPLES, MOST_SAMPLES, SAMPLING_SECONDS = 200, 100_000, 1.5
_WORDS = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "exactly {}"}


def chances(roll: Roll, target: Selector | None) -> Chances:
    """The exact chances. Raises `TooHardError` for a roll that plainly can't be solved in time."""
    solver = Solver()
    if game := roll.game:
        ways: Counter[tuple[int, str]] = Counter()
        for (value, mark), count in game_odds.falls(game).items():
            totals = solver.weights(_starting_with(roll.expression, value))
            for total, weight in totals.items():
                ways[total, mark] += count * weight
        return replace(_with_outcomes(roll, game, target, ways), cut_off=solver.cut_off)
    return replace(_summed_up(roll, target, solver.weights(roll.expression)), cut_off=solver.cut_off)


def _starting_with(node: Node, value: int) -> Node:
    """Put a number in the place of a roll's first term."""
    return Chain(_starting_with(node.first, value), node.rest) if isinstance(node, Chain) else Number(value)


def _with_outcomes(
    roll: Roll, game: Game, target: Selector | None, ways: Counter[tuple[int, str]]
) -> Chances:
    """Sum up a game's roll, from the ways to each total and mark."""
    totals: Counter[int] = Counter()
    named: Counter[str] = Counter()
    for (total, mark), count in sorted(ways.items()):
        totals[total] += count
        met = target.matches(total) if target and game.takes_target else None
        named[game.outcome(mark, total, met)] += count
    shares = {name: Fraction(named[name], named.total()) for name in game.outcomes if named[name]}
    summed = replace(
        _summed_up(roll, target, totals),
        outcomes=tuple((name, percent(share), float(share)) for name, share in shares.items()),
    )
    # Against a difficulty, a critical may succeed with a total that falls short. Other questions are of the total.
    if target and game.takes_target and target.sign == game.beats:
        won = sum((share for name, share in shares.items() if "failure" not in name.lower()), Fraction())
        return replace(summed, question=f"a success against {target.number}", answer=percent(won))
    success = Fraction(sum(named[name] for name in game.outcomes[: game.successes]), named.total())
    return replace(summed, any_success=percent(success) if game.successes else "")


def estimate(roll: Roll, target: Selector | None) -> Chances:
    """The chances as they came out in as many throws as there was time for."""
    seen: Counter[int] = Counter()
    deadline, samples = time.monotonic() + SAMPLING_SECONDS, 0
    while samples < FEWEST_SAMPLES or (samples < MOST_SAMPLES and time.monotonic() < deadline):
        seen[throw([roll]).total] += 1
        samples += 1
    hits = sum(count for total, count in seen.items() if target and target.matches(total))
    # Agresti and Coull's interval, which doesn't shrink to nothing when no throw, or every throw, succeeds.
    share = (hits + 2) / (samples + 4)
    margin = 100 * (1.96 * math.sqrt(share * (1 - share) / (samples + 4)) + abs(share - hits / samples))
    found = _summed_up(roll, target, dict(sorted(seen.items())))
    return replace(found, answer=f"about {100 * hits / samples:.1f}%", samples=samples, margin=margin)


def _summed_up(roll: Roll, target: Selector | None, weights: dict[int, int]) -> Chances:
    totals, whole = list(weights), sum(weights.values())
    running = list(itertools.accumulate(weights.values()))

    def percentile(share: Fraction) -> int:
        return totals[bisect.bisect_left(running, share * whole)]

    def hits(some: Sequence[int]) -> int:
        return sum(weights[total] for total in some if target and target.matches(total))

    # The chart leaves out the far tails, and joins totals where there are too many for a bar each.
    first, last = totals[0], totals[-1]
    if last - first >= MAX_BARS // 2:
        first = percentile(Fraction(1, 5000))
        last = percentile(Fraction(4999, 5000))
    step = (last - first) // MAX_BARS + 1
    bars = []
    for low in range(first, last + 1, step):
        inside = totals[bisect.bisect_left(totals, low) : bisect.bisect_left(totals, low + step)]
        weight = sum(weights[total] for total in inside)
        bars.append((low, low + step - 1, weight / whole, hits(inside) / (weight or 1)))
    mean = Fraction(sum(total * weight for total, weight in weights.items()), whole)
    square = Fraction(sum(total * total * weight for total, weight in weights.items()), whole)
    return Chances(
        echo=str(roll.expression),
        mean=float(mean),
        deviation=math.sqrt(square - mean**2),
        least=totals[0],
        most=totals[-1],
        middle=(percentile(Fraction(1, 20)), percentile(Fraction(19, 20))),
        question=_WORDS[target.sign].format(target.number) if target else "",
        answer=percent(Fraction(hits(totals), whole)),
        bars=bars,
        cut_off=0,
    )
