"""Rivers and lakes. Each cell drains one way, so rivers join, and never split or loop."""

from collections import Counter

from bot.wilderness.land.fields import BESIDE, CELLS, DRY_WITHIN, FROM_HOME, HOME, Field, spread
from bot.wilderness.land.relief import HILLS
from bot.wilderness.land.tracts import Tract

# Of every 100 dry cells, how many have a river: at least, and at most in each biome.
_LEAST_RIVERS, _MOST_RIVERS = 3, (15, 15, 14, 13, 11, 9, 6, 5, 4, 3)
_MOST_LAKES = 4  # of every 100 cells
_SHORTEST_RIVER = 4
_NEVER = 10**6


def drainage(height: Field, sea: set[int]) -> dict[int, int]:
    """The cell that each drains to, from the mouths upwards. The sea and the map's edge drain to themselves."""
    edge = [cell for cell in CELLS if len(BESIDE[cell]) < 6 and (not sea or height[cell] < height[HOME])]
    # Nothing drains through the entrance, so no river cuts it below the elevation that the GM gave.
    return spread([*sorted(sea), *edge], [*height[:HOME], _NEVER, *height[HOME + 1 :]], adding_up=False)


def _course(spring: int, drains_to: dict[int, int]) -> list[int]:
    course = [spring]
    while drains_to[course[-1]] != course[-1]:
        course.append(drains_to[course[-1]])
    return course


def cut_rivers(
    tracts: list[Tract], biome: int, height: Field, relief: Field, sea: set[int], drains_to: dict[int, int]
) -> Counter[int]:
    """Run rivers from the heights of the tracts that have one, and cut `height` down along them so that none climbs.

    Gives each cell of a river, with how many cells of river lie upstream of it.
    """
    springs = [(tract, max(tract.cells, key=height.__getitem__)) for tract in tracts]
    springs.sort(key=lambda each: ("river" not in each[0].yes, -relief[each[1]]))
    upstream, dry = Counter[int](), len(CELLS) - len(sea)
    for tract, spring in springs:
        is_likely = "river" in tract.yes and relief[spring] >= HILLS
        if 100 * len(upstream) >= dry * (_MOST_RIVERS[biome] if is_likely else _LEAST_RIVERS):
            continue
        course = [cell for cell in _course(spring, drains_to) if cell not in sea]
        own = [cell for cell in course if cell not in upstream]
        if len(own) < _SHORTEST_RIVER or spring == HOME or any(near in upstream for near in BESIDE[spring]):
            continue
        level = height[spring]
        for number, cell in enumerate(course, 1):
            height[cell] = level = min(level, height[cell])
            upstream[cell] += min(number, len(own))
    return upstream


def fill_lakes(tracts: list[Tract], height: Field, sea: set[int], drains_to: dict[int, int]) -> set[int]:
    """Fill the hollow of each tract that has water for it, and level `height` there. In a desert, that is an oasis."""
    lakes = set[int]()
    for tract in tracts:
        hollow = min(tract.cells, key=height.__getitem__)
        has_water = {"lake", "river"} <= tract.yes or tract.locale == "Wetter"
        if not has_water or any(height[near] < height[hollow] for near in BESIDE[hollow]):
            continue
        pool = [hollow]
        for cell in pool:  # only upstream, so that a lake has one way out
            pool += [
                near
                for near in BESIDE[cell]
                if drains_to[near] == cell and 0 <= height[near] - height[hollow] < 25
            ]
            del pool[max(7 - tract.ratings.biome, 1) :]
        shore = {near for cell in pool for near in BESIDE[cell]} | {hollow}
        is_apart = (
            shore.isdisjoint(sea)
            and shore.isdisjoint(lakes)
            and min(FROM_HOME[cell] for cell in pool) > DRY_WITHIN
        )
        if is_apart and 100 * len(lakes) < _MOST_LAKES * len(CELLS):
            lakes.update(pool)
            for cell in pool:
                height[cell] = height[hollow]
    return lakes
