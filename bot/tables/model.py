"""A GM's table: its dice, and rows that each hold a range of totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.plain import clean_name, escape, fold
from bot.tables.dice import TableDice
from bot.tables.gm_headings import gm_columns

MAX_FILE_BYTES = 4 * 2**20
MAX_ROWS = 10_000  # in one table
MAX_TABLES, MAX_CAMPAIGN_ROWS = 500, 50_000
MAX_COLUMNS = 20
MAX_NUMBER = 9_999_999
ONLY_THE_GMS = "This is for the GM alone."

_READ_AS_A_MARK = "'*(?:#|```|~~~|sep=)"  # a comment, a chat's fence, or Excel's hint


class Row(NamedTuple):
    low: int
    high: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Table:
    """A table without its rows, which may be many. A built-in one has no id."""

    name: str
    dice: TableDice
    headings: Sequence[str] = ()  # where there are several result columns, or one that is the GM's
    public: bool = False
    deck: bool = False
    id: int = 0
    credit: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    @cached_property
    def gm_columns(self) -> list[int]:
        return gm_columns(self.headings)

    def open_cells(self, cells: Sequence[str]) -> list[str]:
        """A row's cells, or the headings, without the GM's."""
        return [cell for column, cell in enumerate(cells) if column not in self.gm_columns]

    @cached_property
    def as_players_know_it(self) -> "Table":
        """The table without the GM's columns. A lone column needs no heading."""
        headings = self.open_cells(self.headings)
        return replace(self, headings=headings if len(headings) > 1 else ()) if self.gm_columns else self

    def as_own_copy(self) -> "Table":
        """A built-in table as a campaign's own. That is the GM's prep, and so starts secret."""
        return replace(self, public=False, credit="")

    def __str__(self) -> str:
        return escape(self.name)


def table_name(typed: str) -> str:
    """Clean a table's name. Square brackets become round ones, since a row calls a table by `[its name]`."""
    return clean_name(typed.replace("[", "(").replace("]", ")"))


def as_title(name: str) -> str:
    """Put an apostrophe before a name that a sheet's reader would take for a mark, and not for a title."""
    return re.sub(f"^(?={_READ_AS_A_MARK})", "'", name)


def from_title(title: str) -> str:
    return re.sub(f"^'(?={_READ_AS_A_MARK})", "", title)


def span(low: int, high: int, dash: str = "-") -> str:
    """A range of totals as text, such as `3`, `3-5` or `−2 to 0`."""
    if low == high:
        return str(low).replace("-", "−")
    return f"{low} to {high}".replace("-", "−") if low < 0 else f"{low}{dash}{high}"
