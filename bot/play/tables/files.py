"""/table import."""

import asyncio
from dataclasses import replace

from bot.plain import counted, numbered_name, some
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.play.tables.edit import as_read, goods_warning
from bot.play.tables.show import facts, first_roll_button
from bot.reply import Caller, Reply, Upload, small
from bot.spreadsheets import is_workbook
from bot.storage.payload import LeftOutIfEmpty, Payload, pack, unpack
from bot.tables import jobs, store
from bot.tables.model import MAX_FILE_BYTES, table_name
from bot.tables.pages import Imported

_MOST_NAMED = 10

router = Router()


class TablesRequest(Payload, kind="tables"):
    file: str  # packed
    file_name: str
    name: str | None
    # Whether `file` is its `Imported`. Release 1.1 kept the file as it came.
    is_read: LeftOutIfEmpty[bool] = False


async def _read(
    services: Services, caller: Caller, data: bytes, file_name: str, name: str | None
) -> Imported:
    # A small workbook can unpack to any size, and only that pool limits its workers' memory.
    pool = (
        services.workers.campaign_files if is_workbook(data) else services.workers.for_hexes(len(data) // 200)
    )
    return await pool.run(caller.tenant, jobs.from_file, data, file_name, name)


async def import_tables(services: Services, caller: Caller, upload: Upload, typed: str | None) -> Reply:
    reading = await services.seat_to_save(caller)
    name = table_name(typed) if typed else None
    data = await upload.read(MAX_FILE_BYTES)
    imported = await _read(services, caller, data, upload.name, name)
    saved = {table.key for table in await store.tables(reading.scope)}
    taken = [f"**{each.table}**" for each in imported.tables if each.table.key in saved]
    if not taken:
        async with services.edit(caller, starts=True) as seat:
            return await _save(seat, imported, replacing=False)
    packed = await asyncio.to_thread(lambda: pack(imported.to_json()))
    request = await reading.keep(TablesRequest(packed, upload.name, name, is_read=True), secret=True)
    question = (
        f"That file has {counted(len(imported.tables), 'table')}, and this campaign already has {some(taken, _MOST_NAMED)}. "
        "*Replace* takes the file's rows, and keeps `public`, `deck` and attachments. *Keep both* numbers the new ones."
    )
    return ask(
        question,
        "Replace",
        ids.ImportTables(request.id, True),
        button("Keep both", ids.ImportTables(request.id, False)),
    )


@router.click(ids.ImportTables, heavy=True)
async def confirm_import(services: Services, caller: Caller, click: ids.ImportTables) -> Reply:
    reading = await services.seat(caller)
    reading.require_gm()
    kept = await reading.result(TablesRequest, click.request_id)
    reading.require_say(kept)
    data = await asyncio.to_thread(unpack, kept.data.file)
    if kept.data.is_read:
        imported = await asyncio.to_thread(Imported.from_json, data)
    else:
        imported = await _read(services, caller, data, kept.data.file_name, kept.data.name)
    async with services.edit(caller, once=click.request_id) as seat:
        return (await _save(seat, imported, replacing=click.replacing)).replacing()


async def _save(seat: EditSeat, imported: Imported, *, replacing: bool) -> Reply:
    saved = {table.key: table for table in await store.tables(seat.scope)}
    taken = {*saved, *(each.table.key for each in imported.tables)}
    saving = []
    for each in imported.tables:
        table = each.table
        if (old := saved.get(table.key)) and replacing:
            table = replace(old, dice=table.dice, headings=table.headings)
        elif old:
            table = replace(table, name=numbered_name(table.name, taken))
            taken.add(table.key)
        saving.append(replace(each, table=table))
    tables = await store.save(seat.scope, saving)
    report = [await goods_warning(seat, tables)]
    for each in saving:
        first, *notes = as_read(each)
        report += [
            f"**{each.table}**: {facts(each.table, each.size)}",
            first if len(saving) <= _MOST_NAMED else "",
            *notes,
        ]
    buttons = (first_roll_button(tables[0]),) if len(tables) == 1 else ()
    done = seat.log(f"Imported {counted(len(tables), 'table')}")
    return done.reply(
        *(f"- {note}" for note in imported.notes),
        *report,
        showing=Reply(small(f"Read as {imported.read_as}", seat.where), buttons),
    )
