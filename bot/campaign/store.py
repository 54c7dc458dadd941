"""Campaigns, who runs them, and which channels use them."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.campaign import clock, names
from bot.campaign.games import GAMES, GameName
from bot.campaign.limits import check_room_for_campaign
from bot.campaign.scope import Scope
from bot.errors import UserError
from bot.plain import clean_name, escape, fold, numbered_name, quote
from bot.reply import Caller
from bot.storage.expiry import DAY
from bot.storage.sql import Sql, Transaction

DEFAULT = 0  # the channel id that stands for the whole server
NO_SERVER = 0  # holds the campaigns that are being imported or purged, so that nobody sees them
RESTORE_DAYS = 30

Holder = Literal["user", "role"]


@dataclass(frozen=True)
class Campaign:
    id: int
    name: str
    game: GameName
    deleted_at: float | None = None
    deleted_by: int | None = None
    # Only `chosen` reads these two.
    one_of_several: bool = field(default=False, compare=False)  # on its server
    several_parties: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return escape(self.name)


async def on_server(sql: Sql, server_id: int | None, *, deleted: bool = False) -> list[Campaign]:
    """The live campaigns by name, or those that can be restored, the last deleted first."""
    rows = await sql.all(
        "SELECT id, name, game, deleted_at, deleted_by FROM campaigns "
        "WHERE server_id = ? AND iif(?, deleted_at > ?, deleted_at IS NULL) ORDER BY deleted_at DESC, name_key",
        server_id,
        deleted,
        time.time() - RESTORE_DAYS * DAY,
    )
    return [Campaign(**row) for row in rows]


async def chosen(sql: Sql, server_id: int | None, *channel_ids: int | None) -> Campaign | None:
    """The campaign of the first of these channels that has one."""
    rows = await sql.all(
        "SELECT channel_id, id, name, game, EXISTS (SELECT 1 FROM campaigns AS other WHERE other.server_id = "
        "channels.server_id AND other.id != campaign_id AND other.deleted_at IS NULL) AS several, "
        "(SELECT count(*) > 1 FROM parties WHERE campaign_id = campaigns.id) AS several_parties "
        "FROM channels JOIN campaigns ON id = campaign_id "
        f"WHERE channels.server_id = ? AND channel_id IN ({', '.join('?' * len(channel_ids))}) AND deleted_at IS NULL",
        server_id,
        *channel_ids,
    )
    found = {
        row["channel_id"]: Campaign(
            row["id"],
            row["name"],
            row["game"],
            one_of_several=row["several"],
            several_parties=row["several_parties"],
        )
        for row in rows
    }
    return next((found[channel] for channel in channel_ids if channel in found), None)


async def for_caller(sql: Sql, caller: Caller) -> Campaign | None:
    """The campaign that the caller's channel uses."""
    if caller.server_id is None:
        return None
    return await chosen(
        sql, caller.server_id, caller.channel_id, caller.parent_id, caller.category_id, DEFAULT
    )


async def choose(sql: Transaction, server_id: int | None, channel_id: int, campaign: Campaign) -> None:
    """Have a channel, a category or `DEFAULT` use the campaign."""
    await sql.run("INSERT OR REPLACE INTO channels VALUES (?, ?, ?)", server_id, channel_id, campaign.id)


async def gms(sql: Sql, campaign: Campaign) -> list[tuple[Holder, int]]:
    """The campaign's GMs and GM roles, the oldest first."""
    rows = await sql.all("SELECT kind, holder_id FROM gms WHERE campaign_id = ? ORDER BY id", campaign.id)
    return [(kind, holder_id) for kind, holder_id in rows]


async def is_gm(sql: Sql, campaign: Campaign, caller: Caller) -> bool:
    """Whether the caller is a GM, by name or by a role."""
    return any(
        holder_id == caller.user_id if kind == "user" else holder_id in caller.role_ids
        for kind, holder_id in await gms(sql, campaign)
    )


async def has_say(sql: Sql, campaign: Campaign, caller: Caller) -> bool:
    """Whether the caller may choose, staff, delete or restore the campaign."""
    return caller.manages_server or await is_gm(sql, campaign, caller)


async def in_the_way(sql: Sql, caller: Caller, channel_id: int) -> Campaign | None:
    """Someone else's campaign, which the caller may not take this channel or category from.

    A channel that only follows the default is free to take. A whole category is not.
    """
    above = [caller.parent_id, caller.category_id] if channel_id == caller.channel_id else [DEFAULT]
    holder = await chosen(sql, caller.server_id, channel_id, *above)
    return None if holder is None or await has_say(sql, holder, caller) else holder


