"""/sector route, and the routes that /travel follows."""

import itertools
from dataclasses import dataclass

from bot.errors import UserError, check_range
from bot.hexes import Area, Hex
from bot.party import store as parties
from bot.plain import counted, escape, listed
from bot.play.core import ids, lookup
from bot.play.core.answers import one_of
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.play.sectors.parts import WINDOW
from bot.reply import Caller, Picture, Reply, lines, small
from bot.sector.load_chart import load_chart
from bot.starmap import planning
from bot.starmap.load_survey import load_survey
from bot.starmap.model import System
from bot.starmap.planning import Plan, Wishes
from bot.starmap.routes import JUMP_DAYS, MAX_DRIVE
from bot.world import fuel
from bot.world.fuel import FUELS, FuelWanted

_MOST_DRAWN = 10 * 32 * 40  # hexes
_FUEL_NAMES = {"any": "fuel", "refined": "refined fuel", "wilderness": "wilderness fuel"}

router = Router()


@dataclass(frozen=True)
class RouteOptions:
    jump: int | None = None
    avoid_red: bool = False
    fuel: FuelWanted | None = None
    via: System | None = None


@dataclass(frozen=True)
class Route:
    systems: list[System]  # from start to end; empty where there is no route
    by_drive: list[bool]  # for each leg
    drive: int
    advice: str = ""

    @property
    def drives(self) -> list[int | None]:
        """Each leg's drive, or None for a tunnel."""
        return [self.drive if by_drive else None for by_drive in self.by_drive]


def _advice(plan: Plan, start: System, end: System, options: RouteOptions) -> str:
    """Say what stands in the way of a route, and what would work."""
    wanted = _FUEL_NAMES[options.fuel or "any"]
    ways = {
        f"Every way has a stop without {wanted}: leave `fuel` out.": plan.without_fuel,
        "Every way passes a red zone: leave `avoid_red` out.": plan.through_red,
        f"A jump-{plan.least_drive} drive would do it: add `jump:{plan.least_drive}`.": plan.least_drive,
        "Tunnels lead there: leave `jump` out.": plan.by_tunnel,
    }
    if any(ways.values()):
        return " ".join(way for way, works in ways.items() if works)
    if options.fuel or options.avoid_red or options.via:
        return "Try it without `fuel`, `avoid_red` and `via`."
    if off := [str(system) for system in (start, end) if not system.hex]:
        return f"No tunnels join them, and no drive reaches {listed(off)}, off the map. A GM can use `/system link`."
    if start.sector_id == end.sector_id:
        return f"They are too far apart for any drive, which goes up to jump-{MAX_DRIVE}."
    return (
        "No drive crosses between their sectors. "
        "A GM can make those neighbours with `/sector edit`, or add a tunnel with `/system link`."
    )


