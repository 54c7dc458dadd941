"""/region import."""

import asyncio
from pathlib import PurePath

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party import store as parties
from bot.plain import MAX_NAME, clean_name, code_span, counted, fold, one_line, some
from bot.play.core import ids, land
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, render
from bot.reply import Caller, Reply, Upload, small
from bot.spreadsheets import is_workbook
from bot.storage import journal
from bot.storage.payload import Payload, pack, unpack
from bot.wilderness import jobs, map_store, store
from bot.wilderness.files.importing import Prepared
from bot.wilderness.files.map_file import MAX_BYTES
from bot.wilderness.model import Region

router = Router()


class MapRequest(Payload, kind="map file"):
    file: str  # packed
    file_name: str
    region_id: int


async def _prepare(seat: Seat, data: bytes, file_name: str, region: Region | None) -> Prepared:
    if region and not region.hex:
        raise UserError(
            f"{region} has only a trail so far. Take a step there first, or import under another `name`."
        )
    saved = await map_store.hexes(seat.scope, region) if region else {}
    workers, size = seat.services.workers, (len(saved) + len(data) // 10) // 10
    # A small workbook can unpack to any size, and only that pool limits its workers' memory.
    pool = workers.campaign_files if is_workbook(data) else workers.for_hexes(size)
    kind = region.land if region else "imported"
    laid_out = await land.land_of(seat, region) if region else None
    return await pool.run(seat.caller.tenant, jobs.prepare, data, file_name, kind, saved, laid_out)


async def _revision(seat: Seat) -> int | None:
    return await journal.revision(seat.sql, seat.campaign.id) if seat.campaign else 0


async def import_map(services: Services, caller: Caller, upload: Upload, typed: str | None) -> Reply:
    reading = await services.seat_to_save(caller)
    stem = one_line(PurePath(upload.name).stem.replace("_", " "))[:MAX_NAME]
    name = clean_name(typed or (stem if fold(stem) else "Region"))
    data, compared_at = await upload.read(MAX_BYTES), await _revision(reading)
    region = await store.named(reading.scope, name)
    if not region and (system := await reading.starmap.find(name)):
        raise UserError(f"{system} is a system. Import the map under another `name`.")
    prepared = await _prepare(reading, data, upload.name, region)
    if not (region and prepared.replacing):
        region = region or Region(name, prepared.ratings, hidden=True, land="imported")
        return await _save(reading, region, prepared, compared_at)
    packed = await asyncio.to_thread(pack, data)
    kept = await reading.keep(MapRequest(packed, upload.name, region.id), secret=True)
    question = (
        f"In {region}, that file would replace {some(prepared.replacing, 4)}. All that it leaves empty stays."
    )
    return ask(question, "Replace", ids.ImportHexes(kept.id))


@router.click(ids.ImportHexes, heavy=True)
async def confirm_import(services: Services, caller: Caller, click: ids.ImportHexes) -> Reply:
    reading = await services.seat(caller)
    reading.require_gm()
    request, compared_at = (await reading.result(MapRequest, click.request_id)).data, await _revision(reading)
    region = await store.get(reading.scope, request.region_id)
    data = await asyncio.to_thread(unpack, request.file)
    prepared = await _prepare(reading, data, request.file_name, region)
    return (await _save(reading, region, prepared, compared_at, once=click.request_id)).replacing()


async def _add_hexes(seat: EditSeat, region: Region, prepared: Prepared) -> Region:
    if not region.id:
        region = await store.add(seat.scope, region, DiceSource())
        region = await map_store.start_at(seat.scope, region, prepared.start)
    await map_store.save_rows(seat.scope, region, prepared.new, prepared.changed)
    for place in await parties.flags_in(seat.scope, region):  # the map may have grown beside a party
        await land.sight_from(seat, region, place)
    return region


async def _is_overtaken(seat: Seat, region: Region, compared_at: int | None) -> bool:
    """Whether the hexes that the file was compared with may have changed, or a new region's name has been taken."""
    if region.id:
        return await _revision(seat) != compared_at
    return await store.named(seat.scope, region.name) is not None


async def _save(
    reading: Seat, region: Region, prepared: Prepared, compared_at: int | None, once: str = ""
) -> Reply:
    async with reading.services.edit(reading.caller, starts=True, once=once) as seat:
        if await _is_overtaken(seat, region, compared_at):
            raise UserError("The campaign was edited meanwhile, so nothing was saved. Try it again.")
        hexes = counted(prepared.count, "hex", "hexes")
        summary = (
            f"Read {hexes} into {region}: {prepared.new_count} new, {prepared.changed_count} changed"
            if region.id
            else f"Imported {region}: {hexes}"
        )
        region = await _add_hexes(seat, region, prepared)
        awaits_entry = await map_store.awaits_entry(seat.scope, region)
        done = seat.log(summary)
    way_in = code_span(f"/travel to:{region.name} {region.hex}")
    unseen = f"The players see none of it yet. Choose the hex at which they enter, as in {way_in}."
    drawn = await render(done.seat, ids.RegionMap(region.id))
    return done.reply(
        unseen if awaits_entry else "",
        *(f"- {note}" for note in prepared.notes),
        showing=drawn.with_text(after=small(f"Read as {prepared.read_as}")),
    )
