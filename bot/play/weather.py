"""/weather: a week from ratings, or a region's card for the day."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.dice.source import DiceSource
from bot.errors import UserError, check_range
from bot.plain import escape
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.overruling import overrule_button
from bot.play.regions import ensure_saved, throw_week
from bot.play.telling import SECRET_THROWS, list_throws, show_rolls
from bot.play.views import ask, gm_view, show, show_in_place, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.wilderness import store, text
from bot.wilderness.rules import assume
from bot.wilderness.store import Region
from bot.wilderness.weather import MAX_DAYS, Day, Sky, roll_week, week_of

_DAYS = TypeAdapter(list[Day])
_TRAIL_SHOWN = 10


async def weather(
    game: Game, caller: Caller, typed: str | None, given: dict[str, int], dice: DiceSource, *, secret: bool
) -> Reply:
    seat = await game.seat(caller)
    if typed and given:
        raise UserError(
            "A region has its own ratings. Leave these out, or have a GM change them with `/region set`."
        )
    if typed:
        region = await lookup.region(seat, typed)
    elif not given and (system := await lookup.here(seat)):
        region = await store.of_system(seat.atlas, system)
    else:
        return await _unsaved_week(seat, "Weather", Sky(assume(given)), text.assumed(given), dice, secret)
    if not region.id and region.airless:
        return Reply(lines(_airless(region), small(seat.where)), private=secret or region.hidden)
    if not region.id and not seat.is_gm:
        note = "Unsaved: a GM's `/weather` starts the calendar here"
        return await _unsaved_week(seat, region.name, region.sky, note, dice, secret)
    if region.id and not dice.scripted:
        return await show(seat, "region", region.id, private=secret, hidden=region.hidden)
    seat.require_gm()
    if region.id:
        wish = await seat.keep("week", {"seed": dice.seed, "rolls": dice.rolls}, secret=True)
        question = f"This week in {region} is already thrown. Throw it again with your dice, from day {region.today} on?"
        return ask(question, "Roll again", custom_id("rethrow-week", region.id, wish.id))
    async with game.edit(caller) as seat:
        assert region.system  # any other region was saved with its first week
        # Read again under the lock, in case another GM has just started it.
        region = await store.of_system(seat.atlas, await seat.atlas.system(region.system.id))
        region = await ensure_saved(seat, region, dice)
        seat.log(f"Started the weather in {region}")
        return await show(seat, "region", region.id, private=secret or dice.scripted, hidden=region.hidden)


@action("weather", heavy=True)
async def weather_here(game: Game, caller: Caller) -> Reply:
    await lookup.require_here((await game.seat(caller)).players)
    return await weather(game, caller, None, {}, DiceSource(), secret=caller.in_private)


@action("rethrow-week", heavy=True)
async def rethrow(game: Game, caller: Caller, region_id: int, wish_id: str) -> Reply:
    async with game.edit(caller, once=caller.click) as seat:
        region = await store.get(seat.atlas, region_id)
        await throw_week(seat, region, DiceSource(**(await seat.result(wish_id, "week")).data))
        reply = await show(seat, "region", region.id, private=True, hidden=region.hidden)
        return replace(seat.done(f"Threw the week's weather in {region} again", showing=reply), in_place=True)


async def _unsaved_week(seat: Seat, title: str, sky: Sky, note: str, dice: DiceSource, secret: bool) -> Reply:
    days = roll_week(dice, sky)
    about = lines(small(text.ratings(sky.ratings)), small(note, dice.origin))
    data = {"title": title, "days": _DAYS.dump_python(days, mode="json"), "about": about}
    result = await seat.keep("weather", data, dice.finish(), secret=secret)
    return await show(seat, "week", result.id, private=secret)


@view("week")
async def week_view(seat: Seat, result_id: str) -> Reply:
    result = await seat.result(result_id, "weather")
    title, days = result.data["title"], _DAYS.validate_python(result.data["days"])
    body = lines(f"## {escape(title)}: one week", *map(text.day_line, days), text.week_shifts(days[0]))
    return Reply(lines(body, result.data["about"]), show_rolls(result), text.week_picture(title, days, None))


def _airless(region: Region) -> str:
    return f"{region} has no weather: it has next to no atmosphere."


@view("region")
async def region_view(seat: Seat, region_id: int) -> Reply:
    region, gm = await store.get(seat.atlas, region_id), int(seat.secrets)
    footer = lines(small(text.ratings(region.ratings)), small(seat.where, region.origin))
    explore = custom_id("explore", gm, region.id, await store.last_locale(seat.atlas, region))
    checks = custom_id("checks", region.id)
    buttons = (Button("Explore", explore), Button("Checks", checks), *gm_view(seat, "region", region.id))
    trail = []
    if seat.secrets and (locales := await store.trail(seat.atlas, region, _TRAIL_SHOWN)):
        trail = [
            "**Trail, newest first**",
            *(f"Day {day}: {terrain}, {landmark}" for day, terrain, landmark in locales),
        ]
    if region.airless:
        return Reply(lines(_airless(region), *trail, footer), buttons)
    days = await store.week(seat.atlas, region)
    (today,) = (day for day in days if day.number == region.today)
    past = [f"day {day.number} {text.conditions(day)}" for day in days if day.number < region.today]
    ahead = [text.day_line(day) + " · overruled" * day.overruled for day in days if day.number > region.today]
    body = lines(
        f"## {region}{' (GM view)' * gm}",
        f"{text.day_line(today)} · {region.season}",
        small(f"Earlier this week: {'; '.join(past)}") if past else "",
        *(["**Forecast**", *ahead] if ahead else []),
        text.week_shifts(today) if gm else "",
        *trail,
        footer,
    )
    next_day = Button("Next day", custom_id("day", gm, region.id, region.today), "primary")
    overrule = [overrule_button(region)] * gm
    rolls = Button("Show rolls", custom_id("week-rolls", region.id))
    picture = text.week_picture(f"{region.name}, {region.season}", days, region.today)
    return Reply(body, (next_day, *buttons, *overrule, rolls), picture)


@action("week-rolls")
async def week_rolls(game: Game, caller: Caller, region_id: int) -> Reply:
    seat = await game.seat(caller)
    region = await store.get(seat.atlas, region_id)
    if not seat.is_gm:
        raise UserError(SECRET_THROWS.format("a GM"))
    return list_throws(await store.throws(seat.atlas, region))


@action("day", heavy=True)
async def next_day(game: Game, caller: Caller, gm: int, region_id: int, shown: int) -> Reply:
    async with game.write(caller) as seat:  # not an edit, so days passing push none out of the log
        seat.require_gm()
        region = await store.get(seat.atlas, region_id)
        if region.today != shown:
            raise UserError(f"It is already day {region.today} in {region}. `/weather` shows today's card.")
        region = replace(region, today=check_range("A region's day", shown + 1, 1, MAX_DAYS))
        await seat.sql.update("regions", region.id, today=region.today)
        if region.today == week_of(region.today)[0]:
            await throw_week(seat, region, DiceSource())
        return await show_in_place(seat, gm, "region", region.id)
