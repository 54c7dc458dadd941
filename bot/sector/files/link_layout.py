"""Lays out systems that are known only by their links, with few crossings. This runs in a worker."""

import itertools
import math
import random
from collections import deque
from collections.abc import Sequence

from bot.errors import UserError
from bot.hexes import Area, Hex

MAX_LAID_OUT = 300

Link = tuple[int, int]
_SIZES = {25: (10, 10), 110: (20, 20), MAX_LAID_OUT: (32, 40)}  # by the most systems that each takes
_ROUNDS = 25
_EFFORT = 1_500_000  # moves of a pair, in all tries


def _hops(count: int, links: Sequence[Link]) -> list[tuple[int, int, int]]:
    """Each pair, with the jumps between them. Parts that aren't joined lie a little further apart than any."""
    beside: list[list[int]] = [[] for _ in range(count)]
    for one, other in links:
        beside[one].append(other)
        beside[other].append(one)
    found = []
    for start in range(count):
        hops, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            new = [each for each in beside[here] if each not in hops]
            hops |= dict.fromkeys(new, hops[here] + 1)
            queue += new
        found.append(hops)
    apart = max(max(hops.values()) for hops in found) // 2 + 2
    return [
        (one, other, found[one].get(other, apart)) for one, other in itertools.combinations(range(count), 2)
    ]


def _relaxed(chance: random.Random, count: int, pairs: list[tuple[int, int, int]]) -> list[complex]:
    """A point for each system, such that each pair lies about as far apart as it has jumps.

    From random places, each pair in turn is moved towards that distance, less boldly each round.
    """
    points = [complex(chance.random(), chance.random()) for _ in range(count)]
    boldest = max(hops for _, _, hops in pairs) ** 2
    chance.shuffle(pairs)
    for done in range(_ROUNDS):
        boldness = boldest * (0.05 / boldest) ** (done / (_ROUNDS - 1))
        for one, other, hops in pairs:
            gap = points[one] - points[other]
            move = min(boldness / hops**2, 1) * (1 - hops / (abs(gap) or 1e-9)) / 2 * gap
            points[one] -= move
            points[other] += move
    return points


def _point(place: Hex) -> complex:
    return complex(1.5 * place.column, 0.866 * place.depth)


def _on_hexes(points: list[complex], area: Area) -> list[Hex]:
    """A hex for each point: the nearest that is free, once the points are stretched to fill the area."""
    xs, ys = [each.real for each in points], [each.imag for each in points]
    left, top = min(xs), min(ys)
    width, height = max(xs) - left or 1, max(ys) - top or 1
    free, places = set(area.hexes()), []
    for x, y in zip(xs, ys, strict=True):
        wanted = Hex(
            1 + round((x - left) / width * (area.width - 1)),
            1 + round((y - top) / height * (area.height - 1)),
        )
        places.append(
            wanted if wanted in free else min(free, key=lambda place: (wanted.distance(place), place))
        )
        free.remove(places[-1])
    return places


def _side(start: complex, end: complex, point: complex) -> float:
    """How far a point lies to the left of a line, times the line's length."""
    return ((end - start).conjugate() * (point - start)).imag


def _faults(points: Sequence[complex], links: Sequence[Link], among: Sequence[Link]) -> int:
    """How often a link of `among` crosses another, or runs through a system."""
    faults = 0
    for one, other in among:
        a, b = points[one], points[other]
        near = [
            abs(point - (a + b) / 2) < abs(b - a) / 2 - 0.1 and abs(_side(a, b, point)) < 0.45 * abs(b - a)
            for point in points
        ]
        sides = [_side(a, b, point) for point in points]
        faults += sum(near) + sum(
            sides[c] * sides[d] < -1e-9
            and _side(points[c], points[d], a) * _side(points[c], points[d], b) < -1e-9
            for c, d in links
        )
    return faults


def _untangled(places: list[Hex], links: Sequence[Link], area: Area) -> list[Hex]:
    """Moves each system whose links have a fault to the best hex nearby."""
    points = [_point(place) for place in places]
    tries = _EFFORT // (len(places) + len(links))
    for system in [*range(len(places))] * 2:
        own = [link for link in links if system in link]
        # A move must not put it on a line, either.
        own += [
            link
            for link in links
            if link not in own and all(abs(points[end] - points[system]) < 6 for end in link)
        ]
        least = _faults(points, links, own) if tries > 0 else 0
        for place in sorted(
            set(filter(area.holds, places[system].within(2))) - set(places), key=places[system].distance
        ):
            if not least:
                break
            tries -= len(own)
            points[system] = _point(place)
            if (faults := _faults(points, links, own)) < least:
                least, places[system] = faults, place
        points[system] = _point(places[system])
    return places


def lay_out(count: int, links: Sequence[Link]) -> list[Hex]:
    """A hex for each system. The same links always give the same map."""
    if count > MAX_LAID_OUT:
        raise UserError(
            f"I can lay out at most {MAX_LAID_OUT} systems, and that is {count:,}. Split it, or give each a hex."
        )
    area = Area.sized(*next(size for most, size in _SIZES.items() if count <= most))
    if count == 1:
        return [area.centre]
    if count < 8:  # so that a few aren't flung to the corners
        area = Area.sized(*[2 + 2 * math.isqrt(count)] * 2)
    chance, pairs = random.Random(0), _hops(count, links)
    attempts = [
        _on_hexes(_relaxed(chance, count, pairs), area)
        for _ in range(min(12, max(1, _EFFORT // (_ROUNDS * len(pairs)))))
    ]
    best = min(attempts, key=lambda places: _faults([*map(_point, places)], links, links))
    return _untangled(best, links, area)
