"""What land is laid out from, and the land that comes of it, packed small enough to keep at hand."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.hexes import MAX_SIDE, Hex
from bot.wilderness.ground import ENTRANCE, Ground
from bot.wilderness.rules import LANDMARKS, TREELINE, Ratings
from bot.wilderness.terrain import ARCTIC, KINDS, WATERS, cover

VERSION = 1
# With no thaw, all its water is ice. With no mainland, it has only islands.
LACKS = ("plants", "water", "thaw", "people", "mainland")

_SNOWLINE = 8  # climate


@dataclass(frozen=True)
class Recipe:
    seed: str
    start: Ratings
    lacks: tuple[str, ...] = ()
    version: int = VERSION

    @property
    def is_ice_capped(self) -> bool:
        """Whether its level ground is under ice: it is arctic, with water, and no tundra can grow there."""
        return self.start.climate >= ARCTIC and "plants" in self.lacks and "water" not in self.lacks

    def entrance(self) -> Ground:
        """The first hex, which is plain enough to be known without laying out the rest."""
        terrain = cover(self.start, barren="plants" in self.lacks)
        if self.start.elevation >= TREELINE:
            terrain = "hills"
        elif self.is_ice_capped or (self.start.climate > _SNOWLINE and "water" not in self.lacks):
            terrain = "ice"
        return Plot.of(terrain, self.start).ground(ENTRANCE, "")


class Plot(NamedTuple):
    """One hex, in a byte for each field."""

    terrain: int
    climate: int
    biome: int
    elevation: int
    landmark: int = 0  # from 1
    river_sides: int = 0  # a bit for each
    flows: int = 0  # the side by which its river leaves
    river_size: int = 0
    has_pass: int = 0

    @classmethod
    def of(cls, terrain: str, ratings: Ratings) -> "Plot":
        return cls(KINDS.index(terrain), ratings.climate, ratings.biome, ratings.elevation)

    def ground(self, place: Hex, name: str) -> Ground:
        terrain = KINDS[self.terrain]
        sides = [way for way in range(1, 7) if self.river_sides >> way & 1] + [self.flows]
        has_river = bool(self.flows) and terrain not in WATERS
        return Ground(
            place,
            hidden=True,
            name=name,
            terrain=terrain,
            landmark=LANDMARKS[self.landmark - 1] if self.landmark else "",
            climate=self.climate,
            biome=self.biome,
            elevation=self.elevation,
            river=has_river,
            lake=terrain in WATERS,
            mountain_pass=bool(self.has_pass) if terrain == "mountains" else None,
            glacier=True if terrain == "ice" else None,
            river_sides="".join(map(str, sides)) if has_river else "",  # the last is downstream
            river_size=self.river_size if has_river else 0,
        )


@dataclass(frozen=True)
class Land:
    plots: bytes  # down each column from the left
    names: dict[Hex, str]

    def plot(self, place: Hex) -> Plot:
        size = len(Plot._fields)
        start = size * ((place.column - 1) * MAX_SIDE + place.row - 1)
        return Plot._make(self.plots[start : start + size])

    def ground(self, place: Hex) -> Ground:
        """A hex that nobody has seen yet."""
        return self.plot(place).ground(place, self.names.get(place, ""))
