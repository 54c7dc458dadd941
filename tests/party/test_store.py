async def test_a_party_outlives_its_places(gm):
    await gm("/system add name:Haven", "/region set name:Moor", "/travel to:Haven jump:5", "/travel to:Moor")
    await gm("/region delete name:Moor", "Delete", "/system delete system:Haven", "Delete")
    assert ("nowhere" in await gm.refused("/party"), "jump-5" in await gm("/campaign show")) == (True, True)
    assert "The ship is at Haven" in await gm("/campaign undo", "/campaign undo", "/party", "Ship")
