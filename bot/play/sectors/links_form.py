"""/sector chart: a sector from lines of links, and those lines again to change it."""

import re
from dataclasses import replace

from bot.errors import UserError
from bot.hexes import Hex
from bot.navmap import store as navmaps
from bot.plain import MAX_SECTOR_NAME, MAX_TEXT, clean_name, counted, fold, listed, quote, some
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import button, form
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.core.views import ask
from bot.play.sectors.files import save_new
from bot.play.sectors.names import check_unused, named
from bot.play.sectors.show import whole_map
from bot.reply import Caller, Checkbox, Form, Reply, TextField
from bot.sector.files import importing, links, recharting
from bot.sector.files.link_layout import MAX_LAID_OUT
from bot.sector.files.metadata import Metadata
from bot.sector.files.recharting import Link, Recharted
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector, System
from bot.storage.payload import Payload

_LABEL = "A line for each, like Troy: Pyrenees, War"

router = Router()


class ChartRequest(Payload, kind="chart"):
    lines: str
    name: str
    hidden: bool
    sector_id: int = 0  # of one that was reopened, with the lines that it had
    before: str = ""


async def _saved_links(seat: Seat, sector: Sector) -> tuple[list[System], set[Link]]:
    """A sector's systems and links, or a refusal where lines can't hold them."""
    too_many = await seat.starmap.count(sector.id) > MAX_LAID_OUT
    systems = [] if too_many else await seat.starmap.in_area(sector.id, sector.area)
    names = {fold(system.name) for system in systems if system.name and not re.search("[,;:|]", system.name)}
    if too_many or len(names) < len(systems):
        raise UserError(
            f"{sector} can't be written as lines: each system needs a plain name of its own, and there can be "
            f"{MAX_LAID_OUT}. Use `/system link`, or chart under another name."
        )
    own = {(place, place) for place in await seat.starmap.in_system_jumps(sector.id)}
    return systems, {*await seat.starmap.tunnels_in(sector.id, sector.area), *own}


async def _form_for(seat: Seat, sector: Sector) -> Form:
    if len(text := recharting.written(*await _saved_links(seat, sector))) > MAX_TEXT:
        raise UserError(
            f"The links of {sector} are too many for a form. Use `/system link` and `/system unlink`."
        )
    return form(
        f"Links of {sector.name}", ids.ChangeLinks(sector.id), TextField("lines", _LABEL, text, MAX_TEXT)
    )


async def open_form(services: Services, caller: Caller, typed: str) -> Reply:
    name = clean_name(typed, MAX_SECTOR_NAME)
    seat = await services.seat_to_save(caller)
    if sector := await named(seat, name):
        return await forms.open_form(seat, await _form_for(seat, sector))
    fields = (
        TextField("lines", _LABEL, limit=MAX_TEXT),
        TextField("name", "The sector's name", name, MAX_SECTOR_NAME),
        Checkbox("hidden", "Hidden from the players"),
    )
    return await forms.open_form(seat, form("Chart a sector", ids.SectorLinks(), *fields))


@router.submit(ids.SectorLinks, heavy=True)
async def submit(services: Services, caller: Caller, sent: ids.SectorLinks, answers: Answers) -> Reply:
    seat, name = await services.seat_to_save(caller), clean_name(answers.text("name"), MAX_SECTOR_NAME)
    await check_unused(seat, name)
    return await _unless_slips(
        seat, ChartRequest(answers.text("lines")[:MAX_TEXT], name, answers.ticked("hidden"))
    )


@router.submit(ids.ChangeLinks, heavy=True)
async def submit_changes(
    services: Services, caller: Caller, sent: ids.ChangeLinks, answers: Answers
) -> Reply:
    seat = (await services.seat(caller)).gms
    sector = await seat.starmap.sector(sent.sector_id)
    now = await _form_for(seat, sector)
    answers, news = up_to_date(answers, now)
    request = ChartRequest(
        answers.text("lines")[:MAX_TEXT],
        sector.name,
        bool(sector.hidden),
        sector.id,
        str(now.fields[0].value),
    )
    return (await _unless_slips(seat, request)).with_text(after=news)


