"""/wilderness hex, and the form that keys a hex."""

from dataclasses import replace
from typing import Any

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.party import store as parties
from bot.party.place import InHex
from bot.plain import MAX_NAME, MAX_TEXT, clean_name, clean_text, escape, fold
from bot.play.core import forms, ids, land, lookup, place_notes
from bot.play.core.answers import Answers
from bot.play.core.controls import button, form
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.wilderness.options import require_map, required_region
from bot.reply import Caller, Form, Reply, TextField, dotted, lines, small
from bot.wilderness import map_store, store, text
from bot.wilderness.ground import Ground, with_features
from bot.wilderness.model import Region, changed_in
from bot.wilderness.terrain import landmark_word, terrain_word

router = Router()


async def _ground(seat: Seat, region: Region, place: Hex) -> Ground:
    return await land.as_it_lies(seat, region, place) or Ground(place, hidden=True)


def _standing(seat: Seat, region: Region, ground: Ground) -> str:
    if ground.reached:
        return "Hidden from the players until it is entered again." if ground.hidden else ""
    if ground.is_only_sighted:
        return "The players see only its terrain, from next door." if seat.secrets else "Seen from next door."
    if replace(ground, barren=False) == Ground(ground.hex, hidden=True):
        return "Not on the map." if seat.secrets and region.land == "imported" else "Not explored yet."
    unseen = "The players don't see it until it is entered." if ground.hidden else "Not entered yet."
    return f"{unseen} The rest of it is thrown then." if region.land == "walk" else unseen


async def _hex_card(seat: Seat, region: Region, place: Hex) -> Reply:
    ground = await _ground(seat, region, place)
    body = lines(
        f"## {dotted(str(region), escape(text.hex_label(ground)))}",
        dotted(text.hex_facts(ground), "Safe" if ground.safe else ""),
        text.read_aloud(ground),
        f"**GM notes:** {escape(ground.gm_notes)}" if ground.gm_notes else "",
        _standing(seat, region, ground),
        await place_notes.on_card(seat, InHex(region, place)),
        small(text.some_ratings(ground.known_ratings) if seat.secrets or not ground.hidden else ""),
        small(seat.where),
    )
    if not seat.secrets:
        return Reply(body, private=True)
    edit = button("Edit", ids.EditHex(region.id, str(place)))
    return Reply(body, (edit, button("Map", ids.GmView(ids.RegionMap(region.id)))), private=True)


def _cleaned(typed: dict[str, Any]) -> dict[str, Any]:
    cleaners = {
        "name": lambda name: "" if fold(name) in ("", "-", "none") else clean_name(name),
        "terrain": terrain_word,
        "landmark": landmark_word,
        "description": clean_text,
        "gm_notes": clean_text,
    }
    return {field: cleaners[field](value) if field in cleaners else value for field, value in typed.items()}


async def _must_stay_known(seat: Seat, region: Region, place: Hex) -> bool:
    """Whether a party is at this hex, or the region's exploring left off there."""
    has_party = place in await parties.flags_in(seat.scope, region)
    return has_party or await map_store.left_off_at(seat.scope, region, place)


async def _change(seat: EditSeat, region: Region, place: Hex, changes: dict[str, Any]) -> Reply:
    region = await map_store.ensure_mapped(seat.scope, region)
    before = await land.as_it_lies(seat, region, place)
    if before is None and not (region.land == "imported" and changes.get("terrain")):
        raise land.off_the_map(region, str(place))
    ground = changed_in(region.land, before or Ground.unmarked(place), changes)
    if ground.hidden and ground.reached and await _must_stay_known(seat, region, place):
        raise UserError(
            f"{place} is where a party has reached, so it can't be hidden. `/region set hidden:True` hides the region."
        )
    if ground.reached and region.land == "walk":  # new mountains may have a pass, and new heights a glacier
        ground = with_features(DiceSource(), ground)
    await map_store.save(seat.scope, region, ground)
    if place == region.hex and ground.reached and ground.ratings != region.ratings:
        await store.reread_week(seat.scope, replace(region, ratings=ground.ratings), from_day=region.today)
    card = await _hex_card(seat, region, place)
    return seat.log(f"Changed {region} {place}").reply(showing=card)


async def edit_hex(
    services: Services,
    caller: Caller,
    typed_region: str | None,
    typed_hex: str | None,
    options: dict[str, object],
) -> Reply:
    """Change a hex of a region, or only show it if no option is given. `options` has fields of `Ground`."""
    changes = _cleaned({field: value for field, value in options.items() if value is not None})
    reading = await services.seat(caller)
    region = await required_region(reading, typed_region)
    if not changes:
        require_map(region)
        return await _hex_card(reading, region, await lookup.hex_in(reading, region, typed_hex))
    region = await land.ready_to_edit(reading, region)
    async with services.edit(caller) as seat:
        region = await store.get(seat.scope, region.id)
        return await _change(seat, region, await lookup.hex_in(seat, region, typed_hex), changes)


def _form(region: Region, ground: Ground) -> Form:
    return form(
        f"{ground.hex} in {region.name}",
        ids.HexForm(region.id, str(ground.hex)),
        TextField("name", "Name", ground.name, MAX_NAME),
        TextField("terrain", "Terrain", ground.terrain or "", MAX_NAME),
        TextField("landmark", "Landmark", ground.landmark or "", MAX_NAME),
        TextField("description", "Description, read out on entering", ground.description, MAX_TEXT),
        TextField("gm_notes", "GM notes", ground.gm_notes, MAX_TEXT),
    )


@router.click(ids.EditHex)
async def open_form(services: Services, caller: Caller, click: ids.EditHex) -> Reply:
    seat = (await services.seat(caller)).gms
    region = await store.get(seat.scope, click.region_id)
    place = await lookup.hex_in(seat, region, click.hex)
    return await forms.open_form(seat, _form(region, await _ground(seat, region, place)))


@router.submit(ids.HexForm, heavy=True)
async def submit_form(services: Services, caller: Caller, sent: ids.HexForm, answers: Answers) -> Reply:
    reading = (await services.seat(caller)).gms
    await land.land_of(reading, await store.get(reading.scope, sent.region_id))
    async with services.edit(caller) as seat:
        region = await store.get(seat.scope, sent.region_id)
        place = await lookup.hex_in(seat, region, sent.hex)
        now = _form(region, await _ground(seat, region, place))
        answers, news = up_to_date(answers, now)
        typed = {
            each.key: value for each in now.fields if (value := answers.text(each.key).strip()) != each.value
        }
        return (await _change(seat, region, place, _cleaned(typed))).with_text(after=news)
