from dataclasses import replace

import pytest

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.hyperspace import lines
from bot.hyperspace.rules import Marker, blank_battle, go_to_turn, roll_battle


def test_written_terrain_reads_back_the_same_for_every_result_of_the_charts():
    """Each chart's results in turn, with chance for the other charts."""
    orientations = [f"{n}" for n in range(1, 9)] + [f"{first} {n}" for first in (9, 10) for n in range(1, 9)]
    rolls = [
        "1",
        *(
            f"5 {way}{' 3' * way.startswith('9')} {strength}"
            for way in orientations
            for strength in range(1, 21)
        ),
    ]
    rolls += [f"1 {count} {way}" for count in ("11", "19", "20 3") for way in orientations]
    rolls += [
        f"1 11 {first} 1 {extent}" for first, most in ((9, 20), (10, 12)) for extent in range(2, most + 1)
    ]
    rolls += [
        f"1 1 {count} {way}{f' {turns}' * (' ' in way)}"
        for count in (16, 20)
        for way in orientations
        for turns in (1, 2, 3)
    ]
    for number, own in enumerate(rolls):
        dice = DiceSource(str(number), own)
        battle = roll_battle(dice, 42, 30)
        for turn in (1, 9):
            battle = go_to_turn(dice, battle, turn)
            assert lines.read(lines.written(battle), replace(blank_battle(42, 30), turn=turn)) == battle


def test_a_marker_that_is_named_like_terrain_leaves_that_terrains_example():
    battle = lines.read("Rapid Dawn: 1204, near the whirlpool", blank_battle(42, 30))
    starts = [line.partition(":")[0] for line in lines.written(battle).splitlines()]
    assert starts == ["Rapid Dawn", "# Rapid", "# Waveform", "# Whirlpool"]


@pytest.mark.parametrize(
    ("line", "name", "facing", "words"),
    [
        ("Omega: 1204, heading for the gate, facing 3", "Omega", 3, "heading for the gate"),
        ("Omega: 1204, heading 2", "Omega", 2, ""),
        ("Rapid Dawn 2: 1204", "Rapid Dawn 2", None, ""),
    ],
)
def test_a_marker_takes_any_name_and_text(line, name, facing, words):
    battle = lines.read(line, blank_battle(42, 30))
    assert battle.markers == (Marker(name, Hex(12, 4), facing, words),)
    assert lines.read(lines.written(battle), blank_battle(42, 30)) == battle


def test_the_wrong_lines_are_named_at_once():
    with pytest.raises(UserError, match=r"(?s)Line 1,.*1 to 6.*Line 3,.*off the map.*Line 6,.*And 2 more"):
        lines.read("A: 1204, facing 7\nB: 1205" + "\nC: 9999" * 6, blank_battle(42, 30))
