"""Reads lines from a terminal, a pipe or the command line, and prints the replies."""

import asyncio
import itertools
import re
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.app.client import Navcomp
from bot.app.run import start_logging
from bot.app.settings import Settings
from bot.chat.pictures import drawn
from bot.console import forms
from bot.console.session import Session
from bot.plain import unmark
from bot.play.upkeep import CONSOLE_SERVER
from bot.reply import Caller, File, Reply, lines
from bot.workers import Workers

GM = Caller(user_id=1, name="GM", channel_id=2, server_id=CONSOLE_SERVER, manages_server=True)


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        return ()  # the asynchronous form below is the one that a prompt calls

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        length, texts = await self._session.complete(document.text_before_cursor)
        for text in texts:
            yield Completion(text, -length)


async def _input(session: Session, given: Sequence[str], interactive: bool) -> AsyncIterator[str]:
    if not interactive:
        for line in given or (await asyncio.to_thread(sys.stdin.read)).splitlines():
            yield line
        return
    print("Type /help to start. Tab completes, a button's number or label clicks it, and Ctrl-D leaves.")
    prompt: PromptSession[str] = PromptSession(completer=_Completer(session), complete_while_typing=False)
    while True:
        try:
            yield await prompt.prompt_async("form> " if session.form else "navcomp> ")
        except KeyboardInterrupt:
            session.form = None
        except EOFError:
            return


def _save(file: File, folder: Path) -> Path:
    """Save a reply's file in `folder`, under a name that overwrites nothing, and give its path."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, _, extension = file.name.partition(".")
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.{extension}" for n in itertools.count(1))
    path = next(path for path in paths if not path.exists())
    path.write_bytes(file.data)
    return path.absolute()


def _readable(text: str) -> str:
    """A message as bare text, with its times and mentions spelled out as Discord's client would."""

    def time(found: re.Match[str]) -> str:
        return f"{datetime.fromtimestamp(int(found[1]), UTC).astimezone():%Y-%m-%d %H:%M}"

    return unmark(re.sub(r"<t:(\d+):\w>", time, text).replace(f"<@{GM.user_id}>", GM.name))


def _print(reply: Reply, folder: Path, numbers: Iterator[int]) -> None:
    def numbered(labels: Iterable[str]) -> str:
        return "  ".join(f"[{next(numbers)}] {label}" for label in labels)

    parts = [_readable(reply.text)]
    if reply.private and not (reply.failed or reply.form):
        parts.insert(0, "(only you see this)")
    if reply.file:
        parts.append(f"Saved: {_save(reply.file, folder)}")
    if reply.form:
        parts.append(forms.describe(reply.form))
    parts.append(numbered(button.label for button in reply.buttons if not button.disabled))
    parts += [f"{menu.label}: {numbered(option.label for option in menu.options)}" for menu in reply.menus]
    print(lines(*parts), end="\n\n", file=sys.stderr if reply.failed else sys.stdout, flush=True)
    if reply.aside:
        _print(replace(reply.aside, private=True), folder, numbers)


async def console(settings: Settings, given: Sequence[str], folder: Path, *, echo: bool = False) -> int:
    """Run the lines that are given, piped in or typed, print the replies, and give the exit status.

    The status is 1 if a line that was given or piped in failed. With `echo`, each line is printed too.
    """
    start_logging(settings, "WARNING")
    workers = Workers()
    failed = False
    interactive = not given and sys.stdin.isatty()
    bot = Navcomp(settings.model_copy(update={"rate_limits": False}), workers)
    try:
        await bot.prepare()
        session = Session(bot, GM)
        async for line in _input(session, given, interactive):
            if line.strip().lower() in ("exit", "quit", "/exit", "/quit"):
                break
            if echo:
                print(f"> {line}" if line and not line.startswith("#") else line, flush=True)
            if line.strip() and not line.startswith("#"):
                reply = await drawn(bot.services, GM, (await session.enter(line)).reply)
                _print(reply, folder, itertools.count(1))
                failed |= reply.failed
    finally:
        await workers.close()
        await bot.release()
    return int(failed and not interactive)
