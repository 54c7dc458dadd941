from bot.storage import schema


async def test_erasing_leaves_no_trace_of_a_user_in_any_table(table, gm):
    user_id = 987654321987654321
    await gm("/campaign create name:Main", f"/campaign gm user:{user_id}")
    leaver = table.person(user_id)
    await leaver("/roll 1d6", "/hyperspace", "/macro save name:a dice:1", "/system add name:Haven")
    await gm(f"/campaign gm user:{user_id} remove:True", f"/campaign gm user:{user_id}", "/roll 2d6")
    await leaver("/campaign create name:Old", "/campaign delete name:Old", "Delete")
    await leaver("/initiative dice:1d20", "/note text:Hello about:Haven", "/tally name:Gold set:1")
    await leaver("/system edit system:Haven uwp:A788899-C", "/travel to:Haven", "/ship type:Courier")
    await leaver("/tally name:Fuel set:0", "/party", "Port", "Refuel 28 t free")
    await table.bot.services.history.unsaved.flush()
    await leaver("/roll 1d8")  # which is still on its way to the disk
    for name in schema.tables_with("user_id"):
        theirs = await table.db.reader.all(f"SELECT 1 FROM {name} WHERE user_id = ?", user_id)
        assert theirs, f"have the leaver make a row in {name}, so that its erasure is tested"
    await leaver("/privacy", "Erase my data")
    await table.restart()
    for (name,) in await table.db.reader.all("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert str(user_id) not in str(
            [tuple(row) for row in await table.db.reader.all(f"SELECT * FROM {name}")]
        ), name
    assert "2d6" in await gm("/history")
    await gm("/system show system:Haven", *["/campaign undo"] * 4)
