"""/campaign set: its game and its calendar."""

from dataclasses import replace

from bot.calendars import custom_form
from bot.calendars.custom_form import Texts
from bot.calendars.model import CalendarName
from bot.calendars.months import Custom
from bot.campaign import clock, store
from bot.campaign.games import GAMES, GameName
from bot.errors import UserError
from bot.navmap import store as navmaps
from bot.navmap.facilities import own_list
from bot.plain import counted, escape, listed
from bot.play.core import forms, ids
from bot.play.core.answers import Answers, one_of
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.reply import Caller, Form, Reply, TextField
from bot.storage.payload import Payload

router = Router()


class Settings(Payload, kind="settings", command="/campaign set"):
    """What `/campaign set` was given. It waits here while the calendar's form is open."""

    game: GameName | None = None
    calendar: CalendarName | None = None
    facilities: str | None = None


def warning_for(services: Services, game: GameName) -> str:
    """Warn of a game whose commands the host has left out. Empty for any other."""
    if services.offers_game(game):
        return ""
    return (
        f"⚠️ Whoever hosts this bot has left out the commands for {GAMES[game].title}. "
        "Ask them to add those, or choose another `game` with `/campaign set`."
    )


async def _set(seat: EditSeat, asked: Settings, own: Custom | None = None) -> Reply:
    campaign, changed = seat.require_gm(), []
    if asked.game:
        campaign = await store.set_game(seat.sql, campaign, asked.game)
        changed.append(f"the game to {GAMES[asked.game].title}")
    if own:
        await clock.set_custom(seat.sql, campaign.id, own)
        changed.append(f"a calendar of {counted(own.length, 'day')} to a year")
    elif asked.calendar:
        await clock.set_calendar(seat.sql, campaign.id, asked.calendar)
        changed.append(f"the calendar to `{asked.calendar}`")
    if asked.facilities:
        await navmaps.set_facilities(
            seat.scope, None if asked.facilities.strip() == "-" else own_list(asked.facilities)
        )
        rolled = escape(", ".join(await navmaps.facilities(seat.scope))) or "none"
        changed.append(f"the facilities that are rolled to {rolled}")
    today = f"Today is {(await seat.today()).with_weekday}. `/date set:` renames it."
    done = replace(seat, campaign=campaign).log(f"Set {listed(changed)}")
    return done.reply(
        today if asked.game or asked.calendar else "",
        warning_for(seat.services, asked.game) if asked.game else "",
    )


async def _calendar_form(seat: Seat, request_id: str) -> Form:
    own = await clock.last_custom(seat.scope)
    texts = custom_form.written(own, (await seat.today()).date) if own else Texts("", "", "")
    return form(
        "Your calendar (it has no leap years)",
        ids.CalendarLines(request_id),
        TextField("months", "Months, one to a line: Thaw 30 spring", texts.months, 3000),
        TextField("weekdays", "Weekdays, if any, with commas between", texts.weekdays, 1000),
        TextField("today", "Today's date, like 3 Thaw 1492", texts.date),
    )


async def set_campaign(services: Services, caller: Caller, asked: Settings) -> Reply:
    if asked == Settings():
        raise UserError(
            "Give a `game`, a `calendar` or `facilities`. `/campaign show` says what they are now."
        )
    if asked.calendar == "custom":
        seat = await services.seat_to_save(caller)
        return await forms.open_form(
            seat, await _calendar_form(seat, (await seat.keep(asked, secret=True)).id)
        )
    async with services.edit(caller, starts=True, play=True) as editing:
        return await _set(editing, asked)


@router.submit(ids.CalendarLines)
async def set_custom(services: Services, caller: Caller, sent: ids.CalendarLines, answers: Answers) -> Reply:
    async with services.edit(caller, starts=True, play=True) as seat:
        asked = (await seat.result(Settings, sent.request_id)).data
        answers, news = up_to_date(answers, await _calendar_form(seat, sent.request_id))
        texts = Texts(*map(answers.text, ("months", "weekdays", "today")))
        own = custom_form.read(texts, (await seat.today()).date)
        return (await _set(seat, asked, own)).with_text(after=news)


@router.click(ids.PlayAs)
async def play_as(services: Services, caller: Caller, click: ids.PlayAs) -> Reply:
    (await services.seat(caller)).require_gm()
    return await set_campaign(services, caller, Settings(one_of(click.game, GAMES)))
