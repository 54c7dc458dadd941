import asyncio

import pytest

from tests.rigs.campaign_files import campaign_file, long_calendars
from tests.samples.weather import days_in


async def today(person):
    return (await person("/date")).text.splitlines()[0].removeprefix("## ")


@pytest.mark.parametrize(
    ("calendar", "first", "typed", "a_year_on", "lacks"),
    [
        ("days", "Day 1", "day 364", "Day 730", "0"),
        ("imperial", "001-1105", "364-1107", "365-1108", "366-1105"),
        ("stardate", "2669.001", "2654.364", "2655.365", "2669.000"),
    ],
)
async def test_each_calendar(gm, player, calendar, first, typed, a_year_on, lacks):
    await gm(f"/campaign set calendar:{calendar}")
    assert await today(player) == first
    assert f"like `{first}`" in await gm.refused(f"/date set:{lacks}")
    await gm(f"/date set:{typed}", "/date advance:366")
    assert await today(player) == a_year_on
    for line in ("/date advance:1", f"/date set:{first}"):
        assert "Only a GM" in await player.refused(line)
    assert "3650" in await gm.refused("/date advance:3651")


async def test_a_double_tap_passes_one_day(gm):
    card = await gm("/campaign create name:Main", "/date")
    await asyncio.gather(card.try_click("Next day"), card.try_click("Next day"))
    assert await today(gm) == "Day 2"


@pytest.fixture
async def three_worlds(table, gm):
    file = table.file(
        "s.csv", "Name,Hex,UWP,Links\nA,0101,X766000-0,C\nB,0103,X766000-0,\nC,0105,X766000-0,\n"
    )
    await gm(f"/sector import file:{file}", "/travel to:A")


async def test_a_jump_takes_a_week_and_undo_gives_it_back(gm, three_worlds):
    assert "the same day" in await gm("/sector route start:A end:C")
    assert "14 days" in await gm("/travel to:C jump:2")
    assert "Day 15" in await gm("Go")
    await gm("/campaign undo")
    assert await today(gm) == "Day 1"
    assert "Undid: Passed 2 days, to Day 17" in await gm(
        "/campaign redo", "/date advance:2", "/campaign undo"
    )
    assert await today(gm) == "Day 15"
    await gm("/campaign redo", "/travel to:A", "Go")
    assert await today(gm) == "Day 17"


async def test_weather_goes_back_with_an_undone_trip(gm, player, three_worlds):
    before = await gm("/region set name:Moor", "/weather region:Moor")
    await gm("/travel to:C jump:2", "Go")
    later = await player("/weather region:Moor")
    assert "Day 15:" in later
    await gm("/campaign undo")
    assert (await player("/weather region:Moor")).text == before.text
    await gm("/campaign redo")
    assert (await player("/weather region:Moor")).text == later.text


async def test_every_region_has_the_campaigns_day(gm, player):
    await gm("/region set name:Moor", "/date advance:3", "/region set name:Fen", "Next day")
    assert all(["Day 5:" in await player(f"/weather region:{name}") for name in ("Moor", "Fen")])
    await gm("/date advance:100")
    first = await player("/weather region:Moor")
    assert first.picture.subject.week is None, "skipped days get no weather"
    assert days_in((await first.click("GM view", by=gm)).text)[:1] == days_in(first.text)
    assert (await gm("/weather region:Moor")).text == first.text


async def test_seasons_turn_unless_the_gm_set_one(gm):
    await gm("/region set name:Moor", "/region set name:Fen season:winter")
    for date, season in {
        91: "spring",
        92: "summer",
        182: "summer",
        183: "autumn",
        274: "winter",
        365: "winter",
        366: "spring",
    }.items():
        assert f"· {season}" in await gm(f"/date set:{date}", "/weather region:Moor")
        assert "· winter" in await gm("/weather region:Fen")


async def test_renaming_today_changes_the_forecast_and_not_today(gm):
    await gm("/region set name:Moor climate:4 biome:9 elevation:2 rolls:10 10")
    in_spring = days_in((await gm("/weather region:Moor", "GM view")).alt)
    view = await gm("/date set:300", "/weather region:Moor", "GM view")
    in_winter = days_in(view.alt)
    # Climates 4 and 6 are 13 and 1 °C.
    assert [spring.low - winter.low for spring, winter in zip(in_spring, in_winter, strict=True)] == [0] + [
        12
    ] * 6
    tomorrow = await view.click("Next day")
    assert days_in(tomorrow.text) == in_winter[1:3]


async def test_skipping_a_year_touches_no_region(table, gm):
    await gm(f"/campaign import file:{table.file('c.json', campaign_file(**long_calendars(200, 1)))}")
    before = await table.rows(skip=["parties", "edits"])
    await gm("/date advance:365")
    assert await table.rows(skip=["parties", "edits"]) == before
    assert "Day 372:" in await gm("/weather region:R200")


async def test_new_day_tables_roll_for_a_tap_and_not_for_days_skipped(gm, three_worlds):
    await gm("/table set name:Omens entries:Crows", "/table attach table:Omens on:new-day")
    assert not (await gm("/date advance:5")).message.reply.aside
    await gm("/travel to:C jump:2", "Go")
    assert "Crows" in (await gm("/date", "Next day")).aside
    assert len((await gm("/logbook", "GM view")).match("Crows")) == 1


async def test_undo_takes_back_a_day_with_what_it_brought_and_its_weather_stays(gm, player):
    await gm("/region set name:Moor climate:4", "/travel to:Moor")
    await gm("/table set name:Omens entries:Crows", "/table attach table:Omens on:new-day")
    seen = days_in((await gm("/party", "N", "Next day")).text)
    await gm("/campaign undo")
    assert (await today(gm), "Crows" in await gm("/logbook", "GM view")) == ("Day 1", False)
    assert "5049" in await player("/party")
    await gm("/campaign undo", "/region set name:Moor climate:9", "/date set:300", "/date set:1")
    assert days_in((await gm("/party", "Next day")).text) == seen
