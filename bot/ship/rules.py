"""What a ship costs to keep, by the Cepheus Engine SRD. Sums round up."""

from typing import NamedTuple

from bot.ship.model import Books, Call, Deal, Ship
from bot.world import fuel
from bot.world.model import World

WEEK, MONTH = 7, 30
_BERTH = 100


def _share(whole: int, parts: int) -> int:
    return -(-whole // parts)


class Bill(NamedTuple):
    mortgage: int
    maintenance: int
    wages: int
    life_support: int

    @property
    def total(self) -> int:
        return sum(self)


def bill(ship: Ship, months: int = 1) -> Bill:
    """What the ship's next so many months cost."""
    mortgage = _share(ship.price, 240) if ship.mortgage is None else ship.mortgage
    maintenance = _share(ship.price, 12_000) if ship.maintenance is None else ship.maintenance
    air = 2_000 * ship.staterooms + 100 * ship.low_berths if ship.life_support is None else ship.life_support
    return Bill(
        mortgage * min(months, ship.payments), maintenance * months, ship.wages * months, air * months
    )


def bill_days(ship: Ship, until: int) -> range:
    """The days, up to this one, whose bills are still to be paid."""
    return range(ship.next_bill, until + 1, MONTH)


def berthing(world: World, call: Call, before: int, after: int) -> int:
    """The fees for the days between two. The first night pays for a week, and after that each one costs as much."""

    def up_to(day: int) -> int:
        nights = day - call.day
        return _BERTH * (1 + max(0, nights - WEEK)) if nights > 0 else 0

    return 0 if world.profile.starport in (None, "X") else up_to(after) - up_to(before)


def plant_fuel(books: Books, before: int, after: int) -> int:
    """The tons that the power plant burns between two days. It stops at empty."""
    ship = books.ship
    weeks = (after - ship.since) // WEEK - (before - ship.since) // WEEK
    return min(weeks * ship.plant, max(0, books.fuel))


def jump_fuel(ship: Ship, parsecs: int) -> int:
    return _share(ship.hull * parsecs, 10)


def days_left_in_port(call: Call, today: int) -> int:
    """A call at which anything was bought, sold or booked lasts a week."""
    traded = any(deal.kind != "refuelling" for deal in call.deals)
    return max(0, call.day + WEEK - today) if traded else 0


def refuelling(books: Books, world: World, *, refined: bool = False) -> Deal | None:
    """The deal that fills the tank, unless it is full or the world has no such fuel."""
    price, tons = fuel.price(world, refined=refined), books.ship.tank - books.fuel
    return Deal("refuelling", -tons * price, tons) if price is not None and tons > 0 else None
