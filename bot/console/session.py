"""One person at the console: their commands, and the buttons, menus and forms that they were shown."""

import re
import secrets
from collections import deque
from dataclasses import dataclass, replace
from typing import cast

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, body_of, runnable
from bot.chat.failures import answered
from bot.console import forms
from bot.console.lines import find_command, read_options, split_options
from bot.errors import UserError
from bot.plain import fold, quote
from bot.reply import Button, Caller, Form, Menu, MenuOption, Reply

# A tap as the manual writes it: `[Roll again]`, or `[Use it here]  if it is offered`.
_BRACKETED = re.compile(r"\[(?P<label>.+)\](?P<optional> +if .+)?")


@dataclass(frozen=True)
class Message:
    id: str
    reply: Reply


@dataclass(frozen=True)
class Tap:
    """A button, or one option of a menu. The console numbers them alike."""

    label: str
    custom_id: str
    value: str | None = None
    disabled: bool = False
    menu: str = ""  # the label of an option's menu

    @classmethod
    def of_button(cls, button: Button) -> "Tap":
        return cls(button.label, button.custom_id, disabled=button.disabled)

    @classmethod
    def of_option(cls, menu: Menu, option: MenuOption) -> "Tap":
        return cls(option.label, menu.custom_id, option.value, menu=menu.label)

    def answers_to(self, typed: str) -> bool:
        """Whether the text names this tap: `Regina`, `Jump: Regina`, `Jump: any world` or `Book Regina *`."""
        wanted, menu = fold(typed), fold(self.menu)
        if wanted.endswith(" *"):
            return fold(self.label).startswith(wanted.removesuffix("*"))
        if menu and (wanted == f"{menu}: {fold(self.label)}" or wanted.startswith(f"{menu}: any ")):
            return True
        return wanted == fold(self.label)


def taps(reply: Reply) -> list[Tap]:
    """All that can be tapped on a reply: the buttons first, and then each menu's options."""
    options = [Tap.of_option(menu, option) for menu in reply.menus for option in menu.options]
    return [*map(Tap.of_button, reply.buttons), *options]


class Session:
    def __init__(self, bot: BaseBot, caller: Caller) -> None:
        self.bot, self.caller = bot, caller
        self.commands = runnable(bot)
        self.numbered: list[tuple[Message, Tap]] = []  # the last ones shown, in the order printed
        self.form: tuple[Form, Caller] | None = None
        self._shown: deque[Message] = deque(maxlen=50)

    async def enter(self, line: str) -> Message:
        """Run a command, tap something by its number or label, or fill in the open form.

        The line may be written as in the manual, with `>` before a command or brackets around a tap.
        """
        line = line.strip().removeprefix(">").lstrip()
        return self._show(await answered(self._enter(line), self.bot.command_set))

    async def tap(self, message: Message, tap: Tap) -> Message:
        return self._show(await answered(self._tap(message, tap), self.bot.command_set), message)

    def _show(self, reply: Reply, clicked: Message | None = None) -> Message:
        rewritten = clicked and reply.in_place and reply.private == clicked.reply.private
        messages = [Message(clicked.id if clicked and rewritten else secrets.token_hex(8), reply)]
        if reply.aside:
            messages.append(Message(secrets.token_hex(8), replace(reply.aside, private=True)))
        self._shown += [message for message in messages if taps(message.reply)]
        live = [(message, tap) for message in messages for tap in taps(message.reply) if not tap.disabled]
        self.numbered = live or self.numbered
        return messages[0]

    async def _fill_in(self, form: Form, caller: Caller, line: str) -> Reply:
        if fold(line) == "cancel":
            self.form = None
            return Reply("Nothing was changed.", private=True)
        values = forms.fill_in(form, line)
        self.form = None
        return await self.bot.press(caller, form.custom_id, values)

    async def _enter(self, line: str) -> Reply:
        if self.form and not line.startswith("/"):
            return await self._fill_in(*self.form, line)
        self.form = None
        if found := self._find_tap(line):
            return await self._tap(*found)
        if bracketed := _BRACKETED.fullmatch(line):
            return await self._tap_bracketed(bracketed["label"], optional=bool(bracketed["optional"]))
        command, rest = find_command(self.commands, line)
        reply = await body_of(command).run(
            cast(Cog, command.binding), self.caller, read_options(command, rest)
        )
        self.form = (reply.form, self.caller) if reply.form else None
        return reply

    def _find_tap(self, typed: str) -> tuple[Message, Tap] | None:
        """Find a tap by its number, or by its label on the latest message that has it."""
        if typed.isdecimal():
            if len(typed) > 2 or not 1 <= int(typed) <= len(self.numbered):
                raise UserError(f"There is no button {typed}. Type one of the numbers in brackets.")
            return self.numbered[int(typed) - 1]
        shown = ((message, tap) for message in reversed(self._shown) for tap in taps(message.reply))
        return next(((message, tap) for message, tap in shown if tap.answers_to(typed)), None)

    async def _tap_bracketed(self, label: str, *, optional: bool) -> Reply:
        # Only the latest buttons count as offered: an older *Use it here* is another campaign's.
        if optional and not any(tap.answers_to(label) for _, tap in self.numbered):
            return Reply(f"{quote(label)} is not offered, so go on to the next line.")
        if found := self._find_tap(label):
            return await self._tap(*found)
        raise UserError(
            f"There is no button or choice {quote(label)}. Type one of those shown, or a command."
        )

    async def _tap(self, message: Message, tap: Tap) -> Reply:
        if tap.disabled:
            raise UserError(f"*{tap.label}* leads nowhere from here.")
        caller = replace(self.caller, click=f"{message.id} {tap.custom_id}", in_private=message.reply.private)
        reply = await self.bot.press(caller, tap.custom_id, None if tap.value is None else [tap.value])
        self.form = (reply.form, caller) if reply.form else None
        return reply

    async def complete(self, line: str) -> tuple[int, list[str]]:
        """How many characters at the end of the line to replace, and what could stand there."""
        names = [f"/{name}" for name in self.commands] + [tap.label for _, tap in self.numbered]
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
        found = await body_of(command).suggest(self.bot.services, self.caller, parameter.name, text, typed)
        return len(text), found + [choice for choice in fixed if fold(text) in fold(choice)]
