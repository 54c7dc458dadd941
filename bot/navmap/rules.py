"""The nav-map procedure of the Wing Commander RPG, chapter 10.2.2."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.dice.source import DiceSource
from bot.dice.table import D2, D4, D10_FROM_0, D_PERCENT, Table
from bot.errors import UserError, check_range
from bot.navmap.facilities import FACILITIES
from bot.navmap.model import CAPITAL, JUMP_TO, MAIN_WORLD, Point, numbered
from bot.plain import fold, listed
from bot.starmap.model import MAX_TUNNELS, Exit
from bot.starmap.names import new_name
from bot.world.model import World

MAX_IN_SYSTEM = 5
MOST_OF_A_KIND = 3
MAX_PLACES = 24  # points that are no jumps, so that a map stays readable
SPECIAL = "Special Base"

NAV_POINTS = Table(D_PERCENT, {(0, 53): 0, (54, 91): 1, (92, 95): 2, (96, 99): 3})
AMBUSH_POINTS = Table(D_PERCENT, {(0, 66): 0, (67, 93): 1, (94, 98): 2, 99: 3})
BASES = Table(D_PERCENT, {(0, 35): 0, (36, 77): 1, (78, 96): 2, (97, 99): 3})
BASE_TYPE = Table(
    D_PERCENT,
    {
        (0, 25): "Agricultural World",
        (26, 45): "Mining Base",
        (46, 68): "Refinery Base",
        (69, 76): "Pirate Base",
        (77, 89): "Pleasure World",
        (90, 99): SPECIAL,
    },
)
SPECIAL_BASE = Table.of(
    D10_FROM_0,
    "Naval Base",
    "Industrial World",
    "Mining World",
    "Pelagic World",
    "Desert World",
    "Prison Base/World",
    "Arboreal World",
    "Frozen World",
    "Molten World",
    "Gas Giant",
)
BASE_TYPES = (*dict.fromkeys(BASE_TYPE[n] for n in range(90)), *(SPECIAL_BASE[n] for n in range(10)), CAPITAL)
# What the source leaves to the GM, and our main world.
CHOSEN_TYPES = ("Prison Base", "Prison World", f"{CAPITAL} (station)", f"{CAPITAL} (planet)", MAIN_WORLD)
# The least throw that brings asteroids. A base must beat its threshold, and those not here have one of 99.
_ASTEROIDS = {
    "jump": 92,
    "nav": 60,
    "ambush": 80,
    "Agricultural World": 94,
    "Mining Base": 58,
    "Pirate Base": 20,
}


def place(dice: DiceSource, point: Point, others: Sequence[Point], purpose: str) -> Point:
    """Throw a square for a point, until it has one that none of the others has."""
    taken = {(other.x, other.y) for other in others}
    while True:
        x = dice.throw(D_PERCENT, f"{purpose}, x")
        y = dice.throw(D_PERCENT, f"{purpose}, y")
        if (x, y) not in taken:
            return replace(point, x=x, y=y)
        dice.note("square taken")


def can_have_asteroids(point: Point) -> bool:
    return (point.base_type or point.kind) in (*_ASTEROIDS, "other", MAIN_WORLD)


def with_asteroids(dice: DiceSource, point: Point, purpose: str) -> Point:
    if (point.base_type or point.kind) not in _ASTEROIDS:
        return point
    target = _ASTEROIDS[point.base_type or point.kind]
    return replace(point, asteroids=dice.check(D_PERCENT, target, f"{purpose}, asteroids"))


def with_facilities(dice: DiceSource, point: Point, names: Sequence[str], purpose: str) -> Point:
    return replace(point, facilities=tuple(name for name in names if dice.check(D2, 2, f"{purpose}, {name}")))


def roll_base_type(dice: DiceSource, purpose: str, *, capital_due: bool = False) -> str:
    base_type = dice.look_up(BASE_TYPE, f"{purpose}, type")
    if base_type != SPECIAL:
        return base_type
    return CAPITAL if capital_due else dice.look_up(SPECIAL_BASE, f"{purpose}, special type")


def _add(dice: DiceSource, points: list[Point], new: Sequence[Point], what: str) -> None:
    """Add new points to a map: place them all, and only then throw their asteroids."""
    first = len(points)
    for count, point in enumerate(new, 1):
        points.append(place(dice, point, points, f"{what} {count}"))
    points[first:] = [with_asteroids(dice, point, f"{what} {n}") for n, point in enumerate(points[first:], 1)]


def _jump_point(way: Exit) -> Point:
    return Point("jump", 0, 0, hidden=way.hidden, tunnel_id=way.tunnel_id, leads_to=way.label)


def roll_jumps(dice: DiceSource, exits: Sequence[Exit], jumps: int | None, in_system: int) -> list[Point]:
    """Roll the jump points, which are a map's first step. Uncharted ones make the system's tunnels up to `jumps`."""
    check_range("`in_system`", in_system, 0, MAX_IN_SYSTEM)
    if jumps is None:
        jumps = len(exits) or dice.ours.throw(D4, "uncharted jump points")
    check_range("The number of jumps", jumps, 0, MAX_TUNNELS)
    points: list[Point] = []
    uncharted = [Point("jump", 0, 0)] * (jumps - len(exits))
    pairs = [Point("jump", 0, 0, pair=1 + end // 2) for end in range(2 * in_system)]
    _add(dice, points, [*map(_jump_point, exits), *uncharted, *pairs], "jump point")
    return numbered(points)


def roll_the_rest(
    dice: DiceSource,
    jumps: Sequence[Point],
    system: str,
    *,
    capital: bool,
    world: World | None = None,
    facilities: Sequence[str] = FACILITIES,
) -> list[Point]:
    """Roll the nav points, ambushes and bases, and give the whole map.

    Our own rule makes a `world` with a UWP one more point.
    """
    points, main_world = list(jumps), world if world and world.uwp else None
    _add(dice, points, [Point("nav", 0, 0)] * dice.look_up(NAV_POINTS, "number of nav points"), "nav point")
    ambushes = dice.look_up(AMBUSH_POINTS, "number of ambush points")
    _add(dice, points, [Point("ambush", 0, 0, hidden=True)] * ambushes, "ambush point")

    types: list[str] = []
    for count in range(1, dice.look_up(BASES, "number of bases") + 1):
        types.append(roll_base_type(dice, f"base {count}", capital_due=capital and CAPITAL not in types))
    if capital and CAPITAL not in types:
        types.append(CAPITAL)
    # As in the source's example, the first planet takes the system's name, unless the main world has it.
    planets = (index for index, base_type in enumerate(types) if base_type.endswith(" World"))
    namesake = None if main_world else next(planets, None)
    taken = {system.lower()}
    bases = [
        Point(
            "base",
            0,
            0,
            name=system if index == namesake else new_name(dice.ours, taken),
            base_type=base_type,
        )
        for index, base_type in enumerate(types)
    ]
    first = len(points)
    _add(dice, points, bases, "base")
    points[first:] = [
        with_facilities(dice, base, facilities, f"base {n}") for n, base in enumerate(points[first:], 1)
    ]
    if main_world:
        point = Point("base", 0, 0, name=system, asteroids=main_world.profile.size == 0, base_type=MAIN_WORLD)
        points.append(place(dice.ours, point, points, "main world"))
    return numbered(points)


def signposted(dice: DiceSource, points: Sequence[Point], system: str) -> list[Point]:
    """Invent a name for where each uncharted jump leads."""
    taken = {fold(name) for point in points for name in (system, point.name, point.leads_to)}
    return [
        replace(point, name=JUMP_TO + new_name(dice.stream("jumps"), taken)) if point.uncharted else point
        for point in points
    ]


def _spare_jump(points: Sequence[Point], way: Exit) -> Point | None:
    """Find an uncharted jump for a new tunnel: one that is signposted to its far end, or else to nowhere."""
    # A hidden tunnel mustn't take a point that players know of, or it would vanish from their map.
    spares = [point for point in points if point.uncharted and point.hidden == way.hidden]
    fitting = (point for sign in (fold(way.label), "") for point in spares if fold(point.signpost) == sign)
    return next(fitting, None)


def settled(
    dice: DiceSource,
    points: Sequence[Point],
    exits: Sequence[Exit],
    *,
    capital: bool,
    system: str,
    facilities: Sequence[str] = FACILITIES,
) -> list[Point]:
    """Bring a map in line with its system's tunnels, rank and name. No point moves."""
    after = [
        replace(point, name=system) if point.base_type == MAIN_WORLD else point
        for point in points
        if capital or not point.is_capital
    ]
    for way in exits:
        if any(point.tunnel_id == way.tunnel_id for point in after):
            continue
        if spare := _spare_jump(after, way):
            name = "" if spare.signpost else spare.name
            after[after.index(spare)] = replace(spare, name=name, tunnel_id=way.tunnel_id, leads_to=way.label)
        else:
            after.append(
                with_asteroids(dice, place(dice, _jump_point(way), after, "jump point"), "jump point")
            )
    if capital and not any(point.is_capital for point in after):
        base = Point("base", 0, 0, name=new_name(dice.ours, set()), base_type=CAPITAL)
        after.append(with_facilities(dice, place(dice, base, after, CAPITAL), facilities, CAPITAL))
    return numbered(after)


