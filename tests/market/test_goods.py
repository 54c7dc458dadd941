import pytest

from bot.errors import UserError
from bot.market import goods
from bot.tables.dice import flat
from bot.tables.model import Row, Table
from bot.tables.trade_goods import HEADINGS

CLEAN = dict(zip(HEADINGS, ["Silk", "7,000", "2D6x5", "Ht +2, In -3", "", "trade"], strict=True))


def read(**cells):
    row = CLEAN | {name.replace("_", " "): cell for name, cell in cells.items()}
    return goods.read(Table("Trade goods", flat(1, 4), list(row)), [Row(3, 4, list(row.values()))]).by_name


@pytest.mark.parametrize(
    "cells",
    [
        *({"Price": each} for each in ("7000", "Cr7,000", "Cr 7\u00a0000", "7000.00", "7k", "MCr0.007")),
        *({"Tons": each} for each in ("2d6 × 5", "2D*5", "[[2d6]]x5")),
        *({"Purchase_DMs": each} for each in ("HT+2 in−3", "High Technology +2; Industrial –3")),
        {"Sale_DMs": "—"},
        {"Kind": "Trade"},
        {"Kind": ""},
    ],
)
def test_a_cell_as_people_type_it(cells):
    assert read(**cells) == read()


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Price": "7.000"}, "not a sum of credits"),
        ({"Price": ""}, "`Price`: A sum of credits is missing"),
        ({"Tons": "lots"}, "is not tons"),
        ({"Sale_DMs": "Zq +1"}, "not a trade code"),
        ({"Sale_DMs": "Ht"}, "`Sale DMs`.*not a list of DMs"),
        ({"Kind": "rare"}, "not a kind"),
    ],
)
def test_a_wrong_cell_names_its_row(cells, cause):
    with pytest.raises(UserError, match=f"at row 3-4.*Silk.*{cause}"):
        read(**cells)
