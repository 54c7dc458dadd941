"""A campaign's tables, with the built-in ones behind them. This is where the secret ones, and the GM's columns, are cut."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.campaign.scope import Scope, WritableScope
from bot.errors import GONE, UserError
from bot.plain import fold
from bot.storage import journal
from bot.storage.sql import IN_LIST, Rows
from bot.tables import coverage
from bot.tables.built_in import BUILT_IN
from bot.tables.dice import table_dice
from bot.tables.model import MAX_CAMPAIGN_ROWS, MAX_TABLES, Row, Table
from bot.tables.pages import Ready, Stored, rows_on


async def _tables(scope: Scope, where: str = "1", *values: object) -> list[Table]:
    rows = await scope.sql.all(
        "SELECT name, dice, headings, public, deck, id FROM tables "
        f"WHERE campaign_id = ? AND (public OR ?) AND {where} ORDER BY name_key",
        scope.campaign_id,
        scope.secrets,
        *values,
    )
    return [
        Table(
            row["name"],
            table_dice(row["dice"]),
            json.loads(row["headings"]),
            bool(row["public"]),
            bool(row["deck"]),
            row["id"],
        )
        for row in rows
    ]


async def tables(scope: Scope) -> list[Table]:
    """The campaign's own tables, in order of name."""
    return await _tables(scope)


async def names(scope: Scope) -> list[str]:
    """The names of all the tables that can be rolled: the campaign's own, and then the built-in ones."""
    rows = await scope.sql.all(
        "SELECT name_key, name FROM tables WHERE campaign_id = ? AND (public OR ?) ORDER BY name_key",
        scope.campaign_id,
        scope.secrets,
    )
    own = {row["name_key"]: row["name"] for row in rows}
    return [*own.values(), *(each.table.name for key, each in BUILT_IN.items() if key not in own)]


async def find(scope: Scope, name: str) -> Table | None:
    """The table with this name, or None. The campaign's own comes before a built-in one."""
    for table in await _tables(scope, "name_key = ?", fold(name)):
        return table
    return BUILT_IN[fold(name)].table if fold(name) in BUILT_IN else None


async def get(scope: Scope, table_id: int) -> Table:
    for table in await _tables(scope, "id = ?", table_id):
        return table
    raise UserError(GONE.format("table"))


async def callers(scope: Scope, table: Table) -> list[Table]:
    """The tables that have `[its name]` in a row."""
    calling = (
        "id IN (SELECT table_id FROM table_pages WHERE campaign_id = ?1 AND instr(lower(entries), lower(?)))"
    )
    return await _tables(scope, calling, f"{table.name}]")


class Size(NamedTuple):
    rows: int
    drawn: int = 0


async def sizes(scope: Scope, table_ids: Sequence[int]) -> dict[int, Size]:
    """The size of each of these tables that is still there, by its id."""
    rows = await scope.sql.all(
        f"SELECT table_id, sum(size) AS size, sum(json_array_length(drawn)) AS drawn "
        f"FROM table_pages WHERE table_id {IN_LIST} GROUP BY table_id",
        json.dumps(table_ids),
    )
    return {row["table_id"]: Size(row["size"], row["drawn"]) for row in rows}


async def row_count(scope: Scope, table: Table) -> int:
    if not table.id:
        return len(BUILT_IN[table.key].rows)
    return (await sizes(scope, [table.id])).get(table.id, Size(0)).rows


async def stored(scope: Scope, table: Table) -> Stored:
    """Read a whole table, as this viewer may know it."""
    whole = await _stored(scope, table)
    return whole if scope.secrets else whole.for_players()


async def _stored(scope: Scope, table: Table) -> Stored:
    if not table.id:
        return BUILT_IN[table.key].stored
    rows = await scope.sql.all(
        "SELECT entries, drawn FROM table_pages WHERE table_id = ? ORDER BY id", table.id
    )
    if not rows:
        raise UserError(GONE.format("table"))
    return Stored(table, [(entries, drawn) for entries, drawn in rows])


def _columns(table: Table) -> dict[str, object]:
    return {
        "name": table.name,
        "name_key": table.key,
        "dice": table.dice.name,
        "headings": json.dumps(table.headings, ensure_ascii=False),
        "public": table.public,
        "deck": table.deck,
    }


async def change(scope: WritableScope, table: Table) -> None:
    """Save all of a table but its rows."""
    await scope.sql.update("tables", table.id, **_columns(table))


