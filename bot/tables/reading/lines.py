"""Tables in plain text: numbered rows as they are pasted from a PDF or a forum, or else bare lists."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.tables.gm_headings import is_gms
from bot.tables.reading.bare_lists import read_bare_lists
from bot.tables.reading.drafts import Draft, Entry, usual_dice
from bot.tables.reading.line_parts import Line, cells_of, fit_long_rows, taken_apart, unit
from bot.tables.reading.ranges import Range, follows, split_dice

_NUMBER_INSIDE = re.compile(r" (?=(([0-9]{1,9})[.:)]? ))")
_LONGEST_TITLE = 80
_FIRST_TOTALS = (2, 3, 11)  # of 2d6, 3d6 and d66


def _wraps(line: Line, rows: list[Line], next_numbers: Range | None) -> bool:
    """Whether a line that starts with a number only goes on with the row above: `a patrol of` / `12 soldiers`."""
    last, capitals = rows[-1].numbers, not rows[0].rest[:1].islower()
    assert last
    if line.indent >= rows[-1].indent + 2 and not follows(last, line.numbers):  # a list inside a row
        return True
    if line.indent >= rows[0].indent + 2 and line.number > rows[-1].number + 1:
        return True
    if line.punctuated:
        return False
    if follows(last, line.numbers):
        return capitals and line.rest[:1].islower() and follows(last, next_numbers) and not line.marked
    if not line.rest:  # a page number
        return not line.marked and (next_numbers is None or follows(last, next_numbers))
    return (
        line.rest[0].islower()
        and capitals
        and (follows(last, next_numbers) or not (next_numbers or line.marked))
    )


def _runs(lines: list[Line], *, wrapped: bool) -> list[list[Line]]:
    """The lines that start rows, as a list for each table."""
    numbered = [line for line in lines if line.numbers]
    if not wrapped:
        return [numbered] if numbered else []
    runs: list[list[Line]] = []
    for line, following in itertools.zip_longest(numbered, numbered[1:]):
        if runs and _wraps(line, runs[-1], following.numbers if following else None):
            continue
        if runs and not _starts_anew(line, runs[-1]):
            runs[-1].append(line)
        else:
            runs.append([line])
    # A title may start with a number too: "100 tavern names".
    return [run for run in runs if len(run) > 1 or len(runs) == 1]


def _starts_anew(line: Line, rows: list[Line]) -> bool:
    first, last, numbers = rows[0].numbers, rows[-1].numbers, line.numbers
    assert first
    assert last
    assert numbers
    if numbers.low >= last.low or follows(last, numbers):
        return False
    if len(rows) == 1 and not rows[0].punctuated:
        return not follows(numbers, last)  # unless the table counts down
    apart = line.number > rows[-1].number + 1  # so that a title or an empty line could stand between
    return apart and (numbers.low <= first.low or line.after_blank or numbers.low in _FIRST_TOTALS)


def _is_numbered(lines: list[Line], runs: list[list[Line]]) -> bool:
    """Whether the lines are numbered rows, rather than a bare list such as `2 wolves` and `3 goblins`."""
    if not runs:
        return False
    rows = runs[0]
    numbers = [row.numbers for row in rows if row.numbers]
    above = [line for line in lines if line.number < rows[0].number]
    dice = split_dice(above[-1].text)[0] if above and not above[-1].bulleted else None
    if dice and (numbers[0].low <= dice.totals[0] or len(rows) > len(lines) / 2):
        return True
    if all(row.punctuated for row in rows) and 2 * len(rows) >= len(lines):
        return True
    if len(rows) == 1:
        return len(lines) == 1 and rows[0].marked
    steps = list(itertools.pairwise(numbers))
    if all(row.marked for row in rows) and all(before.low < after.low for before, after in steps):
        return True
    if sum(follows(*step) or follows(*reversed(step)) for step in steps) <= (len(steps) - 1) / 2:
        return False
    return min(each.low for each in numbers) <= 1 or bool(usual_dice(numbers)) or len(rows) == len(lines) > 3


def _title_lines(between: list[Line]) -> int:
    """How many of the lines between two tables' rows head the second: all from an empty line on, or else its last ones."""
    if blanks := [index for index, line in enumerate(between) if line.after_blank]:
        return len(between) - blanks[0]
    has_heading = bool(between and split_dice(between[-1].text)[0])
    above = between[:-1] if has_heading else between
    has_title = bool(above and above[-1].text[0].isupper() and not above[-1].text.endswith("."))
    return has_heading + has_title


def _headed(above: list[Line]) -> Draft:
    """Reads the title, and a heading such as `d6 Trouble` or `d6 | Caller | Wants`."""
    draft, titles = Draft(), [line.text for line in above]
    if titles and _is_heading(above[-1]):
        heading = titles.pop()
        draft.dice, rest = split_dice(heading)
        if "|" in heading:
            headings = cells_of(heading)
            # The first heads the numbers, unless they have no heading.
            draft.headings = headings if is_gms(headings[0]) else headings[1:]
        elif draft.dice and not rest.endswith("."):
            draft.name = rest
    for title in titles:
        dice, rest = split_dice(title)
        draft.dice = draft.dice or dice
        if rest and len(rest) <= _LONGEST_TITLE and not rest.endswith("."):
            draft.name = rest.rstrip(":")
            break
    return draft


