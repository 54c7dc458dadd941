"""The message whose button, menu or form was used, as it stands while several people use it at once."""

from dataclasses import replace
from typing import TypeVar, get_args
from weakref import WeakValueDictionary

import discord
from discord import ui

from bot.chat.controls import message_view
from bot.reply import Button, Menu, MenuOption, Reply, Style

WORKING = "Working…"
_STYLES: dict[discord.ButtonStyle, Style] = {discord.ButtonStyle[style]: style for style in get_args(Style)}

_Control = TypeVar("_Control", Button, Menu)


class Source:
    """A message's controls as they now stand.

    Discord gives each click the message as it was then. Clicks that overlap share this, to see each other's edits.
    """

    def __init__(self, message: discord.Message) -> None:
        self._message = message
        self.rewritten_as: Reply | None = None

    def _as_sent(self) -> Reply:
        buttons: list[Button] = []
        menus: list[Menu] = []
        rows = [row for row in self._message.components if isinstance(row, discord.ActionRow)]
        for each in (child for row in rows for child in row.children):
            if isinstance(each, discord.Button):
                buttons.append(
                    Button(each.label or "", each.custom_id or "", _STYLES[each.style], each.disabled)
                )
            elif isinstance(each, discord.SelectMenu):
                options = tuple(
                    MenuOption(one.label, one.value, one.description or "") for one in each.options
                )
                menus.append(Menu(each.placeholder or "", each.custom_id, options, below=bool(buttons)))
        return Reply(buttons=tuple(buttons), menus=tuple(menus))

    def controls(self, *, working_on: str | None = None) -> ui.View:
        """Give its controls, to send again. The one that is being worked on, or else the first, says so."""
        now = self.rewritten_as or self._as_sent()
        custom_ids = [each.custom_id for each in now.buttons] + [each.custom_id for each in now.menus]
        if working_on is not None and working_on not in custom_ids:
            working_on = next(iter(custom_ids), None)

        def marked(control: _Control) -> _Control:
            return replace(control, label=WORKING) if control.custom_id == working_on else control

        return message_view(tuple(map(marked, now.buttons)), tuple(map(marked, now.menus)))


_in_use: WeakValueDictionary[int, Source] = WeakValueDictionary()


def source_of(interaction: discord.Interaction) -> Source | None:
    """The message that an interaction came from, or None for a command."""
    message = interaction.message
    return _in_use.setdefault(message.id, Source(message)) if message else None
