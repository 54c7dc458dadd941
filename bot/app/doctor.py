"""`navcomp doctor`: checks the settings, the database and the application, and changes nothing."""

import asyncio
import os
import platform
import sqlite3
from collections.abc import Callable
from importlib.metadata import version

from bot.app.application import (
    INSTALL_IS_RIGHT,
    advice,
    application_id,
    application_of,
    invite_links,
    steps_to_install,
)
from bot.app.connecting import UnreachableError
from bot.app.settings import NO_TOKEN, Settings
from bot.errors import StartupError
from bot.reply import lines
from bot.storage.files import backup_folder, check_format, free_bytes, nearest_existing
from bot.storage.migrate import check_sqlite, scripts

_SPARE_BYTES = 200 * 2**20  # for the write-ahead log, and a large import


def _database(settings: Settings) -> str:
    path = settings.database
    nearest = nearest_existing(path)
    is_right_kind = not path.is_dir() if nearest == path else nearest.is_dir()
    if not (is_right_kind and os.access(nearest, os.W_OK)):
        raise StartupError(f"The database {path} can't be made or written. Check NAVCOMP_DATABASE.")
    if nearest != path:
        return f"Database: {path} (will be made on first run)"
    newest = len(scripts())
    try:
        return f"Database: {path} (sound, format {check_format(path, newest)} of {newest})"
    except sqlite3.Error as error:
        raise StartupError(f"The database {path} can't be opened: {error}.") from None


def _space(settings: Settings) -> str:
    path = settings.database
    needed = _SPARE_BYTES + (path.stat().st_size if path.is_file() else 0)  # with room for a backup
    free = f"Free space: {free_bytes(path) >> 20:,} MiB"
    if free_bytes(path) < needed:
        raise StartupError(
            f"{free}, and Navcomp needs {needed >> 20:,} to work and make a backup. Make room."
        )
    return free


def _token(settings: Settings) -> str:
    if not settings.bare_token:
        raise StartupError(NO_TOKEN)
    if application_id(settings.bare_token) is None:
        raise StartupError("DISCORD_TOKEN doesn't look like a bot token. Copy it from the Bot page.")
    return f"Token: set, and in the right form\n{invite_links(settings.bare_token)}"


def _install_settings(settings: Settings) -> str:
    if application_id(settings.bare_token) is None:
        return "Install settings: not checked without a token"
    try:
        application = asyncio.run(application_of(settings))
    except UnreachableError as error:
        return f"Install settings: not checked. {error}"
    if steps := steps_to_install(application):
        raise StartupError(lines(steps, advice(application)))
    return lines(INSTALL_IS_RIGHT, advice(application))


def doctor(settings: Settings) -> int:
    """Print what was found, and give the exit status."""
    checks: list[Callable[[Settings], str]] = [
        lambda _: (
            f"Navcomp {version('navcomp')}, with Python {platform.python_version()} on {platform.platform()}"
        ),
        lambda _: f"SQLite: {check_sqlite()}",
        _database,
        _space,
        lambda _: f"Daily backups: {settings.backups} kept in {backup_folder(settings.database)}",
        lambda _: f"Rate limits: {'on' if settings.rate_limits else 'off'}",
        lambda _: f"Commands: {settings.games}",
        _token,
        _install_settings,
    ]
    status = 0
    for check in checks:
        try:
            print(check(settings))
        except StartupError as error:
            print(error)
            status = 1
    return status
