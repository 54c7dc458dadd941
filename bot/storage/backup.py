"""Backups by hand and by day, and the way back."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from bot.errors import StartupError
from bot.storage.files import (
    backup_folder,
    check_format,
    copy,
    disk_trouble,
    sole_backup,
    sole_writer,
    stamped_backup,
)
from bot.storage.migrate import scripts

_COMPANIONS = ("", "-wal", "-shm")


def _check(path: Path) -> None:
    try:
        sound = path.is_file() and check_format(path, len(scripts()))
    except sqlite3.Error as error:  # even reading makes a small file beside the database
        raise StartupError(
            disk_trouble(error, path) or f"The database {path} can't be opened: {error}."
        ) from error
    if not sound:
        raise StartupError(f"There is no Navcomp database at {path}.")


def back_up(database: Path, target: Path) -> None:
    _check(database)
    with sole_backup(database, target.parent):
        if target.exists():
            raise StartupError(f"{target} already exists. Choose a new name for the backup.")
        copy(database, target)


def back_up_daily(database: Path, today: date, keep: int) -> None:
    folder = backup_folder(database)
    target = folder / f"daily-{today}.db"
    with sole_backup(database, folder):
        if keep and not target.exists():
            _check(database)  # so that damage never pushes out good backups
            copy(database, target)
            for old in sorted(folder.glob("daily-*.db"))[:-keep]:
                old.unlink()


def restore(database: Path, backup: Path) -> Path | None:
    """Put `backup` in the database's place. Gives where the database that it replaced now is."""
    _check(backup)
    if database.exists():
        if database.samefile(backup):
            raise StartupError(f"{backup} is the database itself. Name a backup.")
        _refuse_if_in_use(database)
    with sole_writer(database):
        return _swap(database, backup)


def _swap(database: Path, backup: Path) -> Path | None:
    incoming = database.with_name(f"{database.name}.incoming")
    copy(backup, incoming)
    with closing(sqlite3.connect(incoming)) as connection, connection:
        # They may have come back since; the start notes them anew.
        connection.execute("DELETE FROM departed_servers")
    aside = stamped_backup(database, "before-restore") if database.exists() else None
    # Moved rather than copied, since a damaged file can't be read. A log left behind would be replayed.
    for suffix in _COMPANIONS:
        old = Path(f"{database}{suffix}")
        if aside and old.exists():
            aside.parent.mkdir(exist_ok=True)
            old.replace(f"{aside}{suffix}")
        old.unlink(missing_ok=True)
    incoming.replace(database)
    return aside


def _refuse_if_in_use(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise StartupError(f"{database} is in use. Stop the bot, then restore.") from error
