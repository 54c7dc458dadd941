import asyncio

import pytest

LINE = "Name,Hex,UWP,Bases,Links\nAa,0101,A788899-A,NS,Bb\nBb,0102,A788899-A,NS,Cc\nCc,0103,A788899-A,NS,Dd\nDd,0104,A788899-A,NS,"

LEGS = r"(Departure|Approach), (\w+)"


@pytest.fixture(autouse=True)
async def placed(table, gm):
    return await gm(f"/sector import file:{table.file('a.csv', LINE)} name:Reach", "/travel to:Aa")


async def where(person):
    return (await person("/party")).match(r"is at (\w+)")[0]


async def test_a_whole_evening(table, gm, player):
    friend = table.other_player
    await gm("/sector create name:Frontier seed:evening")
    (capital,) = (await gm("/sector show sector:Frontier")).match(r"Sector Capital: (\w+)")
    rings, seen = [[capital]], {capital}
    for _ in range(3):
        cards = [await player(f"/system show system:{name}") for name in rings[-1]]
        rings.append(
            sorted(
                {name for card in cards for name in card.match(r"Tunnels:\*\* (.*)")[0].split(", ")} - seen
            )
        )
        seen.update(rings[-1])
    goal = rings[3][0]
    await gm(
        f"/system edit system:{goal} uwp:C764544-8",
        f"/navmap system:{goal} seed:evening",
        f"/point add system:{goal} type:Ambush point place:1x1",
    )
    await gm(f"/travel to:{capital}", "Place the party here")

    preview = await gm(f"/travel to:{goal} seed:evening rolls:12 7 3")
    assert preview.private
    assert "3 jumps" in preview
    stop = await preview.click("Go")
    assert not stop.private
    assert "Merchant freighter" in stop
    assert await where(friend) == capital
    await stop.refuses("Continue", by=player)

    await table.restart()
    legs = stop.match(LEGS)
    stop = await stop.click("Continue")
    battle = await (await player("/party")).click("Hyperspace", by=gm)
    for turn in (2, 3):
        await battle.refuses("Next turn", by=friend)
        battle = await battle.click("Next turn")
        assert f"turn {turn}" in battle
    while legs.extend(stop.match(LEGS)) or "Continue" in stop.labels:
        stop = await stop.click("Continue")
    assert len(set(legs)) == len(legs)
    assert await where(player) == goal

    assert "01x01" in stop.aside.text
    assert "01x01" not in await friend("/navmap")
    assert not (await stop.aside.click("Reveal 01x01")).private
    navmap = await friend("/navmap")
    assert "Ambush 01x01 Sprung" in navmap
    assert navmap.match(r"Jump to .*the party is here")

    card = await gm("/weather")
    for day in range(2, 9):
        await card.refuses("Next day", by=player)
        card = await card.click("Next day")
        assert (await friend("/weather")).match(r"Day (\d+):") == [str(day)]
    assert all([await reply.png() for reply in (preview, battle, navmap, card)])


async def test_go_stops_at_the_first_thing_met_and_no_leg_is_thrown_twice(gm, player):
    stop = await gm("/travel to:Dd rolls:2 2 12 8 6 3 5 3 2 2", "Go")
    assert stop.match(LEGS) == [("Departure", "Bb")]  # the legs that met nothing are left out
    assert await where(player) == "Bb"
    clicks = await asyncio.gather(stop.try_click("Continue"), stop.try_click("Continue"))
    (second,) = (click for click in clicks if not click.failed)
    assert second.match(LEGS) == [("Approach", "Cc")]
    assert "Fighter" in second
    last = await gm("/party", "Continue")
    assert (await last.click("Show rolls")).match(r"(\w+): (\w+): 2d6") == [
        ("Cc", "Departure"),
        ("Dd", "Approach"),
    ]
    assert "Continue" not in last.labels


async def test_go_without_stops_is_one_log_and_one_undo(table, gm):
    before = await table.rows(skip=["edits"])
    preview, other_preview = await gm(f"/travel to:Dd rolls:{'3 2 1 ' * 6}"), await gm("/travel to:Cc")
    assert len((await preview.click("Go without stops")).match(LEGS)) == 6
    for stale in (preview, other_preview):
        for label in stale.labels:
            await stale.refuses(label)
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["/system delete system:Bb", "Delete"], "was deleted"),
        (["/system unlink system:Aa other:Bb"], "no longer linked"),
    ],
)
async def test_a_broken_trip_says_so_and_leaves_the_party(gm, lines, cause):
    stop = await gm("/travel to:Dd rolls:12 8 6", "Go")
    await gm(*lines)
    assert cause in await stop.refuses("Continue")
    assert await where(gm) == "Aa"


