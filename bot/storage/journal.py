"""The record of every edit, which `reversal` plays backwards. Triggers note each row that an edit touches."""

import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from bot.storage import schema
from bot.storage.sql import IN_LIST, Sql, Transaction

DEPTH = 50
MAX_BYTES = 16 * 2**20  # for one campaign


@dataclass
class Edit:
    id: int
    user_id: int | None
    summary: str
    at: float
    undone: bool = False
    party_id: int | None = None  # whose seat it was made in, unless the first party's


def _as_json(table: str, row: str, other: str | None = None) -> str:
    """SQL for a trigger's row as JSON. Text that is the same in the `other` row is left out, as it may be long."""
    shape = schema.tables()[table]
    cells = {column: f"{row}.{column}" for column in shape.columns}
    if other:
        cells |= {column: f"nullif({row}.{column}, {other}.{column})" for column in shape.texts}
    return f"json_object({', '.join(f'{column!r}, {cell}' for column, cell in cells.items())})"


def triggers() -> Iterator[str]:
    """Write the SQL that makes the journal's triggers. They are temporary, so they always match the schema."""
    yield "CREATE TEMP TABLE recording (edit_id INTEGER)"
    for table in ["campaigns", *schema.campaign_contents()]:
        for action, values in (
            ("INSERT", "NEW.id, NULL, NULL"),
            ("UPDATE", f"OLD.id, {_as_json(table, 'OLD', 'NEW')}, {_as_json(table, 'NEW', 'OLD')}"),
            ("DELETE", f"OLD.id, {_as_json(table, 'OLD')}, NULL"),
        ):
            if (table, action) == ("entries", "UPDATE"):
                continue  # a note changes with its place, and must never enter the journal
            yield (
                f"CREATE TEMP TRIGGER journal_{table}_{action} AFTER {action} ON main.{table} BEGIN "
                "INSERT INTO changes (edit_id, table_name, action, row_id, old, new) "
                f"SELECT edit_id, '{table}', '{action}', {values} FROM recording; END"
            )


@asynccontextmanager
async def recording(sql: Transaction, edit: Edit) -> AsyncIterator[None]:
    await sql.run("INSERT INTO recording VALUES (?)", edit.id)
    yield  # on an error, the rollback stops the recording
    await sql.run("DELETE FROM recording")


@asynccontextmanager
async def unrecorded(sql: Transaction) -> AsyncIterator[None]:
    """Keep the block's changes out of the journal, even inside an edit."""
    paused = await sql.all("DELETE FROM recording RETURNING edit_id")
    yield
    for (edit_id,) in paused:
        await sql.run("INSERT INTO recording VALUES (?)", edit_id)


@asynccontextmanager
async def record(
    sql: Transaction, campaign_id: int, user_id: int, party_id: int | None = None
) -> AsyncIterator[Edit]:
    """Record the block's changes as one edit, under the summary that the block gives it."""
    edit = Edit(0, user_id, "", time.time(), party_id=party_id)
    edit.id = await sql.insert(
        "edits", campaign_id=campaign_id, user_id=user_id, summary="", at=edit.at, party_id=party_id
    )
    async with recording(sql, edit):
        yield edit
    changed = "SELECT 1 FROM changes WHERE edit_id = ? AND (old IS NULL OR old IS NOT new) LIMIT 1"
    if not await sql.value(changed, edit.id):
        await sql.delete("edits", edit.id)
        return
    await sql.update("edits", edit.id, summary=edit.summary)
    await sql.run("DELETE FROM edits WHERE campaign_id = ? AND undone", campaign_id)
    await trim(sql, campaign_id, edit)


async def trim(sql: Transaction, campaign_id: int, changed: Edit) -> None:
    """Weigh an edit that has changed, and drop the edits that no longer fit.

    The next undo and the next redo always stay. After them come the other undos, the newest first, and then the redos.
    """
    await sql.run(
        "UPDATE edits SET size = (SELECT total(32 + ifnull(length(CAST(old AS BLOB)), 0) "
        "+ ifnull(length(CAST(new AS BLOB)), 0)) FROM changes WHERE edit_id = ?1) WHERE id = ?1",
        changed.id,
    )
    await sql.run(
        "WITH placed AS (SELECT id, size, undone, row_number() OVER "
        "(PARTITION BY undone ORDER BY iif(undone, id, -id)) AS place FROM edits WHERE campaign_id = ?), "
        "weighed AS (SELECT id, place, sum(size) OVER (ORDER BY place > 1, undone, place) AS held FROM placed) "
        "DELETE FROM edits WHERE id IN (SELECT id FROM weighed WHERE place > 1 AND (place > ? OR held > ?))",
        campaign_id,
        DEPTH,
        MAX_BYTES,
    )


