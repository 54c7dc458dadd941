"""Takes a line of plain text apart: its bullet, its numbers and its cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.plain import one_line
from bot.tables.reading.drafts import Draft
from bot.tables.reading.long_rows import LongRows, to_the_last_heading, with_links_whole
from bot.tables.reading.ranges import DASH, RANGE, Range, range_of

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


def taken_apart(texts: Sequence[str], first_number: int) -> list[Line]:
    """The lines that say something. Empty ones and rules are left out."""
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


def cells_of(text: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", with_links_whole(text))]


def fit_long_rows(draft: Draft, numbers: list[int], *, wrapped: bool) -> None:
    """Keep the GM's cells out of other columns, where a row is too long. Each entry is from one of the lines `numbers`."""
    written = len(draft.headings)
    long_rows = LongRows(to_the_last_heading(draft.headings), " | ")
    if long_rows.has_secrets:
        for number, entry in zip(numbers, draft.entries, strict=True):
            entry.cells = long_rows.fitted(number, entry.cells, has_more_marks=len(entry.cells) > written)
        draft.notes[:0] = long_rows.notes(unit(wrapped=wrapped))


def unit(*, wrapped: bool) -> str:
    """What a note to the GM counts by. Text that can't wrap came as entries, and not as lines."""
    return "line" if wrapped else "entry"
