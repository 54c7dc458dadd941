"""Which servers have left, and the purge of their data."""

import json
import time
from collections.abc import Collection

from bot.campaign.store import NO_SERVER
from bot.storage.database import Database
from bot.storage.expiry import DAY, delete_found
from bot.storage.sql import IN_LIST, Transaction
from bot.storage.write_behind import WriteBehind

GRACE_DAYS = 30


async def note_all(sql: Transaction, present: Collection[int]) -> None:
    """Record that these servers are here, and that any other with a campaign has left, until it is used again."""
    await _note_used(sql, list(present))
    await sql.run(
        "INSERT OR IGNORE INTO departed_servers SELECT DISTINCT server_id, ? FROM campaigns "
        f"WHERE server_id NOT {IN_LIST}",
        int(time.time()),
        json.dumps([NO_SERVER, *present]),
    )


async def note(sql: Transaction, server_id: int, *, present: bool) -> None:
    """Record that a server has just added or removed the bot."""
    await sql.run("DELETE FROM departed_servers WHERE server_id = ?", server_id)
    if not present:
        await sql.insert("departed_servers", server_id=server_id, at=int(time.time()))


async def _note_used(sql: Transaction, server_ids: list[int]) -> None:
    await sql.run(f"DELETE FROM departed_servers WHERE server_id {IN_LIST}", json.dumps(server_ids))


class Presence:
    """Records which servers use the bot.

    A server can add the commands without the bot user. Then only its use shows that it is here.
    """

    def __init__(self, db: Database) -> None:
        self.unsaved = WriteBehind("the servers in use", db, _note_used)
        self._used: set[int] = set()

    def note_use(self, server_id: int | None) -> None:
        if server_id is not None and server_id not in self._used:
            self._used.add(server_id)
            self.unsaved.add(server_id, server_id)

    def take_used(self) -> set[int]:
        """Give the servers that were used since the last call, and start a new list."""
        used, self._used = self._used, set()
        return used


async def purge(db: Database, now: float) -> None:
    """Delete the rolls and results of the servers whose days of grace are over, and give up their campaigns."""
    gone, since = "SELECT server_id FROM departed_servers WHERE at < ?", now - GRACE_DAYS * DAY
    async with db.transaction() as sql:
        await sql.run(
            f"UPDATE campaigns SET server_id = ?, deleted_at = 0 WHERE server_id IN ({gone})",
            NO_SERVER,
            since,
        )
    for table in ("history", "initiatives", "results"):
        await delete_found(db, table, f"SELECT id FROM {table} WHERE server_id IN ({gone})", since, batch=100)
    await delete_found(db, "departed_servers", gone, since)
