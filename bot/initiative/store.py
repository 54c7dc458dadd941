"""Each channel's order. It belongs to no campaign."""

import sqlite3
import time
from dataclasses import dataclass, fields, replace
from decimal import Decimal

from bot.initiative.rules import Combatant, Order, without
from bot.reply import Caller
from bot.storage.database import Database
from bot.storage.expiry import DAY, delete_found
from bot.storage.results import LIFETIME_DAYS
from bot.storage.sql import Rows, Sql, Transaction


@dataclass(frozen=True)
class Fight:
    id: int
    starter_id: int | None  # None once they have erased their data
    order: Order


def _combatant(row: sqlite3.Row) -> Combatant:
    columns = {field.name: row[field.name] for field in fields(Combatant)}
    return replace(Combatant(**columns), total=Decimal(row["exact_total"] or row["total"]))


def _columns(combatant: Combatant) -> dict[str, object]:
    return vars(combatant) | {"total": int(combatant.total), "exact_total": str(combatant.total)}


async def find(sql: Sql, channel_id: int) -> Fight | None:
    row = await sql.one("SELECT * FROM initiatives WHERE channel_id = ?", channel_id)
    if row is None:
        return None
    rows = await sql.all("SELECT * FROM combatants WHERE initiative_id = ? ORDER BY place", row["id"])
    # An erasure under release 1.1 left gaps between the places.
    up = next((index for index, each in enumerate(rows) if each["place"] >= row["up"]), 0)
    order = Order(tuple(map(_combatant, rows)), row["round"], up, row["turns"], row["joins"])
    return Fight(row["id"], row["user_id"], order)


async def find_or_start(sql: Transaction, caller: Caller) -> Fight:
    if fight := await find(sql, caller.channel_id):
        return fight
    where = {"server_id": caller.server_id, "channel_id": caller.channel_id}
    fight_id = await sql.insert("initiatives", **where, user_id=caller.user_id, used_at=time.time())
    return Fight(fight_id, caller.user_id, Order())


async def save(sql: Transaction, fight: Fight, order: Order) -> Fight:
    counters = {"round": order.round, "up": order.up, "turns": order.turns, "joins": order.joins}
    await sql.update("initiatives", fight.id, **counters, used_at=time.time())
    await sql.run("DELETE FROM combatants WHERE initiative_id = ?", fight.id)
    rows = Rows.of([{"place": place, **_columns(each)} for place, each in enumerate(order.combatants)])
    await sql.insert_all("combatants", rows, initiative_id=fight.id)
    return Fight(fight.id, fight.starter_id, order)


async def end(sql: Transaction, fight: Fight) -> None:
    await sql.delete("initiatives", fight.id)


async def forget_user(sql: Transaction, user_id: int) -> None:
    theirs = "SELECT channel_id FROM initiatives WHERE id IN (SELECT initiative_id FROM combatants WHERE user_id = ?)"
    for channel_id in await sql.column(theirs, user_id):
        if fight := await find(sql, channel_id):
            leaving = [each for each in fight.order.combatants if each.user_id == user_id]
            await save(sql, fight, without(fight.order, leaving))
    await sql.run("UPDATE initiatives SET user_id = NULL WHERE user_id = ?", user_id)


async def purge(db: Database, now: float) -> None:
    await delete_found(
        db, "initiatives", "SELECT id FROM initiatives WHERE used_at < ?", now - LIFETIME_DAYS * DAY
    )
