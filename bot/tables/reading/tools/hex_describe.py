"""Hex Describe's tables: `;name`, and then a `weight,text` for each row."""

import re

from bot.tables.reading.drafts import Reading
from bot.tables.reading.tools.wording import WeightedRows, Wording, total_of

_MARKS = re.compile(r"^;[^\s;,#][^;\n]*\n(?:[ \t]*(?:#.*)?\n)*+[0-9]+,", re.MULTILINE)
_ROW = re.compile(r"([0-9]{1,7}),(.*)")
_EMPHASIS = re.compile(r"(?<![\w\]*])(\*{1,2})(?=[^\s*])([^*]+)\1")


def has_its_marks(text: str) -> bool:
    return bool(_MARKS.search(text))


def _tables(text: str, reading: Reading) -> WeightedRows:
    tables: WeightedRows = {}
    rows = None
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line.startswith(";"):
            rows = tables[line[1:].partition("#")[0].strip()] = []  # the later of two with one name wins
        elif rows is not None and (row := _ROW.fullmatch(line)):
            rows.append((int(row[1]) or 1, _EMPHASIS.sub(r"\2", row[2])))
        elif not line.startswith("#"):
            reading.not_understood.append(line)
    return tables


def read(text: str) -> Reading:
    reading = Reading("Hex Describe's tables", by_its_marks=True)
    tables = _tables(text, reading)
    wording = Wording(reading, tables)

    def translate(piece: str) -> str | None:
        if piece[0] != "[":
            return None
        return wording.call(piece[1:-1]) or total_of(piece[1:-1].replace("x", "*"))

    wording.add_weighted(tables, translate)
    return reading
