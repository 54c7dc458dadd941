"""Tells what kind of text or file a GM has brought, and has it read."""

import re
from pathlib import PurePath

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.spreadsheets import is_workbook, read_workbook
from bot.tables.model import MAX_CAMPAIGN_ROWS
from bot.tables.reading.delimited import SHEET_EXTENSIONS, read_delimited
from bot.tables.reading.drafts import Reading
from bot.tables.reading.foundry import read_foundry
from bot.tables.reading.lines import read_lines
from bot.tables.reading.markdown import looks_like_markdown, read_markdown, without_marks
from bot.tables.reading.sheets import read_sheet
from bot.tables.reading.tools import hex_describe, inspiration_pad, perchance, roll20
from bot.tables.reading.tools.wording import name_after_the_file

_WAY = "Send the table as text, Markdown, CSV, a workbook or Foundry's JSON."
_FENCE = re.compile(r"^(?:```|~~~)\w* *$", re.MULTILINE)  # around text that was copied from a chat
# A forum's markup.
_BBCODE = re.compile(r"\[/?(?:[biu]|list|size|color|quote|spoiler|code)(?:=[^\]]*)?\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*\*\S.*\*\*|^[0-9]+\\\. ", re.MULTILINE)  # as Reddit has it: **1.** or 1\.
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
_MOST_LINES = 4 * MAX_CAMPAIGN_ROWS


def _read_another_tools(text: str, extension: str) -> Reading | None:
    if extension in (".yml", ".yaml") or (extension != ".md" and _YAML.match(text)):
        raise UserError(f"That is YAML, which I can't read. {_WAY}")
    if extension == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return Reading("Foundry's JSON", read_foundry(text))
    if extension == ".ipt":
        return inspiration_pad.read(text)
    tools = [roll20, hex_describe]
    if extension not in (*SHEET_EXTENSIONS, ".md"):
        tools += [inspiration_pad, perchance]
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
    if extension not in SHEET_EXTENSIONS and not text.startswith("sep=") and looks_like_markdown(text):
        return Reading("Markdown", read_markdown(text))
    if reading := read_delimited(text, extension):
        return reading
    lines = _BBCODE.sub("", text.replace("[*]", "- ")).split("\n")
    if _EMPHASIS.search(text):
        lines = [without_marks(line) for line in lines]
    return Reading("plain text", read_lines(lines))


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