def _split_at(number: int, text: str) -> list[str]:
    found = next((each for each in _NUMBER_INSIDE.finditer(text) if int(each[2]) == number), None)
    return [text[: found.start()], text[found.end(1) :]] if found else [text]


def _unfolded(entries: list[Entry]) -> list[Entry]:
    """Split entries that hold several rows, as when a page's columns are pasted side by side: `1 Rust 4 Ochre`."""
    done: list[Entry] = []
    while len(entries) > 1 and all(
        entry.numbers and entry.numbers.low == entry.numbers.high for entry in entries
    ):
        start = max(entry.numbers.high for entry in entries if entry.numbers) + 1
        halves = [_split_at(number, entry.cells[0]) for number, entry in enumerate(entries, start)]
        if any(len(half) == 1 for half in halves[: max(2, len(halves) - 1)]):
            break
        done += [replace(entry, cells=half[:1]) for entry, half in zip(entries, halves, strict=True)]
        entries = [
            Entry(half[1:], Range(number, number)) for number, half in enumerate(halves, start) if half[1:]
        ]
    return done + entries


def _leave_out(draft: Draft, line: Line, *, wrapped: bool) -> None:
    draft.leave_out(f"{unit(wrapped=wrapped)} {line.number}", line.text, "is part of no row")


def _fill(draft: Draft, rows: list[Line], lines: list[Line], heading: str, *, wrapped: bool) -> Draft:
    """Add the rows to a draft as entries, each with the lines that it wraps onto.

    `lines` run from the first row to the last line that could be part of the last.
    """
    starts, texts = {row.number for row in rows}, []
    ended = footer = False
    for line in lines:
        ended |= line.number > rows[-1].number and line.after_blank
        # A footer runs from a page number on.
        footer = line.number not in starts and (footer or bool(line.numbers and not line.rest))
        if line.number in starts:
            texts.append(line.rest)
        elif draft.dice and split_dice(line.text) == (draft.dice, split_dice(heading)[1]):
            continue  # the heading again, on a new page
        elif ended or footer or not wrapped:
            _leave_out(draft, line, wrapped=wrapped)
        else:
            if line.numbers and line.indent <= rows[0].indent:
                draft.notes.append(
                    f"Line {line.number} starts with a number, and was read as part of the row above."
                )
            texts[-1] += line.text if re.search(r"\w-$", texts[-1]) else f" {line.text}"
    in_columns = draft.headings or all(re.match(r"[^|]{1,20} \| .*\|", row.text) for row in rows)
    placed = []
    for row, text in zip(rows, texts, strict=True):
        if text.strip():
            placed.append(row.number)
            draft.entries.append(Entry(cells_of(text) if in_columns else [text.strip()], row.numbers))
        else:
            draft.leave_out(f"line {row.number}", row.text, "has no text")
    if in_columns:
        fit_long_rows(draft, placed, wrapped=wrapped)
    else:
        draft.entries = _unfolded(draft.entries)
    if not (draft.dice or any(row.marked or not row.rest[:1].islower() for row in rows)):
        draft.notes.append(
            "The first number of each row was read as its throw. To keep it as text, put `- ` before it."
        )
    return draft


def _strays(above: list[Line], *, wrapped: bool) -> list[Line]:
    """The lines above a table's first row that are no title or heading."""
    if heading := [index for index, line in enumerate(above) if split_dice(line.text)[0]]:
        return [line for line in above[heading[0] + 1 :] if line is not above[-1] or not _is_heading(line)]
    return [] if wrapped else above


def _is_heading(line: Line) -> bool:
    return bool(
        "|" in line.text or split_dice(line.text)[0] or re.match(r"(?i)(die |dice )?roll\b", line.text)
    )


def read_lines(texts: Sequence[str], first_number: int = 1, *, wrapped: bool = True) -> list[Draft]:
    """The tables in some lines. Unless they may be `wrapped`, each line is a whole row."""
    lines = taken_apart(texts, first_number)
    runs = _runs(lines, wrapped=wrapped)
    # Rows that are only figures, as in `1; 2; 3`, are results.
    only_figures = not any(line.rest for line in lines) and (
        not wrapped or all(line.numbers for line in lines)
    )
    if only_figures or not _is_numbered(lines, runs):
        return read_bare_lists(lines, wrapped=wrapped)
    index_of = {line.number: index for index, line in enumerate(lines)}
    tops = [0]  # the index of each table's first line
    for before, run in itertools.pairwise(runs):
        start = index_of[run[0].number]
        tops.append(start - _title_lines(lines[index_of[before[-1].number] + 1 : start]))
    drafts = []
    for run, top, end in zip(runs, tops, [*tops[1:], len(lines)], strict=True):
        start = index_of[run[0].number]
        above = lines[top:start]
        draft = _headed(above)
        for line in _strays(above, wrapped=wrapped):
            _leave_out(draft, line, wrapped=wrapped)
        drafts.append(_fill(draft, run, lines[start:end], above[-1].text if above else "", wrapped=wrapped))
    return drafts
