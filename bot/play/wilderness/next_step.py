"""Where a party's next step goes, and what typed dice would make of that hex. Nothing here is saved."""

import re
from dataclasses import dataclass

from bot.dice.source import DiceSource
from bot.hexes import Hex
from bot.play.core.seats import Seat
from bot.wilderness import ground, map_store, text
from bot.wilderness.ground import Compass, Ground
from bot.wilderness.model import Region
from bot.wilderness.rules import TERRAINS
from bot.wilderness.terrain import WATERS


@dataclass(frozen=True)
class Preview:
    """A hex that was thrown and shown, for *Take this step* to save as it is."""

    direction: Compass
    ground: Ground
    throws: list[str]
    origin: str


def any_way(dice: DiceSource, start: Hex, near: dict[Hex, Ground]) -> Compass:
    """Pick a way on: to new and dry ground, if there is any."""
    dry = [place for place, each in near.items() if each.kind not in WATERS or each.terrain in TERRAINS]
    return ground.wander(dice, start, [place for place in dry if not near[place].reached], dry, near)


def _again(dice: DiceSource) -> DiceSource:
    """Dice that fall as these have, and then go on."""
    if dice.seed is not None:
        return DiceSource(dice.seed, dice.rolls)
    return DiceSource(rolls=" ".join(re.findall("= ([0-9]+)", "\n".join(dice.log))))


async def preview(
    seat: Seat, region: Region, direction: Compass | None, given: dict[str, int], thrown: DiceSource
) -> tuple[Preview | None, str]:
    """Read the dice that were `thrown` against the party's own hex. Gives any step to offer, and a line on it.

    That line may be public, so it goes only by what the players know.
    """
    if region.land == "imported":
        return None, f"No hex of {region} is thrown, as it is your own map."
    dice, here = _again(thrown), (await map_store.here(seat.scope, region)).hex
    known = await map_store.hexes(seat.players.scope, region, here.within(1))
    near = {place: known.get(place, Ground(place)) for place in here.within(1) if ground.MAP.holds(place)}
    direction = direction or any_way(dice, here, near)
    place, way = ground.step(here, direction), text.WAYS[direction]
    if place not in near:
        return None, f"{way} is off the map of {region}."
    if near[place].reached:
        return None, f"{way} is known ground, which is not thrown again."
    found = ground.enter(dice, Ground(place), region.ratings.overlaid(given), reached=1)
    told = f"As a step {way.lower()} in {region}, to {place}: **{text.lie_of_the_land(found)}**"
    return Preview(direction, found, dice.log, thrown.origin), told
