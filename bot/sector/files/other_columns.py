"""Other generators' ways with a row: a UWP in eight columns, a column for each base, and hexes from 0000."""

import re
from collections.abc import Callable, Collection, Iterable

from bot.plain import fold
from bot.sector.files.fields import BASE_COLUMNS, UWP_COLUMNS, Cells, bare_hex
from bot.world.remarks import apart_from_prose
from bot.world.uwp import DIGITS

_UWP = re.compile(r"[A-EX][0-9A-Z]{6}-[0-9A-Z]{1,2}")
_YES, _NO = ("y", "yes", "true", "x", "1", "✓"), ("", "-", "n", "no", "false", "0")
_LAST_COLUMNS, _LAST_ROWS = (8, 10, 20, 32), (10, 20, 40)  # of the usual sizes


def _digit(cell: str) -> str:
    """A cell as one digit of a UWP. A spreadsheet may have 12 for C."""
    text = cell.strip().removesuffix(".0")
    return DIGITS[int(text)] if re.fullmatch("[0-9]{1,2}", text) and int(text) < len(DIGITS) else text or "?"


def gathered(rows: Collection[Cells]) -> list[Cells]:
    """The rows, with `UWP`, `Bases` and `PBG` put together from any columns that hold their parts."""
    usual, n_is_no = _usual_headings(rows), _says_yes_and_no(rows)
    renamed = ({usual.get(column, column): cell for column, cell in cells.items()} for cells in rows)
    return [_with_pbg(_with_bases(_with_uwp(cells), n_is_no=n_is_no)) for cells in renamed]


def _usual_headings(rows: Collection[Cells]) -> dict[str, str]:
    """The usual heading for each column that has another, judged by what most of its cells hold.

    The UWP may be under `Code`, and `Comments` may be trade codes or a GM's notes.
    """

    def is_mostly(column: str, test: Callable[[str], object]) -> bool:
        filled = [cell for cells in rows if (cell := cells.get(column, "").strip())]
        return 2 * sum(1 for cell in filled if test(cell)) > len(filled)

    columns, usual = next(iter(rows), {}), {}
    if "Remarks" not in columns and is_mostly("Comments", lambda cell: not apart_from_prose(cell)[1]):
        usual["Comments"] = "Remarks"
    with_uwps = (column for column in columns if is_mostly(column, _UWP.fullmatch))
    if "UWP" not in columns and (found := next(with_uwps, None)):
        usual[found] = "UWP"
    return usual


def _says_yes_and_no(rows: Collection[Cells]) -> bool:
    """Whether the columns for bases and gas giants hold `Y` and `N` for yes and no.

    Otherwise an `N` under Naval base is the base's letter.
    """
    return any(
        fold(cells.get(column, "")) in (("y",) if column == "Naval base" else ("y", "n"))
        for cells in rows
        for column in [*BASE_COLUMNS, "Gas giants"]
    )


def _with_uwp(cells: Cells) -> Cells:
    digits = "".join(_digit(cells.get(column, "")) for column in UWP_COLUMNS)
    # Other games have words under these headings: Breathable, Several million.
    if cells.get("UWP", "").strip() or not digits.strip("?") or len(digits) > len(UWP_COLUMNS):
        return cells
    rest = {column: cell for column, cell in cells.items() if column not in UWP_COLUMNS}
    return rest | {"UWP": f"{digits[:-1]}-{digits[-1]}"}


def _with_bases(row: Cells, *, n_is_no: bool) -> Cells:
    cells = dict(row)
    for column, letter in BASE_COLUMNS.items():
        said, initial = fold(cells.get(column, "?")), column[0].lower()
        if said in (*_YES, *_NO, initial):
            is_there = said in _YES or (said == initial and not (said == "n" and n_is_no))
            cells["Bases"] = f"{cells.get('Bases', '')} {letter if is_there else ''}".strip()
            del cells[column]
    return cells


def _with_pbg(row: Cells) -> Cells:
    cells = dict(row)
    said, pbg = fold(cells.get("Gas giants", "?")), cells.get("PBG", "").strip()
    if said not in (*_YES, *_NO, "g") and not re.fullmatch("[0-9]", said):
        return cells
    giants = said if said.isdigit() else str(int(said not in _NO))
    if not pbg:
        cells["PBG"] = f"??{giants}"
    elif said and (giants == "0") != pbg.endswith("0"):
        return cells  # they disagree, and the GM is told
    del cells["Gas giants"]
    return cells


def is_from_zero(rows: Iterable[Cells]) -> bool:
    """Whether the map is numbered from 0000.

    One stray 0000 in a map that reaches its usual last column or row is only a wrong hex.
    """
    texts = [text for cells in rows if re.fullmatch("[0-9]{1,4}", text := bare_hex(cells.get("Hex", "")))]
    if not any(len(text) > 2 for text in texts):
        return False
    columns, lines = zip(*(divmod(int(text), 100) for text in texts), strict=True)
    zeros = sum(1 for place in zip(columns, lines, strict=True) if 0 in place)
    reaches_the_end = max(columns) in _LAST_COLUMNS or max(lines) in _LAST_ROWS
    return zeros > (1 if reaches_the_end else 0) and max(*columns, *lines) < 99


def moved_by_one(cells: Cells) -> Cells:
    """A row with its hex, and any hexes among its links, one column and one row further on."""

    def moved(text: str) -> str:
        return re.sub(
            r"(?<![^,;|]) *([0-9]{1,4}) *(?![^,;|])", lambda found: f"{int(found[1]) + 101:04}", text
        )

    links = {"Links": moved(cells["Links"])} if "Links" in cells else {}
    return cells | {"Hex": moved(bare_hex(cells.get("Hex", "")))} | links
