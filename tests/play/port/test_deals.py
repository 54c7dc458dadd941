import asyncio
import csv
import io
import random
import re

import pytest

from bot.tallies import store as tallies
from tests.rigs.walk import controls_in
from tests.samples.imports import exported
from tests.samples.traders import buy, buying, fixed_port, jump, port, tap, totals

pytestmark = pytest.mark.usefixtures("trader")


async def test_two_people_who_take_the_last_ton_get_one_between_them(table, player):
    card = await fixed_port(table, player, stock=[["Polymers", "trade", 7000, 1, None]])
    people = player, table.other_player
    for person in people:
        await buying(card, by=person)
    replies = await asyncio.gather(*(person.tries("tons:1") for person in people))
    assert sorted(reply.failed for reply in replies) == [False, True]
    assert await totals(player) == (500_000 - 4_900, 1, 24)


@pytest.mark.parametrize(
    ("money", "stock", "cause"),
    [
        (500_000, 105, "room for 85 t"),
        (49_001, 105, "can buy is 10 t"),
        (500_000, 30, "can buy is 30 t"),
        (-5, 30, "none"),
    ],
)
async def test_too_much_is_refused_with_the_most_that_would_work(table, gm, money, stock, cause):
    await gm(f"/tally name:Credits set:{money}")
    await buying(await fixed_port(table, gm, stock=[["Polymers", "trade", 7000, stock, None]]))
    assert cause in await gm.refused("tons:100")
    assert await totals(gm) == (money, 0, 24)


async def test_only_a_gm_names_a_price(table, gm, player):
    card = await fixed_port(table, player)
    form = (await buying(card)).form
    await player.sends(form.custom_id, {"tons": "1", "price": "1"})
    await (await buying(card, by=gm)).person("tons:2 price:10")
    assert await totals(gm) == (500_000 - 4_900 - 20, 3, 24)


async def test_a_part_is_booked_and_a_call_books_for_one_world(table, player):
    card = await fixed_port(table, player)
    await card.click("Book some…")
    assert "8 t, 5 high, 3 middle" in await player.refused("freight:8 high:5 middle:4 low:0")
    after = await player("Try again", "destination:Ruie middle:0")
    assert "Booked for Ruie: 8 t, 5 high" in after
    assert "Hefry" not in " ".join(after.labels)
    assert "out of date" in await card.refuses("Book Hefry Cr179,000")


@pytest.mark.parametrize(
    "change",
    [["/date advance:7"], ["/ship", "Edit", "broker:0"], ["/travel to:Ruie", "Place the party here"]],
)
async def test_a_stale_card_makes_no_deal(table, gm, player, change):
    await buying(await fixed_port(table, player))
    await gm(*change)
    before = await totals(gm)
    refusal = await player.refused("tons:1")
    assert "out of date" in refusal
    assert refusal.labels == ["Port"]
    assert "For sale" in await refusal.click("Port")
    assert await totals(gm) == before


async def test_a_deal_is_undone_by_its_maker_or_a_gm_while_its_market_lasts(table, gm, player):
    card = await buy(await fixed_port(table, player), 60)
    assert "Only whoever" in await card.refuses("Undo", table.other_player)
    await gm("/date advance:7")
    assert "market is over" in await card.refuses("Undo")
    await gm("/campaign undo")
    assert "Polymers, 105 t" in await card.click("Undo", gm)
    await card.refuses("Undo")
    assert await totals(gm) == (500_000, 0, 24)
    assert "008-1105" in await jump(gm, "Hefry")  # no deal stands, so no week is spent in port


async def at_hefry_having_sold(table, gm):
    await buy(await fixed_port(table, gm), 60)
    await jump(gm, "Hefry")
    return await (await fixed_port(table, gm)).click("Sell 60 t Polymers +Cr504,000")


async def test_an_undo_neither_overdraws_nor_overfills(table, gm):
    sold = await at_hefry_having_sold(table, gm)
    booked = await tap(sold, "Book Regina")
    assert "overfill the hold, by 60 t" in await sold.refuses("Undo")
    await booked.click("Undo")
    await gm("/tally name:Credits set:503,999")
    assert "overdraw" in await sold.refuses("Undo")
    assert await totals(gm) == (503_999, 0, 2)


@pytest.mark.parametrize("folded", [False, True])
async def test_undoing_the_arrival_asks_and_takes_its_deals_for_good(table, gm, monkeypatch, folded):
    await (await at_hefry_having_sold(table, gm)).click("Refuel 22 t Cr2,200")
    if folded:
        monkeypatch.setattr(tallies, "MAX_LINES", 2)
        monkeypatch.setattr(tallies, "_LEFT_BY_A_FOLD", 1)
    await gm("/tally name:Credits change:-7")
    assert "Sold" not in await gm("/campaign log")
    asked = await gm("/campaign undo")
    assert "2 deals" in asked
    assert await totals(gm) == (206_000 - 100 + 504_000 - 2_200 - 7, 0, 24)
    await asked.click("Undo")
    assert await totals(gm) == (206_000 - 7, 60, 24)
    await gm("/campaign redo")
    assert await totals(gm) == (206_000 - 100 - 7, 60, 2)


