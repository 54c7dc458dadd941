from tests.samples.imports import exported, imported

OWN = r"months:Frost 30 winter\nMidwinter 1\nThaw 30 spring weekdays:Moonday, Starday today:Starday 29 Frost 1492"


async def test_a_custom_calendar_moves_no_day_and_the_weather_follows_it(table, gm, player):
    await gm("/region set name:Moor", "/travel to:Moor", "/date advance:9", "/note text:Rent on:+3")
    form = (await gm("/campaign set game:hexcrawl calendar:custom")).form
    assert "no leap years" in form.title
    assert "Today is Starday 29 Frost 1492" in await gm(OWN)
    assert "Hexcrawl" in await gm("/campaign show")
    assert (await player("/logbook")).match("### (.*)") == ["29 Frost 1492", "20 Frost 1492"]
    assert "· winter" in await player("/party")
    card = await gm("/party", "Next day", "Next day", "Next day")
    assert ("Due 1 Thaw 1492: Rent" in card, "· spring" in card) == (True, True)
    await gm("GM view", "Overrule a day", "day:Thaw 2nd weather:hail")
    other = table.person(21, server_id=20)
    await imported(table, other, await exported(gm))
    assert "Moonday 1 Thaw 1492" in await other("/date")
    assert "Today is Day 13" in await gm("/campaign set calendar:days")
    assert (await gm("/campaign set calendar:custom")).form.values["today"] == "Moonday 1 Thaw 1492"


async def test_every_wrong_line_is_named_and_what_was_typed_is_kept(gm):
    await gm("/campaign set calendar:custom")
    refused = await gm.refused(r"months:Thaw 30\nSun\nThaw 5\nFog 9 monsoon\n**Bold** 3")
    assert refused.match(r"Line (\d)") == ["2", "3", "4", "5"]
    assert "monsoon" in (await gm("Try again")).form.values["months"]
    assert "Today's date" in await gm.refused("months:Thaw 30 today:31 Thaw 1492")


async def test_gregorian(gm):
    await gm("/campaign set calendar:gregorian", "/date set:2028-02-28")
    assert (await gm("/date advance:2")).match("Wednesday 1 March 2028|Spring") == [
        "Wednesday 1 March 2028",
        "Spring",
    ]
    assert "could be `4 March 2026` or `3 April 2026`" in (await gm.refused("/date set:3/4/2026")).text
