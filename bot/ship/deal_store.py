"""A ship's calls and deals. What is aboard is their sum, and is stored nowhere."""

import json
import sqlite3
from collections.abc import Sequence

from bot.campaign.scope import Scope, WritableScope
from bot.errors import UserError
from bot.plain import escape
from bot.ship.model import Call, Cargo, Deal, Load, Ship
from bot.storage.sql import IN_LIST, Transaction

_OF_SHIP = "deals JOIN calls ON calls.id = call_id WHERE ship_id = ?"
_BY_PEOPLE = "kind NOT IN ('delivery', 'ruling')"
_LOT = "goods, paid, base, origin_id"
_LOADS = "destination_id, sum(freight) AS freight, sum(high) AS high, sum(middle) AS middle, sum(low) AS low"


def load_in(row: sqlite3.Row) -> Load:
    return Load(**{part: row[part] for part in Load._fields})


def _deal(row: sqlite3.Row) -> Deal:
    own = ("kind", "credits", "fuel", "destination_id", "market_id", "user_id", "id")
    cargo = Cargo(**{part: row[part] for part in Cargo._fields})
    return Deal(**{column: row[column] for column in own}, cargo=cargo, load=load_in(row))


async def _deals(scope: Scope, where: str, value: object) -> list[Deal]:
    rows = await scope.sql.all(f"SELECT * FROM deals WHERE {where} AND {_BY_PEOPLE} ORDER BY id", value)
    return [_deal(row) for row in rows]


async def made_at(scope: Scope, call_ids: Sequence[int]) -> list[Deal]:
    return await _deals(scope, f"call_id {IN_LIST}", json.dumps(call_ids))


async def made_in(scope: Scope, market_id: int) -> list[Deal]:
    """All parties' deals in a market."""
    return await _deals(scope, "market_id = ?", market_id)


async def begin_call(scope: WritableScope, ship: Ship, day: int) -> int:
    return await scope.sql.insert("calls", campaign_id=scope.campaign_id, ship_id=ship.id, day=day)


async def current_call(scope: Scope, ship: Ship) -> Call | None:
    row = await scope.sql.one("SELECT id, day FROM calls WHERE ship_id = ? ORDER BY id DESC LIMIT 1", ship.id)
    return Call(**row, deals=await made_at(scope, [row["id"]])) if row else None


async def cargo(scope: Scope, ship: Ship) -> list[Cargo]:
    """The lots in the hold, the oldest first."""
    rows = await scope.sql.all(
        f"SELECT {_LOT}, sum(tons) AS tons FROM {_OF_SHIP} GROUP BY {_LOT} HAVING sum(tons) ORDER BY min(deals.id)",
        ship.id,
    )
    return [Cargo(**row) for row in rows]


async def bookings(scope: Scope, ship: Ship) -> dict[int, Load]:
    """What is aboard for each world. A booking lapses while its world is deleted."""
    rows = await scope.sql.all(
        f"SELECT {_LOADS} FROM {_OF_SHIP} AND EXISTS (SELECT 1 FROM systems WHERE systems.id = destination_id) "
        "GROUP BY destination_id",
        ship.id,
    )
    return {row["destination_id"]: load_in(row) for row in rows if any(load_in(row))}


async def add(scope: WritableScope, call_id: int, deal: Deal) -> int:
    columns = {name: value for name, value in vars(deal).items() if name not in ("cargo", "load", "id")}
    columns |= deal.cargo._asdict() | deal.load._asdict()
    return await scope.sql.insert("deals", campaign_id=scope.campaign_id, call_id=call_id, **columns)


async def delete(scope: WritableScope, deals: Sequence[Deal]) -> None:
    await scope.sql.run(f"DELETE FROM deals WHERE id {IN_LIST}", json.dumps([deal.id for deal in deals]))


async def check_nothing_was_sold_twice(scope: Scope) -> None:
    """Refuse an undo that has taken out of a hold what has since been sold."""
    if goods := await scope.sql.value(
        "SELECT goods FROM deals JOIN calls ON calls.id = call_id WHERE deals.campaign_id = ? "
        f"GROUP BY ship_id, {_LOT} HAVING sum(tons) < 0",
        scope.campaign_id,
    ):
        raise UserError(
            f"That edit put {escape(goods)} in the hold, and some has been sold. Undo the sale first, at *Port*."
        )


async def forget_user(sql: Transaction, user_id: int) -> None:
    """Take a user's id off their deals, also in the journal."""
    await sql.run("UPDATE deals SET user_id = NULL WHERE user_id = ?", user_id)
    await sql.run(
        "UPDATE changes INDEXED BY changes_of_deals SET old = json_set(old, '$.user_id', NULL) "
        "WHERE table_name = 'deals' AND old ->> 'user_id' = ?",
        user_id,
    )
