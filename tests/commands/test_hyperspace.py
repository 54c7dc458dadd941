import asyncio

import pytest

from tests.rules.edges import edges

DIRECTIONS = """1 direction 1 to direction 4; 2 direction 4 to direction 1; 3 direction 2 to direction 5
4 direction 5 to direction 2; 5 direction 3 to direction 6; 6 direction 6 to direction 3; 7 left to right; 8 right to left"""
ORIENTATIONS = """1-2 direction 1 to direction 4; 3-4 direction 2 to direction 5; 5-6 direction 3 to direction 6
7 left to right; 8 right to left"""


@pytest.mark.parametrize(
    ("rolls", "pattern", "printed"),
    [
        ("{}", "Rapid:.. (none|strength)", "1-4 none; 5-20 strength"),
        ("5 {}", "Rapid.*from (.*)", DIRECTIONS),
        (
            "5 1 {}",
            r"strength (\d+)",
            "1-3 1; 4-6 2; 7-9 3; 10-11 4; 12-13 5; 14-15 6; 16-17 7; 18 8; 19 9; 20 10",
        ),
        ("5 9 10 9 1 {} 1", r"Rapid.*through turn (\d)", "1 1; 3 3"),
        ("5 10 1 {}", r"Rapid.*through turn (\d)", "20 1"),
        ("1 {}", r"Waveforms?(:.. none| \d)", "1-10 :** none; 11-18 1; 19 2"),
        ("1 20 {}", r"Waveform (\d)", "1 1; 2 2; 3 3"),
        ("1 11 {}", "Waveform 1.*from (.*)", ORIENTATIONS),
        ("1 11 9 1 {}", r"(\d+) hexes each way", "2 2; 20 20"),
        ("1 11 10 9 1 {}", r"(\d+) hexes each way", "2 2; 12 12"),
        (
            "1 1 {}",
            r"(Whirlpools?:.. (?:none)?)",
            "1-15 Whirlpools:** none; 16-19 Whirlpool:**; 20 Whirlpools:**",
        ),
        ("1 1 16 {}", r"`, (\w+wise)", "1-4 clockwise; 5-8 counterclockwise"),
        ("1 1 16 {} 1 2", "through turn 2, then (.*)", "9 switches; 10 dissipates"),
    ],
)
async def test_every_chart(player, rolls, pattern, printed):
    for throw, result in edges(printed):
        assert (await player(f"/hyperspace rolls:{rolls.format(throw)}")).match(pattern)[-1].strip() == result


@pytest.mark.parametrize(
    ("rolls", "ends"),
    [
        ("1 7 12", "0701 to 0730"),
        ("7 43 7 31 12", "0112 to 4212"),  # 43 and 31 are off the map, and thrown again
        ("8 7 12", "4212 to 0112"),
        ("10 3 2 7 12", "0911 to 0513"),
        ("10 5 3 2 2", "0504 to 0102"),
    ],
)
async def test_a_waveforms_end_hexes(player, rolls, ends):
    assert ends in await player(f"/hyperspace rolls:1 11 {rolls} 1")


async def test_two_whirlpools_never_share_a_hex(player):
    assert "0303 and 0304" in await player("/hyperspace rolls:1 1 20 1 3 3 3 3 3 4")


async def test_timed_terrain_changes_on_exactly_its_turn_through_a_restart(table, gm):
    first = await gm("/hyperspace rolls:5 9 1 2 20 1 16 9 1 3 7 12")  # a rapid for 2 turns, a whirlpool for 3
    second = await first.click("Next turn")
    assert second.in_place
    assert "Nothing changed" in second
    assert "strength 10" in second
    await table.restart()
    third = await second.click("Next turn")
    assert "The rapid ended" in third
    assert ", clockwise" in third
    fourth = await third.click("Next turn")
    assert "switched to counterclockwise" in fourth
    back = await (await fourth.click("Back")).click("Back")
    assert back.text == second.text
    assert (await back.click("Next turn")).text == third.text
    await table.restart()
    assert (await table.player("/hyperspace resume:True")).text == third.text


async def test_a_whirlpool_dissipates_and_the_map_is_redrawn(gm):
    first = await gm("/hyperspace width:5 height:5 rolls:1 1 16 10 1 1 3 3")
    assert "line of sight" in first
    second = await first.click("Next turn")
    assert "dissipated" in second
    assert "line of sight" not in second
    assert await first.png() != await second.png()


async def test_a_double_click_or_a_strangers_advances_nothing(table, gm, player):
    await gm("/campaign create name:War")
    battle = await player("/hyperspace")
    await battle.refuses("Next turn", by=table.other_player)
    clicks = await asyncio.gather(battle.try_click("Next turn"), battle.try_click("Next turn", by=gm))
    assert sorted(click.failed for click in clicks) == [False, True]
    assert "turn 2" in await player("/hyperspace resume:True")


async def test_a_secret_battle_is_resumed_only_once_posted(gm, player):
    battle = await gm("/hyperspace secret:True")
    assert "no battle" in await player.refused("/hyperspace resume:True")
    assert "from a secret" in await battle.click("Post")
    await battle.refuses("Post")
    assert not (await player("/hyperspace resume:True")).private


async def test_buttons_expire_90_days_after_their_last_use(table, gm):
    async def days_pass(days):
        async with table.db.transaction() as sql:
            await sql.run("UPDATE results SET used_at = used_at - ?", days * 86_400)

    battle = await gm("/hyperspace")
    for _ in range(2):
        await days_pass(89)
        await battle.click("Show rolls")
    await days_pass(91)
    assert "expire 90 days" in await battle.refuses("Next turn")
