"""Writes a table out: with its chances, as lines for a form, or as a file that imports alike."""

import csv
import io
from collections.abc import Sequence
from fractions import Fraction

from bot.dice.chances import percent
from bot.plain import escape, unmark
from bot.spreadsheets import guarded
from bot.tables import coverage
from bot.tables.model import Row, Table, as_title, span
from bot.tables.pages import Stored


def row_text(table: Table, cells: Sequence[str]) -> str:
    """One row's cells, each with any heading."""
    if not table.headings:
        return cells[0]
    headed = zip(table.headings, cells, strict=True)
    return " · ".join(f"{heading}: {cell}" if heading else cell for heading, cell in headed if cell)


def _with_chances(stored: Stored, show_drawn: bool) -> list[str]:
    """A line for each row and each gap. In a deck, the chances are those of the next draw."""
    table, rows = stored.table, stored.rows()
    drawn = stored.drawn() if show_drawn else set()
    whole = (
        sum(table.dice.ways(*each) for each in coverage.still_in(rows, drawn))
        if table.deck
        else table.dice.throws
    )
    lines = []
    for index, (row, reach) in enumerate(zip(rows, coverage.reaches(rows), strict=True)):
        chance = "drawn" if index in drawn else percent(Fraction(table.dice.ways(*reach), whole or 1))
        lines.append(
            (row.low, f"`{span(row.low, row.high)}` {escape(row_text(table, row.cells))} · {chance}")
        )
    for gap in () if table.deck else coverage.gaps(table.dice, rows):
        lines.append((gap[0], f"`{span(*gap)}` no entry · {percent(Fraction(table.dice.ways(*gap), whole))}"))
    return [line for _, line in sorted(lines, key=lambda line: line[0])]


def listing(stored: Stored, show_drawn: bool, room: int) -> tuple[list[str], bytes]:
    """The lines that fit in `room` characters and, if that isn't all, a file that has all."""
    lines, used = _with_chances(stored, show_drawn), 0
    for index, line in enumerate(lines):
        used += len(line) + 1
        if used > room:
            return lines[:index], unmark("\n".join(lines)).encode()
    return lines, b""


def form_lines(table: Table, rows: Sequence[Row]) -> str:
    """The rows as text for a form, which reads back as the same table."""
    if not table.headings:
        return "\n".join(f"{span(row.low, row.high)}: {row.cells[0]}" for row in rows)
    lines = [["Roll", *table.headings], *([span(row.low, row.high), *row.cells] for row in rows)]
    return "\n".join(" | ".join(cell.replace("|", "\\|") for cell in cells) for cells in lines)


def as_csv(tables: Sequence[Stored]) -> bytes:
    """Write tables as a CSV file.

    Each table has a row for its name, then a header, then its rows, and then an empty line.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    for stored in tables:
        table = stored.table
        flags = [flag for flag, is_set in (("public", table.public), ("deck", table.deck)) if is_set]
        writer.writerow([guarded(as_title(table.name)), *flags])
        writer.writerow(map(guarded, [table.dice.name, *(table.headings or ["Result"])]))
        # With an en dash, no spreadsheet takes a range for a date.
        writer.writerows([span(row.low, row.high, "–"), *map(guarded, row.cells)] for row in stored.rows())
        writer.writerow([])
    return out.getvalue().encode("utf-8-sig")
