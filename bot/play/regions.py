"""/region: a GM's saved regions."""

from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import clean_name
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.views import ask, show
from bot.reply import Caller, Reply, custom_id, lines, small
from bot.wilderness import store, text
from bot.wilderness.rules import roll_ratings
from bot.wilderness.store import Region
from bot.wilderness.weather import Season, roll_week


async def throw_week(seat: Seat, region: Region, dice: DiceSource) -> None:
    """Throw the week that holds the region's today. Days that have passed stay."""
    days = roll_week(dice, region.sky, region.today)
    await store.save_days(seat.atlas, region, [day for day in days if day.number >= region.today])
    await seat.sql.update("regions", region.id, origin=dice.origin, throws=dice.finish())


async def ensure_saved(seat: Seat, region: Region, dice: DiceSource | None = None) -> Region:
    if region.id:
        return region
    region = await store.add(seat.atlas, region)
    await throw_week(seat, region, dice or DiceSource())
    return region


async def set_ratings(seat: Seat, region: Region, *, from_day: int) -> None:
    """Save the ratings and season, and read this week's throws against them from a day on."""
    await seat.sql.update("regions", region.id, season=region.season, **vars(region.ratings))
    days = await store.week(seat.atlas, region)
    await store.save_days(
        seat.atlas, region, [day.under(region.sky) for day in days if day.number >= from_day]
    )


async def set_region(
    game: Game, caller: Caller, typed: str, given: dict[str, int], season: Season | None, dice: DiceSource
) -> Reply:
    async with game.edit(caller, starts=True) as seat:
        region = await store.find(seat.atlas, typed) or Region(clean_name(typed), roll_ratings(dice, given))
        region = replace(region, ratings=region.ratings.overlaid(given), season=season or region.season)
        summary = f"{'Changed' if region.id else 'Added'} the region {region}"
        if not region.id:
            region = await ensure_saved(seat, region, dice)
        elif dice.scripted:
            raise UserError(
                f"{region} is saved, so nothing is rolled here. Give `seed` or `rolls` to `/weather`."
            )
        else:
            await set_ratings(seat, region, from_day=region.today)
        return seat.done(
            summary, showing=await show(seat, "region", region.id, private=True, hidden=region.hidden)
        )


async def list_regions(game: Game, caller: Caller) -> Reply:
    seat = await game.seat(caller)
    seat.require_gm()
    rows = [
        f"**{region}** · day {region.today}, {region.season}{' · hidden' * region.hidden}\n"
        + small(text.ratings(region.ratings))
        for region in await store.regions(seat.atlas)
    ]
    return Reply(
        lines(*(rows or ["No regions yet. Make one with `/region set`."]), small(seat.where)), private=True
    )


async def delete(game: Game, caller: Caller, typed: str) -> Reply:
    seat = await game.seat(caller)
    seat.require_gm()
    region = await lookup.region(seat, typed)
    if not region.id:
        raise UserError(f"{region} is a system with no weather saved. `/system delete` deletes systems.")
    question = f"Delete the region {region}, with its calendar and its trail?"
    return ask(question, "Delete", custom_id("delete-region", region.id))


@action("delete-region")
async def confirm_delete(game: Game, caller: Caller, region_id: int) -> Reply:
    async with game.edit(caller, once=caller.click) as seat:
        region = await store.get(seat.atlas, region_id)
        await seat.sql.delete("regions", region.id)
        return replace(seat.done(f"Deleted the region {region}"), in_place=True)
