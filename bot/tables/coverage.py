"""Which totals a table's rows hold, and so their chances. Past either end, the end row holds."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from bot.plain import some
from bot.tables.dice import TableDice
from bot.tables.model import Row, span

Span: TypeAlias = tuple[float, float]

_MOST_NAMED = 6


def reaches(rows: Sequence[Row]) -> list[Span]:
    """The totals that give each row."""
    lowest = min(row.low for row in rows)
    highest = max(row.high for row in rows)
    return [
        (-math.inf if row.low == lowest else row.low, math.inf if row.high == highest else row.high)
        for row in rows
    ]


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same totals, as spans that neither touch nor overlap."""
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(joined[-1][1], high)
        else:
            joined.append((low, high))
    return joined


def still_in(rows: Sequence[Row], drawn: Collection[int]) -> list[Span]:
    """The totals that give a row whose index is not in `drawn`."""
    return merged(reach for index, reach in enumerate(reaches(rows)) if index not in drawn)


def gaps(dice: TableDice, rows: Sequence[Row]) -> list[tuple[int, int]]:
    """The totals between the rows that the dice can give, and that no row holds."""
    held = merged((row.low, row.high) for row in rows)
    between = ((int(below[1]) + 1, int(above[0]) - 1) for below, above in itertools.pairwise(held))
    return [_thrown(dice, gap) for gap in between if dice.ways(*gap)]


def _overlaps(rows: Sequence[Row]) -> list[tuple[int, int]]:
    twice, reached = [], -math.inf
    for low, high in sorted((row.low, row.high) for row in rows):
        if low <= reached:
            twice.append((low, min(high, reached)))
        reached = max(reached, high)
    return [(int(low), int(high)) for low, high in merged(twice)]


def _thrown(dice: TableDice, numbers: Span) -> tuple[int, int]:
    """The first and last of these numbers that the dice can give."""
    return dice.total_of(0, numbers[0]), dice.total_of(dice.ways(*numbers) - 1, numbers[0])


def _totals_with_verb(spans: Sequence[tuple[int, int]]) -> str:
    """Some totals in words, with their verb, such as "3 has" or "3 and 6-7 have"."""
    is_one = len(spans) == 1 and spans[0][0] == spans[0][1]
    return f"{some([span(*each) for each in spans], _MOST_NAMED)} {'has' if is_one else 'have'}"


def warnings(dice: TableDice, rows: Sequence[Row]) -> list[str]:
    """Warnings of what a GM may not have meant: overlaps, gaps, and rows that the dice can't reach."""
    found = []
    if twice := _overlaps(rows):
        found.append(f"Overlap: {_totals_with_verb(twice)} two rows or more, and a roll gives each.")
    if missing := gaps(dice, rows):
        found.append(f"Gap: {_totals_with_verb(missing)} none, and a roll gives “no entry”.")
    ends = (-math.inf, min(row.low for row in rows) - 1), (max(row.high for row in rows) + 1, math.inf)
    if beyond := [_thrown(dice, end) for end in ends if dice.ways(*end)]:
        found.append(f"{_totals_with_verb(beyond)} no row, so the end row holds.")
    most = dice.totals[-1]
    partly_reached = [(most + 1, row.high) for row in rows if row.low <= most < row.high]
    unreached = [
        (row.low, row.high) for row, reach in zip(rows, reaches(rows), strict=True) if not dice.ways(*reach)
    ]
    for spans in filter(None, (partly_reached, unreached)):
        found.append(f"{_totals_with_verb(spans)} no chance on {dice} without a modifier.")
    return found
