import pytest

from tests.rigs.tracing import Tracing
from tests.samples.battles import edited


async def test_a_scenarios_terrain(player):
    blank = await player("/hyperspace name:Set piece blank:True")
    assert (blank.match("none"), "edited" in blank) == (["none"] * 3, False)
    battle = await edited(
        player,
        blank,
        "- RAPID strength 3, 4 to 1, turns 2–3\r\nrapid: none\n\nWaveform 1: 712 from 5->2, 2 hexes each way # the trap\n"
        "Whirlpool at 3008, anti-clockwise\nwhirlpool: 0525, clockwise, for 1 turn, then dissipates.",
    )
    assert all(
        each in battle for each in ("Rapid: none, through turn 1", "0513 to 0911", "edited", "line of sight")
    )
    battle = await battle.click("Next turn")
    assert "A rapid has begun. The whirlpool at 0525 dissipated." in battle
    assert "strength 3, from direction 4 to direction 1" in battle
    assert "3008, counterclockwise" in battle
    assert "none follows it" in await (await battle.click("Next turn")).click("Next turn")
    assert await battle.png()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Nebula 0101", "Start it with"),
        ("Omega: 4301", "off the map"),
        ("Omega: 0202, facing 7", "from 1 to 6"),
        ("Rapid: 1 to 4", "a strength"),
        ("Rapid: strength 2, 1 to 3", "opposite 4"),
        ("Rapid: strength 2, 1 to 4, turns 3-2", "last turn"),
        ("Rapid: strength 2, 1 to 4, until turn 3", "either side"),
        ("Waveform: 2015, left to right, 7 hexes", "each way"),
        ("Waveform: 4301, left to right", "off the map"),
        ("Waveform: 0101 0202, left to right", "0202"),
        ("Waveform: 0101, 1 to 4, turns 1-2", "whole battle"),
        ("Whirlpool: 0101, clockwise", "already has"),
        ("Whirlpool: 0202, clockwise, through turn 2", "then switches"),
    ],
)
async def test_a_wrong_line_is_named_and_what_was_typed_is_kept(player, line, cause):
    battle, typed = await player("/hyperspace"), f"Whirlpool: 0101, clockwise\n{line}"
    refusal = await edited(player, battle, typed)
    assert (refusal.failed, "Line 2" in refusal, cause in refusal) == (True, True, True)
    assert (await refusal.click("Try again")).form.fields[0].value == typed
    assert "edited" not in await player("/hyperspace resume:True")


async def test_a_form_that_was_open_during_anothers_edit_saves_nothing(table, player):
    battle = await player("/hyperspace opponent:13")
    form = (await battle.click("Edit terrain")).form
    await edited(table.other_player, battle, "Whirlpool: 0101, clockwise")
    assert "changed while" in await player.sends(form.custom_id, {"terrain": ""})


async def test_terrain_that_is_added_in_a_battle_counts_from_now(player):
    battle = await edited(
        player,
        await player("/hyperspace blank:True", *["Next turn"] * 3),
        "Rapid: strength: 5, from 1 to 4, 2 turns\nWaveform #1: 2015, left to right\n"
        "Whirlpools: 0505 and 0606, clockwise, for 2 turns, then dissipates\nWhirlpool: 0707, clockwise, switches on turn 6",
    )
    assert battle.match(r"(?m)^\*\*.*through turn (.)") == ["5", "5", "5"]
    assert all(each in battle for each in ("strength 5", "0505 and 0606", "0707, clockwise", "origin 2015"))


async def test_markers_stay_where_they_are_put(player):
    typed = "Omega: 1204, facing 3, speed 6\nRapid Dawn: at 303 Facing 1\n_Beacon_: 1808"
    battle = await (await edited(player, await player("/hyperspace blank:True"), typed)).click("Next turn")
    assert "Omega 1204, facing 3, speed 6 · Rapid Dawn 0303, facing 1" in battle
    assert (
        "Rapid Dawn: 0303, facing 1\n_Beacon_: 1808"
        in (await battle.click("Edit terrain")).form.fields[0].value
    )
    for picture in (battle.picture, (await battle.click("Export")).picture):
        drawn = {text for text, _, _ in picture.artist(picture.subject, Tracing).texts}
        assert drawn >= {"Omega", "Rapid Dawn", "_Beacon_", *"123456"}  # with the rose's directions
