async def test_gms_and_edits_are_shown_by_name(table, gm):
    await gm("/campaign create name:Main", "/campaign gm user:14")
    await table.person(14, name="*Ann*")("/system add name:Haven")
    assert "GMs: User11, *Ann*" in await gm("/campaign show")
    log = await gm("/campaign log")
    assert ("Added Haven (by *Ann*," in log, "Added *Ann* as GM (by User11," in log) == (True, True)


async def test_gms_by_user_and_role_and_a_manager_who_is_neither(table, gm, player):
    card = await player("/campaign create name:Mine", "/system add name:Haven")
    assert "Only a GM" in await card.refuses("GM view", by=gm)
    await gm.refused("/campaign export")
    await gm("/campaign gm role:77")
    deputy = table.person(14, role_ids=frozenset({77}))
    await card.click("GM view", by=deputy)
    await deputy("/campaign gm role:77 remove:True")
    await card.refuses("GM view", by=deputy)
    assert "from 1 to" in await player.refused("/campaign gm user:12 remove:True")
    assert "everyone" in await player.refused("/campaign gm role:10")
