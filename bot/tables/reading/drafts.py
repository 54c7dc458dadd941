"""Turns what a reader found into a table: its dice, its rows' numbers, and what to tell the GM."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.errors import UserError
from bot.plain import MAX_NAME, MAX_TEXT, counted, fold, numbered_name, one_line, quote, shorten, some
from bot.tables.dice import TableDice, flat, table_dice
from bot.tables.gm_headings import gm_columns, names_the_gm, sounds_secret
from bot.tables.model import MAX_COLUMNS, MAX_NUMBER, MAX_ROWS, Row, table_name
from bot.tables.reading.ranges import Range, ends

# Where the numbers fit several, the first is taken.
_USUAL_DICE = "2d6 3d6 d% 1d4 1d6 1d8 1d10 1d12 1d20 1d100 2d4 2d8 2d10 2d12 2d20 3d4 3d8 3d10 4d6"
_SPOILER = re.compile(r"\|\|.+\|\|")


@dataclass(slots=True)
class Entry:
    cells: list[str]
    numbers: Range | None = None
    weight: Fraction = Fraction(1)


@dataclass
class Draft:
    """A table as it was written. Either all of its entries have numbers, or none has."""

    name: str = ""
    dice: TableDice | None = None
    headings: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    public: bool = False
    deck: bool = False
    notes: list[str] = field(default_factory=list)
    column_name: str = ""  # what its heading would name it, where it has no title
    part: str = ""  # which of a grid's several sets of ranges it is
    block_id: str = ""  # by which Obsidian links to it

    @property
    def is_numbered(self) -> bool:
        return bool(self.entries and self.entries[0].numbers)

    @property
    def numbers(self) -> list[Range]:
        return [entry.numbers for entry in self.entries if entry.numbers]

    def dice_for(self, numbers: list[Range]) -> TableDice:
        """The dice that it names, read as these numbers show, or else those that the numbers imply."""
        return _as_numbered(self.dice, numbers) if self.dice else implied_dice(numbers)

    def leave_out(self, place: str, text: str, cause: str = "has no number") -> None:
        self.notes.append(f"Not placed: {place}, {quote(text)}, {cause}.")


@dataclass
class Reading:
    """All that was found in a file."""

    read_as: str
    drafts: list[Draft] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)  # pieces of another tool's language
    by_its_marks: bool = False  # it is surely tables, however few its rows
    usual_names: tuple[str, ...] = ()  # which its tool has a table by in most files

    def rewrite_cells(self, rewrite: Callable[[str], str]) -> None:
        for draft in self.drafts:
            for entry in draft.entries:
                entry.cells = [rewrite(cell) for cell in entry.cells]

    def all_notes(self) -> list[str]:
        if not (pieces := self.not_understood):
            return self.notes
        return [
            *self.notes,
            f"Not understood: {counted(len(pieces), 'piece')}, such as {quote(pieces[0])}. What is in a row stays as text.",
        ]


def unused_name(wanted: str, taken: set[str]) -> str:
    """Make a name fit for a table and unlike those `taken`, and add it to them."""
    name = shorten(one_line(wanted), MAX_NAME)
    name = numbered_name(table_name(name) if fold(name) else "Table", taken)
    taken.add(fold(name))
    return name


def usual_dice(numbers: list[Range]) -> TableDice | None:
    """The well-known dice whose totals are just these numbers."""
    first = min(numbers, key=lambda each: each.low)
    last = max(numbers, key=lambda each: each.high)
    for dice in map(table_dice, ("d66", "d666")):
        on_the_dice = all(each.low in dice.totals and each.high in dice.totals for each in numbers)
        if on_the_dice and first.low == dice.totals[0] and last.high > dice.totals[len(dice.totals) // 2]:
            return dice
    for dice in map(table_dice, _USUAL_DICE.split()):
        least, most = dice.totals[0], dice.totals[-1]
        if (first.low == least or (first.open_below and first.low > least)) and (
            last.high == most or (last.open_above and last.high < most)
        ):
            return dice
    return None


def implied_dice(numbers: list[Range]) -> TableDice:
    return usual_dice(numbers) or flat(*ends(numbers))


def _with_last_zero_high(numbers: list[Range]) -> list[Range]:
    """The rows' numbers, with a last zero read as the highest: a `00` after 99 is 100, and a `0` after 9 is 10."""
    *before, last = numbers
    if before and last.high == last.low == 0 and min(each.low for each in before) > 0:
        top = before[-1].high + 1
        if top in (10, 100, 1000, 10_000):
            return [*before, Range(top, top)]
    return numbers


def _as_numbered(dice: TableDice, numbers: list[Range]) -> TableDice:
    """The dice, read in the way that the rows' numbers show. Books use one name for two ways of reading the same dice."""
    low, high = ends(numbers)
    if dice.name in ("d%", "1d100") and (low, high) in ((0, 99), (1, 100)):
        return table_dice("1d100" if low else "d%")
    if dice.name in ("d66", "1d66"):
        # A d66 table may keep rows that are never thrown, at 1 to 6.
        skips_to_11 = (
            dice.as_digits and high >= 11 and not any(each.low <= 10 and each.high >= 7 for each in numbers)
        )
        return table_dice("d66" if low >= 11 or skips_to_11 else "1d66")
    return flat(0, 9) if dice.name == "1d10" and (low, high) == (0, 9) else dice


