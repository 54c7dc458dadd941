"""Turns an uploaded sector file into lines of text, or says what kind of file it is instead."""

import re

from bot.decoding import decode, refuse_unreadable
from bot.errors import UserError
from bot.plain import one_line
from bot.sector.files.metadata import is_xml
from bot.sector.files.rows import HEADER_WITHIN, is_header
from bot.spreadsheets import is_workbook, read_workbook

_MAX_ROWS = 10_000


def lines_of(data: bytes) -> tuple[list[str], list[str]]:
    """A file's lines, and any notes on how they were read."""
    way = "Send the sector as a Traveller Map file, a CSV or a workbook."
    refuse_unreadable(data, way)
    if is_workbook(data):
        sheets, notes = read_workbook(data)
        return _workbook_lines(sheets), notes
    text, notes = decode(data)
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if "\0" in text:
        raise UserError(f"That file is not text. {way}")
    if re.match(r'\s*(?:\[\s*)?[\[{]\s*(?:"|$)', text):
        raise UserError(f"That file is JSON. {way} A campaign's JSON goes to `/campaign import`.")
    if is_xml(text):
        raise UserError("That file is XML. Give the worlds as `file`, and the XML as `metadata`.")
    return _within_the_limit(re.split(r"\r*\n|\r", text.rstrip("\x1a"))), notes


def _workbook_lines(sheets: dict[str, list[list[str]]]) -> list[str]:
    """A workbook's one sheet of worlds, as the lines of a tab file."""
    found = {name: rows for name, rows in sheets.items() if any(map(is_header, rows[:HEADER_WITHIN]))}
    if len(found) > 1:
        raise UserError(f"That workbook has worlds on {len(found)} sheets. Save each as a file of its own.")
    rows = next(iter(found.values()), [])
    return _within_the_limit(["\t".join(one_line(cell.replace("\n", ", ")) for cell in row) for row in rows])


def _within_the_limit(lines: list[str]) -> list[str]:
    if (
        sum(1 for line in lines if line.strip(" \t,;")) > _MAX_ROWS + HEADER_WITHIN
        or len(lines) > 20 * _MAX_ROWS
    ):
        raise UserError(f"That file has more than {_MAX_ROWS:,} rows. Split it into sectors.")
    return lines