def check_asteroids(point: Point) -> None:
    if point.asteroids and not can_have_asteroids(point):
        raise UserError(
            f"A {point.base_type} never has asteroids, as no d% beats its threshold of 99. Leave them out."
        )


def check_possible(points: Sequence[Point], *, capital: bool) -> None:
    """Refuse a map that breaks the source's rules or our limits. It may go past the dice's counts."""
    for square, count in Counter(point.square for point in points).items():
        if count > 1:
            raise UserError(
                f"There is already a point at {square}, and two never share a square. Choose another."
            )
    for point in points:
        check_asteroids(point)
    capitals = sum(point.is_capital for point in points)
    if capitals != capital:
        raise UserError(
            "A capital system has exactly one Sector Capital, and no other system has any. "
            "Change that with `/system edit capital`."
        )
    if sum(point.base_type == MAIN_WORLD for point in points) > 1:
        raise UserError("A system has one main world. Give the other another type.")
    if sum(point.kind != "jump" and not point.is_capital for point in points) > MAX_PLACES:
        raise UserError(f"A map has at most {MAX_PLACES} points besides its jumps. Remove one first.")
    if sum(point.uncharted for point in points) > MAX_TUNNELS:
        raise UserError(f"A map has at most {MAX_TUNNELS} uncharted jump points. Remove one first.")
    if len({point.pair for point in points if point.pair}) > MAX_IN_SYSTEM:
        raise UserError(f"A map has at most {MAX_IN_SYSTEM} in-system jumps. Remove one first.")


def past_the_dice(before: Sequence[Point], after: Sequence[Point]) -> str:
    """A note, where a change has given a map more of a kind than the dice could."""

    def count(points: Sequence[Point], kind: str) -> int:
        return sum(
            each.kind == kind and not each.is_capital and each.base_type != MAIN_WORLD for each in points
        )

    kinds = {"nav": "nav points", "ambush": "ambush points", "base": "bases"}
    past = [
        name for kind, name in kinds.items() if count(after, kind) > max(MOST_OF_A_KIND, count(before, kind))
    ]
    return (
        f"The dice give a system at most {MOST_OF_A_KIND} {listed(past)}, and this map now has more."
        if past
        else ""
    )
