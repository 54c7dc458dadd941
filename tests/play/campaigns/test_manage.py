import pytest

from tests.rigs.campaign_files import campaign_file


@pytest.mark.parametrize("place", [{"parent_id": 100}, {"category_id": 1}])
@pytest.mark.parametrize("command", ["create name:Mine", "import name:Mine file:{}"])
async def test_a_new_campaign_takes_no_channel_that_use_would_refuse(table, place, command):
    boss = table.person(11, category_id=1, manages_server=True)
    await boss("/campaign create name:Main", "/campaign use name:Main scope:category")
    player = table.person(12, channel_id=3, **place)
    assert "keeps Main" in await player(f"/campaign {command.format(table.file('c.json', campaign_file()))}")
    assert "## Main" in await player("/campaign show")
    assert "campaign is Main, and only its GMs save" in await player("/navmap system:Troy")
    assert "uses it" in await table.person(11, channel_id=3, **place)("/campaign create name:Side")


async def current(person):
    return (await person("/campaign show")).match("## (.*)")


async def test_a_channel_uses_its_own_choice_then_its_parents_then_the_default(table):
    def boss(channel_id, **place):
        return table.person(11, channel_id=channel_id, manages_server=True, **place)

    thread = boss(3, parent_id=2, category_id=1)
    await boss(9)(*(f"/campaign create name:{name}" for name in ("Default", "Category", "Channel", "Thread")))
    assert await current(thread) == ["Default"]
    await thread("/campaign use name:category scope:category")
    assert await current(thread) == ["Category"]
    await boss(2, category_id=1)("/campaign use name:Channel")
    assert await current(thread) == ["Channel"]
    await thread("/campaign use name:Thread")
    assert [await current(person) for person in (thread, boss(2), boss(4))] == [
        ["Thread"],
        ["Channel"],
        ["Default"],
    ]


async def test_taking_a_channel_needs_its_gm_or_manage_server(table, gm):
    await gm("/campaign create name:Main")
    player = table.person(12, category_id=1)
    assert "keeps Main" in await player("/campaign create name:Mine")
    for scope in ("channel", "category", "server"):
        assert "Manage Server" in await player.refused(f"/campaign use name:Mine scope:{scope}")
    await table.person(12, channel_id=3, parent_id=100).refused("/campaign use name:Mine")
    await table.person(12, channel_id=4)("/campaign use name:Mine")
    assert "Did you mean Mine" in await player.refused("/campaign use name:Minee")
    assert "already has" in await player.refused("/campaign create name:MAIN")


async def test_use_it_here(table, gm, player):
    second = await gm("/campaign create name:First", "/campaign create name:Second")
    await second.refuses("Use it here", by=player)
    assert "Use it here" not in (await player("/campaign create name:Third")).labels
    assert "Roll a setting" in (await second.click("Use it here")).labels
    assert "## Second" in await player("/campaign show")
