"""Neighbours, polities, metadata and homebrew."""

import pytest

from tests.rigs.table import CASES

METADATA = CASES / "sectors/metadata.xml"
THORNMARK = (
    "Name,Hex,UWP,Remarks,Allegiance\nOrvane,0202,A766887-C,Cx,Tc\nCorvin,0203,C544652-7,Cp,Na\n"
    "Pellam,0606,B766777-9,,Na\nBrink,0240,B766777-9,,Vk\n"
)
SOUTH = "Name,Hex,UWP,Allegiance\nYonder,0202,A766887-C,Vk\nUtmost,3240,E444444-4,Na\n"


@pytest.fixture
async def thornmark(table, gm):
    return await gm(f"/sector import file:{table.file('t.csv', THORNMARK)} metadata:{METADATA}")


async def add_south(table, more=""):
    await table.gm(
        f"/sector import file:{table.file('south.csv', SOUTH)} name:South {more}",
        "/sector edit sector:South beside:Thornmark side:south",
    )


async def test_metadata_is_counted_and_what_is_not_read_is_listed(thornmark, player):
    for said in (
        "Imported Thornmark",
        "3 borders",
        "3 routes",
        "Skipped 2",
        "First, as it was read: 0202 Orvane",
    ):
        assert said in thornmark
    card = await player("/system show system:Orvane")
    assert "Orvané subsector · Capital of the Thorn Compact" in card
    assert "Allegiance: Thorn Compact" in card
    assert "Capital of Orvané subsector" in await player("/system show system:Corvin")
    assert "3 worlds" in await player("/sector show area:orvane")
    assert (await player("/polity list")).match(r"(?m)^\*\*(.*?)\*\*") == [
        "Thorn Compact",
        "Vk",
        "Free Pellam",
    ]


async def test_metadata_alone_goes_to_a_saved_sector_as_one_edit(table, gm):
    assert "isn't saved" in await gm.refused(f"/sector import file:{METADATA}")
    await gm(f"/sector import file:{table.file('Thornmark.csv', THORNMARK)}")
    before = await table.rows(skip=["edits"])
    assert "3 borders" in await gm(f"/sector import file:{METADATA}")
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before


async def test_distances_windows_and_routes_cross_the_edge(table, gm, player, thornmark):
    assert "south" in await player("/system find near:Brink distance:2")
    await add_south(table)
    found = await player("/system find near:Brink distance:2")
    assert "Yonder" in found
    assert "south" not in found
    assert "1 jump" in await player("/sector route start:Brink end:Yonder jump:2")
    assert "jump-2 drive would do it" in await player("/sector route start:Brink end:Yonder jump:1")
    assert "Yonder" in await player("/sector show around:Brink")
    for place, there in (("Brink", "Orvane"), ("Utmost", "Yonder")):
        await gm(f"/travel to:{place}")
        if place == "Utmost":
            await gm("Place the party here")
        assert there in await player("/system show system:0202")


async def test_neighbours_must_fit(table, gm, thornmark):
    await gm("/sector create name:Small size:quadrant density:rift")
    assert "same size" in await gm.refused("/sector edit sector:Small beside:Thornmark side:east")
    await add_south(table)
    await gm(f"/sector import file:{table.file('south.csv', SOUTH)} name:Third")
    assert "already there" in await gm.refused("/sector edit sector:Third beside:Thornmark side:south")


@pytest.mark.parametrize("secret", ["world", "neighbour"])
async def test_the_players_map_is_the_same_with_and_without_a_hidden_thing(
    table, gm, player, thornmark, secret
):
    async def seen():
        lines = [
            "/sector show around:Brink",
            "/sector show sector:Thornmark",
            "/system find near:Brink distance:3",
        ]
        replies = [await player(line) for line in (*lines, "/polity list")]
        return [(reply.text, reply.labels, reply.picture and await reply.png()) for reply in replies]

    before = await seen()
    if secret == "world":
        await gm(
            "/system add name:Lair sector:Thornmark hex:0339 hidden:True",
            "/polity set name:Cult",
            "/system edit system:Lair allegiance:Cult",
            "/system link system:Lair other:Brink kind:route",
        )
    else:
        await add_south(table, "hidden:True")
    assert await seen() == before
    await gm("/sector reveal around:Brink")
    assert (await seen())[0] != before[0]


async def test_a_polity_is_made_claims_worlds_and_goes(gm, player, thornmark):
    await gm("/polity set name:Iron Pact code:Ip colour:purple")
    assert "Iron Pact" not in await player("/polity list")
    assert "claimed 2 worlds" in await gm("/polity claim polity:Iron Pact around:Corvin distance:1")
    assert (await player("/system find allegiance:Ip")).match("Orvane|Corvin|Pellam") == ["Orvane", "Corvin"]
    assert "already" in await gm.refused("/polity set name:Thorn Compact code:Ip")
    assert "not a colour" in await gm.refused("/polity set name:Iron Pact colour:loud")
    assert "Did you mean" in await player.refused("/system find allegiance:Iron")
    await gm("/polity delete polity:Iron Pact")
    assert "Non-aligned" in await player("/system show system:Corvin")