async def test_arriving_reveals_the_system_and_tells_only_the_gm_of_its_ambush(gm, player):
    await gm(
        "/system edit system:Bb hidden:True uwp:none", "/navmap system:Bb rolls:1 1 2 2 0 0 0 67 56 32 0 0"
    )
    arrival = await gm("/travel to:Bb rolls:2", "Go")
    assert "Approach" not in await arrival.click("Show rolls")  # a system with no world throws none
    assert str(arrival.picture.subject.party) == "01x01"
    assert "Nav 1 01x01 Jump to Aa · the party is here" in await player("/navmap")
    assert "56x32" not in arrival
    assert "56x32" in arrival.aside.text
    assert await where(player) == "Bb"


async def test_arriving_reveals_the_tunnel_that_led_there(gm, player):
    await gm("/point edit system:Aa point:Bb hidden:True", "/system edit system:Bb hex:0810")
    assert "Jump to Bb" not in await player("/navmap system:Aa")
    assert "players know no way" in await gm("/system unlink system:Bb other:Cc", "/travel to:Bb rolls:2 2")
    await gm("Go")
    assert "Jump to Aa · the party is here" in await player("/navmap")
    assert (await player("/navmap system:Aa")).match(r"Nav \d+\*\*.*Jump to Bb")


async def test_the_drive_is_the_last_jump_given(gm):
    await gm("/system unlink system:Aa other:Bb")
    assert "2 jumps" in await gm("/travel to:Dd")
    await gm("/travel to:Dd jump:3", "Place the party here", "/travel to:Aa", "Place the party here")
    assert "1 jump**" in await gm("/travel to:Dd")


async def test_bare_commands_mean_here(player):
    for line in ("/navmap", "/encounter", "/weather", "/sector show"):
        assert "Aa" in await player(line)
    card = await player("/party")
    for label in ("Nav map", "Encounter", "Weather"):
        assert "Aa" in await card.click(label)


async def test_a_free_trader_takes_one_tap_a_port(gm, player):
    report = await gm("/campaign set game:traveller", f"/travel to:Dd jump:1 rolls:{'3 2 1 ' * 6}")
    for port in ("Bb", "Cc", "Dd"):
        report = await report.click("Next jump")
        assert (len(report.match(LEGS)), await where(player)) == (2, port)
    assert "Next jump" not in report.labels
    assert "The party is at Cc" in await report.choose("Jump", "Cc")


async def test_the_jump_menu(table, gm, player):
    await gm(
        "/system edit system:Cc uwp:D400000-0 pbg:000 zone:red",
        "/system add name:Lair sector:Reach hex:0201 hidden:True",
    )
    card, before = await player("/party"), await table.rows()
    assert [(option.label, option.description) for option in card.menus[0].options] == [
        ("Bb", "tunnel · port A · refined and wilderness fuel"),
        ("Cc", "2 pc · port D · no fuel · red zone"),
    ]
    looked = await card.choose("Jump", "Cc")
    assert (looked.private, "Only a GM" in looked, await table.rows()) == (True, True, before)
    assert "Lair" in (await card.click("GM view", by=gm)).options("Jump")
    await gm("/system edit system:Aa uwp:none")  # so that nothing is met on leaving
    assert "is at Cc" in await card.choose("Jump", "Cc", by=gm)
    assert "moved on" in await card.choose("Jump", "Bb", by=gm)


async def test_fuel_binds_the_stops_between_only_when_asked(gm):
    await gm("/system edit system:Bb uwp:D400000-0 pbg:000", "/system edit system:Cc uwp:D400000-0")
    assert "Bb 0102 (no fuel) → Cc 0103 (fuel unknown) → Dd" in await gm("/travel to:Dd")
    advice = await gm("/travel to:Dd fuel:any")
    assert ("without fuel" in advice, "jump-3 drive would do it" in advice, "Go" in advice.labels) == (
        True,
        True,
        False,
    )
    assert "1 jump" in await gm("/travel to:Bb fuel:refined")
    assert "3 jumps" in await gm("/travel to:Bb via:Cc")


async def test_a_route_mixes_drive_and_tunnel_and_says_which(gm):
    await gm(
        "/system add name:Beyond", "/system link system:Dd other:Beyond", "/system unlink system:Aa other:Bb"
    )
    assert "drive → Cc 0103 → tunnel → Dd 0104 → tunnel → Beyond" in await gm("/travel to:Beyond")


async def test_the_party_takes_the_known_way_and_the_gm_is_offered_the_other(gm, player):
    await gm(
        "/system add name:Lair hidden:True",
        "/system link system:Aa other:Lair",
        "/system link system:Lair other:Dd",
    )
    preview = await gm("/travel to:Dd")
    assert ("3 jumps from" in preview, "A hidden way takes 2 jumps" in preview) == (True, True)
    await preview.click("Go without stops")
    await player.refused("/system show system:Lair")
    await gm("/travel to:Aa", "Hidden way", "Go without stops")
    await player("/system show system:Lair")
