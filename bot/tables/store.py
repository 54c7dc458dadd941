"""A campaign's tables, with the built-in ones behind them. This is where the secret ones are cut."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.atlas.store import GONE, Atlas, WritableAtlas
from bot.errors import UserError
from bot.plain import fold
from bot.storage import journal
from bot.storage.sql import IN_LIST, Rows
from bot.tables import coverage
from bot.tables.built_in import BUILT_IN
from bot.tables.dice import table_dice
from bot.tables.model import MAX_CAMPAIGN_ROWS, MAX_TABLES, Row, Table
from bot.tables.pages import Ready, Stored, rows_on


async def _tables(atlas: Atlas, where: str = "1", *values: object) -> list[Table]:
    rows = await atlas.sql.all(
        "SELECT name, dice, headings, public, deck, id FROM tables "
        f"WHERE campaign_id = ? AND (public OR ?) AND {where} ORDER BY name_key",
        atlas.campaign_id,
        atlas.secrets,
        *values,
    )
    return [
        Table(name, table_dice(dice), json.loads(headings), bool(public), bool(deck), table_id)
        for name, dice, headings, public, deck, table_id in rows
    ]


async def tables(atlas: Atlas) -> list[Table]:
    """The campaign's own, by name."""
    return await _tables(atlas)


async def names(atlas: Atlas) -> list[str]:
    """Of all that can be rolled: the campaign's own, and then the built-in ones."""
    rows = await atlas.sql.all(
        "SELECT name_key, name FROM tables WHERE campaign_id = ? AND (public OR ?) ORDER BY name_key",
        atlas.campaign_id,
        atlas.secrets,
    )
    own = {row[0]: row[1] for row in rows}
    return [*own.values(), *(each.table.name for key, each in BUILT_IN.items() if key not in own)]


async def find(atlas: Atlas, name: str) -> Table | None:
    """The campaign's own comes before a built-in one."""
    for table in await _tables(atlas, "name_key = ?", fold(name)):
        return table
    return BUILT_IN[fold(name)].table if fold(name) in BUILT_IN else None


async def get(atlas: Atlas, table_id: int) -> Table:
    for table in await _tables(atlas, "id = ?", table_id):
        return table
    raise UserError(GONE.format("table"))


async def callers(atlas: Atlas, table: Table) -> list[Table]:
    """The tables that have `[its name]` in a row."""
    calling = (
        "id IN (SELECT table_id FROM table_pages WHERE campaign_id = ?1 AND instr(lower(entries), lower(?)))"
    )
    return await _tables(atlas, calling, f"[{table.name}]")


async def sizes(atlas: Atlas, table_ids: Sequence[int]) -> dict[int, tuple[int, int]]:
    """How many rows each table has, and how many of them are drawn."""
    rows = await atlas.sql.all(
        f"SELECT table_id, sum(size), sum(json_array_length(drawn)) FROM table_pages WHERE table_id {IN_LIST} GROUP BY 1",
        json.dumps(table_ids),
    )
    return {table_id: (size, drawn) for table_id, size, drawn in rows}


