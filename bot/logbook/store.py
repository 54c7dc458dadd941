"""The logbook's entries. This is where the secret ones, and the truth behind others, are cut."""

import json
from collections.abc import Sequence
from dataclasses import replace

from bot.campaign import clock
from bot.campaign.party_words import FIRST_PARTY_NAME
from bot.campaign.scope import PARTY_OF_SCOPE, Scope, WritableScope
from bot.errors import GONE, UserError
from bot.logbook.model import MAX_ENTRIES, MAX_PLAYERS_NOTES, About, Entry, Happening, Search
from bot.plain import MAX_TEXT, fold, shorten
from bot.reply import Caller
from bot.storage.sql import Rows, Transaction

# Whether an entry is the party ?2's. One that names no party is from when there was only the first.
_OF_THE_PARTY = f"iif(party = '', ?2 = 0, party_id = {PARTY_OF_SCOPE})"
_ID_COLUMNS = {"system": "system_id", "base": "point_id", "region": "region_id", "hex": "region_id"}


def _text_sql(scope: Scope) -> str:
    """Write the SQL for an entry's text as this viewer reads it."""
    return "iif(gm_text = '', text, gm_text)" if scope.secrets else "text"


async def _entries(scope: Scope, reader_id: int | None, where: str, *values: object) -> list[Entry]:
    """Read the entries that meet a condition and that this reader may know. `where` may go on to order and limit them."""
    seems = "iif(gm_text = '', '', text)" if scope.secrets else "''"
    known = "(?3 OR (NOT (outer_hidden OR place_hidden) AND (NOT secret OR user_id = ?4)))"
    rows = await scope.sql.all(
        f"SELECT id, date, {_text_sql(scope)} AS text, place, party, writer, user_id, secret, "
        f"outer_hidden OR place_hidden AS place_hidden, {seems} AS seems, system_id, region_id, found, "
        "due + (SELECT date_shift FROM campaigns WHERE id = ?1) AS due "
        f"FROM entries WHERE campaign_id = ?1 AND {known} AND {where}",
        scope.campaign_id,
        scope.party_id,
        scope.secrets,
        reader_id,
        *values,
    )
    return [Entry(**row) for row in rows]


async def newest(
    scope: Scope, search: Search, limit: int, *, skip: int = 0, reader_id: int | None = None
) -> list[Entry]:
    """The entries that match a search, the newest first.

    With a `reader_id`, that player's own secret notes are among them.
    """
    conditions, values = ["1"], list[object]()
    if about := search.about:
        if about.kind:
            column = _ID_COLUMNS[about.kind]
            conditions.append(f"{column} = ?")
            values.append(getattr(about, column))
        else:  # a place that is gone is known only by its name
            conditions.append("fold(place) = ?")
            values.append(fold(about.place))
        if about.hex or not search.with_hexes:
            conditions.append("hex = ?")
            values.append(about.hex)
    if words := fold(search.words):
        conditions.append(
            f"has_words({_text_sql(scope)} || ' ' || place || ' ' || writer || ' ' || party, ?)"
        )
        values.append(words)
    if search.only_notes:
        conditions.append("writer != ''")
    if search.only_secret:
        conditions.append("(secret OR place_hidden)")
    where = f"{' AND '.join(conditions)} ORDER BY id DESC LIMIT ? OFFSET ?"
    return await _entries(scope, reader_id, where, *values, limit, skip)


async def size(scope: Scope) -> int:
    """How many entries there are, secret ones too."""
    return int(await scope.sql.value("SELECT count(*) FROM entries WHERE campaign_id = ?", scope.campaign_id))


async def get(scope: Scope, entry_id: int, reader_id: int) -> Entry:
    for entry in await _entries(scope, reader_id, "id = ?", entry_id):
        return entry
    raise UserError(GONE.format("entry"))


async def _whose(scope: Scope) -> dict[str, object]:
    """The columns that say whose an entry is. It names its party only where there are several."""
    row = await scope.sql.one(
        "SELECT id AS party_id, iif(name = '', ?3, name) AS party FROM parties "
        f"WHERE id = {PARTY_OF_SCOPE} AND (SELECT count(*) FROM parties WHERE campaign_id = ?1) > 1",
        scope.campaign_id,
        scope.party_id,
        FIRST_PARTY_NAME,
    )
    return {"campaign_id": scope.campaign_id, **(row or {})}


def _gm_text(text: str, truth: str) -> str:
    """The truth is saved only where it differs from what the players read."""
    return "" if truth == text else truth


async def _add(scope: WritableScope, about: About, **columns: object) -> int:
    today = await clock.read(scope)
    return await scope.sql.insert("entries", date=today.date, **vars(about), **await _whose(scope), **columns)


async def record_all(scope: WritableScope, happenings: Sequence[Happening]) -> None:
    """Write what days brought, each on its own date and about no place."""
    if happenings:
        rows = Rows.of([each._asdict() for each in happenings])
        await scope.sql.insert_all("entries", rows, **await _whose(scope))


async def due(scope: Scope, after: int, until: int, limit: int) -> list[Entry]:
    """The party's notes that come up after one of its days and by another, the soonest first."""
    where = f"{_OF_THE_PARTY} AND entries.due > ? AND entries.due <= ? ORDER BY entries.due, id LIMIT ?"
    return await _entries(scope, None, where, after, until, limit)


