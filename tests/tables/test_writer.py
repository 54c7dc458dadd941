import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tables.dice import table_dice
from bot.tables.model import Row, Table
from bot.tables.pages import ready
from bot.tables.reading.whole_tables import from_file, from_text
from bot.tables.writer import as_csv, form_lines
from tests.samples.table_files import cells, rows, stored


@pytest.mark.parametrize(
    "name", ["# h", "#", "'# h", "=h", "a, b", '"h"', "12", "d6", "public", "```", "sep=;", "2d6 Loot"]
)
@pytest.mark.parametrize("others", [[], ["Aa", "zz"]], ids=["alone", "among others"])
async def test_a_tables_name_comes_back_from_its_export(table, gm, name, others):
    await gm(*(f"/table set name:{each} entries:a; b" for each in [name, *others]))
    before, data = (await gm("/table list")).text, (await gm("/table export")).file.data
    other = table.person(21, server_id=20, manages_server=True)
    await other(f"/table import file:{table.file('a.csv', data)}")
    assert (await other("/table list")).text == before


@st.composite
def tables(draw):
    width = draw(st.integers(1, 3))
    lows = draw(st.lists(st.integers(-3, 20), min_size=1, max_size=6))
    found = [
        Row(low, low + draw(st.integers(0, 3)), draw(st.lists(cells, min_size=width, max_size=width)))
        for low in sorted(lows)
    ]
    headings = [f"Column {letter}" for letter in "abc"[:width]] if width > 1 else []
    name = draw(st.sampled_from(["Omens", "=Loot (d6)", "100", "1-3", "Roll", "a, b", "deck"]))
    dice = table_dice(draw(st.sampled_from(["2d6", "1d20", "4dF", "1d8+1d12", "d%"])))
    return ready(Table(name, dice, headings, draw(st.booleans()), draw(st.booleans())), found)


@settings(max_examples=300)
@given(st.lists(tables(), min_size=1, max_size=3, unique_by=lambda each: each.table.name))
def test_an_export_imports_alike_and_holds_no_formula(saved):
    data = as_csv([stored(each) for each in saved])
    again = from_file(data, "tables.csv", None).tables
    assert [(each.table, rows(each)) for each in again] == [(each.table, rows(each)) for each in saved]
    assert not any(
        cell.startswith(tuple("=+-@"))
        for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))
        for cell in row
    )


@settings(max_examples=300)
@given(tables())
def test_a_form_reads_back_its_own_lines(saved):
    table = saved.table
    again = from_text(table, form_lines(table, stored(saved).rows()), table.dice, None, True)
    assert (again.table, rows(again)) == (table, rows(saved))
