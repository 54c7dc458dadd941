"""The adapter, in process, under simcord: threads, roles, forms, deferring and errors."""

import asyncio
import logging
import re

import discord
import pytest
import simcord

from bot.app.client import Navcomp
from bot.app.settings import Settings
from bot.chat import exchange
from bot.play.dice import roll as rolling


@pytest.fixture
async def env(tmp_path, workers):
    bot = Navcomp(Settings(database=tmp_path / "navcomp.db", warm_worker=False, _env_file=None), workers)
    env = simcord.Env(bot, shard_count=2, settle_timeout=30)
    await env.start()
    try:
        guild = env.create_guild()
        env.channel = guild.create_text_channel("table", category=guild.create_category("games"))
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        env.referees = guild.create_role("Referees")
        env.gm = guild.add_member(env.create_user("gm"), roles=[admins])
        env.deputy = guild.add_member(env.create_user("deputy"), roles=[env.referees])
        env.player = guild.add_member(env.create_user("_player_"))
        yield env
    finally:
        await env.shutdown()
        await bot.release()  # simcord never closes the bot, and an open connection would hang the exit
    env.raise_errors()


async def test_roles_forms_and_private_replies(env):
    await env.gm.slash(env.channel, "system add", name="Haven")
    await env.gm.slash(env.channel, "campaign gm", role=env.referees)
    card = (await env.player.slash(env.channel, "system show", system="haven")).response
    assert not card.ephemeral
    assert "Only a GM" in (await env.player.click(card, label="GM view")).response.content
    secret = (await env.deputy.click(card, label="GM view")).response
    assert secret.ephemeral
    edited = await env.deputy.submit_modal(await env.deputy.click(secret, label="Edit"), {"gm_notes": "Cult"})
    assert (edited.response.id, "Cult" in edited.response.content) == (secret.id, True)
    assert await env.player.autocomplete(env.channel, "system show", "system", "ha") == [
        {"name": "Haven", "value": "Haven"}
    ]


async def test_a_thread_follows_its_channels_category(env):
    for name in ("Default", "Category"):
        await env.gm.slash(env.guild.create_text_channel(name), "campaign create", name=name)
    await env.gm.slash(env.channel, "campaign use", name="Category", scope="category")
    thread = type(env.channel)(env, env.guild, env.backend.create_thread(env.channel.id, "side", env.gm.id))
    await env.settle()
    assert "## Category" in (await env.player.slash(thread, "campaign show")).response.content


async def test_a_private_reply_never_rewrites_a_public_message(env):
    await env.gm.slash(env.channel, "sector create", name="Reach", size="quadrant")
    public = (await env.player.slash(env.channel, "sector show")).response
    before = public.content
    clicked = await env.gm.click(public, label="Zoom in")
    zoomed = [clicked.response, *clicked.followups][-1]
    assert zoomed.ephemeral
    assert public.content == before


@pytest.mark.parametrize(
    ("options", "private"),
    [({"dice": "2d1"}, False), ({"dice": "2d1", "secret": True}, True), ({"dice": "2d0"}, True)],
)
async def test_a_slow_command_is_deferred_and_still_reaches_the_right_people(
    env, monkeypatch, options, private
):
    understand = rolling.understand

    async def slowly(*args):
        await asyncio.sleep(0.05)
        return await understand(*args)

    monkeypatch.setattr(exchange, "DEFER_AFTER", 0)
    monkeypatch.setattr(rolling, "understand", slowly)
    result = await env.player.slash(env.channel, "roll", **options)
    assert result.response.ephemeral
    answer = [result.response, *result.followups][-1]
    assert answer.ephemeral == private
    assert re.search(r"(?s)\\_player\\_.*= \*\*2\*\*|sides", answer.content)


async def test_an_unexpected_error_gets_an_apology_whose_reference_is_in_the_log(env, monkeypatch, caplog):
    roll = (await env.player.slash(env.channel, "roll", dice="1d6")).response
    monkeypatch.setattr(rolling, "throw", lambda *_, **__: {}["private detail"])
    with caplog.at_level(logging.ERROR):
        results = [
            await env.player.slash(env.channel, "roll", dice="1d6"),
            await env.player.click(roll, label="Roll again"),
        ]
    for result in results:
        assert result.response.ephemeral
        assert "private detail" not in result.response.content
        assert re.search("`(.*)`", result.response.content)[1] in caplog.text


async def test_a_menu(env):
    start = (await env.player.slash(env.channel, "help")).response
    chosen = (await env.player.select(start, ["weather"], custom_id="nc1:help")).response
    assert (chosen.id, chosen.ephemeral) == (start.id, True)
    assert chosen.content.startswith("## Wilderness and weather")