async def revision(sql: Sql, campaign_id: int) -> int | None:
    """The id of the newest finished edit that stands. It differs after any edit, undo or redo."""
    newest: int | None = await sql.value(
        "SELECT max(id) FROM edits WHERE campaign_id = ? AND NOT undone AND summary != ''", campaign_id
    )
    return newest


async def edits(sql: Sql, campaign_id: int) -> list[Edit]:
    """A campaign's edits, the newest first, so that those that were undone lead."""
    rows = await sql.all(
        "SELECT id, user_id, summary, at, undone, party_id FROM edits WHERE campaign_id = ? ORDER BY id DESC",
        campaign_id,
    )
    return [Edit(**row) for row in rows]


async def changed_ids(sql: Sql, edit: Edit, *, only_added: bool = False) -> defaultdict[str, list[int]]:
    """The ids of the rows that the edit has added or changed so far, by table."""
    rows = await sql.all(
        "SELECT table_name, json_group_array(row_id) FROM changes "
        "WHERE edit_id = ? AND action IN ('INSERT', ?) GROUP BY table_name",
        edit.id,
        None if only_added else "UPDATE",
    )
    return defaultdict(list, {table: json.loads(ids) for table, ids in rows})


async def added_by_standing_edits(sql: Sql, campaign_id: int, table: str) -> list[int]:
    """The ids of a table's rows that some number of undos would delete."""
    return await sql.column(
        "SELECT row_id FROM edits JOIN changes ON edit_id = edits.id "
        f"WHERE campaign_id = ? AND NOT undone AND table_name = '{table}' AND action = 'INSERT'",
        campaign_id,
    )


async def disown(sql: Transaction, edit: Edit, table: str, row_ids: Sequence[int]) -> None:
    """Forget that an edit added these rows, so that its undo leaves them."""
    query = (
        f"DELETE FROM changes WHERE edit_id = ? AND table_name = ? AND action = 'INSERT' AND row_id {IN_LIST}"
    )
    await sql.run(query, edit.id, table, json.dumps(row_ids))


async def end_redo_of_party(sql: Transaction, campaign_id: int | None, party_id: int) -> None:
    """Drop the first undone edit that changed a party or its hold, and so all that would be redone after it."""
    await sql.run(
        "DELETE FROM edits WHERE campaign_id = ?1 AND undone AND id >= "
        "(SELECT min(edit_id) FROM edits JOIN changes ON edit_id = edits.id WHERE campaign_id = ?1 AND undone AND "
        "(table_name = 'parties' AND row_id = ?2 OR table_name = 'deals' AND "
        "ifnull(party_id, (SELECT min(id) FROM parties WHERE campaign_id = ?1)) = ?2))",
        campaign_id,
        party_id,
    )


async def rows_before(sql: Sql, edit: Edit, table: str) -> list[Any]:
    """The rows of a table that the edit updated and left in being, as they were. Unchanged text is null."""
    rows = await sql.all(
        "SELECT old FROM changes WHERE edit_id = ? AND table_name = ? GROUP BY row_id HAVING min(action = 'UPDATE')",
        edit.id,
        table,
    )
    return [json.loads(row["old"]) for row in rows]


async def deleted(sql: Sql, edit: Edit, table: str, *columns: str) -> list[tuple[Any, ...]]:
    """These columns of each row that the edit, or its undoing, has deleted from a table."""
    cells = ", ".join(f"old ->> '{column}'" for column in columns)
    query = f"SELECT {cells} FROM changes WHERE edit_id = ? AND table_name = ? AND action = 'DELETE'"
    return [tuple(row) for row in await sql.all(query, edit.id, table)]


async def forget_user(sql: Transaction, user_id: int) -> None:
    """Take a user's id out of the journal, and the changes that could make them a GM again."""
    await sql.run("UPDATE edits SET user_id = NULL WHERE user_id = ?", user_id)
    await sql.run(
        "UPDATE edits SET summary = replace(summary, ?1, 'someone') "
        "WHERE id IN (SELECT edit_id FROM changes WHERE table_name = 'gms') AND instr(summary, ?1)",
        f"<@{user_id}>",
    )
    await sql.run(
        "DELETE FROM changes INDEXED BY changes_of_gms "
        "WHERE table_name = 'gms' AND old ->> 'kind' = 'user' AND old ->> 'holder_id' = ?",
        user_id,
    )
