"""Points and shapes. A shape is its corners, as offsets from wherever it is drawn."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Xy: TypeAlias = tuple[float, float]
Shape: TypeAlias = tuple[Xy, ...]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right and bottom


def polar(radius: float, degrees: float) -> Xy:
    """An offset, with 0 degrees up and angles clockwise."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def moved(at: Xy, by: Xy) -> Xy:
    return at[0] + by[0], at[1] + by[1]


def between(start: Xy, end: Xy, share: float) -> Xy:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=64)
def regular(sides: int, radius: float, turn: float = 0) -> Shape:
    return tuple(polar(radius, turn + 360 * corner / sides) for corner in range(sides))


@lru_cache(maxsize=64)
def arc(radius: float, start: float = 0, end: float = 360) -> Shape:
    steps = math.ceil(abs(end - start) / 9)
    return tuple(polar(radius, start + (end - start) * step / steps) for step in range(steps + 1))


@lru_cache(maxsize=16)
def star(radius: float, points: int = 5, waist: float = 0.42) -> Shape:
    return tuple(
        polar(radius * (waist if corner % 2 else 1), 180 * corner / points) for corner in range(2 * points)
    )


def box_around(at: Xy, width: float, height: float) -> Box:
    return at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2


def box_of(points: Iterable[Xy]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def distance_to(box: Box, at: Xy) -> float:
    return math.hypot(max(box[0] - at[0], 0, at[0] - box[2]), max(box[1] - at[1], 0, at[1] - box[3]))


def padded(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def crossing(start: Xy, end: Xy, box: Box) -> tuple[float, float] | None:
    """Where a line enters a box and leaves it, as shares of its length."""
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        low, high, run = box[axis] - start[axis], box[axis + 2] - start[axis], end[axis] - start[axis]
        if run:
            enters = max(enters, min(low / run, high / run))
            leaves = min(leaves, max(low / run, high / run))
        elif not low < 0 < high:
            return None
    return (enters, leaves) if enters < leaves else None
