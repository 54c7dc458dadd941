"""Ships with their calls and deals, and markets with their traffic."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from bot.archive.fields import AS_TUPLE, Id, Name, RequiredName, Row
from bot.archive.saved import Check, Saved
from bot.calendars.model import MAX_DAYS
from bot.market.goods import Kind
from bot.ship.figures import MOST_BROKER
from bot.ship.model import MAX_LOTS, MAX_PRICE, MAX_SHIP_PRICE, MAX_TONS, DealKind
from bot.tallies.rules import MAX_AMOUNT

_MOST_COUNTED = 100 * MAX_TONS  # a GM's tons are added to those already sold

Day = Annotated[int, Field(ge=1, le=2 * MAX_DAYS)]
Count = Annotated[int, Field(ge=0, le=MAX_TONS)]
Few = Annotated[int, Field(ge=0, le=10_000)]
Stocked = Annotated[int, Field(ge=0, le=_MOST_COUNTED)]
Change = Annotated[int, Field(ge=-_MOST_COUNTED, le=_MOST_COUNTED)]
Price = Annotated[int, Field(ge=0, le=4 * MAX_PRICE)]
Broker = Annotated[int, Field(ge=-MOST_BROKER, le=MOST_BROKER)]
Throw = Annotated[int, Field(ge=2, le=12)]
Lot = Annotated[tuple[RequiredName, Kind, Price, Stocked, Price | None], AS_TUPLE]


class Ship(Row):
    party_id: Id
    name: Name = ""
    type: RequiredName
    hull: Count
    tank: Count
    plant: Count
    hold: Count
    staterooms: Few
    cabins: Few
    low_berths: Few
    crew: Few
    wages: Price
    price: Annotated[int, Field(ge=0, le=MAX_SHIP_PRICE)]
    payments: Few
    mortgage: Price | None = None
    maintenance: Price | None = None
    life_support: Price | None = None
    broker: Broker
    their_broker: Broker
    since: Day
    next_bill: Day


def _check_ships(check: Check) -> None:
    days = {party.id: party.day for party in check.tables["parties"]}
    calling = {call.ship_id for call in check.tables["calls"]}
    check.unique("party", lambda row: row.party_id)
    check.each(lambda row: row.id in calling, "A ship has at least one call.")
    check.each(
        lambda row: row.next_bill > days.get(row.party_id, 0), "Its `next_bill` is after its party's day."
    )


class Call(Row):
    ship_id: Id
    day: Day


class Deal(Row):
    call_id: Id
    kind: DealKind
    market_id: Id | None = None
    user_id: Annotated[int, Field(ge=1, lt=2**63)] | None = None
    credits: Annotated[int, Field(ge=-1_000 * MAX_AMOUNT, le=1_000 * MAX_AMOUNT)] = 0
    fuel: Annotated[int, Field(ge=0, le=2 * MAX_AMOUNT)] = 0
    goods: Name = ""
    tons: Change = 0
    paid: Price = 0
    base: Price = 0
    origin_id: Id | None = None
    destination_id: Id | None = None
    freight: Change = 0
    high: Change = 0
    middle: Change = 0
    low: Change = 0


def _check_deals(check: Check) -> None:
    ships = {call.id: call.ship_id for call in check.tables["calls"]}

    def lot(row: Deal) -> object:
        return ships.get(row.call_id), row.goods, row.paid, row.base, row.origin_id

    aboard = Counter[object]()
    for row in check.rows:
        aboard[lot(row)] += row.tons
    check.each(lambda row: aboard[lot(row)] >= 0, "More of its goods were sold than were bought.")
    check.each(lambda row: row.goods or not row.tons, "Its `tons` are of no `goods`.")


class Market(Row):
    system_id: Id
    day: Day
    throws: str
    dice: dict[str, Annotated[tuple[Throw, Throw], AS_TUPLE]]
    stock: Annotated[list[Lot], Field(max_length=MAX_LOTS)]
    bids: dict[str, Price]
    black: bool = False


class Traffic(Row):
    market_id: Id | None = None
    system_id: Id
    freight: Stocked = 0
    high: Stocked = 0
    middle: Stocked = 0
    low: Stocked = 0


_OUTLIVED = {"market_id": "markets", "origin_id": "systems", "destination_id": "systems"}
SAVED = (
    Saved("ships", Ship, 3, _check_ships),
    Saved("calls", Call, 3),
    Saved("deals", Deal, 3, _check_deals, loose_ids=_OUTLIVED),
    Saved("markets", Market, 3),
    Saved("traffic", Traffic, 3, loose_ids={"market_id": "markets"}),
)
