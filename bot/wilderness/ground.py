"""A region's hexes: what is found in a new one, and how a trail and the rivers lie on the map."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from bot.dice.source import DiceSource
from bot.hexes import MAX_SIDE, Area, Hex, opposite
from bot.plain import fold
from bot.wilderness.place_names import settlement_name
from bot.wilderness.rules import (
    LANDMARK,
    TERRAIN,
    TERRAINS,
    TREELINE,
    Ratings,
    check,
    explore,
    says_yes,
)
from bot.wilderness.terrain import COVERS, WATERS, cover, cover_of_hills, nearest_terrain, of_locale

Compass = Literal["N", "NE", "SE", "S", "SW", "NW"]
COMPASS: tuple[Compass, ...] = get_args(Compass)  # in the order of `Hex.step`

MAP = Area.sized(MAX_SIDE, MAX_SIDE)
ENTRANCE = Hex(50, 50)
_SUBARCTIC = 6
# The checks that a hex saves, and the field of each.
FEATURES = {"river": "river", "lake": "lake", "pass": "mountain_pass", "glacier": "glacier"}
MAY_BE_THROWN = {"name", "terrain", "landmark", "climate", "biome", "elevation", *FEATURES.values()}
# A terrain's biome and elevation, where nothing else gives them.
_USUAL = {
    "plains": (4, 2),
    "woods": (3, 2),
    "forest": (2, 2),
    "jungle": (1, 1),
    "swamp": (2, 1),
    "scrub": (5, 3),
    "desert": (8, 2),
    "tundra": (5, 2),
    "ice": (7, 4),
    "hills": (4, 4),
    "mountains": (5, 6),
    "sea": (3, 0),
}


@dataclass(frozen=True)
class Ground:
    """One hex. Until it is entered, what is None is still to be thrown; after that, it is a check that doesn't apply.

    Its `terrain` is one of ours, one of the source's locales, or any word of the GM's.
    """

    hex: Hex
    reached: int | None = None  # 1 for the first hex that was entered, and so on
    hidden: bool = False
    name: str = ""
    terrain: str | None = None
    landmark: str | None = None  # empty where there is none
    climate: int | None = None
    biome: int | None = None
    elevation: int | None = None
    biome_shifted: bool = False
    river: bool | None = None
    lake: bool | None = None
    mountain_pass: bool | None = None
    glacier: bool | None = None
    # Seen from next door, so that players know its terrain and river even while it is hidden.
    sighted: bool = False
    river_sides: str = ""  # those that it crosses, as `Hex.step` numbers them
    river_size: int = 0  # from 1 for a stream to 3, where that is known
    road_sides: str = ""
    description: str = ""
    gm_notes: str = ""
    safe: bool = False
    prepared: str = ""  # the fields that the GM set, which stand where a laid-out hex is thrown instead
    barren: bool = False  # no plants grow on its world. This alone isn't saved

    @property
    def kind(self) -> str:
        """The one of our terrains that this is, or is nearest to. Empty where there is none."""
        if self.terrain in TERRAINS:
            kind = of_locale(self.terrain, self.ratings, barren=self.barren)
            return "ice" if kind == "desert" and self.barren and self.glacier else kind
        return nearest_terrain(self.terrain or "")

    @property
    def cover(self) -> str:
        """What grows on it, if it is hills: by the GM's own word for it, or else by its ratings."""
        if self.kind != "hills":
            return ""
        if self.terrain not in ("hills", *TERRAINS):
            return cover_of_hills(self.terrain or "")
        return "" if self.biome is None else cover(self.ratings, barren=self.barren)

    @property
    def is_only_sighted(self) -> bool:
        return self.hidden and self.sighted

    @property
    def has_own_terrain(self) -> bool:
        """Whether the GM gave its terrain, so that no throw replaces it."""
        return "terrain" in self.prepared.split()

    @property
    def terrain_key(self) -> str:
        """The terrain that tables are attached to: one of ours, or the GM's own word."""
        return self.kind or fold(self.terrain or "")

    @classmethod
    def unmarked(cls, place: Hex) -> "Ground":
        """A hex of an imported map, before its file says anything of it. Nothing in one is thrown."""
        return cls(place, hidden=True, terrain="", landmark="", river=False, lake=False)

    def from_next_door(self) -> "Ground":
        """All that players know of a hex that they have only sighted."""
        looks = "terrain", "climate", "biome", "river", "river_sides", "river_size", "barren"
        return Ground(self.hex, hidden=True, sighted=True, **{field: getattr(self, field) for field in looks})

    def as_prepared(self) -> "Ground":
        """The hex without what was laid out: only what the GM made of it."""
        kept = {
            *self.prepared.split(),
            "hidden",
            "description",
            "gm_notes",
            "safe",
            "prepared",
            "road_sides",
            "barren",
        }
        return Ground(self.hex, **{field: getattr(self, field) for field in kept})

    @property
    def known_ratings(self) -> dict[str, int]:
        return {column: rating for column in vars(Ratings()) if (rating := getattr(self, column)) is not None}

    @property
    def ratings(self) -> Ratings:
        return Ratings(**self.known_ratings)

    def rated(self, ratings: Ratings) -> "Ground":
        return replace(self, **vars(ratings))


def step(start: Hex, direction: Compass) -> Hex:
    return start.step(COMPASS.index(direction) + 1)


def wander(dice: DiceSource, start: Hex, *choices: Container[Hex]) -> Compass:
    """Pick the way to a neighbour, from the first of these `choices` that has one. This rule is ours."""
    ways = ([way for way in COMPASS if step(start, way) in among] for among in choices)
    return dice.ours.pick(next(filter(None, ways), COMPASS))


