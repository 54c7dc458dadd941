"""The tables' jobs for workers. Each imports its module as it runs, so that only a worker loads that."""

import gc

from bot.tables.dice import TableDice
from bot.tables.model import Table
from bot.tables.pages import Imported, Ready, Stored


def from_file(data: bytes, file_name: str, name: str | None) -> Imported:
    from bot.tables.reading import whole_tables

    gc.disable()  # a third of the time went on searching 50,000 rows for cycles, of which they have none
    try:
        return whole_tables.from_file(data, file_name, name)
    finally:
        gc.enable()


def from_text(table: Table, text: str, dice: TableDice | None, old: Stored | None, pasted: bool) -> Ready:
    from bot.tables.reading import whole_tables

    return whole_tables.from_text(table, text, dice, old, pasted)


def with_dice(old: Stored, table: Table, dice: TableDice | None) -> Ready:
    from bot.tables.reading import whole_tables

    return whole_tables.with_dice(old, table, dice)
