"""/wilderness explore, and the buttons that take a step."""

from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party.place import InHex
from bot.play.core import ids, lookup
from bot.play.core.arriving import Walked, arrive
from bot.play.core.controls import with_more
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.core.table_results import AttachedTables
from bot.play.core.text_results import keep_throws
from bot.play.core.views import render, show, with_post
from bot.play.core.wire import UNKNOWN
from bot.play.wilderness.checks import answer, meant
from bot.reply import Caller, Reply, dotted, lines, small
from bot.wilderness import ground, map_store, rules, store, text
from bot.wilderness.ground import COMPASS, Compass, Ground
from bot.wilderness.model import Region

_WAYS = {
    "N": "North",
    "NE": "North-east",
    "SE": "South-east",
    "S": "South",
    "SW": "South-west",
    "NW": "North-west",
}

router = Router()


@dataclass(frozen=True)
class Audience:
    """Who is told of a step. `gm` asks for the GM's view."""

    private: bool
    gm: bool = False


async def _throw_new_hex(
    seat: EditSeat, region: Region, prepared: Ground, given: dict[str, int], dice: DiceSource
) -> Ground:
    """Throw a new hex. One that was seen before an undo comes back, unless ratings or dice were typed."""
    reached = await map_store.explored(seat.scope, region) + 1
    if not (given or dice.scripted) and (
        seen := await map_store.remembered(seat.scope, region, prepared.hex)
    ):
        return ground.enter_again(dice, prepared, seen, reached)
    return ground.enter(dice, region.as_its_world_allows(prepared), region.ratings.overlaid(given), reached)


async def _step(
    seat: EditSeat,
    region: Region,
    direction: Compass | None,
    given: dict[str, int],
    dice: DiceSource,
    to: Audience,
) -> Reply:
    """Move one hex, and show it. `given` has ratings to throw from, in the place of the region's."""
    scope = seat.scope
    region = await map_store.lay_out(scope, await store.with_weather(scope, region))
    assert region.hex
    near = await map_store.hexes(scope, region, region.hex.within(1))
    direction = direction or ground.wander(
        dice, region.hex, [each.hex for each in near.values() if each.reached]
    )
    place = ground.step(region.hex, direction)
    known = near.get(place) or Ground(place)
    if known.reached:
        found, changes = replace(known, hidden=False), ""
    else:
        found = await _throw_new_hex(seat, region, known, given, dice)
        changes = text.changes(region.ratings.overlaid(given), found.ratings)
    await map_store.save(scope, region, found)
    before, region = region.ratings, replace(region, hex=place, ratings=found.ratings)
    if region.ratings != before:
        await store.reread_week(scope, region, from_day=region.today + 1)
    verb, tables = "Returned" if known.reached else "Explored", AttachedTables(seat, dice.seed)
    walked = Walked(
        f"{verb}: {text.hex_in_brief(found)}",
        to.private or to.gm,
        "" if known.reached else text.worth_telling(found),
    )
    reminders = await arrive(seat, InHex(region, place), walked, tables)
    party = await seat.party()
    whose = f" with {party}" if party.one_of_several and party.is_on(region) else ""
    seat.log(f"{verb} {'to ' if known.reached else ''}{region} {place}{whose}")
    told = f"**{_WAYS[direction]}**, to {'known' if known.reached else 'new'} ground{changes and f' that is {changes}'}."
    card = await _report(seat, region, told, dice, await _card(seat, region, to))
    return replace(card, aside=tables.for_the_gm(reminders))


async def _card(seat: EditSeat, region: Region, to: Audience) -> Reply:
    """The region's card. A private one says what the players can see."""
    view = ids.RegionCard(region.id)
    if region.hidden:
        return await show(seat, view, hidden=True)
    if not (to.private or to.gm):
        return await show(seat, view)
    card = replace(await render(seat.gms if to.gm else seat.players, view), private=True)
    moved = (
        "The party has really moved, and the players" if (await seat.party()).is_in(region) else "The players"
    )
    seen = small(f"{moved} can see this hex on the map. Its entry in the logbook is secret until you post it")
    return with_post(card.with_text(after=seen), view)


async def _report(seat: EditSeat, region: Region, told: str, dice: DiceSource, card: Reply) -> Reply:
    """Add a step's news to the card, as a new message. Its *Show rolls* is the step's, where the step threw anything."""
    if throws := dice.finish():
        card = with_more(card, *await keep_throws(seat, throws))
    party = await seat.players.party()
    elsewhere = f"The party itself is in {party.region}" if party.region and not party.is_in(region) else ""
    return card.with_text(told, small(elsewhere, dice.origin))


async def explore(
    services: Services,
    caller: Caller,
    typed_region: str | None,
    direction: Compass | None,
    given: dict[str, int],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    region = await meant(seat, typed_region, given, dice)
    if region and (seat.is_gm or direction):
        secret |= (
            region.hidden and region.system is not None and region.system.known
        )  # named by a hidden base
        async with services.edit(caller, play=True) as editing:
            region = await lookup.region_again(editing, region)
            return await _step(editing, region, direction, given, dice, Audience(secret or dice.scripted))
    ratings = region.ratings.overlaid(given) if region else rules.assume(given)
    found = rules.explore(dice, ratings)
    if region:
        note = "Not saved: only a GM's exploring moves a region"
    else:
        note = dotted(text.assumed(given), "Not saved: give `region` to take that step" if direction else "")
    body = lines(text.locale(found, ratings), small(text.ratings(found.after)), small(note))
    return await answer(seat, region, body, dice, secret)


async def _from_the_card(
    services: Services, caller: Caller, click: ids.Explore | ids.Step, direction: Compass | None
) -> Reply:
    async with services.edit(caller, play=True) as seat:
        region = await store.get(seat.scope, click.region_id)
        if click.last_step != await map_store.last_step(seat.scope, region):
            raise UserError(
                f"A step has been taken or undone since that card was drawn. `/weather` for {region} has a new one."
            )
        # A hidden region's card is always private, and its entries are hidden with it.
        to = Audience(private=False) if region.hidden else Audience(caller.in_private, click.gm)
        return await _step(seat, region, direction, {}, DiceSource(), to)


@router.click(ids.Explore, heavy=True)
async def wander(services: Services, caller: Caller, click: ids.Explore) -> Reply:
    return await _from_the_card(services, caller, click, None)


@router.click(ids.Step, heavy=True)
async def step(services: Services, caller: Caller, click: ids.Step) -> Reply:
    if click.way not in range(len(COMPASS)):
        raise UserError(UNKNOWN)
    return await _from_the_card(services, caller, click, COMPASS[click.way])
