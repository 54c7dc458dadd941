import csv
import re

import pytest

from tests.rigs.table import CASES

FOLDER = CASES / "maps"
VALE = f"/region import file:{FOLDER / 'vale.txt'} name:Vale"
KEY = f"/region import file:{FOLDER / 'vale-key.csv'} name:Vale"

with (FOLDER / "expected.tsv").open(encoding="utf-8") as file:
    EXPECTED = list(csv.DictReader(file, delimiter="\t"))


async def exported(person, region):
    return (await person(f"/wilderness map region:{region}", "Export")).file.data


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: f"{case['file']} {case['hex']}")
async def test_each_case(gm, case):
    if case["file"] == "vale-key.csv":
        await gm(VALE)
    await gm(f"/region import file:{FOLDER / case['file']} name:Vale")
    card = (await gm(f"/wilderness hex region:Vale hex:{case['hex']}")).text.lower()
    assert [word for word in case["has"].lower().split(", ") if word not in card] == []


async def test_a_map_is_unseen_until_the_gm_chooses_the_way_in(gm, player):
    assert (await gm(VALE)).match("12 hexes|glass") == ["12 hexes", "glass"]
    await player.refused("/wilderness map region:Vale")
    for line in ("/travel to:Vale", "/region set name:Vale hidden:False", "/wilderness explore region:Vale"):
        assert "Choose the hex" in await gm.refused(line)
    await gm(KEY)
    card = await gm("/travel to:Vale 0103")
    assert ("Twelve roofs" in card, "miller" in card, "miller" in card.aside, "step" in card) == (
        True,
        False,
        True,
        False,
    )
    assert "off the map" in await card.refuses("S")
    assert re.findall(b"Ashby|Watch|miller|crows|0403", await exported(player, "Vale")) == [b"Ashby"]
    await gm("/campaign undo")
    await player.refused("/wilderness map region:Vale")


async def test_a_second_file_asks_before_it_replaces_and_the_order_does_not_matter(table, gm):
    await gm(VALE, KEY, KEY.replace("name:Vale", "name:Other"), VALE.replace("name:Vale", "name:Other"))
    before = await exported(gm, "Vale")
    assert await exported(gm, "Other") == before
    asked = await gm(
        f"/region import file:{table.file('k.csv', 'Hex,Name,Terrain' + chr(10) + '0103,Elmby,')} name:Vale"
    )
    assert ("Ashby" in asked, await exported(gm, "Vale")) == (True, before)
    await asked.click("Replace")
    assert await exported(gm, "Vale") == before.replace(b"Ashby", b"Elmby")


@pytest.mark.parametrize(
    "start", [[VALE, KEY], ["/region set name:Vale seed:7", "/wilderness explore region:Vale"]]
)
async def test_an_export_imports_alike_and_so_does_the_campaign(table, gm, start):
    await gm(*start)
    before = await exported(gm, "Vale")
    await gm(f"/region import file:{table.file('v.csv', before)} name:Again")
    assert await exported(gm, "Again") == before
    file = table.file("c.json", (await gm("/campaign export")).file.data)
    await gm(f"/campaign import file:{file} name:Copy", "/campaign use name:Copy")
    assert await exported(gm, "Again") == before


async def test_a_map_from_zero_keeps_its_numbers(table, gm):
    await gm(
        f"/region import file:{table.file('z.txt', '0000 forest' + chr(10) + '0001 hills')}",
        "/travel to:z 0000",
    )
    card = await gm("/note text:Camp", "/party", "S")
    assert ("z · 0001" in card, bool(await card.png())) == (True, True)
    file = table.file("c.json", (await gm("/campaign export")).file.data)
    await gm(f"/campaign import file:{file} name:Copy")


async def test_a_season_of_west_marches(table, gm, player):
    await gm(
        "/campaign create name:West game:hexcrawl", VALE, KEY, "/travel to:Ashby", "/wilderness hex safe:True"
    )
    await gm(
        "/table set name:Wild public:True entries:d1 | Forest | Hills | Mountains | GM; 1 | Boar | Goats | Eagles | zzhunted",
        "/table attach table:Wild on:explore where:Vale",
        "/tally name:Rations set:200 daily:-2",
        "/campaign party name:Wardens",
    )
    for _ in range(13):
        card = await gm("/party")
        for way, met in (("N", "Goats"), ("N", "Eagles")):
            card = await card.click(way)
            assert card.aside.match("Boar|Goats|Eagles|zzhunted") == [met, "zzhunted"]
        assert (await card.click("Encounter", by=player)).match("Boar|Goats|Eagles|zzhunted") == ["Eagles"]
        home = await gm("/date advance:7", "/travel to:Ashby")
        assert "Nothing stirs" in await home.click("Encounter")
    assert "Day 92" in await player("/party")
    first = await player("/party name:Main party")
    assert ("Ashby" in first, "Rations 200" in first) == (True, True)


@pytest.mark.parametrize("land", ["laid-out", "walk"])
async def test_a_regions_own_export_changes_nothing_in_it(table, gm, player, land):
    await gm(f"/region set name:Vale climate:4 biome:3 elevation:2 seed:7 land:{land}", "/travel to:Vale")
    await gm(
        "/wilderness hex hex:5049 terrain:hills biome:3",
        "/wilderness hex hex:5150 terrain:bog landmark:barrow",
        "/wilderness explore region:Vale direction:S rolls:0 6",
    )
    assert ("5049,Wooded hills," in (data := (await exported(gm, "Vale")).decode())) is True
    assert ("5150,Bog,Barrow" in data, re.findall(r"\n\d{4},[a-z]", data)) == (True, [])
    for person in (gm, player):
        file = table.file("v.csv", await exported(person, "Vale"))
        assert "0 new, 0 changed" in await gm(f"/region import file:{file} name:Vale")


async def test_the_question_has_the_old_value_and_the_new(table, gm):
    file = table.file("k.csv", "Hex,Terrain,Road\n0103,desert,SE")
    asked = await gm(VALE, f"/region import file:{file} name:Vale")
    assert asked.match("“(.*?)” with “(.*?)”") == [("Trees", "Desert"), ("N", "SE")]


async def test_a_card_at_the_edge_names_only_hexes_that_can_be(table, gm):
    await gm(f"/region import file:{table.file('z.txt', '0102 forest' + chr(10) + '9999 hills')}")
    assert "0000 to 0504" in (await gm("/travel to:z 0102")).alt
    assert "9597 to 9999" in (await gm("/travel to:z 9999")).alt
