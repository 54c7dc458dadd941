"""Purges what has expired, and notes which servers have removed the bot."""

import json
import time
from collections.abc import Collection

from bot.campaign.store import RESTORE_DAYS
from bot.storage.database import Database
from bot.storage.results import LIFETIME_DAYS

HISTORY_DAYS = 30
RESULT_BYTES = 64 * 2**20  # for a server, or a user outside one; past it, the least recently used go
CONSOLE_SERVER = 1  # never on Discord, so never departed
_DAY = 86_400


async def note_servers(db: Database, present: Collection[int]) -> None:
    """Catch up with the servers that came and went while the bot was down."""
    ids = json.dumps([CONSOLE_SERVER, *present])
    async with db.transaction() as sql:
        await sql.run("DELETE FROM departed_servers WHERE server_id IN (SELECT value FROM json_each(?))", ids)
        await sql.run(
            "INSERT OR IGNORE INTO departed_servers SELECT DISTINCT server_id, ? FROM campaigns "
            "WHERE server_id NOT IN (SELECT value FROM json_each(?))",
            int(time.time()),
            ids,
        )


async def note_server(db: Database, server_id: int, *, present: bool) -> None:
    async with db.transaction() as sql:
        await sql.run("DELETE FROM departed_servers WHERE server_id = ?", server_id)
        if not present:
            await sql.insert("departed_servers", server_id=server_id, at=int(time.time()))


async def _delete(db: Database, table: str, key: str, query: str, *values: object, batch: int = 500) -> None:
    """The search is the reader's, and each batch its own transaction, so that commands go on meanwhile."""
    async with db.snapshot() as sql:
        keys = [(row[0],) for row in await sql.all(query, *values)]
    for start in range(0, len(keys), batch):
        async with db.transaction() as sql:
            await sql.many(f"DELETE FROM {table} WHERE {key} = ?", keys[start : start + batch])


async def purge(db: Database, now: float) -> None:
    grace, lifetime = now - RESTORE_DAYS * _DAY, now - LIFETIME_DAYS * _DAY
    departed = "server_id IN (SELECT server_id FROM departed_servers WHERE at < ?1)"
    await _delete(
        db, "campaigns", "id", f"SELECT id FROM campaigns WHERE deleted_at < ?1 OR {departed}", grace, batch=1
    )
    old_rolls = f"SELECT id FROM history WHERE {departed} OR at < ?2"
    await _delete(db, "history", "id", old_rolls, grace, now - HISTORY_DAYS * _DAY)
    await _delete(
        db,
        "results",
        "id",
        "SELECT id FROM (SELECT id, server_id, used_at, sum(size) OVER "
        "(PARTITION BY ifnull(server_id, user_id) ORDER BY used_at DESC) AS held FROM results) "
        f"WHERE {departed} OR used_at < ?2 OR held > ?3",
        grace,
        lifetime,
        RESULT_BYTES,
    )
    await _delete(db, "clicks", "digest", "SELECT digest FROM clicks WHERE at < ?", lifetime)
    await _delete(
        db, "departed_servers", "server_id", "SELECT server_id FROM departed_servers WHERE at < ?", grace
    )
