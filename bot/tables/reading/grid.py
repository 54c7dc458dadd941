"""One grid of rows and columns, from a spreadsheet or from Markdown, and the tables that are in it."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.plain import fold, quote
from bot.tables.reading import range_columns, ranges_in_text
from bot.tables.reading.drafts import Draft, Entry
from bot.tables.reading.lines import read_lines
from bot.tables.reading.long_rows import LongRows, to_the_last_heading
from bot.tables.reading.ranges import Range, ends, read_range, run_on, split_dice

_ROLL_HEADING = re.compile(
    r"(?:(?:die|dice) )?(?:roll|throw|range|total)s?|die|dice|d|#|no\.?|nr\.?|number|min|low|from"
)
_ALSO_RESULTS = ("range", "ranges", "total", "number", "no", "no.", "#")
_WEIGHT_HEADINGS = ("weight", "weights", "chance", "probability", "frequency", "%")
_UPPER_HEADINGS = ("max", "high", "to")
_PLAIN_HEADINGS = (
    "result", "results", "entry", "entries", "text", "name", "description", "item", "value", "outcome",
)  # fmt: skip
_STEPS = (1, 5)  # from one row's number to the next; 5 is d66's, from 36 to 41
_WEIGHT = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,4})?(?:e[-+]?0?[0-4])?) ?%?")


class Record(NamedTuple):
    number: int  # of its line, or its row in a sheet
    cells: list[str]
    written: int = 0  # how many cells it had, where `cells` has been padded or trimmed

    @property
    def filled(self) -> list[str]:
        return [*filter(None, self.cells)]


def names_the_throw(cell: str) -> bool:
    dice, rest = split_dice(cell) if len(cell) < 40 else (None, cell)
    return bool(_ROLL_HEADING.fullmatch(fold(rest))) or (dice is not None and not rest)


def _upright(records: list[Record]) -> list[Record]:
    """Turn a table upright if it lies on its side, with the numbers across the top, as books lay a short one."""
    top, *others = filled = [record for record in records if any(record.cells)]
    numbers = [read_range(cell) for cell in to_the_last_heading(top.cells)[1:]]
    rising = all(one and other and one.high < other.low for one, other in itertools.pairwise(numbers))
    if len(numbers) < 2 or not rising or not 1 <= len(others) <= 3 or read_range(others[0].cells[0]):
        return records
    return [
        Record(top.number, list(cells)) for cells in zip(*(record.cells for record in filled), strict=True)
    ]


def _is_ranges(body: Sequence[Record], column: int) -> bool:
    cells = [record.cells[column] for record in body[:200] if record.cells[column]]
    return 2 * sum(read_range(cell) is not None for cell in cells) > len(cells)


def _may_be_the_throw(header: list[str], body: list[Record], column: int) -> bool:
    """A `range` may be a weapon's, and a `number` of goblins. Past the first column, its numbers must show a throw."""
    if not column or fold(header[column]) not in _ALSO_RESULTS:
        return names_the_throw(header[column])
    numbers = sorted(
        filter(None, (read_range(each.cells[column]) for each in body)), key=lambda each: each.low
    )
    first_would_do = header[0] and _is_ranges(body, 0) and all(each.low == each.high for each in numbers)
    return run_on(numbers) and not first_would_do


def _number_columns(header: list[str], body: list[Record]) -> list[int]:
    """The columns of numbers. After the first, each starts more of the same table, or another beside it."""
    columns = [column for column in range(len(header)) if _is_ranges(body, column)]
    named = [column for column in columns if _may_be_the_throw(header, body, column)]
    first = next(iter(named), 0)
    if first not in columns or fold(header[first]) in _WEIGHT_HEADINGS:
        return []

    def numbers_in(column: int) -> list[Range]:
        return [numbers for record in body if (numbers := read_range(record.cells[column]))]

    starts = [first]
    for column in columns:
        if starts[-1] + 1 < column < len(header) - 1:
            lowest, _ = ends(numbers_in(column))
            _, last_so_far = ends(numbers_in(starts[-1]))
            goes_on = header[column] == header[first] and lowest - last_so_far in _STEPS
            if goes_on or (split_dice(header[column])[0] and names_the_throw(header[column])):
                starts.append(column)
    return starts


