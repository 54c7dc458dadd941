"""/polity."""

from dataclasses import replace

from bot.errors import UserError
from bot.plain import clean_name, code_span, counted, fold
from bot.play.core import ids, lookup
from bot.play.core.game import Game
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.views import gm_view, show
from bot.play.sectors.parts import PartOptions, named_part
from bot.polity import store
from bot.polity.model import Polity, new_code, parse_codes, parse_colour
from bot.reply import Caller, Reply, dotted, heading, lines, small

router = Router()


async def _codes_of(seat: Seat, polity: Polity) -> list[str]:
    """Those that its worlds have, which may be more than its own: `ImDd` belongs to `Im`."""
    polities = await store.saved(seat.atlas)
    return [
        code
        for code in await store.codes_in_use(seat.atlas)
        if (found := polities.of(code)) and found.key == polity.key
    ]


async def _with_a_code(seat: EditSeat, polity: Polity) -> Polity:
    if polity.codes:
        return polity
    taken = [
        *await store.codes_in_use(seat.atlas),
        *(code for each in await store.known(seat.atlas) for code in each.codes),
    ]
    return replace(polity, codes=(new_code(polity.name, taken),))


async def _being_set(seat: Seat, name: str, codes: tuple[str, ...]) -> Polity:
    """The polity of that name or, to rename it, the one with that code; or else a new one."""
    polities = await store.saved(seat.atlas)
    known = {polity.key: polity for polity in await store.known(seat.atlas)}
    holders = [found for code in codes if (found := polities.of(code)) and found.key in known]
    polity = known.get(fold(name)) or next(iter(holders), Polity(name))
    for other in holders:
        if other.id and other.key != polity.key and set(other.codes) & set(codes):
            raise UserError(
                f"That code is already **{other}**'s. Choose another, or delete that polity first."
            )
    return polity


async def set_polity(
    game: Game, caller: Caller, typed: str, typed_codes: str | None, typed_colour: str | None
) -> Reply:
    name = clean_name(typed)
    codes = parse_codes(typed_codes) if typed_codes else ()
    async with game.edit(caller, starts=True) as seat:
        before = await _being_set(seat, name, codes)
        in_use = await _codes_of(seat, before)
        if codes and before.key == fold(name):  # a new code for a polity that has worlds
            await store.recode(seat.atlas, [code for code in in_use if code not in codes], codes[0])
        else:
            codes = tuple(dict.fromkeys([*codes, *before.codes, *in_use]))
        colour = parse_colour(typed_colour) if typed_colour else before.colour
        polity = await _with_a_code(seat, replace(before, name=name, codes=codes, colour=colour))
        await store.save(seat.atlas, [polity])
        renamed = f", which was {before}" if before.key != polity.key else ""
        done = seat.log(f"Saved the polity **{polity}** ({code_span(' '.join(polity.codes))}){renamed}")
    return done.reply("" if in_use else "`/polity claim` gives it worlds.")


async def claim(game: Game, caller: Caller, typed: str, options: PartOptions) -> Reply:
    reading = await game.seat(caller)
    reading.require_gm()
    if options == PartOptions():
        raise UserError("Say what it claims: `around` a system, an `area`, or a whole `sector`.")
    if options.around and options.distance is None:
        options = replace(options, distance=0)
    part = await named_part(reading, options)
    async with game.edit(caller) as seat:
        polity = await _with_a_code(seat, await lookup.polity(seat, typed))
        polity, worlds = (await store.save(seat.atlas, [polity])).saved[polity.key], 0
        for sector, places in part.hexes:
            await store.claim(seat.atlas, polity, await seat.atlas.sector(sector.id), places)
            worlds += await store.set_allegiance(seat.atlas, sector, places, polity.codes[0])
        done = seat.log(f"**{polity}** claimed {counted(worlds, seat.traits.noun)} in {part.sector}")
    area = part.area.grown(3) if options.around else part.area
    return done.reply(
        showing=await show(
            done.seat, ids.SectorMap(part.sector.id, *area), private=True, hidden=part.sector.hidden
        )
    )


async def list_polities(game: Game, caller: Caller, *, secret: bool) -> Reply:
    return await show(await game.seat(caller), ids.PolityList(), private=secret)


@router.view(ids.PolityList)
async def list_view(seat: Seat, view: ids.PolityList) -> Reply:
    seat.require_campaign()
    polities = await store.saved(seat.atlas)
    known = await store.known(seat.atlas)
    worlds = dict[str, int]()
    codes = dict[str, list[str]]()
    for code, count in (await store.codes_in_use(seat.atlas)).items():
        if polity := polities.of(code):
            worlds[polity.key] = worlds.get(polity.key, 0) + count
            codes.setdefault(polity.key, []).append(code)
    capitals = await seat.atlas.systems(polity.capital_id for polity in known if polity.capital_id)
    rows = [
        dotted(
            f"**{polity}**",
            code_span(" ".join(own))
            if (own := codes.get(polity.key) or polity.codes) and [*own] != [polity.name]
            else "",
            counted(worlds.get(polity.key, 0), seat.traits.noun),
            f"capital {capitals[polity.capital_id]}" if polity.capital_id in capitals else "",
        )
        for polity in sorted(known, key=lambda polity: -worlds.get(polity.key, 0))
    ]
    empty = "No polities are known. A GM can add one with `/polity set`."
    return Reply(
        lines(heading("Polities", gm_view=seat.secrets), *(rows or [empty]), small(seat.where)),
        gm_view(seat, view),
    )


async def delete(game: Game, caller: Caller, typed: str) -> Reply:
    """This asks nothing first, as it can be undone."""
    async with game.edit(caller) as seat:
        polity = await lookup.polity(seat, typed)
        await store.recode(seat.atlas, await _codes_of(seat, polity), "Na")
        await store.delete(seat.atlas, polity)
        return seat.log(f"Deleted the polity **{polity}**").reply(
            "Its borders are gone, and its worlds are non-aligned."
        )
