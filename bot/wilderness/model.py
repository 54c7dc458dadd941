"""A region: a named one, or a system's world."""

from dataclasses import dataclass, field, replace

from bot.calendars.model import Season
from bot.campaign.clock import Clock
from bot.hexes import Hex
from bot.plain import escape
from bot.starmap.model import System
from bot.wilderness.ground import Ground
from bot.wilderness.rules import Ratings
from bot.wilderness.weather import SeasonSetting, Sky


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
        return bool(self.system and self.system.world.profile.atmosphere in (0, 1))

    @property
    def climate_assumed(self) -> bool:
        """Whether this is a world that is Temperate only by default.

        No trade code says Temperate, so that is assumed unless the GM gave it.
        """
        return bool(self.system) and self.ratings.climate == Ratings().climate and not self.climate_given

    @property
    def waterless(self) -> bool:
        return bool(self.system and self.system.world.profile.hydrographics == 0)

    def sky(self, day: int) -> Sky:
        return Sky(self.ratings, self.season_on(day), self.waterless)

    def as_its_world_allows(self, ground: Ground) -> Ground:
        """Rule out a hex's rivers, lakes and glaciers on a world with no water, so that none is thrown for.

        This rule is ours. A river or a lake that the GM prepared stands.
        """
        if not self.waterless:
            return ground
        return replace(ground, river=bool(ground.river), lake=bool(ground.lake), glacier=False)

    def __str__(self) -> str:
        return escape(self.name)
