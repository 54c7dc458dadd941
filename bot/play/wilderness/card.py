"""A region's card: the hex that was reached, today's weather, and the six ways on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party import store as parties
from bot.party.place import InHex, InRegion
from bot.plain import counted, escape
from bot.play.core import ids, place_notes
from bot.play.core.controls import button, with_more
from bot.play.core.days import tallies_and_due, with_catch_up
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.sites import tables_at
from bot.play.core.table_rolls import roll_for_the_ground
from bot.play.core.views import gm_view, link_to
from bot.reply import Button, Caller, Picture, Reply, dotted, heading, lines, small
from bot.tables.store import Shelf
from bot.wilderness import charts, day_store, map_store, text
from bot.wilderness import store as regions
from bot.wilderness.charts import RegionChart
from bot.wilderness.ground import COMPASS, Compass
from bot.wilderness.map_store import AroundHere
from bot.wilderness.model import Region
from bot.wilderness.weather import Day
from bot.wilderness.weather_text import day_line

_TRAIL_SHOWN = 5

router = Router()


def no_weather(region: Region) -> str:
    return f"{region} has no weather: it has next to no atmosphere."


def _today(region: Region, days: Sequence[Day], steps: int) -> str:
    walked = f"{counted(steps, 'step')} today" if steps else ""
    if region.airless:
        return lines(dotted(str(region.clock), walked), no_weather(region))
    (today,) = (day for day in days if day.number == region.today)
    return dotted(day_line(today, region.clock.with_weekday), region.season_or_air(region.today), walked)


async def _for_the_gm(seat: Seat, region: Region, days: Sequence[Day]) -> str:
    """Give tomorrow's weather and any day that was overruled, the trail and the ratings. The picture has the week."""
    forecast = [
        dotted(
            day_line(day, f"Forecast for {region.day_name(day.number)}"), "overruled" if day.overruled else ""
        )
        for day in days
        if day.number == region.today + 1 or (day.overruled and day.number > region.today)
    ]
    steps = [
        f"{region.day_name(day)}: {', '.join(filter(None, found))}"
        for day, *found in await map_store.trail(seat.scope, region, _TRAIL_SHOWN)
    ]
    assumed = "Nothing gives its climate, so Temperate is assumed" if region.climate_assumed else ""
    return lines(
        *([] if region.airless else forecast),
        small(f"Trail, newest first. {'; '.join(steps)}") if steps else "",
        small(text.ratings(region.ratings), assumed),
    )


async def _hex_of(seat: Seat, region: Region) -> InHex:
    return InHex(region, (await map_store.here(seat.scope, region)).hex)


@router.click(ids.GroundEncounter)
async def encounter_on_a_world(services: Services, caller: Caller, click: ids.GroundEncounter) -> Reply:
    """Roll for the ground of a world, where a bare `/encounter` would check for ships."""
    seat = await services.seat(caller)
    place = await _hex_of(seat, await regions.get(seat.scope, click.region_id))
    if met := await roll_for_the_ground(seat, place, DiceSource(), secret=caller.in_private):
        return met
    raise UserError("No table that you can roll is attached to this ground. A GM can use `/table attach`.")


async def _has_tables(seat: Seat, place: InHex | None) -> bool:
    return bool((await tables_at(seat, Shelf(seat.scope), "explore", place)).tables)


async def _controls(seat: Seat, region: Region, last_step: int, *, landed: bool) -> Reply:
    """Make a card's buttons and its *More…* menu. Buttons go four to a row, so the first two rows make a compass."""
    gm, party = seat.secrets, await seat.party()

    def ways(*directions: Compass) -> list[Button]:
        return [
            button(way, ids.Step(gm, region.id, last_step, COMPASS.index(way)), "primary")
            for way in directions
        ]

    next_day = button("Next day", ids.NextDay(gm, region.id, shown=region.today))
    explore = button("Explore", ids.Explore(gm, region.id, last_step))
    rolls = [] if region.airless else [button("Show rolls", ids.WeekRolls(region.id))]
    own = gm_view(seat, ids.RegionCard(region.id))
    if gm and not region.airless:
        own = (button("Overrule a day", ids.Overrule(region.id)),)
    if not landed:
        return Reply(buttons=(next_day, explore, *own, *rolls))
    whole = button("Map", link_to(seat, ids.RegionMap(region.id)))
    buttons = [*ways("NW", "N", "NE"), next_day, *ways("SW", "S", "SE"), whole, *own]
    more = [button("Checks", ids.Checks(region.id)), explore]
    if gm and region.hex:
        more.append(button("Edit", ids.EditHex(region.id, str(region.hex))))
    if party.is_in(region):
        more.append(button("Logbook", ids.Show(ids.LogbookPage("", 0, own=False))))
        more.append(button("Recap", ids.ShowRecap()))
        if party.system:
            buttons.append(button("Ship", ids.Show(ids.PartyCard())))
        has_own_table = seat.traits.encounter_table and not party.system
        if has_own_table or await _has_tables(seat, party.ground):
            (more if party.system else buttons).append(button("Encounter", ids.EncounterHere()))
    elif region.system and await _has_tables(seat, await _hex_of(seat, region)):
        more.append(button("Encounter", ids.GroundEncounter(region.id)))
    return with_more(Reply(buttons=tuple(buttons)), *more, *rolls)


async def _picture(
    seat: Seat, region: Region, around: AroundHere | None, days: Sequence[Day]
) -> Picture | None:
    season, gm, week = region.season_or_air(region.today), seat.secrets, None
    if not region.airless:
        week = charts.week_chart(f"{region.name}, {season}", days, region.today, region.day_name, gm_view=gm)
    if around is None:
        return charts.week_picture(week) if week else None
    chart = RegionChart(
        title=region.name,
        note=dotted(str(region.clock), season),
        area=around.area,
        hexes=around.hexes,
        here=around.here.hex,
        parties=await parties.flags_in(seat.scope, region),
        gm_view=gm,
        week=week if len(days) > 1 else None,
        goes_on=region.land != "imported",
    )
    return charts.region_picture(chart)


@router.view(ids.RegionCard)
async def region_view(seat: Seat, view: ids.RegionCard) -> Reply:
    async with seat.in_region_today(view.region_id) as (reading, region):
        return await _card(reading, region)


async def _card(seat: Seat, region: Region) -> Reply:
    gm, party = seat.secrets, await seat.party()
    days = await day_store.week(seat.scope, region)
    last_step = await map_store.last_step(seat.scope, region)
    # A world that nobody has explored is here for its weather, and so is an imported map that nobody has entered.
    landed = (last_step or not region.system) and not await map_store.awaits_entry(seat.scope, region)
    around = await map_store.around_here(seat.scope, region) if landed else None
    here = around.here if around else None
    title = dotted(
        str(region),
        escape(text.hex_label(here)) if here else "",
        escape(party.label) if party.is_on(region) else "",
    )
    body = lines(
        heading(title, gm_view=gm),
        text.hex_facts(here) if here else "",
        _today(region, days, await map_store.steps_today(seat.scope, region)),
        await tallies_and_due(seat) if party.is_in(region) else "",
        await place_notes.on_card(seat, *([InHex(region, here.hex)] if here else []), InRegion(region)),
        await _for_the_gm(seat, region, days) if gm else "",
        small(seat.where),
    )
    controls = await _controls(seat, region, last_step, landed=around is not None)
    picture = await _picture(seat, region, around, days)
    return await with_catch_up(seat, replace(controls, text=body, picture=picture))
