"""Cuts a sheet into its grids, which stand one below another, each under any title."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from bot.plain import fold, one_line
from bot.tables.model import from_title
from bot.tables.reading.drafts import Draft
from bot.tables.reading.grid import Record, names_the_throw, read_grid
from bot.tables.reading.ranges import read_range

Sheet: TypeAlias = Sequence[tuple[int, Sequence[str]]]  # each row, with its number


def _is_numbered(record: Record) -> bool:
    return len(record.filled) > 1 and read_range(record.filled[0]) is not None


def _is_header(record: Record, below: Sequence[Record]) -> bool:
    """Whether a record is a table's header. `1d6 | wolves` heads a table only where a numbered row comes next."""
    first, *others = record.filled
    if not others or read_range(first):
        return False
    if names_the_throw(first):
        return any(map(_is_numbered, below))
    return any(fold(cell) in ("weight", "weights") for cell in others)


def _is_title(record: Record) -> bool:
    return set(record.filled[1:]) <= {"public", "deck"}


def _is_comment(record: Record) -> bool:
    return record.filled[0].startswith("# ")


def _blocks(records: list[Record]) -> Iterator[tuple[list[Record], list[Record]]]:
    """Each table of a sheet: the rows of titles above it, and its own, from any header on."""
    starts = _headers(records)
    if not starts or not all(map(_is_title, records[: starts[0]])):
        starts.insert(0, next((at for at, record in enumerate(records) if len(record.filled) > 1), 0))
    tops = [0]
    for before, start in itertools.pairwise(starts):
        tops.append(start - 1 if start - 1 > before and _is_title(records[start - 1]) else start)
    for top, start, end in zip(tops, starts, [*tops[1:], len(records)], strict=True):
        yield records[top:start], records[start:end]


def _records(rows: Sheet) -> list[Record]:
    records = (Record(number, [*map(one_line, cells)]) for number, cells in rows)
    return [record for record in records if any(record.cells)]


def _headers(records: list[Record]) -> list[int]:
    return [at for at, record in enumerate(records) if _is_header(record, records[at + 1 : at + 2])]


def headers(rows: Sheet) -> list[int]:
    """Which of the rows that aren't empty are sure to head a table."""
    return _headers(_records(rows))


def read_sheet(rows: Sheet) -> list[Draft]:
    """The tables of a sheet, one below another."""
    records = _records(rows)
    drafts = []
    for titles, own in _blocks(records) if records else ():
        title, *flags = next((each.filled for each in titles if not _is_comment(each)), [""])
        for draft in read_grid(own, from_title(title)):
            draft.public, draft.deck = "public" in flags, "deck" in flags
            drafts.append(draft)
    return drafts
