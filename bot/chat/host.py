"""The bot as the cogs know it: it routes interactions, and knows which are still in flight."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.exchange import Exchange, caller_of
from bot.chat.messages import form_values
from bot.errors import UserError
from bot.play.buttons import press
from bot.play.game import Game
from bot.reply import Caller, Reply


async def _failing(error: Exception) -> Reply:
    raise error


class Tree(app_commands.CommandTree["Host"]):
    async def on_error(
        self, interaction: discord.Interaction["Host"], error: app_commands.AppCommandError
    ) -> None:
        """For what goes wrong before a command's own code runs."""
        cause: Exception = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = UserError(
                "That command has changed since Discord last listed it. Restart your app, and try again."
            )

        if interaction.type is discord.InteractionType.application_command:
            await self.client.answer(interaction, lambda _: _failing(cause))


class Host(commands.AutoShardedBot):
    game: Game

    def __init__(self) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # there are no text commands
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self._in_flight: set[asyncio.Task[object]] = set()
        self._draining = False

    async def answer(
        self, interaction: discord.Interaction, work: Callable[[Caller], Awaitable[Reply]]
    ) -> None:
        caller = caller_of(interaction)
        if self._draining:
            job: Awaitable[Reply] = _failing(UserError("Navcomp is restarting. Try again in a moment."))
        else:
            job = work(caller)
            if task := asyncio.current_task():
                self._in_flight.add(task)
                task.add_done_callback(self._in_flight.discard)
        await Exchange(interaction, self.game, caller).answer(job)

    async def drain(self, seconds: float) -> None:
        """Take no more work, and wait for what was taken."""
        self._draining = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_form = interaction.type is discord.InteractionType.modal_submit
        if is_form or interaction.type is discord.InteractionType.component:
            data = dict(interaction.data or {})
            fields = form_values(data.get("components", [])) if is_form else None
            await self.answer(
                interaction, lambda caller: press(self.game, caller, str(data.get("custom_id")), fields)
            )
