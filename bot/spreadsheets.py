"""What every reader and writer of spreadsheets needs. Only workers load the library."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import UserError
from bot.plain import some
from bot.stray_cells import without_strays

MAX_CELLS = 2_000_000
_TOO_LARGE = (
    f"That workbook spreads over more than {MAX_CELLS:,} cells, perhaps for one stray cell far away. "
    "Copy what is needed to a new one."
)


class Workbook(NamedTuple):
    sheets: dict[str, list[list[str]]]  # each one's rows, by its name
    notes: list[str]  # for the reply


def guarded(cell: str) -> str:
    """Put an apostrophe before a cell that starts like a formula, which a spreadsheet would otherwise run."""
    return re.sub(r"^(?='*[-=+@])", "'", cell)


def unguarded(cell: str) -> str:
    """Take off the apostrophe that `guarded` puts on."""
    return re.sub(r"^'(?='*[-=+@])", "", cell) if cell.startswith("'") else cell


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else unguarded(str(cell))


def _fill_merged_rows(
    rows: list[list[str]], merged: Sequence[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """Put the text of a merged cell in each row that it covers, unless the merging only makes one row taller."""
    has_its_own = [any(row) for row in rows] if merged else []
    for (top, left), (bottom, _) in merged:
        for at in range(top + 1, min(bottom + 1, len(rows))):
            if has_its_own[at] and left < len(rows[at]):
                rows[at][left] = rows[top][left]


def read_workbook(data: bytes) -> Workbook:
    """Read the visible sheets of an Excel or OpenDocument workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data, strays = without_strays(data, MAX_CELLS)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [
            sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
        ]
        found = [workbook.get_sheet_by_name(name) for name in shown]
    except CalamineError as error:
        if "cells" in str(error):
            raise UserError(_TOO_LARGE) from None
        raise UserError(
            "That file is an archive, a document or a damaged workbook. Send a workbook, or save it as text or CSV."
        ) from None
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in found if sheet.end) > MAX_CELLS:
        raise UserError(_TOO_LARGE)
    sheets = {}
    for sheet in found:
        sheets[sheet.name] = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
        _fill_merged_rows(sheets[sheet.name], sheet.merged_cell_ranges or ())
    notes = [f"Left out, for being far from all the rest: cell {some(strays)}."] if strays else []
    return Workbook(sheets, notes)
