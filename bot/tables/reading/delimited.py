"""CSV and tab-separated text, and how they are told from a list whose lines have commas."""

import csv
import io
import re
from collections.abc import Sequence

from bot.spreadsheets import unguarded
from bot.tables.gm_headings import is_gms, names_the_gm
from bot.tables.reading.drafts import Reading
from bot.tables.reading.grid import names_the_throw
from bot.tables.reading.long_rows import LongRows
from bot.tables.reading.ranges import read_range
from bot.tables.reading.ranges_in_text import from_columns
from bot.tables.reading.sheets import Sheet, headers, read_sheet

SHEET_EXTENSIONS = (".csv", ".tsv")

# Lines whose commas part no cells: `1, 2 Crows`, d66's `3,1 Crows`, and `1-2: Crows, hungry`.
_NUMBERED_TEXT = re.compile(r" *[0-9]+(?:, [0-9]+)+[.:)]? | *[1-6],[1-6] [A-Z]|[-−0-9 to]+: [^\t]*$")
_HEADER_ALONE = re.compile(r'(?:[^0-9\n]*\n)?"?([^",;\t\n]+)"?[,;\t].*')  # perhaps below a title
_WORDS_IN_A_HEADING = 4


def _split(text: str, delimiter: str) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, [unguarded(cell) for cell in cells]) for cells in reader]
    except csv.Error:  # the quotation marks are the GM's own, as in: "Halt!" cries the guard
        return [(number, line.split(delimiter)) for number, line in enumerate(text.split("\n"), 1)]


def _heads_a_gms_column(cells: Sequence[str], *, says_so: bool) -> bool:
    """Whether a row is a header with a column for the GM. In a list, `Door, secret` is a row."""
    is_short = all(len(cell.split()) <= _WORDS_IN_A_HEADING for cell in cells)
    return is_short and not cells[0][:1].isdigit() and any(map(is_gms if says_so else names_the_gm, cells))


def _is_sheet(sample: Sheet, *, says_so: bool) -> bool:
    """Whether delimited text is a sheet, rather than a list whose lines have commas.

    It takes a header, a column of numbers, or even rows in a file that says it is a sheet.
    """
    rows = [cells for _, cells in sample if any(cells)]
    wide = [cells for cells in rows if len(cells) > 1]
    numbered = sum(read_range(next(filter(None, cells)).strip()) is not None for cells in wide)
    even = len({len(cells) for cells in wide}) == 1 and len(wide) >= max(2, len(rows) - 2)
    if 2 * len(wide) > len(rows) and _heads_a_gms_column(wide[0], says_so=says_so):
        return True
    if wide:
        below = [[cell.strip() for cell in cells] for cells in rows[rows.index(wide[0]) + 1 :]]
        if from_columns(wide[0], below):
            return True
    return bool(headers(sample)) or 2 * numbered > len(wide) > len(rows) / 3 or (even and says_so)


def _delimiter(text: str, extension: str) -> str | None:
    lines = text.split("\n")[:200]
    for mark in ";,":
        if all(_NUMBERED_TEXT.match(line) for line in lines if mark in line):
            lines = [line for line in lines if mark not in line]
    # Even rows are the weakest sign, as the text of each row may have a semicolon. Then the first line decides.
    marks = sorted(";,", key=lambda mark: mark not in text.partition("\n")[0]) if extension == ".csv" else []
    tries = [("\t", True), (";", False), (",", False), *((mark, True) for mark in marks)]
    sample = "\n".join(lines)
    return next((mark for mark, says_so in tries if _is_sheet(_split(sample, mark), says_so=says_so)), None)


def _rejoined(rows: Sheet, delimiter: str) -> tuple[Sheet, list[str]]:
    """The rows, with any cells past the first row's width joined up again, and notes on that.

    Someone who types one table as CSV doesn't quote the comma in `3,Two crews, arguing`.
    """
    first = [cell.strip() for cell in rows[0][1]]
    has_more_tables = any(at > 0 for at in headers(rows))
    if delimiter == "\t" or len(first) < 2 or has_more_tables:
        return rows, []
    long_rows = LongRows([""] * len(first) if read_range(first[0]) else first, f"{delimiter} ")
    rows = [
        (number, long_rows.fitted(number, cells, has_more_marks=len(cells) > len(first)))
        for number, cells in rows
    ]
    # With one column of results, the cells can belong nowhere else.
    is_sure = len(first) == 2 and (read_range(first[0]) or names_the_throw(first[0]))
    return rows, [] if is_sure else long_rows.notes()


def read_delimited(text: str, extension: str) -> Reading | None:
    """Read text as a sheet, or give None if it isn't one."""
    if separator := re.match(r"sep=(.)\n", text):  # Excel's own hint
        return Reading("CSV", read_sheet(_split(text[separator.end() :], separator[1])))
    if (header := _HEADER_ALONE.fullmatch(text.strip())) and names_the_throw(header[1]):
        return Reading("CSV")
    if delimiter := _delimiter(text, extension):
        rows, notes = _rejoined(_split(text, delimiter), delimiter)
        return Reading("tab-separated text" if delimiter == "\t" else "CSV", read_sheet(rows), notes)
    if extension in SHEET_EXTENSIONS:
        rows = [(number, [" ".join(cells).rstrip(",;")]) for number, cells in _split(text, "\t")]
        return Reading("a sheet of one column", read_sheet(rows))
    return None
