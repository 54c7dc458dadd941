import pytest

from tests.rigs.table import forget_passing_days

DAYS = "SELECT number, climate, fall, fog FROM days ORDER BY number"


async def test_undo_brings_back_no_campaign_that_someone_else_deleted(table, gm):
    await gm("/campaign create name:Main", "/system add name:Haven")
    elsewhere = table.person(11, channel_id=5)
    await elsewhere("/campaign create name:Old", "/campaign gm user:14")
    await table.person(14, channel_id=5)("/campaign delete", "Delete")
    assert "Undid: Added Haven" in await gm("/campaign undo")


@pytest.mark.parametrize("passing", [2, 9])
@pytest.mark.parametrize(
    "edit", [["/region set name:Moor climate:9"], ["/weather region:Moor seed:1", "Roll again"]]
)
async def test_undo_and_redo_leave_days_that_have_passed(table, gm, edit, passing):
    async def days():
        return [tuple(row) for row in await table.db.reader.all(DAYS)]

    await gm("/region set name:Moor climate:0 biome:4")
    first = await days()
    card = await gm(*edit, "/weather region:Moor", *["Next day"] * passing)
    played, throws = await days(), (await card.click("Show rolls")).text
    await forget_passing_days(table)
    await gm("/campaign undo")
    assert (await days())[:passing] == played[:passing]
    if passing < 7:
        assert (await days())[passing:] == first[passing:]
    else:
        assert (await card.click("Show rolls")).text.splitlines()[2:] == throws.splitlines()[
            2:
        ]  # after the ratings
    await gm("/campaign redo")
    assert await days() == played


async def test_undo_after_deleting_another_campaign_restores_that(gm):
    await gm("/system add name:Haven", "/campaign create name:Old", "/campaign delete name:Old", "Delete")
    assert "Restored" in await gm("/campaign undo")
    assert "Added Haven" in await gm("/campaign undo")


async def test_undo_says_what_and_whose_and_its_buttons_work_once(table, gm):
    added = await gm("/system add name:Haven", "/campaign gm user:14", "/system add name:Ford")
    undone = await table.person(14)("/campaign undo")
    assert "Added Ford (by User11, " in undone
    await added.refuses("Undo")
    await undone.click("Redo")
    await undone.refuses("Redo")
    await gm("/campaign undo", "/system add name:Else")
    assert "nothing to redo" in await gm.refused("/campaign redo")
    assert (await gm("/campaign log")).match(r"Added (\S+)") == ["Else", "<@14>", "Haven"]


async def test_undo_is_50_deep(gm):
    await gm(*(f"/system add name:S{n} uwp:none" for n in range(52)), *["/campaign undo"] * 50)
    await gm.refused("/campaign undo")
    assert "2 systems" in await gm("/campaign show")


async def test_undo_never_leaves_a_campaign_without_a_gm(table, gm, player):
    await gm("/campaign create name:Main", "/campaign gm user:12", "/privacy", "Erase my data")
    assert "no GM" in await player.refused("/campaign undo")
