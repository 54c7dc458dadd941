"""Talysman's Last-Minute Wilderness: ratings, checks, shifts and the Locale Table."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from bot.dice.source import DiceSource
from bot.dice.table import D6, D10_FROM_0, THREE_D6, TWO_D6, Table
from bot.errors import UserError, check_range
from bot.world.model import World

Column = Literal["climate", "elevation", "biome"]
Direction = Literal["high", "low"]
ShiftDice = Literal["1d6", "2d6", "3d6"]
CheckName = Literal[
    "river", "biome-shift", "glacier", "fog", "pass", "lake", "dig", "precipitation", "all", "custom"
]
CHECKS: tuple[str, ...] = tuple(name for name in get_args(CheckName) if name not in ("all", "custom"))

TREELINE, _TREELINE_BIOME = 7, 5
_LEAST_BIOME = (0, 0, 0, 0, 2, 2, 2, 5, 5, 5)  # for each climate
_HOTHOUSES = (11, 12)  # corrosive and insidious atmospheres
_CLIMATE_OF_CODE = {"Ic": 7, "Fr": 7, "Co": 6, "Tu": 6, "Ho": 1, "Tr": 1}


def _territory(*names: str) -> Table[str]:
    return Table(D10_FROM_0, dict(zip([(0, 1), 2, 3, 4, 5, 6, (7, 9)], names, strict=True)))


TERRITORY = {
    "climate": _territory("Tropic", "Subtropic", "Warm", "Temperate", "Cool", "Subarctic", "Arctic"),
    "elevation": _territory("Sea level", "Low", "600 ft", "1,200 ft", "2,500 ft", "5,000 ft", "Treeline"),
    "biome": _territory("Jungle", "Forest", "Light Woods", "Prairie", "Thin/Scrub", "Arid", "Very Arid"),
}
TERRAIN = Table.of(
    D10_FROM_0,
    "Rocky",
    "Cliff/Canyon",
    "Wetter",
    "Thicker Plants",
    "Flat",
    "Lower Ground",
    "Sandy",
    "Mountain",
    "Higher Ground",
    "Rolling Hills",
)
LANDMARK = Table.of(
    D10_FROM_0,
    "Rubble",
    "Boulders",
    "Dome",
    "Tunnel",
    "Face/Mural",
    "Lone Hut",
    "Settlement",
    "Pit",
    "Keep",
    "Graveyard",
)
TERRAINS, LANDMARKS = ([table[face] for face in range(10)] for table in (TERRAIN, LANDMARK))
SHIFT = {
    "1d6": Table(D6, {-1: -3, 0: -2, 1: -1, (2, 5): 0, 6: 1, 7: 2, 8: 3}),
    "2d6": Table(TWO_D6, {1: -3, 2: -2, (3, 5): -1, (6, 8): 0, (9, 11): 1, 12: 2, 13: 3}),
    "3d6": Table(THREE_D6, {3: -3, (4, 5): -2, (6, 8): -1, (9, 12): 0, (13, 15): 1, (16, 17): 2, 18: 3}),
}


def held(rating: int) -> int:
    return min(max(rating, 0), 9)


def _nearest_in_row(rating: int) -> int:
    return min(max(rating, 1), 7)


def rows_between(before: int, after: int) -> int:
    return _nearest_in_row(after) - _nearest_in_row(before)


@dataclass(frozen=True)
class Ratings:
    """A place's climate, biome and elevation, each from 0 to 9.

    Up is colder, drier and higher. The defaults are Temperate, Prairie and Low.
    """

    climate: int = 4
    biome: int = 4
    elevation: int = 2

    def __post_init__(self) -> None:
        for column, rating in vars(self).items():
            check_range(f"`{column}`", rating, 0, 9)

    def overlaid(self, given: dict[str, int]) -> "Ratings":
        return replace(self, **given)

    def shifted(self, column: Column, shift: int) -> "Ratings":
        """Move by rows of the Territory Table, where 0-1 are one row, and so are 7-9."""
        row = _nearest_in_row(getattr(self, column))
        moved = _nearest_in_row(row + shift)
        return self if moved == row else self.overlaid({column: moved})

    def as_the_climate_allows(self) -> "Ratings":
        """By our own rule, there is no jungle where it is temperate, and there are no woods where it is arctic."""
        return replace(self, biome=max(self.biome, _LEAST_BIOME[self.climate])).above_treeline()

    def with_given(self, given: dict[str, int]) -> "Ratings":
        """The ratings that were given, which stand, and the rest as the climate then allows."""
        return self.overlaid(given).as_the_climate_allows().overlaid(given)

    def above_treeline(self) -> "Ratings":
        """Raise the biome to the treeline's floor, if the elevation is that high."""
        return replace(self, biome=max(self.biome, _TREELINE_BIOME)) if self.elevation >= TREELINE else self


