"""What laid-out land is held to."""

from functools import lru_cache

from bot.hexes import opposite
from bot.wilderness.ground import ENTRANCE, MAP
from bot.wilderness.land.lay_out import lay_out
from bot.wilderness.rules import Ratings

STARTS = [
    Ratings(*each)
    for each in ((4, 4, 2), (4, 2, 1), (1, 1, 1), (1, 8, 3), (4, 3, 6), (8, 5, 2), (6, 2, 0), (5, 4, 8))
]

land_of = lru_cache(16)(lay_out)


def ground_of(recipe):
    return {place: land_of(recipe).ground(place) for place in MAP.hexes()}


def shares(hexes):
    """In per cent: rivers and landmarks among dry hexes, and lakes among all."""
    dry = [each for each in hexes.values() if each.terrain not in ("lake", "sea")]
    return {
        "rivers": 100 * sum(each.river for each in dry) / len(dry),
        "lakes": 100 * sum(each.terrain == "lake" for each in hexes.values()) / len(hexes),
        "landmarks": 100 * sum(bool(each.landmark) for each in dry) / len(dry),
    }


def _river_faults(land, hexes, start):
    """Follow a river to its end, through any lakes. Each hex has one way out, so it can't split."""
    place, passed = start, set()
    while place in hexes and hexes[place].terrain != "sea":
        if place in passed or not (way := land.plot(place).flows):
            return [f"the river from {start} loops, or ends on dry land"]
        passed.add(place)
        if below := hexes.get(place.step(way)):
            if below.elevation > hexes[place].elevation:
                return [f"the river climbs from {place}"]
            if below.river and str(opposite(way)) not in below.river_sides[:-1]:
                return [f"the river from {place} isn't met"]
        place = place.step(way)
    return []


def _crosses(hexes, place):
    """Whether a line of passes leads from lower ground to lower ground."""

    def comes_down(way):
        here = place
        while here in hexes and hexes[here].mountain_pass:
            here = here.step(way)
        return here in hexes and hexes[here].terrain != "mountains"

    return any(comes_down(way) and comes_down(opposite(way)) for way in (1, 2, 3))


def faults(recipe):
    hexes, found = ground_of(recipe), []
    limits = {"rivers": (2, 22), "lakes": (0, 7), "landmarks": (14, 19)}
    found += [
        f"{what}: {share:.1f}%"
        for what, share in shares(hexes).items()
        if not limits[what][0] <= share <= limits[what][1]
    ]
    for place, ground in hexes.items():
        if len(ground.river_sides) == 1:  # a spring
            found += _river_faults(land_of(recipe), hexes, place)
        if ground.terrain == "mountains":
            beside = [hexes[each].terrain for each in place.within(1) if each in hexes]
            found += [f"a lone or low mountain at {place}"] * (
                beside.count("mountains") == 1 or ground.elevation < 4
            )
        found += [f"a cold jungle at {place}"] * (ground.terrain == "jungle" and ground.climate > 3)
        found += [f"a desert at {place}"] * (ground.terrain == "desert" and recipe.start.biome < 5)
        found += [f"a blind pass at {place}"] * bool(ground.mountain_pass and not _crosses(hexes, place))
        found += [f"no name at {place}"] * ((ground.landmark == "Settlement") != bool(ground.name))
    found += ["another entrance"] * (hexes[ENTRANCE] != recipe.entrance())
    return found + ["few terrains"] * (len({hexes[place].terrain for place in ENTRANCE.within(5)}) < 4)