async def test_a_code_gets_its_name(table, gm, player):
    assert "no name for Tc and Vk" in await gm(f"/sector import file:{table.file('t.csv', THORNMARK)}")
    await gm("/polity set name:Thorn Compact code:Tc")
    assert "Allegiance: Thorn Compact" in await player("/system show system:Orvane")


async def test_polities_grow_and_change_no_world_of_a_seed(table, gm):
    async def worlds(name):
        rows = (await gm(f"/sector export sector:{name}")).file.data.decode().splitlines()
        return [(cells[2], cells[4]) for cells in (row.split("\t") for row in rows)]

    await gm("/sector create name:One seed:a polities:3", "/sector create name:Two seed:a")
    assert len((await gm("/polity list")).match("capital")) == 3
    assert await worlds("One") == await worlds("Two")


async def test_a_sector_with_no_worlds_has_the_same_stars_undescribed(gm):
    async def uwps(name):
        rows = (await gm(f"/sector export sector:{name}")).file.data.decode().splitlines()[1:]
        return {cells[2]: cells[4] for cells in (row.split("\t") for row in rows)}

    await gm("/sector create name:Bare seed:a worlds:False", "/sector create name:Full seed:a")
    bare = await uwps("Bare")
    assert bare.keys() == (await uwps("Full")).keys()
    assert set(bare.values()) == {"???????-?"}


async def test_a_route_is_drawn_and_is_no_tunnel(gm, thornmark):
    await gm("/system link system:Orvane other:Pellam kind:route")
    assert "Tunnels" not in await gm("/system show system:Orvane")
    assert len((await gm("/sector show area:A")).picture.subject.lanes) == 3
    await gm("/system unlink system:Orvane other:Pellam")
    assert len((await gm("/sector show area:A")).picture.subject.lanes) == 2


async def test_a_rift_is_one_edit_that_asks_first(table, gm, thornmark):
    before = await table.rows(skip=["edits"])
    question = await gm("/sector reroll area:A density:empty")
    assert "Empty 80 hexes of Thornmark? That deletes 3 worlds" in question
    assert await table.rows(skip=["edits"]) == before
    await question.click("Empty")
    assert "1 world ·" in await gm("/sector show")
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before


async def test_a_reroll_keeps_the_party_and_all_outside_it(gm, thornmark):
    await gm("/travel to:Orvane", "/sector reroll around:Orvane distance:2 density:dense", "Roll again")
    for name in ("Orvane", "Pellam", "Brink"):
        await gm(f"/system show system:{name}")
    await gm.refused("/system show system:Corvin")


async def test_a_sector_from_lines_and_from_a_csv_of_links(table, gm):
    await gm("/sector chart name:Gemini")
    assert "Line 1" in await gm.refused("lines:Troy, War")
    assert "Charted Gemini: 3 worlds" in await gm("/sector chart name:Gemini", "lines:Troy: Pyrenees, War")
    assert "2 jumps" in await gm("/sector route start:War end:Pyrenees")
    vega = table.file("vega.csv", "Name,Links\nEnyo,Gimle\nGimle,Dakota")
    await gm(f"/sector import file:{vega}")
    assert "2 jumps" in await gm("/sector route start:Enyo end:Dakota")


async def test_two_troys_become_one(table, gm):
    await gm("/navmap system:Troy jumps:War", "/system edit system:Troy gm_notes:Pirates")
    gemini = table.file("gemini.csv", "Name,Hex,Links\nTroy,0101,Perry\nPerry,0202,")
    imported = await gm(f"/sector import file:{gemini}")
    await imported.click("Make them one")
    card = await gm("/system show system:Troy", "GM view")
    for said in ("gemini 0101", "Pirates", "War", "Perry"):
        assert said in card


async def test_the_other_reading_of_p_is_offered(gm, player):
    imported = await gm(f"/sector import file:{CASES / 'generators/pirate-letter.sec'}")
    assert "secret pirate bases" in imported
    assert "naval" not in await player("/system show system:Corvin")
    await imported.click("Read as naval bases")
    assert "naval" in await player("/system show system:Corvin")


async def test_an_import_says_what_it_did_not_understand(table, gm):
    odd = table.file("odd.csv", "Name,Hex,Bases\nAa,0101,NQ")
    assert "Not understood: 1 value" in await gm(f"/sector import file:{odd}")


