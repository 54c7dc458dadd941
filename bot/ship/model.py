"""A ship, what it carries, and its books."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.plain import escape

MAX_LOTS = 25  # in a hold or a market, as a menu has no more
MAX_TONS = 10**6  # and of anything else that is counted
MAX_PRICE = 10**8  # of a ton, or of a line of the bill
MAX_SHIP_PRICE = 10**12
MAX_DEALS = 200  # at one call


@dataclass(frozen=True)
class Ship:
    type: str
    hull: int
    jump: int
    tank: int
    plant: int  # tons of fuel a week
    hold: int
    staterooms: int
    cabins: int  # those of the staterooms that passengers get
    low_berths: int
    crew: int
    wages: int
    price: int
    name: str = ""
    payments: int = 480  # that are left on the mortgage
    # Lines of the bill that a GM has set.
    mortgage: int | None = None
    maintenance: int | None = None
    life_support: int | None = None
    broker: int = 0
    their_broker: int = 2
    since: int = 1  # the day that the plant's weeks count from
    next_bill: int = 31
    id: int = 0

    def __str__(self) -> str:
        return escape(self.name or self.type)


ShipType = Literal[
    "Courier",
    "Yacht",
    "Asteroid Miner",
    "Merchant Trader",
    "Frontier Trader",
    "Merchant Liner",
    "Merchant Freighter",
]
# From the Cepheus Engine SRD. Its crews sleep two to a stateroom.
STOCK_SHIPS = {
    ship.type: ship
    for ship in (
        # Hull, jump, tank, plant, hold, staterooms, cabins, low berths, crew, wages and price.
        Ship("Courier", 100, 2, 28, 2, 16, 4, 2, 0, 3, 15_000, 35_928_000),
        Ship("Yacht", 100, 2, 24, 1, 12, 6, 3, 0, 3, 15_000, 26_388_000),
        Ship("Asteroid Miner", 200, 1, 44, 1, 84, 3, 1, 5, 3, 15_000, 33_219_000),
        Ship("Merchant Trader", 200, 1, 24, 1, 85, 10, 8, 20, 3, 15_000, 34_929_000),
        Ship("Frontier Trader", 300, 1, 42, 3, 75, 25, 21, 12, 8, 24_000, 82_314_000),
        Ship("Merchant Liner", 300, 1, 38, 2, 46, 35, 31, 20, 7, 27_000, 70_209_000),
        Ship("Merchant Freighter", 400, 1, 48, 2, 261, 4, 2, 0, 3, 15_000, 59_814_000),
    )
}


class Load(NamedTuple):
    """Tons of freight, and passengers of each class."""

    freight: int = 0
    high: int = 0
    middle: int = 0
    low: int = 0

    @property
    def fare(self) -> int:
        return 1_000 * self.freight + 10_000 * self.high + 8_000 * self.middle + 1_000 * self.low

    @classmethod
    def sum_of(cls, loads: Iterable["Load"]) -> "Load":
        return cls(*map(sum, zip(*loads, strict=True)))

    def plus(self, other: "Load") -> "Load":
        return Load.sum_of([self, other])

    def less(self, other: "Load") -> "Load":
        return Load(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


NO_LOAD = Load()


class Cargo(NamedTuple):
    """Goods that the party owns, from one world and at one price."""

    goods: str = ""
    tons: int = 0
    paid: int = 0  # a ton
    base: int = 0  # its price, should the table of goods not have it
    origin_id: int | None = None  # None for what a GM put aboard

    def is_same_lot(self, other: "Cargo") -> bool:
        return self._replace(tons=0) == other._replace(tons=0)


NO_CARGO = Cargo()

# People make the first four. A delivery is part of an arrival, and a ruling is a GM's edit of the hold.
DealKind = Literal["purchase", "sale", "booking", "refuelling", "delivery", "ruling"]


@dataclass(frozen=True)
class Deal:
    """One change to what is aboard. What leaves the ship is negative."""

    kind: DealKind
    credits: int = 0
    fuel: int = 0
    cargo: Cargo = NO_CARGO
    destination_id: int | None = None
    load: Load = NO_LOAD
    market_id: int | None = None
    user_id: int | None = None
    id: int = 0


class Call(NamedTuple):
    """A ship's stay in one system."""

    id: int
    day: int  # on which it came
    deals: Sequence[Deal] = ()  # that people have made there, the oldest first


@dataclass(frozen=True)
class Books:
    """A ship, with what all its lines add up to."""

    ship: Ship
    call: Call
    credits: int
    fuel: int
    cargo: Sequence[Cargo]
    bookings: Mapping[int, Load]  # by the id of their destination

    @property
    def booked(self) -> Load:
        return Load.sum_of(self.bookings.values())

    @property
    def tons(self) -> int:
        return sum(lot.tons for lot in self.cargo) + self.booked.freight

    @property
    def room(self) -> int:
        return max(0, self.ship.hold - self.tons)

    @property
    def free_cabins(self) -> int:
        return max(0, self.ship.cabins - self.booked.high - self.booked.middle)

    @property
    def free_berths(self) -> int:
        return max(0, self.ship.low_berths - self.booked.low)

    def what_fits(self, waiting: Load) -> Load:
        """The most of a load that there is room for. High passengers get the cabins first."""
        high = min(waiting.high, self.free_cabins)
        return Load(
            min(waiting.freight, self.room),
            high,
            min(waiting.middle, self.free_cabins - high),
            min(waiting.low, self.free_berths),
        )


class Posting(NamedTuple):
    """Money or fuel that days or travel moved, with nobody asking."""

    kind: Literal["delivery", "bill", "berthing", "refuelling", "jump", "plant", "ruling"]
    why: str
    credits: int = 0
    fuel: int = 0
    bills: int = 0  # how many months it pays for
