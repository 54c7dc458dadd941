"""*Roll a setting*: a blank campaign's first sector or region."""

from dataclasses import replace

from bot.campaign.games import GAMES, Traits
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import counted, fold, listed
from bot.play.core import blank_campaign, ids, land
from bot.play.core.answers import one_of
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.sectors import create as sectors
from bot.play.sectors.parts import systems_in
from bot.play.travel import overland
from bot.play.travel.trip import place_party
from bot.reply import Caller, Reply, lines
from bot.starmap import edits
from bot.starmap.model import Secrecy, Sector, System
from bot.starmap.names import new_name
from bot.tables import attachments
from bot.tables.attachments import EVENTS, Chance, Site
from bot.tables.built_in import BUILT_IN
from bot.wilderness import store as regions
from bot.wilderness.ground import ENTRANCE
from bot.wilderness.model import Region
from bot.wilderness.rules import roll_ratings

router = Router()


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


async def _on_a_main(seat: Seat, sector: Sector, capital: System) -> System:
    """The capital or, if a jump-1 ship could never leave it, the best port that has a neighbour."""
    places = await seat.starmap.ids_by_hex(sector.id)
    linked = [places[place] for place in places if sum(near in places for near in place.within(1)) > 1]
    if capital.id in linked or not linked:
        return capital
    return min((await seat.starmap.systems(linked)).values(), key=lambda system: system.world.uwp)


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
        start = await _on_a_main(seat, sector, capital) if seat.game == "traveller" else capital
        report = await place_party(seat, start, private=False)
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
