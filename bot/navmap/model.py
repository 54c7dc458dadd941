"""The points of a nav map, and what the players know of them."""

import itertools
import math
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.starmap.model import UNEXPLORED_JUMP
from bot.world.model import World

SIDE = 100
KM_PER_UNIT = 10_000

CAPITAL, MAIN_WORLD = "Sector Capital", "Main World"
JUMP_TO = "Jump to "

Kind = Literal["jump", "nav", "ambush", "base", "other"]
# `armed` is revealed and still lies in wait. With neither, a hidden one lies in wait and a revealed one is spent.
AmbushState = Literal["", "armed", "sprung"]


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x:02}x{self.y:02}"

    @classmethod
    def of(cls, stored: str) -> "Square | None":
        """Read a square from text that we stored ourselves, which is empty for none."""
        return cls(int(stored[:2]), int(stored[3:])) if stored else None

    def km_to(self, other: "Square") -> str:
        return f"{round(math.dist(self, other) * KM_PER_UNIT, -3):,.0f} km"


@dataclass(frozen=True, slots=True)
class Point:
    kind: Kind
    x: int
    y: int
    number: int | None = None  # none until players first know of it, as a gap would give it away
    name: str = ""
    asteroids: bool = False
    hidden: bool = False
    base_type: str = ""
    facilities: tuple[str, ...] = ()
    pair: int | None = None  # shared by the two ends of an in-system jump
    tunnel_id: int | None = None
    leads_to: str = ""
    id: int = 0
    # These are `LeftOutIfEmpty`, without the library that a worker would then load to draw a map.
    ambush_state: AmbushState = field(default="", metadata={"exclude_if": operator.not_})
    # This one is said of the system that it leads to.
    unexplored: bool = field(default=False, metadata={"exclude_if": operator.not_})

    @property
    def at(self) -> Square:
        return Square(self.x, self.y)

    @property
    def square(self) -> str:
        return str(self.at)

    @property
    def is_capital(self) -> bool:
        return self.base_type.startswith(CAPITAL)

    @property
    def can_have_facilities(self) -> bool:
        return self.kind in ("base", "other")

    @property
    def lies_in_wait(self) -> bool:
        return self.kind == "ambush" and not self.sprung and (self.hidden or self.ambush_state == "armed")

    @property
    def sprung(self) -> bool:
        return self.ambush_state == "sprung"

    @property
    def as_players_know_it(self) -> "Point | None":
        """The point as the players know it, or None if they don't.

        Of a hidden ambush that was sprung, they know only where it was.
        """
        if not self.hidden:
            return replace(self, leads_to="") if self.unexplored else self
        if self.sprung:
            return Point("ambush", self.x, self.y, asteroids=self.asteroids, ambush_state="sprung")
        return None

    @property
    def uncharted(self) -> bool:
        return self.kind == "jump" and not (self.leads_to or self.unexplored) and self.pair is None

    @property
    def signpost(self) -> str:
        """Where an uncharted jump is said to lead, by a name such as "Jump to Kelar". That is no saved system."""
        return self.name.removeprefix(JUMP_TO) if self.uncharted and self.name.startswith(JUMP_TO) else ""

    @property
    def tag(self) -> str:
        if self.number:
            return f"Nav {self.number}"
        return "Ambush" if self.kind == "ambush" else "Hidden"


@dataclass(frozen=True)
class NavMap:
    """A map as one viewer knows it: all that its text and its picture are made from."""

    system: str
    points: tuple[Point, ...]
    party: Square | None = None  # the viewer's own
    came_from: Square | None = None
    party_name: str = ""  # none for a campaign's only party
    parties: Mapping[Square, str] = field(default_factory=dict)  # all that are here, with their labels
    gm_view: bool = False
    port: str = ""  # what the main world has
    place: str = ""  # its sector and hex

    def describe(self, point: Point) -> str:
        if point.kind == "other" or point.signpost:
            return point.name or "Point of interest"
        if point.sprung:
            what = "Sprung ambush"
        elif point.kind != "jump":
            what = {"nav": "Nav point", "ambush": "Ambush point", "base": point.base_type}[point.kind]
        elif point.unexplored:
            what = f"{JUMP_TO}{point.leads_to} (unexplored)" if point.leads_to else UNEXPLORED_JUMP
        elif point.pair is None:
            what = f"{JUMP_TO}{point.leads_to}" if point.leads_to else "Uncharted jump"
        else:
            ends = [other for other in self.points if other.pair == point.pair and other != point]
            what = "In-system jump" + "".join(f" to {end.tag if end.number else end.square}" for end in ends)
        return f"{point.name}, {what}" if point.name else what

    def facilities(self, point: Point) -> list[str]:
        port = [self.port] if point.base_type == MAIN_WORLD and self.port else []
        return [*port, *point.facilities]

    def point_at(self, square: Square | None) -> Point | None:
        return next((point for point in self.points if point.at == square), None)

    def name_of(self, square: Square) -> str:
        point = self.point_at(square)
        return point.tag if point and point.number else str(square)


def _port(world: World) -> str:
    starport = world.profile.starport
    port = "No starport" if starport == "X" else starport and f"Class {starport} starport"
    return ", ".join(
        filter(None, (port, "naval base" if world.naval else "", "scout base" if world.scout else ""))
    )


def by_number(points: Iterable[Point]) -> list[Point]:
    """The points in order of number, and then those that have none."""
    return sorted(points, key=lambda point: point.number or math.inf)


def chart(system: str, points: Iterable[Point], *, secrets: bool, world: World | None = None) -> NavMap:
    """Make a map as one viewer knows it. This is the one step that cuts its hidden points."""
    seen = points if secrets else filter(None, (point.as_players_know_it for point in points))
    return NavMap(system, tuple(by_number(seen)), gm_view=secrets, port=_port(world) if world else "")


def marks(points: Iterable[Point]) -> list[str]:
    """What stands in each point's marker: its number, or a letter until it has one. After Z comes AA, then BB."""
    letters = (letter * times for times in itertools.count(1) for letter in "ABCDEFGHJKLMNPQRSTUVWXYZ")
    return [str(point.number) if point.number else next(letters) for point in points]


def numbered(points: Iterable[Point]) -> list[Point]:
    """Give the next numbers to the points that players know of and that have none."""
    points = list(points)
    last = max((point.number or 0 for point in points), default=0)
    for index, point in enumerate(points):
        if point.number is None and not point.hidden:
            last += 1
            points[index] = replace(point, number=last)
    return points
