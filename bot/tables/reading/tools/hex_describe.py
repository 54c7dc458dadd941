"""Hex Describe's tables: `;name`, and then a `weight,text` for each row."""

import re
from fractions import Fraction

from bot.tables.reading.drafts import Draft, Entry, Reading
from bot.tables.reading.tools.wording import Wording, total_of

_MARKS = re.compile(r"^;[^\s;,#][^;\n]*\n(?:[ \t]*(?:#.*)?\n)*+[0-9]+,", re.MULTILINE)
_ROW = re.compile(r"([0-9]{1,7}),(.*)")
_EMPHASIS = re.compile(r"(?<![\w\]*])(\*{1,2})(?=[^\s*])([^*]+)\1")


def has_its_marks(text: str) -> bool:
    return bool(_MARKS.search(text))


def _tables(text: str, reading: Reading) -> dict[str, list[tuple[int, str]]]:
    tables: dict[str, list[tuple[int, str]]] = {}
    rows = None
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line.startswith(";"):
            rows = tables[line[1:].partition("#")[0].strip()] = []  # the later of two with one name wins
        elif rows is not None and (row := _ROW.fullmatch(line)):
            rows.append((int(row[1]) or 1, row[2]))
        elif not line.startswith("#"):
            reading.not_understood.append(line)
    return tables


def read(text: str) -> Reading:
    reading = Reading("Hex Describe's tables", by_its_marks=True)
    tables = _tables(text, reading)
    wording = Wording(reading, tables)

    def translate(piece: str) -> str | None:
        inside = piece[1:-1]
        return wording.call(inside) or total_of(inside.replace("x", "*")) if piece[0] == "[" else None

    for name, rows in tables.items():
        entries = [
            Entry([wording.row(_EMPHASIS.sub(r"\2", row), translate)], weight=Fraction(weight))
            for weight, row in rows
        ]
        reading.drafts.append(Draft(wording.names[name], entries=entries))
    return reading
