"""A region's saved days. This is where the days ahead are cut.

A day is a forecast until a party sees it. After that, only that party's GM can change it, and only while no other has.
"""

import json
from collections.abc import AsyncIterator, Container, Sequence
from contextlib import asynccontextmanager
from dataclasses import fields

from bot.campaign import clock
from bot.campaign.scope import Scope, WritableScope
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.storage.sql import IN_LIST, Rows
from bot.wilderness.model import Region
from bot.wilderness.weather import Day, Shifts, roll_week, week_of, with_detail

_DAY_COLUMNS = ", ".join(each.name for each in fields(Day))
_ONLY_BY = "(seen = 1 AND ifnull(seen_by, 0) = ?)"


async def week(scope: Scope, region: Region) -> list[Day]:
    """This week's days, but for any that were skipped. Players know only today and the past."""
    numbers = week_of(region.today)
    rows = await scope.sql.all(
        f"SELECT season, seen, {_DAY_COLUMNS} FROM days WHERE region_id = ? AND number BETWEEN ? AND ? ORDER BY number",
        region.id,
        numbers[0],
        numbers[-1] if scope.secrets else region.today,
    )
    days = []
    for row in rows:
        columns = dict(row)
        season, seen, day = columns.pop("season"), columns.pop("seen"), Day(**columns)
        # The forecast follows the season, which moves when today is renamed.
        turned = not seen and season not in (None, region.season_on(day.number))
        days.append(day.under(region.sky(day.number)) if turned else day)
    return days


async def _numbers(scope: Scope, region: Region, where: str, *values: object) -> list[int]:
    this_week = week_of(region.today)
    query = f"SELECT number FROM days WHERE region_id = ? AND number BETWEEN ? AND ? AND {where}"
    return await scope.sql.column(query, region.id, this_week[0], this_week[-1], *values)


async def seen_by_others(scope: Scope, region: Region) -> list[int]:
    """The numbers of this week's days that another party has seen."""
    return await _numbers(scope, region, f"seen AND NOT {_ONLY_BY}", scope.party_id)


async def fixed(scope: Scope, region: Region) -> list[int]:
    """The numbers of this week's days that ratings and dice leave alone: all that were seen, but the party's own today."""
    return await _numbers(
        scope, region, f"seen AND NOT ({_ONLY_BY} AND number = ?)", scope.party_id, region.today
    )


async def mark_seen(scope: WritableScope, region: Region) -> None:
    """Note that the party has seen this week up to today. A day that was a forecast stays as it was last forecast."""
    forecast = await _numbers(scope, region, "NOT seen AND number <= ?", region.today)
    await save_days(scope, region, [day for day in await week(scope, region) if day.number in forecast])
    await scope.sql.run(
        "UPDATE days SET seen = seen + 1, seen_by = iif(seen, NULL, nullif(?1, 0)) "
        "WHERE region_id = ?2 AND number BETWEEN ?3 AND ?4 AND (seen = 0 OR seen = 1 AND ifnull(seen_by, 0) != ?1)",
        scope.party_id,
        region.id,
        week_of(region.today)[0],
        region.today,
    )


async def fix_what_was_seen_by(scope: WritableScope, party_id: int) -> None:
    """Fix the days that a party saw for good, before it is removed."""
    await scope.sql.run("UPDATE days SET seen = 2, seen_by = NULL WHERE seen_by = ?", party_id)


@asynccontextmanager
async def keeping_what_was_seen(scope: WritableScope, day_ids: Sequence[int]) -> AsyncIterator[None]:
    """Wrap an undo that changes these days, so that it leaves alone those that are past or fixed."""
    if not day_ids:
        yield
        return
    rows = await scope.sql.all(
        f"SELECT id, season, {_DAY_COLUMNS} FROM (SELECT *, "
        "number + (SELECT day_offset FROM regions WHERE id = region_id) - ? AS ahead FROM days) "
        f"WHERE id {IN_LIST} AND (ahead < 0 OR seen AND NOT ({_ONLY_BY} AND ahead = 0))",
        (await clock.read(scope)).day,
        json.dumps(day_ids),
        scope.party_id,
    )
    yield
    await scope.sql.update_all("days", Rows.of([dict(row) for row in rows]))


async def today(scope: Scope, region: Region) -> Day:
    (day,) = (day for day in await week(scope, region) if day.number == region.today)
    return day


async def save_days(scope: WritableScope, region: Region, days: Sequence[Day]) -> None:
    for day in days:
        key = {"campaign_id": scope.campaign_id, "region_id": region.id, "number": day.number}
        await scope.sql.save("days", key, **vars(day) | {"season": region.season_on(day.number)})


async def throw_week(
    scope: WritableScope,
    region: Region,
    dice: DiceSource,
    kept: Container[int] = (),
    shifts: Shifts | None = None,
) -> None:
    """Throw the week that holds the region's today. Days that have passed stay, and so do those `kept`."""
    days = roll_week(dice, region.sky(region.today), region.today, shifts)
    new = [day for day in days if day.number >= region.today and day.number not in kept]
    if not new:
        raise UserError("The rest of this week has been seen, so its weather is fixed. Next week's is not.")
    row = await scope.sql.one(
        f"SELECT {_DAY_COLUMNS} FROM days WHERE region_id = ? AND number = ?", region.id, new[0].number - 1
    )
    await save_days(scope, region, with_detail(dice, new, region.sky, Day(**row) if row else None))
    await scope.sql.update("regions", region.id, origin=dice.origin, throws=dice.finish())


async def throws(scope: Scope, region: Region) -> str:
    """The log of the week that was thrown last."""
    return str(await scope.sql.value("SELECT throws FROM regions WHERE id = ?", region.id))
