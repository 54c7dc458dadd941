"""Each cell's ratings, and the terrain that they and its relief make of it."""

from functools import cache

from bot.dice.source import DiceSource
from bot.wilderness.land.fields import BESIDE, CELLS, HOME, Field, bent_to, smoothed
from bot.wilderness.land.recipe import Recipe
from bot.wilderness.land.relief import HILLS, MOUNTAINS, PEAKS
from bot.wilderness.land.tracts import GREENER, Tract
from bot.wilderness.rules import SHIFT, Ratings, held
from bot.wilderness.terrain import ARCTIC, cover

_COOLER = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)  # for each elevation
_FOREST, _SCRUB = 2, 5  # biomes
_WARM = 3  # climate
_LOWEST_MOUNTAIN = 4


def _rounded(hundredths: int) -> int:
    return held((hundredths + 50) // 100)


@cache
def _sensible(climate: int, biome: int, elevation: int) -> Ratings:
    return Ratings(climate, biome, elevation).as_the_climate_allows()


def rate(
    dice: DiceSource, start: Ratings, tract_of: list[Tract], height: Field, watered: set[int]
) -> list[Ratings]:
    """Rate each cell. Heights are colder, and ground near water is greener."""
    copses = [SHIFT["1d6"][face + 1] for face in dice.faces(len(CELLS), 6)]  # and clearings
    biomes = smoothed(
        [100 * tract.ratings.biome + 130 * shift for tract, shift in zip(tract_of, copses, strict=True)]
    )
    biomes = bent_to(
        [
            own - own // (3 if own > 100 * _SCRUB else 5) * (cell in watered)
            for cell, own in enumerate(biomes)
        ],
        100 * start.biome,
    )
    climates = bent_to(smoothed([100 * tract.ratings.climate for tract in tract_of], 3), 100 * start.climate)
    has_deserts = start.biome > _SCRUB or (start.biome == _SCRUB and start.climate <= _WARM)
    greenest = 0 if start.climate <= _WARM else _FOREST  # a temperate region has no pockets of jungle
    ratings = []
    for cell, tract in enumerate(tract_of):
        biome, climate, elevation = (_rounded(field[cell]) for field in (biomes, climates, height))
        cold = max(climate + _COOLER[elevation] - _COOLER[start.elevation], start.climate - 1)
        driest = 9 if has_deserts and tract.locale not in GREENER else _SCRUB
        ratings.append(_sensible(held(cold), min(max(biome, greenest), driest), elevation))
    ratings[HOME] = start
    return ratings


def _terrain(ratings: Ratings, relief: int, lacks: tuple[str, ...], *, boggy: bool, glacial: bool) -> str:
    if glacial and (
        ratings.climate >= ARCTIC if relief >= PEAKS else ratings.climate > ARCTIC and relief < HILLS
    ):
        return "ice"
    if relief >= HILLS:
        return "mountains" if relief >= MOUNTAINS and ratings.elevation >= _LOWEST_MOUNTAIN else "hills"
    plants = cover(ratings, barren="plants" in lacks)
    return "swamp" if boggy and plants not in ("scrub", "desert", "tundra") else plants


def dry_terrains(
    recipe: Recipe, ratings: list[Ratings], relief: Field, tract_of: list[Tract], watered: set[int]
) -> list[str]:
    is_wet = "water" not in recipe.lacks
    bog = smoothed(
        [100 * (tract.locale == "Wetter") + 30 * (cell in watered) for cell, tract in enumerate(tract_of)]
    )
    frost = smoothed(
        [
            100 * ("glacier" in tract.yes and tract.locale not in (*GREENER, "Lower Ground"))
            for tract in tract_of
        ]
    )
    return [
        _terrain(
            ratings[cell],
            relief[cell],
            recipe.lacks,
            boggy=is_wet and bog[cell] > 75,
            glacial=is_wet and frost[cell] > 50 and cell not in watered,
        )
        for cell in CELLS
    ]


def under_an_ice_cap(terrain: list[str], tract_of: list[Tract]) -> list[str]:
    """Cover the level ground with ice, but for the sandy tracts."""
    return [
        "ice" if own == "desert" and tract.locale != "Sandy" else own
        for own, tract in zip(terrain, tract_of, strict=True)
    ]


def without_lone_mountains(terrain: list[str]) -> list[str]:
    return [
        "hills" if own == "mountains" and all(terrain[cell] != own for cell in near) else own
        for own, near in zip(terrain, BESIDE, strict=True)
    ]
