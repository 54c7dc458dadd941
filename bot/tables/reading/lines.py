"""Tables in plain text: bare lists, and numbered rows as they are pasted from a PDF or a forum."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.plain import one_line
from bot.tables.gm_headings import is_gms
from bot.tables.reading.drafts import Draft, Entry, usual_dice
from bot.tables.reading.long_rows import LongRows, to_the_last_heading, with_links_whole
from bot.tables.reading.ranges import DASH, RANGE, Range, follows, range_of, split_dice
from bot.tables.reading.ranges_in_text import from_a_list

BULLET = re.compile(r"[-*+•◦▪‣·–—] +|[•◦▪‣]")
_ROW = re.compile(
    rf"""
    [(\[\#]? {RANGE}
    (?: (?P<mark> [.:)\]]+ (?![0-9]) | [:)] | \.(?=[0-9]+d[0-9]) | \ {DASH}(?=\ ) | {DASH}(?=\ |[^\W\d]) | \ ?[|=] ) \ ?
      | \  | $ )                                                    # 4. Crate, 5) Crate, 6 - Crate, 7 Crate
    (?P<text>.*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DASH_THEN_WORDS = re.compile(rf"[0-9]+ {DASH} \D")  # 2 - Wolves
_DASH_THEN_COUNT = re.compile(rf"^([0-9]+) {DASH} (?=[0-9]+ \w)")  # 1 - 3 goblins, among rows like that
_NUMBER_INSIDE = re.compile(r" (?=(([0-9]{1,9})[.:)]? ))")
_LONGEST_TITLE = 80
_FIRST_TOTALS = (2, 3, 11)  # of 2d6, 3d6 and d66


class Line(NamedTuple):
    number: int
    text: str  # without any bullet
    bulleted: bool = False
    after_blank: bool = False
    indent: int = 0
    numbers: Range | None = None
    marked: bool = False  # its numbers are more than a bare figure, which could be a count of goblins
    punctuated: bool = False  # by a mark that can only end a row's numbers: `3:` or `3 |`
    rest: str = ""  # the text after the numbers


def _lines(texts: Sequence[str], first_number: int) -> list[Line]:
    indents = [len(text.removesuffix(text.lstrip()).expandtabs(4)) for text in texts]
    texts = [one_line(text) for text in texts]
    dashed = any(map(_DASH_THEN_WORDS.match, texts))
    lines = []
    for index, text in enumerate(texts):
        bullet = BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        if not text.strip("-=_*— "):
            continue
        line = Line(
            first_number + index, text, bool(bullet), index > 0 and not texts[index - 1], indents[index]
        )
        found = _ROW.fullmatch(_DASH_THEN_COUNT.sub(r"\1: ", text) if dashed else text)
        if found and (numbers := range_of(found)) and (found["mark"] or not bullet):
            marked = bool(found["mark"]) or numbers != Range(numbers.low, numbers.low)
            line = line._replace(
                numbers=numbers,
                marked=marked,
                punctuated=(found["mark"] or "").strip() in (":", "|"),
                rest=found["text"],
            )
        lines.append(line)
    return lines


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


def _runs(lines: list[Line]) -> list[list[Line]]:
    """The lines that start rows, as a list for each table."""
    numbered = [line for line in lines if line.numbers]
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


def _title_lines(between: list[Line], *, first: bool) -> int:
    """How many of the last lines before a table's first row head that table."""
    if first:
        return len(between)
    if blanks := [index for index, line in enumerate(between) if line.after_blank]:
        return len(between) - blanks[0]
    heading = list(itertools.takewhile(lambda line: split_dice(line.text)[0], reversed(between[-1:])))
    before = between[: len(between) - len(heading)]
    return len(heading) + bool(before and before[-1].text[0].isupper() and not before[-1].text.endswith("."))


def _cells(text: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", with_links_whole(text))]


def _fit(draft: Draft, numbers: list[int], *, wrapped: bool) -> None:
    """Keep the GM's cells out of other columns, where a row is too long. Each entry is from one of the lines `numbers`."""
    written = len(draft.headings)
    long_rows = LongRows(to_the_last_heading(draft.headings), " | ")
    if long_rows.has_secrets:
        for number, entry in zip(numbers, draft.entries, strict=True):
            entry.cells = long_rows.fitted(number, entry.cells, has_more_marks=len(entry.cells) > written)
        draft.notes[:0] = long_rows.notes("line" if wrapped else "entry")


def _headed(above: list[Line]) -> Draft:
    """Reads the title, and a heading such as `d6 Trouble` or `d6 | Caller | Wants`."""
    draft, titles = Draft(), [line.text for line in above]
    if titles and _is_heading(above[-1]):
        heading = titles.pop()
        draft.dice, rest = split_dice(heading)
        if "|" in heading:
            headings = _cells(heading)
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


def _fill(draft: Draft, rows: list[Line], lines: list[Line], heading: str, *, wrapped: bool) -> Draft:
    """Add the rows to a draft as entries, each with the lines that it wraps onto.

    `lines` run from the first row to the last line that could be part of the last.
    """
    starts, texts, ended, footer = {row.number for row in rows}, [], False, False
    for line in lines:
        ended |= line.number > rows[-1].number and line.after_blank
        # A footer runs from a page number on.
        footer = line.number not in starts and (footer or bool(line.numbers and not line.rest))
        if line.number in starts:
            texts.append(line.rest)
        elif draft.dice and split_dice(line.text) == (draft.dice, split_dice(heading)[1]):
            continue  # the heading again, on a new page
        elif ended or footer or not wrapped:
            draft.leave_out(f"{'line' if wrapped else 'entry'} {line.number}", line.text, "is part of no row")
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
            draft.entries.append(Entry(_cells(text) if in_columns else [text.strip()], row.numbers))
        else:
            draft.leave_out(f"line {row.number}", row.text, "has no text")
    if in_columns:
        _fit(draft, placed, wrapped=wrapped)
    else:
        draft.entries = _unfolded(draft.entries)
    if not (draft.dice or any(row.marked or not row.rest[:1].islower() for row in rows)):
        draft.notes.append(
            "The first number of each row was read as its throw. To keep it as text, put `- ` before it."
        )
    return draft


def _list_heading(first: Line, rest: list[Line], *, titled: bool) -> Draft | None:
    """What the first line of a bare list says, if it is no entry: `d6`, `Omens (d6)` or `Omens:`."""
    dice, title = split_dice(first.text)
    if first.bulleted or not rest:
        return None
    if dice and not title and all(split_dice(line.text)[1] for line in rest):
        return Draft(dice=dice)
    # Among `Axe (d8)` and `2d6 wolves`, dice are part of an entry.
    if (
        titled
        and dice
        and len(dice.totals) == len(rest)
        and (first.text[0] in "dD" or first.text.endswith(")"))
    ):
        return (
            None
            if any(split_dice(line.text)[0] for line in rest if line.text.endswith(")"))
            else Draft(title, dice)
        )
    if titled and len(rest) > 1 and (first.text.endswith(":") or all(line.bulleted for line in rest)):
        return Draft(first.text.rstrip(":"))
    return None


def _with_a_gms_column(lines: list[Line], *, wrapped: bool) -> Draft | None:
    """Rows with no numbers under a heading such as `Rumour | GM`, which may have a title above it."""
    for at, line in enumerate(lines[:-1][:2]):
        if "|" in line.text and len(headings := _cells(line.text)) > 1 and any(map(is_gms, headings)):
            if at and "|" in lines[0].text:
                return None
            rows = lines[at + 1 :]
            dice, rest = split_dice(headings[0])
            if (dice and not rest) or headings[0].lower() == "roll":  # it heads numbers that were left out
                del headings[0]
            draft = Draft(
                lines[0].text if at else "", None, headings, [Entry(_cells(row.text)) for row in rows]
            )
            _fit(draft, [row.number for row in rows], wrapped=wrapped)
            return draft
    return None


def _bare_list(lines: list[Line], *, titled: bool) -> Draft:
    if draft := _with_a_gms_column(lines, wrapped=titled) or from_a_list([line.text for line in lines]):
        return draft
    if draft := _list_heading(lines[0], lines[1:], titled=titled):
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
    lines = _lines(texts, first_number)
    runs = _runs(lines) if wrapped else [run for run in [[line for line in lines if line.numbers]] if run]
    # Rows that are only figures, as in `1; 2; 3`, are results.
    only_figures = all(line.numbers for line in lines) or not wrapped
    if (only_figures and not any(line.rest for line in lines)) or not _is_numbered(lines, runs):
        return [_bare_list(part, titled=wrapped) for part in _titled_lists(lines)]
    index_of = {line.number: index for index, line in enumerate(lines)}
    tops = []  # the index of each table's first line
    for before, run in itertools.pairwise([None, *runs]):
        assert run
        start = index_of[run[0].number]
        between = lines[index_of[before[-1].number] + 1 if before else 0 : start]
        tops.append(start - _title_lines(between, first=before is None))
    drafts = []
    for run, top, end in zip(runs, tops, [*tops[1:], len(lines)], strict=True):
        start = index_of[run[0].number]
        draft = _headed(lines[top:start])
        for line in _strays(lines[top:start], wrapped=wrapped):
            draft.leave_out(f"{'line' if wrapped else 'entry'} {line.number}", line.text, "is part of no row")
        drafts.append(
            _fill(draft, run, lines[start:end], lines[start - 1].text if start > top else "", wrapped=wrapped)
        )
    return drafts
