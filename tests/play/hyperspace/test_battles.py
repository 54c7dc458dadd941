import pytest


async def test_a_secret_battle_is_resumed_only_once_posted(gm, player):
    battle = await gm("/hyperspace secret:True")
    assert "no battle" in await player.refused("/hyperspace resume:True")
    assert "from a secret" in await battle.click("Post")
    await battle.refuses("Post")
    assert not (await player("/hyperspace resume:True")).private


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
