"""Tables to write and read back."""

import io

import openpyxl
from hypothesis import strategies as st

from bot.plain import one_line
from bot.tables.pages import Stored
from bot.tables.reading.whole_tables import from_file


def stored(saved):
    return Stored(saved.table, [(page["entries"], "[]") for page in saved.pages])


def rows(saved):
    return [(row.low, row.high, *row.cells) for row in stored(saved).rows()]


def read(data, name="file.txt"):
    """Each table's name, dice and rows."""
    imported = from_file(data.encode() if isinstance(data, str) else data, name, None)
    return [(each.table.name, each.table.dice.name, rows(each)) for each in imported.tables]


def workbook(**sheets):
    """Each sheet is its rows, or a dict of its cells."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(cells, dict):
            for place, value in cells.items():
                sheet[place] = value
        else:
            for row in cells:
                sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


AWKWARD = [
    "=1+1",
    "'=x",
    "-3",
    "@a",
    "1",
    "2-3",
    "1d6",
    "Weight",
    "Roll",
    "public",
    "a,b",
    ", b",
    "; b",
    'a"b',
    "a;b",
    "a|b",
    "[A]",
    "é😀",
]
cells = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8).map(one_line).filter(bool)
