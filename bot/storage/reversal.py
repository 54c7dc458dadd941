"""Undo and redo. Playing an edit backwards is recorded in the old record's place, so redo is the same step.

A run of changes with one action is taken back together, with a statement for each table.
"""

import sqlite3
from contextlib import AbstractAsyncContextManager

from bot.storage import journal, schema
from bot.storage.journal import Edit
from bot.storage.sql import Transaction

_IN_RUN = "edit_id = ?1 AND changes.id BETWEEN ?2 AND ?3"


class ClashError(Exception):
    """Raised when an edit can't be reversed, because something outside its campaign has taken a name that it needs."""


async def reverse(
    sql: Transaction, campaign_id: int, edit: Edit, around: AbstractAsyncContextManager[None]
) -> None:
    """Undo the edit, or redo it if it was undone. Whatever `around` changes is recorded with it."""
    starts = await sql.all(
        "SELECT id, action FROM changes this WHERE edit_id = ?1 AND action IS NOT "
        "(SELECT action FROM changes WHERE id = this.id - 1 AND edit_id = ?1) ORDER BY id DESC",
        edit.id,
    )
    last_played = await sql.value("SELECT max(id) FROM changes WHERE edit_id = ?", edit.id)
    end = last_played  # of the run that is next to be taken back
    await sql.run("PRAGMA defer_foreign_keys = ON")
    async with journal.recording(sql, edit), around:
        for start, action in starts:
            try:
                await _reverse_run(sql, action, (edit.id, start, end))
            except sqlite3.IntegrityError as error:
                if "campaigns.name_key" in str(error):
                    raise ClashError from error
                raise
            end = start - 1
    await sql.run("DELETE FROM changes WHERE edit_id = ? AND id <= ?", edit.id, last_played)
    await sql.update("edits", edit.id, undone=not edit.undone)
    await journal.trim(sql, campaign_id, edit)


async def _reverse_run(sql: Transaction, action: str, run: tuple[int, int, int]) -> None:
    for (table,) in await sql.all(f"SELECT DISTINCT table_name FROM changes WHERE {_IN_RUN}", *run):
        changes = f"changes WHERE {_IN_RUN} AND table_name = '{table}'"
        if action == "INSERT":
            await sql.run(f"DELETE FROM {table} WHERE id IN (SELECT row_id FROM {changes})", *run)
        elif action == "DELETE":
            await sql.run(_put_back(table, changes), *run)
        else:
            # A row that was updated twice goes back in two steps.
            steps = await sql.value(
                f"SELECT count(*) FROM {changes} GROUP BY row_id ORDER BY 1 DESC LIMIT 1", *run
            )
            for step in range(1, steps + 1):
                await sql.run(_set_back(table, changes), *run, step)


def _put_back(table: str, changes: str) -> str:
    """Write the SQL that inserts deleted rows again.

    A column that was added after the rows were deleted gets its default.
    """
    defaults = schema.tables()[table].defaults
    cells = [
        f"coalesce(old ->> '{column}', iif(old -> '{column}' IS NULL, {default}, NULL))"
        if default != "NULL"
        else f"old ->> '{column}'"
        for column, default in defaults.items()
    ]
    return f"INSERT INTO {table} ({', '.join(defaults)}) SELECT {', '.join(cells)} FROM {changes}"


def _set_back(table: str, changes: str) -> str:
    """Write the SQL that gives updated rows their old values.

    Only what the edit changed goes back, so days that have passed since stay passed.
    """
    assignments = ", ".join(
        f"{column} = iif(old ->> '{column}' IS new ->> '{column}', {table}.{column}, old ->> '{column}')"
        for column in schema.tables()[table].columns
        if column != "id"
    )
    return (
        f"UPDATE {table} SET {assignments} FROM (SELECT row_id, old, new, "
        f"row_number() OVER (PARTITION BY row_id ORDER BY id DESC) AS step FROM {changes}) "
        f"WHERE step = ?4 AND {table}.id = row_id"
    )
