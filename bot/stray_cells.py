"""Takes stray cells out of an Excel workbook. Its reader makes room for every cell up to the furthest."""

import io
import itertools
import re
import zipfile
import zlib
from collections.abc import Iterable

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_EXTENT = re.compile(rb'<dimension ref="[A-Z0-9]+:([A-Z]{1,3})([0-9]{1,7})"')
_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>(?:(?!<c ).)*?</c>', re.DOTALL)
_FAR_IN_ROWS, _FAR_IN_COLUMNS = 1_000, 50
_MOST_STRAYS = 20
_LARGEST_WORKBOOK = 64 * 2**20  # bytes, unpacked
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _before_the_gap(used: Iterable[int], far: int) -> int:
    """The last row or column in use before the first gap of more than `far`."""
    steps = itertools.pairwise([*sorted(set(used)), 2**30])
    return next((before for before, after in steps if after - before > far), 0)


def _trimmed(sheet: bytes) -> tuple[bytes, list[str]]:
    cells = [(_column(cell[1]), int(cell[2]), cell) for cell in _CELL.finditer(sheet)]
    right = _before_the_gap((column for column, _, _ in cells), _FAR_IN_COLUMNS)
    bottom = _before_the_gap((row for _, row, _ in cells), _FAR_IN_ROWS)
    strays = [cell for column, row, cell in cells if column > right or row > bottom]
    if len(strays) > _MOST_STRAYS:
        return sheet, []
    for cell in strays:
        sheet = sheet.replace(cell[0], b"")
    return sheet, [(cell[1] + cell[2]).decode() for cell in strays]


def _extent(book: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    """How many cells a sheet says that it spreads over."""
    if not _SHEET.fullmatch(part.filename):
        return 0
    with book.open(part) as sheet:
        found = _EXTENT.search(sheet.read(4096))
    return _column(found[1]) * int(found[2]) if found else 0


def without_strays(data: bytes, most_cells: int) -> tuple[bytes, list[str]]:
    """The workbook without the few cells that spread a sheet over `most_cells`, and those cells' names."""
    strays, out = list[str](), io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(out, "w") as copy:
            spread = [part for part in book.infolist() if _extent(book, part) > most_cells]
            if not spread or sum(part.file_size for part in book.infolist()) > _LARGEST_WORKBOOK:
                return data, []
            for part in book.infolist():
                content, gone = _trimmed(book.read(part)) if part in spread else (book.read(part), [])
                copy.writestr(part.filename, content)
                strays += gone
    except _UNREADABLE:  # the reader will say what it is
        return data, []
    return out.getvalue(), strays
