from tests.rigs.table import CASES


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


async def test_a_known_system_stays_known_when_its_twin_is_hidden(table, gm, player):
    await gm("/navmap system:Troy jumps:War")
    gemini = table.file("gemini.csv", "Name,Hex\nTroy,0101\nWar,0202\nWar,0303\nPerry,0404")
    imported = await gm(f"/sector import file:{gemini} hidden:True")
    assert "The players know Troy" in imported
    assert "isn't the only one: War" in imported
    await imported.click("Make them one")
    assert "gemini 0101" in await player("/system show system:Troy")
    await player.refused("/system show system:Perry")


async def test_the_other_layout_is_offered_and_changes_only_what_differs(gm):
    imported = await gm(f"/sector import file:{CASES / 'formats' / 'two-readings.txt'} name:Two")
    assert "Layout: Traveller Map's SEC" in imported
    assert "Beta would have zone green (not amber) and bases naval and scout (not none)" in imported
    assert "mber" in await gm("/system show system:Beta")
    await gm("/system edit system:Beta name:Gamma")
    await imported.click("Read as bases after the PBG")
    card = (await gm("/system show system:Gamma")).text.lower()
    assert ("amber" in card, "naval" in card, "scout" in card) == (False, True, True)


async def test_allegiance_codes_that_differ_only_in_case_are_one(gm):
    assert "one case" in await gm(f"/sector import file:{CASES / 'formats' / 'allegiance-case.csv'}")
    assert (await gm("/polity list")).match(r"Third Imperium.*3 worlds")
    assert "non-aligned" in (await gm("/system show system:Quill")).text.lower()


async def test_last_codes_can_be_read_as_trade_codes(table, gm):
    file = table.file("s.txt", "Alpha 0101 A788899-C Ri As\nBeta 0102 C334655-7 Ni Va\n")
    imported = await gm(f"/sector import file:{file}")
    assert "Alpha would have remarks Ri As (not Ri) and allegiance none (not As)" in imported
    assert "Aslan" in await gm("/system show system:Alpha")
    await imported.click("Read as trade code last")
    assert "Aslan" not in await gm("/system show system:Alpha")


async def test_making_twins_one_reveals_no_hidden_tunnel(table, gm, player):
    await gm("/navmap system:Troy jumps:War")
    gemini = table.file("gemini.csv", "Name,Hex,Links\nTroy,0101,Perry\nPerry,0202,\nWar,0303,")
    imported = await gm(f"/sector import file:{gemini}")
    await gm("/navmap system:Perry", "/point edit system:Perry point:Troy hidden:True")
    assert "Troy" not in await player("/system show system:Perry")
    await imported.click("Make them one")
    assert "gemini 0303" in await player("/system show system:War")
    assert "Troy" not in await player("/system show system:Perry")
