"""/sector show and list, with zooming and panning."""

import re
from dataclasses import astuple, replace

from bot.errors import GONE, UserError
from bot.hexes import MAX_SIDE, Area, Hex
from bot.party import store as parties
from bot.plain import counted, fold
from bot.play.core import ids, lookup
from bot.play.core.controls import button, menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, render, show
from bot.play.core.wire import UNKNOWN, View
from bot.play.sectors.parts import WINDOW, sector_for
from bot.reply import MAX_MENU_OPTIONS, Caller, MenuOption, Reply, dotted, lines, small
from bot.sector.areas import find_part
from bot.sector.chart import MOST_IN_A_NETWORK, MOST_LISTED, Chart, present
from bot.sector.load_chart import load_chart
from bot.starmap.frame import SIDES, Frame, Side

_ZOOMS = (WINDOW, (10, 10), (20, 20))
_PANS: dict[str, Side] = {"Left": "west", "Up": "north", "Down": "south", "Right": "east"}

router = Router()


async def show_sector(
    services: Services,
    caller: Caller,
    typed: str | None,
    typed_area: str | None,
    typed_around: str | None,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    if typed_area and typed_around:
        raise UserError("Give `area` or `around`, not both.")
    if typed_around:
        around = await lookup.spot(seat, typed_around, typed)
    elif not (typed or typed_area) and (here := await seat.here()) and here.hex:
        around = await lookup.spot_of(seat, here)
    else:
        sector = await sector_for(seat, typed, typed_area)
        area = find_part(sector, typed_area) if typed_area else sector.area
        return await show(seat, ids.SectorMap(sector.id, *area), private=secret, hidden=sector.hidden)
    area = (await seat.starmap.frame(around.sector)).window(around.hex, *WINDOW)
    return await show(seat, ids.SectorMap(around.sector.id, *area), private=secret, hidden=around.hidden)


async def whole_map(seat: Seat, sector_id: int) -> Reply:
    """Show all of a sector, privately."""
    sector = await seat.starmap.sector(sector_id)
    return await show(seat, ids.SectorMap(sector.id, *sector.area), private=True, hidden=sector.hidden)


def _nearest_in(area: Area, place: Hex) -> Hex:
    return area.window(place, 1, 1).centre


def _area_to_show(frame: Frame, view: ids.SectorMap) -> Area:
    """The view's area, slid so that its centre is in its own sector and it crosses only into known neighbours."""
    area, home = Area(view.left, view.top, view.right, view.bottom), frame.home
    if min(area.width, area.height) < 1:
        raise UserError(UNKNOWN)
    centre = _nearest_in(home.area, area.centre)
    return frame.window(centre, min(area.width, home.width), min(area.height, home.height))


def _view_of(frame: Frame, area: Area) -> ids.SectorMap:
    """The view of an area, by the hexes of the sector that its centre is in."""
    sector, own = frame.locate(area.centre) or (frame.home, area.centre)
    return ids.SectorMap(sector.id, *area.shifted(own.column - area.centre.column, own.row - area.centre.row))


def _moves(frame: Frame, area: Area, focus: Hex | None) -> dict[str, Area]:
    """The area that each button pans or zooms to, by its label. From a whole sector, the arrows lead to its neighbours."""
    whole, moves = frame.home.area, {}
    for label, side in _PANS.items():
        if area != whole:
            (column, row), (across, down) = area.centre, SIDES[side]
            moved = Hex(column + across * (area.width // 2), row + down * (area.height // 2))
            centre = moved if frame.locate(moved) else _nearest_in(whole, moved)
            moves[label] = frame.window(centre, area.width, area.height)
        elif neighbour := frame.beside(frame.home, side):
            moves[label] = frame.area_of(neighbour)
    zooms = [
        *(frame.window(focus or area.centre, min(w, whole.width), min(h, whole.height)) for w, h in _ZOOMS),
        whole,
    ]
    zooms = [zoom for zoom in zooms if zoom == whole or zoom.width * zoom.height < whole.width * whole.height]
    size = area.width * area.height
    moves["Zoom in"] = next((zoom for zoom in reversed(zooms) if zoom.width * zoom.height < size), area)
    moves["Zoom out"] = next((zoom for zoom in zooms if zoom.width * zoom.height > size), area)
    return moves


def _with_system_menu(reply: Reply, charted: Chart, here: Hex | None, choose: ids.OpenSystem) -> Reply:
    """Add *Open a system*, where the map is close enough to list its worlds."""
    systems, focus = charted.systems, here or charted.area.centre
    if not 0 < len(systems) <= (MOST_IN_A_NETWORK if charted.is_network else MOST_LISTED):
        return reply
    nearest = sorted(systems, key=focus.distance)[:MAX_MENU_OPTIONS]
    # The value is the place, as the gaps between ids would show that something is hidden.
    options = [
        MenuOption(
            systems[place].label, _as_value(place), dotted(charted.hex_of(place), systems[place].world.uwp)
        )
        for place in sorted(nearest, key=lambda place: fold(systems[place].label))
    ]
    reply = replace(reply, menus=(menu("Open a system", choose, options),))
    if len(nearest) == len(systems):
        return reply
    middle = systems[nearest[0]] if charted.is_network else f"`{charted.hex_of(focus)}`"
    note = f"The menu has the {len(nearest)} nearest to {middle}. `/system show` opens any."
    return reply.with_text(after=small(note))


def _as_value(place: Hex) -> str:
    """Write a hex as a menu's value. A neighbour's hex may have a number below 1, or above 99."""
    return str(place) if min(place) >= 1 and max(place) <= MAX_SIDE else f"{place.column},{place.row}"


def _from_value(value: str) -> Hex:
    found = re.fullmatch(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})", value)
    return Hex(int(found[1]), int(found[2])) if found else Hex.parse(value)


@router.view(ids.SectorMap)
async def sector_view(seat: Seat, view: ids.SectorMap) -> Reply:
    sector = await seat.starmap.sector(view.sector_id)
    frame = await seat.starmap.frame(sector)
    area = _area_to_show(frame, view)
    marks = await parties.marks_in(seat.scope, sector)
    charted = await load_chart(seat.scope, sector, area, seat.traits, marks)
    # A part of a network is mostly lines that lead out of sight, so one that can be read whole is shown whole.
    stays_whole = charted.is_network and await seat.starmap.count(sector.id) <= MOST_IN_A_NETWORK
    if stays_whole and area != sector.area:
        area = sector.area
        charted = await load_chart(seat.scope, sector, area, seat.traits, marks)
    own = await seat.here()
    here = place if own and (place := frame.place(own)) and area.holds(place) else None
    buttons = [
        button(
            label, ids.Pan(index, seat.secrets, *astuple(_view_of(frame, target))), disabled=target == area
        )
        for index, (label, target) in enumerate(_moves(frame, area, here).items())
        if not (stays_whole and (target == area or label.startswith("Zoom")))
    ]
    reply = present(charted).with_buttons(*buttons, *gm_view(seat, ids.SectorMap(sector.id, *area)))
    reply = _with_system_menu(reply, charted, here, ids.OpenSystem(seat.secrets, sector.id))
    return reply.with_text(after=small(seat.where, sector.origin))


@router.click(ids.Pan, heavy=True)
async def pan(services: Services, caller: Caller, click: ids.Pan) -> Reply:
    """Pan or zoom a sector's map. From a public map, this opens the clicker's own copy, so that nobody moves the table's."""
    view = ids.SectorMap(click.sector_id, click.left, click.top, click.right, click.bottom)
    return (await _own_copy(await services.seat(caller), view, gm=click.gm)).replacing()


@router.choose(ids.OpenSystem)
async def open_system(services: Services, caller: Caller, choice: ids.OpenSystem, value: str) -> Reply:
    """Show the card of the system that was chosen from a map's menu.

    It is private, so that looking around doesn't fill the channel.
    """
    seat = await services.seat(caller)
    starmap = (seat.gms if choice.gm else seat.players).starmap
    frame = await starmap.frame(await starmap.sector(choice.sector_id))
    for system in (await starmap.in_frame(frame, Area.around([_from_value(value)]))).values():
        return await _own_copy(seat, ids.SystemCard(system.id), gm=choice.gm)
    raise UserError(GONE.format("system"))


async def _own_copy(seat: Seat, view: View, *, gm: bool) -> Reply:
    return await render(seat.gms, view) if gm else await show(seat, view, private=True)


async def list_sectors(services: Services, caller: Caller, *, secret: bool) -> Reply:
    return await show(await services.seat(caller), ids.SectorList(), private=secret)


def _neighbours(frame: Frame) -> str:
    return ", ".join(
        f"{sector} to the {side}" for side in SIDES if (sector := frame.beside(frame.home, side))
    )


@router.view(ids.SectorList)
async def list_view(seat: Seat, view: ids.SectorList) -> Reply:
    seat.require_campaign()
    sectors = await seat.starmap.sectors()
    rows = [
        dotted(
            f"**{sector}**",
            f"{sector.width}×{sector.height}",
            counted(await seat.starmap.count(sector.id), seat.traits.noun),
            _neighbours(Frame(sector, sectors)),
            "hidden" if sector.hidden else "",
        )
        for sector in sectors
    ]
    text = lines(*(rows or ["No sectors yet. A GM can roll one with `/sector create`."]), small(seat.where))
    return Reply(text, gm_view(seat, view) if seat.is_gm else ())
