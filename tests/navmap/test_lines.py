from dataclasses import replace

import pytest

from bot.dice.source import DiceSource
from bot.navmap import lines
from bot.navmap.facilities import FACILITIES, chosen
from bot.navmap.model import Point
from bot.navmap.rules import roll_jumps, roll_the_rest
from bot.starmap.model import Exit
from bot.world.model import World


@pytest.mark.parametrize("seed", range(40))
def test_a_maps_lines_read_back_as_that_map(seed):
    dice, exits = DiceSource(str(seed)), [Exit(1, 1, "Troy", False), Exit(2, 2, "War: a, b", True)]
    rolled = roll_the_rest(
        dice, roll_jumps(dice, exits, 3, 2), "Aa; bb", capital=seed % 2, world=World("A000899-A")
    )
    points = [replace(point, id=n) for n, point in enumerate(rolled, 1)]
    # So that each is really read.
    retyped = "\n".join(f"{line}," for line in lines.written(points).splitlines())
    assert set(lines.read(retyped, points, DiceSource(), FACILITIES)) == set(points)


@pytest.mark.parametrize(
    "line",
    [
        "40x12 Mining Base: Achilles, Bar, Ship Dealer, asteroids",
        "Nav 1 40x12 Achilles, Mining Base · asteroids · Bar, ship",
        "- 1. 40, 12 mining base Achilles; ship dealers; bar; asteroid field",
        "Mining Base: Achilles, 40×12, asteroids, Bar, Ship Dealer",
    ],
)
def test_a_line_as_people_type_it(line):
    (point,) = lines.read(line, [], DiceSource(), FACILITIES)
    assert (point.square, point.base_type, point.name, point.asteroids) == (
        "40x12",
        "Mining Base",
        "Achilles",
        True,
    )
    assert point.facilities == ("Ship Dealer", "Bar")


def test_any_facility_is_taken_and_a_near_miss_is_a_known_one():
    typed = 'Spa, Mercenary Guild, military outpost, "Ship"'
    assert chosen(typed, FACILITIES) == ("Mercenaries Guild", "Spa", "military outpost", "Ship")


def test_more_hidden_points_than_there_are_letters_each_keep_their_line():
    points = [Point("nav" if n < 24 else "jump", n, n, hidden=True, id=1 + n) for n in range(26)]
    written = lines.written(points).splitlines()
    assert [line.split()[0] for line in written[-3:]] == ["Z", "AA", "BB"]
    retyped = "\n".join(f"{line}," for line in written)
    assert lines.read(retyped, points, DiceSource(), FACILITIES) == points
