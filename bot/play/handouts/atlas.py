"""/atlas."""

import asyncio
import io
import zipfile
from dataclasses import replace

from bot.html_atlas import jobs
from bot.html_atlas.parts import THE_REST, WHOLE, Part
from bot.plain import digest, escape, file_name
from bot.play.core import ids
from bot.play.core.answers import one_of
from bot.play.core.controls import menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.reply import MAX_MENU_OPTIONS, Caller, File, MenuOption, Reply, dotted, lines, small

_WORLD_BYTES = 1_000  # about the least that one takes, so that an atlas which can't fit isn't begun
_THE_REST_HAS = "Regions, the logbook, and systems in no sector"

router = Router()


async def _seat(services: Services, caller: Caller, secrets: bool) -> Seat:
    seat = await services.seat(caller)
    if secrets:
        seat.require_gm()
    seat.require_campaign()
    return seat if secrets else seat.players


async def _written(seat: Seat, part: Part) -> File:
    campaign, services = seat.require_campaign(), seat.services
    data = await services.workers.campaign_files.run(
        seat.caller.tenant, jobs.write, services.db.path, campaign, seat.secrets, part
    )
    return File(file_name(f"{campaign.name} {part.name} atlas{' GM' if seat.secrets else ''}", "html"), data)


def _reply(seat: Seat, part: Part, file: File) -> Reply:
    whose = "the GM's copy, with every secret" if seat.secrets else "what the players know"
    text = lines(
        f"The atlas of **{dotted(str(seat.campaign), escape(part.name))}**: {whose}.",
        small("Download it, and open it in a browser. It needs no connection."),
    )
    return Reply(text, file=file, private=seat.secrets)


async def _parts(seat: Seat) -> dict[str, Part]:
    """The parts that an atlas can be split into, by their values in a menu.

    A sector's value is a digest of its name, as the gaps between ids would show that something is hidden.
    """
    sectors = {digest(sector.name): Part.of(sector) for sector in await seat.starmap.sectors()}
    return sectors | {"rest": THE_REST}


async def _offer_parts(seat: Seat) -> Reply:
    options = [
        MenuOption(part.name, value, _THE_REST_HAS if part.with_the_rest else "")
        for value, part in (await _parts(seat)).items()
    ]
    menus = (
        menu(
            "More sectors" if first else "Choose a sector",
            ids.AtlasPart(seat.secrets, first),
            options[first : first + MAX_MENU_OPTIONS],
        )
        for first in range(0, len(options), MAX_MENU_OPTIONS)
    )
    text = f"All of **{seat.campaign}** is more than Discord takes in one file. Choose one sector at a time."
    return Reply(text, menus=tuple(menus), private=seat.secrets)


async def atlas(services: Services, caller: Caller, *, secrets: bool) -> Reply:
    seat = await _seat(services, caller, secrets)
    if not seat.traits.main_worlds or await seat.starmap.count() * _WORLD_BYTES <= caller.file_limit:
        file = await _written(seat, WHOLE)
        if len(file.data) <= caller.file_limit:
            return _reply(seat, WHOLE, file)
    return await _offer_parts(seat)


def _zipped(file: File) -> File:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(zipfile.ZipInfo(file.name), file.data, zipfile.ZIP_DEFLATED)
    return File(f"{file.name.removesuffix('.html')}.zip", out.getvalue())


@router.choose(ids.AtlasPart, heavy=True)
async def one_part(services: Services, caller: Caller, choice: ids.AtlasPart, value: str) -> Reply:
    seat = await _seat(services, caller, choice.gm)
    parts = await _parts(seat)
    part = parts[one_of(value, parts)]
    file = await _written(seat, part)
    reply = _reply(seat, part, file)
    if len(file.data) <= caller.file_limit:
        return reply
    packed = await asyncio.to_thread(_zipped, file)
    return replace(reply, file=packed).with_text(after=small("Even this is large, so unzip it first."))
