"""A port in words."""

from collections import defaultdict
from collections.abc import Sequence

from bot.campaign.clock import Clock
from bot.market.port import ForSale, Port
from bot.market.rules import Bargain
from bot.plain import escape, listed, some
from bot.reply import dotted, lines
from bot.ship.text import cost_told, cr, load_told, standing
from bot.starmap.model import System
from bot.world import fuel
from bot.world.remarks import NAMES

_MOST_LINES = 6  # under one heading, so that the card is one message
_MOST_NAMED = 3  # worlds or lots, on one line


def at_price(bargain: Bargain) -> str:
    return f"{cr(bargain.price)} ({bargain.percent}%)" if bargain.percent else cr(bargain.price)


def remarks(port: Port, offer: ForSale) -> str:
    """Say as plain text whether a lot is illegal, and which worlds in range want it."""
    worlds = [f"{world.label} {dm:+}" for world, dm in port.wanted_at(offer.goods)]
    return dotted(
        "illegal" if offer.goods.kind == "illegal" else "",
        f"wanted at {some(worlds, _MOST_NAMED)}" if worlds else "",
    )


def warnings(port: Port, world: System) -> str:
    """Say what a captain should know before booking for a world."""
    parsecs, zone = port.parsecs[world.id], world.world.zone
    facts = (
        f"{parsecs} pc" if parsecs > 1 else "",
        zone if zone != "green" else "",
        fuel.warning(world.world) if parsecs else "",
    )
    return ", ".join(filter(None, facts))


def destination(port: Port, world: System) -> str:
    """Name a world as plain text, with its warnings."""
    return f"{world.label} ({facts})" if (facts := warnings(port, world)) else world.label


def _first_of(rows: Sequence[str]) -> list[str]:
    if len(rows) <= _MOST_LINES + 1:
        return list(rows)
    return [*rows[:_MOST_LINES], f"and {len(rows) - _MOST_LINES} more, in the menu"]


def _section(heading: str, rows: Sequence[str]) -> str:
    return lines(f"**{heading}**", *(f"- {row}" for row in rows)) if rows else ""


def _lot(goods: str, tons: int, bargain: Bargain) -> str:
    return f"{escape(goods)}, {tons:,} t at {at_price(bargain)}"


def _unwanted(port: Port) -> list[str]:
    """Say what is aboard that nobody here buys, on a line for each cause."""
    by_cause = defaultdict[str, list[str]](list)
    for cargo in port.books.cargo:
        if cause := port.why_unwanted(cargo):
            by_cause[cause].append(f"{cargo.tons:,} t {escape(cargo.goods)}")
    return [f"Aboard, {cause}: {some(lots, _MOST_NAMED)}." for cause, lots in by_cause.items()]


def _bids(port: Port) -> list[str]:
    return _first_of(
        [dotted(_lot(cargo.goods, cargo.tons, bargain), cost_told(cargo)) for cargo, bargain in port.bids]
    )


def _for_sale(port: Port) -> list[str]:
    """Give each lot a line. Several common goods share one, which names the best buy."""
    common = [offer for offer in port.for_sale if offer.lot.kind == "common"]
    shared = common if len(common) > 1 else []
    rows = _first_of(
        [
            dotted(_lot(offer.lot.goods, offer.tons, offer.bargain), escape(remarks(port, offer)))
            for offer in port.for_sale
            if offer not in shared
        ]
    )
    if shared:
        best = min(shared, key=lambda offer: offer.bargain.price / max(1, offer.goods.price))
        rows.append(
            f"{len(shared)} common goods. Best buy: {escape(best.lot.goods)} at {at_price(best.bargain)}"
        )
    return rows


def _waiting(port: Port) -> list[str]:
    """List what waits for each world, unless the ship is booked full."""
    if port.books.bookings and not any(any(port.books.what_fits(each.load)) for each in port.waiting):
        return []
    return _first_of(
        [f"{escape(destination(port, world))}: {load_told(load)}" for world, load in port.waiting]
    )


def card(port: Port, today: Clock, booked: Sequence[str]) -> str:
    """Write the port's card. `booked` says as plain text what is booked for each world."""
    codes = ", ".join(NAMES[code] for code in port.codes if code in port.table.codes)
    return lines(
        dotted(f"**{port.here}**", f"class {port.here.world.profile.starport}", codes, str(today)),
        standing(port.books, today),
        *_unwanted(port),
        *(f"{escape(row)}." for row in booked),
        _section("They will buy", _bids(port)),
        _section(f"For sale until {today.on(port.market.last_day)}", _for_sale(port)),
        _section("Freight and passengers", _waiting(port)),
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
