"""A campaign's macros and tables, and where the tables are attached."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from bot.archive.fields import AS_TUPLE, Id, Name, RegionHex, Row, read_by
from bot.archive.saved import Check, Saved, name_key, refusal
from bot.dice.macros import MAX_MACROS, macro_name
from bot.dice.parser import MAX_LENGTH
from bot.plain import MAX_TEXT, one_line
from bot.tables.attachments import MAX_ATTACHMENTS, MAX_OUT_OF, Event
from bot.tables.dice import table_dice
from bot.tables.model import MAX_CAMPAIGN_ROWS, MAX_COLUMNS, MAX_NUMBER, MAX_ROWS, MAX_TABLES, table_name
from bot.tables.pages import PAGE_ROWS, bounds

TableName = Annotated[str, read_by(table_name, optional=False)]
TableCell = Annotated[str, Field(max_length=MAX_TEXT), read_by(one_line)]
TableNumber = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Macro(Row):
    name: Annotated[str, read_by(macro_name, optional=False)]
    dice: Annotated[str, Field(min_length=1, max_length=MAX_LENGTH), read_by(one_line)]


class Table(Row):
    name: TableName
    dice: Annotated[str, read_by(table_dice, optional=False)]
    headings: Annotated[list[TableCell], Field(max_length=MAX_COLUMNS)] = []
    public: bool = False
    deck: bool = False


def _check_tables(check: Check) -> None:
    sizes: Counter[int] = Counter()
    for page in check.tables["table_pages"]:
        sizes[page.table_id] += len(page.entries)
    if sizes.total() > MAX_CAMPAIGN_ROWS:
        raise refusal(
            "table_pages", f"A campaign's tables hold at most {MAX_CAMPAIGN_ROWS:,} rows. Take some out."
        )
    check.unique_names()
    check.each(lambda row: 1 <= sizes[row.id] <= MAX_ROWS, f"A table has from 1 to {MAX_ROWS:,} rows.")


class TablePage(Row):
    table_id: Id
    drawn: list[Annotated[int, Field(ge=0, lt=PAGE_ROWS)]] = []
    entries: Annotated[
        # Low, high and the cells.
        list[Annotated[tuple[TableNumber, TableNumber, list[TableCell]], AS_TUPLE]],
        Field(min_length=1, max_length=PAGE_ROWS),
    ]


def _check_pages(check: Check) -> None:
    widths = {table.id: len(table.headings) or 1 for table in check.tables["tables"]}
    check.each(
        lambda row: all(
            low <= high and len(cells) == widths[row.table_id] for low, high, cells in row.entries
        ),
        "Each entry needs a rising range, and a cell for each heading.",
    )
    check.each(
        lambda row: len(set(row.drawn)) == len(row.drawn) and all(at < len(row.entries) for at in row.drawn),
        "`drawn` lists entries of its page, once each.",
    )


class Attachment(Row):
    name: TableName
    event: Event
    system_id: Id | None = None
    sector_id: Id | None = None
    region_id: Id | None = None
    terrain: Name = ""
    hex: RegionHex = ""
    chance: Annotated[int, Field(ge=1, le=MAX_OUT_OF)] = 1
    out_of: Annotated[int, Field(ge=1, le=MAX_OUT_OF)] = 1


def _check_attachments(check: Check) -> None:
    check.each(lambda row: row.region_id or not row.hex, "A `hex` is of a region.")
    check.each(
        lambda row: (
            row.chance <= row.out_of
            and sum(map(bool, (row.system_id, row.sector_id, row.region_id, row.terrain))) <= 1
        ),
        "It has at most one place, and a chance of at most `out_of`.",
    )


SAVED = (
    Saved("campaign_macros", Macro, 2, Check.unique_names, most=MAX_MACROS, derived=name_key),
    Saved("tables", Table, 2, _check_tables, most=MAX_TABLES, derived=name_key),
    Saved("table_pages", TablePage, 2, _check_pages, derived=lambda row: bounds(row["entries"])),
    Saved("attachments", Attachment, 2, _check_attachments, most=MAX_ATTACHMENTS, derived=name_key),
)
