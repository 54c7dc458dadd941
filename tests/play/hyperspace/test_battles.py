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


async def test_a_name_that_is_taken_starts_nothing(table, player):
    await player("/hyperspace name:Duel opponent:13")
    for options, cause in (
        ("width:9", "already has a battle"),
        ("opponent:12", "other player"),
    ):
        assert cause in await player.refused(f"/hyperspace name:Duel {options}")
    assert "two players" in await table.other_player.refused("/hyperspace name:Duel opponent:14")
    await (await player("/hyperspace name:Duel opponent:14")).refuses("Next turn", by=table.other_player)
    assert "Duel" in await player.refused("/hyperspace name:Duell resume:True")


async def test_a_public_battle_changes_only_in_public(table, player):
    await player("/hyperspace")
    copy = await player("/hyperspace resume:True secret:True")
    for changed in (await edited(player, copy, "Rapid: none, turns 1-9"), await copy.click("Next turn")):
        assert (changed.private, changed.in_place, "by User12" in changed) == (False, False, True)
    secret = await player("/hyperspace name:Ambush secret:True", "Next turn")
    assert (secret.private, secret.in_place) == (True, True)
    assert await table.other_player.offered("/hyperspace name:") == []


@pytest.mark.parametrize(("leaves", "stays"), [(12, 13), (13, 12)])
async def test_an_erasure_leaves_the_battle_to_the_other_player(table, player, leaves, stays):
    await player("/hyperspace name:Duel opponent:13", "/hyperspace name:Alone")
    await table.person(leaves)("/privacy", "Erase my data")
    battle = await table.person(stays)("/hyperspace name:Duel resume:True")
    battle = await battle.click("Next turn")
    assert "turn 2" in battle
    await battle.refuses("Next turn", by=table.person(leaves))
    rows = await table.db.reader.all(
        "SELECT user_id, name, first_name, opponent_id, opponent_name FROM battles JOIN results ON id = result_id"
    )
    assert (str(leaves) in str([tuple(row) for row in rows]), len(rows)) == (False, 1 + (stays == 12))
    await table.person(stays)("/hyperspace name:Duel opponent:14")
    await battle.click("Next turn", by=table.person(14))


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


async def test_an_edit_of_a_battles_future_is_spelled_out_for_the_other_player(table, player):
    await player("/hyperspace opponent:13 blank:True", "Edit terrain")
    edited = await player("terrain:Rapid: strength 9, from 1 to 4, turns 5-6")
    assert (edited.private, edited.in_place, "Edited by User12" in edited) == (False, False, True)
    change = (
        "added “Rapid: none, turns 1-4” and “Rapid: strength 9, from direction 1 to direction 4, turns 5-6”"
    )
    assert change in await table.other_player("/hyperspace resume:True")
    later = await table.other_player("Next turn", "Next turn")
    assert (change in later, change in await later.click("Show rolls")) == (False, True)


async def test_a_new_opponent_is_announced_even_when_asked_for_in_secret(player):
    await player("/hyperspace name:Duel opponent:13")
    changed = await player("/hyperspace name:Duel opponent:14 secret:True")
    assert (changed.private, "the opponent, in place of" in changed) == (False, True)


async def test_roll_again_until_the_battle_is_named_or_moved_on(player):
    first = await player("/hyperspace width:10 height:8 rolls:10 3 1")
    assert ("Babylon 5 Wars" in first, "direction 2 ↗ to direction 5 ↙" in first) == (True, True)
    assert "10×8 hexes" in await first.click("Roll again")
    assert "Roll again" not in (await (await first.click("Next turn")).click("Back")).labels
    assert "`/hyperspace`" in await first.refuses("Roll again")
    assert "Roll again" not in (await player("/hyperspace name:Duel")).labels


async def test_a_near_miss_of_a_name_asks(player):
    await player("/hyperspace name:Coriana", "Next turn", "/hyperspace name:Coriana 2")
    question = await player("/hyperspace name:Corianna width:10")
    assert (question.private, "Did you mean Coriana?" in question) == (True, True)
    assert "Coriana, turn 2" in await question.click("Resume Coriana")
    assert "on 10×30 hexes" in await question.click("Start a new one")


async def test_its_players_delete_a_battle(table, gm, player):
    card = await player("/hyperspace name:Duel opponent:13")
    await card.refuses("Delete", by=gm)
    question = await card.click("Delete", by=table.other_player)
    await player("/hyperspace name:Duel resume:True")
    deleted = await question.click("Delete")
    assert (deleted.private, "User13 deleted the battle Duel" in deleted) == (False, True)
    await player.refused("/hyperspace name:Duel resume:True")
    assert await player.offered("/hyperspace name:") == []
