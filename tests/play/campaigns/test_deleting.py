import time

from bot.play.upkeep import purge


async def test_a_deleted_campaign_comes_back_for_30_days(table, gm):
    card = await gm("/system add name:Haven")
    before = await table.rows()
    await gm("/campaign delete", "Delete")
    assert "gone" in await card.refuses("GM view")
    assert "Restored" in await gm("/campaign undo")
    assert await table.rows() == before
    await gm("/campaign delete", "Delete", "/campaign create name:Main")
    await purge(table.db, time.time() + 29 * 86_400)
    assert "Main 2" in await gm("/campaign restore name:main")
