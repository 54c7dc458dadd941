"""The limits on what a campaign and a server may hold. Deleted campaigns count towards none of them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.errors import UserError
from bot.storage.sql import Sql

MAX_CAMPAIGNS = 100
MAX_GMS = 25


class Limit(NamedTuple):
    """The most rows of a table that a campaign and a server may hold. A server's limits keep it from starving others."""

    campaign: int
    server: int
    unless: str = ""  # a column: rows that have a value in it count for nothing

    def counts(self, row: object) -> bool:
        """Say whether a row of a campaign file counts."""
        return not (self.unless and getattr(row, self.unless))


LIMITS = {
    "systems": Limit(15_000, 50_000),
    "sectors": Limit(50, 500),
    # A world becomes a region as soon as anyone looks at its weather.
    "regions": Limit(200, 2_000, unless="system_id"),
}


def _count(table: str, campaign_id: str) -> str:
    """Write the SQL that counts a campaign's rows towards a table's limit."""
    query, unless = f"SELECT count(*) FROM {table} WHERE campaign_id = {campaign_id}", LIMITS[table].unless
    return f"{query} AND {unless} IS NULL" if unless else query


async def _counts(sql: Sql, server_id: int | None, table: str) -> dict[int, int]:
    rows = await sql.all(
        f"SELECT id, ({_count(table, 'campaigns.id')}) AS held FROM campaigns "
        "WHERE server_id = ? AND deleted_at IS NULL",
        server_id,
    )
    return {row["id"]: row["held"] for row in rows}


def _check(table: str, in_campaign: int, in_server: int) -> None:
    limit = LIMITS[table]
    if in_campaign > limit.campaign or in_server > limit.server:
        raise UserError(
            f"A campaign holds at most {limit.campaign:,} {table}, and a server {limit.server:,}. "
            "Nothing was saved. Delete some first."
        )


async def check_room(sql: Sql, campaign_id: int | None, *tables: str) -> None:
    """Refuse if a campaign or its server is past the limit on any of these tables.

    Call it after adding the rows: the error rolls them back.
    """
    server_id = await sql.value("SELECT server_id FROM campaigns WHERE id = ?", campaign_id)
    for table in tables:
        counts = await _counts(sql, server_id, table)
        _check(table, counts[campaign_id or 0], sum(counts.values()))


@asynccontextmanager
async def refusing_growth(sql: Sql, campaign_id: int) -> AsyncIterator[None]:
    """Refuse a block that adds rows to a table and leaves it past its limit.

    Other tables are not checked, as an earlier release could leave one past its limit.
    """

    async def sizes() -> dict[str, int]:
        return {table: await sql.value(_count(table, "?"), campaign_id) for table in LIMITS}

    before = await sizes()
    yield
    grown = [table for table, size in (await sizes()).items() if size > before[table]]
    await check_room(sql, campaign_id, *grown)


async def check_room_for_campaign(sql: Sql, server_id: int | None, rows: Mapping[str, int]) -> None:
    """Refuse if a server has no room for another campaign, with so many rows in each table. Call it before adding one."""
    live = await sql.value(
        "SELECT count(*) FROM campaigns WHERE server_id = ? AND deleted_at IS NULL", server_id
    )
    if live >= MAX_CAMPAIGNS:
        raise UserError(f"A server holds at most {MAX_CAMPAIGNS} campaigns. Delete some first.")
    for table in LIMITS:
        if count := rows.get(table):
            _check(table, count, count + sum((await _counts(sql, server_id, table)).values()))
