"""Sectors, the systems in them, and the tunnels between."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.hexes import Area, Hex
from bot.plain import escape, fold
from bot.world.model import World

MAX_TUNNELS = 20  # for one system, so that its nav map stays readable
UNEXPLORED, UNEXPLORED_JUMP = "Unexplored", "Unexplored jump"

# The columns of a sector file that players may have. Any other may be a GM's notes.
PUBLIC_EXTRAS = frozenset(
    ("Sector", "SS", "Allegiance", "Stars", "{Ix}", "(Ex)", "[Cx]", "Nobility", "W", "RU", "Zone", "Base")
)
# As in: Regina (Spinward Marches 1910)
FULL_LABEL = re.compile(r"(?P<name>.+) \((?P<sector>.+) (?P<hex>[0-9]{4})\)")


class Grid(NamedTuple):
    """A plane and a size of sector. Sectors that have a plane are on one map where this is the same."""

    plane: int | None
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Sector:
    id: int
    name: str
    width: int
    height: int
    origin: str = ""
    hidden: bool = False  # players know of neither it nor any system in it
    plane: int | None = None  # with `x` and `y`, its place among its neighbours
    x: int = 0
    y: int = 0
    subsectors: dict[str, str] = field(default_factory=dict)  # names, by letter
    by_links: bool = False  # its hexes were laid out from its links

    @property
    def grid(self) -> Grid:
        return Grid(self.plane, self.width, self.height)

    def subsector_named(self, typed: str) -> str:
        """The letter of the subsector of that name, or an empty string if there is none."""
        wanted = fold(typed).removesuffix(" subsector").removeprefix("subsector ")
        return next((letter for letter, name in self.subsectors.items() if fold(name) == wanted), "")

    @property
    def area(self) -> Area:
        return Area.sized(self.width, self.height)

    def __str__(self) -> str:
        return escape(self.name)


@dataclass(frozen=True)  # without slots, a sector of them pickles for a worker several times faster
class System:
    name: str
    hex: Hex | None = None
    world: World = field(default_factory=World)
    capital: bool = False
    hidden: bool = False
    description: str = ""
    gm_notes: str = ""
    extras: dict[str, str] = field(default_factory=dict)
    sector_id: int | None = None
    sector_name: str = ""
    id: int = 0
    unexplored: bool = False  # players get only its id and its place
    is_blank: bool = False  # this is the players' version of an unexplored one
    named_in_secret: bool = False  # it was just asked for by a base that the players don't know

    @property
    def label(self) -> str:
        """The system's name, or its hex if it has no name."""
        if self.is_blank:
            return f"{UNEXPLORED} {self.hex or 'system'}"
        return self.name or str(self.hex)

    @property
    def known(self) -> bool:
        """Whether the players know what is there."""
        return not (self.hidden or self.unexplored)

    @property
    def secret(self) -> bool:
        """Whether a reply about it must be the GM's view, as even the options that were typed would tell too much."""
        return self.hidden or self.named_in_secret or (self.unexplored and not self.is_blank)

    @property
    def marks(self) -> list[str]:
        """The words that tell a GM what the players lack."""
        return [
            *(["hidden"] if self.hidden else []),
            *(["unexplored"] if self.unexplored and not self.is_blank else []),
        ]

    @property
    def allegiance(self) -> str:
        return self.extras.get("Allegiance", "")

    @property
    def place(self) -> str:
        return f"{self.sector_name} {self.hex}" if self.hex else ""

    @property
    def full_label(self) -> str:
        return f"{self.label} ({self.place})" if self.hex else self.name

    def __str__(self) -> str:
        return escape(self.label)


class Exit(NamedTuple):
    """A tunnel, seen from one end."""

    tunnel_id: int
    system_id: int
    label: str
    hidden: bool
    unexplored: bool = False

    @property
    def mark(self) -> str:
        """What follows its label, to tell a GM what the players lack."""
        if self.hidden:
            return " (hidden)"
        return " (unexplored)" if self.unexplored and self.label != UNEXPLORED_JUMP else ""


class Secrecy(NamedTuple):
    """What the players are to know of new systems."""

    hidden: bool = False
    unexplored: bool = False
