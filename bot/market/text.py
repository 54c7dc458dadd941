"""A port in words."""

from collections.abc import Sequence

from bot.campaign.clock import Clock
from bot.market.port import Bid, ForSale, Port
from bot.market.rules import Bargain
from bot.plain import escape, listed, some
from bot.reply import dotted, lines
from bot.ship.text import cr, load_told, standing
from bot.starmap.model import System
from bot.world.remarks import NAMES

_MOST_LINES = 6  # under one heading, so that the card is one message
_MOST_WANTING = 3


def at_price(bargain: Bargain) -> str:
    return f"{cr(bargain.price)} ({bargain.percent}%)" if bargain.percent else cr(bargain.price)


def wanted(port: Port, offer: ForSale) -> str:
    """Say as plain text which worlds in range want a lot."""
    worlds = [f"{world.label} {dm:+}" for world, dm in port.wanted_at(offer.goods)]
    return f"wanted at {some(worlds, _MOST_WANTING)}" if worlds else ""


def with_zone(world: System) -> str:
    return world.label if world.world.zone == "green" else f"{world.label} ({world.world.zone})"


def _section(heading: str, rows: Sequence[str]) -> str:
    more = [f"and {len(rows) - _MOST_LINES} more, in the menu"] if len(rows) > _MOST_LINES + 1 else []
    shown = [*rows[:_MOST_LINES], *more] if more else rows
    return lines(f"**{heading}**", *(f"- {row}" for row in shown)) if rows else ""


def _bid(bid: Bid) -> str:
    cargo = bid.cargo
    return dotted(
        f"{escape(cargo.goods)}, {cargo.tons:,} t at {at_price(bid.bargain)}", f"you paid {cr(cargo.paid)}"
    )


def _for_sale(port: Port) -> list[str]:
    """Give each lot a line, but the common goods one between them, which names those that are cheap."""
    common = [offer for offer in port.for_sale if offer.lot.kind == "common"]
    rows = [
        dotted(
            f"{escape(offer.lot.goods)}, {offer.tons:,} t at {at_price(offer.bargain)}",
            "illegal" if offer.goods.kind == "illegal" else "",
            escape(wanted(port, offer)),
        )
        for offer in sorted(port.for_sale, key=lambda offer: offer.lot.kind != "illegal")
        if offer not in common
    ]
    if common:
        best = min(common, key=lambda offer: offer.bargain.percent or 100)
        rows.append(
            f"Common goods, of which the best buy is {escape(best.lot.goods)} at {at_price(best.bargain)}"
        )
    return rows


def card(port: Port, today: Clock, bound: str) -> str:
    """Write the port's card. `bound` says what is booked."""
    world = port.here.world
    codes = ", ".join(NAMES[code] for code in port.codes if code in port.table.codes)
    unwanted = [
        f"{cargo.tons:,} t {escape(cargo.goods)} ({why})"
        for cargo in port.books.cargo
        if (why := port.why_unwanted(cargo))
    ]
    waiting = [f"{escape(with_zone(each.destination))}: {load_told(each.load)}" for each in port.waiting]
    is_full = not any(any(port.books.what_fits(each.load)) for each in port.waiting)
    return lines(
        dotted(f"**{port.here}**", f"class {world.profile.starport}", codes, str(today)),
        standing(port.books, today),
        f"Aboard: {some(unwanted, _MOST_WANTING)}." if unwanted else "",
        bound,
        _section("They will buy", [_bid(bid) for bid in port.bids]),
        _section(f"For sale until {today.on(port.market.last_day)}", _for_sale(port)),
        "" if is_full and port.destination_id else _section("Waiting for a ship", waiting),
    )


def working(port: Port) -> str:
    """Say as plain text how each price that the players see came about."""
    return lines(
        *(f"To sell {bid.cargo.goods}: {bid.bargain.working}" for bid in port.bids),
        *(f"To buy {offer.lot.goods}: {offer.bargain.working}" for offer in port.for_sale),
    )


def secrets(port: Port) -> str:
    """Say what only a GM knows of a market."""
    stock, ship = port.market.stock, port.books.ship
    illegal = [f"{lot.tons:,} t {escape(lot.goods)}" for lot in stock if lot.kind == "illegal"]
    black = f"A black market would buy illegal goods, and stock {listed(illegal) or 'none'}."
    return lines(
        unusual(port),
        "The black market is open." if port.market.black else black,
        f"The party's Broker DM is {ship.broker:+}, and the other side's {ship.their_broker:+}.",
    )


def unusual(port: Port) -> str:
    if not any(lot.kind == "unusual" for lot in port.market.stock):
        return ""
    return "**An unusual cargo is on offer.** The players see it once *Edit market* gives it a name, tons and a price."
