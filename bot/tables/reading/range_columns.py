"""Grids that give several sets of ranges for one set of results, as a book does for each terrain or level."""

from collections.abc import Sequence

from bot.tables.reading.drafts import Draft, Entry
from bot.tables.reading.ranges import DASH, Range, read_range, run_on, split_dice

# What a book prints where a result can't come up.
NOT_HERE = {"", "n/a", *(dash * times for dash in DASH[1:-1] for times in (1, 2, 3))}


def _throws(cells: Sequence[str]) -> list[Range] | None:
    """A column's ranges, if they run on as a table's do. A dash stands where a result can't come up."""
    numbers = []
    for cell in cells:
        if cell.lower() not in NOT_HERE:
            if (each := read_range(cell)) is None:
                return None
            numbers.append(each)
    return numbers if numbers and run_on(numbers) else None


def _columns_of_ranges(header: Sequence[str], body: Sequence[Sequence[str]], least: int) -> list[int]:
    """The columns, side by side, that each share out all of some dice."""
    found = {at: numbers for at in range(len(header)) if (numbers := _throws([row[at] for row in body]))}
    columns = [*found]
    if not least <= len(columns) < len(header) or columns[-1] - columns[0] >= len(columns):
        return []
    ends = {(numbers[0].low, numbers[-1].high) for numbers in found.values()}
    has_spans = any(each.low < each.high for numbers in found.values() for each in numbers)
    name_dice = all(split_dice(header[at])[0] for at in columns)
    is_named = all(header[at] for at in columns) and len({header[at] for at in columns}) == len(columns)
    return columns if is_named and (name_dice or (has_spans and len(ends) == 1)) else []


def _one_for_each(header: Sequence[str], body: Sequence[Sequence[str]], columns: list[int]) -> list[Draft]:
    results = [at for at in range(len(header)) if at not in columns]
    drafts = []
    for at in columns:
        entries = [Entry([row[each] for each in results], read_range(row[at])) for row in body]
        dice, part = split_dice(header[at])
        drafts.append(
            Draft(
                dice=dice,
                headings=[header[each] for each in results],
                entries=[entry for entry in entries if entry.numbers and any(entry.cells)],
                part=part or header[at],
            )
        )
    return drafts


def in_columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[Draft]:
    """A table for each column of ranges, where there are several."""
    return _one_for_each(header, body, _columns_of_ranges(header, body, least=2))


def in_cells(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[Draft]:
    """A table for each row, where its cells are ranges and the headings are the results."""
    if len(header) < 3 or not body or read_range(body[0][0]) or not _throws(body[0][1:]):
        return []
    names, *rows = zip(header, *body, strict=True)
    columns = _columns_of_ranges(names, rows, least=len(body))
    return _one_for_each(names, rows, columns) if 0 not in columns else []
