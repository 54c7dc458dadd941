"""/sector reveal."""

from dataclasses import replace

from bot.errors import UserError
from bot.plain import counted
from bot.play.core import ids
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.play.sectors.parts import Part, PartOptions, named_part, systems_in
from bot.reply import Caller, Reply
from bot.starmap import edits

router = Router()


async def _only_sector_with_secrets(seat: Seat) -> str | None:
    """The name of the only sector with hidden or unexplored systems, if there is just one.

    A bare reveal must mean that sector, wherever the party is.
    """
    hiding = [
        sector.name
        for sector in await seat.starmap.sectors()
        if await seat.starmap.ids_by_hex(sector.id, only_secret=True)
    ]
    return hiding[0] if len(hiding) == 1 else None


async def reveal(services: Services, caller: Caller, options: PartOptions) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    says_where = options.sector or options.around
    meant = options if says_where else replace(options, sector=await _only_sector_with_secrets(seat))
    part = await named_part(seat, meant)
    if options != PartOptions():
        return await _reveal(services, caller, part)
    kind = (
        "hidden or unexplored" if await seat.starmap.count(part.sector.id, only_unexplored=True) else "hidden"
    )
    worlds = counted(len(await _to_reveal(seat, part)), f"{kind} {seat.traits.noun}")
    question = f"Reveal all of {part.sector}, with its {worlds}? For a part of it, give `area` or `around`."
    return ask(question, "Reveal", ids.RevealSector(part.sector.id))


async def _to_reveal(seat: Seat, part: Part) -> list[int]:
    found = [
        system_id for each in part.hexes for system_id in await systems_in(seat, *each, only_secret=True)
    ]
    if not (found or part.sector.hidden):
        raise UserError(
            f"Nothing is hidden there, in {part.sector}. *GM view* on `/sector show` marks what is."
        )
    return found


async def _reveal(services: Services, caller: Caller, part: Part) -> Reply:
    async with services.edit(caller, once=caller.click, play=True) as seat:
        sector = await seat.starmap.sector(part.sector.id)
        found = await _to_reveal(seat, replace(part, sector=sector))
        await edits.reveal_systems(seat.scope, found)
        await edits.reveal_sector(seat.scope, sector)
        done = seat.log(f"Revealed {counted(len(found), seat.traits.noun)} in {sector}")
    return done.reply(showing=await show(done.seat, ids.SectorMap(sector.id, *part.area), private=True))


@router.click(ids.RevealSector, heavy=True)
async def confirm_reveal(services: Services, caller: Caller, click: ids.RevealSector) -> Reply:
    seat = (await services.seat(caller)).gms
    sector = await seat.starmap.sector(click.sector_id)
    return (await _reveal(services, caller, await named_part(seat, PartOptions(sector.name)))).replacing()
