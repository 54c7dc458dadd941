"""Stellar Quest's sector: its sizes, and which hexes hold a world."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.dice.source import DiceSource
from bot.dice.table import D6
from bot.hexes import Area, Hex
from bot.polity.rules import Grown, grow
from bot.sector.tunnels import network
from bot.starmap.model import System
from bot.starmap.names import new_name
from bot.world.model import World
from bot.world.rules import roll_world
from bot.world.uwp import STARPORTS

Density = Literal["rift", "sparse", "normal", "dense"]
Size = Literal["sector", "quadrant", "traveller-subsector", "traveller-sector"]

DENSITY_MODIFIER = {"rift": -2, "sparse": -1, "normal": 0, "dense": 1}
SIZES = {
    "traveller-subsector": (8, 10),
    "quadrant": (10, 10),
    "sector": (20, 20),
    "traveller-sector": (32, 40),
}


@dataclass(frozen=True)
class RolledSector:
    size: Size
    systems: list[System]
    tunnels: list[tuple[Hex, Hex]]
    origin: str
    throws: str
    polities: list[Grown]


@dataclass(frozen=True)
class Patch:
    """Part of a sector, rolled again."""

    systems: list[System]
    tunnels: list[tuple[Hex, Hex]]


def world_hexes(dice: DiceSource, places: Iterable[Hex], density: Density) -> list[Hex]:
    return [place for place in places if dice.check(D6, 4 - DENSITY_MODIFIER[density], f"world in {place}")]


def _systems(dice: DiceSource, places: Iterable[Hex], *, worlds: bool) -> list[System]:
    taken: set[str] = set()
    systems = []
    for place in places:
        name = new_name(dice.ours, taken)
        dice.log.append(f"{place} {name}")
        systems.append(System(name, place, roll_world(dice) if worlds else World()))
    return systems


def roll_sector(
    size: Size,
    density: Density,
    tunnels: bool,
    seed: str | None,
    rolls: str | None,
    worlds: bool = True,
    polities: int = 0,
) -> RolledSector:
    """Roll a new sector. It takes the dice source's inputs rather than the source, so that a worker can run it."""
    dice, area = DiceSource(seed, rolls), Area.sized(*SIZES[size])
    places = world_hexes(dice, area.hexes(), density)
    systems = dict(zip(places, _systems(dice, places, worlds=worlds), strict=True))
    # With no worlds to rank, the most central is the best.
    best_first = sorted(
        places, key=lambda place: _rank(systems[place]) if worlds else (area.centre.distance(place),)
    )
    if best_first:
        systems[best_first[0]] = replace(systems[best_first[0]], capital=True)
    links = network(dice.ours, places) if tunnels else []
    grown = grow(dice.ours, best_first, polities, area.width * area.height) if polities else []
    return RolledSector(size, list(systems.values()), links, dice.origin, dice.finish(), grown)


def roll_patch(
    places: list[Hex], density: Density | None, staying: list[Hex], *, worlds: bool, tunnels: bool
) -> Patch:
    """Roll some hexes of a sector again.

    With no density, they are left empty. New systems get the tunnels that a network of the whole would give them.
    """
    dice = DiceSource(budget=10**6)
    new = world_hexes(dice, places, density) if density else []
    links = network(dice.ours, [*staying, *new]) if tunnels and new else []
    return Patch(
        _systems(dice, new, worlds=worlds), [link for link in links if not set(new).isdisjoint(link)]
    )


def _rank(system: System) -> tuple[int, int]:
    uwp = system.world.profile
    return STARPORTS.index(uwp.starport or "X"), -(uwp.population or 0)


def size_for(places: list[Hex]) -> tuple[int, int]:
    """The smallest of the usual sizes that holds these hexes, or else just enough."""
    width = max(place.column for place in places)
    height = max(place.row for place in places)
    return next(((w, h) for w, h in SIZES.values() if width <= w and height <= h), (width, height))
