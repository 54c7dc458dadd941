from bot.campaign import limits
from tests.rigs.campaign_files import campaign_file, chain
from tests.samples.chain import CHAIN
from tests.samples.imports import imported, weight


async def test_deleting_makes_room_and_nothing_comes_back_past_a_limit(table, gm, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "systems", limits.Limit(2, 2))
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS", 2)
    other = table.person(11, channel_id=5)
    await gm("/system add name:Aa", "/system add name:Bb", "/system delete system:Bb", "Delete")
    await other("/campaign create name:Other", "/system add name:Cc")
    assert "a server 2" in await gm.refused("/campaign undo")
    assert "Delete some first" in await gm.refused("/campaign create name:Third")
    await other("/campaign delete", "Delete")
    await gm("/system add name:Dd")
    assert "a server 2" in await gm.refused("/campaign restore name:Other")
    await gm("/campaign create name:Third", "/system delete system:Dd", "Delete")
    assert "2 campaigns" in await gm.refused("/campaign restore name:Other")


async def test_undo_is_not_refused_for_a_limit_that_it_does_not_near(gm, monkeypatch):
    await gm("/region set name:Moor", "/system add name:Haven", "/system delete system:Haven", "Delete")
    monkeypatch.setitem(limits.LIMITS, "regions", limits.Limit(0, 0))
    await gm("/campaign undo")


async def test_looking_at_the_weather_uses_up_nothing(table, gm, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "regions", limits.LIMITS["regions"]._replace(campaign=1, server=1))
    await imported(table, gm, campaign_file(**chain(3)))
    before = await weight(table)
    await gm("/weather region:S1", "/weather region:S2", "/date advance:9", "/weather region:S1")
    assert (await weight(table), (await gm("/campaign log")).match(r"\n- (\w+)")) == (before, ["Passed"])
    await gm("/region set name:Moor")
    await gm.refused("/region set name:Fen")
    await imported(table, table.person(21, server_id=20), (await gm("/campaign export")).file.data)


async def test_a_server_stores_only_so_much(table, gm, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "systems", limits.Limit(7, 10))
    file = table.file("a.csv", CHAIN)
    await gm(f"/sector import file:{file}", "/system add name:Seventh")
    assert "at most 7" in await gm.refused("/system add name:Eighth")
    await gm("/campaign create name:Other", "/campaign use name:Other")
    assert "a server 10" in await gm.refused(f"/sector import file:{file}")
    assert "system" not in await gm("/campaign show")
