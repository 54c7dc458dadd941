"""A table's rows as they are stored: in order, a few to a page."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.tables.dice import table_dice
from bot.tables.model import ONLY_THE_GMS, Row, Table

PAGE_ROWS = 50
_PAGE_CHARACTERS = 8_000


@dataclass(frozen=True)
class Ready:
    """A table that has been read, and can be saved in a few statements."""

    table: Table
    size: int
    pages: list[dict[str, object]]
    first: Row  # to show how it was read
    notes: list[str]


def _plain_fields(table: Table) -> dict[str, object]:
    fields = {name: getattr(table, name) for name in ("name", "headings", "public", "deck")}
    return fields | {"dice": table.dice.name}


@dataclass(frozen=True)
class Imported:
    """The tables of a file, ready to save."""

    tables: list[Ready]
    read_as: str  # the file's format
    notes: list[str]  # on the file as a whole

    def to_json(self) -> bytes:
        """Write all of this down, to keep while the GM is asked, so that the file needn't be read again."""
        tables = [vars(each) | {"table": _plain_fields(each.table)} for each in self.tables]
        return json.dumps(vars(self) | {"tables": tables}, ensure_ascii=False).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Imported":
        kept = json.loads(data)
        for each in kept["tables"]:
            each["table"] = Table(**each["table"] | {"dice": table_dice(each["table"]["dice"])})
            each["first"] = Row(*each["first"])
        return cls(**kept | {"tables": [Ready(**each) for each in kept["tables"]]})


def bounds(rows: Sequence[Row]) -> dict[str, object]:
    """The columns by which a page is found and counted."""
    return {"low": min(row[0] for row in rows), "high": max(row[1] for row in rows), "size": len(rows)}


def _parts(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    start = length = 0
    for end, row in enumerate(rows, 1):
        length += sum(map(len, row.cells))
        if end == len(rows) or end - start == PAGE_ROWS or length > _PAGE_CHARACTERS:
            yield rows[start:end]
            start, length = end, 0


def ready(table: Table, rows: Sequence[Row], notes: Sequence[str] = ()) -> Ready:
    """Pack a table's rows into pages."""
    pages = [
        bounds(part) | {"entries": json.dumps(part, ensure_ascii=False, separators=(",", ":"))}
        for part in _parts(rows)
    ]
    return Ready(table, len(rows), pages, rows[0], list(notes))


def rows_on(entries: str) -> list[Row]:
    return [Row(*row) for row in json.loads(entries)]


@dataclass(frozen=True)
class Stored:
    """A whole table, still packed, which is quick to hand to a worker."""

    table: Table
    pages: list[tuple[str, str]]  # each one's `entries` and `drawn`
    whole: Table | None = None  # where `table` lacks the GM's columns, which `rows` then cuts

    def for_players(self) -> "Stored":
        if not self.table.gm_columns:
            return self
        return Stored(self.table.as_players_know_it, self.pages, whole=self.table)

    def has_same_rows(self, other: "Stored") -> bool:
        return [entries for entries, _ in self.pages] == [entries for entries, _ in other.pages]

    def rows(self) -> list[Row]:
        rows = [row for entries, _ in self.pages for row in rows_on(entries)]
        if self.whole:
            return [row._replace(cells=self.whole.open_cells(row.cells) or [ONLY_THE_GMS]) for row in rows]
        return rows

    def drawn(self) -> set[int]:
        """The indexes of the rows that are out of a deck."""
        drawn, first = set[int](), 0
        for entries, out in self.pages if self.table.deck else ():
            drawn.update(first + index for index in json.loads(out))
            first += len(json.loads(entries))
        return drawn
