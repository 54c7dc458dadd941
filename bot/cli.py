"""The `navcomp` command. Worker processes import this file too, so its heavy imports wait until they are needed."""

import argparse
import io
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.errors import StartupError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "navcomp", description="A Discord bot for tabletop games. Alone, this runs it."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("setup", help="ask for the bot's token and games, and print the invite link")
    commands.add_parser("run", help="run the bot")
    console = commands.add_parser("console", help="use the slash commands in this terminal, as a GM")
    console.add_argument("lines", nargs="*", metavar="LINE", help="run these and exit")
    console.add_argument(
        "--output", type=Path, default=Path("navcomp-output"), help="the folder for pictures and files"
    )
    demo = commands.add_parser("demo", help="play an evening in a scratch database, with no token")
    demo.add_argument(
        "--output", type=Path, default=Path("navcomp-demo"), help="the folder for its pictures and atlas"
    )
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path)
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path)
    commands.add_parser("sync", help="register the slash commands with Discord again")
    commands.add_parser(
        "doctor", help="check the settings, the database and the application, and print the invite link"
    )
    return parser


def _dispatch(args: argparse.Namespace) -> int:
    import asyncio

    from bot.app.settings import NO_TOKEN, load_settings
    from bot.storage.backup import back_up, restore

    if args.version:
        from importlib.metadata import version

        print(f"navcomp {version('navcomp')}")
        return 0
    if args.command == "demo":
        from bot.console.demo import demo

        return asyncio.run(demo(args.output.absolute()))
    if args.command == "setup":
        from bot.app.setup import setup

        if (settings := setup()) is None:
            return 0
    else:
        settings = load_settings()
    if not settings.bare_token and sys.stdin.isatty() and args.command in (None, "console"):
        if args.command is None:  # with no token, there is no bot to run
            args = _parser().parse_args(["console"])
        if not args.lines:
            print(f"{NO_TOKEN}\nMeanwhile, here is the console.")
    match args.command:
        case "doctor":
            from bot.app.doctor import doctor

            return doctor(settings)
        case "sync":
            from bot.app.sync import sync_now

            print(f"Registered {asyncio.run(sync_now(settings))} commands")
        case "backup":
            back_up(settings.database, args.file)
            print(f"Backed up {settings.database} to {args.file}")
        case "restore":
            if not (settings.database.exists() or "database" in settings.model_fields_set):
                raise StartupError(
                    f"NAVCOMP_DATABASE is not set, and there is no database at its default, {settings.database}. "
                    "Set it to the file that the bot uses, or to that one, and restore again."
                )
            aside = restore(settings.database, args.file)
            print(f"Restored {settings.database}" + (f". What it replaced is now {aside}" if aside else ""))
        case "console":
            from bot.console.terminal import console

            return asyncio.run(console(settings, args.lines, args.output))
        case _:
            if not settings.bare_token:
                raise StartupError(NO_TOKEN)
            from bot.app.run import run

            run(settings)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows code page lacks some of our symbols
    try:
        return _dispatch(_parser().parse_args(argv))
    except (StartupError, sqlite3.Error, OSError) as error:
        print(f"navcomp: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
