"""/polity claim."""

from dataclasses import replace

from bot.errors import UserError
from bot.plain import counted, some
from bot.play.core import ids, lookup
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import show
from bot.play.sectors.parts import Part, PartOptions, named_part, systems_in
from bot.polity import store
from bot.polity.model import Polity
from bot.reply import Caller, Reply
from bot.starmap.model import Sector, System


async def _taken_capitals(seat: Seat, polity: Polity, part: Part) -> list[System]:
    """The capitals that a claim takes from other polities.

    `Cx` doesn't say whose capital a world is, so it goes with the world.
    """
    polities = await store.saved(seat.scope)
    return [
        system
        for sector, places in part.hexes
        for system in await seat.starmap.capitals(sector.id)
        if system.hex in places
        and system.world.is_polity_capital
        and polity.key not in polities.among([system.allegiance])
    ]


async def _visibility_warning(seat: Seat, polity: Polity, part: Part, seen_in: list[Sector]) -> str:
    """Warn the GM of what the players can see of a claim that is shown as the GM's view."""
    if seen_in:
        return f"⚠️ The players can see its part in {some(seen_in)}." if part.sector.hidden else ""
    if part.sector.hidden or polity not in await store.known(seat.players.scope):
        return ""
    return f"⚠️ The players will see this border if it joins ground of **{polity}** that they know."


async def claim(services: Services, caller: Caller, typed: str, options: PartOptions) -> Reply:
    reading = await services.seat(caller)
    reading.require_gm()
    if options == PartOptions():
        raise UserError("Say what it claims: `around` a system, an `area`, or a whole `sector`.")
    if options.around and options.distance is None:
        options = replace(options, distance=0)
    part = await named_part(reading, options)
    worlds = sum([len(await systems_in(reading, *each)) for each in part.hexes])
    seen_in = [sector for sector, places in part.hexes if await systems_in(reading.players, sector, places)]
    async with services.edit(caller) as seat:
        polity = await store.with_a_code(seat.scope, await lookup.polity(seat, typed))
        capitals = await _taken_capitals(seat, polity, part)
        own_codes = await store.codes_of(seat.scope, polity)
        polity = (await store.save(seat.scope, [polity])).saved[polity.key]
        for sector, places in part.hexes:
            await store.claim(seat.scope, polity, await seat.starmap.sector(sector.id), places)
            await store.set_allegiance(seat.scope, sector, places, polity.codes[0], keeping=own_codes)
        what = counted(worlds, seat.traits.noun) if worlds else "empty space"
        done = seat.log(f"**{polity}** claimed {what} in {part.where}")
    view = ids.SectorMap(part.sector.id, *(part.area.grown(3) if options.around else part.area))
    return done.reply(
        *(
            f"⚠️ {each} is now a capital of **{polity}**. `/system edit capital:False` ends that."
            for each in capitals[:3]
        ),
        await _visibility_warning(done.seat, polity, part, seen_in),
        showing=await show(done.seat, view, private=True, hidden=part.sector.hidden or not seen_in),
    )
