import asyncio
import random

import pytest

WAYS = ["N", "NE", "SE", "S", "SW", "NW"]


def ground_on(card):
    """The hex's number, and all that the card says of it."""
    return card.match(r"## Moor · (\d{4})")[0], card.match(r"## Moor.*\n(.*)")


async def known(person):
    return (await person("/wilderness map")).picture.subject.hexes


@pytest.mark.parametrize(
    ("way", "end"), list(zip(WAYS, ["5049", "5150", "5151", "5051", "4951", "4950"], strict=True))
)
async def test_each_way_from_the_entrance(moor, way, end):
    card = await moor.click(way)
    assert (ground_on(moor)[0], ground_on(card)[0], card.in_place, card.private) == (
        "5050",
        end,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("rolls:4 0 4 3", "Plains, with a river and a lake · Landmark: Rubble"),
        ("rolls:4 0 3 2", "Plains · Landmark: Rubble"),
        ("rolls:7 8 0 0 3", "Mountains, with a mountain pass · Landmark: Keep"),
        ("climate:6 rolls:4 8 0 0 5", "Plains, with a glacier · Landmark: Keep"),
        ("elevation:7 rolls:7 8 0 0 7 6", "Mountains, with a glacier · Landmark: Keep"),
    ],
)
async def test_the_order_of_a_new_hexs_throws(gm, moor, options, found):
    line = f"/wilderness explore region:Moor direction:N {options}"
    assert "left over" in await gm.refused(f"{line} 0")
    assert found in await gm(line)


async def test_a_walk_finds_each_hex_unchanged_through_a_restart_undo_and_import(table, gm, moor):
    chance, card, seen, returns = random.Random(1), moor, dict([ground_on(moor)]), 0
    for stage in ("restart", "undo", "import", "end"):
        for _ in range(25):
            card = await card.click(chance.choice(WAYS), by=gm)
            place, facts = ground_on(card)
            assert ("known ground" in card) == (place in seen)
            returns += place in seen
            assert seen.setdefault(place, facts) == facts
        before = await known(gm)
        if stage == "restart":
            await table.restart()
        elif stage == "undo":
            await gm(*["/campaign undo"] * 9, *["/campaign redo"] * 9)
        elif stage == "import":
            file = table.file("moor.json", (await gm("/campaign export")).file.data)
            await gm(f"/campaign import file:{file} name:Copy", "/campaign use name:Copy")
        assert await known(gm) == before
        card = await gm("/party")
    assert returns > 20


async def test_explore_picks_a_new_neighbour_while_there_is_one(gm, moor):
    card = moor
    for way in ("N", "SE", "S", "SW", "NW", "NE"):  # five of the six, and back
        card = await card.click(way)
    card = await card.click("Explore")
    assert ground_on(card)[0] == "4950"
    assert "known ground" in await (await card.click("SE")).click("Explore")


async def test_steps_pass_no_days_and_both_roll_the_attached_tables(gm, player, moor):
    await gm(
        "/table set name:Beasts entries:Wolves",
        "/table attach table:Beasts on:explore",
        "/table attach table:Beasts on:new-day",
    )
    card = await (await moor.click("N")).click("S")
    assert ("Day 1:" in card, "2 steps today" in card, "Wolves" in card.aside) == (True, True, True)
    card = await card.click("Next day")
    assert ("Day 2:" in card, "today" in card, "Wolves" in card.aside) == (True, False, True)
    assert (await player("/logbook")).match(r"Moor (\d+):\*\* (\w+)") == [
        ("5050", "Returned"),
        ("5049", "Explored"),
    ]


async def test_a_double_tap_takes_one_step_and_a_players_takes_none(gm, player, moor):
    await moor.refuses("N", by=player)
    await player.refused("/wilderness explore direction:N")
    assert "Not saved" in await player("/wilderness explore")
    taps = await asyncio.gather(moor.try_click("N"), moor.try_click("N"))
    assert (sorted(tap.failed for tap in taps), len(await known(gm))) == ([False, True], 2)


async def test_three_weeks_from_help_to_a_recap(gm, player):
    card = await gm("/help", "Hexcrawl", "Roll a setting")
    for _ in range(21):
        for label in ("NE", "SE", "Next day"):
            card = await card.click(label)
            card = await card.click("Go on") if "Go on" in card.labels else card
    assert ("9250" in card, "Day 22:" in card) == (True, True)
    assert "43 hexes explored" in await card.click("Map", by=player)
    assert (await player("/logbook", "Export")).file.data.count(b"Explored") == 42


async def test_undoing_a_step_leaves_a_players_note_in_sight(gm, player, moor):
    await player("/note text:Smoke about:5049")
    assert "players will read it" in await gm("/note text:An ogre about:5049")
    card = await moor.click("N")
    await gm("/campaign undo")
    assert (await player("/logbook")).match("Smoke|ogre") == ["Smoke"]
    assert "undone" in await card.refuses("N")


async def test_a_world_with_no_water_has_no_rivers_or_lakes(gm):
    await gm(
        "/system add name:Dune uwp:A760899-A",
        "/travel to:Dune",
        "/region set name:Dune biome:0 elevation:0 climate:9",
    )
    await gm(*["/wilderness explore"] * 5)
    assert not any(each.river or each.lake or each.glacier for each in (await known(gm)).values())


@pytest.mark.parametrize(
    ("start", "rolls", "after"),
    [
        ((4, 2), "3 0", (3, 2)),
        ((4, 2), "8 0 4", (5, 3)),
        ((4, 2), "8 0 3", (4, 3)),
        ((4, 2), "5 0 9", (3, 1)),
        ((4, 0), "5 0", (4, 0)),  # no change of height, so no check
        ((2, 6), "8 0 0", (5, 7)),  # the treeline's floor
    ],
)
async def test_only_a_gms_exploring_moves_a_region(gm, player, start, rolls, after):
    async def ratings():
        return tuple(map(int, (await gm("/region list")).match(r"\((\d)\)")[1:]))

    await gm("/region set name:Moor climate:4 biome:{} elevation:{} land:walk".format(*start))
    await player(f"/wilderness explore region:Moor rolls:{rolls}")
    assert await ratings() == start
    await gm(f"/wilderness explore region:Moor rolls:{rolls}")
    assert await ratings() == after
    assert "Rubble" in await gm("/weather region:Moor", "GM view")


async def test_explore_on_the_card_works_once(gm):
    card = await gm("/region set name:Moor", "Post")
    assert "1 step today" in await card.click("Explore")
    await card.refuses("Explore")
    assert len((await card.click("Checks")).match("Yes|No")) == 8


@pytest.mark.parametrize(
    "lines",
    [
        ["/wilderness explore secret:True"],
        ["/wilderness explore region:Moor seed:1"],
        ["/party secret:True", "N"],
        ["/party secret:True", "N", "N", "Next day"],
        ["/party", "GM view", "Explore"],
    ],
)
async def test_a_private_step_is_a_secret_entry_until_it_is_posted(gm, player, lines):
    await gm("/region set name:Moor", "/travel to:Moor")
    cards = [await gm(line) for line in lines]
    steps = [card for card in cards if "to new ground" in card]
    assert all(card.private and "The party has really moved" in card for card in steps)
    await player("/party secret:True", "Post")
    assert "Explored" not in await player("/logbook")
    assert not (await cards[-1].click("Post")).private
    assert len((await player("/logbook")).match("Explored")) == len(steps) > 0
