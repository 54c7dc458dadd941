import asyncio

from tests.rigs.table import forget_passing_days
from tests.samples.weather import days_in


async def test_the_calendar(table, gm, player):
    await gm("/region set name:Moor")
    card = await player("/weather region:moor")
    forecast = days_in((await card.click("GM view", by=gm)).alt)
    assert days_in(card.text) == forecast[:1]
    await card.refuses("Next day")
    await card.refuses("Explore")
    first_throws = (await card.click("Show rolls", by=gm)).text
    for day in range(2, 9):
        clicks = await asyncio.gather(card.try_click("Next day", by=gm), card.try_click("Next day", by=gm))
        (card,) = (click for click in clicks if not click.failed)
        assert f"Day {day}:" in card
        assert day == 8 or days_in(card.text) == [forecast[day - 1]]
    assert (await card.click("Show rolls")).match("Temperature shift|Day 14, fog") == [
        "Temperature shift",
        "Day 14, fog",
    ]
    assert "Day 14" not in first_throws
    assert len((await gm("/campaign log")).match("\n- Passed 1 day")) == 7
    await gm(*["/campaign undo"] * 8, *["/campaign redo"] * 8)
    assert (await player("/weather region:Moor")).text == card.text


async def test_own_dice_ask_before_replacing_a_week_in_play(gm):
    card = await gm("/region set name:Moor climate:4 biome:4 elevation:2 rolls:10 10 9 9 9 9")
    assert card.private
    await card.click("Next day")
    question = await gm("/weather region:Moor rolls:10 10 9 0 9 0")
    again = await question.click("Roll again")
    assert "Day 2: dry" in again
    assert "rain" in days_in(again.alt)[0].conditions


async def test_a_saved_system_is_a_region(gm, player):
    await gm(
        "/system add name:Sea uwp:A788899-A",
        "/system add name:Rock uwp:A210899-A",
        "/system add name:Dune uwp:A760899-A",
    )
    assert "Unsaved" in await player("/weather region:Sea")
    assert "Temperate (4) · Biome: Forest (2) · Elevation: Low (2)" in await gm(
        "/weather region:Sea", "GM view"
    )
    assert "no weather" in await gm("/weather region:Rock")
    assert "Day 1: dry" in await gm("/weather region:Dune rolls:10 3 9 9")
    await gm("/region delete name:Sea", "Delete")
    assert "Sea ·" not in await gm("/region list")


async def test_undoing_a_region_edit_mends_a_week_thrown_since(table, gm):
    card = await gm("/region set name:Moor climate:0", "/region set name:Moor climate:9 season:winter")
    for _ in range(7):
        await card.click("Post")  # each day can be posted, though the message and its button are the same
        card = await card.click("Next day")
    await forget_passing_days(table)
    await gm("/campaign undo")
    card = await gm("/weather region:Moor")
    assert "Day 8" in card
    assert int(card.match(r"(-?\d+) °C")[0]) >= 19
