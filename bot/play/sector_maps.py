"""/sector show and list, with zooming and panning."""

from collections.abc import Sequence
from dataclasses import replace

from bot.atlas.model import Sector
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import counted
from bot.play import lookup
from bot.play.buttons import UNKNOWN, action
from bot.play.game import Game, Seat
from bot.play.telling import tell
from bot.play.views import gm_view, render, show, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.sector.chart import Chart, present
from bot.sector.rules import find_part

WINDOW = (10, 5)
_ZOOMS = (WINDOW, (10, 10), (20, 20))
_PANS = {"Left": (-1, 0), "Up": (0, -1), "Down": (0, 1), "Right": (1, 0)}


async def chart(seat: Seat, sector: Sector, area: Area, route: Sequence[Hex] = ()) -> Chart:
    systems = await seat.atlas.in_area(sector.id, area)
    here = await lookup.here(seat)
    party = here.hex if here and here.sector_id == sector.id and here.hex and area.holds(here.hex) else None
    tunnels = await seat.atlas.tunnels_in(sector.id, area)
    return Chart(sector.name, sector.area, area, systems, tunnels, party, route, seat.secrets)


async def show_sector(
    game: Game,
    caller: Caller,
    typed: str | None,
    typed_area: str | None,
    typed_around: str | None,
    *,
    secret: bool,
) -> Reply:
    seat = await game.seat(caller)
    if typed_area and typed_around:
        raise UserError("Give `area` or `around`, not both.")
    around = await lookup.system_in(seat, typed_around, typed) if typed_around else None
    if not (typed or typed_area or around) and (here := await lookup.here(seat)) and here.hex:
        around = here
    sector = await lookup.sector(seat, typed, around)
    area = find_part(sector.area, typed_area) if typed_area else sector.area
    if around and around.hex:
        area = area.window(around.hex, *WINDOW)
    hidden = sector.hidden or bool(around and around.hidden)
    return await show(seat, "sector", sector.id, *area, private=secret, hidden=hidden)


def _inside(sector: Sector, *edges: int) -> Area:
    area = Area(*edges)
    if min(area.width, area.height) < 1:
        raise UserError(UNKNOWN)
    return sector.area.window(area.centre, area.width, area.height)


def _moves(whole: Area, area: Area, focus: Hex | None) -> dict[str, Area]:
    """Where each button leads."""
    column, row = area.centre
    moves = {
        label: whole.window(
            Hex(column + x * (area.width // 2), row + y * (area.height // 2)), area.width, area.height
        )
        for label, (x, y) in _PANS.items()
        if area != whole
    }
    zooms = [*(whole.window(focus or area.centre, *size) for size in _ZOOMS), whole]
    size = area.width * area.height
    moves["Zoom in"] = next((zoom for zoom in reversed(zooms) if zoom.width * zoom.height < size), area)
    moves["Zoom out"] = next((zoom for zoom in zooms if zoom.width * zoom.height > size), area)
    return moves


@view("sector")
async def sector_view(seat: Seat, sector_id: int, left: int, top: int, right: int, bottom: int) -> Reply:
    sector = await seat.atlas.sector(sector_id)
    area = _inside(sector, left, top, right, bottom)
    charted = await chart(seat, sector, area)
    buttons = [
        # The index keeps two buttons apart when they lead to the same place.
        Button(label, custom_id("pan", index, int(seat.secrets), sector.id, *target), disabled=target == area)
        for index, (label, target) in enumerate(_moves(sector.area, area, charted.party).items())
    ]
    reply = present(charted).with_buttons(*buttons, *gm_view(seat, "sector", sector.id, *area))
    return reply.with_text(after=small(seat.where, sector.origin))


@action("pan", heavy=True)
async def pan(game: Game, caller: Caller, index: int, gm: int, sector_id: int, *edges: int) -> Reply:
    """From a public map, this opens the clicker's own copy, so that nobody moves the table's."""
    seat = await game.seat(caller)
    if gm:
        return replace(await render(seat.gms, "sector", sector_id, *edges), in_place=True)
    return replace(await show(seat, "sector", sector_id, *edges, private=True), in_place=True)


async def list_sectors(game: Game, caller: Caller, *, secret: bool) -> Reply:
    seat = await game.seat(caller)
    seat.require_campaign()

    async def listing(viewer: Seat) -> str:
        rows = [
            f"**{sector}** · {sector.width}×{sector.height} · {counted(await viewer.atlas.count(sector.id), 'world')}"
            + " · hidden" * sector.hidden
            for sector in await viewer.atlas.sectors()
        ]
        return lines(
            *(rows or ["No sectors yet. A GM can roll one with `/sector create`."]), small(seat.where)
        )

    gm_text = await listing(seat) if seat.is_gm else None
    return await tell(seat, await listing(seat.players), secret=secret, gm_text=gm_text, gm_only=True)