@pytest.mark.parametrize("built_on_them", ["a delivery", "a change to the hold"])
async def test_what_was_built_on_lost_deals_is_not_redone(table, gm, built_on_them):
    await jump(gm, "Ruie")
    arrived = await totals(gm)
    await tap(await buy(await fixed_port(table, gm), 1), "Book Regina")
    if built_on_them == "a delivery":
        await gm("/tally name:Fuel set:24")
        await jump(gm, "Regina")
    else:
        await gm.sends((await gm("/ship", "Edit hold")).form.custom_id, {"cargo": "", "booked": ""})
    while "for good" not in (asked := await gm("/campaign undo")):
        assert "Undid" in asked
    await (await asked.click("Undo")).click("Redo")
    assert "nothing to redo" in await gm.refused("/campaign redo")
    assert (await totals(gm))[:2] == arrived[:2]


async def test_a_deal_ends_the_redo_of_the_partys_moves_and_of_nothing_before(table, gm, player):
    await gm("/system edit system:Far zone:red")
    await jump(gm, "Hefry")
    await gm("/campaign undo", "/campaign undo")
    await buy(await fixed_port(table, player), 1)
    assert "Far" in await gm("/campaign redo")
    assert "nothing to redo" in await gm.refused("/campaign redo")


async def test_a_call_keeps_its_market_when_another_partys_overlaps_it(table, gm):
    await gm("/campaign party name:Scouts", "/ship type:Courier", "/date advance:3")
    await port(gm)  # for days 4 to 10
    await gm("/campaign party name:Main party")
    card = await buy(await fixed_port(table, gm), 60)  # for days 1 to 7
    await gm("/date advance:4")
    assert "For sale until 007-1105" in await port(gm)
    await card.click("Undo")
    assert await totals(gm) == (500_000 - 100, 0, 24)


async def test_privacy_takes_the_name_off_a_deal(table, gm, player):
    await buy(await fixed_port(table, player), 1)
    await gm("/ship", "Remove", "Remove")
    await player("/privacy", "Erase my data")
    await gm("/campaign undo")
    assert not re.search(rb'User12|"user_id": 12', await exported(gm))
    assert await totals(gm) == (500_000 - 4_900, 1, 24)


async def account(person, name):
    sheet = (await person(f"/tally name:{name}", "Export")).file.data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(sheet)))


async def cargo_by_the_account(person):
    """Tons bought less tons sold, read from the reasons in the account book."""
    tons = 0
    for line in await account(person, "Credits"):
        if found := re.match(r"(Undid: )?(Bought|Sold) ([0-9]+) t", line["Reason"]):
            tons += int(found[3]) * (-1 if found[1] else 1) * (1 if found[2] == "Bought" else -1)
    return tons


@pytest.mark.parametrize("seed", range(3))
async def test_under_random_play_the_books_add_up(table, gm, player, seed):
    chance, controls, worked = random.Random(seed), [], set()
    await gm("/tally name:Credits set:5,000,000")
    async with table.db.transaction() as sql:
        await sql.run("DELETE FROM edits")  # so that no undo takes the ship

    async def act(person):
        if person is gm and chance.random() < 0.25:
            seen = await gm.tries(chance.choice(["/campaign undo", "/campaign redo", "/date advance:3"]))
        elif not controls or chance.random() < 0.15:
            seen = await person.sends("nc1:port")
        else:
            control = chance.choice(controls[-chance.choice([12, 12, 60]) :])
            seen = await person.sends(control.custom_id, control.given)
        for _ in range(2):  # a form or a question is answered at once
            if seen.private and not seen.failed and (answers := list(controls_in(seen.message.reply))):
                answer = chance.choice(answers[:1] if seen.buttons else answers)
                seen = await person.sends(answer.custom_id, answer.given, in_private=True)
        worked.update(seen.match("Bought|Sold|Booked|Refuelled|Undid|Redid|Delivered"))
        if "class" in seen and not seen.private:
            found = list(controls_in(seen.message.reply))
            controls.extend(each for each in found if ":buy" not in each.custom_id or chance.random() < 0.25)

    for step in range(70):
        await asyncio.gather(*map(act, (gm, player, table.other_player)))
        if step == 35:
            await table.restart()
        money, hold, fuel = await totals(gm)
        card = await gm("/ship")
        cargo = sum(map(int, card.match(r"(?m)^- (-?[0-9]+) t ")))
        assert hold == cargo + sum(map(int, card.match(r"Booked for .*?: (-?[0-9]+) t")))
        assert 0 <= cargo <= hold <= 85
        if step % 5 == 4:
            assert cargo == await cargo_by_the_account(gm)
            for name, total in (("Credits", money), ("Fuel", fuel)):
                assert sum(int(line["Change"]) for line in await account(gm, name)) == total
    assert {"Bought", "Booked", "Undid"} <= worked

    before, card = await exported(gm), await port(gm)
    other = table.person(21, server_id=20, channel_id=200)
    await other(f"/campaign import file:{table.file('c.json', before)}")
    assert (await port(other)).text == card.text
