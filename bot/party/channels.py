"""Which party each channel has."""

from bot.campaign.scope import FIRST_PARTY, WritableScope
from bot.errors import UserError
from bot.reply import Caller
from bot.storage.sql import Sql

MAX_CHANNELS = 500  # and threads, in a campaign


async def party_of(sql: Sql, campaign_id: int, caller: Caller) -> int:
    """The id of the party that the caller's channel has. A thread follows its channel, unless it has its own."""
    party_id = await sql.value(
        "SELECT nullif(party_id, (SELECT min(id) FROM parties WHERE campaign_id = ?1)) FROM party_channels "
        "WHERE campaign_id = ?1 AND channel_id IN (?2, ?3) ORDER BY channel_id = ?2 DESC",
        campaign_id,
        caller.channel_id,
        caller.parent_id,
    )
    return party_id or FIRST_PARTY


async def give(scope: WritableScope, channel_id: int, party_id: int) -> None:
    key = {"campaign_id": scope.campaign_id, "channel_id": channel_id}
    await scope.sql.save("party_channels", key, party_id=party_id)
    count = await scope.sql.value(
        "SELECT count(*) FROM party_channels WHERE campaign_id = ?", scope.campaign_id
    )
    if count > MAX_CHANNELS:
        raise UserError(
            f"A campaign gives at most {MAX_CHANNELS} channels and threads to its parties. "
            "Use one of those, or name the party in `/party` and `/travel`."
        )
