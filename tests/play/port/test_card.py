import pytest

from tests.samples.traders import POLYMERS, buy, buying, fixed_port, jump, port, tap, through, totals

pytestmark = pytest.mark.usefixtures("trader")


async def test_the_worked_examples_and_a_port_call_in_eight_taps(table, gm, player):
    card = await fixed_port(table, player)
    assert "Polymers, 105 t at Cr4,900 (70%) · wanted at Hefry +2" in card
    assert "2d6 = 8, +2 Broker, -2 their Broker, +3 Ri → 11: 70% of Cr7,000" in await card.click("Show rolls")
    card = await buy(card, 60)
    assert "60 t Polymers (bought here)" in card
    card = await card.click("Book Hefry Cr119,000")
    assert "25 t, 5 high, 3 middle, 20 low" in card
    assert not any(label.startswith(("Book", "Sell")) for label in card.labels)
    assert "Only a GM" in await card.refuses("Jump to Hefry · 14 days")
    arrival = await through(await card.click("Jump to Hefry · 14 days", gm))
    assert "at Hefry.** 015-1105" in arrival
    assert "Cr119,000" in arrival
    assert "Paid Cr100 for berthing" in arrival
    assert await totals(player) == (500_000 - 294_000 + 119_000 - 100, 60, 2)

    oil = ["Petrochemicals", "trade", 10_000, 40, None]
    await fixed_port(table, player, stock=[oil], traffic=(18, 1, 5, 9))
    card = await arrival.click("Port", player)  # 1
    card = await card.click("Sell 60 t Polymers +Cr504,000")  # 2
    form = await buying(card, "Petrochemicals")  # 3 opens the menu, and 4 chooses
    card = await player(f"tons:{form.form.values['tons']}")  # 5
    card = await card.click("Book Regina Cr77,000")  # 6
    card = await card.click("Refuel 22 t Cr2,200")  # 7
    assert card.in_place
    await through(await card.click("Jump to Regina · 14 days", gm))  # 8
    assert await totals(player) == (324_900 + 504_000 - 40 * 7_000 + 77_000 - 2_200 - 100, 40, 2)
    card = await port(player)
    assert "Refuel 22 t free" in card.labels
    assert "Refuel refined 22 t Cr11,000" in card.options("More…")


async def test_a_market_is_the_same_for_a_week_whatever_is_undone(gm, player):
    async def offers():
        card = await port(player)
        return [(each.label, each.description) for each in card.menus[0].options], card.match(
            "(?m)^- .* middle.*"
        )

    await jump(gm, "Ruie")
    first = await offers()
    await gm("/campaign undo")
    await jump(gm, "Ruie")
    await gm("/date advance:6")
    assert await offers() == first
    await gm("/date advance:1")
    assert await offers() != first
    await gm("/campaign undo")
    assert await offers() == first


async def test_changed_dms_rethrow_nothing(table, gm, player):
    await fixed_port(table, player)
    await gm("/ship", "Edit", "their_broker:0")
    assert "Cr3,500 (50%)" in await port(player)  # 8 + 2 + 3


async def test_the_players_hear_only_of_worlds_that_they_know(table, gm, player):
    await gm("/system edit system:Hefry hidden:True", "/system edit system:Ruie unexplored:True")
    for person in (gm, player):
        card = await fixed_port(table, person)
        assert not any(word in repr(card.message.reply) for word in ("Hefry", "Ruie", "Unexplored", "Book"))


async def test_an_unusual_cargo_and_a_closed_black_market_change_nothing_that_players_see(table, gm, player):
    async def seen(*lots):
        card = await fixed_port(table, player, stock=[POLYMERS, *lots])
        return card.message.reply, (await card.click("Show rolls")).text

    assert await seen() == await seen(
        ["Unusual Cargo", "unusual", 0, 0, None], ["Guns", "illegal", 9, 9, None]
    )
    assert "unusual cargo" in (await port(gm)).aside


@pytest.mark.parametrize("uwp", ["-", "A78??99-C"])
async def test_an_unknown_world_has_no_market(gm, player, uwp):
    await gm(f"/system edit system:Regina uwp:{uwp}")
    assert "UWP is unknown" in await (await player("/party")).refuses("Port")


async def test_many_lots_and_worlds_become_menus(table, gm, player):
    for number, place in enumerate(("0103", "0203", "0302", "0303")):
        await gm(f"/system add name:World {number} sector:reach hex:{place} uwp:C200423-7")
    await gm(
        "/ship", "Edit hold", "cargo:" + "\\n".join(f"Crate {number}: 1 t at 100" for number in range(25))
    )
    card = await fixed_port(table, player)
    assert (len(card.options("Sell…")), len(card.options("Book…"))) == (25, 6)
    assert len(card.text) < 2000
    await card.choose("Sell…", "Sell 1 t Crate 24 +Cr100")
    assert await totals(player) == (500_100, 24, 24)


async def test_a_gms_goods_take_the_place_of_the_built_in_ones(table, gm, player):
    goods = (
        "Goods,Price,Tons,Purchase DMs,Sale DMs,Kind\nGrain,50,20,,,common\nSpice,900,3,Ri +1,Va +4,trade\n"
    )
    await gm(f"/table import file:{table.file('Trade goods.csv', goods)}")
    card = await port(player)
    assert [label.split(",")[0] for label in card.options("Buy…")] == ["Spice", "Grain"]
    assert "wanted at Hefry +4" in card
    await gm(f"/table import file:{table.file('Trade goods.csv', goods.replace('900', 'zzdear'))}", "Replace")
    refusal = await (await player("/party")).refuses("Port")
    assert ("at row 2" in refusal, "zz" in refusal) == (True, False)
    assert "zzdear" in await (await gm("/party")).refuses("Port")


async def test_the_built_in_goods_survive_a_copy_an_edit_and_a_spreadsheet(table, gm, player):
    async def works():
        await gm("/date advance:7")
        return sum(label.startswith("Basic") for label in (await port(player)).options("Buy…")) == 6

    sheet = (await gm("/table export table:Trade goods")).file
    form = (await gm("/table show table:Trade goods", "Copy", "Edit")).form
    rows = form.fields[1]
    await gm.sends(
        form.custom_id, form.values | {rows.key: rows.value.replace("Polymers", "Resins")}, in_private=True
    )
    assert await works()
    assert b"Resins" in (await gm("/table export table:Trade goods")).file.data
    await gm("/table delete table:Trade goods", f"/table import file:{table.file(sheet.name, sheet.data)}")
    assert (await gm("/table export table:Trade goods")).file.data == sheet.data
    assert await works()


async def test_a_year_of_hauling(gm, player):
    """Between two class A ports, the mean of the SRD's traffic all but fills the ship: about Cr183,000 a jump."""
    await gm("/system edit system:Ruie uwp:A788899-C")
    for call in range(26):
        card = await port(player)
        card = await tap(card, "Refuel") if call else card
        await through(await tap(await tap(card, "Book Regina" if call % 2 else "Book Ruie"), "Jump to", gm))
    assert "365-1105" in await gm("/date")
    assert (await totals(player))[0] - 500_000 == pytest.approx(26 * (180_000 - 100) - 12 * 185_449, rel=0.06)
