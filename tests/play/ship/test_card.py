import pytest

from bot.ship import store
from tests.samples.traders import buy, fixed_port, jump, port, tap, totals

pytestmark = pytest.mark.usefixtures("trader")


async def test_the_party_and_the_atlas_have_the_ship(table, player):
    await buy(await fixed_port(table, player), 10)
    card = await player("/party")
    assert "Marigold · Cr451,000 · hold 10/85 t · fuel 24/24 t · Cr185,449 due on 031-1105" in card
    assert "Credits" not in card
    atlas = (await player("/atlas")).file.data.decode()
    assert all(words in atlas for words in ("Marigold · Merchant Trader", "10 t Polymers, bought at Cr4,900"))
    assert "451,000" not in atlas.replace("Cr451,000", ""), "the account is not listed again as a tally"


async def test_only_a_gm_changes_it(player):
    for line in ("/ship type:Yacht", "/ship name:Mine"):
        assert "Only a GM" in await player.refused(line)


async def test_another_ship_has_a_full_tank_and_keeps_the_money(gm):
    await jump(gm, "Hefry")
    card = await gm("/ship type:Courier")
    assert "It replaces the Merchant Trader" in card
    assert "100 t · jump-2 · crew of 3 · 2 cabins · Broker +2" in card
    assert await totals(gm) == (500_000, 0, 28)
    await gm("/campaign undo")
    assert await totals(gm) == (500_000, 0, 3)


async def test_undoing_the_ship_leaves_the_money_that_people_wrote_in(gm):
    await gm("/campaign undo", "/campaign undo")
    assert "Port" not in (await gm("/party")).labels
    assert (await gm("/tally")).match(r"\*\*(.*?)\*\*") == ["Credits: 500,000"]
    await gm("/campaign redo")
    assert await totals(gm) == (500_000, 0, 24)


async def test_any_figure_can_be_edited(gm):
    await gm("/ship", "Edit")
    assert len((await gm.refused("figures:Hul: 3\\nTank: 2.5\\nJump: 0")).match("(?m)^- ")) == 3
    card = await gm(
        "Try again", "broker:4 figures:Jump: 2\\nTank: 20\\nPrice: MCr24\\nMaintenance: 5\\nPayments left: 1"
    )
    assert all(words in card for words in ("jump-2", "fuel 20/20", "Cr137,005 due", "in a year or two"))
    assert "Paid Cr174,010 for 2 months' bills" in await gm("/date advance:60")
    assert "owned outright" in await gm("/ship")
    assert "in a year or two" not in await gm("Edit", "name:Daisy")


async def test_the_hold_can_be_edited_and_what_was_sold_cannot_be_taken_back(table, gm):
    await tap(await buy(await fixed_port(table, gm), 10), "Book Hefry")
    await gm("/ship", "Edit hold", "cargo:Polymers: 4 t\\nSalvage: 3 t at 1,000 booked:Ruie: 2 high")
    assert await totals(gm) == (451_000, 7, 24)
    assert "3 t Salvage, valued at Cr1,000" in await gm("/ship")
    sold = await tap(await port(gm), "Sell 3 t Salvage")
    assert "Undo the sale first" in await gm.refused("/campaign undo")
    await sold.click("Undo")
    await gm("/campaign undo")
    assert await totals(gm) == (451_000, 85, 24)


async def test_the_holds_form_names_an_unknown_world_with_the_other_wrong_lines(gm):
    await gm("/ship", "Edit hold")
    refusal = await gm.refused("cargo:Salvage: 3 t booked:Nowhere: 2 high\\nRuie: 3 pigs")
    assert len(refusal.match("(?m)^- ")) == 3


async def test_removing_a_party_warns_of_its_ship(gm):
    await gm("/campaign party name:Scouts")
    assert "takes" not in await gm("/campaign party name:Scouts remove:True")
    await gm("/ship type:Yacht")
    assert "It takes its ship and tallies with it" in await gm("/campaign party name:Scouts remove:True")


async def test_a_game_with_no_worlds_offers_no_port(gm):
    await gm("/campaign create name:Wing game:wing-commander", "/campaign use name:Wing", "Roll a setting")
    for line in ("/ship type:Courier", "/party"):
        assert "Port" not in (await gm(line)).labels


async def test_a_ship_that_is_removed_as_it_is_read_is_no_ship(table, player, monkeypatch):
    find = store.find

    async def find_and_lose(scope):
        ship = await find(scope)
        async with table.db.transaction() as sql:
            await sql.run("DELETE FROM ships")
        return ship

    monkeypatch.setattr(store, "find", find_and_lose)
    assert "has no ship" in await player.refused("/ship")