async def since_the_recap(scope: Scope, limit: int) -> list[Entry]:
    """The party's entries that the players can read and that no posted recap has told, the newest first."""
    where = f"{_OF_THE_PARTY} AND NOT recapped ORDER BY id DESC LIMIT ?"
    return await _entries(replace(scope, secrets=False), None, where, limit)


async def mark_recapped(scope: WritableScope) -> None:
    """Note that a recap has been posted. A secret entry waits for the one after it is revealed."""
    await scope.sql.run(
        "UPDATE entries SET recapped = 1 WHERE campaign_id = ?1 "
        f"AND NOT (recapped OR secret OR outer_hidden OR place_hidden) AND {_OF_THE_PARTY}",
        scope.campaign_id,
        scope.party_id,
    )


async def record(
    scope: WritableScope,
    about: About,
    text: str,
    *,
    truth: str = "",
    secret: bool = False,
    until_posted: bool = False,
    found: str = "",
) -> int:
    """Write what happened in play. Inside an edit, it goes with that edit's undo.

    With `until_posted`, it is secret until a GM posts its region's card.
    """
    return await _add(
        scope,
        about,
        text=shorten(text, MAX_TEXT),
        gm_text=_gm_text(text, truth),
        secret=secret or until_posted,
        until_posted=until_posted,
        found=found,
    )


async def reveal_posted(scope: WritableScope, region_id: int) -> None:
    """Reveal the entries that were waiting for a region's card to be posted."""
    await scope.sql.run(
        "UPDATE entries SET secret = 0, until_posted = 0 WHERE campaign_id = ? AND region_id = ? AND until_posted",
        scope.campaign_id,
        region_id,
    )


async def add_note(
    scope: WritableScope,
    caller: Caller,
    about: About,
    text: str,
    *,
    secret: bool,
    due: int | None = None,
    truth: str = "",
) -> int:
    """Add the caller's note, within the limits on notes, and give its id.

    Never call this inside an edit: no undo may lose a note, or bring back one that was erased.
    """
    (notes,) = await scope.sql.all(
        "SELECT total(user_id = ?) AS theirs, count(*) AS everyones FROM entries WHERE campaign_id = ? AND writer != ''",
        caller.user_id,
        scope.campaign_id,
    )
    if notes["theirs"] >= MAX_PLAYERS_NOTES and not scope.secrets:
        raise UserError(
            f"A player keeps at most {MAX_PLAYERS_NOTES} notes in a campaign. Delete some in `/logbook`."
        )
    if notes["everyones"] >= MAX_ENTRIES:
        raise UserError(f"The logbook holds {MAX_ENTRIES:,} notes, and is full. Export it, and delete some.")
    note_id = await _add(
        scope,
        about,
        text=text,
        secret=secret,
        user_id=caller.user_id,
        writer=caller.name,
        by_player=not scope.secrets,
        due=due,
        gm_text=_gm_text(text, truth),
    )
    await trim(scope)
    return note_id


async def trim(scope: WritableScope) -> None:
    """Delete the oldest entries that play wrote, until the logbook is within its limit."""
    await scope.sql.run(
        "DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE campaign_id = ?1 AND writer = '' ORDER BY id "
        "LIMIT max(0, (SELECT count(*) FROM entries WHERE campaign_id = ?1) - ?2))",
        scope.campaign_id,
        MAX_ENTRIES,
    )


async def rewrite(scope: WritableScope, entry_id: int, text: str, truth: str, *, secret: bool) -> None:
    await scope.sql.update(
        "entries", entry_id, text=text, gm_text=_gm_text(text, truth), secret=secret, until_posted=False
    )


async def set_due(scope: WritableScope, entry_id: int, day: int | None) -> None:
    await scope.sql.update("entries", entry_id, due=day)


async def make_public(scope: WritableScope, entry_id: int) -> None:
    """Let the players read a secret entry. Any truth behind it stays the GM's."""
    await scope.sql.run(
        "UPDATE entries SET secret = 0 WHERE id = ? AND campaign_id = ?", entry_id, scope.campaign_id
    )


async def reveal(scope: WritableScope, entry_id: int) -> None:
    """Let the players read an entry as the GM does."""
    await scope.sql.run(
        "UPDATE entries SET secret = 0, text = iif(gm_text = '', text, gm_text), gm_text = '' "
        "WHERE id = ? AND campaign_id = ?",
        entry_id,
        scope.campaign_id,
    )


async def hide_with_hexes(scope: WritableScope, hexes: Sequence[tuple[int, str]]) -> None:
    """Hide the entries about those of these hexes that are gone.

    Each hex comes with its region's id. Players' notes stay in sight, and so does all of a region whose whole map is
    gone.
    """
    await scope.sql.run(
        "UPDATE entries SET place_hidden = 1 WHERE NOT by_player AND (region_id, hex) IN "
        "(SELECT regions.id, value ->> 1 FROM json_each(?) JOIN regions ON regions.id = value ->> 0 AND hex IS NOT NULL) "
        "AND NOT EXISTS (SELECT 1 FROM hexes WHERE region_id = entries.region_id AND hex = entries.hex)",
        json.dumps(hexes),
    )


async def delete(scope: WritableScope, entry_id: int) -> None:
    await scope.sql.delete("entries", entry_id)


async def forget_user(sql: Transaction, user_id: int) -> None:
    await sql.run("DELETE FROM entries WHERE user_id = ?", user_id)
