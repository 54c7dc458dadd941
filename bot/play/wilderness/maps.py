"""/wilderness map, and its *Export*."""

from bot.hexes import Hex
from bot.party import store as parties
from bot.plain import escape, file_name, some
from bot.play.core import ids, land, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, link_to, show
from bot.play.wilderness.options import require_map, required_region
from bot.reply import Caller, File, Reply, heading, lines, small
from bot.wilderness import charts, jobs, map_store, store, text

router = Router()


async def show_map(
    services: Services, caller: Caller, typed: str | None, around: str | None, *, secret: bool
) -> Reply:
    seat = await services.seat(caller)
    region = await required_region(seat, typed)
    require_map(region)
    if around is None:
        return await show(seat, ids.RegionMap(region.id), private=secret, hidden=region.hidden)
    place = await lookup.hex_in(seat, region, around)
    # Anyone can read a public reply's options, and that may be the name of a hex that they haven't found.
    ground = await map_store.at(seat.scope, region, place)
    secret |= not around.strip().isdecimal() and seat.secrets and (ground is None or ground.hidden)
    return await show(seat, ids.RegionAround(region.id, str(place)), private=secret, hidden=region.hidden)


async def _map(seat: Seat, view: ids.RegionMap | ids.RegionAround, centre: Hex | None) -> Reply:
    async with seat.apart() as apart:
        region = await store.get(apart.scope, view.region_id)
        hexes = await map_store.hexes(apart.scope, region)
        flags = await parties.flags_in(apart.scope, region)
    own = [place for place in flags if place == region.hex]
    area = (
        region.bounds.window(centre, *charts.AROUND_A_HEX)
        if centre
        else charts.main_area(hexes, own or flags)
    )
    if centre and region.recipe:  # the GM sees the land ahead
        hexes = await land.unsaved(seat, region, area.grown(1).hexes()) | hexes
    chart = charts.region_chart(region, area, hexes, flags, gm_view=seat.secrets)
    left_out = [] if centre else [ground for ground in hexes.values() if not chart.area.holds(ground.hex)]
    left_out.sort(key=lambda ground: (ground.hex not in flags, not ground.name))
    far = some([escape(text.hex_label(ground)) for ground in left_out], 3)
    body = lines(
        heading(f"{region}: {f'around {centre}' if centre else 'the map'}", gm_view=seat.secrets),
        f"Too far off for this picture: {far}. `around` shows any part." if far else "",
        small(
            chart.note,
            f"Reached {escape(text.hex_label(hexes[chart.here]))}" if chart.here else "",
            seat.where,
        ),
    )
    buttons = (
        button("Card", link_to(seat, ids.RegionCard(region.id))),
        button("Print", ids.Print(seat.secrets, view)),
        button("Export", ids.ExportHexes(region.id)),
        *gm_view(seat, view),
    )
    return Reply(body, buttons, charts.region_picture(chart))


@router.view(ids.RegionMap)
async def map_view(seat: Seat, view: ids.RegionMap) -> Reply:
    return await _map(seat, view, None)


@router.view(ids.RegionAround)
async def around_view(seat: Seat, view: ids.RegionAround) -> Reply:
    return await _map(seat, view, Hex.parse(view.hex, from_zero=True))


@router.click(ids.ExportHexes, heavy=True)
async def export(services: Services, caller: Caller, click: ids.ExportHexes) -> Reply:
    seat = await services.seat(caller)
    async with seat.apart() as apart:
        region = await store.get(apart.scope, click.region_id)
        hexes = [*(await map_store.hexes(apart.scope, region)).values()]
    data = await services.workers.for_hexes(len(hexes) // 10).run(
        caller.tenant, jobs.as_csv, hexes, seat.secrets
    )
    told = f"{region}, {'with your secrets' if seat.secrets else 'as the players know it'}. `/region import` reads it."
    return Reply(told, file=File(file_name(region.name, "csv"), data), private=True)
