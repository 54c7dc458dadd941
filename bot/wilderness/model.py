"""A region: a named one, or a system's world."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from bot.calendars.model import Season
from bot.campaign.clock import Clock
from bot.dice.source import DiceSource
from bot.hexes import Area, Hex
from bot.plain import escape
from bot.starmap.model import System
from bot.wilderness.ground import MAP, Ground, changed, changed_on_the_land
from bot.wilderness.land.recipe import LACKS, Recipe
from bot.wilderness.rules import Ratings
from bot.wilderness.weather import SeasonSetting, Sky
from bot.world.uwp import Uwp

LandChoice: TypeAlias = Literal["laid-out", "walk"]
LandKind: TypeAlias = Literal["laid-out", "walk", "imported"]

_NO_AIR = (0, 1)
_ALL_OCEAN = 9  # hydrographics
# By the UWP's atmosphere.
_STRANGE_AIRS = {10: "exotic air", 11: "corrosive air", 12: "insidious air", 15: "strange air"}


@dataclass(frozen=True)
class Region:
    """A named region, or a system's world used as one.

    One with no id is a system that hasn't been used as a region yet. A region's days have numbers of their own.
    """

    name: str
    ratings: Ratings  # those of the hex that was reached
    season: SeasonSetting = "auto"
    system: System | None = None
    today: int = 1
    origin: str = ""
    id: int = 0
    clock: Clock = field(default_factory=Clock)
    caught_up: bool = True  # whether today's weather has been thrown
    hex: Hex | None = None  # None while it has only a trail
    hidden: bool = False  # a world is hidden with its system
    climate_given: bool = False
    land: LandKind = "laid-out"
    recipe: Recipe | None = None  # of laid-out land

    @property
    def bounds(self) -> Area:
        """What a picture of it stays inside. An imported map's edge is a secret, so a picture may run past it."""
        return MAP.grown(20) if self.land == "imported" else MAP

    def date(self, day: int) -> int:
        return self.clock.date + day - self.today

    def day_name(self, day: int) -> str:
        return self.clock.calendar.briefly(self.date(day))

    def season_on(self, day: int) -> Season:
        return self.clock.calendar.season(self.date(day)) if self.season == "auto" else self.season

    @property
    def system_ids(self) -> list[int]:
        """The id of the system whose world this is, as a list that is empty for any other region."""
        return [self.system.id] if self.system else []

    @property
    def airless(self) -> bool:
        return self._profile.atmosphere in _NO_AIR

    @property
    def barren(self) -> bool:
        """Whether plants lack the air or the water to grow there."""
        return self.airless or self.waterless or self._profile.atmosphere in _STRANGE_AIRS

    @property
    def lacks(self) -> tuple[str, ...]:
        """What its world's UWP rules out."""
        lacking = {
            "plants": self.barren,
            "water": self.waterless,
            "thaw": self.airless,
            "people": self._profile.population == 0,
            "mainland": (self._profile.hydrographics or 0) >= _ALL_OCEAN,
        }
        return tuple(what for what in LACKS if lacking[what])

    @property
    def _profile(self) -> Uwp:
        return self.system.world.profile if self.system else Uwp()

    def season_or_air(self, day: int) -> str:
        """The season or, on a world that has no spring to speak of, what its air is."""
        if self.airless:
            return "no air"
        return _STRANGE_AIRS.get(self._profile.atmosphere or 0) or self.season_on(day)

    @property
    def climate_assumed(self) -> bool:
        """Whether this is a world that is Temperate only by default.

        No trade code says Temperate, so that is assumed unless the GM gave it.
        """
        return bool(self.system) and self.ratings.climate == Ratings().climate and not self.climate_given

    @property
    def waterless(self) -> bool:
        return self._profile.hydrographics == 0

    def sky(self, day: int) -> Sky:
        return Sky(self.ratings, self.season_on(day), self.waterless)

    def as_its_world_allows(self, ground: Ground) -> Ground:
        """Rule out what its world can't have in a hex, so that none is thrown for.

        This rule is ours. A river or a lake that the GM prepared stands.
        """
        ground = replace(ground, barren=self.barren)
        if self.waterless or self.airless:
            ground = replace(ground, river=bool(ground.river), lake=bool(ground.lake))
        return replace(ground, glacier=False) if self.waterless else ground

    def as_its_people_allow(self, prepared: Ground, thrown: Ground) -> Ground:
        """On a world with no people, a settlement that was thrown lies in ruins."""
        is_ruined = thrown.landmark == "Settlement" and prepared.landmark is None and "people" in self.lacks
        return replace(thrown, landmark="Rubble") if is_ruined else thrown

    def with_new_land(self, dice: DiceSource) -> "Region":
        """The region with a recipe for its land, from its ratings. That is as secret as any typed seed."""
        if self.land != "laid-out":
            return replace(self, recipe=None)
        words = (dice.stream("land") if dice.seed is not None else DiceSource()).faces(8, 2**16)
        seed = "".join(f"{word:04x}" for word in words)
        return replace(self, recipe=Recipe(seed, self.ratings, self.lacks))

    def __str__(self) -> str:
        return escape(self.name)


def changed_in(land: LandKind, ground: Ground, changes: Mapping[str, Any]) -> Ground:
    """A hex of this kind of land, as the GM has changed it."""
    return changed(ground, changes) if land == "walk" else changed_on_the_land(ground, changes)
