"""Lists in plain text whose rows start with no numbers."""

import itertools

from bot.tables.gm_headings import is_gms
from bot.tables.reading.drafts import Draft, Entry
from bot.tables.reading.line_parts import Line, cells_of, fit_long_rows
from bot.tables.reading.ranges import Range, split_dice
from bot.tables.reading.ranges_in_text import from_a_list


def _list_heading(first: Line, rest: list[Line], *, wrapped: bool) -> Draft | None:
    """What the first line of a bare list says, if it is no entry: `d6`, `Omens (d6)` or `Omens:`."""
    dice, title = split_dice(first.text)
    if first.bulleted or not rest:
        return None
    if dice and not title and all(split_dice(line.text)[1] for line in rest):
        return Draft(dice=dice)
    if not wrapped:  # a command's entries, and a sheet's cells, have no title among them
        return None
    if dice and len(dice.totals) == len(rest) and (first.text[0] in "dD" or first.text.endswith(")")):
        # Among `Axe (d8)` and `2d6 wolves`, dice are part of an entry.
        others_have_dice = any(split_dice(line.text)[0] for line in rest if line.text.endswith(")"))
        return None if others_have_dice else Draft(title, dice)
    if len(rest) > 1 and (first.text.endswith(":") or all(line.bulleted for line in rest)):
        return Draft(first.text.rstrip(":"))
    return None


def _with_a_gms_column(lines: list[Line], *, wrapped: bool) -> Draft | None:
    """Rows with no numbers under a heading such as `Rumour | GM`, which may have a title above it."""
    for at, line in enumerate(lines[:-1][:2]):
        if "|" in line.text and len(headings := cells_of(line.text)) > 1 and any(map(is_gms, headings)):
            if at and "|" in lines[0].text:
                return None
            rows = lines[at + 1 :]
            dice, rest = split_dice(headings[0])
            if (dice and not rest) or headings[0].lower() == "roll":  # it heads numbers that were left out
                del headings[0]
            entries = [Entry(cells_of(row.text)) for row in rows]
            draft = Draft(lines[0].text if at else "", headings=headings, entries=entries)
            fit_long_rows(draft, [row.number for row in rows], wrapped=wrapped)
            return draft
    return None


def _bare_list(lines: list[Line], *, wrapped: bool) -> Draft:
    if draft := _with_a_gms_column(lines, wrapped=wrapped) or from_a_list([line.text for line in lines]):
        return draft
    if draft := _list_heading(lines[0], lines[1:], wrapped=wrapped):
        lines = lines[1:]
    draft = draft or Draft()
    # Markdown lets every item of a list be numbered 1.
    all_ones = len(lines) > 1 and all(line.marked and line.numbers == Range(1, 1) for line in lines)
    draft.entries = [Entry([line.rest if all_ones else line.text]) for line in lines]
    return draft


def _titled_lists(lines: list[Line]) -> list[list[Line]]:
    """After an empty line, a title such as `Shoes:` starts another list."""
    starts = [at for at, line in enumerate(lines[:-2]) if at and line.after_blank and line.text.endswith(":")]
    return [lines[start:end] for start, end in itertools.pairwise([0, *starts, len(lines)]) if start < end]


def read_bare_lists(lines: list[Line], *, wrapped: bool) -> list[Draft]:
    return [_bare_list(part, wrapped=wrapped) for part in _titled_lists(lines)]