async def set_gm(
    sql: Transaction, campaign: Campaign, kind: Holder, holder_id: int, *, appointed: bool
) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO gms (campaign_id, kind, holder_id) VALUES (?, ?, ?)"
        if appointed
        else "DELETE FROM gms WHERE campaign_id = ? AND kind = ? AND holder_id = ?",
        campaign.id,
        kind,
        holder_id,
    )


async def unused_name(sql: Sql, server_id: int | None, wanted: str) -> str:
    """A name that none of the server's campaigns has: `wanted`, with a number after it if it is taken."""
    return numbered_name(wanted, {fold(campaign.name) for campaign in await on_server(sql, server_id)})


async def check_name(sql: Sql, server_id: int | None, typed: str, renaming: Campaign | None = None) -> str:
    """Clean a typed name, and refuse it if another of the server's campaigns has it."""
    name = clean_name(typed)
    if any(fold(other.name) == fold(name) and other != renaming for other in await on_server(sql, server_id)):
        raise UserError(f"This server already has a campaign called {quote(name)}. Choose another name.")
    return name


async def add_unseen(sql: Transaction, **settings: object) -> int:
    """Add a campaign that no server has yet, and give its id. The purge takes it, unless it is switched on."""
    return await sql.insert(
        "campaigns", server_id=NO_SERVER, name="", name_key="", deleted_at=time.time(), **settings
    )


async def check_new(sql: Sql, caller: Caller, typed: str, rows: Mapping[str, int]) -> str:
    """Check that the caller's server can take a new campaign with so many rows in each table, and give its name."""
    if caller.server_id is None:
        raise UserError("Campaigns are saved in a server that has added Navcomp. Run this there.")
    await check_room_for_campaign(sql, caller.server_id, rows)
    return await check_name(sql, caller.server_id, typed)


async def switch_on(sql: Transaction, caller: Caller, campaign_id: int, name: str) -> Campaign:
    """Give an unseen campaign to the caller's server, with the caller as its GM.

    Use it in this channel if none was chosen there and the caller may take the channel.
    Make it the default if there is none and the caller manages the server.
    """
    await sql.update(
        "campaigns", campaign_id, server_id=caller.server_id, name=name, name_key=fold(name), deleted_at=None
    )
    (row,) = await sql.all("SELECT id, name, game FROM campaigns WHERE id = ?", campaign_id)
    campaign = Campaign(**row)
    await set_gm(sql, campaign, "user", caller.user_id, appointed=True)
    await names.remember(sql, caller.server_id, caller.user_id, caller.name)
    if not (
        await chosen(sql, caller.server_id, caller.channel_id)
        or await in_the_way(sql, caller, caller.channel_id)
    ):
        await choose(sql, caller.server_id, caller.channel_id, campaign)
    if caller.manages_server and not await chosen(sql, caller.server_id, DEFAULT):
        await choose(sql, caller.server_id, DEFAULT, campaign)
    return campaign


async def create(sql: Transaction, caller: Caller, typed: str, game: GameName) -> Campaign:
    """Start an empty campaign, with the caller as its GM."""
    name = await check_new(sql, caller, typed, {})
    campaign_id = await add_unseen(sql, game=game, calendar=GAMES[game].calendar)
    return await switch_on(sql, caller, campaign_id, name)


async def rename(sql: Transaction, campaign: Campaign, name: str) -> Campaign:
    await sql.update("campaigns", campaign.id, name=name, name_key=fold(name))
    return replace(campaign, name=name)


async def set_game(sql: Transaction, campaign: Campaign, game: GameName) -> Campaign:
    """Change a campaign's game. The new game brings its calendar, unless the GM had chosen another than the old game's."""
    await sql.update("campaigns", campaign.id, game=game)
    today = await clock.read(Scope(sql, campaign.id, secrets=True))
    if today.calendar.name == GAMES[campaign.game].calendar:
        await clock.set_calendar(sql, campaign.id, GAMES[game].calendar)
    return replace(campaign, game=game)


async def forget_user(sql: Transaction, user_id: int) -> None:
    await sql.run("DELETE FROM gms WHERE kind = 'user' AND holder_id = ?", user_id)
    await sql.run("UPDATE campaigns SET deleted_by = NULL WHERE deleted_by = ?", user_id)
