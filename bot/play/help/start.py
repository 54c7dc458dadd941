"""From the invite to play: the first page of /help, and its "What do you play?"."""

from dataclasses import replace

from bot.campaign import store as campaigns
from bot.campaign.games import GAMES, GameName
from bot.errors import UserError
from bot.play.core import blank_campaign, ids
from bot.play.core.answers import one_of
from bot.play.core.controls import button, menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.play.help.topics import Topic, first_steps, topic_page, topics_menu, topics_of
from bot.reply import Caller, MenuOption, Reply

_QUESTION = "What do you play?"
# These need no campaign, so their answer is only a page of help.
_UNSAVED: dict[Topic, str] = {"dice": "Just dice", "hyperspace": "Babylon 5 Wars"}

router = Router()


async def help_page(services: Services, caller: Caller, topic: Topic | None) -> Reply:
    seat = await services.seat(caller)
    if services.command_set == "dice":
        topic = topic or "dice"
    return topic_page(seat, topic) if topic else await _first_page(seat)


def _games(services: Services) -> dict[str, str]:
    """The answers to "What do you play?" that the host's commands allow, with their titles."""
    played = {
        str(name): traits.title
        for name, traits in GAMES.items()
        if name != "mixed" and services.offers_game(name)
    }
    unsaved = {
        str(name): title for name, title in _UNSAVED.items() if name in topics_of(services.command_set)
    }
    return played | unsaved | {"mixed": GAMES["mixed"].title}


def _first_steps(services: Services, played: GameName) -> Reply:
    return Reply(first_steps(played, services), menus=(topics_menu(played, services),), private=True)


async def _first_page(seat: Seat) -> Reply:
    reply = _first_steps(seat.services, seat.game)
    if seat.campaign is None or (seat.is_gm and seat.game == "mixed"):
        options = [MenuOption(title, name) for name, title in _games(seat.services).items()]
        reply = replace(reply, menus=(menu(_QUESTION, ids.ChooseGame(), options), *reply.menus))
        reply = reply.with_text(after=f"**{_QUESTION}** Choose below, and I'll set the table.")
    if await blank_campaign.may_roll_a_setting(seat):
        reply = reply.with_buttons(button("Roll a setting", ids.RollSetting(), "primary"))
    return reply


@router.choose(ids.ChooseGame)
async def choose_game(services: Services, caller: Caller, choice: ids.ChooseGame, value: str) -> Reply:
    seat = await services.seat(caller)
    if value in _UNSAVED:
        return topic_page(seat, one_of(value, _UNSAVED)).replacing()
    name = one_of(value, GAMES)
    if caller.server_id is None or (seat.campaign and not seat.is_gm):
        return _first_steps(services, name).replacing()
    if seat.campaign is None and not caller.manages_server:
        question = (
            f"Will you run {GAMES[name].title if name != 'mixed' else 'a game'} in this channel? "
            "That starts a campaign here, with you as its GM. A player needs none: `/help` has the dice."
        )
        return ask(question, "Start a campaign", ids.StartCampaign(name)).replacing()
    return await _first_page_of(services, caller, name)


@router.click(ids.StartCampaign)
async def start_campaign(services: Services, caller: Caller, click: ids.StartCampaign) -> Reply:
    if campaign := (await services.seat(caller)).campaign:
        raise UserError(
            f"This channel already has the campaign **{campaign}**. `/campaign show` names its GMs."
        )
    return await _first_page_of(services, caller, one_of(click.game, GAMES))


async def _first_page_of(services: Services, caller: Caller, name: GameName) -> Reply:
    notice = await _start_or_set_game(services, caller, name)
    return (await _first_page(await services.seat(caller))).with_text(notice).replacing()


async def _start_or_set_game(services: Services, caller: Caller, name: GameName) -> str:
    """Start this channel's campaign, or change its game. Says which."""
    async with services.write(caller) as writing:
        if writing.campaign is None:
            return (await writing.start_campaign(name)).notice
        campaign = writing.require_gm()
        async with writing.editing(play=True) as seat:
            await campaigns.set_game(seat.sql, campaign, name)
            return f"{seat.log(f'Set the game to {GAMES[name].title}').edit.summary}."