async def _unless_slips(seat: Seat, request: ChartRequest) -> Reply:
    """Chart the lines, or first ask about names that may be one system's."""
    rows = links.read_lines(request.lines)
    slips = links.likely_slips(
        links.names_in(rows), links.names_in(links.read_lines(request.before)) if request.before else ()
    )
    if not slips:
        return await _chart(seat, request)
    joined, apart = [
        ids.ChartSector((await seat.keep(replace(request, lines=text), secret=True)).id)
        for text in (links.respelled(rows, slips), request.lines)
    ]
    pairs = some([f"{quote(new)} (like {quote(old)})" for new, old in slips.items()])
    question = f"Some names are nearly the same: {pairs}. *One system* keeps the spelling in brackets."
    return ask(question, "One system", joined, button("Keep both", apart))


@router.click(ids.ChartSector, heavy=True)
async def confirm(services: Services, caller: Caller, click: ids.ChartSector) -> Reply:
    seat = await services.seat_to_save(caller)
    kept = await seat.result(ChartRequest, click.request_id)
    seat.require_say(kept)
    return (await _chart(seat, kept.data)).replacing()


async def _chart(reading: Seat, request: ChartRequest) -> Reply:
    services, caller = reading.services, reading.caller
    pool = services.workers.for_hexes(len(request.lines))
    if not request.sector_id:
        prepared = await pool.run(caller.tenant, importing.prepare_lines, request.lines)
        return await save_new(
            services, caller, request.name, prepared, Metadata(), Secrecy(hidden=request.hidden)
        )
    sector = await reading.gms.starmap.sector(request.sector_id)
    systems, _ = await _saved_links(reading.gms, sector)
    recharted = await pool.run(caller.tenant, recharting.rechart, request.lines, systems, sector.area)
    async with services.edit(caller) as seat:
        now, before = await _saved_links(seat, sector)
        has_moved = [each.hex for each in now] != [each.hex for each in systems]
        if has_moved or recharting.written(now, before) != request.before:
            raise UserError(
                f"{sector} was changed just now, so nothing was saved. Open `/sector chart` again."
            )
        notes = await _change(seat, sector, recharted, before)
        done = seat.log(f"Charted {sector} again: {_changes_told(recharted, before)}")
    return done.reply(*notes, showing=await whole_map(done.seat, sector.id))


def _changes_told(recharted: Recharted, before: set[Link]) -> str:
    changes = [
        (len(recharted.new), "system", "added"),
        (len(recharted.links - before), "link", "added"),
        (len(before - recharted.links), "link", "removed"),
    ]
    return (
        listed([f"{counted(count, noun)} {verb}" for count, noun, verb in changes if count])
        or "nothing changed"
    )


async def _change(seat: EditSeat, sector: Sector, recharted: Recharted, before: set[Link]) -> list[str]:
    """Save a sector's new systems and links, and give what the GM should know of it."""
    scope = seat.scope
    await edits.add_systems(scope, sector, edits.new_rows(recharted.new), Secrecy(hidden=sector.hidden))
    systems: dict[Hex | None, System] = {
        each.hex: each for each in await seat.starmap.in_area(sector.id, sector.area)
    }
    for one, other in before - recharted.links:
        for way in await seat.starmap.exits_of(systems[one]):
            if way.system_id == systems[other].id:
                await edits.delete_tunnel(scope, way.tunnel_id)
    await edits.add_tunnels_by_hex(
        scope,
        sector,
        edits.tunnel_rows(sorted(link for link in recharted.links - before if link[0] != link[1])),
    )
    await edits.set_in_system_jumps(scope, sector, [one for one, other in recharted.links if one == other])
    mapped = [
        systems[one]
        for one, other in sorted(before ^ recharted.links)
        if one == other and await navmaps.record(scope, systems[one])
    ]
    return [
        f"Left out, and so unlinked, but still saved: {some(recharted.left_out)}. `/system delete` deletes one."
        if recharted.left_out
        else "",
        f"The nav map of {some(mapped)} is already rolled, so change its in-system jumps with `/point`."
        if mapped
        else "",
    ]
