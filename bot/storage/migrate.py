"""Brings a database up to this release's format."""

import logging
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from bot.errors import StartupError
from bot.storage.files import APPLICATION_ID, check_format, copy, stamped_backup

log = logging.getLogger(__name__)


def scripts() -> list[str]:
    """The SQL of every migration, in order."""
    files = [file for file in resources.files("migrations").iterdir() if file.name.endswith(".sql")]
    files.sort(key=lambda file: file.name)
    if not files or [file.name[:4] for file in files] != [f"{n:04}" for n in range(1, len(files) + 1)]:
        raise StartupError("Some of Navcomp's migrations are missing. Install it again.")
    return [file.read_text(encoding="utf-8") for file in files]


def check_sqlite() -> str:
    """Give SQLite's version, unless it is too old."""
    if sqlite3.sqlite_version_info < (3, 38):
        raise StartupError(
            f"Navcomp needs SQLite 3.38, but this Python has {sqlite3.sqlite_version}. Use Docker, or a Python that "
            "brings its own: install uv, delete .venv, and run: uv run --no-project --managed-python python run.py"
        )
    return sqlite3.sqlite_version


def migrate(path: Path) -> None:
    check_sqlite()
    known = scripts()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it will hold GMs' secrets
    version = check_format(path, len(known))
    if version == len(known):
        return
    if version:
        backup = stamped_backup(path, f"before-format-{len(known)}")
        copy(path, backup)
        log.info("Backed up to %s before migrating", backup)
    # executescript commits first, so the transaction has to be inside the script.
    pending = "\n".join(known[version:])
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if connection.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            # So that the file can shrink. A file that has tables takes the setting only by being rebuilt.
            connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM;")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(
            f"BEGIN IMMEDIATE;\n{pending}\n"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(known)}; COMMIT;"
        )
