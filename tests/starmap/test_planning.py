"""The planner, against a search of every way across a small map."""

import itertools
import json
import random
from dataclasses import replace

import pytest

from bot.hexes import Area
from bot.starmap.planning import Survey, Wishes, plan

# A UWP and PBG, and the fuel that the SRD gives it.
WORLDS = {
    ("A400000-0", "000"): {"any", "refined"},
    ("B465000-0", "000"): {"any", "refined", "wilderness"},
    ("C400000-0", "000"): {"any"},
    ("E400000-0", "001"): {"any", "wilderness"},
    ("D400000-0", "000"): set(),
}


class SmallMap:
    def __init__(self, seed):
        chance = random.Random(seed)
        self.places = dict(enumerate(chance.sample(list(Area.sized(6, 5).hexes()), 7)))
        self.worlds = [chance.choice(list(WORLDS)) for _ in self.places]
        self.red = set(chance.sample(range(7), 2))
        self.tunnels = chance.sample(list(itertools.combinations(self.places, 2)), chance.choice([0, 2, 7]))
        stars = [
            [star, 0, *place, "red" if star in self.red else "green", *self.worlds[star], ""]
            for star, place in self.places.items()
        ]
        self.survey = Survey(json.dumps(stars), json.dumps(self.tunnels))

    def joined(self, one, other, drive, tunnels):
        by_tunnel = tunnels and tuple(sorted((one, other))) in self.tunnels
        return by_tunnel or self.places[one].distance(self.places[other]) <= drive

    def allowed(self, stop, wishes):
        has_fuel = not wishes.fuel or wishes.fuel in WORLDS[self.worlds[stop]]
        return has_fuel and not (wishes.avoid_red and stop in self.red)

    def search(self, start, end, wishes, drive, tunnels):
        stops = [stop for stop in self.places if stop not in (start, end) and self.allowed(stop, wishes)]
        for count in range(len(stops) + 1):
            for between in itertools.permutations(stops, count):
                if all(
                    self.joined(*leg, drive, tunnels) for leg in itertools.pairwise([start, *between, end])
                ):
                    return count + 1
        return None

    def fewest(self, start, end, wishes):
        by_tunnel, by_drive, mixed = (
            self.search(start, end, wishes, *means)
            for means in ((0, True), (wishes.drive, False), (wishes.drive, True))
        )
        if wishes.travels_by_drive:
            return mixed
        alone = by_drive if wishes.drive_given else by_tunnel
        return alone if alone or by_tunnel else mixed


EVERY_WISH = [
    Wishes(*each)
    for each in itertools.product((1, 2, 3), *[(False, True)] * 3, (None, "any", "refined", "wilderness"))
]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("stops", [(0, 1), (0, 2, 1)], ids=["direct", "via"])
def test_a_route_is_as_short_as_any_under_every_option(seed, stops):
    space = SmallMap(seed)
    for wishes in EVERY_WISH:
        parts = [space.fewest(*ends, wishes) for ends in itertools.pairwise(stops)]
        legs = plan(space.survey, stops, wishes, advise=False).legs
        if None in parts or not all(space.allowed(via, wishes) for via in stops[1:-1]):
            assert legs is None
            continue
        assert (len(legs), legs[-1].system_id) == (sum(parts), 1)
        for start, leg in zip([0, *(leg.system_id for leg in legs)], legs, strict=False):
            assert space.joined(start, leg.system_id, wishes.drive * leg.by_drive, not leg.by_drive)
        assert all(space.allowed(leg.system_id, wishes) for leg in legs if leg.system_id not in stops)


@pytest.mark.parametrize("seed", range(12))
def test_with_no_route_the_advice_is_what_would_work(seed):
    space, wishes = SmallMap(seed), Wishes(1, avoid_red=True, fuel="refined")
    for end in (end for end in range(1, 7) if space.fewest(0, end, wishes) is None):
        found = plan(space.survey, (0, end), wishes)
        drives = (drive for drive in range(2, 9) if space.fewest(0, end, replace(wishes, drive=drive)))
        assert found.least_drive == next(drives)
        assert found.without_fuel == bool(space.fewest(0, end, replace(wishes, fuel=None)))
        assert found.through_red == bool(space.fewest(0, end, replace(wishes, avoid_red=False)))
