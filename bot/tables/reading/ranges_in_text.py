"""Results that share a cell or a line with their own numbers: `01-20 Wolf`, or `Wolf (1-2)`."""

import re
from collections.abc import Sequence

from bot.plain import quote
from bot.tables.reading.drafts import Draft, Entry, usual_dice
from bot.tables.reading.range_columns import NOT_HERE
from bot.tables.reading.ranges import RANGE, Range, range_of, run_on, split_dice

_IN_FRONT = re.compile(rf"\(? {RANGE} [.:)]? \  (?: [-–—]\  )? (?P<text>.+)", re.VERBOSE | re.IGNORECASE)
_BEHIND = re.compile(rf"(?P<text>.+) \  \( {RANGE} \)", re.VERBOSE | re.IGNORECASE)


def _entry(pattern: re.Pattern[str], text: str) -> Entry | None:
    found = pattern.fullmatch(text)
    numbers = range_of(found) if found else None
    return Entry([found["text"]], numbers) if found and numbers else None


def _is_a_span(entry: Entry | None) -> bool:
    return bool(entry and entry.numbers and entry.numbers.low < entry.numbers.high)


def _entries(pattern: re.Pattern[str], texts: Sequence[str]) -> list[Entry]:
    """The texts as entries, if all have numbers, and those run on as a table's do. Counts of wolves don't."""
    entries = []
    numbers: list[Range] = []
    for text in texts:
        entry = _entry(pattern, text)
        if entry is None or entry.numbers is None:
            return []
        entries.append(entry)
        numbers.append(entry.numbers)
    is_a_throw = len(numbers) > 1 and run_on(numbers) and (numbers[0].low == 1 or usual_dice(numbers))
    return entries if is_a_throw else []


def ends_in_a_range(text: str) -> bool:
    return _entry(_BEHIND, text) is not None


def from_a_list(texts: Sequence[str]) -> Draft | None:
    """A list whose every row ends in its numbers. The first line may be its title."""
    title = "" if ends_in_a_range(texts[0]) else texts[0]
    entries = _entries(_BEHIND, texts[1:] if title else texts)
    if not any(map(_is_a_span, entries)):
        return None
    dice, name = split_dice(title)
    notes = ["The numbers in brackets were read as the throws. To keep them as text, number the rows."]
    if title:
        notes.append(f"The first line, {quote(title)}, was taken as the title.")
    return Draft(name.rstrip(":"), dice, entries=entries, notes=notes)


def from_columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> list[Draft]:
    """A table for each column, where the cells of every column have their own numbers."""
    drafts = []
    for at, heading in enumerate(header):
        cells = [row[at] for row in body if at < len(row) and row[at].lower() not in NOT_HERE]
        entries = _entries(_IN_FRONT, cells) or _entries(_BEHIND, cells)
        if not (heading and entries) or _entry(_IN_FRONT, heading):
            return []
        dice, part = split_dice(heading)
        drafts.append(Draft(dice=dice, headings=[part], entries=entries, part=part or heading))
    return drafts if any(_is_a_span(entry) for draft in drafts for entry in draft.entries) else []


def kept_as_text(draft: Draft) -> list[str]:
    """A note for a grid with no numbers, where a column's cells look as if they had their own."""
    for column in zip(*(entry.cells for entry in draft.entries[:200]), strict=True):
        spans = [cell for cell in column if _is_a_span(_entry(_IN_FRONT, cell) or _entry(_BEHIND, cell))]
        if 2 * len(spans) > len(column):
            return [
                f"The numbers in cells such as {quote(spans[0])} were kept as text. "
                "If they are throws, give them a column of their own."
            ]
    return []