def _as_digits(numbers: list[Range]) -> list[Range]:
    """The rows' numbers on d66, with `3-1` read as 31 where all 36 rows are written so."""
    totals = table_dice("d66").totals
    pairs = [sorted(divmod(total, 10)) for total in totals]
    if len(numbers) == len(pairs) and [[each.low, each.high] for each in numbers] == pairs:
        return [Range(total, total) for total in totals]
    return numbers


def _numbered(draft: Draft) -> tuple[TableDice, list[tuple[int, int]]]:
    """The dice and each entry's totals, for entries that have numbers."""
    numbers = _with_last_zero_high(_as_digits(draft.numbers))
    if any(each.was_a_date for each in numbers):
        draft.notes.append("A spreadsheet had turned some ranges into dates, and they were read back.")
    dice = draft.dice_for(numbers)
    if dice != draft.dice:
        draft.notes.append(f"{dice} was taken from the numbers.")
    return dice, [
        (
            min(each.low, dice.totals[0]) if each.open_below else each.low,
            max(each.high, dice.totals[-1]) if each.open_above else each.high,
        )
        for each in numbers
    ]


def _shares(draft: Draft) -> list[int]:
    """The weights of entries that have no numbers, as whole numbers."""
    scale = math.lcm(*(entry.weight.denominator for entry in draft.entries))
    return [entry.weight.numerator * scale // entry.weight.denominator for entry in draft.entries]


def _numbered_by_weight(draft: Draft) -> tuple[TableDice, list[tuple[int, int]]]:
    """The dice and each entry's totals, for entries with no numbers. They share out the totals by their weights."""
    weights = _shares(draft)
    dice = draft.dice or flat(1, sum(weights))
    each, left_over = divmod(len(dice.totals), sum(weights))
    if left_over:
        raise UserError(
            f"{dice} gives {counted(len(dice.totals), 'total')}, which {len(weights)} rows can't share evenly. "
            "Number the rows, as in `2-6 Wolves`, or name no dice."
        )
    spans, used = [], 0
    for weight in weights:
        spans.append((dice.totals[used], dice.totals[used + each * weight - 1]))
        used += each * weight
    return dice, spans


def settled(draft: Draft) -> tuple[TableDice, list[str], list[Row]]:
    """The dice, the headings, and the rows in order. It adds to the draft's notes. Raises `UserError`."""
    if len(draft.entries) > MAX_ROWS:
        raise UserError(f"It has {len(draft.entries):,} rows, and a table holds {MAX_ROWS:,}. Split it.")
    width = max(len(entry.cells) for entry in draft.entries)
    if width > MAX_COLUMNS:
        raise UserError(f"It has {width} result columns, and a table holds {MAX_COLUMNS}. Take some out.")
    dice, spans = _numbered(draft) if draft.is_numbered else _numbered_by_weight(draft)
    rows = []
    for (low, high), entry in zip(spans, draft.entries, strict=True):
        if max(-low, high) > MAX_NUMBER:
            raise UserError(f"A row's number can be at most {MAX_NUMBER:,}. Number the rows from 1.")
        if sum(map(len, entry.cells)) > MAX_TEXT:
            raise UserError(
                f"The row {quote(entry.cells[0])} is longer than {MAX_TEXT:,} characters. Shorten it."
            )
        rows.append(Row(low, high, entry.cells + [""] * (width - len(entry.cells))))
    written = [heading[:100] for heading in draft.headings + [""] * width][:width]
    # A lone column headed "Secret" only says what the table is of.
    headings = written if width > 1 or names_the_gm(written[0]) else []
    # These come first, as a long list of notes is cut.
    draft.notes[:0] = _who_sees_what(written, gm_columns(headings), rows)
    return dice, headings, sorted(rows, key=lambda row: row.low)


def _who_sees_what(headings: list[str], secret: list[int], rows: list[Row]) -> list[str]:
    notes = [
        f"The column {quote(headings[at])} is for GMs alone."
        if headings[at]
        else f"Column {at + 1} has no heading, so it is for GMs alone, like the one before it."
        for at in secret
    ]
    if doubtful := [
        quote(each) for at, each in enumerate(headings) if at not in secret and sounds_secret(each)
    ]:
        notes.append(
            f"⚠️ Players can see {some(doubtful)} in a public or posted roll. To hide a column, head it `GM`."
        )
    if any("||" in cell and _SPOILER.search(cell) for row in rows for cell in row.cells):
        notes.append("⚠️ Text between `||` is not hidden. Put secrets in a column headed `GM`.")
    return notes


def with_dice_if_they_fit(draft: Draft, dice: TableDice) -> Draft:
    """The draft with these dice, unless it names its own or is a list that they don't fit."""
    fits = draft.is_numbered or len(dice.totals) % sum(_shares(draft)) == 0
    return replace(draft, dice=dice) if fits and draft.dice is None else draft
