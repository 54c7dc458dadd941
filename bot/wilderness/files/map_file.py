"""What a file says of each hex, and what there is to tell the GM of how it was read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bot.errors import UserError
from bot.hexes import MAX_SIDE, Hex
from bot.plain import quote, shorten, some

MAX_BYTES = 4 * 2**20
WAY = "Send Text Mapper's text, or a CSV or workbook with a `Hex` column."

_MOST_LINES_TOLD = 8


@dataclass
class MapFile:
    read_as: str
    # For each hex, those fields of `Ground` that the file fills.
    hexes: dict[Hex, dict[str, Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    unused_words: Counter[str] = field(default_factory=Counter)
    _first_lines: dict[Hex, int] = field(default_factory=dict)

    def skip(self, number: int, cause: str) -> None:
        self.skipped.append(f"Line {number}: {cause}")

    def cut(self, number: int, what: str, text: str, limit: int) -> str:
        """Cut a field that is too long, and say so."""
        if len(text) > limit:
            self.skip(number, f"The {what} had {len(text):,} characters, and was cut to {limit:,}.")
        return shorten(text, limit)

    def add(self, number: int, place: Hex, fields: dict[str, Any]) -> None:
        """Add what a line says of a hex. Where a hex comes twice, the later line only fills in what the first lacks."""
        if (first := self._first_lines.setdefault(place, number)) != number:
            self.skip(
                number, f"Hex {place} is on line {first} too. Where the two differ, line {first} was used."
            )
        filled = {name: value for name, value in fields.items() if value}
        self.hexes[place] = filled | self.hexes.get(place, {})

    def told(self) -> list[str]:
        told = [*self.notes]
        if self.unused_words:
            told.append(f"Words that weren't used: {some([*map(quote, self.unused_words)], 10)}.")
        told += self.skipped[:_MOST_LINES_TOLD]
        if (more := len(self.skipped) - _MOST_LINES_TOLD) > 0:
            told.append(f"{more:,} more lines are like these.")
        return told


def on_the_map(number: int, column: int, row: int) -> Hex:
    if not (0 <= column <= MAX_SIDE and 0 <= row <= MAX_SIDE):
        raise UserError(
            f"Line {number} has a hex at column {column}, row {row}, and a map is at most {MAX_SIDE}×{MAX_SIDE}, "
            "numbered from 00 or 01. Nothing was saved. Split it into regions, or number it anew."
        )
    return Hex(column, row)
