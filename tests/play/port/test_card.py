import pytest

from tests.samples.traders import POLYMERS, buy, buying, fixed_port, jump, port, tap, through, totals

pytestmark = pytest.mark.usefixtures("trader")


async def test_the_worked_examples_and_a_port_call_in_eight_taps(table, gm, player):
    card = await fixed_port(table, player)
    assert "Polymers, 105 t at Cr4,900 (70%) · wanted at Hefry +2" in card
    assert "2d6 = 8, +2 Broker, -2 their Broker, +3 Ri → 11: 70% of Cr7,000" in await card.click("Show rolls")
    card = await buy(card, 60)
    assert "Aboard, bought here: 60 t Polymers." in card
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


async def test_a_gm_is_told_why_a_hidden_world_has_no_market(gm, player):
    card = await player("/party")
    await gm("/system edit system:Regina hidden:True")
    assert "The players don't know Regina" in await card.refuses("Port", gm)
    assert "Regina" not in await card.refuses("Port", player)


async def test_a_destination_comes_with_its_distance_zone_and_lack_of_fuel(table, gm, player):
    await gm(
        "/ship type:Courier",
        "/system edit system:Dry zone:red",
        "/system add name:Fifth sector:reach hex:0203 uwp:C200423-7",
    )
    card = await fixed_port(table, player)
    assert "Dry (2 pc, red, no fuel): 100 t" in card
    assert "Hefry: 100 t" in card
    menu = next(each for each in card.menus if each.label == "Book…")
    details = {each.label: each.description for each in menu.options}
    assert details["Book Dry Cr36,000"] == "16 t, 2 high · 2 pc, red, no fuel"


async def test_the_small_print_names_who_dealt_and_the_week_in_port(table, player):
    card = await buy(await fixed_port(table, player), 10)
    assert "Last deal, by User12: Bought 10 t Polymers for Cr49,000 · In port until 008-1105" in card
    card = await card.click("Undo")
    assert "Undid: Bought 10 t Polymers for Cr49,000 (by User12)" in card
    assert "In port" not in card


async def test_common_goods_share_a_line_that_names_the_best_buy(table, gm):
    stock = [["Grain", "common", 100, 5, None], ["Ore", "common", 2_000, 5, 1_000], POLYMERS]
    card = await fixed_port(table, gm, stock=stock)
    assert "2 common goods. Best buy: Ore at Cr1,000" in card
    assert [label.split(",")[0] for label in card.options("Buy…")] == ["Polymers", "Grain", "Ore"]
    assert "Grain, 5 t at Cr100 (100%)" in await buy(card, 5, "Ore")


@pytest.mark.parametrize(("booking", "label"), [("Book Dry", "Next jump"), ("Book Ruie", "Jump to Ruie")])
async def test_trading_at_a_stop_keeps_the_trip_unless_the_ship_books_off_it(table, gm, booking, label):
    await through(await gm("/travel to:Far", "Next jump"))
    card = await fixed_port(table, gm)
    assert "Next jump" in card.labels
    await through(await tap(await tap(card, booking), label))
    assert ("On a trip to Far" in await gm("/party")) == (label == "Next jump")


async def test_a_booking_that_was_put_ashore_frees_the_call_for_another_world(table, gm):
    await tap(await fixed_port(table, gm), "Book Hefry")
    form = (await gm("/ship", "Edit hold")).form
    await gm.sends(form.custom_id, {"cargo": "", "booked": ""}, in_private=True)
    card = await port(gm)
    assert "Jump…" in card.labels
    assert "Jump to Ruie · 14 days" in (await tap(card, "Book Ruie")).labels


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


async def test_a_jump_says_what_is_left_of_the_week_in_port(table, gm):
    card = await fixed_port(table, gm)
    assert "in port" not in await gm("/travel to:Ruie")
    await buy(card, 1)
    await gm("/date advance:2")
    for lines in (["/travel to:Ruie"], ["/party", "Port", "Jump…"]):
        assert "First the ship has 5 more days in port" in await gm(*lines)
