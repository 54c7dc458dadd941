from types import SimpleNamespace

import discord
import pytest

from bot.chat.controls import message_view
from bot.chat.source import Source
from bot.reply import Button, Menu, MenuOption


@pytest.mark.parametrize("working_on", [None, "north"])
def test_controls_that_are_sent_again_keep_their_rows(working_on):
    options = (MenuOption("One", "1"),)
    menus = (Menu("Jump", "jump", options), Menu("More…", "more", options, below=True))
    sent = message_view((Button("N", "north"),), menus).to_components()
    source = Source(SimpleNamespace(components=[discord.ActionRow(row) for row in sent]))
    rows = source.controls(working_on=working_on).to_components()
    assert [row["components"][0]["custom_id"] for row in rows] == ["jump", "north", "more"]
