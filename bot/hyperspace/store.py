"""A battle is a kept result of its channel. This adds its name and its players."""

import json
import time
from dataclasses import dataclass

from bot.hyperspace.rules import Battle
from bot.plain import fold
from bot.reply import Caller
from bot.storage.expiry import DAY
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.storage.results import LIFETIME_DAYS
from bot.storage.sql import Sql, Transaction, in_list


class KeptBattle(Payload, kind="battle", command="/hyperspace"):
    battle: Battle
    seed: str | None
    origin: str
    edited: LeftOutIfEmpty[bool] = False
    last_edit: LeftOutIfEmpty[str] = ""  # what it changed
    last_edit_turn: LeftOutIfEmpty[int] = 0
    moved_on: LeftOutIfEmpty[bool] = False  # even if it has been stepped back since

    @property
    def edit_news(self) -> str:
        """Say what the last edit changed, for as long as the other player may not have seen it."""
        if self.last_edit and self.battle.turn <= self.last_edit_turn + 1:
            return f"The terrain was edited on turn {self.last_edit_turn}: {self.last_edit}"
        return "The terrain was edited" if self.edited else ""


@dataclass(frozen=True)
class Billing:
    """What a battle is called, and who fights it. Any of that may be missing."""

    name: str = ""
    first_name: str = ""
    opponent_id: int | None = None
    opponent_name: str = ""


async def billing(sql: Sql, result_id: str) -> Billing:
    row = await sql.one(
        "SELECT name, first_name, opponent_id, opponent_name FROM battles WHERE result_id = ?", result_id
    )
    return Billing(**row) if row else Billing()


async def bill(sql: Transaction, result_id: str, new: Billing) -> None:
    """Save a battle's name and players. From now on it is its players', and no longer goes with the channel's campaign."""
    await sql.run("INSERT OR REPLACE INTO battles VALUES (?, ?, ?, ?, ?)", result_id, *vars(new).values())
    await sql.update("results", result_id, rolled_in=None)


async def _in_channel(sql: Sql, caller: Caller, where: str, value: str, limit: int) -> list[tuple[str, str]]:
    """The ids and names of the channel's battles that match `where`, in which `?4` is the folded `value`.

    The caller's own come first, and then the last used. Other people's secret battles are left out.
    """
    rows = await sql.all(
        "SELECT id, name, ?1 IN (user_id, ifnull(opponent_id, 0)) AS own FROM results LEFT JOIN battles ON result_id = id "
        f"WHERE channel_id = ?2 AND kind = 'battle' AND used_at > ?3 AND (own OR NOT secret) AND {where} "
        "ORDER BY own DESC, used_at DESC LIMIT ?5",
        caller.user_id,
        caller.channel_id,
        time.time() - LIFETIME_DAYS * DAY,
        fold(value),
        limit,
    )
    return [(row["id"], row["name"]) for row in rows]


async def find(sql: Sql, caller: Caller, name: str = "") -> str | None:
    """The id of the battle with that name. With no name, any battle will do."""
    found = await _in_channel(sql, caller, "?4 IN ('', fold(ifnull(name, '')))", name, 1)
    return found[0][0] if found else None


async def names(sql: Sql, caller: Caller, part: str, limit: int) -> list[str]:
    found = await _in_channel(sql, caller, "name != '' AND instr(fold(ifnull(name, '')), ?4)", part, limit)
    return list(dict.fromkeys(name for _, name in found))


async def forget_user(sql: Transaction, user_id: int) -> None:
    """Leave each battle to the other player. Call this before the user's results are deleted."""
    handed_over = await sql.column(
        "UPDATE results SET user_id = opponent_id FROM battles "
        "WHERE result_id = id AND user_id = ? AND opponent_id IS NOT NULL RETURNING id",
        user_id,
    )
    await sql.run(
        "UPDATE battles SET first_name = iif(opponent_id = ?1, first_name, opponent_name), opponent_id = NULL, "
        f"opponent_name = '' WHERE opponent_id = ?1 OR result_id {in_list('?2')}",
        user_id,
        json.dumps(handed_over),
    )
