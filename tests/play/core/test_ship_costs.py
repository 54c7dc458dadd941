import pytest

from tests.samples.traders import fixed_port, jump, tap, through, totals

pytestmark = pytest.mark.usefixtures("trader")


async def test_days_cost_the_same_one_at_a_time_or_all_at_once(gm):
    cards = [await gm("/date", "Next day") for _ in range(31)]
    assert "Cr185,449 for the month's bill" in cards[29]
    assert [day for day, card in enumerate(cards, 1) if "berthing" in card][:3] == [1, 8, 9]
    assert not any("Fuel is at" in card for card in cards)
    one_at_a_time = await totals(gm)
    await gm(*["/campaign undo"] * 31)
    assert await totals(gm) == (500_000, 0, 24)
    await gm("/date advance:31")
    assert await totals(gm) == one_at_a_time == (500_000 - 185_449 - 100 - 24 * 100, 0, 20)


async def test_bills_overdraw_and_the_plant_stops_at_empty(gm):
    card = await gm("/date advance:210")
    assert "overdrawn" in card
    assert "tank is empty" in card
    assert await totals(gm) == (500_000 - 7 * 185_449 - 100 - 203 * 100, 0, 0)


async def test_a_deleted_account_starts_again(gm):
    await gm("/tally name:Credits", "Delete", "Delete", "/date advance:1")
    assert await totals(gm) == (-100, 0, 24)


async def test_a_booking_is_paid_once_however_many_jumps_it_took(table, gm):
    await tap(await fixed_port(table, gm), "Book Hefry")
    await gm("/ship", "Edit", "figures:Tank: 200", "/tally name:Fuel set:200")
    told = [await jump(gm, world) for world in ("Ruie", "Regina", "Hefry", "Regina", "Hefry")]
    assert ["Delivered" in card for card in told] == [False, False, True, False, False]
    assert (await totals(gm))[:2] == (500_000 + 179_000 - 100 - 185_449, 0)


async def test_a_trip_refuels_at_its_stops(gm):
    assert "Cr2,100 for fuel" in await gm("/travel to:Dry", "Go without stops")  # 24 - 20 - 1 at Hefry
    assert await totals(gm) == (497_900, 0, 3)


async def test_short_of_fuel_the_gm_is_asked_before_anything_moves(gm, player):
    asked = await gm("/travel to:Far", "Go without stops")
    assert (asked.private, asked.labels) == (True, ["Jump anyway", "Cancel"])
    assert "Short of fuel at Dry" in asked
    assert "`fuel:any`" in asked.text
    assert "at Regina" in await player("/party")
    assert "Only a GM" in await asked.refuses("Jump anyway", player)
    assert "at Far" in await asked.click("Jump anyway")
    assert await totals(gm) == (497_900, 0, 0)
    await asked.refuses("Jump anyway")


async def test_a_stranded_ship_is_told_how_to_get_fuel(gm):
    await gm("/travel to:Dry", "Go without stops")
    asked = await gm("/travel to:Far", "Go")
    assert "takes 20 t, and the ship would leave with 3 t. No fuel is known at Dry." in asked
    assert "/tally name:Fuel" in asked


async def test_a_distress_call_keeps_the_answer_on_fuel(table, gm):
    await jump(gm, "Hefry")
    await tap(await fixed_port(table, gm), "Book Regina")
    for seed in range(200):
        seen = await gm(f"/travel to:Regina seed:{seed}", "Next jump", "Refuel and jump")
        if "Jump on" in seen.labels:
            break
        await gm("/campaign undo")
    assert "Jump on" in seen.labels
    assert "at Regina.** 022-1105" in await through(seen)
    assert await totals(gm) == (500_000 + 179_000 - 100 - 2_200, 0, 3)


async def test_a_tunnel_burns_nothing_and_a_typed_jump_leaves_the_drive(gm):
    await gm("/system link system:Regina other:Far")
    await jump(gm, "Far")
    assert await totals(gm) == (500_000, 0, 24)
    assert "stays jump-1" in await gm("/travel to:Hefry jump:2")
    assert "takes 40 t" in await gm("Go")
    await gm("Jump anyway")
    assert "jump-1" in await gm("/ship")


@pytest.mark.parametrize(
    ("uwp", "codes", "fuel"), [("E5A5300-7", "", False), ("E5E5300-7", "", False), ("E5E5300-7", "Lo", True)]
)
async def test_fluid_oceans_are_no_fuel_for_a_ship_or_a_route(gm, uwp, codes, fuel):
    await gm(f"/system edit system:Dry uwp:{uwp}{codes and f' trade_codes:{codes}'}")
    assert ("No route" not in await gm("/sector route start:Hefry end:Far fuel:any")) == fuel
    card = await gm("/travel to:Dry", "Go without stops", "Port")
    assert ("Refuel 21 t free" in card.labels) == fuel
