"""A campaign that has no places yet."""

from bot.play.core.seats import Seat
from bot.wilderness import store as regions


async def is_blank(seat: Seat) -> bool:
    """Whether the campaign has neither a system nor a region."""
    return not (await seat.starmap.count() or await regions.regions(seat.scope))


async def may_roll_a_setting(seat: Seat) -> bool:
    """Whether *Roll a setting* would work, and give something that the host's commands can play."""
    return seat.is_gm and seat.services.offers_game(seat.game) and await is_blank(seat)
