"""A week of weather. The throws are the source's; seasons, snow, amounts and degrees are Navcomp's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.calendars.model import Season
from bot.dice.source import DiceSource
from bot.dice.table import D6
from bot.storage.payload import LeftOutIfEmpty
from bot.wilderness.rules import SHIFT, Ratings, check, held, throw_check

SeasonSetting = Literal["auto", "spring", "summer", "autumn", "winter"]
Fall = Literal["dry", "rain", "sleet", "snow"]
Shifts = tuple[int, int]  # a week's, of temperature and of humidity

WEEK = 7
MAX_WORDS = 60  # characters
CELSIUS = (30, 27, 23, 19, 13, 7, 1, -8, -18, -30)
_SLEETS, _NEVER_SNOWS = 6, 2  # climates: a week's, and a place's own
_WET_SWING = 2
_DRY_SWING = (3, 3, 4, 4, 5, 5, 6, 8, 9, 9)  # by the biome, as dry air holds no heat overnight
# The middles that allow each fall: rain has a low above freezing, and snow a high that is at most just above it.
_ALLOWS = {"dry": (-99, 99), "rain": (3, 99), "sleet": (0, 3), "snow": (-99, -1)}
_SEASON_SHIFT = {"winter": 2, "summer": -2}


@dataclass(frozen=True)
class Sky:
    """All that a place brings to its weather."""

    ratings: Ratings
    season: Season = "spring"
    waterless: bool = False

    def adjusted(self, temperature_shift: int, humidity_shift: int) -> Ratings:
        week = self.ratings.shifted("climate", temperature_shift).shifted("biome", humidity_shift)
        return replace(week, climate=held(week.climate + _SEASON_SHIFT.get(self.season, 0)))


@dataclass(frozen=True)
class Day:
    number: int
    temperature_shift: int
    humidity_shift: int
    fog_throw: int
    fall_throw: int
    climate: int = 0
    fall: Fall = "dry"
    fog: bool = False
    overruled: bool = False
    words: LeftOutIfEmpty[str] = ""  # the GM's own, such as "thunderstorm"
    amount: LeftOutIfEmpty[int] = 0  # the d6 for how much falls; 0 on a day that has no such detail
    drift: LeftOutIfEmpty[int] = 0  # °C from the week's figure
    swing: LeftOutIfEmpty[int] = 0  # °C from the day's middle to its high, and to its low

    def under(self, sky: Sky) -> "Day":
        """Read the day's throws against a sky. The GM's word stands."""
        if self.overruled:
            return self
        week = sky.adjusted(self.temperature_shift, self.humidity_shift)
        fall: Fall
        if sky.waterless or self.fall_throw not in check("precipitation", week).faces:
            fall = "dry"
        elif week.climate < _SLEETS or sky.ratings.climate <= _NEVER_SNOWS:
            fall = "rain"
        elif week.climate == _SLEETS:
            fall = "sleet"
        else:
            fall = "snow"
        fog = self.fog_throw in check("fog", week).faces
        swing = _swing(fall, week.biome) if self.amount else 0
        return replace(self, climate=week.climate, fall=fall, fog=fog, swing=swing)

    def overruled_to(self, fall: Fall, climate: int, sky: Sky) -> "Day":
        """Give a day the GM's fall and climate. A new climate stands as one figure where it wouldn't allow that fall."""
        swing = _swing(fall, sky.ratings.biome) if self.swing and fall != self.fall else self.swing
        day = replace(self, fall=fall, overruled=True, swing=swing)
        if climate == self.climate:
            return day
        coldest, warmest = _ALLOWS[fall]
        return replace(
            day, climate=climate, drift=0, swing=swing if coldest <= CELSIUS[climate] <= warmest else 0
        )

    @property
    def middle(self) -> int:
        """The temperature halfway between the day's low and its high, in °C. It is one that allows what falls."""
        celsius = CELSIUS[self.climate] + self.drift
        if not self.swing:
            return celsius
        coldest, warmest = _ALLOWS[self.fall]
        return min(max(celsius, coldest), warmest)

    @property
    def low(self) -> int:
        return self.middle - self.swing

    @property
    def high(self) -> int:
        return self.middle + self.swing


def _swing(fall: Fall, biome: int) -> int:
    return _DRY_SWING[biome] if fall == "dry" else _WET_SWING


def fahrenheit(celsius: int) -> int:
    return round(celsius * 9 / 5 + 32)


def week_of(day: int) -> range:
    """The numbers of the seven days in that day's week."""
    first = day - (day - 1) % WEEK
    return range(first, first + WEEK)


def roll_week(dice: DiceSource, sky: Sky, first_day: int = 1, shifts: Shifts | None = None) -> list[Day]:
    """Throw the whole week that holds `first_day`, and its `shifts` unless it has them already."""
    shifts = shifts or (
        dice.look_up(SHIFT["3d6"], "temperature shift"),
        dice.look_up(SHIFT["3d6"], "humidity shift"),
    )
    week = sky.adjusted(*shifts)
    days = []
    for number in week_of(first_day):
        fog, fall = (
            throw_check(dice, replace(check(what, week), question=f"day {number}, {what}"))
            for what in ("fog", "precipitation")
        )
        days.append(Day(number, *shifts, fog, fall).under(sky))
    return days


def with_detail(
    dice: DiceSource, days: Sequence[Day], sky: Callable[[int], Sky], yesterday: Day | None
) -> list[Day]:
    """Throw how much falls on each day, and its temperature.

    That moves halfway from yesterday's to the week's figure, and then by twice a 2d6 shift. Up is colder.
    """
    own, detailed = dice.stream("weather"), []
    for day in days:
        amount = own.throw(D6, f"day {day.number}, how much falls")
        shift = own.look_up(SHIFT["2d6"], f"day {day.number}, temperature")
        figure = CELSIUS[day.under(sky(day.number)).climate]
        carried = int((yesterday.middle - figure) / 2) if yesterday else 0
        yesterday = replace(day, amount=amount, drift=carried - 2 * shift).under(sky(day.number))
        detailed.append(yesterday)
    return detailed
