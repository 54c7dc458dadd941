"""The real bot, as a process, against the stand-in."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing

import psutil

from tests.rigs import forks
from tests.rigs.fake_discord import BOOTSTRAP, MANAGER, OWNER, FakeDiscord, button, menu_option, text_of
from tests.rigs.table import ROOT

SPEC = ROOT.parent / "shared/data/discord-openapi.json"
GM = {"_user": OWNER, "_permissions": MANAGER}


class Hosted(FakeDiscord):
    def __init__(self, folder, *, forked=True, **options):
        """A bot that isn't `forked` starts as a host's would, which is slower."""
        super().__init__(timeout=40, **options)
        self.forked = forked
        self.folder, self.database = folder, folder / "data/navcomp.db"

    async def start(self, *argv, wait=True, python=sys.executable, **env):
        env = {
            "NAVCOMP_DATABASE": str(self.database),
            "PYTHONPATH": str(ROOT),
            "NAVCOMP_RATE_LIMITS": "off",
            "NAVCOMP_WARM_WORKER": "off",
        } | env
        await self.launch(
            *(argv or ("-m", "bot")),
            env=env,
            cwd=self.folder,
            wait=wait,
            python=python,
            forked=self.forked and not argv,
        )

    async def command_line(self, *args, **env):
        """Run `navcomp`, pointed at the stand-in, beside any bot that is running."""
        env = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "NAVCOMP_DATABASE": str(self.database),
        } | env
        return await asyncio.to_thread(
            forks.run, [BOOTSTRAP, self.port, "-m", "bot", *args], env, self.folder
        )

    async def gm(self, command, /, **options):
        """The answer to a GM's command. A slow public one comes below its private defer."""
        reply = await self.slash(command, **GM, **options)
        if reply.original["content"] == "Done: the answer is below.":
            await self.until(lambda: reply.followups)
            return reply.followups[0]
        return reply.original

    async def press(self, message, label, **who):
        return await self.click(message, button(message, label), **(who or GM))

    async def choose(self, message, menu_label, label, **who):
        return await self.click(message, *menu_option(message, menu_label, label), **(who or GM))

    def attachment(self, message):
        return self.files[message["attachments"][0]["id"]]

    def children(self):
        assert self.own_workers or not self.forked
        return psutil.Process(self.process.pid).children(recursive=True)

    def query(self, sql):
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as connection:
            return connection.execute(sql).fetchall()

    def change(self, sql):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            connection.execute(sql)

    def syncs(self):
        return sum(method == "PUT" for method, *_ in self.requests)


async def finished(discord, sending, followups=0):
    """The messages that an interaction made or changed, once the last has come."""
    reply = await sending

    def messages():
        changed = [reply.original] if not (reply.type == 6 or reply.only_controls) or reply.rewritten else []
        return [m for m in changed + reply.followups if not text_of(m).startswith("Done: the answer")]

    await discord.until(lambda: len(messages()) > followups)
    return messages()


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def shown(message):
    """A message without the ids that differ each time."""
    return json.dumps([message["content"], message["embeds"], message["components"]])


def navcomp(folder, *args, stdin="", before="", **env):
    """Run the command line. Never give it a token: it isn't pointed at the stand-in.

    `before` is Python to run first, in the same process.
    """
    assert "DISCORD_TOKEN" not in env
    assert not (folder / ".env").exists()
    env = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(ROOT),
        "NAVCOMP_DATABASE": str(folder / "data/navcomp.db"),
    } | env
    script = f"{before}\nimport runpy; runpy.run_module('bot', run_name='__main__', alter_sys=True)"
    return forks.run([script, *args], env, folder, stdin)
