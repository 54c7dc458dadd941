"""Reads a party's ship, and says where it is bound and when it can leave."""

from bot.errors import GONE, UserError
from bot.plain import counted
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.seats import Seat
from bot.reply import Button
from bot.ship import store as ships
from bot.ship.model import Books
from bot.ship.rules import days_left_in_port
from bot.ship.text import bookings_told
from bot.starmap.model import System

PORT_BUTTON = button("Port", ids.OpenPort(), "primary")


async def books(seat: Seat, ship_id: int | None = None) -> Books:
    """Read the books of the party's ship, and refuse a button that was for another."""
    seat.require_campaign()
    found = await ships.books(seat.scope)
    if ship_id is not None and (found is None or found.ship.id != ship_id):
        raise UserError(GONE.format("ship"))
    if found is None:
        raise UserError("This party has no ship. A GM can give it one, like `/ship type:Merchant Trader`.")
    return found


def port_button(seat: Seat, here: System) -> list[Button]:
    """Offer *Port*. In a game of worlds it is offered without a UWP too, and then says what is missing."""
    return [PORT_BUTTON] if here.world.uwp or seat.traits.main_worlds else []


async def bound_for(seat: Seat, aboard: Books) -> list[str]:
    """Say as plain text what is booked for each world, as the players know it."""
    return bookings_told(aboard, await seat.players.starmap.systems(aboard.bookings))


async def time_in_port(seat: Seat) -> str:
    """Say what is left of a trading call's week, which any jump passes first."""
    aboard = await ships.books(seat.scope)
    days = days_left_in_port(aboard.call, (await seat.today()).day) if aboard else 0
    return f"First the ship has {counted(days, 'more day')} in port" if days else ""