# Ours: ratings for some common kinds of country.
COUNTRIES = {
    "Desert": Ratings(climate=1, biome=8, elevation=2),
    "Jungle": Ratings(climate=1, biome=1, elevation=1),
    "Savannah": Ratings(climate=2, biome=5, elevation=3),
    "Swamp": Ratings(climate=3, biome=1, elevation=0),
    "Forest": Ratings(climate=4, biome=2, elevation=2),
    "Prairie": Ratings(climate=4, biome=4, elevation=2),
    "Moor": Ratings(climate=5, biome=3, elevation=4),
    "Mountains": Ratings(climate=6, biome=5, elevation=7),
    "Tundra": Ratings(climate=7, biome=5, elevation=2),
    "Ice cap": Ratings(climate=8, biome=7, elevation=5),
}


@dataclass(frozen=True)
class Check:
    """A question, and the faces of the d10 that answer yes."""

    question: str
    faces: range


@dataclass(frozen=True)
class Locale:
    terrain: str
    landmark: str
    after: Ratings
    biome_shifted: bool = False


def _above(question: str, rating: int) -> Check:
    return Check(question, range(rating + 1, 10))


def check(what: str, ratings: Ratings) -> Check:
    """One of the source's checks, against these ratings."""
    return {
        "river": Check("River", range(ratings.biome, 10)),
        "biome-shift": Check("Biome shift", range(ratings.biome, 10)),
        "glacier": Check("Glacier", range(max(ratings.climate, ratings.elevation))),
        "fog": Check("Morning fog", range(ratings.climate - ratings.biome)),
        "pass": _above("Mountain pass", ratings.elevation),
        "lake": _above("Lake or sea", ratings.elevation),
        "dig": _above("Digging for water", ratings.biome),
        "precipitation": _above("Precipitation", ratings.biome),
    }[what]


def checks(
    what: CheckName, ratings: Ratings, column: Column | None, direction: Direction | None
) -> list[Check]:
    """The checks that `what` asks for: one, all, or a custom one."""
    if what != "custom":
        if column or direction:
            raise UserError("`column` and `direction` go with `what:custom`. Leave them out, or choose that.")
        return [check(name, ratings) for name in (CHECKS if what == "all" else [what])]
    if not (column and direction):
        raise UserError(
            "A custom check needs both, as in `/wilderness check what:custom column:biome direction:high`."
        )
    rating, question = getattr(ratings, column), f"Custom ({column}, {direction})"
    return [_above(question, rating) if direction == "high" else Check(question, range(rating))]


def throw_check(dice: DiceSource, asked: Check) -> int:
    """Throw the d10 for a check, and give its face."""
    throw = dice.throw(D10_FROM_0, asked.question)
    dice.note("yes" if throw in asked.faces else "no")
    return throw


def says_yes(dice: DiceSource, asked: Check) -> bool:
    """Throw a check, and say whether its answer is yes."""
    return throw_check(dice, asked) in asked.faces


def assume(given: dict[str, int]) -> Ratings:
    """Fill in the defaults. The treeline's floor lifts a biome that was assumed, never one that was given."""
    return Ratings(**given).above_treeline().overlaid(given)


def roll_ratings(dice: DiceSource, given: dict[str, int]) -> Ratings:
    """Roll what isn't given: one d10 for elevation, and one for climate and biome together."""
    rolled = {}
    if "elevation" not in given:
        rolled["elevation"] = dice.throw(D10_FROM_0, "elevation")
    if not {"climate", "biome"} <= given.keys():
        rolled["climate"] = rolled["biome"] = dice.throw(D10_FROM_0, "climate and biome")
    return Ratings(**rolled).with_given(given)


def ratings_of_world(world: World, given: dict[str, int]) -> Ratings:
    """A world's ratings as a region. By our own rule, its codes give its climate, and its water gives its biome."""
    derived = {"climate": 0} if world.profile.atmosphere in _HOTHOUSES else {}
    if climates := [_CLIMATE_OF_CODE[code] for code in world.trade_codes if code in _CLIMATE_OF_CODE]:
        derived["climate"] = max(climates)
    if (water := world.profile.hydrographics) is not None:
        derived["biome"] = held(9 - water)
    return Ratings(**derived).with_given(given)


def explore(
    dice: DiceSource, ratings: Ratings, terrain: str | None = None, landmark: str | None = None
) -> Locale:
    """Throw the next locale, but for what is given, and the ratings after reaching it."""
    terrain = terrain or dice.look_up(TERRAIN, "terrain")
    landmark = dice.look_up(LANDMARK, "landmark") if landmark is None else landmark
    climb = {"Higher Ground": 1, "Lower Ground": -1}.get(terrain, 0)
    after = ratings.shifted("biome", -1 if terrain == "Thicker Plants" else 0).shifted("elevation", climb)
    shifts = after.elevation != ratings.elevation and says_yes(dice, check("biome-shift", after))
    return Locale(terrain, landmark, after.shifted("biome", climb if shifts else 0).above_treeline(), shifts)
