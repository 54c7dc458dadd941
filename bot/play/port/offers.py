"""The deals that take one tap, each with its label."""

from typing import NamedTuple

from bot.market.port import Bid, ForSale, Port
from bot.market.text import at_price, warnings
from bot.plain import shorten
from bot.play.port.visit import terms
from bot.reply import dotted
from bot.ship.model import Deal
from bot.ship.rules import refuelling
from bot.ship.text import cost_told, cr, load_told, signed

_LONGEST_NAME = 40  # on a button


class Offer(NamedTuple):
    label: str
    deal: Deal
    detail: str = ""


def terms_of_lot(port: Port, offer: ForSale) -> str:
    return terms(port, "buy", offer.lot.goods, offer.bargain.price)


def terms_of_bid(port: Port, bid: Bid) -> str:
    return terms(port, "sell", bid.cargo._replace(tons=0), bid.bargain.price)


def bid_told(bid: Bid) -> str:
    return dotted(f"At {at_price(bid.bargain)}", cost_told(bid.cargo))


def sales(port: Port) -> list[Offer]:
    """Sell all of each lot."""
    deals = [(bid, port.sale(bid, bid.cargo.tons, bid.bargain.price)) for bid in port.bids]
    return [
        Offer(
            f"Sell {bid.cargo.tons:,} t {shorten(bid.cargo.goods, _LONGEST_NAME)} {signed(deal.credits)}",
            deal,
            bid_told(bid),
        )
        for bid, deal in deals
    ]


def bookings(port: Port) -> list[Offer]:
    """Book all that fits, for each destination."""
    return [
        Offer(
            f"Book {shorten(each.destination.label, _LONGEST_NAME)} {cr(load.fare)}",
            port.booking(each, load),
            dotted(load_told(load), warnings(port, each.destination)),
        )
        for each in port.waiting
        if any(load := port.books.what_fits(each.load))
    ]


def fuels(port: Port) -> list[Offer]:
    """Fill the tank: with the cheapest fuel, and then with refined."""
    deals = {
        label: refuelling(port.books, port.here.world, refined=refined)
        for label, refined in (("Refuel", False), ("Refuel refined", True))
    }
    return [
        Offer(f"{label} {deal.fuel:,} t {cr(-deal.credits) if deal.credits else 'free'}", deal)
        for label, deal in deals.items()
        if deal
    ]