def _numbered(header: list[str], body: list[Record], column: int, results: list[int]) -> Draft:
    """Read the table whose numbers are in `column`. The next may have each range's upper end."""
    upper = column + 1 in results and fold(header[column + 1]) in _UPPER_HEADINGS
    results = [each for each in results if not (upper and each == column + 1)]
    draft = Draft(dice=split_dice(header[column])[0], headings=[header[each] for each in results])
    for record in body:
        typed, cells = record.cells[column], [record.cells[each] for each in results]
        numbers = read_range(f"{typed} to {record.cells[column + 1] or typed}" if upper else typed)
        if numbers and any(cells):
            draft.entries.append(Entry(cells, numbers))
        elif (typed or any(cells)) and not names_the_throw(typed):
            cause = "has no text" if numbers else "has no number"
            draft.leave_out(f"line {record.number}", " ".join([typed, *cells]), cause)
    return draft


def _weight(cell: str) -> Fraction | None:
    found = _WEIGHT.fullmatch(fold(cell))
    return Fraction(found[1].replace(",", ".")) if found else None


def _unnumbered(header: list[str], body: list[Record]) -> Draft:
    """Read a table with no numbers, which may have a column of weights."""
    weighed = next((column for column, cell in enumerate(header) if fold(cell) in _WEIGHT_HEADINGS), None)
    if weighed is not None and not any(_weight(each.cells[weighed]) for each in body):
        weighed = None  # it says "2 kg"
    results = [column for column in range(len(header)) if column != weighed]
    draft = Draft(headings=[header[column] for column in results])
    if weighed is None and any(header):
        draft.notes.append(f"The first row, {quote(', '.join(header))}, was taken as the headings.")
    for record in body:
        weight = Fraction(1) if weighed is None else _weight(record.cells[weighed])
        cells, place = [record.cells[each] for each in results], f"line {record.number}"
        if not (weight and any(cells)):
            draft.leave_out(place, " ".join(record.filled), "needs text and a weight above 0")
        elif record is body[-1] and fold(cells[0]) in ("total", "sum"):
            draft.leave_out(place, " ".join(record.filled), "adds up the others")
        else:
            draft.entries.append(Entry(cells, weight=weight))
    draft.notes += ranges_in_text.kept_as_text(draft)
    return draft


def _goes_on(before: Draft, after: Draft) -> bool:
    """Whether one set of columns is more of the table in the set to its left."""
    return before.is_numbered and (not after.entries or after.numbers[0].low > before.numbers[-1].high)


def _side_by_side(header: list[str], body: list[Record], starts: list[int]) -> list[Draft]:
    drafts: list[Draft] = []
    for start, end in itertools.pairwise([*starts, len(header)]):
        # Before the numbers, a column with no heading is a spreadsheet's own count of its rows.
        before = [column for column in range(start) if header[column] and not drafts]
        draft = _numbered(header, body, start, [*before, *range(start + 1, end)])
        if drafts and _goes_on(drafts[-1], draft):
            drafts[-1].entries += draft.entries
            drafts[-1].notes += draft.notes
        else:
            drafts.append(draft)
    return drafts


def _trimmed(records: list[Record]) -> list[Record]:
    """The records, all of one width, with no column that is empty."""
    used = sorted({column for record in records for column, cell in enumerate(record.cells) if cell})
    if used[-1] < len(used) and all(len(record.cells) == len(used) for record in records):
        return records
    return [
        Record(
            each.number,
            [each.cells[at] if at < len(each.cells) else "" for at in used],
            each.written or len(each.cells),
        )
        for each in records
    ]


