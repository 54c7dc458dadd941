"""A ship at a market: what it is offered, and the deals that it can make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.errors import UserError
from bot.market.goods import Goods, GoodsTable, Kind
from bot.market.rules import MARKET_DAYS, Bargain, Lot, bargain, demand
from bot.plain import escape, fold
from bot.ship.model import MAX_LOTS, Books, Cargo, Deal, Load
from bot.ship.text import cr, load_told
from bot.starmap.model import System
from bot.world.remarks import for_trade

_ORDER: tuple[Kind, ...] = ("illegal", "trade", "common")  # of the lots on show


@dataclass(frozen=True)
class Market:
    id: int
    day: int  # its first
    stock: Sequence[Lot]
    throws: str  # of its stock, which only a GM may see
    dice: Mapping[str, Sequence[int]] = field(default_factory=dict)  # to buy and to sell, by folded name
    bids: Mapping[str, int] = field(default_factory=dict)  # prices that a GM has set for a sale, likewise
    black: bool = False

    @property
    def last_day(self) -> int:
        return self.day + MARKET_DAYS - 1


class ForSale(NamedTuple):
    lot: Lot
    goods: Goods
    tons: int  # that are left
    bargain: Bargain


class Bid(NamedTuple):
    cargo: Cargo
    bargain: Bargain


class Waiting(NamedTuple):
    destination: System
    load: Load  # that is left


@dataclass(frozen=True)
class Port:
    """All that the players know of one call at one market, and the market's secrets."""

    here: System
    books: Books
    market: Market
    table: GoodsTable
    near: Sequence[System]  # the known worlds in range
    parsecs: Mapping[int, int]  # to each of them, by its id; 0 down a tunnel
    traffic: Mapping[int, Load]  # as it was thrown, by destination
    taken: Sequence[Deal]  # all parties' deals in this market

    @cached_property
    def codes(self) -> list[str]:
        return for_trade(self.here.world)

    def _bargain(self, goods: Goods, fixed: int | None, *, buying: bool) -> Bargain:
        if fixed is not None:
            return Bargain(fixed, None, "the GM's price")
        to_buy, to_sell = self.market.dice[fold(goods.name)]
        return bargain(to_buy if buying else to_sell, goods, self.codes, self.books.ship, buying=buying)

    def sold(self, goods: str) -> int:
        purchases = (deal.cargo for deal in self.taken if deal.kind == "purchase")
        return sum(cargo.tons for cargo in purchases if fold(cargo.goods) == fold(goods))

    def booked_for(self, destination: System) -> Load:
        return Load.sum_of(deal.load for deal in self.taken if deal.destination_id == destination.id)

    def _is_on_show(self, lot: Lot) -> bool:
        return lot.kind != "unusual" and (lot.kind != "illegal" or self.market.black)

    @cached_property
    def offered(self) -> list[ForSale]:
        """The lots that the players can see, even if they are sold out."""
        offers = []
        for lot in filter(self._is_on_show, self.market.stock):
            goods, left = self.table.named(lot.goods, lot.base), max(0, lot.tons - self.sold(lot.goods))
            offers.append(ForSale(lot, goods, left, self._bargain(goods, lot.price, buying=True)))
        return sorted(offers, key=lambda offer: _ORDER.index(offer.lot.kind))

    @property
    def for_sale(self) -> list[ForSale]:
        return [offer for offer in self.offered if offer.tons]

    def why_unwanted(self, cargo: Cargo) -> str:
        """Why nobody here buys a lot, if that is so. A GM's price finds a buyer for anything."""
        if fold(cargo.goods) in self.market.bids:
            return ""
        if cargo.origin_id == self.here.id:
            return "bought here"
        is_illegal = self.table.named(cargo.goods, cargo.base).kind == "illegal"
        return "illegal here" if is_illegal and not self.market.black else ""

    @cached_property
    def bids(self) -> list[Bid]:
        return [
            Bid(
                cargo,
                self._bargain(
                    self.table.named(cargo.goods, cargo.base),
                    self.market.bids.get(fold(cargo.goods)),
                    buying=False,
                ),
            )
            for cargo in self.books.cargo
            if not self.why_unwanted(cargo)
        ]

    @property
    def destination_id(self) -> int | None:
        """The world that this call has booked for, unless a GM has since put all of that ashore."""
        booked = (deal.destination_id for deal in self.books.call.deals if deal.kind == "booking")
        return next((each for each in booked if each in self.books.bookings), None)

    def left_for(self, destination: System) -> Load:
        left = self.traffic[destination.id].less(self.booked_for(destination))
        return Load(*(max(0, count) for count in left))

    @cached_property
    def waiting(self) -> list[Waiting]:
        """What can still be booked. A call books for one destination."""
        open_to = (world for world in self.near if self.destination_id in (None, world.id))
        return [Waiting(world, load) for world in open_to if any(load := self.left_for(world))]

    def wanted_at(self, goods: Goods) -> list[tuple[System, int]]:
        """The worlds in range that pay well for these goods, each with its DM, the best first."""
        wants = ((world, demand(goods, for_trade(world.world))) for world in self.near)
        return sorted((want for want in wants if want[1] > 0), key=lambda want: -want[1])

    def most_to_buy(self, offer: ForSale, price: int) -> tuple[int, str]:
        """The most tons that can be bought, and what sets that limit."""
        books = self.books
        limits = [
            (offer.tons, f"The lot has {offer.tons:,} t left"),
            (books.room, f"The hold has room for {books.room:,} t"),
        ]
        if price:
            limits.append(
                (
                    max(0, books.credits) // price,
                    f"The account has {cr(books.credits)}, and a ton costs {cr(price)}",
                )
            )
        return min(limits, key=lambda limit: limit[0])

    def purchase(self, offer: ForSale, tons: int, price: int) -> Deal:
        most, cause = self.most_to_buy(offer, price)
        if tons > most:
            can = f"the most that you can buy is **{most:,} t**" if most else "you can buy none"
            raise UserError(f"{cause}, so {can}.")
        cargo = Cargo(offer.lot.goods, tons, price, offer.goods.price, self.here.id)
        if len(self.books.cargo) >= MAX_LOTS and not any(map(cargo.is_same_lot, self.books.cargo)):
            raise UserError(f"A hold keeps at most {MAX_LOTS} lots. Sell one first.")
        return Deal("purchase", -tons * price, cargo=cargo)

    def sale(self, bid: Bid, tons: int, price: int) -> Deal:
        if tons > bid.cargo.tons:
            raise UserError(
                f"The most that you can sell is the **{bid.cargo.tons:,} t** of {escape(bid.cargo.goods)} aboard."
            )
        return Deal("sale", tons * price, cargo=bid.cargo._replace(tons=-tons))

    def booking(self, waiting: Waiting, load: Load) -> Deal:
        fitting = self.books.what_fits(Load(*map(min, load, waiting.load)))
        if fitting != load:
            cause = "isn't waiting" if any(map(int.__gt__, load, waiting.load)) else "won't fit"
            most = (
                f"The most of it that you can book is **{load_told(fitting)}**."
                if any(fitting)
                else "None of it can be booked."
            )
            raise UserError(f"That much {cause}. {most}")
        return Deal("booking", destination_id=waiting.destination.id, load=load)
