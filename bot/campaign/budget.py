"""A campaign's budget in bytes. It is set so that whatever is within it packs into one attachment.

A row counts for `ROW_BYTES` and its text. Once a campaign has been weighed, triggers keep its weight up to date.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Literal

from bot.errors import UserError
from bot.storage import schema
from bot.storage.sql import Sql, Transaction

BUDGET = 10 * 2**20
ROW_BYTES = 64
Growth = Literal["prep", "notes", "play"]
# How much of the budget each may fill, so that a campaign which is full of prep or notes still has evenings in it.
SHARES: dict[Growth, float] = {"prep": 0.97, "notes": 1, "play": 1.05}

# SQL for whether a table's row is weighed.
# Anyone can look at the weather, so what that saves weighs nothing: days, and a world's region with its first hex.
_WEIGHED = {"days": "0", "regions": "{row}.system_id IS NULL", "hexes": "{row}.reached IS NOT 1"}
# What can fill a campaign, with its tables and the way to make room.
_HOLDERS = {
    "its logbook": (["entries"], "Export it from `/logbook`, and delete some entries"),
    "its tallies": (["tallies", "tally_lines"], "Export them from `/tally`, and delete one"),
    "its ships' deals": (["calls", "deals"], "Remove a ship, from `/ship`, and give the party a new one"),
    "its tables": (["tables", "table_pages"], "Delete a table"),
    "its regions": (["regions", "hexes", "locales"], "Delete a region"),
    "its sectors and systems": (
        ["sectors", "systems", "tunnels", "navmaps", "points", "borders", "lanes", "labels"],
        "Delete a sector or some systems",
    ),
}


def _weight(table: str, row: str) -> str:
    """SQL for the weight of one row."""
    texts = [f"ifnull(length(CAST({row}.{column} AS BLOB)), 0)" for column in schema.tables()[table].texts]
    return f"iif({_WEIGHED.get(table, '1').format(row=row)}, {' + '.join([str(ROW_BYTES), *texts])}, 0)"


def triggers() -> Iterator[str]:
    """Write the SQL that keeps each weighed campaign's weight up to date."""
    yield "CREATE TEMP TABLE weights (campaign_id INTEGER PRIMARY KEY, bytes INTEGER NOT NULL)"
    for table in schema.campaign_contents():
        old, new = _weight(table, "OLD"), _weight(table, "NEW")
        for action, row, change in (
            ("INSERT", "NEW", f"+ {new}"),
            ("UPDATE", "NEW", f"+ {new} - {old}"),
            ("DELETE", "OLD", f"- {old}"),
        ):
            yield (
                f"CREATE TEMP TRIGGER weigh_{table}_{action} AFTER {action} ON main.{table} BEGIN "
                f"UPDATE weights SET bytes = bytes {change} WHERE campaign_id = {row}.campaign_id; END"
            )


async def weigh(sql: Sql, campaign_id: int, tables: Sequence[str] = ()) -> int:
    """Read all of a campaign, or these tables of it, and give the weight in bytes."""
    totals = [
        f"(SELECT total({_weight(table, table)}) FROM {table} WHERE campaign_id = ?1)"
        for table in tables or schema.campaign_contents()
    ]
    return int(await sql.value(f"SELECT {' + '.join(totals)}", campaign_id))


async def weight(sql: Transaction, campaign_id: int) -> int:
    """A campaign's weight in bytes. Unlike `weigh`, this reads the campaign only the first time."""
    known: int | None = await sql.value("SELECT bytes FROM weights WHERE campaign_id = ?", campaign_id)
    if known is None:
        known = await weigh(sql, campaign_id)
        await sql.insert("weights", campaign_id=campaign_id, bytes=known)
    return known


def describe(size: int) -> str:
    return f"{size / 2**20:.1f} MiB, and a campaign's budget is {BUDGET / 2**20:g} MiB"


async def _advice(sql: Sql, campaign_id: int) -> str:
    """Say what holds most of a campaign, and how to make room."""
    held = {name: await weigh(sql, campaign_id, tables) for name, (tables, _) in _HOLDERS.items()}
    most = max(held, key=held.__getitem__)
    return f"{held[most] / 2**20:.1f} MiB is in {most}. {_HOLDERS[most][1]}, or go on in a new campaign."


@asynccontextmanager
async def kept_within(
    sql: Transaction, campaign_id: int, growth: Growth, *, for_gm: bool
) -> AsyncIterator[None]:
    """Refuse a block that grows the campaign past this growth's share. One that came in larger may still play."""
    before, most = await weight(sql, campaign_id), SHARES[growth] * BUDGET
    yield
    after = await weight(sql, campaign_id)
    if after <= max(before, most) or (growth == "play" and before > most):
        return
    if not for_gm:  # the figures would count secrets
        raise UserError("This campaign is full, so nothing was saved. Ask a GM to make room.")
    raise UserError(
        f"That would take this campaign to {describe(after)}, of which {growth} may fill {SHARES[growth]:.0%}. "
        f"Nothing was saved. {await _advice(sql, campaign_id)}"
    )
