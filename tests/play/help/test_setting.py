async def test_a_setting_is_rolled_once_and_is_one_edit(table, gm, player):
    made = await gm("/campaign create name:Main game:wing-commander")
    await made.refuses("Roll a setting", by=player)
    before = await table.rows(skip=["edits"])
    await made.click("Roll a setting")
    await made.refuses("Roll a setting")
    systems = await table.db.reader.all("SELECT uwp FROM systems")
    assert 40 < len(systems) < 90  # one hex in six of 400, within three standard deviations
    assert not any(uwp for (uwp,) in systems)
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before
