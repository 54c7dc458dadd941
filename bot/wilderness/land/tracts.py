"""Stretches of country, each with its own ratings, its locale and its answers to the source's checks."""

from dataclasses import dataclass, field

from bot.dice.source import DiceSource
from bot.hexes import Hex
from bot.wilderness.ground import ENTRANCE
from bot.wilderness.land.fields import CELL_OF, CELLS, spread, turned
from bot.wilderness.rules import SHIFT, TERRAIN, TERRAINS, Ratings, check, held, says_yes

_CHECKS = ("river", "lake", "pass", "glacier")
_SHIFT_DICE = {"climate": "1d6", "biome": "2d6", "elevation": "2d6"}
GREENER = ("Wetter", "Thicker Plants")
_ARID = _HIGH = 6


@dataclass
class Tract:
    heart: int
    ratings: Ratings
    locale: str
    yes: set[str]  # the checks that it passed
    cells: list[int] = field(default_factory=list)


def _hearts_around(heart: Hex) -> list[Hex]:
    """The hearts of the six tracts around one. Three hexes on and two to the right leaves 19 hexes to each."""
    hearts = []
    for way in range(1, 7):
        place = heart
        for turn in (0, 0, 0, 1, 1):
            place = place.step(turned(way, turn))
        hearts.append(place)
    return [place for place in hearts if place in CELL_OF]


def _shifted(dice: DiceSource, known: list[Ratings], usual: Ratings) -> Ratings:
    """Shift each rating from a neighbour's, with a modifier that pulls it towards the region's."""
    found = {}
    for column, table in _SHIFT_DICE.items():
        before = getattr(dice.pick(known), column)
        found[column] = held(
            before + dice.look_up(SHIFT[table], column, 2 * (getattr(usual, column) - before))
        )
    return Ratings(**found)


def _as_its_locale(ratings: Ratings, locale: str) -> Ratings:
    """Apply a locale. In a desert, a greener tract is a belt of scrub; on the heights, it is a valley."""
    biome, elevation = ratings.biome + (locale == "Sandy"), ratings.elevation + (locale == "Higher Ground")
    if locale in GREENER:
        biome = 4 if biome >= _ARID else biome - 1
    if locale in ("Lower Ground", *GREENER) and elevation >= _HIGH:
        elevation -= 4
    elif locale == "Lower Ground":
        elevation -= 1
    return Ratings(ratings.climate, held(biome), held(elevation))


def throw_tracts(dice: DiceSource, start: Ratings) -> list[Tract]:
    """Throw the tracts, outwards from the entrance. The six around it all differ, and one has mountains."""
    usual = start.as_the_climate_allows()
    others = [name for name in TERRAINS if name not in ("Flat", "Mountain", "Thicker Plants")]
    first_ring = ["Mountain", "Thicker Plants", *(others.pop(dice.below(len(others))) for _ in range(4))]
    lies, tracts, hearts = {ENTRANCE: usual}, [], [ENTRANCE]
    for heart in hearts:
        around, locale = _hearts_around(heart), "Flat"
        if heart != ENTRANCE:
            locale = (
                first_ring.pop(dice.below(len(first_ring)))
                if first_ring
                else dice.look_up(TERRAIN, "terrain")
            )
            lies[heart] = _shifted(dice, [lies[each] for each in around if each in lies], usual)
        ratings = _as_its_locale(lies[heart], locale)
        yes = {what for what in _CHECKS if says_yes(dice, check(what, ratings))}
        tracts.append(Tract(CELL_OF[heart], ratings, locale, yes))
        hearts += [each for each in around if each not in lies and each not in hearts[len(tracts) :]]
    return tracts


def share_out(dice: DiceSource, tracts: list[Tract]) -> list[Tract]:
    """Give each tract its cells, with ragged borders. Gives each cell's tract."""
    tract_of = {tract.heart: tract for tract in tracts}
    for cell, before in spread(tract_of, dice.faces(len(CELLS), 100), adding_up=True).items():
        tract_of[cell] = tract_of[before]
        tract_of[cell].cells.append(cell)
    return [tract_of[cell] for cell in CELLS]
