import asyncio

import pytest

from bot.chat.messages import message
from bot.wilderness import store as regions


async def test_the_day_is_the_partys_whichever_card_ends_it(gm, moor):
    await gm(
        "/region set name:Dunes",
        "/table set name:Hot entries:Scorpions",
        "/table attach table:Hot on:new-day where:Dunes",
        "/travel to:Dunes",
    )
    assert "Scorpions" in (await moor.click("Next day")).aside
    assert "The party itself is in Dunes" in await moor.click("N")


async def test_the_six_ways_lie_as_a_compass_in_discord(gm, moor):
    for card in (moor, await moor.click("GM view"), await gm("/region set name:Fen")):
        rows = message(card.message.reply)["view"].to_components()
        assert [[each["label"] for each in row["components"][:3]] for row in rows[:2]] == [
            ["NW", "N", "NE"],
            ["SW", "S", "SE"],
        ]


@pytest.mark.parametrize("line", ["/weather region:Moor", "/wilderness check what:all region:Moor"])
async def test_days_may_pass_at_any_moment_of_a_look(table, gm, player, monkeypatch, line):
    await gm("/region set name:Moor", "/date advance:7")
    catch_up = regions.catch_up

    async def a_week_late(scope, region_id):
        monkeypatch.undo()
        await scope.sql.run("UPDATE parties SET day = day + 7")
        return await catch_up(scope, region_id)

    monkeypatch.setattr(regions, "catch_up", a_week_late)
    await player(line)
    for _ in range(10):
        await asyncio.gather(player(line), gm("/date advance:7"), table.other_player(line))
    assert "Day 85" in await player("/weather region:Moor")


async def test_a_worlds_ground_has_its_own_encounters(gm, player):
    await gm(
        "/system add name:Regina uwp:A788899-C",
        "/travel to:Regina",
        "/table set name:Beasts entries:A tree kraken public:True",
        "/table attach table:Beasts on:explore chance:1 in 6",
        "/wilderness explore region:Regina",
    )
    assert "A tree kraken" in await player("/weather", "Encounter", "Roll again")
