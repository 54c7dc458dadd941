"""The answer to a question of odds, small enough to pass between processes."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Chances:
    echo: str
    mean: float
    deviation: float
    least: int
    most: int
    middle: tuple[int, int]  # the 5th and 95th percentiles
    question: str  # such as "8 or more", or nothing
    answer: str
    bars: list[tuple[int, int, float, float]]  # first total, last total, chance, and the share that succeeds
    cut_off: int  # the explosions followed for each die, or 0 with none
    samples: int = 0  # the throws that it is estimated from, or 0 where it is exact
    margin: float = 0  # of an estimated answer, in percentage points, 19 times in 20
    outcomes: tuple[tuple[str, str, float], ...] = ()  # a game's: name, percentage and chance
    any_success: str = ""  # the percentage of those that are a success


def percent(chance: Fraction) -> str:
    """A chance as a percentage with two decimals. Halves round up, and it reads 0 or 100 only when that is exact."""
    hundredths = math.floor(chance * 10_000 + Fraction(1, 2))
    if chance > 0 and hundredths == 0:
        return "under 0.01%"
    if chance < 1 and hundredths == 10_000:
        return "over 99.99%"
    return f"{hundredths / 100:.2f}%"
