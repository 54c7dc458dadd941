"""/wilderness check and shift."""

from bot.dice.source import DiceSource
from bot.errors import check_range
from bot.plain import escape
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import text_result
from bot.play.wilderness.options import ratings_to_go_by, region_if_any
from bot.reply import Caller, Reply, lines, small
from bot.wilderness import day_store, map_store, rules, store, text
from bot.wilderness.model import Region
from bot.wilderness.rules import Check, CheckName, Column, Direction, Ratings, ShiftDice

_MOST_MODIFIER = 20
_THROWN_ANEW = ("dig", "custom")

router = Router()


async def answer(seat: Seat, region: Region | None, body: str, dice: DiceSource, secret: bool) -> Reply:
    """Answer with text that names its region, if it has one, and is as secret as that is."""
    if region is None:
        return await text_result(seat, body, secret=secret, dice=dice)
    return await text_result(
        seat,
        lines(body, small(str(region), seat.where)),
        secret=secret,
        dice=dice,
        hidden=region.hidden,
        about=region.system_ids,
        region_id=region.id,
    )


def _thrown(dice: DiceSource, check: Check) -> str:
    return text.check_line(check, rules.throw_check(dice, check))


async def _as_saved(
    seat: Seat, region: Region, what: CheckName, checks: list[Check], dice: DiceSource
) -> str:
    """The answers that the region's card would give."""
    async with seat.in_region_today(region.id) as (reading, region):
        here = await map_store.here(reading.scope, region)
        today = None if region.airless else await day_store.today(reading.scope, region)
    answers = [
        _thrown(dice, check) if name in _THROWN_ANEW else text.saved_check(check, name, here, today)
        for name, check in zip(rules.CHECKS if what == "all" else [what], checks, strict=True)
    ]
    return lines(*dict.fromkeys(answers), small(escape(text.hex_label(here)), text.ratings(region.ratings)))


async def check(
    services: Services,
    caller: Caller,
    what: CheckName,
    typed_region: str | None,
    given: dict[str, int],
    custom: tuple[Column | None, Direction | None],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    region = await region_if_any(seat, typed_region, given, dice)
    ratings = ratings_to_go_by(region, given)
    checks = rules.checks(what, ratings, *custom)
    if region and region.id and not (given or dice.scripted):
        body = await _as_saved(seat, region, what, checks, dice)
    else:
        assumed = "" if region else text.assumed(given)
        body = lines(*(_thrown(dice, each) for each in checks), small(text.ratings(ratings)), small(assumed))
    return await answer(seat, region, body, dice, secret)


@router.click(ids.Checks)
async def check_all(services: Services, caller: Caller, click: ids.Checks) -> Reply:
    seat, dice = await services.seat(caller), DiceSource()
    region = await store.get(seat.scope, click.region_id)
    body = await _as_saved(seat, region, "all", rules.checks("all", region.ratings, None, None), dice)
    return await answer(seat, region, body, dice, caller.in_private)


async def shift(
    services: Services,
    caller: Caller,
    column: Column,
    thrown: ShiftDice,
    modifier: int,
    typed_region: str | None,
    given: dict[str, int],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    check_range("`modifier`", modifier, -_MOST_MODIFIER, _MOST_MODIFIER)
    seat = await services.seat(caller)
    region = await region_if_any(seat, typed_region, given, dice)
    before = ratings_to_go_by(region, given)
    steps = dice.look_up(rules.SHIFT[thrown], f"{column} shift", modifier)
    after = before.shifted(column, steps)
    body = f"{column.capitalize()}: {text.shift(column, steps, bold=True)}"
    if steps and (region or column in given):
        body += f", to {text.rating(column, getattr(after, column))} in this spot"
    reply = await answer(seat, region, lines(body, small(dice.log[-1].partition(" →")[0])), dice, secret)
    if after.elevation == before.elevation:
        return reply
    return reply.with_buttons(button("Biome check", ids.BiomeCheck(after.biome, up=steps > 0), "primary"))


@router.click(ids.BiomeCheck)
async def biome_check(services: Services, caller: Caller, click: ids.BiomeCheck) -> Reply:
    """Throw whether the biome follows a shift of elevation."""
    before, dice = Ratings(biome=click.biome), DiceSource()
    asked = rules.check("biome-shift", before)
    throw = rules.throw_check(dice, asked)
    after = before.shifted("biome", 1 if click.up else -1) if throw in asked.faces else before
    moved = text.shifts(before, after) or [f"Biome: still {text.rating('biome', before.biome)}"]
    body = lines(text.check_line(asked, throw), *moved)
    return await answer(await services.seat(caller), None, body, dice, caller.in_private)
