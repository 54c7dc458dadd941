"""/polity."""

from collections.abc import Sequence
from dataclasses import replace

from bot.atlas import edits
from bot.atlas.model import System
from bot.errors import UserError
from bot.plain import clean_name, code_span, counted, fold
from bot.play.core import ids, lookup
from bot.play.core.game import Game
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.views import gm_view, show
from bot.play.sectors.parts import Part, PartOptions, named_part
from bot.polity import store
from bot.polity.model import Polities, Polity, is_code, new_code, parse_codes, parse_colour, power_of
from bot.reply import Caller, Reply, dotted, heading, lines, small

_MOST_CODES_SHOWN = 4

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
    polities, in_use = await store.saved(seat.atlas), await store.codes_in_use(seat.atlas)
    known = {polity.key: polity for polity in await store.known(seat.atlas)}
    holders = [
        found
        for code in codes
        if (found := polities.of(code)) and (code in in_use or (found.id and code in found.codes))
    ]
    polity = known.get(fold(name)) or next(iter(holders), Polity(name))
    for other in holders:
        if other.id and other.key != polity.key and set(other.codes) & set(codes):
            raise UserError(
                f"That code is already **{other}**'s. Choose another, or delete that polity first."
            )
    return polity


def _kept_codes(polity: Polity, in_use: list[str]) -> list[str]:
    """A great power keeps its two letters, so that the next sector's codes find it under any name."""
    codes = [*polity.codes, *filter(is_code, in_use)]
    return [*codes, *(code[:2] for code in codes if power_of(code) == polity.name)]


async def _with_its_capital(seat: EditSeat, polity: Polity, typed: str, own_codes: list[str]) -> Polity:
    if typed.strip() == "-":
        return replace(polity, capital_id=None)
    system = await lookup.system(seat, typed)
    if system.allegiance not in own_codes:
        extras = system.extras | {"Allegiance": polity.codes[0]}
        await edits.save_systems(seat.atlas, replace(system, extras=extras))
    return replace(polity, capital_id=system.id)


async def set_polity(
    game: Game,
    caller: Caller,
    typed: str,
    typed_codes: str | None,
    typed_colour: str | None,
    capital: str | None,
) -> Reply:
    name = clean_name(typed)
    codes = parse_codes(typed_codes) if typed_codes else ()
    async with game.edit(caller, starts=True) as seat:
        before = await _being_set(seat, name, codes)
        in_use = await _codes_of(seat, before)
        if not codes or before.key != fold(name):  # or else they are new codes, in the place of the old
            codes = tuple(dict.fromkeys([*codes, *_kept_codes(before, in_use)]))
        colour = parse_colour(typed_colour) if typed_colour else before.colour
        polity = await _with_a_code(seat, replace(before, name=name, codes=codes, colour=colour))
        await store.recode(seat.atlas, [code for code in in_use if code not in codes], polity.codes[0])
        if capital:
            polity = await _with_its_capital(seat, polity, capital, in_use)
        await store.save(seat.atlas, [polity])
        renamed = f", which was {before}" if before.key != polity.key else ""
        done = seat.log(f"Saved the polity **{polity}** ({_some_codes(polity.codes)}){renamed}")
    return done.reply("" if in_use else "`/polity claim` gives it worlds.")


def _some_codes(codes: Sequence[str]) -> str:
    return code_span(" ".join(codes[:_MOST_CODES_SHOWN]) + ("…" if codes[_MOST_CODES_SHOWN:] else ""))


async def _taken_capitals(seat: Seat, polity: Polity, part: Part) -> list[System]:
    """`Cx` doesn't say whose capital a world is, so it goes with the world."""
    polities = await store.saved(seat.atlas)
    return [
        system
        for sector, places in part.hexes
        for system in await seat.atlas.capitals(sector.id)
        if system.hex in places
        and "Cx" in system.world.trade_codes
        and polity.key not in polities.among([system.allegiance])
    ]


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
        capitals = await _taken_capitals(seat, polity, part)
        polity, worlds = (await store.save(seat.atlas, [polity])).saved[polity.key], 0
        for sector, places in part.hexes:
            await store.claim(seat.atlas, polity, await seat.atlas.sector(sector.id), places)
            worlds += await store.set_allegiance(seat.atlas, sector, places, polity.codes[0])
        done = seat.log(f"**{polity}** claimed {counted(worlds, seat.traits.noun)} in {part.where}")
    area = part.area.grown(3) if options.around else part.area
    unseen = part.sector.hidden or polity not in await store.known(done.seat.players.atlas)
    return done.reply(
        *(
            f"⚠️ {each} is now a capital of **{polity}**. `/system edit capital:False` ends that."
            for each in capitals[:3]
        ),
        showing=await show(done.seat, ids.SectorMap(part.sector.id, *area), private=True, hidden=unseen),
    )


async def list_polities(game: Game, caller: Caller, *, secret: bool) -> Reply:
    return await show(await game.seat(caller), ids.PolityList(), private=secret)


async def _capitals(seat: Seat, polities: Polities) -> dict[str, System]:
    """By polity: the one that was chosen, while it holds it, or else its world with `Cx`."""
    chosen = await seat.atlas.systems(
        polity.capital_id for polity in polities.saved.values() if polity.capital_id
    )
    coded = [each for sector in await seat.atlas.sectors() for each in await seat.atlas.capitals(sector.id)]
    return {
        polity.key: system
        for system in [*coded, *chosen.values()]
        if (polity := polities.of(system.allegiance))
        and (polity.capital_id == system.id or "Cx" in system.world.trade_codes)
    }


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
    capitals = await _capitals(seat, polities)
    rows = [
        dotted(
            f"**{polity}**",
            _some_codes(own)
            if (own := codes.get(polity.key) or polity.codes) and [*own] != [polity.name]
            else "",
            counted(worlds.get(polity.key, 0), seat.traits.noun),
            f"capital {capitals[polity.key]}" if polity.key in capitals else "",
        )
        for polity in sorted(known, key=lambda polity: -worlds.get(polity.key, 0))
    ]
    empty = (
        "There are no polities. `/polity set` makes one."
        if seat.secrets
        else "No polity is known. One is known once any of its worlds is."
    )
    return Reply(
        lines(heading("Polities", gm_view=seat.secrets), *(rows or [empty]), small(seat.where)),
        gm_view(seat, view),
    )


async def delete(game: Game, caller: Caller, typed: str) -> Reply:
    """This asks nothing first, as it can be undone."""
    async with game.edit(caller) as seat:
        polity = await lookup.polity(seat, typed)
        await store.recode(seat.atlas, await _codes_of(seat, polity), "Na")
        await store.delete(seat.atlas, [polity.id])
        return seat.log(f"Deleted the polity **{polity}**").reply(
            "Its borders are gone, and its worlds are non-aligned."
        )
