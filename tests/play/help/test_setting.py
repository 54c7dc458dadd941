from bot.play.sectors import create
from bot.sector.rules import roll_sector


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


async def test_a_trader_starts_where_jump_1_can_leave(gm, monkeypatch):
    def lone_capital(rolled):
        (capital,) = (each for each in rolled.systems if each.capital)
        return sorted(capital.hex.distance(each.hex) for each in rolled.systems)[1] > 1 and capital

    sectors = (roll_sector("traveller-subsector", "normal", False, str(seed), None) for seed in range(500))
    rolled = next(filter(lone_capital, sectors))

    async def roll(*_):
        return rolled

    monkeypatch.setattr(create, "roll", roll)
    await gm("/campaign create name:Main game:traveller", "Roll a setting", "/ship type:Merchant Trader")
    assert (await gm("/party")).options("Jump")
    await gm(f"/travel to:{lone_capital(rolled).name}", "Place the party here")
    assert "Nothing known is within jump-1" in await gm("/party")
