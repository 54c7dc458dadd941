"""What the wilderness commands' `region` and ratings mean, whether they are given or left out."""

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.play.core import lookup, whereabouts
from bot.play.core.seats import Seat
from bot.wilderness.model import Region
from bot.wilderness.rules import Ratings, assume


async def region_if_any(
    seat: Seat, typed: str | None, given: dict[str, int], dice: DiceSource
) -> Region | None:
    """The region that was named. A bare command means the party's, and one with ratings or dice means none."""
    if typed:
        return await lookup.region(seat, typed)
    return None if given or dice.scripted else await whereabouts.party_region(seat)


def ratings_to_go_by(region: Region | None, given: dict[str, int]) -> Ratings:
    return region.ratings.overlaid(given) if region else assume(given)


async def required_region(seat: Seat, typed: str | None) -> Region:
    """The region that was named, or else the likely one, for a command that can't do without."""
    if typed:
        return await lookup.region(seat, typed)
    seat.require_campaign()
    if region := await whereabouts.likely_region(seat):
        return region
    raise UserError("The party is in no region. Name one with `region`; a GM makes one with `/region set`.")


def require_map(region: Region) -> None:
    if not region.id:
        raise UserError(f"Nobody has explored {region} yet. A GM starts with `/wilderness explore`.")
