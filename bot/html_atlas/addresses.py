"""The ending of each page's address. They are made from names, so that a link works in next month's atlas too."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.html_atlas.model import Contents
from bot.party.model import Party
from bot.plain import fold
from bot.starmap.model import System


@dataclass(frozen=True)
class Addresses:
    sector_at: dict[int, str]
    system_at: dict[int, str]
    released_at: dict[int, str]  # each system's in release 1.1
    region_at: dict[int, str]
    hex_at: dict[tuple[int, str], str]  # by the region's id, and the name of the place that the logbook gives
    party_at: dict[str, str | None]  # by its label


def _anchors(kind: str, names: Iterable[tuple[int, str]], taken: Collection[str] = ()) -> dict[int, str]:
    """An anchor for each thing, by its id."""
    found: dict[int, str] = {}
    used = set(taken)
    for own_id, name in names:
        wanted = "-".join([kind, *re.findall(r"[^\W_]+", fold(name))])
        tries = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(2)))
        found[own_id] = next(anchor for anchor in tries if anchor not in used)
        used.add(found[own_id])
    return found


def _of_systems(systems: Collection[System]) -> tuple[dict[int, str], dict[int, str]]:
    """Each system's anchor, which stays when it is moved, and the one by its hex that release 1.1 gave it."""
    by_hex = _anchors("system", ((each.id, each.place or each.name) for each in systems))
    namesakes = Counter(fold(each.name) for each in systems)
    names = (
        (each.id, each.name if namesakes[fold(each.name)] == 1 else f"{each.name} {each.sector_name}")
        for each in systems
        if each.name and each.hex
    )
    return by_hex | _anchors("system", names, taken=by_hex.values()), by_hex


def of(contents: Contents) -> Addresses:
    sector_at = _anchors("sector", ((sector.id, sector.name) for sector, _ in contents.sectors))
    system_at, released_at = _of_systems([card.system for card in contents.cards])
    region_at = _anchors("region", ((region.id, region.name) for region, _ in contents.regions))
    hex_at = {
        (region.id, f"{region.name} {place}"): f"{region_at[region.id]}/{place}"
        for region, chart in contents.regions
        for place in chart.hexes
    }

    def of_party(party: Party) -> str | None:
        if ground := party.ground:
            return hex_at.get((ground.region.id, f"{ground.region.name} {ground.hex}"))
        return system_at.get(party.system.id) if party.system else None

    party_at = {party.label: of_party(party) for party in contents.parties}
    return Addresses(sector_at, system_at, released_at, region_at, hex_at, party_at)
