import hashlib

import pytest

from bot.wilderness.ground import ENTRANCE
from bot.wilderness.land.recipe import Recipe
from bot.wilderness.rules import Ratings
from tests.samples.land import STARTS, faults, ground_of, land_of


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_the_land_is_one_that_a_referee_would_believe(start):
    assert faults(Recipe("1", start)) == []


def test_version_1_never_changes():
    """Saved regions keep only their recipes. This digest is of the land as it was first released."""
    digest = hashlib.sha256()
    for recipe in (
        Recipe("1", STARTS[0]),
        Recipe("1", STARTS[3]),
        Recipe("1", STARTS[5]),
        Recipe("2", STARTS[4], ("plants", "thaw")),
        Recipe("3", Ratings(7, 6, 2), ("plants", "thaw")),
        Recipe("3", STARTS[1], ("mainland",)),
    ):
        land = land_of(recipe)
        digest.update(
            land.plots + " ".join(f"{place} {name}" for place, name in sorted(land.names.items())).encode()
        )
    assert digest.hexdigest()[:16] == "30cacbaae7584dd8"


@pytest.mark.parametrize(
    ("lacks", "terrains"),
    [
        (("plants", "water", "thaw", "people"), {"desert", "hills", "mountains"}),
        (("plants", "thaw", "people"), {"desert", "hills", "mountains", "ice"}),
    ],
)
def test_a_dead_world_has_no_plants_rivers_or_settlements(lacks, terrains):
    hexes = ground_of(Recipe("1", Ratings(4, 2, 1), lacks)).values()
    assert {each.terrain for each in hexes} == terrains
    assert not any(each.river or each.name or each.landmark == "Settlement" for each in hexes)


def test_ratings_that_make_no_sense_stand_and_the_land_eases_away():
    hexes = ground_of(Recipe("1", Ratings(9, 0, 9)))
    assert hexes[ENTRANCE].ratings == Ratings(9, 0, 9)
    assert all(each.biome >= 5 for place, each in hexes.items() if place != ENTRANCE)


@pytest.mark.parametrize("seed", "123")
def test_an_ocean_world_has_islands_and_an_ice_capped_one_has_ice(seed):
    islands = ground_of(Recipe(seed, Ratings(4, 2, 2), ("mainland",)))
    assert sum(each.terrain == "sea" for each in islands.values()) > 0.85 * len(islands)
    assert "sea" in {islands[place].terrain for place in ENTRANCE.within(5)}
    assert "sea" not in {islands[place].terrain for place in ENTRANCE.within(2)}
    capped = ground_of(Recipe(seed, Ratings(7, 6, 2), ("plants", "thaw")))
    assert sum(each.terrain == "ice" for each in capped.values()) > len(capped) / 2
