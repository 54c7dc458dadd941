"""/region: a GM's saved regions."""

from dataclasses import replace

from bot.campaign.party_words import are_here
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.near_misses import did_you_mean, mistyped
from bot.party import store as parties
from bot.party.model import labelled
from bot.plain import clean_name, escape, quote
from bot.play.core import ids, land, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.reply import Caller, Reply, dotted, lines, small
from bot.storage.payload import Payload
from bot.wilderness import map_store, store, text
from bot.wilderness.ground import ENTRANCE, changed_on_the_land, with_features
from bot.wilderness.model import LandChoice, Region
from bot.wilderness.rules import Ratings, ratings_of_world, roll_ratings
from bot.wilderness.weather import SeasonSetting

router = Router()


class RegionRequest(Payload, kind="set region"):
    """What `/region set` was given."""

    name: str
    given: dict[str, int]  # ratings
    season: SeasonSetting | None
    hidden: bool | None
    dice: tuple[str | None, str | None]  # the seed and the rolls
    land: LandChoice | None = None


async def _asks_for_other_land(seat: Seat, saved: Region, request: RegionRequest, dice: DiceSource) -> bool:
    """Whether a saved region's land is to be made anew. Where that is asked for too late, refuse."""
    if request.land is None:
        return False
    if saved.land == "imported":
        raise UserError(f"{saved} is an imported map. Make a new region for other land.")
    if not await map_store.has_been_walked(seat.scope, saved):
        return request.land != saved.land or bool(request.given) or dice.scripted
    if request.land != saved.land:
        raise UserError(
            f"{saved} has had a step, so its land stays `{saved.land}`. Make a new region for other land."
        )
    return False


async def _with_new_land(
    seat: Seat, before: Region, request: RegionRequest, dice: DiceSource
) -> Region | None:
    """Give the region with its first ratings and its recipe, if it is new or the GM has asked for other land."""
    if before.id:
        if not await _asks_for_other_land(seat, before, request, dice):
            return None
        ratings = before.ratings.overlaid(request.given)
    elif before.system:
        ratings = ratings_of_world(before.system.world, request.given)
    else:
        ratings = roll_ratings(dice, request.given)
    region = replace(before, ratings=ratings, land=request.land or before.land).with_new_land(dice)
    if not region.system or before.id:  # a new world's is laid out when it is first walked
        await land.land_of(seat, region)
    return region


async def _change(seat: EditSeat, before: Region, region: Region, given: dict[str, int]) -> None:
    """Save a region's new ratings, season and secrecy.

    New ratings are those of the hex that was reached. The rest of the map stays.
    """
    here = await map_store.here(seat.scope, region)
    if region.hidden != before.hidden:
        if not here.reached:
            raise land.not_entered(region)
        await store.set_hidden(seat.scope, region, hidden=region.hidden)
    if given:
        region = replace(
            await map_store.ensure_mapped(seat.scope, region), ratings=region.ratings.overlaid(given)
        )
        if region.system and region.recipe and await map_store.is_untouched(seat.scope, region):
            await land.follow_its_world(seat, region)
        elif not here.reached:
            await store.set_ratings(seat.scope, region)
        elif region.land == "walk":
            await map_store.save(seat.scope, region, with_features(DiceSource(), here.rated(region.ratings)))
        else:
            await map_store.save(seat.scope, region, changed_on_the_land(here, given))
    if given or region.season != before.season:
        await store.reread_week(seat.scope, region, from_day=region.today)


async def _only_this_hex(seat: Seat, region: Region) -> str:
    told = "The land is laid out, so only this hex changes"
    if await map_store.has_been_walked(seat.scope, region):
        return told
    return f"{told}. Before a step, `land:laid-out` lays it all out anew"


async def _saved(seat: Seat, typed: str) -> Region | None:
    """Find the region or the world of that name. A base's name is free for a region of its own."""
    if named := await store.named(seat.scope, typed):
        return named
    system = await seat.starmap.find(typed)
    return await store.of_system(seat.scope, system) if system else None


async def _saved_or_new(seat: Seat, typed: str) -> Region:
    return await _saved(seat, typed) or Region(clean_name(typed), Ratings())


