"""The two connections: one that writes, a transaction at a time, and one that reads what was committed."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite

from bot.errors import StartupError
from bot.plain import fold
from bot.storage.files import disk_trouble, read_only_uri, sole_writer
from bot.storage.migrate import migrate
from bot.storage.sql import Sql, Transaction, current_transaction, refuse_inside_transaction

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.5
LONG_SECONDS = 0.25  # a transaction that holds the lock for longer is logged
_PAGES_AT_A_TIME = 500
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # without it, macOS leaves a commit in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",  # erased data is overwritten
    "temp_store = MEMORY",  # a locked-down host may have no temporary folder
    "cache_size = -8000",  # KiB: enough that a large sector's edit seldom reads a page twice
    "journal_size_limit = 16777216",
)


class Database:
    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection, opened: AsyncExitStack
    ) -> None:
        self.path = path
        self.reader = Sql(reader)
        # Is told how many seconds each tenant has held the write lock.
        self.charge: Callable[[int, float], None] = lambda tenant, seconds: None
        self._writer, self._opened = writer, opened
        self._lock = asyncio.Lock()
        self._turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, path: Path, temporary: Sequence[str]) -> "Database":
        """Make or migrate the file, connect, and make the writer's `temporary` tables. Raises `StartupError`."""
        try:
            async with AsyncExitStack() as opened:
                opened.enter_context(sole_writer(path))
                await asyncio.to_thread(migrate, path)
                writer = await _connect(str(path))
                # After the reader, so that it folds the log into the file.
                opened.push_async_callback(writer.close)
                for pragma in _PRAGMAS:
                    await writer.execute_fetchall(f"PRAGMA {pragma}")
                await writer.executescript(";\n".join(temporary))  # that needs no lock on the file
                reader = await _connect(read_only_uri(path), uri=True)
                opened.push_async_callback(reader.close)
                return cls(path, writer, reader, opened.pop_all())
        except (sqlite3.Error, OSError) as error:
            raise StartupError(
                disk_trouble(error, path)
                or f"The database {path} can't be opened: {error}. Check NAVCOMP_DATABASE."
            ) from error

    async def close(self) -> None:
        async with self._lock:
            await self._opened.aclose()

    @asynccontextmanager
    async def transaction(
        self, tenant: int | None = None, *, checked: bool = True
    ) -> AsyncIterator[Transaction]:
        """Hold the write lock for the block, and commit unless it raises.

        Each tenant has one transaction in the queue at a time, so tenants take turns.
        Unless it is `checked`, a row may point at one that isn't there yet.
        """
        refuse_inside_transaction("A second transaction was begun")  # it would wait for the first for ever
        async with self._turns.setdefault(tenant, asyncio.Lock()), self._lock:
            transaction, start = Transaction(self._writer), time.monotonic()
            current_transaction.set(transaction)
            try:
                if not checked:
                    await transaction.run("PRAGMA foreign_keys = OFF")
                await transaction.run("BEGIN IMMEDIATE")
                yield transaction
                await self._writer.commit()
                transaction.committed = True
            except BaseException:
                # Always, as a cancelled BEGIN may still be waiting on aiosqlite's thread.
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._writer.rollback())
                raise
            finally:
                transaction.is_open = False
                if not checked:
                    await self._writer.execute_fetchall("PRAGMA foreign_keys = ON")
                self._note_hold(tenant, time.monotonic() - start)

    def _note_hold(self, tenant: int | None, seconds: float) -> None:
        task = asyncio.current_task()
        level = logging.WARNING if seconds > LONG_SECONDS else logging.DEBUG
        log.log(
            level, "The write lock was held for %.3f s by %s", seconds, task.get_name() if task else "nobody"
        )
        if tenant is not None:
            self.charge(tenant, seconds)

    async def shrink(self) -> None:
        """Give the disk back the space of what was deleted, a little at a time."""
        free = await self.reader.value("PRAGMA freelist_count")
        for _ in range(0, free, _PAGES_AT_A_TIME):
            async with self._lock:  # as a script, which alone runs this pragma to its end
                await self._writer.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
        async with self._lock:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Sql]:
    """A connection of its own that sees one moment, for long reads."""
    connection = await _connect(read_only_uri(path), uri=True)
    try:
        await connection.execute_fetchall("BEGIN")
        yield Sql(connection)
    finally:
        await connection.close()


async def _connect(target: str, *, uri: bool = False) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(target, uri=uri, timeout=BUSY_SECONDS, isolation_level=None)
    connection.row_factory = sqlite3.Row
    await connection.create_function("fold", 1, fold, deterministic=True)
    await connection.create_function("has_words", 2, _has_words, deterministic=True)
    return connection


def _has_words(text: str, folded_words: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in folded_words.split())


def trouble(error: BaseException) -> str | None:
    """What to tell a user about a fault of the disk or a lock; None for any other error."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return "The database is locked by another program, so nothing was saved. Try again in a moment."
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY:
            return "The host's disk is full or can't be written, so nothing was saved. Tell whoever runs this bot."
    return None
