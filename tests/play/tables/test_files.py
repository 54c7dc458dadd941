import csv

import pytest

from tests.rigs.table import CASES
from tests.samples.tables import chances, result

FOLDER = CASES / "tables"

with (FOLDER / "expected.tsv").open(encoding="utf-8") as file:
    EXPECTED = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: f"{case['file']} {case['throw']}")
async def test_each_case(gm, case):
    assert f"{case['table']}: {case['dice']}," in await gm(f"/table import file:{FOLDER / case['file']}")
    assert case["gives"] in await gm(f"/table roll table:{case['table']} rolls:{case['throw']}")


async def test_what_the_cases_note(gm):
    assert "Imported 2 tables" in await gm(f"/table import file:{FOLDER / 'two-dice.md'}")
    assert result(await gm("/table roll table:Reaction rolls:2 modifier:-5")) == "Attacks"
    assert ("Wary", "44.44%") in chances(await gm("/table show table:Reaction"))
    called = await gm("/table roll table:Callers rolls:4 12")
    assert result(called) == "Caller: 2 herons, who are Friendly · Wants: Eels"
    assert "Reaction: 2d6 = 12" in await called.click("Show rolls")
    await gm(f"/table import file:{FOLDER / 'pasted.txt'}")
    assert (await gm("/table roll table:Dockside trouble rolls:5")).match(r"^2d4 \([2-8]\) stevedores")
    saved = await gm(f"/table import file:{FOLDER / 'gap-and-overlap.txt'}")
    assert ("3 has two rows" in saved, "6-7 have none" in saved) == (True, True)
    assert (await gm("/table roll table:Omen rolls:3")).text.startswith("Crows\nA red moon\n")
    assert "no entry" in result(await gm("/table roll table:Omen rolls:6"))
    await gm(f"/table import file:{FOLDER / 'd66.csv'}")
    assert "Deep cut" in await gm("/table roll table:Wounds rolls:26 modifier:1")
    assert "d66" in await gm.refused("/table roll table:Wounds rolls:27")


async def test_an_import_asks_once_and_replacing_keeps_the_rest(table, gm):
    await gm(
        "/table set name:Reaction entries:A; B public:True deck:True", "/table set name:Callers entries:A"
    )
    await gm("/table attach table:Reaction on:arrival")
    before, line = await table.rows(skip=["edits"]), f"/table import file:{FOLDER / 'two-dice.md'}"
    question = await gm(line)
    assert "Reaction and Callers" in question
    await table.restart()
    await question.click("Replace")
    await question.refuses("Keep both")
    assert "Reaction · 2d6, 5 rows, public, deck · on arrival" in await gm("/table list")
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before
    assert "Reaction 2: 2d6" in await gm(line, "Keep both")
    assert "lone table" in await gm.refused(f"{line} name:One")
    assert "Jobs: 1d3" in await gm(f"/table import file:{FOLDER / 'list.txt'} name:Jobs")


async def test_an_export_imports_alike(table, gm):
    await gm(
        *(f"/table import file:{FOLDER / name}" for name in dict.fromkeys(case["file"] for case in EXPECTED))
    )
    data = (await gm("/table set name:Omen deck:True", "/table export")).file.data
    other = table.person(21, server_id=20, manages_server=True)
    assert "11 tables" in await other(f"/table import file:{table.file('tables.csv', data)}")
    assert (await other("/table export")).file.data == data


FORMATS = CASES / "formats"
with (FORMATS / "expected.tsv").open(encoding="utf-8") as file:
    OTHER_FORMATS = [case for case in csv.DictReader(file, delimiter="\t") if case["table"]]


@pytest.mark.parametrize("case", OTHER_FORMATS, ids=lambda case: f"{case['file']} {case['throw']}")
async def test_each_case_of_other_formats(gm, case):
    saved = await gm(f"/table import file:{FORMATS / case['file']}")
    assert f"{case['table']}: " in saved
    assert "Read as " in saved
    assert case["gives"] in await gm(f"/table roll table:{case['table']} rolls:{case['throw']}")


async def test_only_a_file_that_is_not_unicode_is_said_to_be_read_as_windows_1252(gm):
    assert (
        "`CSV UTF-8`" in (await gm(f"/table import file:{FORMATS / 'cyrillic-1251.csv'}")).message.reply.text
    )
    assert "1252" not in await gm(f"/table import file:{FORMATS / 'fen_wounds.csv'}")


async def test_figures_alone_are_rows(gm):
    assert "3 rows" in await gm("/table set name:Count entries:1;2;3")
    assert "1d3, 3 rows" in await gm("/table set name:Coins entries:10;20;50")
    assert result(await gm("/table roll table:Coins rolls:3")) == "50"


async def test_replace_does_not_read_the_file_again(gm, monkeypatch):
    line = f"/table import file:{FORMATS / 'table-colon.ipt'}"
    asked = await gm(line, line)
    monkeypatch.setattr("bot.tables.jobs.from_file", None)
    assert "Read as Inspiration Pad" in await asked.click("Replace")


async def test_trade_goods_that_no_port_could_read_are_told_at_once(table, gm):
    goods = "Goods,Price,Tons,Purchase DMs,Sale DMs,Kind\nSpice,{},1D6,Ag +1,In +2,trade\n"
    line = "/table import name:Trade goods file:{}".format
    assert "can't be read" in await gm(line(table.file("a.csv", goods.format("dear"))))
    assert "can't be read" not in await gm(line(table.file("b.csv", goods.format(500))), "Replace")
    assert "can't be read" in await gm("/table set name:Trade goods entries:Spice; Silk")
