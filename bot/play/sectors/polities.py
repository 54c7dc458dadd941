"""/polity set, list and delete."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.plain import clean_name, code_span, counted, fold, some
from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.polity import store
from bot.polity.model import (
    Polities,
    Polity,
    coloured,
    is_code,
    parse_codes,
    parse_colour,
    power_of,
)
from bot.reply import Caller, Reply, dotted, heading, lines, small
from bot.starmap import edits
from bot.starmap.model import System

_MOST_CODES_SHOWN = 4

router = Router()


async def _holders(seat: Seat, codes: tuple[str, ...]) -> list[Polity]:
    """The polities that have these codes. A new one such as `ImXx` is nobody's, though it starts like a power's."""
    polities, taken = await store.saved(seat.scope), await store.taken_codes(seat.scope)
    known = await store.known(seat.scope)
    found = polities.among(code for code in codes if code in taken or len(code) == 2)
    return [polity for polity in found.values() if polity in known]


async def _polity_to_set(seat: Seat, name: str, codes: tuple[str, ...]) -> tuple[Polity, list[Polity]]:
    """The polity that `/polity set` changes, with any others that it takes over.

    It is the one of that name or, to rename it, the one with that code; or else a new one.
    """
    holders = await _holders(seat, codes)
    named = (polity for polity in await store.known(seat.scope) if polity.key == fold(name))
    polity = next(named, None) or next(iter(holders), Polity(name))
    others = [other for other in holders if other.key != polity.key]
    for other in others:
        if other.id and set(other.codes) & set(codes):
            raise UserError(
                f"That code is already **{other}**'s. Choose another, or delete that polity first."
            )
    return polity, [other for other in others if not other.id]


def _kept_codes(polity: Polity, in_use: list[str]) -> list[str]:
    """The codes that a polity keeps when it is renamed, or is given no new ones.

    A great power keeps its two letters, so that the next sector's codes find it under any name.
    """
    codes = [*polity.codes, *filter(is_code, in_use)]
    return [*codes, *(code[:2] for code in codes if power_of(code) == polity.name)]


async def _with_its_capital(seat: EditSeat, polity: Polity, typed: str) -> Polity:
    """Give a polity the capital that was typed, or none for a dash. A world of no polity joins it."""
    if typed.strip() == "-":
        return replace(polity, capital_id=None)
    system = await lookup.system(seat, typed)
    holder = (await store.saved(seat.scope)).of(system.allegiance)
    if holder is None:
        extras = system.extras | {"Allegiance": polity.codes[0]}
        await edits.save_systems(seat.scope, replace(system, extras=extras))
    elif holder.key != polity.key:
        raise UserError(f"{system} belongs to **{holder}**. Take it first, with `/polity claim`.")
    return replace(polity, capital_id=system.id)


async def set_polity(
    services: Services,
    caller: Caller,
    typed: str,
    typed_codes: str | None,
    typed_colour: str | None,
    capital: str | None,
) -> Reply:
    name = clean_name(typed)
    codes = parse_codes(typed_codes) if typed_codes else ()
    async with services.edit(caller, starts=True) as seat:
        before, taken_over = await _polity_to_set(seat, name, codes)
        in_use, is_renamed = await store.codes_of(seat.scope, before), before.key != fold(name)
        if is_renamed or not codes:  # or else they are new codes, in the place of the old
            codes = tuple(dict.fromkeys([*codes, *_kept_codes(before, in_use)]))
        polity = coloured([before])[0] if is_renamed else before
        if typed_colour:
            polity = replace(polity, colour=parse_colour(typed_colour), colour_gives_way=False)
        polity = await store.with_a_code(seat.scope, replace(polity, name=name, codes=codes))
        # A power's two letters cover all of its longer codes.
        outdated = [
            code for code in in_use if code not in codes and not (power_of(code) and code[:2] in codes)
        ]
        await store.recode(seat.scope, outdated, polity.codes[0])
        polity = (await store.save(seat.scope, [polity])).saved[polity.key]
        if capital:
            await store.save(seat.scope, [await _with_its_capital(seat, polity, capital)])
        renamed = f", which was {before}" if is_renamed else ""
        done = seat.log(f"Saved the polity **{polity}** ({_some_codes(polity.codes)}){renamed}")
    return done.reply(
        f"Its worlds now have the code {code_span(polity.codes[0])}." if outdated else "",
        f"The worlds of {some(taken_over)} are now its own." if taken_over else "",
        await _describe_capitals(done.seat, polity) if capital else "",
        "" if in_use or taken_over or capital else "`/polity claim` gives it worlds.",
    )


async def _describe_capitals(seat: Seat, polity: Polity) -> str:
    capitals = (await _capitals(seat, await store.saved(seat.scope))).get(polity.key, [])
    if len(capitals) > 1:
        return f"Its capitals are {some(capitals)}. `/system edit capital:False` takes a world's `Cx` away."
    if not capitals:
        return "It has no capital."
    return f"Its capital is {capitals[0]}" + (", as the players can see." if capitals[0].known else ".")


def _some_codes(codes: Sequence[str]) -> str:
    return code_span(" ".join(codes[:_MOST_CODES_SHOWN]) + ("…" if codes[_MOST_CODES_SHOWN:] else ""))


def _codes_beside_name(polity: Polity, codes: Sequence[str]) -> str:
    """A polity's codes, unless its only one is what it goes by."""
    return _some_codes(codes) if codes and list(codes) != [polity.name] else ""


