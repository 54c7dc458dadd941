"""/sector import."""

import asyncio
from dataclasses import replace
from pathlib import PurePath

from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import (
    MAX_SECTOR_NAME,
    clean_name,
    counted,
    fold,
    one_line,
    quote,
    some,
)
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.play.sectors.after_import import offers
from bot.play.sectors.import_report import with_report
from bot.play.sectors.names import check_unused, named
from bot.play.sectors.show import whole_map
from bot.reply import Caller, Reply, Upload
from bot.sector.files import importing, jobs, save_metadata
from bot.sector.files.importing import Prepared
from bot.sector.files.metadata import Metadata, is_xml
from bot.sector.files.reader import MAX_BYTES, SectorFile
from bot.sector.rules import size_for
from bot.spreadsheets import is_workbook
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector
from bot.storage import journal
from bot.storage.payload import LeftOutIfEmpty, Payload, pack, unpack
from bot.workers import WorkerPool

router = Router()


class UpdateRequest(Payload, kind="update"):
    file: str  # packed, and in base 64
    tunnels: bool
    hidden: bool
    metadata: LeftOutIfEmpty[str] = ""
    unexplored: LeftOutIfEmpty[bool] = False


def _pool(services: Services, data: bytes, *, tunnels: bool, saved: int = 0) -> WorkerPool:
    """Choose the pool of workers that reads a sector file.

    A file's size is all that is known of it, and a row may be as short as ten bytes.
    """
    if is_workbook(data):  # a small one can unpack to any size, and only this pool limits its workers' memory
        return services.workers.campaign_files
    laid_out = b"links" in data[:500].lower()
    return services.workers.for_hexes(saved + len(data) // (10 if tunnels or laid_out else 100))


async def _read_metadata(services: Services, caller: Caller, data: bytes | None) -> Metadata:
    if data is None:
        return Metadata()
    pool = services.workers.for_hexes(len(data) // 100)
    return await pool.run(caller.tenant, jobs.read_metadata, data)


def _with_comments(metadata: Metadata, file: SectorFile) -> Metadata:
    """Fill in metadata from the data file's comments. Where both say something, the XML wins."""
    said = file.comments
    return replace(
        metadata,
        position=metadata.position or said.position,
        subsectors=said.subsectors | metadata.subsectors,
        allegiances=said.allegiances | metadata.allegiances,
    )


def _stem(upload: Upload) -> str:
    """A name for a sector, from that of its file."""
    stem = one_line(PurePath(upload.name).stem.replace("_", " "))[:MAX_SECTOR_NAME]
    return stem if fold(stem) else "Sector"


async def import_sector(
    services: Services,
    caller: Caller,
    upload: Upload,
    xml_upload: Upload | None,
    typed: str | None,
    secrecy: Secrecy,
    *,
    tunnels: bool,
) -> Reply:
    reading = await services.seat_to_save(caller)
    data = await upload.read(MAX_BYTES)
    xml = await xml_upload.read(MAX_BYTES) if xml_upload else None
    if _starts_as_xml(data) and xml is None:
        return await _metadata_alone(
            services, caller, await _read_metadata(services, caller, data), typed, _stem(upload)
        )
    metadata = await _read_metadata(services, caller, xml)
    pool = _pool(services, data, tunnels=tunnels)
    name = clean_name(typed or metadata.name[:MAX_SECTOR_NAME] or _stem(upload), MAX_SECTOR_NAME)
    prepared = await pool.run(caller.tenant, importing.prepare, data, tunnels, metadata.allegiances)
    saved = await named(reading, name)
    if saved is None:
        return await save_new(services, caller, name, prepared, metadata, secrecy)
    if prepared.file.laid_out:
        raise UserError(
            f"{saved} is already saved, and a file with no hexes can't update it. Import under another `name`."
        )
    packed, packed_xml = [await asyncio.to_thread(pack, each) if each else "" for each in (data, xml)]
    request = await reading.keep(
        UpdateRequest(packed, tunnels, secrecy.hidden, packed_xml, secrecy.unexplored), secret=True
    )
    question = (
        f"{saved} is already saved. Update it by hex from these {counted(prepared.worlds, reading.traits.noun)}? "
        "Notes, nav maps and tunnels stay, as do those that the file lacks. For a new sector, import under another `name`."
    )
    return ask(question, "Update", ids.UpdateSector(saved.id, request.id))


def _starts_as_xml(data: bytes) -> bool:
    """Whether a file starts as XML, in any encoding. Zeros are dropped, as UTF-16 has one beside each letter."""
    return is_xml(data[:200].replace(b"\0", b"").decode("ascii", errors="ignore"))


async def _metadata_alone(
    services: Services, caller: Caller, metadata: Metadata, typed: str | None, stem: str
) -> Reply:
    async with services.edit(caller, starts=True) as seat:
        sector = (
            await lookup.sector(seat, typed)
            if typed
            else await named(seat, metadata.name) or await named(seat, stem)
        )
        if sector is None:
            raise UserError(
                f"That is the metadata of {quote(metadata.name or stem)}, which isn't saved. Give a saved sector's `name`, "
                "or import its worlds as `file`, with this as `metadata`."
            )
        unused = await save_metadata.save(seat.scope, sector, metadata)
        done = seat.log(f"Imported the metadata of {sector}")
    return done.reply(showing=with_report(await whole_map(done.seat, sector.id), None, metadata, unused))


async def save_new(
    services: Services, caller: Caller, name: str, prepared: Prepared, metadata: Metadata, secrecy: Secrecy
) -> Reply:
    metadata = _with_comments(metadata, prepared.file)
    async with services.edit(caller, starts=True) as seat:
        await check_unused(seat, name)
        recoded = [] if secrecy.hidden else await save_metadata.keep_secret(seat.scope, metadata)
        sector = await edits.add_sector(
            seat.scope, name, *size_for([prepared.corner]), "", hidden=secrecy.hidden
        )
        await edits.add_systems(seat.scope, sector, prepared.new, secrecy)
        await edits.add_tunnels_by_hex(seat.scope, sector, prepared.tunnels)
        await edits.set_in_system_jumps(seat.scope, sector, prepared.file.in_system_jumps)
        if prepared.file.laid_out:
            await edits.mark_by_links(seat.scope, sector)
        unused = await save_metadata.save(seat.scope, sector, metadata)
        offered = await offers(seat, sector, prepared.file)
        verb = "Imported" if prepared.file.file_format else "Charted"
        done = seat.log(f"{verb} {sector}: {counted(prepared.worlds, seat.traits.noun)}")
    reply = with_report(await whole_map(done.seat, sector.id), prepared, metadata, unused)
    reply = reply.with_buttons(*offered.buttons)
    if seat.game == "mixed" and "UWP" in prepared.file.columns:
        reply = reply.with_buttons(button("Play as Traveller", ids.PlayAs("traveller")))
    clashes = (
        f"This file has other uses for the codes of polities that the players don't know, so {some(recoded)}."
    )
    return done.reply(offered.text, clashes if recoded else "", showing=reply)


async def _update(seat: EditSeat, sector: Sector, prepared: Prepared, request: UpdateRequest) -> None:
    if not sector.area.holds(prepared.corner):
        await edits.resize_sector(
            seat.scope, sector, *size_for([prepared.corner, Hex(sector.width, sector.height)])
        )
    await edits.save_rows(seat.scope, prepared.changed)
    await edits.add_systems(
        seat.scope, sector, prepared.new, Secrecy(request.hidden or sector.hidden, request.unexplored)
    )
    await edits.add_tunnels_by_hex(seat.scope, sector, prepared.tunnels)


@router.click(ids.UpdateSector, heavy=True)
async def confirm_update(services: Services, caller: Caller, click: ids.UpdateSector) -> Reply:
    """Update a saved sector from the file that was kept.

    The file is compared with the sector before the write lock is taken.
    """
    reading = await services.seat(caller)
    campaign = reading.require_gm()
    request = (await reading.result(UpdateRequest, click.request_id)).data
    compared_at = await journal.revision(reading.sql, campaign.id)
    sector = await reading.starmap.sector(click.sector_id)
    saved = await reading.starmap.in_area(sector.id, sector.area)
    data = await asyncio.to_thread(unpack, request.file)
    pool = _pool(services, data, tunnels=request.tunnels, saved=len(saved))
    metadata = await _read_metadata(services, caller, unpack(request.metadata) if request.metadata else None)
    prepared = await pool.run(
        caller.tenant, importing.prepare, data, request.tunnels, metadata.allegiances, saved
    )
    metadata = _with_comments(metadata, prepared.file)
    async with services.edit(caller, once=caller.click) as seat:
        if await journal.revision(seat.sql, campaign.id) != compared_at:
            raise UserError("The campaign was edited meanwhile, so nothing was saved. Tap *Update* again.")
        await _update(seat, await seat.starmap.sector(sector.id), prepared, request)
        unused = await save_metadata.save(seat.scope, await seat.starmap.sector(sector.id), metadata)
        offered = await offers(seat, sector, prepared.file)
        worlds = counted(prepared.worlds, seat.traits.noun)
        done = seat.log(
            f"Updated {sector} from {worlds}: {prepared.new_count} new, {prepared.changed_count} changed"
        )
    reply = with_report(await whole_map(done.seat, sector.id), prepared, metadata, unused)
    return done.reply(offered.text, showing=reply.with_buttons(*offered.buttons)).replacing()