async def find_route(
    seat: Seat,
    start: System,
    end: System,
    options: RouteOptions,
    *,
    advise: bool = True,
    known_way: bool = False,
) -> Route:
    """Find a route between two systems, or advice on why there is none.

    A `known_way` uses nothing hidden but the systems that were named.
    """
    drive = (
        (await seat.party()).drive
        if options.jump is None
        else check_range("`jump`", options.jump, 1, MAX_DRIVE)
    )
    wishes = Wishes(drive, options.jump is not None, not seat.traits.tunnels, options.avoid_red, options.fuel)
    via = [options.via.id] if options.via and options.via.id not in (start.id, end.id) else []
    stops = [start.id, *via, end.id]
    survey = await load_survey(seat.scope, stops if known_way else None)
    # A star is searched several times as fast as a hex is drawn.
    pool = seat.services.workers.for_hexes(survey.size // 20)
    plan = await pool.run(seat.caller.tenant, planning.plan, survey, stops, wishes, advise=advise)
    if plan.legs is None:
        return Route([], [], drive, _advice(plan, start, end, options))
    systems = await seat.starmap.systems(leg.system_id for leg in plan.legs)
    if any(leg.system_id not in systems for leg in plan.legs):
        raise UserError("The map changed while the route was being found. Ask again.")
    return Route(
        [start, *(systems[leg.system_id] for leg in plan.legs)], [leg.by_drive for leg in plan.legs], drive
    )


def _step(system: System, before: System, *, needs_fuel: bool) -> str:
    marks = [
        system.world.zone if system.world.zone != "green" else "",
        fuel.warning(system.world) if needs_fuel else "",
        *system.marks,
    ]
    place = f" `{system.hex}`" if system.hex and system.name else ""
    if system.hex and before.hex and system.sector_id != before.sector_id:
        place += f" in {escape(system.sector_name)}"
    return f"{system}{place} ({', '.join(filter(None, marks))})" if any(marks) else f"{system}{place}"


def steps(route: Route, *, with_fuel: bool) -> str:
    mixed = len(set(route.by_drive)) > 1
    text = _step(route.systems[0], route.systems[0], needs_fuel=False)
    for (before, system), by_drive in zip(itertools.pairwise(route.systems), route.by_drive, strict=True):
        way = f" *{'drive' if by_drive else 'tunnel'}* →" if mixed else ""
        needs_fuel = system.is_blank or (with_fuel and bool(system.world.uwp or any(route.by_drive)))
        text += f" →{way} {_step(system, before, needs_fuel=needs_fuel)}"
    return text


async def _picture(seat: Seat, route: Route) -> Picture | None:
    """The picture of as much of the route as lies on its first map."""
    if not route.systems[0].hex:
        return None
    sector = await seat.starmap.sector(route.systems[0].sector_id)
    frame, hexes = await seat.starmap.frame(sector), list[Hex]()
    for place in map(frame.place, route.systems):
        if place is None or (box := Area.around([*hexes, place])).width * box.height > _MOST_DRAWN:
            break
        hexes.append(place)
    box = Area.around(hexes)
    window = frame.window(box.centre, max(WINDOW[0], box.width), max(WINDOW[1], box.height))
    holds_it = window.overlap(box) == box  # unless the middle of a long route lies in no sector
    marks = await parties.marks_in(seat.scope, sector)
    chart = await load_chart(seat.scope, sector, window if holds_it else box, seat.traits, marks, hexes)
    return chart.picture()


async def present_route(seat: Seat, start: System, end: System, route: Route) -> Reply:
    by_drive = f"with a jump-{route.drive} drive"
    if not route.systems:
        how = f" {by_drive}" if start.hex and end.hex else ""
        return Reply(lines(f"**No route** from {start} to {end}{how}. {route.advice}", small(seat.where)))
    jumps = sum(route.by_drive)
    way = listed(
        [how for how, used in ((by_drive, jumps), ("by tunnel", jumps < len(route.by_drive))) if used]
    )
    time = counted(JUMP_DAYS * jumps, "day") if jumps else "the same day"
    text = lines(
        f"**{counted(len(route.by_drive), 'jump')}** from {start} to {end}, {way} · {time}",
        steps(route, with_fuel=seat.traits.main_worlds),
        small(seat.where),
    )
    return Reply(text, picture=await _picture(seat, route))


async def route(
    services: Services,
    caller: Caller,
    typed_start: str,
    typed_end: str,
    typed_via: str | None,
    options: RouteOptions,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    start = await lookup.system(seat, typed_start)
    end = await lookup.system(seat, typed_end)
    via = await lookup.system(seat, typed_via) if typed_via else None
    if start.id == end.id:
        raise UserError(f"The route starts and ends at {start}. Name two different systems.")
    view: ids.RouteMap | ids.BoundRouteMap = ids.RouteMap(
        start.id, end.id, options.jump or 0, options.avoid_red
    )
    if via or options.fuel:
        view = ids.BoundRouteMap(
            start.id, end.id, options.jump or 0, options.avoid_red, options.fuel or "", via.id if via else 0
        )
    return await show(
        seat, view, private=secret, hidden=start.secret or end.secret or bool(via and via.secret)
    )


@router.view(ids.RouteMap)
async def route_view(seat: Seat, view: ids.RouteMap) -> Reply:
    return await _route_reply(seat, view, RouteOptions(view.jump or None, view.avoid_red))


@router.view(ids.BoundRouteMap)
async def bound_route_view(seat: Seat, view: ids.BoundRouteMap) -> Reply:
    via = await seat.starmap.system(view.via_id) if view.via_id else None
    wanted = one_of(view.fuel, FUELS) if view.fuel else None
    return await _route_reply(seat, view, RouteOptions(view.jump or None, view.avoid_red, wanted, via))


async def _route_reply(seat: Seat, view: ids.RouteMap | ids.BoundRouteMap, options: RouteOptions) -> Reply:
    start = await seat.starmap.system(view.start_id)
    end = await seat.starmap.system(view.end_id)
    found = await find_route(seat, start, end, options)
    return (await present_route(seat, start, end, found)).with_buttons(*gm_view(seat, view))
