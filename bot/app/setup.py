"""`navcomp setup`: asks for the token and the games, checks the application, and saves both."""

import asyncio
import os
import re
import sys
from getpass import getpass
from pathlib import Path

import discord
from dotenv import dotenv_values, set_key

from bot.app.application import (
    INSTALL_IS_RIGHT,
    advice,
    application_id,
    application_of,
    invite_links,
    steps_to_install,
)
from bot.app.connecting import UnreachableError
from bot.app.settings import SETTINGS_FILE, Settings, load_settings
from bot.command_sets import CommandSet
from bot.errors import StartupError
from bot.reply import lines
from bot.storage.migrate import check_sqlite

_GAMES: dict[CommandSet, str] = {
    "dice": "only dice, macros and initiative",
    "wilderness": "hexcrawls, weather, tables and a logbook",
    "space": "Traveller, Stellar Quest, Wing Commander and Babylon 5 Wars",
    "all": "all of these",
}
# The names that people give their games, by the smallest set that plays them.
_TITLES: dict[CommandSet, str] = {
    "dice": r"dice|d ?[&n] ?d|dungeons|5e|pathfinder|cthulhu|coc|forged|blades|apocalypse|pbta|vampire"
    r"|daggerheart|cyberpunk|alien|savage worlds|fate|shadowrun",
    "wilderness": r"wilderness|hex[ -]?crawls?",
    "space": r"space|travell?er|cepheus|stellar[ -]quest|wing[ -]commander|babylon",
}
_WHERE_THE_TOKEN_IS = """Navcomp needs a bot's token, which is its password.
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, choose Reset Token, and copy the token."""
_TRIES = 3


def _checked(token: str) -> discord.AppInfo | None:
    """Ask Discord about a token's application. Gives None where Discord can't be reached."""
    if not (re.fullmatch(r"[\w.=-]+", token, re.ASCII) and application_id(token)):
        raise StartupError("That is not a bot's token. Copy it from the Bot page, after Reset Token.")
    try:
        return asyncio.run(application_of(load_settings(DISCORD_TOKEN=token, games="all")))
    except UnreachableError as error:
        print(f"{error.args[0].rstrip('.')}. The token is saved unchecked.")
        return None


def _ask_for_token(saved: str) -> tuple[str, discord.AppInfo | None]:
    if not saved:
        print(_WHERE_THE_TOKEN_IS)
    keep = ", or just Enter to keep the saved one" if saved else ""
    for _ in range(_TRIES):
        typed = getpass(f"Paste the token and press Enter{keep}. Nothing will show: ")
        token = typed.strip().strip("\"'").removeprefix("Bot ") or saved
        try:
            return token, _checked(token)
        except StartupError as error:
            print(error)
    raise StartupError("Nothing was saved. Run setup again when you have the token.")


def _set_for(typed: str) -> CommandSet | None:
    """The smallest set that plays the games named in lower-case text, if it names any that we know."""
    named = [name for name, titles in _TITLES.items() if re.search(rf"\b(?:{titles})\b", typed)]
    if "wilderness" in named and "space" in named:
        return "all"
    return named[-1] if named else None  # the later sets have dice too


def _ask_for_games(saved: str) -> CommandSet:
    print("\nWhich games does your server play? Only their commands will be offered.")
    for number, (name, meaning) in enumerate(_GAMES.items(), 1):
        print(f"  {number}. {name}: {meaning}")
    answers = {answer: name for number, name in enumerate(_GAMES, 1) for answer in (name, str(number))}
    default = answers.get(saved.strip().lower(), "all")
    while True:
        typed = input(f"Games [{default}]: ").strip().lower() or default
        if games := answers.get(typed) or _set_for(typed):
            print(f"Taken as {games}: {_GAMES[games]}. Run setup again to change that.")
            return games
        print("I don't know that one. Type dice, wilderness, space or all. Any game can use dice.")


def _save(path: Path, settings: dict[str, str]) -> None:
    """Write settings into a file that only its owner can read, and keep its other lines."""
    path.touch(mode=0o600)
    path.chmod(0o600)
    for name, value in settings.items():
        set_key(path, name, value, quote_mode="never")
        if os.environ.get(name, value) not in (value, ""):
            print(f"Note: this terminal's own {name} overrides the file's. Unset it.")


def _converse() -> bool:
    """Ask the questions and save the answers. Says whether the bot is to start now."""
    path = Path(SETTINGS_FILE).absolute()
    saved_token = load_settings(games="all").bare_token
    token, application = _ask_for_token(saved_token)
    games = _ask_for_games(dotenv_values(path, encoding="utf-8-sig").get("NAVCOMP_GAMES") or "")
    _save(path, {"DISCORD_TOKEN": token, "NAVCOMP_GAMES": games})
    print(f"\nSaved in {path}. Keep that file to yourself.")
    if application:
        print(lines(steps_to_install(application) or INSTALL_IS_RIGHT, advice(application)))
    print(f"\n{invite_links(token)}")
    print("\nOpen the invite link, and choose your server. Once the bot is running, type /help there.")
    answer = input("Start the bot now? It runs until this terminal is closed. [Y/n] ")
    return answer.strip().lower() in ("", "y", "yes")


def setup() -> Settings | None:
    """Ask the host what is needed, and give the settings if the bot is to start now."""
    if not sys.stdin.isatty():
        raise StartupError(
            "setup asks questions, so it needs a terminal. Without one, copy .env.example to .env, and fill it in."
        )
    check_sqlite()
    try:
        starting = _converse()
    except EOFError:
        raise StartupError("setup was cut short. Run it again to finish.") from None
    if not starting:
        print("To start it later, run: python3 run.py")
    return load_settings() if starting else None
