"""/system find."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from bot.campaign.scope import Scope
from bot.errors import UserError, check_range
from bot.hexes import MAX_SIDE, Area, Hex
from bot.navmap import bases
from bot.plain import counted, escape, fold, listed, quote
from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.polity import store as polities
from bot.polity.model import has_polity, is_non_aligned
from bot.reply import Caller, Reply, dotted, lines, small
from bot.sector.chart import system_line
from bot.starmap.frame import Frame
from bot.starmap.model import Sector, System
from bot.starmap.store import StarMap
from bot.storage.payload import LeftOutIfEmpty, Payload
from bot.world.remarks import NAMES, codes_typed, for_trade

_MOST_FOUND = 20
_PAGE = 250

router = Router()


@dataclass(frozen=True)
class Search:
    name: str | None = None
    starport: str | None = None
    trade_code: str | None = None
    base: Literal["naval", "scout", "pirate"] | None = None
    sector: str | None = None
    near: str | None = None
    distance: int | None = None
    allegiance: str | None = None
    facility: LeftOutIfEmpty[str | None] = None

    def fits(self, system: System) -> bool:
        world = system.world
        return (
            fold(self.name or "") in fold(system.label if system.is_blank else system.name)
            and not (system.is_blank and self.allegiance)
            and self.starport in (None, world.profile.starport)
            and (self.base is None or getattr(world, self.base))
            and (
                not self.trade_code or set(codes_typed(self.trade_code)) <= set(map(fold, world.trade_codes))
            )
        )


class KeptSearch(Payload, kind="search"):
    """A kept search for systems, which is run anew each time that it is shown."""

    search: Search
    origin_id: int | None
    sector_id: int | None


async def _origin(seat: Seat, search: Search) -> lookup.Spot | None:
    if search.near:
        return await lookup.spot(seat, search.near, search.sector)
    if search.distance is None:
        return None
    if here := await seat.here():
        return await lookup.spot_of(seat, here, search.sector)
    raise UserError("`distance` counts from a system. Name one with `near`.")


async def find(services: Services, caller: Caller, search: Search, *, secret: bool) -> Reply:
    seat = await services.seat(caller)
    seat.require_campaign()
    if search.distance is not None:
        check_range("`distance`", search.distance, 1, MAX_SIDE)
    origin = await _origin(seat, search)
    sector = origin.sector if origin else None
    if search.sector and not origin:
        sector = await lookup.sector(seat, search.sector)
    if not (seat.is_gm or secret):
        return Reply(await _listing(seat, search, origin.hex if origin else None, sector))
    # What a GM searches for may itself be a secret, and options can be read from a public reply.
    private = secret or bool(search.name or search.allegiance) or search.base == "pirate"
    private |= bool(search.facility and not await bases.with_facility(seat.players.scope, search.facility))
    kept = KeptSearch(search, origin.system_id if origin else None, sector.id if sector else None)
    result = await seat.keep(kept, secret=private, gm_only=seat.is_gm)
    hidden = bool((origin and origin.hidden) or (sector and sector.hidden))
    if search.allegiance and has_polity(search.allegiance):
        hidden |= await lookup.polity(seat, search.allegiance) not in await polities.known(seat.players.scope)
    return await show(seat, ids.FoundSystems(result.id), private=private, hidden=hidden)


@router.view(ids.FoundSystems)
async def found_view(seat: Seat, view: ids.FoundSystems) -> Reply:
    result = await seat.result(KeptSearch, view.result_id)
    kept = result.data
    if kept.origin_id:
        start = (await seat.starmap.system(kept.origin_id)).hex
    else:
        start = Hex.parse(kept.search.near) if kept.search.near else None
    sector = await seat.starmap.sector(kept.sector_id) if kept.sector_id else None
    return Reply(
        await _listing(seat, kept.search, start, sector), gm_view(seat, view) if result.gm_only else ()
    )


async def _candidates(
    scope: Scope, search: Search, frame: Frame | None, start: Hex | None
) -> AsyncIterator[System]:
    """The systems to test: the nearest to `start` first, or else a sector's, or else the campaign's."""
    starmap = StarMap(scope)
    sector = frame.home if frame else None
    if frame and start:
        reach = search.distance or MAX_SIDE
        nearby = await starmap.in_frame(frame, Area.around([start]).grown(reach))
        for place in sorted(nearby, key=start.distance):
            if 0 < start.distance(place) <= reach:
                yield nearby[place]
    elif sector:
        for column in range(1, sector.width + 1):
            for system in await starmap.in_area(sector.id, Area(column, 1, column, sector.height)):
                yield system
    else:
        last = 0
        while page := await starmap.containing(search.name or "", last, _PAGE):
            last = page[-1].id
            for system in page:
                yield system


async def _allegiance_filter(seat: Seat, typed: str | None) -> Callable[[str], bool]:
    """Make the test of whether a code is of the allegiance that was asked for."""
    if typed is None:
        return lambda code: True
    if not has_polity(typed):  # a code such as `NaHu`, or a word such as `Non-aligned`
        is_a_word = is_non_aligned(typed) and not typed.startswith("Na")
        return is_non_aligned if is_a_word else lambda code: code.startswith(typed)
    wanted = await lookup.polity(seat, typed)
    known = await polities.saved(seat.scope)
    return cache(lambda code: (polity := known.of(code)) is not None and polity.key == wanted.key)


def _codes_shown(system: System, search: Search) -> str:
    """A world's trade codes, with any other remark that was searched for."""
    world, asked = system.world, codes_typed(search.trade_code or "")
    return escape(
        " ".join(code for code in world.trade_codes if code in for_trade(world) or fold(code) in asked)
    )


async def _listing(seat: Seat, search: Search, start: Hex | None, sector: Sector | None) -> str:
    frame = await seat.starmap.frame(sector) if sector else None
    holds = await _allegiance_filter(seat, search.allegiance)
    having = await bases.with_facility(seat.scope, search.facility) if search.facility else None
    shown, count = [], 0
    async for system in _candidates(seat.scope, search, frame, start):
        fits = search.fits(system) and holds(system.allegiance) and (having is None or system.id in having)
        if fits and (count := count + 1) <= _MOST_FOUND:
            place = frame.place(system) if frame else None
            elsewhere = "" if sector and sector.id == system.sector_id else escape(system.sector_name)
            shown.append(
                dotted(
                    system_line(system),
                    f"at {escape(listed(having[system.id]))}" if having else _codes_shown(system, search),
                    f"{start.distance(place)} pc" if start and place else "",
                    elsewhere,
                )
            )
    if frame and start and search.distance and (sides := frame.uncharted(start, search.distance)):
        shown.append(
            f"That range reaches the edge of the map: nothing is charted beyond it, to the {listed(sides)}."
        )
    unknown = [quote(code) for code in codes_typed(search.trade_code or "") if code not in map(fold, NAMES)]
    if unknown and not count:
        shown.append(f"I know of no trade code {listed(unknown, 'or')}. Try one like `Ag` or `Rich`.")
    for base in await bases.named(seat.scope, search.name) if search.name else ():
        shown.append(f"**{escape(base.point.name)}** is a base in {base.system}.")
    if search.facility and not having:
        shown.append(f"No charted base has {quote(search.facility)}. Choose one of those offered.")
    more = (
        f"These are the first {_MOST_FOUND}. Narrow the search for the rest." if count > _MOST_FOUND else ""
    )
    return lines(f"**{counted(count, 'system')}** found.", *shown, small(more, seat.where))
