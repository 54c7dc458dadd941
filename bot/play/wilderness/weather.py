"""/weather, and a region's days."""

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.play.core import ids, lookup, whereabouts
from bot.play.core.days import Cause, log_days, pass_days
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.text_results import SECRET_THROWS, list_throws
from bot.play.core.views import ask, show, show_in_place
from bot.play.wilderness.card import no_weather
from bot.play.wilderness.unsaved_week import Where, roll_unsaved
from bot.reply import Caller, Reply, lines, small
from bot.storage.payload import Payload
from bot.wilderness import day_store, store, text
from bot.wilderness.rules import assume
from bot.wilderness.weather import Sky
from bot.wilderness.weather_text import week_shifts

router = Router()


class RethrowRequest(Payload, kind="week"):
    seed: str | None
    rolls: str | None


async def weather(
    services: Services,
    caller: Caller,
    typed: str | None,
    given: dict[str, int],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    if typed and given:
        raise UserError(
            "A region has its own ratings. Leave these out, or have a GM change them with `/region set`."
        )
    region = (
        None if given else await (lookup.region(seat, typed) if typed else whereabouts.party_region(seat))
    )
    if region is None:
        ratings = assume(given)
        where = Where(text.country(ratings).capitalize(), Sky(ratings))
        return await roll_unsaved(seat, where, dice, secret=secret)
    hidden = region.hidden  # as it was asked for, which may have been by the name of a hidden base
    if not region.id and region.airless:
        return Reply(lines(no_weather(region), small(seat.where)), private=secret or region.hidden)
    if not (region.id or dice.scripted) and (seat.is_gm or region == await whereabouts.party_region(seat)):
        async with services.write(caller) as writing:
            region = await store.with_weather(writing.scope, await store.read_again(writing.scope, region))
    if not region.id and not seat.is_gm:
        note = "Unsaved: a GM's `/weather` starts the calendar here"
        where = Where(region.name, region.sky(1), note, region.system_ids)
        return await roll_unsaved(seat, where, dice, secret=secret)
    if not dice.scripted:
        return await show(seat, ids.RegionCard(region.id), private=secret, hidden=hidden)
    seat.require_gm()
    if region.id:
        request = await seat.keep(RethrowRequest(dice.seed, dice.rolls), secret=True)
        question = f"This week in {region} is already thrown. Throw it again with your dice, from today on?"
        return ask(question, "Roll again", ids.RethrowWeek(region.id, request.id))
    async with services.edit(caller, play=True) as editing:
        region = await store.ensure_saved(editing.scope, await store.read_again(editing.scope, region), dice)
        editing.log(f"Started the weather in {region}")
        card = await show(editing, ids.RegionCard(region.id), private=True, hidden=region.hidden)
        return card.with_text(after=small(dice.origin))


@router.click(ids.WeatherHere, heavy=True)
async def weather_here(services: Services, caller: Caller, click: ids.WeatherHere) -> Reply:
    await (await services.seat(caller)).players.require_here()
    return await weather(services, caller, None, {}, DiceSource(), secret=caller.in_private)


@router.click(ids.RethrowWeek, heavy=True)
async def rethrow(services: Services, caller: Caller, click: ids.RethrowWeek) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        region = await store.catch_up(seat.scope, click.region_id)
        request = (await seat.result(RethrowRequest, click.request_id)).data
        dice = DiceSource(request.seed, request.rolls)
        await day_store.throw_week(seat.scope, region, dice, await day_store.fixed(seat.scope, region))
        card = await show(seat, ids.RegionCard(region.id), private=True, hidden=region.hidden)
        done = seat.log(f"Threw the week's weather in {region} again")
        return done.reply(small(dice.origin), showing=card).replacing()


@router.click(ids.WeekRolls)
async def week_rolls(services: Services, caller: Caller, click: ids.WeekRolls) -> Reply:
    seat = await services.seat(caller)
    async with seat.in_region_today(click.region_id) as (reading, region):
        if not seat.is_gm:
            raise UserError(SECRET_THROWS.format("a GM"))
        today = await day_store.today(reading.scope, region)
        log = await day_store.throws(reading.scope, region)
    kept = lines(region.origin, log)
    if log and f"Day {region.today}, " not in log:
        kept = "Another week has been thrown here since, and only its throws are kept."
    return list_throws(lines(text.ratings(region.ratings), week_shifts(today), kept))


@router.click(ids.NextDay, heavy=True)
async def next_day(services: Services, caller: Caller, click: ids.NextDay) -> Reply:
    async with services.edit(caller, play=True) as seat:
        region = await store.get(seat.scope, click.region_id)
        if region.today != click.shown:
            raise UserError(f"It is already {region.clock}. `/weather` shows today's card.")
        news = await pass_days(seat, 1, Cause.NEXT_DAY, watching=region)
        await log_days(seat, 1)
        return await news.on(seat, await show_in_place(seat, ids.RegionCard(region.id), gm=click.gm))
