"""A tally, its lines, and the moment at which it runs out or fills."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.plain import digest, fold

MAX_TALLIES = 50  # for a party; and as many secret ones, so that the limit betrays none
MAX_LINES = 1_000  # for a tally
MAX_AMOUNT = 10**12
MAX_DAILY = 10**9
MAX_WHY = 100  # characters


@dataclass(frozen=True)
class Tally:
    name: str
    total: int = 0
    size: int | None = None  # a clock's
    daily: int = 0
    secret: bool = False
    id: int = 0

    @property
    def digest(self) -> str:
        """What a button names it by."""
        return digest(f"{bool(self.secret)} {fold(self.name)}")


@dataclass(frozen=True)
class Line:
    date: int
    amount: int
    days: int = 0  # that wrote it, if no person did
    writer: str = ""
    why: str = ""
    user_id: int | None = None
    call_id: int | None = None  # the ship's, where a deal wrote it


class Crossing(NamedTuple):
    """A tally running out, or a clock filling."""

    tally: Tally
    filled: bool
    after: int  # steps, the last of which did it


def crossing(tally: Tally, step: int, steps: int = 1) -> Crossing | None:
    """Find where so many equal steps take a tally down to 0, or a clock up to its size."""
    if step < 0 < tally.total:
        distance = tally.total
    elif step > 0 and tally.size and tally.total < tally.size:
        distance = tally.size - tally.total
    else:
        return None
    needed = math.ceil(Fraction(distance, abs(step)))
    return Crossing(tally, step > 0, needed) if needed <= steps else None