async def set_region(services: Services, caller: Caller, request: RegionRequest) -> Reply:
    """Add or change a region. A new name that is a slip away from a saved one asks first."""
    seat = await services.seat_to_save(caller)
    saved = [region.name for region in await store.regions(seat.scope)]
    if await _saved(seat, request.name) or not (close := mistyped(request.name, saved)):
        return await _set(services, caller, request)
    new, *others = [
        ids.SetRegion((await seat.keep(replace(request, name=name), secret=True)).id)
        for name in (request.name, *close)
    ]
    uses = [button(f"Use {name}", click) for name, click in zip(close, others, strict=True)]
    return ask(
        f"There is no region called {quote(request.name)}.{did_you_mean(close)}", "Save as new", new, *uses
    )


@router.click(ids.SetRegion, heavy=True)
async def confirm_set(services: Services, caller: Caller, click: ids.SetRegion) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    request = (await seat.result(RegionRequest, click.request_id)).data
    return (await _set(services, caller, request, once=caller.click)).replacing()


async def _set(services: Services, caller: Caller, request: RegionRequest, once: str = "") -> Reply:
    given, season, hidden, dice = request.given, request.season, request.hidden, DiceSource(*request.dice)
    reading = await services.seat_to_save(caller)
    new = await _with_new_land(reading, await _saved_or_new(reading, request.name), request, dice)
    async with services.edit(caller, starts=True, once=once) as seat:
        before = await _saved_or_new(seat, request.name)
        if new and (before.id != new.id or await map_store.has_been_walked(seat.scope, before)):
            raise UserError(f"{before} was changed just now, so nothing was saved. Send yours again.")
        region = replace(
            replace(before, ratings=new.ratings, land=new.land, recipe=new.recipe) if new else before,
            season=season or before.season,
            hidden=before.hidden if hidden is None else hidden,
            climate_given=before.climate_given or "climate" in given,
        )
        if region.system and region.hidden != before.hidden:
            raise UserError(f"{region} is a world, and is hidden with its system. Use `/system edit hidden`.")
        if not region.id:
            region = await store.ensure_saved(seat.scope, region, dice)
            if not region.system:
                await land.sight_from(seat, region, ENTRANCE)
        elif new:
            await land.lay_out_anew(seat, before, region, dice)
            await _change(seat, before, region, {})
            await store.reread_week(seat.scope, region, from_day=region.today)
        elif dice.scripted:
            raise UserError(
                f"{region} is saved, so nothing is rolled here. Give `seed` or `rolls` to `/weather`."
            )
        else:
            await _change(seat, before, region, given)
        card = await show(seat, ids.RegionCard(region.id), private=True, hidden=region.hidden)
        if not (region.system or region.land == "imported" or (await seat.party()).is_in(region)):
            card = card.with_buttons(button("Place the party here", ids.EnterRegion(region.id)))
        ratings = "" if region.hidden else text.ratings((await store.get(seat.scope, region.id)).ratings)
        rates_one_hex = given and not new and region.recipe and not region.system
        notes = small(ratings, dice.origin, await _only_this_hex(seat, region) if rates_one_hex else "")
        done = seat.log(f"{'Changed' if before.id else 'Added'} the region {region}")
        return done.reply(notes, showing=card)


async def list_regions(services: Services, caller: Caller) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    camps = labelled(
        (party.region and party.region.id, party) for party in await parties.everyone(seat.scope)
    )
    rows = [
        lines(
            dotted(
                f"**{region}**",
                f"{region.season_on(region.today)}{'' if region.season == 'auto' else ' (set)'}",
                "hidden" if region.hidden else "",
                escape(are_here(camps.get(region.id))),
            ),
            small(text.ratings(region.ratings)),
        )
        for region in await store.regions(seat.scope)
    ]
    return Reply(
        lines(*(rows or ["No regions yet. Make one with `/region set`."]), small(seat.where)), private=True
    )


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    region = await lookup.region(seat, typed)
    if not region.id:
        raise UserError(f"{region} is a system with no weather saved. `/system delete` deletes systems.")
    question = f"Delete the region {region}, with its map and its weather?"
    return ask(question, "Delete", ids.DeleteRegion(region.id))


@router.click(ids.DeleteRegion, heavy=True)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteRegion) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        region = await store.get(seat.scope, click.region_id)
        await store.delete(seat.scope, region)
        return seat.log(f"Deleted the region {region}").reply().replacing()
