"""What players were shown by an edit that has been undone, so that coming back finds the same."""

from bot.storage.payload import P, Payload
from bot.storage.sql import Sql, Transaction

MOST_KEPT = 1_000  # for a campaign; the oldest go


async def keep(sql: Transaction, campaign_id: int | None, key: str, data: Payload) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO shown (shown_in, kind, key, data) VALUES (?, ?, ?, ?)",
        campaign_id,
        data.kind,
        key,
        data.to_json(),
    )
    await sql.run(
        "DELETE FROM shown WHERE id IN (SELECT id FROM shown WHERE shown_in = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        campaign_id,
        MOST_KEPT,
    )


async def find(sql: Sql, campaign_id: int | None, key: str, shape: type[P]) -> P | None:
    query = "SELECT data FROM shown WHERE shown_in = ? AND kind = ? AND key = ?"
    data = await sql.value(query, campaign_id, shape.kind, key)
    return shape.from_json(data) if data else None
