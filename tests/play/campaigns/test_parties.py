import asyncio

import pytest

from tests.samples.imports import exported, imported
from tests.samples.weather import days_in


@pytest.fixture
async def away(table, gm):
    """The GM in a second channel, which has the Scouts. Both parties are at Aa, on Day 1."""
    row = table.file("row.csv", "Name,Hex,UWP\nAa,0101,X766000-0\nBb,0103,X766000-0\nCc,0105,X766000-0\n")
    await gm(f"/sector import file:{row} name:Row", "/travel to:Aa", "/region set name:Moor climate:4")
    away = table.person(11, channel_id=200)
    await away("/campaign party name:Scouts")
    return away


async def whereabouts(person):
    card = await person("/party")
    return card.match(r"## (.+?): at (\w+)")[0] + (int(card.match(r"Day (\d+)")[0]),)


async def jump(person, to):
    return await (await person("/party")).choose("Jump", to)


async def test_two_parties_through_a_restart_undo_and_an_export(table, gm, away):
    async def both(one=gm, other=away):
        return await whereabouts(one), await whereabouts(other)

    await jump(gm, "Bb")
    assert await both() == (("Main party", "Bb", 8), ("Scouts", "Aa", 1))
    await jump(away, "Bb")
    assert await both() == (("Main party", "Bb", 8), ("Scouts", "Bb", 8))  # one week, and not two
    card = await away("/party")
    await table.restart()
    await card.choose("Jump", "Cc")
    after = ("Main party", "Bb", 8), ("Scouts", "Cc", 15)
    assert await both() == after
    assert "Undid: Moved Scouts to Cc" in await gm("/campaign undo")
    assert await both() == (("Main party", "Bb", 8), ("Scouts", "Bb", 8))
    await gm("/campaign redo")
    data = await exported(gm)
    there = [table.person(21, server_id=20, channel_id=each, manages_server=True) for each in (100, 200)]
    await imported(table, there[0], data)
    assert (await both(*there), await exported(there[0])) == (after, data)


async def test_a_thread_follows_its_channel_unless_it_has_its_own(table, away):
    thread = table.person(11, channel_id=201, parent_id=200)
    assert (await whereabouts(thread))[0] == "Scouts"
    await thread("/campaign party name:main PARTY")
    assert [(await whereabouts(each))[0] for each in (thread, away)] == ["Main party", "Scouts"]


async def test_a_card_moves_its_own_party_whatever_the_channel_has(gm, away):
    scouts, main = await gm("/party name:scouts"), await away("/party name:Main party")
    await scouts.choose("Jump", "Bb")
    assert [(await whereabouts(each))[1] for each in (gm, away)] == ["Aa", "Bb"]
    assert (await scouts.choose("Jump", "Bb")).failed, "a stale card"
    await main.choose("Jump", "Bb")
    await gm("/travel to:Cc party:Scouts", "Go without stops")
    assert [(await whereabouts(each))[1] for each in (gm, away)] == ["Bb", "Cc"]


async def test_more_and_forms_keep_their_party(gm, away):
    await away("/travel to:Moor", "/date advance:2")
    card = await gm("/party name:Scouts")
    assert "Scouts" in await card.click("Explore")
    await gm("/party name:Scouts", "GM view", "Overrule a day", "weather:hail")
    assert "Day 3: hail" in await away("/party")


async def test_catch_up(gm, player, away):
    await gm(
        "/date advance:10", "/table set name:Omens entries:Crows", "/table attach table:Omens on:new-day"
    )
    assert "Catch up" not in (await gm("/party")).labels
    cards = [await away(line) for line in ("/party", "/date", "/weather region:Moor")]
    assert all("10 days behind the campaign's date, Day 11" in card for card in cards)
    assert "Only a GM" in await cards[0].refuses("Catch up", by=player)
    taps = await asyncio.gather(*(card.try_click("Catch up") for card in cards))
    (passed,) = (tap for tap in taps if not tap.failed)
    assert ("10 days passed" in passed, passed.message.reply.aside) == (True, None)
    assert await whereabouts(away) == ("Scouts", "Aa", 11)


async def test_weather_is_the_days_whoever_comes_and_what_was_seen_is_fixed(table, gm, away):
    async def weather(person):
        return days_in((await person("/weather region:Moor")).text)[0]

    await gm("/date advance:10")
    eleventh = await weather(gm)
    skipped = "SELECT count(*) FROM days WHERE number BETWEEN 8 AND 10"
    assert await table.db.reader.value(skipped) == 0
    await away("/date advance:7", "/region set name:Moor climate:9")
    assert await table.db.reader.value(skipped) == 3
    await away("/weather region:Moor seed:1", "Roll again", "GM view", "Overrule a day")
    assert "Another party has seen Day 11" in await away.refused("day:11 weather:hail")
    await away("/date advance:3")
    assert await weather(away) == await weather(gm) == eleventh
    await gm("/campaign undo", "/campaign undo", "/campaign undo")
    assert await weather(gm) == eleventh


