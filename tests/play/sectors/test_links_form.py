import pytest


async def test_a_sector_from_lines_and_from_a_csv_of_links(table, gm):
    await gm("/sector chart name:Gemini")
    assert "Line 1" in await gm.refused("lines:Troy, War")
    assert "Charted Gemini: 3 worlds" in await gm("/sector chart name:Gemini", "lines:Troy: Pyrenees, War")
    assert "2 jumps" in await gm("/sector route start:War end:Pyrenees")
    vega = table.file("vega.csv", "Name,Links\nEnyo,Gimle\nGimle,Dakota")
    await gm(f"/sector import file:{vega}")
    assert "2 jumps" in await gm("/sector route start:Enyo end:Dakota")


async def test_a_chart_is_reopened_to_change_its_links(gm):
    await gm(
        "/sector chart name:Gemini",
        "lines:Troy: Pyrenees, War\nWar: Death",
        "/system edit system:War description:Mined",
    )
    assert (await gm("/sector chart name:gemini")).form.fields[
        0
    ].value == "Death: War\nPyrenees: Troy\nTroy: War"
    changed = await gm("lines:Death: War, Famine\nPyrenees: Troy, Famine")
    assert "1 system added, 2 links added and 1 link removed" in changed
    assert "4 jumps" in await gm("/sector route start:War end:Troy")
    assert "Mined" in await gm("/system show system:War secret:True")
    await gm("/campaign undo")
    assert "1 jump" in await gm("/sector route start:War end:Troy")


async def test_a_link_to_itself_is_an_in_system_jump(gm):
    await gm("/sector chart name:Gemini", "lines:Troy: Troy, War")
    assert len((await gm("/navmap system:Troy")).match("In-system jump")) == 2
    assert "In-system jump" not in await gm("/navmap system:War")


@pytest.mark.parametrize(("answer", "count"), [("One system", 3), ("Keep both", 4)])
async def test_near_twins_ask_first(gm, answer, count):
    asked = await gm("/sector chart name:Gemini", "lines:Troy: Penders Star\nJunction: Pender's Star")
    assert "nearly the same" in asked
    assert f"Charted Gemini: {count} worlds" in await asked.click(answer)


@pytest.mark.filterwarnings("error")
async def test_a_reopened_chart_names_each_near_twin_with_its_own(gm):
    await gm("/sector chart name:Gemini", "lines:Pender's Star: New Detroit", "/sector chart name:Gemini")
    asked = await gm("lines:Pender's Star: New Detroit\nPenders Star: New-Detroit")
    assert "“Penders Star” (like “Pender's Star”) and “New-Detroit” (like “New Detroit”)" in asked


async def test_names_that_differ_in_a_numeral_are_no_twins(gm):
    charted = await gm(
        "/sector chart name:Gemini", "lines:Alpha I: Alpha II, Alpha III\nAlpha IV: Alpha V, Alpha I"
    )
    assert "Charted Gemini: 5 worlds" in charted
