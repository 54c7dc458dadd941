"""The form with which a GM overrules a day's weather."""

import re
from dataclasses import replace
from typing import cast, get_args

from bot.errors import UserError
from bot.plain import escape, fold, one_line, quote, shorten
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import StaleFormError
from bot.play.core.views import show_in_place
from bot.reply import Caller, Form, Reply, TextField
from bot.wilderness import day_store, store
from bot.wilderness.model import Region
from bot.wilderness.weather import MAX_WORDS, Day, Fall, week_of
from bot.wilderness.weather_text import AMOUNTS, conditions, degrees

_LONGEST_LABEL = 45  # characters, in Discord

router = Router()


def _form(region: Region, today: Day) -> Form:
    weather = today.words or (f"{today.fall} fog" if today.fog else today.fall)
    first, last = region.day_name(region.today), region.day_name(week_of(region.today)[-1])
    return form(
        "Overrule a day",
        ids.OverruleDay(region.id),
        TextField("day", shorten(f"{first} to {last}", _LONGEST_LABEL), first, 60),
        TextField("weather", "Dry, rain, sleet, snow, fog or any words", weather, MAX_WORDS),
        TextField("climate", "Climate, from 0 (hot) to 9 (cold)", str(today.climate), 1),
    )


async def _days_left(seat: Seat, region: Region) -> list[Day]:
    return [day for day in await day_store.week(seat.scope, region) if day.number >= region.today]


def _forecast(days: list[Day]) -> dict[str, str | bool]:
    """Each day's weather in words, by its number. The form can change any of them."""
    return {str(day.number): f"{conditions(day)}, {degrees(day)}" for day in days}


@router.click(ids.Overrule)
async def open_form(services: Services, caller: Caller, click: ids.Overrule) -> Reply:
    seat = (await services.seat(caller)).gms
    async with seat.in_region_today(click.region_id) as (reading, region):
        days = await _days_left(reading, region)
    opening = _form(region, days[0])
    return await forms.open_form(seat, opening, opening.values | _forecast(days))


def _check_unchanged(region: Region, days: list[Day], number: int, answers: Answers) -> None:
    """Refuse to overrule a day that changed while the form was open. *Try again* has what was typed."""
    forecast, saved = _forecast(days), answers.saved
    if saved is None or saved.get(str(number)) == forecast[str(number)]:
        return
    (day,) = (day for day in days if day.number == number)
    now = _form(region, day)
    fields = [
        field
        if field.key != "day" and answers.text(field.key) == saved.get(field.key)
        else answers.filled_in(field)
        for field in now.fields
    ]
    change = f"- **{region.day_name(number)}:** now {escape(str(forecast[str(number)]))}"
    raise StaleFormError([change], replace(now, fields=tuple(fields)), now.values | forecast)


def _overruled(region: Region, days: list[Day], answers: Answers) -> Day:
    typed = answers.text("day").strip()
    climate = answers.text("climate").strip()
    date = region.clock.calendar.read(typed, region.clock.date - 1, ahead=True)
    day = next((day for day in days if region.date(day.number) == date), None)
    if day is None:
        raise UserError(
            f"{quote(typed)} is not a day left in this week. Give {region.clock} to {region.day_name(days[-1].number)}."
        )
    if not re.fullmatch("[0-9]?", climate):
        raise UserError(f"{quote(climate)} is not a climate. Give a whole number from 0 to 9.")
    weather = one_line(answers.text("weather"))
    if len(weather) > MAX_WORDS:
        raise UserError(f"A day's weather takes at most {MAX_WORDS} characters. Put the rest in a `/note`.")
    words = set(re.findall(r"[^\s,.;&+]+", fold(weather))) - {"and", "morning", "a", "of"}
    falls, amounts = words - {"fog", *AMOUNTS}, words & set(AMOUNTS)
    own_words = len(falls) > 1 or not falls <= set(get_args(Fall)) or len(amounts) > len(falls - {"dry"})
    fall = "dry" if own_words else cast(Fall, next(iter(falls), "dry"))
    amount = AMOUNTS.index(amounts.pop()) if amounts else day.amount if fall == day.fall else 0
    day = day.overruled_to(fall, int(climate or day.climate), region.sky(day.number))
    return replace(
        day, amount=amount, fog="fog" in words and not own_words, words=weather if own_words else ""
    )


@router.submit(ids.OverruleDay, heavy=True)
async def overrule(services: Services, caller: Caller, sent: ids.OverruleDay, answers: Answers) -> Reply:
    async with services.edit(caller, play=True) as seat:
        region = await store.catch_up(seat.scope, sent.region_id)
        days_left = await _days_left(seat, region)
        day = _overruled(region, days_left, answers)
        if day.number in await day_store.seen_by_others(seat.scope, region):
            raise UserError(
                f"Another party has seen {region.day_name(day.number)} here, so its weather is fixed. Give another day."
            )
        _check_unchanged(region, days_left, day.number, answers)
        await day_store.save_days(seat.scope, region, [day])
        card = await show_in_place(seat, ids.RegionCard(region.id), gm=True)
        done = seat.log(f"Overruled the weather of {region.day_name(day.number)} in {region}")
        return done.reply(showing=card)
