async def test_checks_agree_with_the_card(gm, moor):
    card = moor
    for _ in range(12):
        card = await (await card.click("Explore")).click("Next day")
        (facts,), (day,) = card.match(r"## Moor.*\n(.*)"), card.match(r"Day \d+: \*\*.*")
        told = {
            "River": "river" in facts,
            "Lake or sea": "lake" in facts.lower(),
            "Mountain pass": " pass" in facts,
            "Glacier": "lacier" in facts,
            "Morning fog": "fog" in day,
            "Precipitation": "dry" not in day,
        }
        for checks in (await card.click("Checks"), await gm("/wilderness check what:all")):
            assert {(what, "Yes" if yes else "No") for what, yes in told.items()} <= set(
                checks.match(r"(.*): \*\*(\w+)")
            )
            assert checks.match("(.*): .*threw") == ["Digging for water"]
    for options in ("seed:1", "region:Moor rolls:9", "region:Moor biome:2"):
        assert "threw" in await gm(f"/wilderness check what:river {options}")


async def test_ratings_or_dice_with_no_region_save_nothing(table, gm, moor):
    before = await table.rows()
    for options in ("seed:1", "rolls:8 8", "biome:3", "direction:N seed:1"):
        assert "Terrain:" in await gm(f"/wilderness explore {options}")
    assert await table.rows() == before