async def save(scope: WritableScope, all_ready: Sequence[Ready]) -> list[Table]:
    """Add those tables that have no id, and replace those that have. Gives them with their ids."""
    sql, saving = scope.sql, [each.table for each in all_ready]
    await sql.run(
        f"DELETE FROM table_pages WHERE table_id {IN_LIST}", json.dumps([table.id for table in saving])
    )
    await sql.update_all(
        "tables", Rows.of([_columns(table) | {"id": table.id} for table in saving if table.id])
    )
    new = Rows.of([_columns(table) for table in saving if not table.id])
    await sql.insert_all("tables", new, campaign_id=scope.campaign_id)
    ids = {table.key: table.id for table in await tables(scope)}
    pages = [page | {"table_id": ids[each.table.key]} for each in all_ready for page in each.pages]
    await sql.insert_all("table_pages", Rows.of(pages), campaign_id=scope.campaign_id)
    rows = await sql.value("SELECT sum(size) FROM table_pages WHERE campaign_id = ?", scope.campaign_id)
    if len(ids) > MAX_TABLES or rows > MAX_CAMPAIGN_ROWS:
        raise UserError(
            f"A campaign holds at most {MAX_TABLES} tables, with {MAX_CAMPAIGN_ROWS:,} rows in all. "
            "Nothing was saved. Make room with `/table delete`."
        )
    return [replace(table, id=ids[table.key]) for table in saving]


async def delete(scope: WritableScope, table: Table) -> None:
    await scope.sql.delete("tables", table.id)


async def shuffle(scope: WritableScope, table: Table) -> None:
    await scope.sql.run("UPDATE table_pages SET drawn = '[]' WHERE table_id = ? AND drawn != '[]'", table.id)


class Shelf:
    """The tables as one command rolls on them. What it draws from decks stands once it is saved."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._found: dict[str, Table | None] = {}
        self._known: set[str] | None = None
        self._rows: dict[str, list[Row]] = {}
        self._decks: dict[int, list[tuple[int, list[Row], list[int]]]] = {}
        # All that is out, on each page that was drawn from.
        self.drawn: defaultdict[int, set[int]] = defaultdict(set)

    async def find(self, name: str) -> Table | None:
        if self._known is None:  # so that brackets which name no table cost nothing
            self._known = set(map(fold, await names(self._scope)))
        key = fold(name)
        if key in self._known and key not in self._found:
            self._found[key] = await find(self._scope, name)
        return self._found.get(key)

    async def rows_at(self, table: Table, total: int) -> list[Row]:
        if not table.id:
            rows = BUILT_IN[table.key].rows
            total = min(max(total, rows[0].low), rows[-1].high)  # past either end, the end row holds
            return [row for row in rows if row.low <= total <= row.high]
        pages = await self._scope.sql.all(
            "WITH held AS MATERIALIZED (SELECT min(max(?2, min(low)), max(high)) AS total "
            "FROM table_pages WHERE table_id = ?1) "
            "SELECT id, entries, drawn, total FROM held, table_pages "
            "WHERE table_id = ?1 AND low <= total AND high >= total ORDER BY id",
            table.id,
            total,
        )
        found: list[Row] = []
        for page in pages:
            out = {*json.loads(page["drawn"]), *self.drawn.get(page["id"], ())} if table.deck else set()
            hits = {
                at: Row(low, high, cells)
                for at, (low, high, cells) in enumerate(json.loads(page["entries"]))
                if low <= page["total"] <= high and at not in out
            }
            if table.deck and hits:
                self.drawn[page["id"]] = out | hits.keys()
            found += hits.values()
        return found

    async def rows(self, table: Table) -> list[Row]:
        if table.key not in self._rows:
            self._rows[table.key] = (await _stored(self._scope, table)).rows()
        return self._rows[table.key]

    def with_secrets(self) -> "Shelf":
        """The shelf that fills in a GM's column, whoever rolled."""
        return self if self._scope.secrets else Shelf(replace(self._scope, secrets=True))

    async def totals_left(self, table: Table) -> list[coverage.Span]:
        if table.id not in self._decks:
            pages = await self._scope.sql.all(
                "SELECT id, entries, drawn FROM table_pages WHERE table_id = ?", table.id
            )
            self._decks[table.id] = [
                (page["id"], rows_on(page["entries"]), json.loads(page["drawn"])) for page in pages
            ]
        rows: list[Row] = []
        out: set[int] = set()
        for page_id, on_page, drawn in self._decks[table.id]:
            out.update(len(rows) + index for index in self.drawn.get(page_id, drawn))
            rows += on_page
        return coverage.still_in(rows, out) if rows else []

    async def save_draws(self, scope: WritableScope) -> None:
        """Save which rows have been drawn from decks. A draw is no edit, even where an edit set it off."""
        if self.drawn:
            pages = [{"id": page_id, "drawn": json.dumps(sorted(out))} for page_id, out in self.drawn.items()]
            async with journal.unrecorded(scope.sql):
                await scope.sql.update_all("table_pages", Rows.of(pages))
