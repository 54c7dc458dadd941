"""/system show."""

from bot.navmap import store as navmaps
from bot.party.place import AtSystem
from bot.plain import escape
from bot.play.core import ids, lookup, place_notes
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.polity import store as polities
from bot.reply import Caller, Reply, dotted, heading, lines, small
from bot.sector.card import card
from bot.world.remarks import without_words
from bot.world.text import brief

router = Router()


async def show_system(services: Services, caller: Caller, typed: str | None, *, secret: bool) -> Reply:
    seat = await services.seat(caller)
    system = await lookup.system(seat, typed) if typed else await seat.require_here()
    return await show(seat, ids.SystemCard(system.id), private=secret, hidden=system.secret)


@router.view(ids.SystemCard)
async def system_view(seat: Seat, view: ids.SystemCard) -> Reply:
    system = await seat.starmap.system(view.system_id)
    sector = await seat.starmap.sector(system.sector_id) if system.sector_id else None
    shown = card(
        system, sector, await polities.saved(seat.scope), await seat.starmap.exits_of(system), seat.traits
    )
    world, codes = system.world, " ".join(without_words(system.world))
    text = lines(
        heading(str(system), gm_view=seat.secrets),
        dotted(*map(escape, shown.standing), brief(world)),
        "Nothing is known of it yet." if system.is_blank else escape(system.description),
        *(f"**{name}:** {escape(fact)}" for name, fact in shown.facts.items()),
        await place_notes.on_card(seat, AtSystem(system)),
        small(f"Other remarks: {escape(codes)}" if codes else "", seat.where),
    )
    buttons = [button("Edit", ids.EditSystem(system.id), "primary")] if seat.secrets else []
    if await navmaps.record(seat.scope, system):
        navmap = ids.NavMap(system.id)
        buttons.append(button("Nav map", ids.GmView(navmap) if seat.secrets else ids.Show(navmap)))
    return Reply(text, (*buttons, *gm_view(seat, view)))
