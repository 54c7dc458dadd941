"""From the invite to play: "What do you play?", and *Roll a setting*."""

from dataclasses import replace

from bot.campaign import store as campaigns
from bot.campaign.games import GAMES, GameName, Traits
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import counted, fold, listed
from bot.play.core import blank_campaign, ids, land
from bot.play.core.answers import one_of
from bot.play.core.controls import button, menu
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.play.help.topics import Topic, first_steps, topic_page, topics_menu, topics_of
from bot.play.sectors import edit as sectors
from bot.play.sectors.parts import systems_in
from bot.play.travel import overland
from bot.play.travel.trip import place_party
from bot.reply import Caller, MenuOption, Reply, lines
from bot.starmap import edits
from bot.starmap.model import Secrecy
from bot.starmap.names import new_name
from bot.tables import attachments
from bot.tables.attachments import EVENTS, Chance, Site
from bot.tables.built_in import BUILT_IN
from bot.wilderness import store as regions
from bot.wilderness.ground import ENTRANCE
from bot.wilderness.model import Region
from bot.wilderness.rules import roll_ratings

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


async def _check_blank(seat: Seat) -> None:
    seat.require_gm()
    if not await blank_campaign.is_blank(seat):
        raise UserError(
            f"**{seat.campaign}** already has its setting. `/party` shows where you are, and `/help` what is next."
        )


async def _attach(seat: EditSeat, traits: Traits) -> str:
    """Attach the game's built-in tables, and say which they are."""
    for each in traits.attached:
        table = BUILT_IN[fold(each.table)].table
        await attachments.attach(
            seat.scope, table, one_of(each.on, EVENTS), Site(), Chance.parse(each.chance)
        )
    names = listed([f"**{name}**" for name in dict.fromkeys(each.table for each in traits.attached)])
    return f"{names} will be rolled for you as you play. `/table list` says when."


@router.click(ids.RollSetting, heavy=True)
async def roll_setting(services: Services, caller: Caller, click: ids.RollSetting) -> Reply:
    """Roll a blank campaign's first sector or region, and put the party there.

    The table is shown the place where it starts, and the GM the rest.
    """
    reading, dice = await services.seat(caller), DiceSource()
    await _check_blank(reading)
    name, traits = new_name(dice.ours, set()), reading.traits
    if not traits.in_space or (reading.game == "mixed" and not services.offers("sector")):
        return await _roll_region(services, caller, name, dice)
    options = sectors.SectorOptions(size=traits.setting_size)
    rolled = await sectors.roll(reading, options, dice)
    async with services.edit(caller) as seat:
        await _check_blank(seat)
        sector = await sectors.save(
            seat, name, rolled, dice, Secrecy(unexplored=traits.explored_within is not None)
        )
        attached = await _attach(seat, traits)
        (capital,) = await seat.starmap.capitals(sector.id)
        if traits.explored_within is not None and capital.hex:
            near = await systems_in(seat, sector, set(capital.hex.within(traits.explored_within)))
            await edits.reveal_systems(seat.scope, near)
        report = await place_party(seat, capital, private=False)
        done = seat.log(f"Rolled the sector {sector}, with {counted(len(rolled.systems), traits.noun)}")
    arrival = await report.reply()
    told = done.reply(attached, "`/travel` moves the party, and `/party` is the table's home.")
    if arrival.aside:
        told = replace(arrival.aside.with_buttons(*told.buttons), text=lines(told.text, arrival.aside.text))
    return replace(arrival, aside=told)


async def _roll_region(services: Services, caller: Caller, name: str, dice: DiceSource) -> Reply:
    region = Region(name, roll_ratings(dice, {})).with_new_land(dice)
    await land.land_of(await services.seat(caller), region)
    async with services.edit(caller) as seat:
        await _check_blank(seat)
        region = await regions.ensure_saved(seat.scope, region, dice)
        await land.sight_from(seat, region, ENTRANCE)
        attached = await _attach(seat, GAMES["hexcrawl"])
        card = await overland.enter_region(seat, region)
        done = seat.log(f"Rolled the region {region}")
    return replace(
        card, aside=done.reply(attached, "Tap a direction for each hex, and *Next day* to make camp.")
    )
