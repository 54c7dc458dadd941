"""Puts another tool's rows into our words, and counts what it can't."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from bot.dice.parser import parse
from bot.errors import UserError
from bot.plain import counted, fold, one_line, quote
from bot.tables.calls import NO_WORDS
from bot.tables.reading.drafts import Draft, Entry, Reading, unused_name

# Takes something in brackets, and gives our words for it, or None if there are none.
Translator: TypeAlias = Callable[[str], str | None]
WeightedRows: TypeAlias = dict[str, list[tuple[int, str]]]  # by the name of their table

_BRACKET = re.compile(r"\\.|[\[\]{}]")
_BREAK = re.compile(r"</?(?:br|p|li|[ou]l|div|h[1-6r]) ?/?>", re.IGNORECASE)
_STYLE = re.compile(r"</?(?:[biu]|em|strong)>", re.IGNORECASE)


def _outermost(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets or braces starts and ends."""
    start = depth = 0
    for found in _BRACKET.finditer(text):
        if found[0] in "[{":
            if not depth:
                start = found.start()
            depth += 1
        elif found[0] in "]}" and depth:
            depth -= 1
            if not depth:
                yield start, found.end()


def total_of(dice: str) -> str | None:
    """Our call for the total of some dice, or None if they aren't plain ones."""
    if not re.fullmatch(r"[-+*/() 0-9dD]+", dice) or not re.search("[dD][0-9]", dice):
        return None
    try:
        parse(dice)
    except UserError:
        return None
    return f"[[{dice.replace(' ', '')}]]"


def name_after_the_file(reading: Reading, stem: str) -> None:
    """Rename a table such as `output`, and its calls, so that the next file's doesn't replace it."""
    taken = {fold(draft.name) for draft in reading.drafts}
    for draft in reading.drafts:
        if fold(old := draft.name) not in reading.usual_names or fold(old) == fold(stem):
            continue
        draft.name = unused_name(f"{stem}: {old}" if fold(stem) in taken else stem, taken)
        call = re.compile(rf"\[((?:[0-9][-+0-9dD]* )?){re.escape(old)}\]")
        renamed = r"[\g<1>" + draft.name.replace("\\", r"\\") + "]"
        reading.rewrite_cells(partial(call.sub, renamed))
        reading.notes.append(
            f"{quote(old)} was named after the file, as many files have a table of that name."
        )


class Wording:
    """One file's tables, by the names that its rows call them."""

    def __init__(self, reading: Reading, names: Iterable[str]) -> None:
        self._reading, taken = reading, set[str]()
        self.names = {name: unused_name(name, taken) for name in names}
        self._elsewhere: dict[str, str] = {}

    def call(self, name: str, count: str = "1") -> str | None:
        """Our call for a table of this file, or None if it has no such table."""
        ours = self.names.get(name) or self._elsewhere.get(name)
        return ours and (f"[{ours}]" if count == "1" else f"[{count} {ours}]")

    def expect(self, name: str) -> None:
        """Let a name be called that is surely a table's, though it may be in another file."""
        if name not in self.names and name not in self._elsewhere:
            self._elsewhere[name] = unused_name(name, set())

    def row(self, text: str, translate: Translator, unescaped: Callable[[str], str] = str) -> str:
        """A row in our words. Brackets that can't be translated stay, and count as not understood."""
        pieces, at = [], 0
        for start, end in _outermost(text):
            if (ours := translate(text[start:end])) is None:
                self._reading.not_understood.append(text[start:end])
            pieces += [unescaped(text[at:start]), text[start:end] if ours is None else ours]
            at = end
        text = "".join([*pieces, unescaped(text[at:])])
        return one_line(_STYLE.sub("", _BREAK.sub(" ", text)) if "<" in text else text) or f"[{NO_WORDS}]"

    def add_weighted(self, tables: WeightedRows, translate: Translator) -> None:
        """Add a draft of each table to the reading."""
        for name, rows in tables.items():
            entries = [Entry([self.row(row, translate)], weight=Fraction(weight)) for weight, row in rows]
            self._reading.drafts.append(Draft(self.names[name], entries=entries))

    def note_missing(self) -> None:
        """Tell the GM of any tables that are called, and are not in this file."""
        if names := [*self._elsewhere]:
            self._reading.notes.append(
                f"It calls {counted(len(names), 'table')} from elsewhere, such as {quote(names[0])}. "
                "A call stays as text until its table is saved."
            )
