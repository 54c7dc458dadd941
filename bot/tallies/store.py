"""Saved tallies and their lines. This is where the secret ones are cut."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.campaign.clock import Clock
from bot.campaign.scope import PARTY_OF_SCOPE, Scope, WritableScope
from bot.errors import UserError
from bot.plain import fold, numbered_name
from bot.storage import journal
from bot.storage.sql import IN_LIST, Rows, Transaction
from bot.tallies.rules import MAX_LINES, MAX_TALLIES, Crossing, Line, Tally, crossing

_LEFT_BY_A_FOLD = 9 * MAX_LINES // 10  # so that it isn't needed for every line
_FOLDED = {"days": 0, "user_id": None, "writer": "", "why": "Earlier lines", "call_id": None}


async def tallies(scope: Scope) -> list[Tally]:
    """The party's tallies that this viewer knows, the oldest first."""
    rows = await scope.sql.all(
        "SELECT name, (SELECT ifnull(sum(amount), 0) FROM tally_lines WHERE tally_id = tallies.id) AS total, "
        f"size, daily, secret, id FROM tallies WHERE party_id = {PARTY_OF_SCOPE} AND (?3 OR NOT secret) ORDER BY id",
        scope.campaign_id,
        scope.party_id,
        scope.secrets,
    )
    return [Tally(**row) for row in rows]


async def lines(scope: Scope, tally: Tally, limit: int = -1) -> list[Line]:
    """A tally's lines, the newest first."""
    query = (
        "SELECT date, amount, days, writer, why FROM tally_lines WHERE tally_id = ? ORDER BY id DESC LIMIT ?"
    )
    return [Line(**row) for row in await scope.sql.all(query, tally.id, limit)]


async def check_room(scope: Scope, *, secret: bool) -> None:
    if sum(tally.secret == secret for tally in await tallies(scope)) >= MAX_TALLIES:
        kind = "secret" if secret else "public"
        raise UserError(
            f"A party keeps at most {MAX_TALLIES} {kind} tallies. A GM can delete one, from its card."
        )


async def start(scope: WritableScope, name: str, *, secret: bool) -> Tally:
    party_id = await scope.sql.value(f"SELECT {PARTY_OF_SCOPE}", scope.campaign_id, scope.party_id)
    tally_id = await scope.sql.insert(
        "tallies", campaign_id=scope.campaign_id, party_id=party_id, name=name, secret=secret
    )
    return Tally(name, secret=secret, id=tally_id)


async def public_one(scope: WritableScope, name: str) -> Tally:
    """Find the public tally of this name, or start it, even past the limit."""
    for tally in await tallies(replace(scope, secrets=False)):
        if fold(tally.name) == fold(name):
            return tally
    return await start(scope, name, secret=False)


async def save(scope: WritableScope, tally: Tally) -> None:
    """Save all of a tally but its total."""
    await scope.sql.update("tallies", tally.id, size=tally.size, daily=tally.daily, secret=tally.secret)


async def delete(scope: WritableScope, tally: Tally) -> None:
    await scope.sql.delete("tallies", tally.id)


async def add_line(scope: WritableScope, tally: Tally, line: Line) -> None:
    await scope.sql.insert("tally_lines", campaign_id=scope.campaign_id, tally_id=tally.id, **vars(line))
    await _fold_old_lines(scope, [tally])


async def strike_lines(scope: WritableScope, call_ids: Sequence[int]) -> Counter[str]:
    """Delete the lines that deals wrote at these calls, and give their sum for each tally's folded name."""
    struck = Counter[str]()
    for row in await scope.sql.all(
        f"DELETE FROM tally_lines WHERE call_id {IN_LIST} RETURNING amount, "
        "(SELECT name FROM tallies WHERE id = tally_id) AS name",
        json.dumps(call_ids),
    ):
        struck[fold(row["name"])] += row["amount"]
    return struck


async def spare_those_in_use(scope: WritableScope, edit: journal.Edit) -> None:
    """Before an edit is undone, part from it any tally that it started and that others have written in since."""
    added = await journal.changed_ids(scope.sql, edit, only_added=True)
    in_use = await scope.sql.column(
        f"SELECT DISTINCT tally_id FROM tally_lines WHERE tally_id {IN_LIST} AND id NOT {IN_LIST}",
        json.dumps(added["tallies"]),
        json.dumps(added["tally_lines"]),
    )
    await journal.disown(scope.sql, edit, "tallies", in_use)


async def pass_days(scope: WritableScope, days: int, today: Clock) -> list[Crossing]:
    """Give each daily tally one line for the days that end on `today`, and say which of them ran out or filled."""
    daily = [tally for tally in await tallies(replace(scope, secrets=True)) if tally.daily]
    rows = Rows.of([{"tally_id": tally.id, "amount": tally.daily * days} for tally in daily])
    await scope.sql.insert_all("tally_lines", rows, campaign_id=scope.campaign_id, date=today.date, days=days)
    await _fold_old_lines(scope, daily)
    crossings = (crossing(tally, tally.daily, days) for tally in daily)
    return sorted(filter(None, crossings), key=lambda each: each.after)


async def _fold_old_lines(scope: WritableScope, changed: Sequence[Tally]) -> None:
    """Make one line of the oldest of each tally that has too many. Lines that an undo would take back stay."""
    too_long = await scope.sql.all(
        f"SELECT tally_id, count(*) FROM tally_lines WHERE tally_id {IN_LIST} GROUP BY tally_id HAVING count(*) > ?",
        json.dumps([tally.id for tally in changed]),
        MAX_LINES,
    )
    if not too_long:
        return
    assert scope.campaign_id
    undoable = json.dumps(await journal.added_by_standing_edits(scope.sql, scope.campaign_id, "tally_lines"))
    async with journal.unrecorded(scope.sql):
        for tally_id, count in too_long:
            old = await scope.sql.all(
                f"SELECT id, amount FROM tally_lines WHERE tally_id = ? AND NOT (user_id IS NULL AND id {IN_LIST}) "
                "ORDER BY id LIMIT ?",
                tally_id,
                undoable,
                count - _LEFT_BY_A_FOLD + 1,
            )
            if old:
                going = json.dumps([row["id"] for row in old[:-1]])
                await scope.sql.run(f"DELETE FROM tally_lines WHERE id {IN_LIST}", going)
                total = sum(row["amount"] for row in old)
                await scope.sql.update("tally_lines", old[-1]["id"], amount=total, **_FOLDED)


async def keep_names_apart(scope: WritableScope) -> None:
    """Number a tally whose name an undo has brought back on an older one."""
    taken: dict[tuple[int, bool], set[str]] = {}
    for row in await scope.sql.all(
        "SELECT id, party_id, secret, name FROM tallies WHERE campaign_id = ? ORDER BY id", scope.campaign_id
    ):
        names = taken.setdefault((row["party_id"], row["secret"]), set())
        if (name := numbered_name(row["name"], names)) != row["name"]:
            await scope.sql.update("tallies", row["id"], name=name)
        names.add(fold(name))


async def forget_user(sql: Transaction, user_id: int) -> None:
    """Take a user's name off their lines, also in the journal. The sums stay."""
    await sql.run("UPDATE tally_lines SET user_id = NULL, writer = '' WHERE user_id = ?", user_id)
    await sql.run(
        "UPDATE changes INDEXED BY changes_of_tally_lines SET old = json_set(old, '$.user_id', NULL, '$.writer', '') "
        "WHERE table_name = 'tally_lines' AND old ->> 'user_id' = ?",
        user_id,
    )
