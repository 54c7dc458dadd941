"""What a GM may choose on a map in the dice's place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap import facilities
from bot.navmap.model import MAIN_WORLD, SIDE, AmbushState, Kind, Point, Square, marks
from bot.navmap.rules import (
    BASE_TYPES,
    CHOSEN_TYPES,
    can_have_asteroids,
    check_asteroids,
    place,
    roll_base_type,
    with_asteroids,
    with_facilities,
)
from bot.near_misses import close_names, did_you_mean, near_misses
from bot.plain import clean_name, fold, listed, quote
from bot.starmap.names import new_name

IN_SYSTEM = "In-system jump"
UNPAIRED = -1  # the pair of a new end of an in-system jump, until its other end is known
_KINDS: dict[str, Kind] = {
    "Nav point": "nav",
    "Ambush point": "ambush",
    "Uncharted jump": "jump",
    IN_SYSTEM: "jump",
    "Other": "other",
}
TYPES = (*_KINDS, "Base", *BASE_TYPES, *CHOSEN_TYPES)

SQUARE = re.compile(r"\s*(-?\d{1,9})\s*[xX×,]\s*(-?\d{1,9})")  # 63x45


@dataclass(frozen=True)
class Choice:
    """What a GM chose for a point. None leaves a thing as it is, or to the dice on a new point."""

    type: str | None = None
    place: str | None = None
    name: str | None = None
    asteroids: bool | None = None
    facilities: str | None = None
    hidden: bool | None = None


def find_point(points: Sequence[Point], typed: str) -> Point:
    """Find the one point that was named by square, number, letter or name, or refuse."""
    key = fold(typed)
    if square := SQUARE.match(typed):
        found = [point for point in points if (point.x, point.y) == (int(square[1]), int(square[2]))]
    else:
        marked = zip(points, marks(points), strict=True)
        found = [p for p, mark in marked if key and key in map(fold, (p.tag, mark, p.name, p.leads_to))]
    if len(found) == 1:
        return found[0]
    if found:
        raise UserError(
            f"{quote(typed)} could be {listed([f'`{p.square}`' for p in found], 'or')}. Give its square."
        )
    names = {fold(name): name for point in points for name in (point.name, point.leads_to) if name}
    close = did_you_mean(names[near] for near in near_misses(typed, list(names)))
    raise UserError(
        f"This map has no point {quote(typed)}.{close} Give a number like `Nav 10`, or a square like `63x45`."
    )


def parse_square(typed: str) -> Square:
    found = SQUARE.fullmatch(typed.rstrip())
    if not (found and 0 <= int(found[1]) < SIDE and 0 <= int(found[2]) < SIDE):
        raise UserError(
            f"{quote(typed)} is not a square. Each coordinate is a d%, from 00 to 99, like `63x45`."
        )
    return Square(int(found[1]), int(found[2]))


def type_of(point: Point) -> str:
    """The name of a point's type, as a GM would choose it."""
    if point.pair:
        return IN_SYSTEM
    return point.base_type or next(name for name, kind in _KINDS.items() if kind == point.kind)


def find_type(typed: str) -> str:
    """Find a type of point by its name, or by a start that no other has."""
    starting = [name for name in TYPES if fold(name).startswith(fold(typed))]
    exact = [name for name in starting if fold(name) == fold(typed)]
    if len(exact or starting) == 1:
        return (exact or starting)[0]
    close = did_you_mean(starting[:5] if fold(typed) and starting else close_names(typed, list(TYPES)))
    way = close or f" Choose {listed(TYPES, 'or')}."
    raise UserError(f"{quote(typed)} is not a type of point.{way}")


def _ambush_state(point: Point, hidden: bool | None) -> AmbushState:
    """An ambush's state after it is hidden or revealed.

    Revealing an ambush leaves it waiting or spent, as it was. Hiding one lays it anew.
    """
    if hidden is None or point.kind != "ambush":
        return point.ambush_state
    if hidden:
        return ""
    return "armed" if point.lies_in_wait else point.ambush_state


