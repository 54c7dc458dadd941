"""Writes a campaign file. This runs in a worker, which reads the database itself."""

import gzip
import io
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.archive.layout import FORMAT, OWN_COLUMNS, SAVED, VERSION
from bot.archive.saved import Saved
from bot.storage.files import read_only_uri


def write(database: Path, campaign_id: int, file_limit: int) -> bytes:
    """Write a campaign as JSON with a row to a line, packed with gzip only if it wouldn't fit an attachment."""
    out = io.BytesIO()
    with closing(sqlite3.connect(read_only_uri(database), uri=True, isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("BEGIN")  # so that every table is read at one moment
        for text in _text(connection, campaign_id):
            out.write(text.encode())
    return out.getvalue() if out.tell() <= file_limit else gzip.compress(out.getbuffer(), 6, mtime=0)


def _text(connection: sqlite3.Connection, campaign_id: int) -> Iterator[str]:
    def select(columns: str, table: str) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM {table} WHERE campaign_id = ? ORDER BY id"
        return connection.execute(query, (campaign_id,))

    own = connection.execute(
        f"SELECT {', '.join(OWN_COLUMNS)} FROM campaigns WHERE id = ?", (campaign_id,)
    ).fetchone()
    header = {"format": FORMAT, "version": VERSION} | dict(own)
    yield "{\n" + ",\n".join(
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in header.items()
    )
    # Each table's rows are numbered from 1, so that the same campaign always gives the same file.
    numbers = {
        table: {row["id"]: number for number, row in enumerate(select("id", table), 1)} for table in SAVED
    }
    for table, saved in SAVED.items():
        yield f',\n  "{table}": ['
        cursor = select(", ".join(saved.row.model_fields), table)
        for index, row in enumerate(_rows(saved, cursor, numbers)):
            yield ",\n    " if index else "\n    "
            yield json.dumps(row, ensure_ascii=False)
        yield "\n  ]" if numbers[table] else "]"
    yield "\n}\n"


def _rows(
    saved: Saved, cursor: sqlite3.Cursor, numbers: dict[str, dict[int, int]]
) -> Iterator[dict[str, object]]:
    """Give a table's rows as the file has them, with ids renumbered. Fields at their default are left out."""
    fields, ids, json_columns = saved.row.model_fields, saved.id_columns, saved.json_columns
    for cells in cursor:
        row = {}
        for (column, field), value in zip(fields.items(), cells, strict=True):
            if column in ids and value is not None:
                value = numbers[ids[column]].get(value)
            elif column in json_columns:
                value = json.loads(value)
            elif field.annotation in (bool, bool | None) and value is not None:
                value = bool(value)
            if value != field.default:
                row[column] = value
        yield row
