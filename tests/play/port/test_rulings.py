import pytest

from tests.samples.traders import POLYMERS, buy, fixed_port, jump, port, tap, totals

pytestmark = pytest.mark.usefixtures("trader")

ARMS = ["Personal Weapons & Armor", "illegal", 30_000, 7, None]


async def test_a_gm_names_an_unusual_cargo_and_changes_a_lot_and_the_traffic(table, gm, player):
    card = await buy(
        await fixed_port(table, gm, stock=[POLYMERS, ["Unusual Cargo", "unusual", 0, 0, None]]), 5
    )
    assert "Only a GM" in await card.refuses("GM view", player)
    form = await (await card.click("GM view")).click("Edit market")
    assert form.form.values["for_sale"] == "Unusual Cargo: ? t at ?\nPolymers: 100 t at Cr4,900"
    await gm(
        "for_sale:Idol: 2 t at 50,000\\nPolymers: 9 t at Cr4,900 bids:Polymers: 1,000 waiting:Hefry: 3 t, 1 low"
    )
    card = await port(player)
    for line in (
        "Idol, 2 t at Cr50,000",
        "Polymers, 9 t at Cr4,900 (70%)",
        "5 t at Cr1,000",
        "Hefry: 3 t, 1 low",
    ):
        assert line in card
    assert "Ruie:" not in card
    await gm("/campaign undo")
    assert "Polymers, 100 t" in await port(player)


async def test_the_form_names_every_wrong_line(table, gm):
    await (await (await fixed_port(table, gm)).click("GM view")).click("Edit market")
    refusal = await gm.refused("for_sale:Idol: 2 t bids:Gold: 5 waiting:Far: 3 t\\nHefry: 3 pigs")
    assert len(refusal.match("(?m)^- ")) == 4


async def test_only_a_black_market_deals_in_illegal_goods(table, gm, player):
    card = await fixed_port(table, gm, stock=[ARMS])
    assert not card.match("Weapons")
    card = await (await (await card.click("GM view")).click("Open a black market")).click("Port")
    await buy(card, 2, "Personal", player)  # 8 + 2 for Ri: 80%
    await jump(gm, "Hefry")
    card = await fixed_port(table, gm)
    assert "Aboard, illegal here: 2 t Personal Weapons & Armor." in card
    await (await card.click("GM view")).click("Open a black market")
    await tap(await port(player), "Sell 2 t")  # 8 + 6 for Ni: 200%
    assert await totals(gm) == (500_000 - 48_000 - 100 + 120_000, 0, 2)