async def list_polities(services: Services, caller: Caller, *, secret: bool) -> Reply:
    return await show(await services.seat(caller), ids.PolityList(), private=secret)


async def _capitals(seat: Seat, polities: Polities) -> dict[str, list[System]]:
    """Each polity's capitals, by its key: the one that was chosen, while it holds it, and its worlds with `Cx`."""
    chosen = await seat.starmap.systems(
        polity.capital_id for polity in polities.saved.values() if polity.capital_id
    )
    coded = [
        each for sector in await seat.starmap.sectors() for each in await seat.starmap.capitals(sector.id)
    ]
    capitals: dict[str, list[System]] = {}
    for system in (chosen | {each.id: each for each in coded}).values():
        polity = polities.of(system.allegiance)
        if polity and (polity.capital_id == system.id or system.world.is_polity_capital):
            capitals.setdefault(polity.key, []).append(system)
    return capitals


@router.view(ids.PolityList)
async def list_view(seat: Seat, view: ids.PolityList) -> Reply:
    seat.require_campaign()
    polities = await store.saved(seat.scope)
    known = await store.known(seat.scope)
    worlds = Counter[str]()
    codes = dict[str, list[str]]()
    for code, count in (await store.codes_in_use(seat.scope)).items():
        if polity := polities.of(code):
            worlds[polity.key] += count
            codes.setdefault(polity.key, []).append(code)
    capitals = await _capitals(seat, polities)
    rows = [
        dotted(
            f"**{polity}**",
            _codes_beside_name(polity, codes.get(polity.key) or polity.codes),
            counted(worlds[polity.key], seat.traits.noun),
            f"capital {some(capitals[polity.key], 2)}" if polity.key in capitals else "",
        )
        for polity in sorted(known, key=lambda polity: -worlds[polity.key])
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


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    """Delete a polity, and make its worlds non-aligned. This asks nothing first, as it can be undone."""
    async with services.edit(caller) as seat:
        polity = await lookup.polity(seat, typed)
        await store.recode(seat.scope, await store.codes_of(seat.scope, polity), "Na")
        await store.delete(seat.scope, [polity.id])
        return seat.log(f"Deleted the polity **{polity}**").reply(
            "Its borders are gone, and its worlds are non-aligned."
        )