@dataclass(frozen=True)
class Chooser:
    """Makes a GM's choices on a map, and throws for what they leave open."""

    dice: DiceSource
    facilities: Sequence[str]  # the list that a new base is thrown for

    def retyped(self, point: Point, chosen: str) -> Point:
        """Give a point another type, and throw for what a new base needs."""
        kind = _KINDS.get(chosen, "base")
        if chosen == "Base":
            chosen = roll_base_type(self.dice, "base")
        pair = (point.pair or UNPAIRED) if chosen == IN_SYSTEM else None
        after = replace(point, kind=kind, base_type=chosen if kind == "base" else "", pair=pair)
        if kind != point.kind:
            name = "" if point.kind == "base" and kind != "other" else point.name
            after = replace(
                after, name=name, facilities=(), hidden=point.hidden or kind == "ambush", ambush_state=""
            )
            if kind == "base":
                after = replace(after, name=name or new_name(self.dice.ours, set()))
            if kind == "base" and chosen != MAIN_WORLD:
                after = with_facilities(self.dice, after, self.facilities, "base")
        return replace(after, asteroids=after.asteroids and can_have_asteroids(after))

    def applied(self, point: Point, choice: Choice) -> Point:
        """Apply all of a choice but its type to a point."""
        if choice.place is not None:
            x, y = parse_square(choice.place)
            point = replace(point, x=x, y=y)
        if choice.name is not None:
            name = "" if choice.name.strip() == "-" and point.kind != "base" else clean_name(choice.name)
            if point.base_type == MAIN_WORLD and point.id and name != point.name:
                raise UserError("The main world has its system's name. Change that with `/system edit`.")
            point = replace(point, name=name)
        if choice.facilities is not None:
            if not point.can_have_facilities:
                raise UserError(
                    f"Only a base, or a point of type `Other`, has facilities such as {quote(choice.facilities)}. "
                    "Leave them out, or choose another type."
                )
            point = replace(
                point, facilities=facilities.chosen(choice.facilities, self.facilities, point.facilities)
            )
        flags = {
            flag: value for flag in ("asteroids", "hidden") if (value := getattr(choice, flag)) is not None
        }
        point = replace(point, **flags, ambush_state=_ambush_state(point, choice.hidden))
        check_asteroids(point)
        return point

    def added(self, points: Sequence[Point], choice: Choice) -> list[Point]:
        """Make the new point that was chosen, or both ends of an in-system jump."""
        dice, point = self.dice, self.retyped(Point("nav", 0, 0), find_type(choice.type or "Nav point"))
        if point.pair:
            point = replace(point, pair=1 + max((other.pair or 0 for other in points), default=0))
        new = [self.applied(with_asteroids(dice, place(dice, point, points, "point"), "point"), choice)]
        if point.pair:
            far_end = place(dice, replace(point, hidden=new[0].hidden), [*points, *new], "far end")
            new.append(with_asteroids(dice, far_end, "far end"))
        return new

    def edited(self, points: Sequence[Point], point: Point, choice: Choice) -> list[Point]:
        """Apply a choice to one point, and give the whole map after the change."""
        after = point
        if choice.type is not None:
            if point.tunnel_id:
                raise UserError(
                    "That is a tunnel's jump point, so its type is fixed. `/system unlink` removes it."
                )
            after = self.retyped(point, find_type(choice.type))
            if point.pair or after.pair:
                raise UserError(
                    "An in-system jump has two ends, so it comes and goes whole: use `/point add` or `remove`."
                )
        return with_changed(points, point, self.applied(after, choice))


def with_changed(points: Sequence[Point], point: Point, after: Point) -> list[Point]:
    """The whole map, with `after` for `point`. The ends of an in-system jump hide and show together."""

    def changed(other: Point) -> Point:
        if other == point:
            return after
        return replace(other, hidden=after.hidden) if point.pair and other.pair == point.pair else other

    return [changed(other) for other in points]
