import asyncio
import csv
import io
import random

import pytest

from bot.tallies import store
from tests.rigs.walk import everything_in
from tests.samples.imports import exported, imported


@pytest.fixture(autouse=True)
async def campaign(gm):
    await gm("/campaign create name:Main")


async def totals(person):
    listed = await person("/tally secret:True")
    return {name: int(total.replace(",", "")) for name, total in listed.match(r"\*\*(.+?): (-?[\d,]+)")}


async def book(card):
    data = (await card.click("Export")).file.data
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("-500", -500),
        ("+1,200", 1200),
        ("1 200", 1200),
        ("−5", -5),
        ("-3d1", -3),
        ("2d1*1,000", 2000),
        ("+1d1", 1),
    ],
)
async def test_a_change_as_people_type_it(player, typed, amount):
    await player("/tally name:Credits set:10", f"/tally name:credits change:{typed}")
    assert await totals(player) == {"Credits": 10 + amount}


@pytest.mark.parametrize(
    "options",
    [
        *(
            f"change:{typed}"
            for typed in ("1.200", "1,20", "5k", "500 for fuel", "2d6 8+", "1d6; 1d6", "1" + "0" * 13)
        ),
        *("set:x", "set:1/0", "daily:1d6", "set:1 change:1", "why:Because", "change:1 secret:True"),
    ],
)
async def test_bad_input_changes_nothing(table, player, options):
    await player("/tally name:Credits set:10")
    before = await table.rows()
    for name in ("Credits", "New"):
        await player.refused(f"/tally name:{name} {options}")
    assert await table.rows() == before


async def test_undo_adds_a_line_once_for_its_writer_or_a_gm(table, gm, player):
    await player("/tally name:Credits set:100")
    spent = await player("/tally name:Credits change:-30 why:=Fuel")
    await spent.refuses("Undo", by=table.other_player)
    taps = await asyncio.gather(spent.try_click("Undo"), spent.try_click("Undo", by=gm))
    assert sorted(tap.failed for tap in taps) == [False, True]
    assert [row[1:4] + row[5:] for row in await book(await player("/tally name:Credits"))] == [
        ["Day 1", "100", "100", "Started"],
        ["Day 1", "-30", "70", "'=Fuel"],
        ["Day 1", "30", "100", "Undid -30: =Fuel"],
    ]
    assert "None yet" in await gm("/campaign log")


async def test_a_near_miss_asks_and_counts_once(player):
    await player("/tally name:Torches set:6", "/tally name:Clock 1 set:0", "/tally name:Clock 2 set:0")
    question = await player("/tally name:Torch change:-1")
    assert (question.private, "Did you mean Torches?" in question) == (True, True)
    await question.click("Use Torches")
    await question.refuses("Use Torches")
    await question.refuses("Start a new one")
    await player("/tally name:Torch set:1", "Start a new one")
    assert await totals(player) == {"Torches": 5, "Clock 1": 0, "Clock 2": 0, "Torch": 1}


async def test_running_out_is_said_once_with_its_day_however_days_pass(table, gm, player):
    await gm(
        f"/sector import file:{table.file('s.csv', 'Name,Hex' + chr(10) + 'Aa,0101' + chr(10) + 'Bb,0102')}"
    )
    await gm("/travel to:Aa", "/tally name:Doom set:0/4 daily:+1 secret:True")
    await player("/tally name:Rations set:10 daily:-3", "/tally name:Air set:8 daily:-1")
    arrival = await gm("/travel to:Bb", "Go")
    assert (arrival.match(r"\w+ (?:ran out|filled)"), "Rations ran out on Day 5" in arrival) == (
        ["Rations ran out"],
        True,
    )
    assert "Doom filled on Day 5" in arrival.aside
    card = await gm("/date", "Next day")
    assert (card.match(r"\w+ ran out"), card.in_place, card.message.reply.aside) == (
        ["Air ran out"],
        False,
        None,
    )
    assert "ran out" not in await gm("/date advance:2")
    assert "Rations -20 · Air -2" in await player("/party")
    assert "Shields ran out" in await player("/tally name:Shields set:4/4", "/tally name:Shields change:-4")


