import pytest


@pytest.fixture
async def row(table, gm):
    names = "Aa Bb Cc Dd Ee Ff".split()
    rows = "".join(
        f"{name},01{2 * number + 1:02},{'A788899-A' if name == 'Bb' else ''}\n"
        for number, name in enumerate(names)
    )
    await gm(
        "/campaign create name:Main game:stellar-quest",
        f"/sector import file:{table.file('s.csv', 'Name,Hex,UWP' + chr(10) + rows)}",
    )
    await gm("/travel to:Aa")


@pytest.mark.usefixtures("row")
async def test_a_journey_is_one_line_and_the_next_recap_starts_after_the_last(gm, player):
    await gm("/system edit system:Cc unexplored:True", "/travel to:Ee rolls:12 9 4 2", "Go without stops")
    await player("/note text:The duke owes us", "/note text:zzmine secret:True")
    await gm("/note text:zzplot secret:True")
    recap = await gm("/party", "Recap")
    assert recap.private
    went, found, met, note = recap.text.splitlines()[1:]
    assert (went, found) == (
        "Day 1 to Day 29: Travelled to Ee, by way of Aa, Bb, Cc and Dd.",
        "- **Found:** Cc",
    )
    assert (met.startswith("- **Met at Bb:**"), "Raider" in met) == (True, False)
    assert note == "- **Note at Ee:** The duke owes us *(User12)*"
    assert (await player("/logbook", "Recap")).text == recap.text
    posted = await recap.click("Post")
    assert (posted.private, posted.text) == (False, recap.text)
    assert "Nothing has happened" in await recap.refuses("Post")
    await gm("/travel to:Ff", "Go")
    assert (await player("/party", "Recap")).text == "## Recap\nDay 36: Arrived at Ff."


async def test_a_days_walk_is_one_line_and_each_party_has_its_own(table, gm):
    await gm("/region set name:Moor", "/wilderness hex hex:5048 name:Blackkeep", "/travel to:Moor")
    away = table.person(11, channel_id=200)
    await away("/campaign party name:Scouts", "/party", "S")
    await gm("N", "N", "N", "Next day", "S")
    recap = await gm("/party", "Recap")
    assert recap.match(r"(?m)^Day.*") == [
        "Day 1: Arrived at Moor.",
        "Day 1: Walked 3 hexes, to Moor 5047.",
        "Day 2: Walked 1 hex, to Moor 5048.",
    ]
    assert recap.match("Found.*Blackkeep")
    await recap.click("Post")
    assert (await away("/party", "Recap")).match(r"(?m)^Day.*") == ["Day 1: Walked 1 hex, to Moor 5051."]


async def test_a_long_recap_fits_a_message_and_says_what_it_left_out(gm):
    await gm(*(f"/note text:{number} {'word ' * 50}" for number in range(20)))
    recap = await gm("/logbook", "Recap")
    assert (len(recap.text) < 2000, "came before" in recap, "19 word" in recap) == (True, True, True)
