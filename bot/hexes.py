"""Flat-topped hexes, numbered column then row from 0101. Even columns sit half a hex lower."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.errors import UserError
from bot.plain import quote

MAX_SIDE = 99

# Direction 1 is up, and they run clockwise. A step is (columns, half-hexes down).
_STEPS = {1: (0, -2), 2: (1, -1), 3: (1, 1), 4: (0, 2), 5: (-1, 1), 6: (-1, -1)}


def opposite(direction: int) -> int:
    return (direction + 2) % 6 + 1


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.column:02}{self.row:02}"

    @classmethod
    def parse(cls, text: str, *, from_zero: bool = False) -> "Hex":
        """Read `0712`, or `712` as a spreadsheet leaves it. A GM's own map may be numbered `from_zero`."""
        if re.fullmatch(r"[0-9]{3,4}", text.strip()):
            column, row = divmod(int(text), 100)
            if from_zero or (column and row):
                return cls(column, row)
        raise UserError(f"{quote(text)} is not a hex. Write the column, then the row, from `0101`.")

    @classmethod
    def of(cls, stored: str) -> "Hex":
        """Read four digits that we wrote ourselves, without checking them."""
        return cls(int(stored[:2]), int(stored[2:]))

    @property
    def depth(self) -> int:
        """How far down the map the centre lies, in half-hexes."""
        return 2 * self.row + (self.column + 1) % 2

    def step(self, direction: int) -> "Hex":
        across, down = _STEPS[direction]
        return Hex(self.column + across, (self.depth + down) // 2)

    def distance(self, other: "Hex") -> int:
        across = abs(self.column - other.column)
        down = abs(self.depth - other.depth)
        return across + max(0, down - across) // 2

    def within(self, distance: int) -> Iterator["Hex"]:
        return (
            place for place in Area(*self, *self).grown(distance).hexes() if self.distance(place) <= distance
        )


class Area(NamedTuple):
    """A rectangle of hexes, edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, width: int, height: int) -> "Area":
        return cls(1, 1, width, height)

    @classmethod
    def around(cls, places: Iterable[Hex]) -> "Area":
        """The smallest area that holds all the places."""
        columns, rows = zip(*places, strict=True)
        return cls(min(columns), min(rows), max(columns), max(rows))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def centre(self) -> Hex:
        return Hex(self.left + self.width // 2, self.top + self.height // 2)

    def __str__(self) -> str:
        return f"{Hex(self.left, self.top)} to {Hex(self.right, self.bottom)}"

    def holds(self, place: Hex) -> bool:
        return self.left <= place.column <= self.right and self.top <= place.row <= self.bottom

    def grown(self, by: int) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def shifted(self, across: int, down: int) -> "Area":
        return Area(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def overlap(self, other: "Area") -> "Area | None":
        """The part that both areas have, if there is one."""
        both = Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return both if min(both.width, both.height) > 0 else None

    def hexes(self) -> Iterator[Hex]:
        """Every hex of the area, down each column from the left."""
        for column in range(self.left, self.right + 1):
            for row in range(self.top, self.bottom + 1):
                yield Hex(column, row)

    def window(self, centre: Hex, width: int, height: int) -> "Area":
        """A part of this area around `centre`, slid so that it stays inside."""
        width, height = min(width, self.width), min(height, self.height)
        left = max(self.left, min(centre.column - width // 2, self.right - width + 1))
        top = max(self.top, min(centre.row - height // 2, self.bottom - height + 1))
        return Area(left, top, left + width - 1, top + height - 1)
