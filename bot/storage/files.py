"""Looks at a database file, locks it and copies it, without changing it."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path, PurePath

from filelock import FileLock, Timeout

from bot.errors import StartupError

APPLICATION_ID = int.from_bytes(b"NAVC", "big")
_WRITE_FAILED = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_SHMMAP,
)


def file_uri(path: PurePath) -> str:
    """The URI by which SQLite opens a file.

    SQLite refuses a host in a URI, so a Windows network path goes whole into the URI's path.
    """
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def read_only_uri(path: Path) -> str:
    return f"{file_uri(path.resolve())}?mode=ro"


def nearest_existing(path: Path) -> Path:
    """The path itself if it exists, or else the nearest folder above it that does."""
    return next(place for place in (path, *path.absolute().parents) if place.exists())


def free_bytes(path: Path) -> int:
    """The free space on the disk where the file is, or would be."""
    return shutil.disk_usage(nearest_existing(path)).free


def disk_trouble(error: Exception, path: Path) -> str | None:
    """What to tell the host when a write to `path` failed for want of room; None for any other error."""
    code = getattr(error, "sqlite_errorcode", None)
    no_room = code in _WRITE_FAILED or getattr(error, "errno", None) in (
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    )
    # A file that can't be made on a full disk is reported only as one that can't be opened.
    if no_room or (code == sqlite3.SQLITE_CANTOPEN and not free_bytes(path)):
        return (
            f"The disk is full or failing, so {path} can't be written: "
            f"it has {free_bytes(path) >> 20:,} MiB free. Make room there, and try again."
        )
    return None


def _lock(database: Path, job: str) -> FileLock:
    """Make the lock file for one job on a database.

    The system lets go of it when its process ends, even by a kill. Anyone may take it, as root may have made it.
    """
    database = database.resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(database.with_name(f".{database.name}.{job}.lock"), mode=0o666, thread_local=False)


@contextmanager
def sole_writer(database: Path) -> Iterator[None]:
    """Hold the database's write lock file for the block, or refuse if another Navcomp has it.

    Two writers can damage a database under SQLite before 3.51.3.
    """
    try:
        held = _lock(database, "write").acquire(blocking=False)
    except Timeout:
        raise StartupError(
            f"The database {database} is in use by another Navcomp, a bot or a console. Stop that one first, "
            "or give this one another file: set NAVCOMP_DATABASE to other.db"
        ) from None
    with held:
        yield


def check_format(path: Path, newest: int) -> int:
    """Give the file's format version, 0 if it is empty. Refuse one that is damaged, foreign or too new."""
    way_out = "It was not touched. Put a backup in its place with: python3 run.py restore FILE"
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
    """Write a consistent copy with no free pages, even while `source` is in use. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.navcomp.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(read_only_uri(source), uri=True)) as original:
            original.execute("VACUUM INTO ?", (str(partial.absolute()),))
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        if trouble := disk_trouble(error, target):
            raise StartupError(trouble) from error
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def sole_backup(database: Path, folder: Path) -> Iterator[None]:
    """Wait for any other backup of this database, and then clear away what killed ones left in `folder`."""
    with _lock(database, "backup"):
        for left in [*backup_folder(database).glob("*.partial*"), *folder.glob("*.navcomp.partial*")]:
            left.unlink(missing_ok=True)
        yield


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


def stamped_backup(path: Path, reason: str) -> Path:
    return backup_folder(path) / f"{reason}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
