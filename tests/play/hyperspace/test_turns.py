import asyncio
import io

import pytest
from PIL import Image

from tests.samples.battles import edited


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


async def test_two_pairs_play_eight_turns_in_one_channel_through_a_restart(table):
    pairs = {"Coriana": [table.person(21), table.person(22)], "Gorash": [table.person(23), table.person(24)]}
    said = [
        await first(f"/hyperspace name:{name} opponent:{other.caller.user_id} rolls:1 1 16 1 3 3")
        for name, (first, other) in pairs.items()
    ]
    for turn in range(2, 9):
        if turn == 5:
            await table.restart()
        for (name, pair), strangers in zip(pairs.items(), reversed(pairs.values()), strict=True):
            mover = pair[turn % 2]
            battle = await mover(
                "/hyperspace resume:True" if turn % 3 else f"/hyperspace name:{name.upper()}"
            )
            await battle.refuses("Next turn", by=strangers[0])
            await battle.refuses("Edit terrain", by=strangers[1])
            said.append(moved := await battle.click("Next turn"))
            assert (f"{name}, turn {turn}" in moved, f"Moved on by {mover.caller.name}" in moved) == (
                True,
                True,
            )
            assert (moved.in_place, moved.private) == (False, False)
    assert sum("line of sight" in each for each in said) == 2
    assert "Stepped back by User11" in await said[-1].click("Back", by=table.gm)
    assert await pairs["Coriana"][1].offered("/hyperspace name:") == ["Coriana", "Gorash"]
    assert await table.person(21, channel_id=101).offered("/hyperspace name:") == []


async def test_two_players_who_tap_at_once_advance_one_turn(table, player):
    battle = await player("/hyperspace name:Duel opponent:13")
    taps = await asyncio.gather(
        battle.try_click("Next turn"), battle.try_click("Next turn", by=table.other_player)
    )
    assert sorted(tap.failed for tap in taps) == [False, True]
    assert "turn 2" in await player("/hyperspace name:Duel")


async def test_a_public_battle_changes_only_in_public(table, player):
    await player("/hyperspace")
    copy = await player("/hyperspace resume:True secret:True")
    for changed in (await edited(player, copy, "Rapid: none, turns 1-9"), await copy.click("Next turn")):
        assert (changed.private, changed.in_place, "by User12" in changed) == (False, False, True)
    secret = await player("/hyperspace name:Ambush secret:True", "Next turn")
    assert (secret.private, secret.in_place) == (True, True)
    assert await table.other_player.offered("/hyperspace name:") == []


@pytest.mark.parametrize(("width", "size", "hex_size"), [(5, (480, 572), 104), (50, (2265, 286), 52)])
async def test_the_bare_board_is_the_size_that_it_says(table, player, width, size, hex_size):
    light = await (await player(f"/hyperspace width:{width} height:5 blank:True")).click(
        "Export", by=table.other_player
    )
    assert ("{}×{} px".format(*size) in light, f"{hex_size} px from flat" in light, light.private) == (
        True,
        True,
        True,
    )
    for board, corner in ((light, 255), (await light.click("Transparent"), 0)):
        image = Image.open(io.BytesIO(await board.png())).convert("RGBA")
        assert (image.size, image.getpixel((0, 0))[3]) == (size, corner)


async def test_its_players_delete_a_battle(table, gm, player):
    card = await player("/hyperspace name:Duel opponent:13")
    await card.refuses("Delete", by=gm)
    question = await card.click("Delete", by=table.other_player)
    await player("/hyperspace name:Duel resume:True")
    deleted = await question.click("Delete")
    assert (deleted.private, "User13 deleted the battle Duel" in deleted) == (False, True)
    await player.refused("/hyperspace name:Duel resume:True")
    assert await player.offered("/hyperspace name:") == []
