"""Plans a route under a traveller's wishes, or says what would work. This runs in a worker."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.hexes import Hex
from bot.starmap.routes import MAX_DRIVE, Leg, Space
from bot.world import fuel
from bot.world.fuel import FuelWanted
from bot.world.model import World

_APART = 10**7  # columns between maps that aren't joined


@dataclass(frozen=True)
class Survey:
    """All that one viewer knows of a campaign's space, as JSON, which is quick to read and to hand over."""

    stars: str  # each as [id, map, column, row, zone, UWP, PBG, trade codes]; one with no hex has no map
    tunnels: str

    @property
    def size(self) -> int:
        return len(self.stars) // 50


@dataclass(frozen=True)
class Wishes:
    drive: int
    drive_given: bool = False  # then the drive alone is tried first
    travels_by_drive: bool = False  # as some games do
    avoid_red: bool = False
    fuel: FuelWanted | None = None


@dataclass(frozen=True)
class Plan:
    legs: list[Leg] | None
    # With no route, each of these alone would give one.
    least_drive: int | None = None
    without_fuel: bool = False
    through_red: bool = False
    by_tunnel: bool = False


@lru_cache(maxsize=4096)
def _has_fuel(uwp: str, pbg: str, codes: str | None, wanted: FuelWanted) -> bool:
    return fuel.has(World(uwp, codes=codes, pbg=pbg), wanted)


class _Planner:
    def __init__(self, survey: Survey, stops: Sequence[int]) -> None:
        self._stars = json.loads(survey.stars)
        self._stops = stops
        tunnels = defaultdict(list)
        for one, other in json.loads(survey.tunnels):
            tunnels[one].append(other)
            tunnels[other].append(one)
        places = {
            star: Hex(grid * _APART + column, row)
            for star, grid, column, row, *_ in self._stars
            if grid is not None
        }
        self._space = Space(places, tunnels)

    def route(self, wishes: Wishes) -> list[Leg] | None:
        barred = {
            star
            for star, *_, zone, uwp, pbg, codes in (self._stars if wishes.avoid_red or wishes.fuel else ())
            if (wishes.avoid_red and zone == "red")
            or (wishes.fuel and not _has_fuel(uwp, pbg, codes, wishes.fuel))
        }
        if barred.intersection(self._stops[1:-1]):
            return None
        legs: list[Leg] = []
        for start, end in zip(self._stops, self._stops[1:], strict=False):
            if (part := self._part(start, end, wishes, barred)) is None:
                return None
            legs += part
        return legs

    def _part(self, start: int, end: int, wishes: Wishes, barred: set[int]) -> list[Leg] | None:
        space = self._space
        if not wishes.travels_by_drive:
            if wishes.drive_given and (legs := space.by_drive(start, end, wishes.drive, barred)):
                return legs
            if legs := space.by_tunnel(start, end, barred):
                return None if wishes.drive_given else legs  # a drive was asked for instead of these
        return space.by_drive(start, end, wishes.drive, barred, tunnels_too=True)

    def least_drive(self, wishes: Wishes) -> int | None:
        """The shortest drive that gives a route, or None if none does.

        The search doubles the drive first, as a short drive is far quicker to search than a long one.
        """
        low = high = wishes.drive
        while not self.route(replace(wishes, drive=high)):
            if high == MAX_DRIVE:
                return None
            low, high = high, min(2 * high, MAX_DRIVE)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self.route(replace(wishes, drive=middle)) else (middle, high)
        return high


def plan(survey: Survey, stops: Sequence[int], wishes: Wishes, *, advise: bool = True) -> Plan:
    """Find a route through `stops`: the start, any system to go by, and the end.

    Where there is none, `advise` has the plan say which changes would give one.
    """
    planner = _Planner(survey, stops)
    if (legs := planner.route(wishes)) or not advise:
        return Plan(legs)
    return Plan(
        None,
        planner.least_drive(wishes),
        without_fuel=bool(wishes.fuel and planner.route(replace(wishes, fuel=None))),
        through_red=bool(wishes.avoid_red and planner.route(replace(wishes, avoid_red=False))),
        by_tunnel=bool(wishes.drive_given and planner.route(replace(wishes, drive_given=False))),
    )
