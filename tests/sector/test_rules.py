import pytest

from bot.dice.source import DiceSource
from bot.hexes import Area
from bot.sector.rules import roll_sector, world_hexes
from tests.samples.dice import near


@pytest.mark.parametrize(("density", "faces"), [("rift", 1), ("sparse", 2), ("normal", 3), ("dense", 4)])
def test_densities(density, faces):
    assert (
        world_hexes(DiceSource(rolls="1 2 3 4 5 6"), Area.sized(2, 3).hexes(), density)
        == list(Area.sized(2, 3).hexes())[-faces:]
    )
    assert near(
        len(world_hexes(DiceSource(density), Area.sized(99, 99).hexes(), density)), 99 * 99, faces / 6
    )


def test_the_capital_is_the_best_world_by_starport_then_population():
    systems = roll_sector("sector", "normal", False, "capital", None).systems
    (capital,) = (system.world.profile for system in systems if system.capital)
    assert capital.starport == "A"
    assert capital.population == max(s.world.profile.population for s in systems if s.world.uwp[0] == "A")
