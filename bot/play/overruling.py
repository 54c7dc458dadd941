"""The form with which a GM overrules a day's weather."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import cast, get_args

from bot.errors import UserError
from bot.plain import fold, quote
from bot.play.buttons import action
from bot.play.game import Game
from bot.play.views import show_in_place
from bot.reply import Button, Caller, Field, Form, Reply, custom_id
from bot.wilderness import store
from bot.wilderness.store import Region
from bot.wilderness.weather import Day, Fall, week_of


def overrule_button(region: Region) -> Button:
    return Button("Overrule a day", custom_id("overrule", region.id))


@action("overrule")
async def open_overrule(game: Game, caller: Caller, region_id: int) -> Reply:
    seat = (await game.seat(caller)).gms
    region = await store.get(seat.atlas, region_id)
    (today,) = (day for day in await store.week(seat.atlas, region) if day.number == region.today)
    fields = (
        Field("day", f"Day ({region.today} to {week_of(region.today)[-1]})", str(region.today), 5),
        Field("weather", "Dry, rain, sleet or snow; add fog", today.fall + " fog" * bool(today.fog), 30),
        Field("climate", "Climate, from 0 (hot) to 9 (cold)", str(today.climate), 1),
    )
    return Reply(form=Form("Overrule a day", custom_id("overrule-day", region.id), fields), private=True)


def _overruled(days: list[Day], fields: Mapping[str, str]) -> Day:
    number, climate = fields.get("day", "").strip(), fields.get("climate", "").strip()
    day = next((day for day in days if str(day.number) == number), None)
    if day is None:
        raise UserError(
            f"{quote(number)} is not a day left in this week. Give {days[0].number} to {days[-1].number}."
        )
    words = set(re.findall(r"\w+", fold(fields.get("weather", "")))) - {"and", "morning"}
    falls = words - {"fog"}
    if len(falls) > 1 or not falls <= set(get_args(Fall)):
        raise UserError(
            "Write one of `dry`, `rain`, `sleet` and `snow`, with `fog` if there is any: `rain fog`."
        )
    if not re.fullmatch("[0-9]?", climate):
        raise UserError(f"{quote(climate)} is not a climate. Give a whole number from 0 to 9.")
    fall = cast(Fall, next(iter(falls), "dry"))
    return replace(day, fall=fall, fog="fog" in words, climate=int(climate or day.climate), overruled=True)


@action("overrule-day", heavy=True, form=True)
async def overrule(game: Game, caller: Caller, region_id: int, *, fields: Mapping[str, str]) -> Reply:
    async with game.edit(caller) as seat:
        region = await store.get(seat.atlas, region_id)
        day = _overruled(
            [day for day in await store.week(seat.atlas, region) if day.number >= region.today], fields
        )
        await store.save_days(seat.atlas, region, [day])
        reply = await show_in_place(seat, 1, "region", region.id)
        return seat.done(f"Overruled day {day.number} in {region}", showing=reply)
