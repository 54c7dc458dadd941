"""/wilderness map and hex."""

from dataclasses import replace
from typing import Any

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.party import store as parties
from bot.party.place import InHex
from bot.plain import clean_name, escape, fold
from bot.play.core import ids, lookup, place_notes
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, show
from bot.reply import Caller, Reply, dotted, heading, lines, small
from bot.wilderness import charts, map_store, store, text
from bot.wilderness.ground import Ground, with_features
from bot.wilderness.model import Region

router = Router()


async def _region(seat: Seat, typed: str | None) -> Region:
    if typed:
        return await lookup.region(seat, typed)
    seat.require_campaign()
    if region := await lookup.likely_region(seat):
        return region
    raise UserError("The party is in no region. Name one with `region`; a GM makes one with `/region set`.")


def _require_map(region: Region) -> None:
    if not region.id:
        raise UserError(f"Nobody has explored {region} yet. A GM starts with `/wilderness explore`.")


async def show_map(services: Services, caller: Caller, typed: str | None, *, secret: bool) -> Reply:
    seat = await services.seat(caller)
    region = await _region(seat, typed)
    _require_map(region)
    return await show(seat, ids.RegionMap(region.id), private=secret, hidden=region.hidden)


@router.view(ids.RegionMap)
async def map_view(seat: Seat, view: ids.RegionMap) -> Reply:
    async with seat.apart(needed=True) as apart:
        region = await store.get(apart.scope, view.region_id)
        hexes = await map_store.hexes(apart.scope, region)
        here = await map_store.here(apart.scope, region)
        flags = await parties.flags_in(apart.scope, region)
    chart = charts.whole_chart(region.name, hexes, here.hex, flags, gm_view=seat.secrets)
    body = lines(
        heading(f"{region}: the map", gm_view=seat.secrets),
        small(chart.note, f"Reached {escape(text.hex_label(here))}", seat.where),
    )
    card = button("Card", (ids.GmView if seat.secrets else ids.Show)(ids.RegionCard(region.id)))
    return Reply(
        body,
        (card, button("Print", ids.Print(seat.secrets, view)), *gm_view(seat, view)),
        charts.region_picture(chart),
    )


async def _hex_card(seat: Seat, region: Region, place: Hex) -> Reply:
    ground = await map_store.at(seat.scope, region, place) or Ground(place, hidden=True)
    if ground == Ground(place, hidden=True):
        state = "Not explored yet."
    elif ground.reached:
        state = "Hidden from the players until it is entered again." if ground.hidden else ""
    else:
        unseen = "The players don't see it until it is entered" if ground.hidden else "Not entered yet"
        state = f"{unseen}. The rest of it is thrown then."
    return Reply(
        lines(
            f"## {dotted(str(region), escape(text.hex_label(ground)))}",
            text.hex_facts(ground),
            state,
            await place_notes.on_card(seat, InHex(region, place)),
            small(text.some_ratings(ground.known_ratings)),
            small(seat.where),
        ),
        private=True,
    )


async def _change(seat: EditSeat, region: Region, place: Hex, changes: dict[str, Any]) -> None:
    ground = replace(await map_store.at(seat.scope, region, place) or Ground(place, hidden=True), **changes)
    if ground.hidden and (
        place in await parties.flags_in(seat.scope, region)
        or await map_store.left_off_at(seat.scope, region, place)
    ):
        raise UserError(
            f"{place} is where a party has reached, so it can't be hidden. `/region set hidden:True` hides the region."
        )
    # New mountains may have a pass, and new heights a glacier.
    await map_store.save(
        seat.scope, region, with_features(DiceSource(), ground) if ground.reached else ground
    )
    if place == region.hex and ground.ratings != region.ratings:
        await store.reread_week(seat.scope, replace(region, ratings=ground.ratings), from_day=region.today)


async def edit_hex(
    services: Services,
    caller: Caller,
    typed_region: str | None,
    typed_hex: str | None,
    options: dict[str, object],
) -> Reply:
    """Change a hex of a region, or only show it if no option is given. `options` has fields of `Ground`."""
    changes = {field: value for field, value in options.items() if value is not None}
    if isinstance(name := changes.get("name"), str):
        changes["name"] = "" if fold(name) in ("-", "none") else clean_name(name)
    if changes.get("landmark") == "none":
        changes["landmark"] = ""
    reading = await services.seat(caller)
    region = await _region(reading, typed_region)
    if not changes:
        _require_map(region)
        return await _hex_card(reading, region, await lookup.hex_in(reading, region, typed_hex))
    async with services.edit(caller) as seat:
        region = await store.with_weather(seat.scope, await lookup.region_again(seat, region))
        region = await map_store.lay_out(seat.scope, region)
        place = await lookup.hex_in(seat, region, typed_hex)
        await _change(seat, region, place, changes)
        card = (await _hex_card(seat, region, place)).with_buttons(
            button("Map", ids.GmView(ids.RegionMap(region.id)))
        )
        return seat.log(f"Changed {region} {place}").reply(showing=card)
