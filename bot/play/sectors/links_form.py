"""/sector chart: a sector from lines of links."""

from bot.plain import MAX_SECTOR_NAME, MAX_TEXT, clean_name
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.sectors.edit import check_unused
from bot.play.sectors.files import save_new
from bot.reply import Caller, Checkbox, Form, Reply, TextField
from bot.sector.files import importing
from bot.sector.files.metadata import Metadata
from bot.starmap.model import Secrecy

router = Router()


def _form(name: str) -> Form:
    return form(
        "Chart a sector",
        ids.SectorLinks(),
        TextField("lines", "A line for each, like Troy: Pyrenees, War", limit=MAX_TEXT),
        TextField("name", "The sector's name", name, MAX_SECTOR_NAME),
        Checkbox("hidden", "Hidden from the players"),
    )


async def open_form(services: Services, caller: Caller, typed: str) -> Reply:
    name = clean_name(typed, MAX_SECTOR_NAME)
    seat = await services.seat_to_save(caller)
    await check_unused(seat, name)
    return await forms.open_form(seat, _form(name))


@router.submit(ids.SectorLinks, heavy=True)
async def submit(services: Services, caller: Caller, sent: ids.SectorLinks, answers: Answers) -> Reply:
    await services.seat_to_save(caller)
    name = clean_name(answers.text("name"), MAX_SECTOR_NAME)
    text = answers.text("lines")[:MAX_TEXT]
    prepared = await services.workers.for_hexes(len(text)).run(caller.tenant, importing.prepare_lines, text)
    return await save_new(
        services, caller, name, prepared, Metadata(), Secrecy(hidden=answers.ticked("hidden"))
    )
