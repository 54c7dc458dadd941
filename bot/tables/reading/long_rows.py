"""Rows that have more cells than their table has headings."""

import re
from collections.abc import Sequence

from bot.plain import quote, some
from bot.tables.gm_headings import gm_columns

_LINK = re.compile(r"\[\[[^\[\]]*\]\]")


def with_links_whole(row: str) -> str:
    """Escape the bar in Obsidian's `[[Mill|the mill]]`, which parts no cells."""
    return _LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row) if "[[" in row else row


def to_the_last_heading(header: list[str]) -> list[str]:
    """A header, without the empty cells at its end."""
    return header[: max((at + 1 for at, cell in enumerate(header) if cell), default=0)]


class LongRows:
    """Fits rows to their headings, and remembers which were too long.

    Nobody can tell which cell was split. So from a GM's column on, any cell may be the GM's, and all go into it.
    """

    def __init__(self, headings: Sequence[str], joiner: str = ", ") -> None:
        self._headings, self._joiner = headings, joiner
        secret = gm_columns(headings)
        self.has_secrets = bool(secret)
        self._into = secret[0] if secret else len(headings) - 1
        self._ends_in_public = 0 < len(secret) < len(headings) - self._into
        self._numbers: list[int] = []

    def fitted(self, number: int, cells: Sequence[str], *, has_more_marks: bool = False) -> list[str]:
        """A row's cells, no more than there are headings.

        One that `has_more_marks` between cells than its header may have shifted, even if its last cell is empty.
        """
        width = len(self._headings)
        if not (any(cells[width:]) or (has_more_marks and self._ends_in_public)):
            return [*cells[:width]]
        self._numbers.append(number)
        joined = self._joiner.join(filter(None, cells[self._into :]))
        return [*cells[: self._into], joined, *[""] * (width - self._into - 1)]

    def notes(self, unit: str = "line") -> list[str]:
        if not self._numbers:
            return []
        heading = self._headings[self._into]
        return [
            f"⚠️ More cells than headings: {some([f'{unit} {number}' for number in self._numbers])}. "
            f"All from {quote(heading) if heading else 'the last column'} on went into that column, "
            "so check where each cell ends."
        ]