async def stored(atlas: Atlas, table: Table) -> Stored:
    if not table.id:
        return BUILT_IN[table.key].stored
    rows = await atlas.sql.all(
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


async def change(atlas: WritableAtlas, table: Table) -> None:
    """Save all but the rows."""
    await atlas.sql.update("tables", table.id, **_columns(table))


async def save(atlas: WritableAtlas, all_ready: Sequence[Ready]) -> list[Table]:
    """Add those tables that have no id, and replace those that have. Gives them with their ids."""
    sql, saving = atlas.sql, [each.table for each in all_ready]
    await sql.run(
        f"DELETE FROM table_pages WHERE table_id {IN_LIST}", json.dumps([table.id for table in saving])
    )
    await sql.update_all(
        "tables", Rows.of([_columns(table) | {"id": table.id} for table in saving if table.id])
    )
    new = Rows.of([_columns(table) for table in saving if not table.id])
    await sql.insert_all("tables", new, campaign_id=atlas.campaign_id)
    ids = {table.key: table.id for table in await tables(atlas)}
    pages = [page | {"table_id": ids[each.table.key]} for each in all_ready for page in each.pages]
    await sql.insert_all("table_pages", Rows.of(pages), campaign_id=atlas.campaign_id)
    rows = await sql.value("SELECT sum(size) FROM table_pages WHERE campaign_id = ?", atlas.campaign_id)
    if len(ids) > MAX_TABLES or rows > MAX_CAMPAIGN_ROWS:
        raise UserError(
            f"A campaign holds at most {MAX_TABLES} tables, with {MAX_CAMPAIGN_ROWS:,} rows in all. "
            "Nothing was saved. Make room with `/table delete`."
        )
    return [replace(table, id=ids[table.key]) for table in saving]


async def delete(atlas: WritableAtlas, table: Table) -> None:
    await atlas.sql.delete("tables", table.id)


async def shuffle(atlas: WritableAtlas, table: Table) -> None:
    await atlas.sql.run("UPDATE table_pages SET drawn = '[]' WHERE table_id = ? AND drawn != '[]'", table.id)


class Shelf:
    """The tables as one command rolls on them. What it draws from decks stands once it is saved."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._found: dict[str, Table | None] = {}
        self._known: set[str] | None = None
        self._decks: dict[int, list[tuple[int, list[Row], list[int]]]] = {}
        # All that is out, on each page that was drawn from.
        self.drawn: defaultdict[int, set[int]] = defaultdict(set)

    async def find(self, name: str) -> Table | None:
        if self._known is None:  # so that brackets which name no table cost nothing
            self._known = set(map(fold, await names(self._atlas)))
        key = fold(name)
        if key in self._known and key not in self._found:
            self._found[key] = await find(self._atlas, name)
        return self._found.get(key)

    async def rows_at(self, table: Table, total: int) -> list[Row]:
        if not table.id:
            rows = BUILT_IN[table.key].rows
            return [row for row in rows if row.low <= min(max(total, rows[0].low), rows[-1].high) <= row.high]
        pages = await self._atlas.sql.all(
            "WITH held AS MATERIALIZED (SELECT min(max(?2, min(low)), max(high)) AS total "
            "FROM table_pages WHERE table_id = ?1) "
            "SELECT id, entries, drawn, total FROM held, table_pages "
            "WHERE table_id = ?1 AND low <= total AND high >= total ORDER BY id",
            table.id,
            total,
        )
        found = []
        for page_id, entries, drawn, held in pages:
            out = {*json.loads(drawn), *self.drawn.get(page_id, ())} if table.deck else set()
            hits = {
                at: row
                for at, row in enumerate(json.loads(entries))
                if row[0] <= held <= row[1] and at not in out
            }
            if table.deck and hits:
                self.drawn[page_id] = out | hits.keys()
            found += [Row(*row) for row in hits.values()]
        return found

    async def totals_left(self, table: Table) -> list[coverage.Span]:
        if table.id not in self._decks:
            pages = await self._atlas.sql.all(
                "SELECT id, entries, drawn FROM table_pages WHERE table_id = ?", table.id
            )
            self._decks[table.id] = [
                (page_id, rows_on(entries), json.loads(drawn)) for page_id, entries, drawn in pages
            ]
        rows: list[Row] = []
        out: set[int] = set()
        for page_id, on_page, drawn in self._decks[table.id]:
            out.update(len(rows) + index for index in self.drawn.get(page_id, drawn))
            rows += on_page
        return coverage.still_in(rows, out) if rows else []

    async def save_draws(self, atlas: WritableAtlas) -> None:
        """A draw is no edit, even where an edit set it off."""
        if self.drawn:
            pages = [{"id": page_id, "drawn": json.dumps(sorted(out))} for page_id, out in self.drawn.items()]
            async with journal.unrecorded(atlas.sql):
                await atlas.sql.update_all("table_pages", Rows.of(pages))
