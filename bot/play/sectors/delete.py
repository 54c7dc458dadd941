"""/sector delete."""

from bot.plain import counted
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.polity import store as polities
from bot.reply import Caller, Reply
from bot.starmap import edits

router = Router()


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    sector = await lookup.sector(seat, typed)
    worlds = counted(await seat.starmap.count(sector.id), seat.traits.noun)
    question = f"Delete {sector} from **{seat.campaign}**, with its {worlds} and their maps and notes?"
    _, left = await edits.one_deletion(seat.scope, sector)
    if left:
        question += (
            "\n⚠️ It is so large that this takes several taps, and undo may not bring all of it back. "
            "`/campaign export` gives you a copy first."
        )
    return ask(question, "Delete", ids.DeleteSector(sector.id))


@router.click(ids.DeleteSector, heavy=True)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteSector) -> Reply:
    async with services.edit(caller) as seat:
        sector = await seat.starmap.sector(click.sector_id)
        await seat.claim(f"{caller.click} {await seat.starmap.count(sector.id)}")
        here = await polities.present_in(seat.scope, sector)
        left = await edits.delete_sector(seat.scope, sector)
        gone = here - await polities.present_in(seat.scope) if here else set()
        await polities.delete(seat.scope, gone)
        if not left:
            also = f"With it went {counted(len(gone), 'polity', 'polities')} that held nothing else."
            return seat.log(f"Deleted the sector {sector}").reply(also if gone else "").replacing()
        rest = f"It is too large for one edit, and has {counted(left, seat.traits.noun)} left."
        reply = seat.log(f"Deleted part of the sector {sector}").reply(rest)
        return reply.with_buttons(button("Delete", click, "danger")).replacing()
