"""One person at the console: their commands, and the buttons and forms that they were shown."""

import secrets
from collections import deque
from dataclasses import dataclass, replace
from typing import cast

from discord.app_commands import Group

from bot.chat.commands import Cog, Command, handler_of
from bot.chat.host import Host
from bot.chat.outcome import answered
from bot.console.lines import find_command, read_options, split_options
from bot.errors import UserError
from bot.plain import fold, listed
from bot.play.buttons import press
from bot.reply import Button, Caller, Form, Reply


@dataclass(frozen=True)
class Message:
    id: str
    reply: Reply


class Session:
    def __init__(self, bot: Host, caller: Caller) -> None:
        self.bot, self.caller = bot, caller
        self.commands: dict[str, Command] = {
            each.qualified_name: each for each in bot.tree.walk_commands() if not isinstance(each, Group)
        }
        self.numbered: list[tuple[Message, Button]] = []  # the last buttons shown, in the order printed
        self.form: tuple[Form, Caller] | None = None
        self._shown: deque[Message] = deque(maxlen=50)

    async def enter(self, line: str) -> Message:
        """Run a command, click a button by its number or label, or fill in the open form."""
        return self._show(await answered(self._enter(line.strip())))

    async def click(self, message: Message, button: Button) -> Message:
        return self._show(await answered(self._click(message, button)), message)

    def _show(self, reply: Reply, clicked: Message | None = None) -> Message:
        rewritten = clicked and reply.in_place and reply.private == clicked.reply.private
        messages = [Message(clicked.id if clicked and rewritten else secrets.token_hex(8), reply)]
        if reply.aside:
            messages.append(Message(secrets.token_hex(8), replace(reply.aside, private=True)))
        self._shown += [message for message in messages if message.reply.buttons]
        live = [
            (message, button)
            for message in messages
            for button in message.reply.buttons
            if not button.disabled
        ]
        self.numbered = live or self.numbered
        return messages[0]

    async def _fill_in(self, form: Form, caller: Caller, line: str) -> Reply:
        values = {field.key: field.value for field in form.fields}
        # Text with no field's name is never guessed at: it could be a note, and land where players read it.
        if line.partition(":")[0] not in values and fold(line) != "cancel":
            raise UserError(
                f"A form is open. Start with {listed([f'`{key}:`' for key in values], 'or')}, or type `cancel`."
            )
        self.form = None
        if fold(line) == "cancel":
            return Reply("Nothing was changed.", private=True)
        values |= {key: text.replace("\\n", "\n") for key, text in split_options(line, values).items()}
        return await press(self.bot.game, caller, form.custom_id, values)

    async def _enter(self, line: str) -> Reply:
        if self.form and not line.startswith("/"):
            return await self._fill_in(*self.form, line)
        self.form = None
        if line.isdecimal():
            if len(line) > 2 or not 1 <= int(line) <= len(self.numbered):
                raise UserError(f"There is no button {line}. Type one of the numbers in brackets.")
            return await self._click(*self.numbered[int(line) - 1])
        for message in reversed(self._shown):
            for button in message.reply.buttons:
                if fold(button.label) == fold(line):
                    return await self._click(message, button)
        command, rest = find_command(self.commands, line)
        return await handler_of(command).run(
            cast(Cog, command.binding), self.caller, read_options(command, rest)
        )

    async def _click(self, message: Message, button: Button) -> Reply:
        if button.disabled:
            raise UserError(f"*{button.label}* leads nowhere from here.")
        caller = replace(
            self.caller, click=f"{message.id} {button.custom_id}", in_private=message.reply.private
        )
        reply = await press(self.bot.game, caller, button.custom_id)
        self.form = (reply.form, caller) if reply.form else None
        return reply

    async def complete(self, line: str) -> tuple[int, list[str]]:
        """How many characters at the end of the line to replace, and what could stand there."""
        names = [f"/{name}" for name in self.commands] + [button.label for _, button in self.numbered]
        if self.form and not line.startswith("/"):
            names = [f"{field.key}:" for field in self.form[0].fields] + ["cancel"]
        if starts := [name for name in names if name.lower().startswith(line.lower())]:
            return len(line), starts
        try:
            command, rest = find_command(self.commands, line)
            parameters = {parameter.display_name: parameter for parameter in command.parameters}
            typed = split_options(rest, parameters, strict=False)
        except UserError:
            return 0, []
        word = line.rpartition(" ")[2]
        if options := [f"{name}:" for name in parameters if name.startswith(word) and f"{name}:" not in line]:
            return len(word), options
        option = max(typed, key=lambda name: line.rfind(f"{name}:"), default=None)
        if option is None:
            return 0, []
        parameter, text = parameters[option], typed[option]
        fixed = (
            ["True", "False"]
            if parameter.type.name == "boolean"
            else [choice.name for choice in parameter.choices]
        )
        found = await handler_of(command).suggest(self.bot.game, self.caller, parameter.name, text, typed)
        return len(text), found + [choice for choice in fixed if fold(text) in fold(choice)]
