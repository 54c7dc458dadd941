"""Spreads a network's plates over the picture, so that none covers another, or a link that isn't its own.

A point is a complex number here, and so is half a plate's size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.drawing.shapes import Box, Xy

_WIDE = 1.5  # plates need this much more room across than down
_SPREADS, _PASSES = 40, 8
_MOST_PUSHES = 400_000  # between two plates, in all rounds of spreading
_EFFORT = 50_000  # plates and links that are weighed against a faulty plate's own, in all passes
# What each fault costs. A link of the usual length costs 1.
_COVERED, _BEHIND, _CROSSED = 40, 12, 4
# Where a plate may be tried, in usual lengths of a link: a spiral, the nearest first.
_STEPS = [0.045 * turn * complex(math.cos(2.4 * turn), math.sin(2.4 * turn)) for turn in range(2, 32)]


@dataclass(eq=False)
class _Spot:
    at: complex
    half: complex
    linked: list["_Spot"] = field(default_factory=list)


_Link = tuple[_Spot, _Spot]


def _inside(at: complex, half: complex, room: Box) -> complex:
    return complex(
        min(max(at.real, room[0] + half.real), room[2] - half.real),
        min(max(at.imag, room[1] + half.imag), room[3] - half.imag),
    )


def _spread(spots: Sequence[_Spot], room: Box, usual: float) -> None:
    """Let neighbours push and links pull, in small steps, so that a crowd flows into the empty parts."""
    reach, rounds = 3 * usual, min(_SPREADS, max(8, _MOST_PUSHES // (len(spots) ** 2 or 1)))
    for done in range(rounds):
        points = {spot: complex(spot.at.real / _WIDE, spot.at.imag) for spot in spots}
        most = usual * 0.35 * (1 - done / rounds)
        for spot, here in points.items():
            gaps = [here - there for there in points.values()]
            push = sum(gap * (reach / far - 1) ** 2 for gap in gaps if 0 < (far := abs(gap)) < reach) / 8
            pull = sum((points[each] - here) * abs(points[each] - here) for each in spot.linked) / usual / 2
            move = (push + pull) * min(1, most / (abs(push + pull) or 1))
            spot.at = _inside(spot.at + complex(move.real * _WIDE, move.imag), spot.half, room)


def _hides(at: complex, half: complex, start: complex, end: complex) -> bool:
    """Whether a line runs behind a plate."""
    run, away = end - start, start + end - 2 * at
    across, down = abs(run.real), abs(run.imag)
    return (
        abs(away.real) < 2 * half.real + across
        and abs(away.imag) < 2 * half.imag + down
        and abs((away.conjugate() * run).imag) < 2 * (half.real * down + half.imag * across)
    )


def _cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    one, other = (b - a).conjugate(), (d - c).conjugate()
    parts_c_and_d = (one * (c - a)).imag * (one * (d - a)).imag < 0
    return parts_c_and_d and (other * (a - c)).imag * (other * (b - c)).imag < 0


def _meets(box: Box, one: complex, other: complex, half: complex = 0) -> bool:
    """Whether the box around two points, padded by `half`, meets another."""
    return (
        min(one.real, other.real) - half.real < box[2]
        and max(one.real, other.real) + half.real > box[0]
        and min(one.imag, other.imag) - half.imag < box[3]
        and max(one.imag, other.imag) + half.imag > box[1]
    )


def _faults(spot: _Spot, at: complex, others: list[_Spot], links: list[_Link], limit: float) -> float:
    """What it costs to have a plate at a point. The count stops once it is past `limit`."""
    cost = 0.0
    for other in others:
        gap, both = other.at - at, other.half + spot.half
        if (across := both.real - abs(gap.real)) > 0 and (down := both.imag - abs(gap.imag)) > 0:
            cost += _COVERED * (0.3 + 4 * min(across, down) / both.imag)
            if cost > limit:
                return cost
    cost += _BEHIND * sum(_hides(at, spot.half, start.at, end.at) for start, end in links)
    for end in spot.linked:
        if cost > limit:
            break
        cost += _BEHIND * sum(_hides(each.at, each.half, at, end.at) for each in others if each is not end)
        cost += _CROSSED * sum(_cross(at, end.at, one.at, other.at) for one, other in links)
    return cost


def _mend(
    spot: _Spot, spots: Sequence[_Spot], links: list[_Link], room: Box, usual: float, turn: complex
) -> int:
    """Try better places for a plate that has a fault. Gives the effort that it took, which is 0 with no fault."""

    def around(tried: list[complex]) -> tuple[list[_Spot], list[_Link]]:
        points = [
            *(at + side * spot.half for at in tried for side in (-1, 1)),
            *(each.at for each in spot.linked),
        ]
        xs, ys = [each.real for each in points], [each.imag for each in points]
        box = min(xs), min(ys), max(xs), max(ys)
        return (
            [each for each in spots if each is not spot and _meets(box, each.at, each.at, each.half)],
            [link for link in links if spot not in link and _meets(box, link[0].at, link[1].at)],
        )

    def lengths(at: complex) -> float:
        return sum((abs(each.at - at) / usual) ** 2 for each in spot.linked) / 2

    if not (faults := _faults(spot, spot.at, *around([spot.at]), math.inf)):
        return 0
    tried = [_inside(spot.at + step * turn * usual * _WIDE, spot.half, room) for step in _STEPS]
    near, least = around(tried), faults + lengths(spot.at)
    for at in tried:
        length = lengths(at)
        if length < least and (cost := length + _faults(spot, at, *near, least - length)) < least:
            spot.at, least = at, cost
    return (1 + len(spot.linked)) * (len(near[0]) + len(near[1]))


@lru_cache(maxsize=16)  # a table looks at the same map again and again
def spaced_out(
    starts: tuple[Xy, ...], sizes: tuple[Xy, ...], pairs: tuple[tuple[int, int], ...], room: Box
) -> tuple[Xy, ...]:
    """Where each plate's centre ends up. `pairs` has the links, by the plates' indexes."""
    spots = [_Spot(complex(*at), complex(*size) / 2) for at, size in zip(starts, sizes, strict=True)]
    links = [(spots[one], spots[other]) for one, other in pairs]
    for one, other in links:
        one.linked.append(other)
        other.linked.append(one)
    usual = math.sqrt((room[2] - room[0]) * (room[3] - room[1]) / _WIDE / max(len(spots), 12))
    _spread(spots, room, usual)
    effort = _EFFORT
    for done in range(_PASSES):
        turn, before = complex(math.cos(done), math.sin(done)), effort
        for spot in spots:
            if effort > 0:
                effort -= _mend(spot, spots, links, room, usual, turn)
        if effort == before:
            break
    return tuple((spot.at.real, spot.at.imag) for spot in spots)
