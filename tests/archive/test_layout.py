import json
import time
from collections import defaultdict

from bot.archive.layout import OWN_COLUMNS, SAVED
from bot.play.upkeep import purge
from bot.storage import schema
from tests.rigs.table import fill
from tests.samples.imports import exported


async def test_no_table_is_left_out_of_undo_export_or_deletion(table, gm):
    await fill(table)
    every = {
        row[0] for row in await table.db.reader.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
    }
    owned = set(schema.tables_with("campaign_id"))
    not_a_campaigns = {"sqlite_sequence", "facts", "departed_servers", "clicks", "macros", "history", "names"}
    not_a_campaigns |= {"initiatives", "combatants", "battles"}
    assert every - owned - not_a_campaigns == {"campaigns", "changes", "results", "shown"}, (
        "give a new table a campaign_id"
    )
    assert all((await table.rows()).values()), "give a new table a row in `fill`"

    # These belong to the server.
    assert owned - set(SAVED) == {"gms", "channels", "edits"}, "export a new table"
    document = json.loads(await exported(gm))
    assert all(document[name] for name in SAVED)

    async with table.db.transaction() as sql:
        journalled = {
            row[0]
            for row in await sql.all("SELECT tbl_name FROM sqlite_temp_schema WHERE name LIKE 'journal%'")
        }
    assert owned - journalled == {"channels", "edits"}

    await gm("/campaign delete", "Delete")
    await purge(table.db, time.time() + 31 * 86_400)
    for name in every - not_a_campaigns | {"names"}:
        assert not await table.db.reader.all(f"SELECT * FROM {name}"), name


def test_no_column_is_left_out_of_the_export():
    row = defaultdict(lambda: [[1, 1]], name="")  # enough to derive any column from
    for table, saved in SAVED.items():
        exported = {"campaign_id", *saved.row.model_fields, *saved.derived(row)}
        assert set(schema.tables()[table].columns) == exported, (
            f"declare each column of {table} in bot/archive/things"
        )
    # The rest belong to the server, or to its undo journal.
    left_behind = {"id", "server_id", "name_key", "deleted_at", "deleted_by"}
    assert set(schema.tables()["campaigns"].columns) == {*OWN_COLUMNS, *left_behind}
