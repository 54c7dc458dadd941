"""The whole bot: it opens the database, loads the cogs, and keeps house."""

import asyncio
import logging
import sqlite3
import time
from datetime import UTC, datetime

import discord
from discord.ext import tasks

from bot.app import logins
from bot.app.memory import release_free_memory
from bot.app.settings import Settings
from bot.app.sync import sync_if_changed
from bot.chat.base_bot import BaseBot
from bot.errors import StartupError
from bot.play import upkeep
from bot.play.core.rate_limit import RateLimit
from bot.play.core.services import Services
from bot.storage.backup import back_up_daily
from bot.warm_up.jobs import warm_up
from bot.workers import Workers

log = logging.getLogger(__name__)


class Navcomp(BaseBot):
    def __init__(self, settings: Settings, workers: Workers) -> None:
        super().__init__(settings.games)
        self._settings, self._workers = settings, workers
        self._prepared = False
        self._housekeeping = asyncio.Lock()

    async def prepare(self) -> None:
        """Open the database and load the cogs. This needs no Discord, and is all that the console needs."""
        if self._prepared:
            return
        rate = RateLimit(enabled=self._settings.rate_limits)
        self.services = await Services.open(
            self._settings.database, self._workers, rate, self.router.render, self.command_set
        )
        self._prepared = True
        if not self.extensions:
            await self.load_cogs()

    async def release(self) -> None:
        # A backup's thread can't be cancelled, and its open connection would leave the log unmerged.
        async with self._housekeeping:
            for chore in (self._rest, self._keep_house):
                chore.cancel()
        if self._prepared:
            self._prepared = False
            await self.services.close()

    async def setup_hook(self) -> None:
        await self.prepare()
        await sync_if_changed(self)
        if self._settings.warm_worker and self.services.command_set != "dice":
            await self._workers.small.keep_one_warm(warm_up)
        self._rest.start()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await logins.count_one(self.services.db)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers on %s shards", self.user, len(self.guilds), self.shard_count)
        if not self._keep_house.is_running():  # only now is the list of servers known
            self._keep_house.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.note_server(self.services.db, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.note_server(self.services.db, guild.id, present=False)

    @tasks.loop(minutes=1)
    async def _rest(self) -> None:
        self.services.rate.forget_idle()
        for pool in self._workers.pools:
            await pool.retire_if_idle()
        release_free_memory()

    @tasks.loop(hours=1)
    async def _keep_house(self) -> None:
        # A failure is logged and tried again next hour: an error let out would end the loop for good.
        try:
            async with self._housekeeping:
                present = {guild.id for guild in self.guilds} | self.services.presence.take_used()
                await upkeep.note_servers(self.services.db, present)
                await upkeep.purge(self.services.db, time.time())
                await asyncio.to_thread(
                    back_up_daily, self._settings.database, datetime.now(UTC).date(), self._settings.backups
                )
        except (sqlite3.Error, OSError, StartupError) as error:
            log.error("The purge or the daily backup failed: %s", error)
