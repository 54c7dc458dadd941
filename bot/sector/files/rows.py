"""Splits a sector file's lines into rows of cells: under a header if it has one, or else by a legacy layout."""

import csv
import io
import re
from collections.abc import Iterator

from bot.errors import UserError
from bot.sector.files.fields import MAX_COLUMNS, Cells, column_name
from bot.sector.files.headerless import readings
from bot.sector.files.layouts import Layout
from bot.spreadsheets import unguarded

HEADER_WITHIN = 500  # lines that aren't comments
_LONGEST_HEADER = 5000

_COMMENT = re.compile(
    r"""
    "? \#                                           # a spreadsheet may have quoted the line
  | ```                                             # a chat's fence
  | \s+ \# (?! .* [0-9]{4}\ [A-Z?].{6}- )           # indented, unless it is a world called "#1"
    """,
    re.VERBOSE,
)
_NEARLY_A_WORLD = re.compile(
    r"""
    [0-9]{4} \s+ [A-Z?][0-9A-Z?]{3,} -              # a UWP of the wrong length: 0101 A7888-A
  | \b [0-9]{4} \s (?: .{,80} \s )? [A-EX][0-9A][0-9A-F]{3}     # or with no dash: 0101 Aa A788899 A
  | \b [0-9]{4} \s .{,80} \s [0-9]{3}\ [A-Z]\w \b   # a hex and a PBG: 0101 ... 703 Im
  | \s [A-EX][0-9A-F]{6}-[0-9A-Z]                   # a UWP with no hex
    """,
    re.VERBOSE,
)

Row = tuple[int, Cells | str]  # a line's number, and its cells or why it has none


def _without_comments(lines: list[str]) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, each with its number."""
    return [
        (number, line) for number, line in enumerate(lines, 1) if line.strip() and not _COMMENT.match(line)
    ]


def is_header(cells: list[str]) -> bool:
    columns = set(map(column_name, cells))
    return ("Hex" in columns and bool(columns & {"Name", "UWP"})) or columns >= {"Name", "Links"}


def table_rows(lines: list[str]) -> tuple[str, list[Row]] | None:
    """The format and the rows, if the file has a header."""
    live = _without_comments(lines)
    for index, (number, line) in enumerate(live[:HEADER_WITHIN]):
        if len(line) > _LONGEST_HEADER:
            continue
        rule = live[index + 1][1].rstrip() if index + 1 < len(live) else ""
        if re.fullmatch(r" *-+(?: +-+)+", rule):
            starts = [dashes.start() for dashes in re.finditer("-+", rule)]
            spans = [slice(*span) for span in zip(starts, [*starts[1:], None], strict=True)]
            if is_header(header := [line[span] for span in spans]):
                records = ((at, [row[span] for span in spans]) for at, row in live[index + 2 :])
                return "column", _rows_under_header(header, records)
        if is_header(header := _tab_cells(line)):
            records = ((at, _tab_cells(row)) for at, row in enumerate(lines[number:], number + 1))
            return "tab", _rows_under_header(header, records)
        for delimiter in ",;|":
            if is_header(header := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
                return "CSV", _rows_under_header(header, _csv_records(lines, number, delimiter))
    return None


def _tab_cells(line: str) -> list[str]:
    """Split a line of a tab file into cells, without their quotes.

    The format has no quoting, but a spreadsheet adds some, as the writer does for a quoted name.
    """
    return [
        unguarded(cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell)
        for cell in line.split("\t")
    ]


def _csv_records(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    while start < len(lines):
        reader = csv.reader(
            io.StringIO("\n".join(lines[start:])), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        read = 0
        try:
            for cells in reader:
                yield start + read + 1, [unguarded(cell) for cell in cells]
                read = reader.line_num
            return
        except csv.Error:  # one stray quote mustn't swallow the rows below it
            start += read + 1
            if not _COMMENT.match(lines[start - 1]):
                yield start, "A quotation mark is out of place, or never closed."


def _names_a_world(cells: list[str], columns: list[str]) -> bool:
    """Whether a row that starts with `#` is a world, such as `#1`, and not a comment or a row commented out with `# `."""
    place = dict(zip(columns, cells, strict=False)).get("Hex", "")
    return columns[0] == "Name" and place.strip().isdecimal() and not cells[0].startswith("# ")


def _rows_under_header(header: list[str], records: Iterator[tuple[int, list[str] | str]]) -> list[Row]:
    columns = list(map(column_name, header))
    if any(columns[MAX_COLUMNS:]):
        raise UserError(
            f"That file has more than {MAX_COLUMNS} columns. Delete those that aren't about the worlds."
        )
    header, columns = header[:MAX_COLUMNS], columns[:MAX_COLUMNS]
    for index, column in enumerate(columns):
        if column and column in columns[:index]:
            columns[index] = f"{header[index].strip()[:50]} ({index + 1})"
    rows: list[Row] = []
    for number, cells in records:
        if isinstance(cells, str):
            rows.append((number, cells))
        elif cells and cells[0].lstrip().startswith(("#", "```")) and not _names_a_world(cells, columns):
            continue
        elif any(cell.strip() for cell in cells[len(columns) :]):
            rows.append((number, "It has more fields than the header has columns."))
        elif any(cell.strip() for cell in cells) and cells != header:
            padded = cells + [""] * len(columns)
            named = enumerate(zip(columns, padded, strict=False), 1)
            rows.append(
                (number, {name or f"Column {at}": cell for at, (name, cell) in named if name or cell.strip()})
            )
    return rows


def legacy_rows(lines: list[str]) -> list[tuple[Layout, list[Row]]]:
    """The rows in each layout that fits them, the best first."""
    live = [
        (number, " ".join(_tab_cells(line.rstrip())) if line.startswith('"') else line.rstrip())
        for number, line in _without_comments(lines)
    ]
    return [(layout, [*_with_causes(live, read)]) for layout, read in readings([line for _, line in live])]


def _with_causes(live: list[tuple[int, str]], read: list[Cells | None]) -> Iterator[Row]:
    started = False
    for (number, line), cells in zip(live, read, strict=True):
        if cells:
            started = True
            yield number, cells
        elif line.startswith(("$", "@")):  # a route, or a subsector's heading
            continue
        elif started or _NEARLY_A_WORLD.search(line):  # prose above the first world is a heading
            yield number, "It has no hex followed by a UWP, like `0101 A788899-A`."
