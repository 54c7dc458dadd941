"""A tunnel network that reaches every system, is short, and never crosses itself.

Candidates come from the Gabriel graph: pairs with no other star in the circle that has them as its
diameter. That graph is planar and holds the shortest spanning tree, so any part of it will do.
"""

from collections import defaultdict
from collections.abc import Sequence

from bot.dice.source import DiceSource
from bot.hexes import Hex

_TUNNELS_PER_SYSTEM = 2.5


def _dot(origin: Hex, one: Hex, other: Hex) -> int:
    """A dot product in whole numbers: a column is √3 times as wide as a half-hex is tall."""
    across = (one.column - origin.column) * (other.column - origin.column)
    return 3 * across + (one.depth - origin.depth) * (other.depth - origin.depth)


def _length(one: Hex, other: Hex) -> int:
    """The squared distance between two hexes, which is enough to compare by."""
    return _dot(one, other, other)


def _candidates(stars: Sequence[Hex], reach: int) -> list[tuple[Hex, Hex]]:
    """The Gabriel pairs up to `reach` hexes apart, the shortest first."""
    cell = 2 * reach
    cells = defaultdict(list)
    for star in stars:
        cells[star.column // cell, star.row // cell].append((star.column, star.depth, star))
    pairs = []
    for star in stars:
        x, y = star.column, star.depth
        around = [cells[x // cell + dx, star.row // cell + dy] for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        lengths = ((3 * (a - x) ** 2 + (b - y) ** 2, other) for nearby in around for a, b, other in nearby)
        nearest = sorted(found for found in lengths if 0 < found[0] <= 4 * reach**2)
        for rank, (length, other) in enumerate(nearest):
            if star < other and all(_dot(nearest[closer][1], star, other) > 0 for closer in range(rank)):
                pairs.append((length, star, other))
    return [(one, other) for _, one, other in sorted(pairs)]


def _spanning(pairs: Sequence[tuple[Hex, Hex]]) -> list[tuple[Hex, Hex]]:
    leader: dict[Hex, Hex] = {}

    def root(star: Hex) -> Hex:
        while (above := leader.get(star, star)) != star:
            leader[star] = leader.get(above, above)
            star = leader[star]
        return star

    tree = []
    for one, other in pairs:
        if (first := root(one)) != (second := root(other)):
            leader[first] = second
            tree.append((one, other))
    return tree


def network(dice: DiceSource, stars: Sequence[Hex]) -> list[tuple[Hex, Hex]]:
    """The tunnels for these stars, as pairs of hexes."""
    if len(stars) < 2:
        return []
    reach = 2
    while True:
        # Pairs of one length are shuffled, or the tree would run in stripes.
        pairs = sorted(_candidates(stars, reach), key=lambda pair: (_length(*pair), dice.pick(range(1000))))
        tunnels = _spanning(pairs)
        wanted = round(len(stars) * _TUNNELS_PER_SYSTEM / 2)
        if len(tunnels) == len(stars) - 1 and (len(pairs) >= wanted or reach >= 8):
            break
        reach *= 2
    in_tree = set(tunnels)
    spare = [pair for pair in pairs if pair not in in_tree]
    spare.sort(key=lambda pair: _length(*pair) * dice.pick(range(1, 40)))
    return sorted(tunnels + spare[: wanted - len(tunnels)])