def with_features(dice: DiceSource, ground: Ground) -> Ground:
    """Throw the checks that apply and are not yet known. Which apply is ours."""
    ratings = ground.ratings
    applies = {
        "pass": ground.kind == "mountains",
        "glacier": ratings.climate >= _SUBARCTIC or ratings.elevation >= TREELINE,
    }
    found: dict[str, Any] = {}
    for what, field in FEATURES.items():
        known = getattr(ground, field)
        if not applies.get(what, True):
            found[field] = None
        else:
            found[field] = says_yes(dice, check(what, ratings)) if known is None else known
    return replace(ground, **found)


def enter(dice: DiceSource, prepared: Ground, left: Ratings, reached: int) -> Ground:
    """Throw a new hex from the ratings of the one just left. What the GM prepared stands."""
    found, given = explore(dice, left, prepared.terrain, prepared.landmark), prepared.known_ratings
    ground = replace(
        prepared,
        reached=reached,
        hidden=False,
        terrain=found.terrain,
        landmark=found.landmark,
        biome_shifted=found.biome_shifted and "biome" not in given,
    )
    return with_features(dice, ground.rated(found.after.with_given(given)))


def named_if_settled(dice: DiceSource, ground: Ground) -> Ground:
    if ground.landmark != "Settlement" or ground.name:
        return ground
    return replace(ground, name=settlement_name(dice.stream("names"), by_a_river=bool(ground.river)))


def changed(ground: Ground, changes: Mapping[str, Any]) -> Ground:
    """A hex as the GM has changed it. What they set is noted, and stands from then on."""
    prepared = " ".join(sorted({*ground.prepared.split(), *changes} & MAY_BE_THROWN))
    ground = replace(ground, **changes, prepared=prepared)
    return ground if ground.river else replace(ground, river_sides="", river_size=0)


def changed_on_the_land(ground: Ground, changes: Mapping[str, Any]) -> Ground:
    """Change a hex that is never thrown. What the GM didn't set follows from what they did."""
    after = changed(ground, changes)
    follows: dict[str, Any] = {}
    if after.terrain in COVERS and {"biome", "climate"} & changes.keys():
        follows["terrain"] = cover(after.ratings, barren=after.barren)
    if "terrain" in changes:
        follows["lake"] = after.kind in WATERS
        follows["mountain_pass"] = bool(after.mountain_pass) if after.kind == "mountains" else None
        follows["glacier"] = after.kind == "ice" or None
    if ground.landmark == "Settlement" != after.landmark and not ground.reached:
        follows["name"] = ""
    return replace(
        after, **{field: value for field, value in follows.items() if field not in after.prepared.split()}
    )


def rated_by_its_terrain(ground: Ground, left: Ratings) -> Ground:
    """Give an imported hex the ratings that it lacks. Its climate is that of the hex which was left."""
    biome, elevation = _USUAL.get(ground.kind, (left.biome, left.elevation))
    return ground.rated(Ratings(left.climate, biome, elevation).overlaid(ground.known_ratings))


def enter_again(dice: DiceSource, prepared: Ground, seen: Ground, reached: int) -> Ground:
    """Give a hex as it was seen before an undo. What the GM has prepared since stands."""
    given = {field: value for field, value in vars(prepared).items() if value is not None}
    given["name"] = prepared.name or (seen.name if seen.landmark == "Settlement" else "")
    given |= {"reached": reached, "hidden": False, "biome_shifted": seen.biome_shifted}
    return with_features(dice, replace(seen, **given))


def entrance(dice: DiceSource, start: Ground, ratings: Ratings) -> Ground:
    """Throw a new region's first hex. Its terrain shifts nothing, as the ratings are already its own."""
    terrain = dice.look_up(TERRAIN, "terrain")
    landmark = dice.look_up(LANDMARK, "landmark")
    return with_features(dice, replace(start, reached=1, terrain=terrain, landmark=landmark).rated(ratings))


def _spiral() -> Iterator[Hex]:
    """Yield hexes from the entrance outwards, each beside the last."""
    here, passed = ENTRANCE, {ENTRANCE}
    while True:
        yield here
        here = min(
            (each for way in range(1, 7) if (each := here.step(way)) not in passed), key=ENTRANCE.distance
        )
        passed.add(here)


def from_trail(dice: DiceSource, trail: Sequence[tuple[str, str]], ratings: Ratings) -> list[Ground]:
    """Lay out a trail of terrains and landmarks that has no directions. It ends at the last hex given."""
    locales = enumerate(zip([("Flat", ""), *trail], _spiral(), strict=False), 1)
    return [
        with_features(dice, Ground(place, reached, terrain=terrain, landmark=landmark).rated(ratings))
        for reached, ((terrain, landmark), place) in locales
    ]


def river_ways(hexes: Mapping[Hex, Ground]) -> dict[Hex, list[int]]:
    """The sides through which each thrown river joins another. A laid-out river has its own.

    A hex joins each river that was found before it, but only once where two of those already meet.
    So a river branches without making a mesh, and keeps its course as more is explored.
    """
    order = {
        place: (ground.reached is None, ground.reached, place)
        for place, ground in hexes.items()
        if ground.river and not ground.river_sides
    }
    ways: dict[Hex, list[int]] = {place: [] for place in order}
    for place, found in order.items():
        older = [way for way in range(1, 7) if order.get(place.step(way), found) < found]
        for way in [way for way in older if (way - 2) % 6 + 1 not in older] or older[:1]:
            ways[place].append(way)
            ways[place.step(way)].append(opposite(way))
    return ways
