from dataclasses import replace

import pytest

from bot.ship.model import STOCK_SHIPS, Call
from bot.ship.rules import berthing, bill, jump_fuel
from bot.world.model import World

TRADER = STOCK_SHIPS["Merchant Trader"]


def test_a_bill_rounds_each_line_up():
    assert bill(TRADER) == (145_538, 2_911, 15_000, 22_000)
    assert bill(TRADER).total == 185_449
    assert bill(STOCK_SHIPS["Merchant Freighter"]).maintenance == 4_985


def test_a_mortgage_ends():
    assert bill(replace(TRADER, payments=2), months=3) == (2 * 145_538, 3 * 2_911, 45_000, 66_000)


@pytest.mark.parametrize(
    ("before", "after", "fee"), [(0, 1, 100), (1, 7, 0), (0, 7, 100), (7, 8, 100), (0, 10, 400)]
)
def test_berthing(before, after, fee):
    assert berthing(World("C200423-7"), Call(1, 50), 50 + before, 50 + after) == fee
    assert berthing(World("X200423-7"), Call(1, 50), 50 + before, 50 + after) == 0


def test_a_jump_burns_a_tenth_of_the_hull_for_each_parsec():
    assert (jump_fuel(TRADER, 1), jump_fuel(TRADER, 2), jump_fuel(replace(TRADER, hull=95), 1)) == (
        20,
        40,
        10,
    )