def _name(drafts: list[Draft], title: str) -> None:
    """Name the drafts, and give them any dice that their titles name.

    A lone table has the title, and each of several the heading of its first column.
    """
    title_dice, bare_title = split_dice(title)
    for draft in drafts:
        dice, heading = split_dice(next(iter(draft.headings), ""))
        name = title if draft.dice else bare_title
        if len(drafts) > 1 and not draft.part:
            draft.name = heading or name
        else:
            draft.name = name or draft.name
            draft.column_name = "" if fold(heading) in _PLAIN_HEADINGS else heading
        draft.dice = draft.dice or title_dice or (dice if draft.is_numbered else None)


def _stacked(records: list[Record]) -> list[list[Record]]:
    """Cut a grid at each row of headings below which the numbers start again."""
    tops, last = [0], None
    for at, (record, below) in enumerate(itertools.pairwise(records)):
        if numbers := read_range(record.cells[0]):
            last = numbers
        elif last and record.filled and (first := read_range(below.cells[0])) and 0 <= first.low <= last.low:
            is_titled = (
                len(record.filled) > 1
                and len(records[at - 1].filled) == 1
                and not read_range(records[at - 1].cells[0])
            )
            tops.append(at - is_titled)
            last = None
    return [records[top:end] for top, end in itertools.pairwise([*tops, len(records)])]


def _read_stack(parts: list[list[Record]], title: str) -> list[Draft]:
    """Each table of a stack is named by a title of its own, or else by its heading."""
    top, *others = parts
    has_titles = any(len(part[0].filled) == 1 for part in others)
    titled = [(title if has_titles else "", top)]
    for first, *below in others:
        if len(first.filled) > 1:
            titled.append(("", [first, *below]))
        elif read_range(below[0].cells[0]):  # with no headings of its own, it has those at the top
            titled.append((first.filled[0], [top[0], *below]))
        else:
            titled.append((first.filled[0], below))
    drafts = [draft for own_title, part in titled for draft in read_grid(part, own_title, has_header=True)]
    return [replace(draft, name=draft.name or draft.column_name or title) for draft in drafts]


def _keeping_secrets(header: Record, body: list[Record]) -> tuple[list[str], list[Record], list[str]]:
    """The headings and the rows, with no cell of the GM's in another column, and notes on rows that were too long."""
    headings = to_the_last_heading(header.cells)
    long_rows = LongRows(headings)
    if not long_rows.has_secrets:
        return header.cells, body, []
    body = [
        Record(
            each.number,
            long_rows.fitted(each.number, each.cells, has_more_marks=each.written > header.written),
        )
        for each in body
    ]
    return headings, body, long_rows.notes()


def read_grid(records: list[Record], title: str = "", *, has_header: bool = False) -> list[Draft]:
    """Read one grid, whose tables may be side by side or stacked. A lone column has a header only if that is known."""
    if not any(record.filled for record in records):
        return []
    records = _upright(_trimmed(records))
    first = records[0].cells
    if len(first) > 1 and len(parts := _stacked(records)) > 1:
        return _read_stack(parts, title)
    if len(first) > 1:
        has_header = read_range(first[0]) is None
    has_header |= fold(first[0]) in _PLAIN_HEADINGS
    if has_header:
        header, body, notes = _keeping_secrets(records[0], records[1:])
    else:
        header, body, notes = [""] * len(first), records, []
    body = [record for record in body if any(record.cells)]
    cells = [record.cells for record in body]
    if len(header) == 1:
        drafts = read_lines(
            [record.cells[0] for record in body], body[0].number if body else 1, wrapped=False
        )
        for draft in drafts:
            draft.headings = draft.headings or header
    elif sets := range_columns.in_columns(header, cells) or range_columns.in_cells(header, cells):
        drafts = sets
    elif starts := _number_columns(header, body):
        drafts = _side_by_side(header, body, starts)
    else:
        drafts = ranges_in_text.from_columns(header, cells) or [_unnumbered(header, body)]
    for draft in drafts[:1]:
        draft.notes[:0] = notes
    _name(drafts, title)
    return drafts
