"""Stock, prices and traffic, by the Cepheus Engine SRD."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.dice.source import DiceSource
from bot.dice.table import D6, TWO_D6, Table
from bot.market.goods import Goods, GoodsTable, Kind
from bot.ship.model import Load, Ship
from bot.tables.dice import table_dice

MARKET_DAYS = 7
_MOST_RETHROWS = 100  # for a lot, as a GM's table may have none to give

# Percentages of the base price.
_PURCHASE = Table(
    TWO_D6, dict(enumerate((200, 180, 160, 140, 120, 110, 100, 90, 80, 70, 60, 50, 40, 30, 20), 2))
)
_SALE = Table(
    TWO_D6, dict(enumerate((40, 50, 60, 70, 80, 90, 100, 110, 120, 140, 160, 180, 200, 300, 400), 2))
)

# By starport: the dice and their multiplier, for freight and for high, middle and low passengers.
_TRAFFIC = {
    "A": (("3d6", 10), ("3d6", 1), ("3d6", 1), ("3d6", 3)),
    "B": (("3d6", 5), ("2d6", 1), ("3d6", 1), ("3d6", 3)),
    "C": (("3d6", 2), ("1d6-1", 1), ("2d6", 1), ("3d6", 1)),
    "D": (("3d6", 1), None, ("1d6-1", 1), ("2d6", 1)),
    "E": (("1d6", 1), None, ("1d3-1", 1), ("1d6-1", 1)),
}


class Lot(NamedTuple):
    """Goods that a market opened with."""

    goods: str
    kind: Kind
    base: int  # its price, should the table of goods no longer have it
    tons: int
    price: int | None = None  # where a GM has set one


def _largest(dms: Iterable[tuple[str, int]], codes: Collection[str]) -> tuple[str, int]:
    return max(((code, dm) for code, dm in dms if code in codes), key=lambda found: found[1], default=("", 0))


def demand(goods: Goods, codes: Collection[str]) -> int:
    """The DM that a world gives to a sale of these goods, and takes from a purchase."""
    return _largest(goods.sale, codes)[1] - _largest(goods.purchase, codes)[1]


def _tons(dice: DiceSource, goods: Goods) -> int:
    pips = dice.throw(goods.dice, f"tons of {goods.name}") if goods.dice else 1
    return max(0, pips) * goods.times


def _pick(dice: DiceSource, table: GoodsTable) -> Goods | None:
    for _ in range(_MOST_RETHROWS):
        goods = table.at(dice.throw(table.dice, "lot"))
        dice.note(goods.name if goods else "again")
        if goods:
            return goods
    return None


def throw_stock(dice: DiceSource, table: GoodsTable, codes: Collection[str]) -> list[Lot]:
    """Throw all that a world has for sale, with what its black market would have."""
    picked = [_pick(dice, table) for _ in range(dice.throw(D6, "lots"))]
    illegal = [goods for goods in table.of_kind("illegal") if _largest(goods.purchase, codes)[0]]
    tons: dict[Goods, int] = {}
    for goods in (*filter(None, picked), *table.of_kind("common"), *illegal):
        tons[goods] = tons.get(goods, 0) + _tons(dice, goods)
    return [Lot(goods.name, goods.kind, goods.price, total) for goods, total in tons.items()]


class Bargain(NamedTuple):
    price: int  # of a ton
    percent: int | None  # None where a GM set the price
    working: str


def bargain(throw: int, goods: Goods, codes: Collection[str], ship: Ship, *, buying: bool) -> Bargain:
    """Work out a price from its 2D."""
    ours, theirs = (goods.purchase, goods.sale) if buying else (goods.sale, goods.purchase)
    (good_code, helps), (bad_code, hurts) = _largest(ours, codes), _largest(theirs, codes)
    dms = [
        ("Broker", ship.broker),
        ("their Broker", -ship.their_broker),
        (good_code, helps),
        (bad_code, -hurts),
    ]
    total = throw + sum(dm for _, dm in dms)
    percent = (_PURCHASE if buying else _SALE)[total]
    terms = "".join(f", {dm:+} {why}" for why, dm in dms if dm)
    return Bargain(
        (goods.price * percent + 50) // 100,
        percent,
        f"2d6 = {throw}{terms} → {total}: {percent}% of Cr{goods.price:,}",
    )


def throw_traffic(dice: DiceSource, starport: str | None) -> Load:
    """Throw what waits at a starport for one destination."""
    throws = zip(Load._fields, _TRAFFIC.get(starport or "", ()), strict=False)
    return Load(**{part: dice.throw(table_dice(each[0]), part) * each[1] for part, each in throws if each})
