"""Tells what kind of text or file a GM has brought, and has it read."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import PurePath

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.spreadsheets import is_workbook, read_workbook, unguarded
from bot.tables.gm_headings import is_gms, names_the_gm
from bot.tables.model import MAX_CAMPAIGN_ROWS
from bot.tables.reading.drafts import Reading
from bot.tables.reading.foundry import read_foundry
from bot.tables.reading.grid import Sheet, headers, names_the_throw, read_sheet
from bot.tables.reading.lines import read_lines
from bot.tables.reading.long_rows import LongRows
from bot.tables.reading.markdown import looks_like_markdown, read_markdown, without_marks
from bot.tables.reading.ranges import read_range
from bot.tables.reading.ranges_in_text import from_columns
from bot.tables.reading.tools import hex_describe, inspiration_pad, perchance, roll20
from bot.tables.reading.tools.wording import name_after_the_file

_WAY = "Send the table as text, Markdown, CSV, a workbook or Foundry's JSON."
# Lines whose commas part no cells: `1, 2 Crows`, d66's `3,1 Crows`, and `1-2: Crows, hungry`.
_NUMBERED_TEXT = re.compile(r" *[0-9]+(?:, [0-9]+)+[.:)]? | *[1-6],[1-6] [A-Z]|[-−0-9 to]+: [^\t]*$")
_FENCE = re.compile(r"^(?:```|~~~)\w* *$", re.MULTILINE)  # around text that was copied from a chat
# A forum's markup.
_BBCODE = re.compile(r"\[/?(?:[biu]|list|size|color|quote|spoiler|code)(?:=[^\]]*)?\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*\S.*\*\*|^[0-9]+\\\. ", re.MULTILINE)  # as Reddit has it: **1.** or 1\.
_HEADER_ALONE = re.compile(r'(?:[^0-9\n]*\n)?"?([^",;\t\n]+)"?[,;\t].*')  # perhaps below a title
_SHEETS = (".csv", ".tsv")
# As spreadsheets name a new sheet, in the languages that they most often run in.
_UNNAMED_SHEET = re.compile(
    r"(?:(?:work)?sheet|table|tabelle|tabellenblatt|feuil|feuille|hoja|foglio|planilha|folha|página|blad|ark|arkusz"
    r"|taul|list|munka|sayfa|лист|аркуш|シート|工作表) ?[0-9]+|(?:work)?sheet",
    re.IGNORECASE,
)
_YAML = re.compile(
    r"""
    (?: (?: \#.* | --- | %YAML.* | [\w-]+: .* )? \n )*?
    (?: \ * -\ [a-z_]+:\ .* \n \ + [a-z_]+: \s        # a list of records
      | [\w-]+: \ * \n \ + [a-z_][\w-]*: \s )          # fields inside a field
    """,
    re.VERBOSE,
)
_WORDS_IN_A_HEADING = 4
_MOST_LINES = 4 * MAX_CAMPAIGN_ROWS


def _records(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """Split delimited text into records, each with its line number. Raises `csv.Error`."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return [(reader.line_num, [unguarded(cell) for cell in cells]) for cells in reader]


def _split(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    try:
        return _records(text, delimiter)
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
    if wide and from_columns(
        wide[0], [[cell.strip() for cell in cells] for cells in rows[rows.index(wide[0]) + 1 :]]
    ):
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
    if delimiter == "\t" or len(first) < 2 or any(headers(rows)):
        return rows, []
    long_rows = LongRows([""] * len(first) if read_range(first[0]) else first, f"{delimiter} ")
    rows = [
        (number, long_rows.fitted(number, cells, has_more_marks=len(cells) > len(first)))
        for number, cells in rows
    ]
    # With one column of results, the cells can belong nowhere else.
    is_sure = len(first) == 2 and (read_range(first[0]) or names_the_throw(first[0]))
    return rows, [] if is_sure else long_rows.notes()


def _read_delimited(text: str, extension: str) -> Reading | None:
    if separator := re.match(r"sep=(.)\n", text):  # Excel's own hint
        return Reading("CSV", read_sheet(_split(text[separator.end() :], separator[1])))
    if (header := _HEADER_ALONE.fullmatch(text.strip())) and names_the_throw(header[1]):
        return Reading("CSV")
    if delimiter := _delimiter(text, extension):
        rows, notes = _rejoined(_split(text, delimiter), delimiter)
        return Reading("tab-separated text" if delimiter == "\t" else "CSV", read_sheet(rows), notes)
    if extension in _SHEETS:
        rows = [(number, [" ".join(cells).rstrip(",;")]) for number, cells in _split(text, "\t")]
        return Reading("a sheet of one column", read_sheet(rows))
    return None


def _read_another_tools(text: str, extension: str) -> Reading | None:
    if extension in (".yml", ".yaml") or (extension != ".md" and _YAML.match(text)):
        raise UserError(f"That is YAML, which I can't read. {_WAY}")
    if extension == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return Reading("Foundry's JSON", read_foundry(text))
    if extension == ".ipt":
        return inspiration_pad.read(text)
    tools = (
        (roll20, hex_describe)
        if extension in (*_SHEETS, ".md")
        else (roll20, hex_describe, inspiration_pad, perchance)
    )
    for tool in tools:
        if tool.has_its_marks(text):
            reading: Reading = tool.read(text)
            return reading
    return None


def read_text(text: str, extension: str = "") -> Reading:
    text = re.sub(r"\r*\n|\r", "\n", text.rstrip("\x1a"))
    text = _FENCE.sub("", text)
    if text.count("\n") > _MOST_LINES:
        raise UserError(f"That has more than {_MOST_LINES:,} lines. Split it.")
    if reading := _read_another_tools(text, extension):
        return reading
    if extension not in _SHEETS and not text.startswith("sep=") and looks_like_markdown(text):
        return Reading("Markdown", read_markdown(text))
    if reading := _read_delimited(text, extension):
        return reading
    lines = _BBCODE.sub("", text.replace("[*]", "- ")).split("\n")
    return Reading(
        "plain text", read_lines([without_marks(line) for line in lines] if _EMPHASIS.search(text) else lines)
    )


def _read_workbook(data: bytes) -> Reading:
    sheets, notes = read_workbook(data)
    reading = Reading("a workbook", notes=notes)
    for sheet, rows in sheets.items():
        drafts = read_sheet(list(enumerate(rows, 1)))
        if not _UNNAMED_SHEET.fullmatch(sheet):
            is_alone = len(drafts) == 1 or all(draft.part for draft in drafts)
            for draft in drafts:
                draft.name = draft.name or ("" if is_alone else draft.column_name) or sheet
        reading.drafts += drafts
    return reading


def read_file(data: bytes, file_name: str) -> Reading:
    """Read the tables in a file. One with no title is named after its sheet, its column or the file."""
    path = PurePath(file_name)
    refuse_unreadable(data, _WAY)
    if is_workbook(data):
        reading = _read_workbook(data)
    else:
        text, notes = decode(data)
        if "\0" in text:
            raise UserError(f"That file is not text. {_WAY}")
        reading = read_text(text, path.suffix.lower())
        reading.notes += notes
        name_after_the_file(reading, path.stem.replace("_", " "))
    untitled = [draft for draft in reading.drafts if not draft.name]
    for draft in untitled:
        # The first of several columns, such as "injury", says little of the whole.
        by_column = not draft.part and (len(draft.headings) == 1 or len(untitled) > 1)
        # Where 1.1 named a table after its file, it kept the hyphens, and a new import must find that table.
        stem = re.sub("[-_]" if draft.column_name else "_", " ", path.stem)
        draft.name = (draft.column_name if by_column else "") or stem
    return reading
