from bot.starmap import edits
from tests.rigs.campaign_files import chain, in_one_sector
from tests.samples.imports import import_campaign


async def test_a_sector_too_large_for_one_edit_is_deleted_in_parts_that_each_undo(table, gm, monkeypatch):
    await import_campaign(table, gm, in_one_sector(chain(100, mapped=True)))
    before = await table.rows(skip=["edits"])
    # A system, its map, its two points and a tunnel count for 8 rows.
    monkeypatch.setattr(edits, "MAX_DELETED", 480)
    assert "undo may not bring all of it back" in await gm("/sector delete sector:Vast")
    part = await gm("Delete")
    assert "has 40 worlds left" in part
    assert "Deleted the sector Vast" in await part.click("Delete")
    await gm("/campaign undo", "/campaign undo")
    assert await table.rows(skip=["edits"]) == before
