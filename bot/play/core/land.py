"""A region's hexes as they lie, saved or not, and entering one of them."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import code_span
from bot.play.core.seats import EditSeat, Seat
from bot.storage.sql import Rows
from bot.wilderness import ground, jobs, map_store, store
from bot.wilderness.ground import MAP, Ground
from bot.wilderness.land.recipe import Land, Recipe
from bot.wilderness.model import Region, changed_in

_MOST_AT_HAND = 100  # lands, of about 100 KiB each

_at_hand: OrderedDict[Recipe, Land] = OrderedDict()


async def land_of(seat: Seat, region: Region) -> Land | None:
    """The land of a laid-out region, for a GM's seat. Call this before an edit too, so that no worker runs inside it."""
    if (recipe := region.recipe) is None:
        return None
    if recipe not in _at_hand:
        _at_hand[recipe] = await seat.services.workers.small.run(seat.caller.tenant, jobs.lay_out, recipe)
    _at_hand.move_to_end(recipe)
    if len(_at_hand) > _MOST_AT_HAND:
        _at_hand.popitem(last=False)
    return _at_hand[recipe]


async def ready_to_edit(seat: Seat, region: Region) -> Region:
    """Save a world's region if it is new, which is no edit, and have its land at hand."""
    seat.require_gm()
    if not region.id and region.system:
        async with seat.services.write(seat.caller) as writing:
            world = await store.read_again(writing.scope, region)
            region = replace(await store.with_weather(writing.scope, world), hidden=region.hidden)
    await land_of(seat, region)
    return region


async def unsaved(seat: Seat, region: Region, places: Iterable[Hex]) -> dict[Hex, Ground]:
    """These hexes as they are before anything is saved of them. An imported map has none but its own."""
    land, barren = await land_of(seat, region), region.barren
    return {
        place: replace(land.ground(place) if land else Ground(place, hidden=True), barren=barren)
        for place in places
        if MAP.holds(place) and region.land != "imported"
    }


async def as_they_lie(seat: Seat, region: Region, places: Iterable[Hex]) -> dict[Hex, Ground]:
    """All that the viewer may know of these hexes. Any that is off the map is left out."""
    places = [*places]
    saved = await map_store.hexes(seat.scope, region, places)
    return await unsaved(seat, region, [place for place in places if place not in saved]) | saved


async def as_it_lies(seat: Seat, region: Region, place: Hex) -> Ground | None:
    return (await as_they_lie(seat, region, [place])).get(place)


def _as_sighted(grounds: Iterable[Ground]) -> Rows:
    return map_store.rows_of(replace(each, sighted=True) for each in grounds)


async def sight_from(seat: EditSeat, region: Region, place: Hex) -> None:
    """Let the players see the terrain and the rivers around a hex. In a `walk`, there are none yet to see."""
    if region.land == "walk":
        return
    saved = await map_store.hexes(seat.scope, region, place.within(1))
    new = await unsaved(seat, region, [each for each in place.within(1) if each not in saved])
    unseen = [each for each in saved.values() if each.hidden and not each.sighted]
    await map_store.save_rows(seat.scope, region, _as_sighted(new.values()), _as_sighted(unseen))


def off_the_map(region: Region, what: str) -> UserError:
    if region.land == "imported":
        return UserError(
            f"{what} is off the map of {region}. `/wilderness hex` with a `terrain` adds a hex to it."
        )
    return UserError(
        f"{what} is off the map, which runs from {MAP}. Go another way, or make the next region with `/region set`."
    )


def not_entered(region: Region) -> UserError:
    example = code_span(f"/travel to:{region.name} {region.hex}")
    return UserError(f"No party has entered {region} yet. Choose the hex at which one does, as in {example}.")


def is_thrown(region: Region, target: Ground, *, scripted: bool) -> bool:
    """Whether entering a hex throws it on the source's table."""
    return not target.reached and (region.land == "walk" or (region.land == "laid-out" and scripted))


def _as_prepared(region: Region, target: Ground) -> Ground:
    return replace(target.as_prepared(), sighted=target.sighted) if region.land == "laid-out" else target


async def _thrown(
    seat: EditSeat, region: Region, target: Ground, given: dict[str, int], dice: DiceSource, reached: int
) -> Ground:
    """Throw a new hex. In a `walk`, one that was seen before an undo comes back, unless ratings or dice were typed."""
    prepared = _as_prepared(region, target)
    if not (given or dice.scripted) and (seen := await map_store.remembered(seat.scope, region, target.hex)):
        return ground.enter_again(dice, prepared, seen, reached)
    found = ground.enter(dice, region.as_its_world_allows(prepared), region.ratings.overlaid(given), reached)
    return region.as_its_people_allow(prepared, found)


@dataclass(frozen=True)
class Entered:
    region: Region  # at that hex
    ground: Ground


async def enter(
    seat: EditSeat,
    region: Region,
    target: Ground,
    given: dict[str, int],
    dice: DiceSource,
    shown: Ground | None = None,
) -> Entered:
    """Save a hex as one that the players know. `given` has ratings to go by, in the place of the region's.

    `shown` is the hex as it has been thrown already, for a preview.
    """
    target = replace(target, sighted=region.land != "walk")
    found = replace(target, hidden=False)
    if not target.reached:
        reached = await map_store.explored(seat.scope, region) + 1
        if shown:
            found = ground.enter_again(dice, _as_prepared(region, target), shown, reached)
        elif is_thrown(region, target, scripted=dice.scripted):
            found = await _thrown(seat, region, target, given, dice, reached)
        else:
            found = ground.rated_by_its_terrain(replace(found, reached=reached), region.ratings)
            found = ground.changed_on_the_land(found, given)
        found = ground.named_if_settled(dice, found)
    await map_store.save(seat.scope, region, found)
    await sight_from(seat, region, found.hex)
    before, region = region.ratings, replace(region, hex=found.hex, ratings=found.ratings)
    if region.ratings != before:
        await store.reread_week(seat.scope, region, from_day=region.today + 1)
    return Entered(region, found)


async def lay_out_anew(seat: EditSeat, before: Region, region: Region, dice: DiceSource) -> None:
    """Give a region that has had no step its new `land` or recipe. What the GM prepared stands."""
    old = await store.start_again(seat.scope, region, dice)
    region = await store.get(seat.scope, region.id)
    for each in old:
        # In a walk, a hex that wasn't entered has only what the GM gave it.
        own = each if before.land == "walk" and not each.reached else each.as_prepared()
        blank = Ground(each.hex, hidden=not each.reached, barren=each.barren)
        changes = {field: value for field, value in vars(own).items() if value != getattr(blank, field)}
        changes.pop("prepared", None)
        if changes:
            (lying,) = (await as_they_lie(seat, region, [each.hex])).values()
            await map_store.save(seat.scope, region, changed_in(region.land, lying, changes))
    if not region.system:
        await sight_from(seat, region, ground.ENTRANCE)


async def follow_its_world(seat: EditSeat, region: Region) -> None:
    """Lay out a world's land for its ratings and UWP as they now are, if all that anyone has seen is its weather."""
    if region.system and region.recipe and await map_store.is_untouched(seat.scope, region):
        recipe = replace(region.recipe, start=region.ratings, lacks=region.lacks)
        await store.start_again(seat.scope, replace(region, recipe=recipe), DiceSource())
