"""Turns `async def navmap(self, caller, ...) -> Reply` into a slash command."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.base_bot import BaseBot
from bot.chat.callers import caller_of
from bot.errors import UserError
from bot.plain import listed
from bot.play.core.autocomplete import LIMIT, Options, Suggester
from bot.play.core.services import Services, with_party_named
from bot.reply import Caller, Reply, Upload

Command = app_commands.Command[Any, ..., None]

_MAX_CHOICE = 100
# The descriptions of options that many commands have. A command's docstring may give its own.
_SHARED_OPTIONS = {
    "secret": "Only you see the reply, until you post it",
    "seed": "Any text: the same seed gives the same throws",
    "rolls": "Your own dice, one number per throw, like 7 4 11",
    "climate": "Up is colder",
    "biome": "Up is drier",
    "elevation": "Up is higher",
}


class Cog(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self.bot = bot

    @property
    def services(self) -> Services:
        return self.bot.services


class Family(Cog, commands.GroupCog):
    """A cog whose commands are the subcommands of one."""


@dataclass(frozen=True)
class CommandBody:
    """A command without Discord around it, which is how the console runs it."""

    method: Callable[..., Awaitable[Reply]]
    heavy: bool
    suggesters: Mapping[str, Suggester]
    choices: dict[str, list[object]] = field(default_factory=dict)

    async def run(self, cog: Cog, caller: Caller, options: Options) -> Reply:
        for option, allowed in self.choices.items():  # discord.py leaves this to Discord's client
            if options.get(option) not in (None, *allowed):
                raise UserError(
                    f"`{option.rstrip('_')}` must be {listed([f'`{value}`' for value in allowed], 'or')}."
                )
        if self.heavy:
            cog.services.rate.spend(caller.tenant)
        return await with_party_named(caller, self.method(cog, caller, **options))

    async def suggest(
        self, services: Services, caller: Caller, option: str, typed: str, options: Options
    ) -> list[str]:
        found = (
            await self.suggesters[option](services, caller, typed, options)
            if option in self.suggesters
            else []
        )
        return [text for text in dict.fromkeys(found) if 0 < len(text) <= _MAX_CHOICE][:LIMIT]


def body_of(command: Command) -> CommandBody:
    body: CommandBody = command.extras["body"]
    return body


def runnable(bot: BaseBot) -> dict[str, Command]:
    """The bot's commands and subcommands, by their whole names."""
    everything = bot.tree.walk_commands()
    return {each.qualified_name: each for each in everything if not isinstance(each, app_commands.Group)}


def anywhere(target: Any) -> Any:
    """Offer a command or a family in DMs too, and to those who install the app for themselves."""
    target = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(target)
    return app_commands.allowed_installs(guilds=True, users=True)(target)


def _completer(body: CommandBody, option: str) -> Any:
    async def complete(
        interaction: discord.Interaction[BaseBot], typed: str
    ) -> list[app_commands.Choice[str]]:
        found = await body.suggest(
            interaction.client.services, caller_of(interaction), option, typed, vars(interaction.namespace)
        )
        return [app_commands.Choice(name=text, value=text) for text in found]

    return complete


def slash(
    *,
    heavy: bool = False,
    suggest: Mapping[str, Suggester] | None = None,
    choices: Mapping[str, Mapping[str, Any]] | None = None,
) -> Callable[[Callable[..., Awaitable[Reply]]], Command]:
    """Make a decorator that turns a cog's method into a slash command.

    The method's docstring describes the command and its options. A trailing `_` is dropped from any name. `heavy`
    counts against the server's rate limit. `choices` maps an option's labels to its values.
    """

    def decorate(method: Callable[..., Awaitable[Reply]]) -> Command:
        body = CommandBody(method, heavy, suggest or {})

        @functools.wraps(method)
        async def callback(cog: Cog, interaction: discord.Interaction, **options: Any) -> None:
            await cog.bot.answer(
                interaction, lambda caller: body.run(cog, caller, options), method.__qualname__
            )

        names: Sequence[str] = list(inspect.signature(method).parameters)[2:]
        wrapped: Any = callback
        shared = [
            name for name in names if name in _SHARED_OPTIONS and f" {name}: " not in (method.__doc__ or "")
        ]
        app_commands.describe(**{name: _SHARED_OPTIONS[name] for name in shared})(wrapped)
        app_commands.rename(**{name: name[:-1] for name in names if name.endswith("_")})(wrapped)
        app_commands.autocomplete(**{name: _completer(body, name) for name in body.suggesters})(wrapped)
        for name, labels in (choices or {}).items():
            offered = [app_commands.Choice(name=label, value=value) for label, value in labels.items()]
            app_commands.choices(**{name: offered})(wrapped)
        command: Command = app_commands.command(name=method.__name__.rstrip("_"), extras={"body": body})(
            wrapped
        )
        body.choices.update(
            {p.name: [choice.value for choice in p.choices] for p in command.parameters if p.choices}
        )
        return command

    return decorate


def upload(attachment: discord.Attachment) -> Upload:
    async def fetch() -> bytes:
        try:
            return await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise UserError(
                "Discord wouldn't give me that file; its link may have expired. Attach it again."
            ) from None

    return Upload(attachment.filename, attachment.size, fetch)