async def test_a_secret_tally_changes_nothing_that_a_player_sees(gm, player):
    async def seen():
        lines = ("/tally", "/tally name:Doom", "/tally name:Dom", "/date", "/logbook")
        return [everything_in(await player.tries(line)) for line in lines], await player.offered(
            "/tally name:"
        )

    before = await seen()
    assert (await gm("/tally name:Doom set:0/6 secret:True", "/tally name:Doom change:6")).private
    assert await seen() == before
    assert "Did you mean" not in await player("/tally name:Dooom set:1", "/tally name:Dooom", "Export")
    await player("/tally name:Doom set:2", "Start a new one")
    assert "Say which" in await gm.refused("/tally name:Doom change:1")
    assert "public" in await gm.refused("/tally name:Dooom change:1 why:zz secret:True")
    assert {row[0] for row in await book(await player("/tally"))} == {"Dooom", "Doom"}


async def test_only_a_gm_deletes_and_undo_keeps_a_newer_namesake(gm, player):
    card = await player("/tally name:Gold set:5", "/tally name:Gold")
    await card.refuses("Delete")
    await (await card.click("Delete", by=gm)).click("Delete")
    await player("/tally name:Gold set:7")
    await gm("/campaign undo")
    assert await totals(player) == {"Gold": 5, "Gold 2": 7}


async def test_privacy_takes_the_name_off_and_leaves_the_sum(table, gm, player):
    await player("/tally name:Gold set:5", "/tally name:Iron set:3")
    await gm("/tally name:Iron", "Delete", "Delete")
    await player("/privacy", "Erase my data")
    assert not await table.db.reader.all("SELECT * FROM changes WHERE instr(old, 'User12')")
    await gm("/campaign undo")
    assert [(row[3], row[4]) for row in await book(await gm("/tally"))] == [("5", ""), ("3", "")]


async def test_the_limit_on_tallies(gm, player, monkeypatch):
    monkeypatch.setattr(store, "MAX_TALLIES", 2)
    await gm("/tally name:Aa set:1 secret:True", "/tally name:Bb set:1 secret:True")
    await player("/tally name:Cc set:1", "/tally name:Dd set:1")
    assert "at most 2" in await player.refused("/tally name:Ee set:1")


async def test_ten_years_take_as_many_statements_as_a_day(table, gm, monkeypatch):
    await gm(*(f"/tally name:Stock {n} set:{100 + n} daily:-1" for n in range(50)))
    counts, run = [], type(table.db.reader).all

    async def counted(sql, *query):
        counts[-1] += 1
        return await run(sql, *query)

    monkeypatch.setattr(type(table.db.reader), "all", counted)
    for days in (1, 3650):
        counts.append(0)
        card = await gm(f"/date advance:{days}")
    assert (counts[1] - counts[0] <= 4, len(card.match("ran out"))) == (True, 50)
    assert await table.db.reader.value("SELECT count(*) FROM tally_lines") == 3 * 50


@pytest.mark.parametrize("seed", range(4))
async def test_every_total_is_what_a_simple_model_gives(table, gm, seed, monkeypatch):
    monkeypatch.setattr(store, "MAX_LINES", 12)
    monkeypatch.setattr(store, "_LEFT_BY_A_FOLD", 10)
    chance, people = random.Random(seed), [gm, table.player, table.other_player]
    model, daily = dict.fromkeys(("Gold", "Food", "Oil"), 0), {}
    done, undone, changes = [], [], []  # what each passing of days added; and replies that have an *Undo*
    await gm(*(f"/tally name:{name} set:0" for name in model))

    def add(amounts, sign=1):
        for name, amount in amounts.items():
            model[name] += sign * amount

    for _ in range(90):
        person, name, number = chance.choice(people), chance.choice(list(model)), chance.randint(-9, 9) or 1
        match chance.choice(["change", "change", "set", "daily", "days", "days", "undo", "redo", "reverse"]):
            case "change":
                changes.append((await person(f"/tally name:{name} change:{number}"), {name: number}))
                add({name: number})
            case "set":
                await person(f"/tally name:{name} set:{number}")
                model[name] = number
            case "daily":
                await person(f"/tally name:{name} daily:{number}")
                daily[name] = number
            case "days":
                await gm(f"/date advance:{abs(number)}")
                done.append({name: step * abs(number) for name, step in daily.items()})
                add(done[-1])
                undone.clear()
            case "undo" if done:
                await gm("/campaign undo")
                undone.append(done.pop())
                add(undone[-1], -1)
            case "redo" if undone:
                await gm("/campaign redo")
                done.append(undone.pop())
                add(done[-1])
            case "reverse" if changes:
                reply, amounts = changes.pop(chance.randrange(len(changes)))
                await reply.click("Undo")
                add(amounts, -1)
        assert await totals(person) == model
    assert "Earlier lines" in [row[5] for row in await book(await gm("/tally"))]
    other = table.person(21, server_id=20)
    await imported(table, other, await exported(gm))
    assert await totals(other) == model
