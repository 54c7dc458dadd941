"""A saved sector's links as lines, and what changes when a GM has edited those."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import fold
from bot.sector.files.links import linked_names, names_in, read_lines
from bot.starmap.model import System

Link = tuple[Hex, Hex]


@dataclass(frozen=True)
class Recharted:
    new: list[System]
    # All that it now has, the lower hex first. One from a hex to itself is an in-system jump.
    links: set[Link]
    left_out: list[System]


def written(systems: Sequence[System], links: Collection[Link]) -> str:
    """A line for each system that has links still to tell. Each link is written once, so that one change removes it."""
    names = {system.hex: system.name for system in systems}
    told: dict[str, list[str]] = {name: [] for name in sorted(names.values(), key=fold)}
    for link in links:
        first, second = sorted((names[end] for end in link), key=fold)
        told[first].append(second)
    linked = {name for others in told.values() for name in others}
    return "\n".join(
        f"{name}: {', '.join(sorted(others, key=fold))}".strip()
        for name, others in told.items()
        if others or name not in linked
    )


def _free_hex(area: Area, taken: Collection[Hex], beside: Sequence[Hex]) -> Hex:
    """The free hex that is nearest to its neighbours, with room around it if there is any."""
    crowded = {near for place in taken for near in place.within(1)}
    if not (free := [place for place in area.hexes() if place not in taken]):
        raise UserError("The sector has no room for another system. Chart the rest as a new one.")
    return min(
        free, key=lambda place: 4 * (place in crowded) + sum(map(place.distance, beside or [area.centre]))
    )


def rechart(text: str, saved: Sequence[System], area: Area) -> Recharted:
    """Read edited lines. Saved systems keep their hexes, and each new one goes near its neighbours."""
    rows = read_lines(text)
    places: dict[str, Hex] = {fold(system.name): system.hex for system in saved if system.hex}
    pairs = {(fold(cells["Name"]), fold(name)) for _, cells in rows for name in linked_names(cells["Links"])}
    waiting, new = {fold(name): name for name in names_in(rows) if fold(name) not in places}, []

    def placed_beside(key: str) -> list[Hex]:
        return [places[end] for pair in pairs if key in pair for end in pair if end in places]

    while waiting:
        key = next((key for key in waiting if placed_beside(key)), next(iter(waiting)))
        places[key] = _free_hex(area, {*places.values()}, placed_beside(key))
        new.append(System(waiting.pop(key), places[key]))
    named = {*map(fold, names_in(rows))}
    links = {(min(places[one], places[other]), max(places[one], places[other])) for one, other in pairs}
    return Recharted(new, links, [system for system in saved if fold(system.name) not in named])
