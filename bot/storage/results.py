"""Unsaved results: rows with a random id, kept so that their buttons outlive a restart."""

import hashlib
import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.errors import UserError
from bot.reply import Caller
from bot.storage.database import Sql

LIFETIME_DAYS = 90
_DAY = 86_400


@dataclass(frozen=True)
class Result:
    id: str
    user_id: int
    gms_of: int | None
    gm_only: bool  # its secrets are the campaign's, so having rolled it gives no right to them
    secret: bool  # not yet shown to the channel
    used_at: float
    data: Any
    throws: str


async def add(
    sql: Sql,
    caller: Caller,
    kind: str,
    data: object,
    throws: str,
    gms_of: int | None,
    gm_only: bool,
    secret: bool,
) -> Result:
    text = json.dumps(data, separators=(",", ":"))
    result = Result(
        secrets.token_hex(9), caller.user_id, gms_of, gm_only, secret, time.time(), json.loads(text), throws
    )
    await sql.insert(
        "results",
        **vars(result) | {"data": text},
        kind=kind,
        server_id=caller.server_id,
        channel_id=caller.channel_id,
        size=len(text) + len(throws),
    )
    return result


async def _find(sql: Sql, where: str, *values: object) -> Result | None:
    row = await sql.one(
        "SELECT id, user_id, gms_of, gm_only, secret, used_at, data, throws FROM results "
        f"WHERE used_at > ? AND {where}",
        time.time() - LIFETIME_DAYS * _DAY,
        *values,
    )
    return Result(**dict(row) | {"data": json.loads(row["data"])}) if row else None


async def get(sql: Sql, caller: Caller, result_id: str, kind: str | None) -> Result:
    result = await _find(
        sql, "id = ? AND channel_id = ? AND kind = ifnull(?, kind)", result_id, caller.channel_id, kind
    )
    if result is None:
        raise UserError(
            f"That result is gone: unsaved results expire {LIFETIME_DAYS} days after their last use. "
            "Run the command again."
        )
    return result


async def latest(sql: Sql, caller: Caller, kind: str) -> Result | None:
    """The channel's last used result of a kind, leaving out other people's secret ones."""
    where = "channel_id = ? AND kind = ? AND (NOT secret OR user_id = ?) ORDER BY used_at DESC LIMIT 1"
    return await _find(sql, where, caller.channel_id, kind, caller.user_id)


async def change(sql: Sql, result_id: str, data: object, throws: str) -> None:
    text = json.dumps(data, separators=(",", ":"))
    await sql.update(
        "results", result_id, data=text, throws=throws, size=len(text) + len(throws), used_at=time.time()
    )


def needs_renewal(result: Result) -> bool:
    """Renewing at most hourly spares most clicks a write."""
    return time.time() - result.used_at > 3600


async def renew(sql: Sql, result_id: str) -> None:
    await sql.update("results", result_id, used_at=time.time())


async def claim(sql: Sql, click: str) -> None:
    """Refuse the second click on a button that works once. A rollback gives the click back."""
    digest = hashlib.sha256(click.encode()).digest()[:16]
    if not await sql.all("INSERT OR IGNORE INTO clicks VALUES (?, ?) RETURNING at", digest, int(time.time())):
        raise UserError("That was already done, so nothing more happened.")


async def mark_posted(sql: Sql, result_ids: Sequence[str]) -> None:
    await sql.many("UPDATE results SET secret = 0 WHERE id = ?", [(result_id,) for result_id in result_ids])
