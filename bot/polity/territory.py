"""Which hexes each polity holds: inside a border from a file, or around its worlds."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.hexes import Area, Hex
from bot.polity.model import Polity

BRIDGE = 3  # parsecs between two worlds of a polity, across which its territory joins
MARGIN = BRIDGE + 2  # of worlds around an area, that its territory depends on


@dataclass(frozen=True)
class Border:
    polity: int  # an index
    hexes: str
    corner: Hex  # where its sector's 0000 is
    label_at: Hex | None = None

    def places(self) -> Iterator[Hex]:
        return (
            Hex(int(text[:2]) + self.corner.column, int(text[2:]) + self.corner.row)
            for text in self.hexes.split()
        )


@dataclass(frozen=True)
class Politics:
    """What one viewer knows of who holds part of a map."""

    polities: Sequence[Polity] = ()
    worlds: Mapping[Hex, int | None] = field(default_factory=dict)  # each one's polity, by index
    unbordered: Sequence[Area] = ()  # the sectors whose borders follow from their worlds
    borders: Sequence[tuple[Area, Border]] = ()  # each with its sector's area; the later lie over the earlier
    known: Collection[Hex] | None = None  # for players, where there are borders: every world that they know


def enclosed(path: Sequence[Hex]) -> set[Hex]:
    """The hexes of a closed walk, and those that it winds around."""
    crossings = defaultdict(list)  # of the line just to the right of each column's centres
    for start, end in itertools.pairwise([*path, path[0]]):
        left, right = sorted((start, end))
        across, down = right.column - left.column, right.depth - left.depth
        for column in range(left.column, right.column):
            depth = left.depth + down * (column - left.column) / across
            crossings[column].append((depth, 1 if start == left else -1))
    inside = set(path)
    for column, crossed in crossings.items():
        crossed.sort()
        windings = itertools.accumulate(turn for _, turn in crossed)
        for winding, (top, _), (bottom, _) in zip(windings, crossed, crossed[1:], strict=False):
            places = (
                Hex(column, row) for row in range(math.floor(top / 2), math.ceil(bottom / 2) + 1) if winding
            )
            inside.update(place for place in places if top < place.depth < bottom)
    return inside


@cache
def _bridges(parity: int) -> list[tuple[Hex, list[Hex]]]:
    """Each step to a world near enough to bridge to, with the hexes on the shortest ways to it.

    The steps are from a column of this parity.
    """
    origin = Hex(parity, 0)
    near = [place for place in origin.within(BRIDGE) if place != origin]

    def step(place: Hex) -> Hex:
        return Hex(place.column - parity, place.row)

    return [
        (
            step(far),
            [
                step(each)
                for each in near
                if each != far and origin.distance(each) + each.distance(far) == origin.distance(far)
            ],
        )
        for far in near
        if far > origin and origin.distance(far) > 1
    ]


def around_worlds(worlds: Mapping[Hex, int | None]) -> dict[Hex, int]:
    """The polity of each hex that is held by lying among its worlds.

    The rule is ours: a polity holds its worlds, the empty hexes between two that are near, and any that those surround.
    """
    held = {place: polity for place, polity in worlds.items() if polity is not None}
    claims: defaultdict[Hex, set[int]] = defaultdict(set)
    for (column, row), polity in held.items():
        for far, between in _bridges(column % 2):
            if held.get(Hex(column + far.column, row + far.row)) == polity:
                for step in between:
                    claims[Hex(column + step.column, row + step.row)].add(polity)
    held |= {
        place: min(claimants)
        for place, claimants in claims.items()
        if len(claimants) == 1 and place not in worlds
    }
    beside = Counter((place.step(way), polity) for place, polity in held.items() for way in range(1, 7))
    holes = {place: polity for (place, polity), count in beside.items() if count >= 5 and place not in worlds}
    return holes | held


def _joined_to(starts: set[Hex], places: set[Hex]) -> set[Hex]:
    reached, edge = set[Hex](), starts & places
    while edge:
        reached |= edge
        edge = ({place.step(way) for place in edge for way in range(1, 7)} & places) - reached
    return reached


def _borders(politics: Politics) -> Iterator[tuple[int, set[Hex]]]:
    """Each border's polity and hexes. A border's step outside its sector counts only where no sector is."""
    charted = {*politics.unbordered, *(area for area, _ in politics.borders)}
    for area, border in politics.borders:
        others = charted - {area}
        places = (p for p in border.places() if area.holds(p) or not any(other.holds(p) for other in others))
        yield border.polity, set(places)


def territory(politics: Politics) -> dict[Hex, int]:
    """Each held hex's polity, by index. Players see only the pieces that have a world they know."""
    held = {
        place: polity
        for place, polity in (around_worlds(politics.worlds) if politics.unbordered else {}).items()
        if any(area.holds(place) for area in politics.unbordered)
    }
    borders = list(_borders(politics))
    seen: defaultdict[int, set[Hex]] = defaultdict(set)
    for polity, places in borders:
        seen[polity] |= places
    if politics.known is not None:  # or an outpost's border would point at its hidden world
        for polity, places in seen.items():
            unbordered = {place for place, holder in held.items() if holder == polity}
            seen[polity] = _joined_to({*politics.known, *unbordered}, places | unbordered)
    for polity, places in borders:
        held |= dict.fromkeys(places & seen[polity], polity)
    return held
