"""/campaign set: its game and its calendar."""

from dataclasses import replace

from bot.campaign import clock, store
from bot.campaign.calendars import Calendar
from bot.campaign.games import GAMES, GameName
from bot.errors import UserError
from bot.navmap import store as navmaps
from bot.navmap.facilities import own_list
from bot.plain import escape, listed
from bot.play.core import ids
from bot.play.core.answers import one_of
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.reply import Caller, Reply

router = Router()


def warning_for(services: Services, game: GameName) -> str:
    """Warn of a game whose commands the host has left out. Empty for any other."""
    if services.offers_game(game):
        return ""
    return (
        f"⚠️ Whoever hosts this bot has left out the commands for {GAMES[game].title}. "
        "Ask them to add those, or choose another `game` with `/campaign set`."
    )


async def set_campaign(
    services: Services,
    caller: Caller,
    name: GameName | None,
    calendar: Calendar | None,
    facilities: str | None = None,
) -> Reply:
    if name is None and calendar is None and facilities is None:
        raise UserError(
            "Give a `game`, a `calendar` or `facilities`. `/campaign show` says what they are now."
        )
    async with services.edit(caller, starts=True, play=True) as seat:
        campaign, changed = seat.require_gm(), []
        if name:
            campaign = await store.set_game(seat.sql, campaign, name)
            changed.append(f"the game to {GAMES[name].title}")
        if calendar:
            await clock.set_calendar(seat.sql, campaign.id, calendar)
            changed.append(f"the calendar to `{calendar}`")
        if facilities:
            names = None if facilities.strip() == "-" else own_list(facilities)
            await navmaps.set_facilities(seat.scope, names)
            rolled = escape(", ".join(await navmaps.facilities(seat.scope))) or "none"
            changed.append(f"the facilities that are rolled to {rolled}")
        today = await seat.today()
        return (
            replace(seat, campaign=campaign)
            .log(f"Set {listed(changed)}")
            .reply(
                f"Today is {today}. `/date set:` renames it." if name or calendar else "",
                warning_for(services, name) if name else "",
            )
        )


@router.click(ids.PlayAs)
async def play_as(services: Services, caller: Caller, click: ids.PlayAs) -> Reply:
    (await services.seat(caller)).require_gm()
    return await set_campaign(services, caller, one_of(click.game, GAMES), None)
