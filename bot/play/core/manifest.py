"""Reads a party's ship, and names the worlds that it has booked for."""

from bot.errors import GONE, UserError
from bot.play.core.seats import Seat
from bot.ship import store as ships
from bot.ship.model import Books
from bot.ship.text import bookings_told


async def books(seat: Seat, ship_id: int | None = None) -> Books:
    """Read the books of the party's ship, and refuse a button that was for another."""
    seat.require_campaign()
    found = await ships.books(seat.scope)
    if ship_id is not None and (found is None or found.ship.id != ship_id):
        raise UserError(GONE.format("ship"))
    if found is None:
        raise UserError("This party has no ship. A GM can give it one, like `/ship type:Merchant Trader`.")
    return found


async def bound_for(seat: Seat, aboard: Books) -> list[str]:
    """Say as plain text what is booked for each world, as the players know it."""
    return bookings_told(aboard, await seat.players.starmap.systems(aboard.bookings))
