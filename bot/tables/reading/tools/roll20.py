"""The chat commands that Roll20's TableExport script writes: one for each table, and one for each row."""

import re

from bot.tables.reading.drafts import Reading
from bot.tables.reading.tools.wording import WeightedRows, Wording, total_of

_ESCAPES = {"<%%91%%>": "[", "<%%93%%>": "]", "<%%-%%>": "--", "[TABLEEXPORT:ESCAPE]": " --"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_CALL = re.compile(r"\[\[ *([0-9]{0,2}) *t\[([^\[\]]+)\] *\]\]")  # [[1t[Tides]]]


def has_its_marks(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*!import-table(?:-item)?\s+--", text))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPES[found[0]], text).strip()


def _tables(text: str, reading: Reading) -> WeightedRows:
    """Each table's rows. Its `show` or `hide` is passed over, as the GM makes a table public here."""
    tables: WeightedRows = {}
    for line in filter(None, map(str.strip, text.split("\n"))):
        match [*map(_unescaped, re.split(r"(?<=\s)--", line))]:
            case ["!import-table", name, *_]:
                tables.setdefault(name, [])
            case ["!import-table-item", name, row, *others]:
                weight = re.match("[0-9]{1,7}", others[0]) if others else None
                tables.setdefault(name, []).append((max(1, int(weight[0])) if weight else 1, row))
            case _:
                reading.not_understood.append(line)
    return tables


def read(text: str) -> Reading:
    reading = Reading("Roll20's export script", by_its_marks=True)
    tables = _tables(text, reading)
    wording = Wording(reading, tables)

    def translate(piece: str) -> str | None:
        if call := _CALL.fullmatch(piece):
            wording.expect(call[2])
            return wording.call(call[2], call[1] or "1")
        return total_of(piece[2:-2]) if piece.startswith("[[") else None

    wording.add_weighted(tables, translate)
    wording.note_missing()
    return reading
