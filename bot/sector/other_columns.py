"""Other generators' ways with a row: a UWP in eight columns, a column for each base, and hexes from 0000."""

import re
from collections.abc import Iterable

from bot.plain import fold
from bot.sector.fields import BASE_COLUMNS, UWP_COLUMNS, Cells, bare_hex
from bot.world.uwp import DIGITS

_YES, _NO = ("y", "yes", "true", "x", "1", "✓"), ("", "-", "n", "no", "false", "0")
_LAST_COLUMNS, _LAST_ROWS = (8, 10, 20, 32), (10, 20, 40)  # of the usual sizes


def _digit(cell: str) -> str:
    """A spreadsheet may have 12 for C."""
    text = cell.strip().removesuffix(".0")
    return DIGITS[int(text)] if re.fullmatch("[0-9]{1,2}", text) and int(text) < len(DIGITS) else text or "?"


def gathered(row: Cells) -> Cells:
    """The row with its `UWP`, `Bases` and `PBG` put together from any columns that hold their parts."""
    cells = dict(row)
    if not cells.get("UWP", "").strip() and any(cells.get(column, "").strip() for column in UWP_COLUMNS):
        digits = "".join(_digit(cells.pop(column, "")) for column in UWP_COLUMNS)
        cells["UWP"] = f"{digits[:-1]}-{digits[-1]}"
    for column, letter in BASE_COLUMNS.items():
        said = fold(cells.get(column, "?"))
        if said in (*_YES, *_NO, column[0].lower()):
            # `N` under Naval base is its letter, unless the row says `Y` elsewhere.
            is_there = said in _YES or (said == column[0].lower() and (said != "n" or not _says_y_or_n(row)))
            cells["Bases"] = cells.get("Bases", "").strip() + (letter if is_there else "")
            del cells[column]
    giants = fold(cells.get("Gas giants", "?"))
    if not cells.get("PBG", "").strip() and (giants in (*_YES, *_NO, "g") or re.fullmatch("[0-9]", giants)):
        cells["PBG"] = "??" + (giants if giants.isdigit() else str(int(giants not in _NO)))
        del cells["Gas giants"]
    return cells


def _says_y_or_n(row: Cells) -> bool:
    return any(
        fold(row.get(column, "")) in ("y", "n")
        for column in [*BASE_COLUMNS, "Gas giants"]
        if column != "Naval base"
    )


def is_from_zero(rows: Iterable[Cells]) -> bool:
    """A stray 0000 in a map that reaches its usual last column or row is only a wrong hex."""
    texts = [text for cells in rows if re.fullmatch("[0-9]{1,4}", text := bare_hex(cells.get("Hex", "")))]
    if not any(len(text) > 2 for text in texts):
        return False
    columns, lines = zip(*(divmod(int(text), 100) for text in texts), strict=True)
    return (
        0 in (*columns, *lines)
        and max(columns) not in _LAST_COLUMNS
        and max(lines) not in _LAST_ROWS
        and max(*columns, *lines) < 99
    )


def moved_by_one(cells: Cells) -> Cells:
    def moved(text: str) -> str:
        return re.sub(
            r"(?<![^,;|]) *([0-9]{1,4}) *(?![^,;|])", lambda found: f"{int(found[1]) + 101:04}", text
        )

    return (
        cells
        | {"Hex": moved(bare_hex(cells.get("Hex", "")))}
        | ({"Links": moved(cells["Links"])} if "Links" in cells else {})
    )
