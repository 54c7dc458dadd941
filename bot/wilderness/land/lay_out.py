"""Lays out all of a region, in the order in which each part depends on the last."""

import bisect
import itertools
from collections import Counter

from bot.dice.source import DiceSource
from bot.hexes import opposite
from bot.wilderness.land import cover, landmarks, relief, waters
from bot.wilderness.land.fields import BESIDE, CELL_OF, CELLS, HEXES, HOME, Field, bent_to, smoothed
from bot.wilderness.land.recipe import Land, Plot, Recipe
from bot.wilderness.land.tracts import Tract, share_out, throw_tracts
from bot.wilderness.rules import LANDMARKS

_WIDENS_AT = (1, 10, 45)  # cells of river upstream
_SHORE = 200  # ranges sink into the sea over its last two hexes


def _heights(dice: DiceSource, recipe: Recipe, tract_of: list[Tract], rises: Field, inland: Field) -> Field:
    lie = smoothed([100 * tract.ratings.elevation for tract in tract_of], 2)
    layers = zip(lie, inland, rises, dice.faces(len(CELLS), 50), strict=True)
    height = [min(level, 50 + shore // 3) + rise + luck for level, shore, rise, luck in layers]
    height = bent_to(height, 100 * recipe.start.elevation + 15)
    return [-1 if shore < 0 else max(own, 0) for own, shore in zip(height, inland, strict=True)]


def _add_rivers(plots: list[Plot], rivers: Counter[int], drains_to: dict[int, int]) -> None:
    for cell, upstream in rivers.items():
        below = None if drains_to[cell] == cell else drains_to[cell]  # or else it leaves the map
        way = next(way for way in range(1, 7) if CELL_OF.get(HEXES[cell].step(way)) == below)
        plots[cell] = plots[cell]._replace(flows=way, river_size=bisect.bisect(_WIDENS_AT, upstream))
        if below is not None:
            plots[below] = plots[below]._replace(river_sides=plots[below].river_sides | 1 << opposite(way))


def lay_out(recipe: Recipe) -> Land:
    dice, start = DiceSource(f"land:{recipe.seed}", budget=10**6), recipe.start
    has_water, is_frozen = "water" not in recipe.lacks, "thaw" in recipe.lacks
    tracts = throw_tracts(dice, start)
    tract_of = share_out(dice, tracts)

    crests = relief.raise_ranges(dice, tracts)
    if "mainland" in recipe.lacks:
        inland = relief.on_islands(dice, tracts)
    else:
        inland = relief.from_the_shore(dice, start, tract_of, has_water=has_water)
    sea = {cell for cell in CELLS if inland[cell] < 0}
    rises = relief.relief_of(dice, crests, tract_of)
    rises = [rise * min(max(shore, 0), _SHORE) // _SHORE for rise, shore in zip(rises, inland, strict=True)]
    height = _heights(dice, recipe, tract_of, rises, inland)

    uncut, drains_to, rivers, lakes = height[:], waters.drainage(height, sea), Counter[int](), set[int]()
    if has_water:
        if not is_frozen:
            rivers = waters.cut_rivers(tracts, start.biome, height, rises, sea, drains_to)
        lakes = waters.fill_lakes(tracts, height, sea, drains_to)
    rises = [rise - (before - after) // 2 for rise, before, after in zip(rises, uncut, height, strict=True)]
    watered = {*rivers, *(near for cell in sea | lakes for near in BESIDE[cell])}

    ratings = cover.rate(dice, start, tract_of, height, watered)
    terrain = cover.dry_terrains(recipe, ratings, rises, tract_of, watered)
    if recipe.is_ice_capped:
        terrain = cover.under_an_ice_cap(terrain, tract_of)
    for cell in sea | lakes:
        terrain[cell] = "ice" if is_frozen else "sea" if cell in sea else "lake"
    terrain[HOME] = recipe.entrance().kind
    terrain = cover.without_lone_mountains(terrain)

    plots = [*map(Plot.of, terrain, ratings)]
    _add_rivers(plots, rivers, drains_to)
    for cell in relief.find_passes(tracts, crests, terrain):
        plots[cell] = plots[cell]._replace(has_pass=True)
    marks = landmarks.place_landmarks(dice, terrain, watered, peopled="people" not in recipe.lacks)
    for cell, mark in marks.items():
        plots[cell] = plots[cell]._replace(landmark=LANDMARKS.index(mark) + 1)
    return Land(
        bytes(itertools.chain.from_iterable(plots)), landmarks.name_settlements(dice, marks, {*rivers})
    )
