"""Suggests systems for autocomplete, among those that the viewer knows."""

import json
from collections.abc import Iterator, Sequence
from typing import Literal

from bot.hexes import MAX_SIDE, Hex
from bot.plain import fold
from bot.starmap.model import UNEXPLORED, System
from bot.starmap.store import BLANK_KEY, StarMap
from bot.storage.sql import IN_LIST

_NEAR = 8  # columns


async def suggest(starmap: StarMap, typed: str, limit: int, here: System | None) -> list[str]:
    """The labels of up to `limit` systems that fit what was typed, with those near `here` first."""
    key = fold(typed)
    found = {system.id: system for system in await _near(starmap, here, key, limit)} if here else {}
    for where, values, index in _searches(starmap, key):
        if len(found) < limit:
            more = await starmap.systems_where(where, *values, then=f"LIMIT {limit}", by=index)
            found |= {system.id: system for system in more}
    return await _labels(starmap, list(found.values())[:limit])


async def _near(starmap: StarMap, here: System, key: str, limit: int) -> list[System]:
    """Of the systems whose names start with `key`: here, then those down a tunnel, then the nearest."""
    starts = f"substr({starmap.name_key_sql()}, 1, ?) = ?"
    linked = [here.id, *(way.system_id for way in await starmap.exits_of(here))]
    near = await starmap.systems_where(f"s.id {IN_LIST} AND {starts}", json.dumps(linked), len(key), key)
    near.sort(key=lambda system: system.id != here.id)
    if centre := here.hex:
        around = await starmap.systems_where(
            f"sector_id = ? AND hex BETWEEN ? AND ? AND {starts}",
            here.sector_id,
            str(Hex(max(centre.column - _NEAR, 0), 0)),
            str(Hex(min(centre.column + _NEAR, MAX_SIDE), MAX_SIDE)),
            len(key),
            key,
            *centre,
            limit,
            then="ORDER BY abs(hex / 100 - ?) + abs(hex % 100 - ?) LIMIT ?",
        )
        near += sorted(around, key=lambda system: centre.distance(system.hex or centre))
    return near


def _searches(starmap: StarMap, key: str) -> Iterator[tuple[str, list[str], Literal["name", "hex"]]]:
    """Each search's condition, values and index.

    They are for names that start with `key`, hexes that do, names that hold it, and labels like `Unexplored 1910`.
    """
    explored = starmap.explored_sql()
    yield f"s.name_key >= ? AND s.name_key < ? AND {explored}", [key or " ", key + "\U0010ffff"], "name"
    if key.isdigit() or not key:
        yield "hex >= ? AND hex < ?", [key, key + "~"], "hex"
    if key:
        yield f"instr(s.name_key, ?) > 1 AND {explored}", [key], "name"
    if key and fold(UNEXPLORED).startswith(key[: len(UNEXPLORED)]):
        yield f"unexplored AND instr({BLANK_KEY}, ?) = 1", [key], "hex"


async def _labels(starmap: StarMap, systems: Sequence[System]) -> list[str]:
    """Each system's label, with its place too where the label alone might mean another."""
    shared_names = await starmap.sql.column(
        f"SELECT name_key FROM systems s WHERE campaign_id = ? AND {starmap.explored_sql()} AND name_key {IN_LIST} "
        "GROUP BY name_key HAVING count(*) > 1",
        starmap.campaign_id,
        json.dumps([fold(system.name) for system in systems if system.name]),
    )
    one_sector = any(system.is_blank for system in systems) and len(await starmap.sectors()) == 1

    def needs_place(system: System) -> bool:
        return not one_sector if system.is_blank else fold(system.name) in ("", *shared_names)

    return [system.full_label if needs_place(system) else system.label for system in systems]
