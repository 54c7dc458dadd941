"""Looks at a database file, and copies it, without changing it."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import StartupError

APPLICATION_ID = int.from_bytes(b"NAVC", "big")


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def inspect(path: Path, newest: int) -> int:
    """Give the file's format version, 0 if it is empty. Refuse one that is damaged, foreign or too new."""
    way_out = "It was not touched. Put a backup in its place with `navcomp restore FILE`."
    try:
        with closing(sqlite3.connect(read_only_uri(path), uri=True)) as connection:
            application, version, tables, verdict = (
                connection.execute(query).fetchone()[0]
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_schema",
                    "PRAGMA quick_check(1)",
                )
            )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StartupError(f"The database {path} is damaged ({error}). {way_out}") from error
        raise
    if verdict != "ok":
        raise StartupError(f"The database {path} is damaged ({' '.join(verdict.split())}). {way_out}")
    if tables and application != APPLICATION_ID:
        raise StartupError(f"The database {path} belongs to another program. Choose another file.")
    if version > newest:
        raise StartupError(
            f"The database {path} is from a newer Navcomp (format {version}; this one reads up to {newest}). "
            "It was not touched. Upgrade Navcomp."
        )
    return int(version)


def copy(source: Path, target: Path) -> None:
    """Write a consistent copy, even while `source` is in use. `target` appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with (
            closing(sqlite3.connect(read_only_uri(source), uri=True)) as original,
            closing(sqlite3.connect(partial)) as duplicate,
        ):
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def stamped_backup(path: Path, reason: str) -> Path:
    return backup_folder(path) / f"{reason}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