async def test_players_know_a_subsectors_name_once_they_know_one_of_its_worlds(table, gm, player):
    names = "".join(f"# Subsector {letter}: Zz{letter.lower()}name\n" for letter in "ABEP")
    worlds = "Name,Hex\nAa,0810\nBb,0901\nEe,0111\nPp,3240\n"  # each in a corner of its subsector
    await gm(f"/sector import file:{table.file('deep.csv', names + worlds)} hidden:True")
    known = []
    for world, name in (("Aa", "Zzaname"), ("Pp", "Zzpname"), ("Ee", "Zzename"), ("Bb", "Zzbname")):
        await gm(f"/sector reveal around:{world} distance:0")
        known = sorted([*known, name])
        shown = await player("/sector show")
        assert sorted(shown.picture.subject.sheets[0].subsectors.values()) == known
        assert await player.offered("/sector show area:zz") == [f"{each} subsector" for each in known]


async def test_an_empty_hex_is_a_centre_too(gm, player, thornmark):
    assert "Corvin" in await player("/sector show around:0304")
    for asker in (player, gm):
        found = await asker("/system find near:0204 distance:2")
        assert found.match(r"Corvin|Orvane|\d pc") == ["Corvin", "1 pc", "Orvane", "2 pc"]
    assert "outside Thornmark" in await player.refused("/sector show around:5050")
    assert "Name one with around" in await gm.refused("/sector reroll distance:2")


async def test_a_reroll_where_the_players_know_little_stays_hidden(table, gm, player):
    await gm(f"/sector import file:{table.file('Deep.csv', THORNMARK)} hidden:True")
    await gm("/sector reveal around:Orvane distance:0", "/travel to:Orvane")
    for centre in ("0404", "2020"):
        question = await gm(f"/sector reroll around:{centre} distance:4 density:dense")
        assert "will be hidden" in question
        await question.click("Roll again")
    assert "1 system found" in await player("/system find")


async def test_a_rift_takes_its_routes_and_names_each_sector(table, gm, thornmark):
    await add_south(table)
    await gm("/system link system:Yonder other:Orvane kind:route")
    question = await gm("/sector reroll around:Brink distance:2 density:empty")
    assert "of Thornmark and South?" in question
    await question.click("Empty")
    shown = await gm("/sector show sector:South", "GM view")
    assert not [end for lane in shown.picture.subject.lanes for end in lane if str(end) == "0202"]


async def test_a_route_to_a_hidden_neighbour_is_not_drawn_and_goes_when_it_moves(
    table, gm, player, thornmark
):
    before = await (await player("/sector show around:Brink")).png()
    await add_south(table, "hidden:True")
    await gm("/system link system:Brink other:Yonder kind:route")
    assert await (await player("/sector show around:Brink")).png() == before
    assert "removed 1 route" in await gm("/sector edit sector:South beside:Thornmark side:east")


async def test_a_route_says_where_it_enters_another_sector(table, player, thornmark):
    await add_south(table)
    assert "Yonder 0202 in South" in await player("/sector route start:Brink end:Yonder jump:2")


async def test_a_known_system_stays_known_when_its_twin_is_hidden(table, gm, player):
    await gm("/navmap system:Troy jumps:War")
    gemini = table.file("gemini.csv", "Name,Hex\nTroy,0101\nWar,0202\nWar,0303\nPerry,0404")
    imported = await gm(f"/sector import file:{gemini} hidden:True")
    assert "The players know Troy" in imported
    assert "isn't the only one: War" in imported
    await imported.click("Make them one")
    assert "gemini 0101" in await player("/system show system:Troy")
    await player.refused("/system show system:Perry")


async def test_a_route_goes_when_its_world_moves(gm, thornmark):
    await gm("/system link system:Orvane other:Pellam kind:route")
    assert "to its old hex" in await gm("/system edit system:Pellam hex:0707")
    shown = await gm("/sector show area:A", "GM view")
    assert not [end for lane in shown.picture.subject.lanes for end in lane if str(end) == "0606"]


async def test_rerolling_a_hidden_neighbour_leaves_the_routes_that_lead_to_it(table, gm, player):
    route = '<Sector><Routes><Route Start="0240" End="0202" EndOffsetY="1"/></Routes></Sector>'
    worlds, metadata = table.file("Thornmark.csv", THORNMARK), table.file("m.xml", route)
    await gm(f"/sector import file:{worlds} metadata:{metadata}")
    await add_south(table, "hidden:True")
    await gm("/sector reroll sector:South area:A density:empty", "Empty")
    assert len((await player("/sector show around:Brink")).picture.subject.lanes) == 1


async def test_a_card_names_the_bases_that_no_rule_uses(table, gm, player):
    rows = "Name,Hex,UWP,Bases\nHold,0101,A766887-C,KMI\nPlain,0102,A766887-C,NS\n"
    await gm(f"/sector import file:{table.file('Forts.csv', rows)}")
    card = await player("/system show system:Hold")
    assert "naval base" in card
    assert "Other bases: interface (I), military (M)" in card
    assert "Other bases" not in await player("/system show system:Plain")
