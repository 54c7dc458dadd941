"""A market as the lines of a GM's form, and the changes that the GM made to them."""

from dataclasses import replace
from typing import NamedTuple

from bot.errors import UserError
from bot.market.port import Market, Port
from bot.market.rules import Lot
from bot.plain import clean_name, fold
from bot.ship.amounts import read_credits, read_load, read_lot
from bot.ship.form_lines import FormLines
from bot.ship.model import MAX_LOTS, NO_LOAD, Load
from bot.ship.text import cr, load_told
from bot.starmap.model import System

_UNKNOWN = "? t at ?"


class Texts(NamedTuple):
    for_sale: str
    bids: str
    waiting: str


def _worlds(port: Port) -> dict[str, System]:
    """The worlds in range by their names, with their places where two share one."""
    names = [fold(world.label) for world in port.near]
    return {
        world.full_label if names.count(fold(world.label)) > 1 else world.label: world for world in port.near
    }


def written(port: Port) -> Texts:
    unusual = [f"{lot.goods}: {_UNKNOWN}" for lot in port.market.stock if lot.kind == "unusual"]
    lots = [f"{offer.lot.goods}: {offer.tons:,} t at {cr(offer.bargain.price)}" for offer in port.for_sale]
    bids = {f"{bid.cargo.goods}: {cr(bid.bargain.price)}": None for bid in port.bids}
    waiting = [f"{name}: {load_told(port.left_for(world)) or '0 t'}" for name, world in _worlds(port).items()]
    return Texts("\n".join(unusual + lots), "\n".join(bids), "\n".join(waiting))


def _stock(port: Port, text: str, form: FormLines) -> list[Lot]:
    """A lot whose line is gone is sold out. One that the form didn't show stays."""
    shown = {fold(offer.lot.goods): offer for offer in port.for_sale}
    before = {fold(lot.goods): lot for lot in port.market.stock}
    stock = {
        key: lot._replace(tons=port.sold(key)) if key in shown else lot
        for key, lot in before.items()
        if lot.kind != "unusual"
    }
    seen = set()

    def take(name: str, value: str) -> None:
        if (key := fold(name)) in seen:
            raise UserError("Those goods have a line already.")
        seen.add(key)
        if value == _UNKNOWN and key in before and before[key].kind == "unusual":
            stock[key] = before[key]
            return
        tons, price = read_lot(value)
        if offer := shown.get(key):
            lot = offer.lot if price in (None, offer.bargain.price) else offer.lot._replace(price=price)
        else:
            goods = port.table.named(clean_name(name), price or 0)
            if price is None and not goods.price:
                raise UserError("Those goods need a price, like `5 t at 20,000`.")
            lot = Lot(goods.name, "trade", goods.price, 0, price)
        stock[key] = lot._replace(tons=tons + port.sold(key))

    form.read(text, take)
    kept = [lot for lot in stock.values() if lot.tons or lot.kind == "unusual"]
    if len(kept) > MAX_LOTS:
        raise UserError(f"A market has at most {MAX_LOTS} lots, and that makes {len(kept)}. Take some out.")
    return kept


def _bids(port: Port, text: str, form: FormLines) -> dict[str, int]:
    """A price whose line is gone goes back to the dice."""
    shown = {fold(bid.cargo.goods): bid.bargain.price for bid in port.bids}
    aboard, bids = {fold(cargo.goods) for cargo in port.books.cargo}, {}

    def take(name: str, value: str) -> None:
        if (key := fold(name)) not in aboard:
            raise UserError("No such goods are aboard.")
        if (price := read_credits(value)) != shown.get(key) or key in port.market.bids:
            bids[key] = price

    form.read(text, take)
    return {key: price for key, price in port.market.bids.items() if key not in aboard} | bids


def _traffic(port: Port, text: str, form: FormLines) -> dict[int, Load]:
    worlds = {fold(name): world for name, world in _worlds(port).items()}
    left = dict.fromkeys(worlds, NO_LOAD)

    def take(name: str, value: str) -> None:
        if fold(name) not in worlds:
            raise UserError("The players know no such world in range.")
        left[fold(name)] = read_load(value)

    form.read(text, take)
    return {
        world.id: left[key].plus(port.booked_for(world))
        for key, world in worlds.items()
        if left[key] != port.left_for(world)
    }


def read(port: Port, texts: Texts) -> tuple[Market, dict[int, Load]]:
    """Give the market as the GM rewrote it, and the traffic that changed. Only a price that was changed is fixed."""
    form = FormLines()
    market = replace(
        port.market, stock=_stock(port, texts.for_sale, form), bids=_bids(port, texts.bids, form)
    )
    traffic = _traffic(port, texts.waiting, form)
    form.finish()
    return market, traffic
