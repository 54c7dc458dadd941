"""/date."""

from bot.calendars.model import YEAR
from bot.campaign import clock
from bot.campaign.clock import Clock
from bot.errors import UserError, check_range
from bot.plain import counted, escape
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.days import Cause, log_days, pass_days, tallies_and_due, with_catch_up
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import show, show_in_place
from bot.reply import Caller, Reply, dotted, lines, small

MAX_ADVANCE = 10 * YEAR

router = Router()


async def date(services: Services, caller: Caller, advance: int | None, typed: str | None) -> Reply:
    if advance is not None and typed is not None:
        raise UserError("Give `advance` to pass days, or `set` to rename today, but not both.")
    if typed is not None:
        return await _rename_today(services, caller, typed)
    if advance is None:
        return await show(await services.seat(caller), ids.DateCard())
    check_range("`advance`", advance, 1, MAX_ADVANCE)
    async with services.edit(caller, play=True) as seat:
        return await _advance(seat, advance)


async def _advance(seat: EditSeat, days: int) -> Reply:
    news = await pass_days(seat, days, Cause.ADVANCE)
    await log_days(seat, days)
    card = await news.on(seat, await show(seat, ids.DateCard()))
    return card.with_text(f"{counted(days, 'day')} passed.")


async def _rename_today(services: Services, caller: Caller, typed: str) -> Reply:
    async with services.edit(caller, starts=True, play=True) as seat:
        before = await seat.today()
        await clock.rename_today(seat.scope, before.calendar.read(typed, before.date))
        others = "Every party's date moved as far." if (await seat.party()).one_of_several else ""
        return seat.log(f"Renamed today from {before} to {await seat.today()}").reply(
            "No days passed.", others
        )


@router.view(ids.DateCard)
async def date_view(seat: Seat, view: ids.DateCard) -> Reply:
    seat.require_campaign()
    today, party = await seat.today(), await seat.party()
    season = today.season.capitalize() if "Weather" in seat.traits.offers else ""
    card = Reply(
        lines(
            f"## {dotted(today.with_weekday, escape(party.label))}",
            await tallies_and_due(seat),
            small(season, seat.where),
        ),
        (button("Next day", ids.NextDate(today.day), "primary"),),
    )
    return await with_catch_up(seat, card)


async def _still_on(seat: Seat, day: int) -> Clock:
    """Read the party's clock, and refuse a card that was drawn for another day."""
    if (today := await seat.today()).day != day:
        raise UserError(f"It is already {today}. `/date` shows today.")
    return today


@router.click(ids.NextDate)
async def next_day(services: Services, caller: Caller, click: ids.NextDate) -> Reply:
    async with services.edit(caller, play=True) as seat:
        await _still_on(seat, click.shown)
        news = await pass_days(seat, 1, Cause.NEXT_DAY)
        await log_days(seat, 1)
        return await news.on(seat, await show_in_place(seat, ids.DateCard(), gm=False))


@router.click(ids.CatchUp)
async def catch_up(services: Services, caller: Caller, click: ids.CatchUp) -> Reply:
    async with services.edit(caller, play=True) as seat:
        if not (behind := (await _still_on(seat, click.shown)).behind):
            raise UserError("No other party is ahead any more, so no days passed. `/date` shows today.")
        return await _advance(seat, behind)
