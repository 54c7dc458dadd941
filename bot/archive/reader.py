"""Reads and checks a campaign file. This runs in a worker."""

import json
import zlib
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.archive.checks import check
from bot.archive.contents import MAX_UNPACKED, Contents, Part
from bot.archive.layout import FORMAT, OWN_COLUMNS, SAVED, VERSION, Header
from bot.archive.mending import settle_maps
from bot.archive.saved import Saved, Tables, refusal
from bot.archive.upgrades import upgrade_document, upgrade_rows
from bot.campaign.limits import LIMITS
from bot.decoding import decode
from bot.errors import UserError
from bot.plain import escape, one_line
from bot.storage.sql import Rows

_GZIP = b"\x1f\x8b"
_PART_BYTES = 128 * 1024

M = TypeVar("M", bound=BaseModel)


def read(data: bytes) -> Contents:
    """Read a campaign file, or raise a `UserError` that names the first place where it is wrong."""
    document = _document(data)
    upgrade_document(document)
    lists = {table: document.pop(table, None) for table in SAVED}
    header = _checked(Header, document, "")
    tables = {table: _rows(SAVED[table], rows) for table, rows in lists.items()}
    upgrade_rows(tables, header.version)
    check(tables)
    settle_maps(tables)
    return Contents(
        header.name,
        settings={column: getattr(header, column) for column in OWN_COLUMNS if column != "name"},
        counts={table: len(rows) for table, rows in tables.items()},
        limited={table: sum(map(limit.counts, tables[table])) for table, limit in LIMITS.items()},
        parts=[
            Part(table, rows, saved.id_columns)
            for table, saved in SAVED.items()
            for rows in _parts(_for_the_database(tables, saved))
        ],
    )


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        data = zlib.decompressobj(wbits=31).decompress(data, MAX_UNPACKED + 1)
    except zlib.error:
        raise UserError("That packed file is damaged. Export the campaign again.") from None
    if len(data) > MAX_UNPACKED:
        raise UserError(f"That file unpacks to more than {MAX_UNPACKED >> 20} MiB, which is the limit.")
    return data


def _document(data: bytes) -> Any:
    text = decode(_unpacked(data)).text
    not_ours = UserError("That is not a campaign file. Send the JSON that `/campaign export` made.")
    if not text.lstrip().startswith("{"):
        raise not_ours
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = (
            "The file is cut short. Export it again."
            if short
            else f"The JSON is broken: {escape(error.msg)}."
        )
        raise refusal(f"line {error.lineno}, column {error.colno}", cause) from None
    except (RecursionError, ValueError):
        raise not_ours from None
    if document.get("format") != FORMAT:
        raise not_ours
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise refusal(
            "version",
            f"It is from a newer Navcomp; this one reads version {VERSION}. Ask the host to upgrade.",
        )
    return document


def _checked(model: type[M], fields: object, place: str) -> M:
    try:
        return model.model_validate(fields, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
    place += "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
    ours = first["type"] == "value_error"  # our own messages are already safe to show
    cause = first["msg"].removeprefix("Value error, ") if ours else escape(first["msg"])
    # Only the header's check of its calendar names no field.
    raise refusal(one_line(place.lstrip(".")[:80]) or "calendar", cause)


def _rows(saved: Saved, rows: object) -> list[Any]:
    """Check a table's rows. Each becomes a named tuple at once, to spare memory."""
    if not isinstance(rows, list):
        raise refusal(saved.table, "This list is missing. Export the campaign again.")
    for index, row in enumerate(rows):
        rows[index] = saved.as_tuple(**vars(_checked(saved.row, row, f"{saved.table}[{index}]")))
    return rows


def _for_the_database(tables: Tables, saved: Saved) -> Iterator[dict[str, Any]]:
    """Give a table's rows with the database's columns, and with every table's ids numbered from 1."""
    numbers = {
        column: {row.id: number for number, row in enumerate(tables[target], 1)}
        for column, target in saved.id_columns.items()
    }
    json_columns = saved.json_columns
    for fields in tables[saved.table]:
        row = fields._asdict()
        row |= {column: numbers[column][row[column]] for column in numbers if row[column]}
        row |= saved.derived(row)
        yield row | {column: _packed(row[column]) for column in json_columns}


def _packed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _parts(rows: Iterator[dict[str, Any]]) -> Iterator[Rows]:
    part, size = [], 0
    for row in rows:
        part.append(row)
        size += sum(len(value) if isinstance(value, str) else 6 for value in row.values())
        if size > _PART_BYTES:
            yield Rows.of(part)
            part, size = [], 0
    if part:
        yield Rows.of(part)
