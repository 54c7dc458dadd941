import re

import pytest

OTHER_GAMES_TERMS = {
    "Traveller": r"(?i:nav map|nav \d|ambush|tunnel|hyperspace|progress level)|\bPL \d|Day \d|2669",
    "Stellar Quest": r"(?i:nav map|nav \d|ambush|tunnel|hyperspace)|-1105|2669",
    "Wing Commander": r"(?i:main world|\d worlds|starport|jump-\d|weather|hyperspace)|UWP|\b[TP]L \d|Day \d|-1105",
    "Hexcrawl": r"(?i:star|sector|system|world|jump|ship|nav map|tunnel|hyperspace)(?<!Star)",
}


class Evening:
    """Reads all that anyone is shown."""

    def __init__(self, title):
        self.foreign = re.compile(OTHER_GAMES_TERMS[title])

    def __call__(self, seen):
        assert not seen.failed, seen.text
        for reply in filter(None, (seen.message.reply, seen.message.reply.aside)):
            shown = [
                reply.text,
                *(button.label for button in reply.buttons),
                reply.picture.alt if reply.picture else "",
            ]
            shown += [option.label for menu in reply.menus for option in menu.options]
            assert not self.foreign.search(re.sub("Started|Ambushing", "", " ".join(shown))), shown
        return seen


@pytest.mark.parametrize("title", ["Traveller", "Stellar Quest", "Wing Commander"])
async def test_an_evening_in_space(table, gm, player, title):
    read = Evening(title)
    read(await (await gm("/help")).choose("What do you play?", title))
    start = read(await gm("Roll a setting"))
    assert not start.private
    home = read(await player("/party"))
    for label in set(home.labels) - {"GM view"}:
        read(await home.click(label, by=table.other_player))
    assert read(await player("/help")).text.startswith(f"## {title}")
    here, there = (await gm.offered("/travel to:"))[:2]
    assert here in home
    assert here in read(await player("/system show"))
    read(await player("/note text:We owe the harbourmaster"))
    read(await gm(f"/note text:The Zealots meet here about:{there} secret:True"))
    read(await gm(f"/travel to:{there}" + (" jump:6" if title != "Wing Commander" else "")))
    arrived = read(await gm("Go without stops"))
    assert bool(arrived.picture) == (title == "Wing Commander")
    assert ("fuel" in arrived.text) == (title != "Wing Commander")
    assert ("Zealots" in arrived, "Zealots" in arrived.aside) == (False, True)
    for line in ("/encounter", "/sector show", "/system find", "/campaign show", "/date", "/sector list"):
        read(await table.other_player(line))
    recap = read(await player("/logbook"))
    dates = {
        "Traveller": ["008-1105", "001-1105"],
        "Stellar Quest": ["Day 8", "Day 1"],
        "Wing Commander": ["2669.001"],
    }
    assert recap.match("(?m)^### (.*)") == dates[title]
    assert ("harbourmaster" in recap, f"{there}: Arrived" in recap, "Zealots" in recap) == (True, True, False)
    assert bool(await table.db.reader.all("SELECT 1 FROM navmaps")) == (title == "Wing Commander")


async def test_a_hexcrawl_has_no_talk_of_space(gm, player):
    read = Evening("Hexcrawl")
    read(await (await gm("/help")).choose("What do you play?", "Hexcrawl"))
    for line in ("Roll a setting", "Next day", "/help", "/campaign show", "/date"):
        read(await gm(line))
    assert "Wilderness meetings" in read(await player("/encounter"))


async def test_just_dice_starts_nothing(table, player):
    page = await (await player("/help")).choose("What do you play?", "Just dice")
    assert page.text.startswith("## Dice")
    alone = table.person(12, server_id=None)
    assert "## Traveller" in await (await alone("/help")).choose("What do you play?", "Traveller")
    assert not any((await table.rows()).values())


async def test_a_curious_player_is_asked_before_becoming_a_gm(table, gm, player):
    question = await (await player("/help")).choose("What do you play?", "Traveller")
    assert ("with you as its GM" in question, (await table.rows())["campaigns"]) == (True, [])
    assert "*Save* starts one, with you as its GM" in await player("/navmap")
    assert "Started the campaign" in await question.click("Start a campaign")
    await question.refuses("Start a campaign", by=table.other_player)
    elsewhere = table.person(11, server_id=20, manages_server=True)
    assert "Started the campaign" in await (await elsewhere("/help")).choose("What do you play?", "Traveller")
