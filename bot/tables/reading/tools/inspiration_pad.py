"""Inspiration Pad's tables: `Table: name`, and then rows, each with any `weight:` or `range:` first."""

import itertools
import re
from dataclasses import dataclass, field
from fractions import Fraction

from bot.errors import UserError
from bot.plain import fold
from bot.tables import coverage
from bot.tables.dice import table_dice
from bot.tables.model import Row
from bot.tables.reading.drafts import Draft, Entry, Reading
from bot.tables.reading.ranges import Range, read_range
from bot.tables.reading.tools.wording import Wording, total_of

_TABLE = re.compile(r"^ *table *: *\S", re.IGNORECASE | re.MULTILINE)
_ONLY_ITS_OWN = re.compile(
    r"\[[@!|]|^ *(?:type *: *(?:lookup|weighted|dict)|use *:.*\.ipt|endtable)", re.IGNORECASE | re.MULTILINE
)
_COMMAND = re.compile(
    r"(table|endtable|type|roll|default|shuffle|set|define|prompt|use|header|footer|title|maxreps|formatting) *:(.*)",
    re.IGNORECASE,
)
_NO_PART_OF_A_ROLL = ("use", "header", "footer", "title", "maxreps", "formatting")
_COMMENT = re.compile(r"^[ \t]*[#;].*|(?<![:\\])//.*", re.MULTILINE)
_ROW = re.compile(r"(?:([0-9]{1,7}(?: *- *[0-9]{1,7})?) *:)?(.*)")
_CALL = re.compile(
    r"""
    \[ [@!] \ *                                       # [@Curio]
    (?: (?: (?P<count>[0-9]+) | \{ (?P<dice> [0-9]+d[0-9]+ (?:[-+][0-9]+)? ) \} ) \ + )?   # [@3 Curio], [@{1d4} Curio]
    (?P<name> (?: (?!\ with\ ) [^\[\]{}=>|] )+? )
    (?: \ *>>\ *implode [^>\[\]]* )? \ * \]           # several are always given as a list
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPES = {"n": " ", "t": " ", "_": " ", "z": ""}


@dataclass
class _Written:
    settings: dict[str, str] = field(default_factory=dict)
    rows: list[tuple[str, str]] = field(default_factory=list)  # each one's weight or range, and its text

    @property
    def kind(self) -> str:
        return fold(self.settings.get("type", ""))


def has_its_marks(text: str) -> bool:
    """A book's table may be titled `Table: Omens` too. Its rows are numbered in order, where weights are not."""
    if not _TABLE.search(text):
        return False
    if _ONLY_ITS_OWN.search(text):
        return True
    lines = [line for line in map(str.strip, _COMMENT.sub("", text).split("\n")) if line]
    weights = [re.match(r"([0-9]{1,7}):|(?i:table) *:", line) for line in lines]
    if any(
        one and other and one[1] and other[1] and int(one[1]) >= int(other[1]) > 0
        for one, other in itertools.pairwise(weights)
    ):
        return True
    is_numbered = len(re.findall(r"(?m)^[ |(]*[0-9]|^ *[-*•|] |\t.*\t", text)) > len(lines) / 3
    return bool(lines and _COMMAND.match(lines[0])) and not is_numbered


def _tables(text: str, reading: Reading) -> dict[str, _Written]:
    tables: dict[str, _Written] = {}
    table = None
    for line in map(str.strip, re.sub(r"&[ \t]*\n[ \t]*", "", _COMMENT.sub("", text)).split("\n")):
        command = _COMMAND.fullmatch(line)
        word = command[1].lower() if command else ""
        if command and word == "table":
            table = tables[command[2].strip()] = _Written()
        elif word == "endtable" or line.lower() == "endtable":
            table = None
        elif command and table and word in ("type", "roll", "default"):
            table.settings[word] = command[2].strip()
        elif line and table and not command and (row := _ROW.fullmatch(line)):
            table.rows.append((row[1] or "", row[2]))
        elif line and word not in _NO_PART_OF_A_ROLL:
            reading.not_understood.append(line)
    return tables


def _with_default(draft: Draft, text: str) -> None:
    """Give a lookup table's `Default:` every total that no row has."""
    numbers = draft.numbers
    if not numbers:
        draft.entries.append(Entry([text]))
        return
    dice = draft.dice_for(numbers)
    # A row just past each end of the dice makes gaps of the ends too.
    ends = [Row(total, total, ()) for total in (dice.totals[0] - 1, dice.totals[-1] + 1)]
    rows = [*ends, *(Row(each.low, each.high, ()) for each in numbers)]
    draft.entries += [Entry([text], Range(*gap)) for gap in coverage.gaps(dice, rows)]


def _weight(numbers: Range | None) -> int:
    """A row's weight, in a table that is no lookup: its one number, or the length of its range."""
    if numbers is None:
        return 1
    return numbers.low if numbers.low == numbers.high else numbers.high - numbers.low + 1


def _draft(name: str, written: _Written, texts: list[str], default: str, reading: Reading) -> Draft:
    draft, numbers = Draft(name), [read_range(typed) for typed, _ in written.rows]
    has_ranges = any(each and each.low < each.high for each in numbers)
    is_lookup = written.kind == "lookup" or (all(numbers) and (has_ranges or "roll" in written.settings))
    if not is_lookup:
        for each, text in zip(numbers, texts, strict=True):
            if weight := _weight(each):
                draft.entries.append(Entry([text], weight=Fraction(weight)))
        if default:  # no throw reaches it, as weights leave no gap
            reading.not_understood.append(f"Default: {written.settings['default']}")
        return draft
    for number, (each, text) in enumerate(zip(numbers, texts, strict=True), 1):
        if each:
            draft.entries.append(Entry([text], each))
        else:
            draft.leave_out(f"row {number}", text)
    if roll := written.settings.get("roll"):
        try:
            draft.dice = table_dice(roll.strip("{}"))
        except UserError:
            reading.not_understood.append(f"Roll: {roll}")
    if default:
        _with_default(draft, default)
    return draft


def read(text: str) -> Reading:
    reading = Reading("Inspiration Pad's tables", by_its_marks=True, usual_names=("main",))
    tables = _tables(text, reading)
    wording = Wording(reading, tables)
    spelled = {fold(name): name for name in tables}

    def translate(piece: str) -> str | None:
        if call := _CALL.fullmatch(piece):
            name = call["name"] if call["name"] in tables else spelled.get(fold(call["name"]), call["name"])
            wording.expect(name)
            return wording.call(name, call["count"] or call["dice"] or "1")
        return total_of(piece[1:-1].removeprefix("!")) if piece[0] == "{" else None

    def unescaped(words: str) -> str:
        reading.not_understood += re.findall(r"\\[aA]", words)  # a or an, by the word that follows
        return re.sub(r"\\([^aA])", lambda found: _ESCAPES.get(found[1], found[1]), words)

    for name, written in tables.items():
        if written.kind == "dictionary":  # it is looked up by a word, and never rolled
            reading.not_understood.append(f"Table: {name}, Type: Dictionary")
        else:
            texts = [wording.row(row, translate, unescaped) for _, row in written.rows]
            default = written.settings.get("default")
            default = "" if default is None else wording.row(default, translate, unescaped)
            reading.drafts.append(_draft(wording.names[name], written, texts, default, reading))
    wording.note_missing()
    return reading
