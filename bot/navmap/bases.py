"""Finds bases across a campaign's nav maps, among those that the viewer knows."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.campaign.scope import Scope
from bot.navmap import store
from bot.navmap.model import MAIN_WORLD, Point
from bot.plain import fold, one_line
from bot.starmap.model import System
from bot.starmap.names import several_answer_to
from bot.starmap.store import StarMap
from bot.storage.sql import IN_LIST

_IN_SYSTEM = re.compile(r"(?P<base>.+) \((?P<system>.+)\)")  # Usoso (Cyvuspe)
_KNOWN = f"FROM points p WHERE campaign_id = ? AND (? OR NOT hidden AND {store.CHARTED})"
# A main world has its system's name.
_NAMED = f"{_KNOWN} AND kind = 'base' AND name != '' AND base_type != '{MAIN_WORLD}'"


class Base(NamedTuple):
    system: System
    point: Point
    hidden: bool  # the players don't know of it, whatever they know of its system

    @property
    def label(self) -> str:
        return f"{self.point.name} ({self.system.label})"


async def _bases(scope: Scope, where: str, *values: object) -> list[Base]:
    rows = await scope.sql.all(
        f"SELECT id, system_id {_NAMED} AND {where}", scope.campaign_id, scope.secrets, *values
    )
    systems, found = await StarMap(scope).systems(row["system_id"] for row in rows), []
    for row in rows:
        system = systems[row["system_id"]]
        (point,) = (each for each in await store.points(scope, system) if each.id == row["id"])
        found.append(Base(system, point, await is_hidden(scope, system, point)))
    return found


async def is_hidden(scope: Scope, system: System, point: Point) -> bool:
    """Say whether a point is hidden, or is on a map that is secret."""
    record = await store.record(replace(scope, secrets=True), system)
    return point.hidden or bool(record and record.secret)


async def named(scope: Scope, name: str) -> list[Base]:
    """Up to ten bases that have just this name."""
    return await _bases(
        scope, "length(name) = ? AND fold(name) = ? LIMIT 10", len(one_line(name)), fold(name)
    )


async def find(scope: Scope, typed: str, near: System | None) -> Base | None:
    """Find a base by its name, which may have its system's after it. Of several, take the one that is `near`, or ask."""
    found, qualified = await named(scope, typed), _IN_SYSTEM.fullmatch(typed.strip())
    if qualified and not found:
        systems = json.dumps([each.id for each in await StarMap(scope).matching(qualified["system"])])
        found = await _bases(
            scope, f"system_id {IN_LIST} AND fold(name) = ?", systems, fold(qualified["base"])
        )
    found = [base for base in found if near and base.system.id == near.id] or found
    if len(found) > 1:
        raise several_answer_to(typed, "base", [base.label for base in found])
    return found[0] if found else None


async def starting_with(scope: Scope, typed: str, limit: int) -> list[Base]:
    start = one_line(typed)
    return await _bases(
        scope, "lower(substr(name, 1, ?)) = lower(?) ORDER BY name LIMIT ?", len(start), start, limit
    )


async def names(scope: Scope) -> list[str]:
    return await scope.sql.column(f"SELECT DISTINCT name {_NAMED}", scope.campaign_id, scope.secrets)


async def with_facility(scope: Scope, typed: str) -> dict[int, list[str]]:
    """The names of the points that have a facility with this in its name, by system."""
    rows = await scope.sql.all(
        f"SELECT system_id, iif(name = '', base_type, name) AS name, facilities {_KNOWN} AND facilities != '[]' ORDER BY id",
        scope.campaign_id,
        scope.secrets,
    )
    lists = {row["facilities"] for row in rows}  # far fewer than the points
    fitting = {each for each in lists if any(fold(typed) in fold(name) for name in json.loads(each))}
    found = defaultdict(list)
    for row in rows:
        if row["facilities"] in fitting:
            found[row["system_id"]].append(row["name"])
    return found


async def facilities(scope: Scope) -> list[str]:
    """The facilities that any point has, in order of name."""
    query = (
        f"SELECT DISTINCT value FROM (SELECT DISTINCT facilities {_KNOWN}), json_each(facilities) ORDER BY 1"
    )
    return await scope.sql.column(query, scope.campaign_id, scope.secrets)
