"""The ending of each page's address. They are made from names, so that a link works in next month's atlas too."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable

from bot.plain import fold
from bot.starmap.model import System


def anchors(kind: str, names: Iterable[tuple[int, str]], taken: Collection[str] = ()) -> dict[int, str]:
    """An anchor for each thing, by its id."""
    found: dict[int, str] = {}
    used = set(taken)
    for own_id, name in names:
        wanted = "-".join([kind, *re.findall(r"[^\W_]+", fold(name))])
        tries = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(2)))
        found[own_id] = next(anchor for anchor in tries if anchor not in used)
        used.add(found[own_id])
    return found


def of_systems(systems: Collection[System]) -> tuple[dict[int, str], dict[int, str]]:
    """Each system's anchor, which stays when it is moved, and the one by its hex that release 1.1 gave it."""
    by_hex = anchors("system", ((each.id, each.place or each.name) for each in systems))
    namesakes = Counter(fold(each.name) for each in systems)
    names = (
        (each.id, each.name if namesakes[fold(each.name)] == 1 else f"{each.name} {each.sector_name}")
        for each in systems
        if each.name and each.hex
    )
    return by_hex | anchors("system", names, taken=by_hex.values()), by_hex
