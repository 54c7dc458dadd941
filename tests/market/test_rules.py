"""The worked examples of the trading rules, and the SRD's tables."""

from dataclasses import replace

import pytest

from bot.dice.source import DiceSource
from bot.market import goods
from bot.market.rules import bargain, throw_stock, throw_traffic
from bot.ship.model import STOCK_SHIPS, Load
from bot.tables.built_in import BUILT_IN

SRD = goods.read(BUILT_IN["trade goods"].table, BUILT_IN["trade goods"].rows)
REGINA, HEFRY = ["Ri", "Ht"], ["Ni", "Va"]


def test_stock():
    stock = throw_stock(DiceSource(rolls="3 63 44 44 66 12 9"), SRD, HEFRY)
    assert [(lot.goods, lot.tons) for lot in stock[:2]] == [("Polymers", 105), ("Unusual Cargo", 0)]
    assert [lot.kind for lot in stock[1:]] == ["unusual"] + ["common"] * 6


def test_a_black_market_stocks_what_the_world_makes():
    illegal = [lot.goods for lot in throw_stock(DiceSource("x"), SRD, ["Ri"]) if lot.kind == "illegal"]
    assert illegal == ["Medical Research Material", "Personal Weapons & Armor"]


@pytest.mark.parametrize(
    ("name", "codes", "broker", "throw", "buying", "total", "percent", "price"),
    [
        ("Polymers", REGINA, 2, 8, True, 11, 70, 4_900),
        ("Polymers", HEFRY, 2, 8, False, 10, 120, 8_400),
        ("Robots & Drones", REGINA, 2, 7, True, 8, 100, 500_000),
        ("Polymers", REGINA, 4, 12, True, 17, 20, 1_400),
        ("Polymers", HEFRY, 4, 12, False, 16, 400, 28_000),
        ("Polymers", HEFRY, 0, 2, True, -2, 200, 14_000),
        ("Polymers", REGINA, 0, 2, False, -3, 40, 2_800),
    ],
)
def test_prices(name, codes, broker, throw, buying, total, percent, price):
    ship = replace(STOCK_SHIPS["Merchant Trader"], broker=broker)
    found = bargain(throw, SRD.named(name, 0), codes, ship, buying=buying)
    assert (found.price, found.percent) == (price, percent)
    assert f"→ {total}: " in found.working


@pytest.mark.parametrize(
    ("starport", "rolls", "load"),
    [
        ("A", "10 5 11 8", (100, 5, 11, 24)),
        ("B", "18 12 18 18", (90, 12, 18, 54)),
        ("C", "18 5 12 18", (36, 5, 12, 18)),
        ("D", "18 5 12", (18, 0, 5, 12)),
        ("E", "6 2 5", (6, 0, 2, 5)),
        ("X", "", (0, 0, 0, 0)),
    ],
)
def test_traffic(starport, rolls, load):
    dice = DiceSource(rolls=rolls)
    assert throw_traffic(dice, starport) == Load(*load)
    assert len(dice.finish().splitlines()) == len(rolls.split())