async def test_each_party_has_its_own_hex(gm, away):
    async def flags():
        return {
            str(at): name
            for at, name in (await gm("/wilderness map region:Moor")).picture.subject.parties.items()
        }

    assert await flags() == {}
    main, scouts = await gm("/travel to:Moor"), await away("/travel to:Moor")
    assert await flags() == {"5050": "Main party, Scouts"}
    main = await main.click("N")
    scouts = await scouts.click("S")
    main = await main.click("N")
    assert await flags() == {"5048": "Main party", "5051": "Scouts"}
    assert ("2 steps today" in main, "1 step today" in scouts) == (True, True)
    assert "a party has reached" in await gm.refused("/wilderness hex hex:5051 hidden:True")
    await gm("/campaign undo", "/campaign undo")
    assert await flags() == {"5049": "Main party", "5050": "Scouts"}
    await away("/travel to:Aa")
    assert await flags() == {"5049": "Main party"}
    await away("/travel to:Moor", "NE", "/travel to:Aa")
    await gm("/party", "N")
    await away("/travel to:Moor")
    assert await flags() == {"5048": "Main party", "5149": "Scouts"}


async def test_maps_the_atlas_and_the_logbook_tell_parties_apart(gm, player, away):
    await gm("/navmap", "/travel to:10x10")
    await away("/travel to:90x90")
    marks = (await player("/navmap")).picture.subject.parties
    assert {str(square): name for square, name in marks.items()} == {"10x10": "Main party", "90x90": "Scouts"}
    await jump(away, "Bb")
    assert "Main party at `0101` · Scouts at `0103`" in (await player("/sector show")).text
    await away("/note text:All quiet")
    await gm("/campaign party name:Scouts rename:Red Wing")
    assert (await player("/logbook find:red wing")).match(r"\*\*Bb:\*\* (.*)") == [
        "All quiet *(Red Wing · User11)*",
        "Arrived by jump *(Red Wing)*",
    ]
    atlas = (await player("/atlas")).file.data.decode()
    assert all(words in atlas for words in ("As of Day 8", "Main party: at <a", "Red Wing: here"))


async def test_removing_a_party(gm, away):
    await jump(away, "Bb")
    card = await away("/party")
    assert "always stays" in await gm.refused("/campaign party name:Main party remove:True")
    question = await away("/campaign party name:Scouts remove:True")
    assert ("goes back to Day 1" in question, "Scouts: at Bb" in await away("/party")) == (True, True)
    removed = await question.click("Remove")
    assert "The party is at Aa" in await away("/party")
    assert "Arrived by jump *(Scouts)*" in (await gm("/logbook")).text
    assert "That party is gone" in await card.choose("Jump", "Cc")
    await removed.click("Undo")
    assert await whereabouts(away) == ("Scouts", "Bb", 8)


async def test_bad_input(gm, player, away):
    for line in ("/party name:Scout", "/travel to:Bb party:Scout", "/campaign party name:Scout rename:X"):
        assert "This campaign has Main party and Scouts" in await gm.refused(line)
    assert "already" in await gm.refused("/campaign party name:Scouts rename:main party")
    assert "Only a GM" in await player.refused("/campaign party name:Mine")
    await gm("/date advance:9")
    assert "Give Day 10 or later" in await gm.refused("/date set:9")
    await away(*(f"/campaign party name:Wing {n}" for n in range(10)))
    assert "at most 12" in await away.refused("/campaign party name:One more")
    assert await player.offered("/party name:sc") == ["Scouts"]


async def test_a_reroll_spares_every_party(gm, away):
    await jump(away, "Bb")
    await gm("/sector reroll sector:Row density:empty", "Empty")
    assert (await gm("/system find")).match(r"\*\*(\w\w)\*\*") == ["Aa", "Bb"]


async def test_a_near_miss_asks_before_it_adds_a_party(gm, away):
    assert "Did you mean Scouts?" in await gm("/campaign party name:Scout")
    assert (await whereabouts(gm))[0] == "Main party"
    await gm("Use Scouts")
    assert (await whereabouts(gm))[0] == "Scouts"


async def test_what_a_removed_party_saw_stays_fixed(gm, away):
    await away("/date advance:2", "/weather region:Moor", "/campaign party name:Scouts remove:True", "Remove")
    await gm("/date advance:2", "/weather region:Moor", "GM view", "Overrule a day")
    assert "fixed" in await gm.refused("weather:hail")
