import asyncio
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date

from bot.app import client
from bot.play.upkeep import purge
from bot.storage.backup import back_up, back_up_daily
from tests.rigs.campaign_files import campaign_file, chain
from tests.samples.imports import imported


async def test_the_file_and_its_backups_shrink_after_a_purge(table, gm):
    empty = table.db.path.stat().st_size
    await imported(table, gm, campaign_file(**chain(1000, description="x" * 4000)))
    await gm("/campaign delete", "Delete")
    await table.restart()
    assert table.db.path.stat().st_size > 4_000_000
    await purge(table.db, time.time() + 31 * 86_400)
    back_up(table.db.path, table.folder / "copy.db")
    assert max(path.stat().st_size for path in (table.db.path, table.folder / "copy.db")) < empty + 50_000
    with closing(sqlite3.connect(table.folder / "copy.db")) as copy:
        # One file, with nothing beside it.
        assert copy.execute("PRAGMA journal_mode").fetchone() == ("delete",)


async def test_daily_backups_are_bounded(table):
    for day in (1, 2, 3, 3, 4):
        back_up_daily(table.db.path, date(2030, 1, day), 2)
    assert sorted(path.stem for path in table.folder.glob("navcomp-backups/*")) == [
        "daily-2030-01-03",
        "daily-2030-01-04",
    ]


async def test_stopping_waits_for_a_backup_that_has_the_database_open(table, monkeypatch):
    opened = threading.Event()

    def slow_backup(path, *_):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("SELECT * FROM facts").fetchall()
            opened.set()
            time.sleep(0.2)

    monkeypatch.setattr(client, "back_up_daily", slow_backup)
    await table.bot.on_ready()
    assert await asyncio.to_thread(opened.wait, 30)
    await table.bot.release()
    assert [path.name for path in table.folder.glob("navcomp.db*")] == ["navcomp.db"]
