"""The ways in: a file, pasted text or a command's entries, each made ready to save."""

import re
from dataclasses import replace

from bot.errors import UserError
from bot.plain import MAX_NAME, fold, quote, shorten, some
from bot.tables import coverage
from bot.tables.dice import TableDice, flat
from bot.tables.model import MAX_CAMPAIGN_ROWS, MAX_TABLES, Table
from bot.tables.pages import Imported, Ready, Stored, ready
from bot.tables.reading.drafts import (
    Draft,
    Entry,
    Reading,
    implied_dice,
    settled,
    unused_name,
    with_dice_if_they_fit,
)
from bot.tables.reading.files import read_file, read_text
from bot.tables.reading.lines import read_lines
from bot.tables.reading.ranges import Range
from bot.tables.reading.tools.obsidian import block_name, follow_links

_MOST_NOTES = 30
_HOW = "Put each row on a line, with its numbers first if it has any: `1-3 Wolves`."


def _made_ready(draft: Draft, table: Table | None = None) -> Ready:
    """Make a draft ready to save. With a `table`, only its dice, headings and rows are the draft's."""
    dice, headings, rows = settled(draft)
    table = table or Table(draft.name, dice, public=draft.public, deck=draft.deck)
    notes = draft.notes[:_MOST_NOTES]
    if len(draft.notes) > _MOST_NOTES:
        notes.append(f"{len(draft.notes) - _MOST_NOTES:,} more lines are like these.")
    return ready(replace(table, dice=dice, headings=headings), rows, notes + coverage.warnings(dice, rows))


def _with_part(draft: Draft) -> str:
    if not draft.part:
        return draft.name
    part = f": {shorten(draft.part, MAX_NAME // 2)}"
    return shorten(draft.name, MAX_NAME - len(part)) + part


def _is_one_bare_line(drafts: list[Draft]) -> bool:
    """Whether all that was found is one entry, with no number, dice or heading to show that it is a table's."""
    first, *others = drafts
    return not (others or first.entries[1:] or first.is_numbered or first.dice or any(first.headings))


def from_file(data: bytes, file_name: str, name: str | None) -> Imported:
    reading = read_file(data, file_name)
    if empty := [quote(draft.name) for draft in reading.drafts if not draft.entries]:
        reading.notes.append(f"No rows that I can read are in {some(empty)}.")
    drafts = reading.drafts = [draft for draft in reading.drafts if draft.entries]
    if not drafts or (_is_one_bare_line(drafts) and not reading.by_its_marks):
        raise UserError(f"That file has no table with rows that I can read, so nothing was saved. {_HOW}")
    if len(drafts) > MAX_TABLES or sum(len(draft.entries) for draft in drafts) > MAX_CAMPAIGN_ROWS:
        raise UserError(
            f"A campaign holds {MAX_TABLES} tables and {MAX_CAMPAIGN_ROWS:,} rows, and that file has more. Split it."
        )
    if name and len(drafts) > 1:
        raise UserError(f"`name` is for a lone table, and that file has {len(drafts)}. Leave it out.")
    tables, taken = [], set[str]()
    for draft in drafts:
        if fold(draft.name) in taken:
            draft.part = draft.part or block_name(draft)
        draft.name = name or unused_name(_with_part(draft), taken)
    follow_links(reading)
    for draft in drafts:
        try:
            tables.append(_made_ready(draft))
        except UserError as error:
            raise UserError(
                f"The table {quote(draft.name)} can't be read, so nothing was saved. {error}"
            ) from None
    return Imported(tables, reading.read_as, reading.all_notes())


def _chosen_dice(old: Stored) -> TableDice | None:
    """The table's dice, unless they are only what its rows imply."""
    numbers = [Range(row.low, row.high) for row in old.rows()]
    return None if implied_dice(numbers) == old.table.dice else old.table.dice


def from_text(table: Table, text: str, dice: TableDice | None, old: Stored | None, pasted: bool) -> Ready:
    """New rows for `table`. Unless they were `pasted`, a `;` parts them. The `old` dice stay where they fit."""
    parts = re.split(r"[;\n](?![^\[\]]*\]\])", text)
    reading = read_text(text) if pasted else Reading("entries", read_lines(parts, wrapped=False))
    drafts = [draft for draft in reading.drafts if draft.entries]
    if not drafts:
        raise UserError(
            f"I found no rows there. {_HOW if pasted else 'Part them with `;`, as in `Wolves; Bears`.'}"
        )
    if len(drafts) > 1:
        raise UserError(
            f"That is {len(drafts)} tables. Paste one, or save them in a file for `/table import`."
        )
    draft = replace(drafts[0], dice=dice or drafts[0].dice, notes=drafts[0].notes + reading.all_notes())
    if old and (kept := _chosen_dice(old)):
        draft = with_dice_if_they_fit(draft, kept)
    elif old and len(draft.entries) == len(old.table.dice.totals) and not draft.is_numbered:
        draft = with_dice_if_they_fit(draft, old.table.dice)
    return _made_ready(draft, table)


def with_dice(old: Stored, table: Table, dice: TableDice | None) -> Ready:
    """The same rows under other dice. A plain list is numbered anew, if it has a row for each total."""
    rows = old.rows()
    counts_from_one = all(row.low == row.high == number for number, row in enumerate(rows, 1))
    is_list = counts_from_one and old.table.dice == flat(1, len(rows))
    renumber = dice and is_list and len(dice.totals) == len(rows)
    entries = [Entry(list(row.cells), None if renumber else Range(row.low, row.high)) for row in rows]
    return _made_ready(Draft(dice=dice, headings=list(old.table.headings), entries=entries), table)
