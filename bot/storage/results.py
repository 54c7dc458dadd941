"""Kept results: rows with a random id and of no campaign, stored so that their buttons outlive a restart."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.errors import UserError
from bot.reply import Caller
from bot.storage.database import Database
from bot.storage.expiry import DAY, delete_found
from bot.storage.payload import P, Payload
from bot.storage.sql import Sql, Transaction

LIFETIME_DAYS = 90
OPEN_FORM = "open form"  # this kind lasts only a day, as it may hold another person's note
SHELF_BYTES = 16 * 2**20  # for a tenant's results of one kind, so that no other kind pushes a battle out
_ROW_BYTES = 200

P_co = TypeVar("P_co", bound=Payload, covariant=True)


@dataclass(frozen=True)
class KeptResult(Generic[P_co]):
    id: str
    user_id: int
    rolled_in: int | None  # the campaign whose GMs may open it
    gm_only: bool  # its secrets are the campaign's, so having rolled it gives no right to them
    secret: bool  # not yet shown to the channel
    used_at: float
    data: P_co
    throws: str
    about: Sequence[int]  # the systems that it names


async def add(
    sql: Transaction,
    caller: Caller,
    data: P,
    throws: str,
    *,
    rolled_in: int | None,
    gm_only: bool,
    secret: bool,
    about: Sequence[int],
) -> KeptResult[P]:
    result = KeptResult(
        secrets.token_hex(9), caller.user_id, rolled_in, gm_only, secret, time.time(), data, throws, about
    )
    await sql.insert(
        "results",
        **vars(result) | _contents(data, throws) | {"about": json.dumps(about)},
        kind=data.kind,
        server_id=caller.server_id,
        channel_id=caller.channel_id,
    )
    await _make_room(sql, caller, result)
    return result


def _contents(data: Payload, throws: str) -> dict[str, object]:
    text = data.to_json()
    return {
        "data": text,
        "throws": throws,
        "size": _ROW_BYTES + len(text) + len(throws.encode(errors="replace")),
    }


async def _make_room(sql: Transaction, caller: Caller, newest: KeptResult[Payload]) -> None:
    """Delete old results until those of the newest one's kind fit in the tenant's `SHELF_BYTES`.

    Whoever has most there loses their least recently used results first.
    """
    shelf: dict[str, object] = {"server_id": caller.server_id, "kind": newest.data.kind}
    if caller.server_id is None:
        shelf["user_id"] = caller.user_id
    where = " AND ".join(f"{column} IS ?" for column in shelf)
    held = await sql.all(
        f"SELECT user_id, sum(size) FROM results WHERE {where} GROUP BY user_id ORDER BY 2 DESC",
        *shelf.values(),
    )
    excess = sum(size for _, size in held) - SHELF_BYTES
    for user_id, _ in held:
        if excess <= 0:
            return
        freed = await sql.all(
            "DELETE FROM results WHERE id IN (SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY used_at, id) - size "
            "AS older FROM results WHERE server_id IS ? AND kind = ? AND user_id = ? AND id != ?) WHERE older < ?) "
            "RETURNING size",
            caller.server_id,
            newest.data.kind,
            user_id,
            newest.id,
            excess,
        )
        excess -= sum(size for (size,) in freed)


async def get(sql: Sql, caller: Caller, shape: type[P], result_id: str) -> KeptResult[P]:
    """Fetch a result, or refuse one that is gone."""
    if result := await find(sql, caller, shape, result_id):
        return result
    raise UserError(
        f"That result is gone: unsaved results expire {LIFETIME_DAYS} days after their last use. "
        f"Run {f'`{shape.command}`' if shape.command else 'the command'} again."
    )


async def find(sql: Sql, caller: Caller, shape: type[P], result_id: str) -> KeptResult[P] | None:
    """Fetch a result of the caller's channel, if it is still kept."""
    row = await sql.one(
        "SELECT id, user_id, rolled_in, gm_only, secret, used_at, data, throws, about FROM results "
        "WHERE channel_id = ? AND kind = ifnull(?, kind) AND used_at > ? AND id = ?",
        caller.channel_id,
        shape.kind,
        time.time() - LIFETIME_DAYS * DAY,
        result_id,
    )
    if row is None:
        return None
    return KeptResult(
        id=row["id"],
        user_id=row["user_id"],
        rolled_in=row["rolled_in"],
        gm_only=bool(row["gm_only"]),
        secret=bool(row["secret"]),
        used_at=row["used_at"],
        data=shape.from_json(row["data"]),
        throws=row["throws"],
        about=json.loads(row["about"]),
    )


async def change(sql: Transaction, caller: Caller, result: KeptResult[P], data: P, throws: str) -> None:
    """Replace a result's data and throws, which also counts as using it."""
    await sql.update("results", result.id, **_contents(data, throws), used_at=time.time())
    await _make_room(sql, caller, result)


async def hand_over(sql: Transaction, result_id: str, campaign_id: int, system_id: int) -> None:
    """Hand a result to the campaign that it was saved in, so that its secrets are the GMs' alone."""
    await sql.update("results", result_id, rolled_in=campaign_id, gm_only=True, about=json.dumps([system_id]))


def needs_renewal(result: KeptResult[Payload]) -> bool:
    """Whether a result's expiry is due to be put off. Renewing at most hourly spares most clicks a write."""
    return time.time() - result.used_at > 3600


async def renew(sql: Transaction, result_id: str) -> None:
    await sql.update("results", result_id, used_at=time.time())


async def mark_posted(sql: Transaction, caller: Caller, result_id: str) -> None:
    """Record that the channel has seen a result, which is then no longer secret."""
    await sql.run(
        "UPDATE results SET secret = 0 WHERE id = ? AND channel_id = ?", result_id, caller.channel_id
    )


async def delete(sql: Transaction, result_id: str) -> None:
    await sql.delete("results", result_id)


async def forget_user(sql: Transaction, user_id: int) -> None:
    await sql.run("DELETE FROM results WHERE user_id = ?", user_id)


async def purge(db: Database, now: float) -> None:
    expired = "SELECT id FROM results WHERE used_at < iif(kind = ?, ?, ?)"
    await delete_found(db, "results", expired, OPEN_FORM, now - DAY, now - LIFETIME_DAYS * DAY, batch=100)
