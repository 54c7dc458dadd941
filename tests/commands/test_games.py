"""An evening in each game, from /help to a recap, in that game's own terms."""

import re

import pytest

from tests.rigs.table import CASES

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
    assert ("**Fuel:**" in arrived.text) == (title != "Wing Commander")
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


async def test_a_setting_is_rolled_once_and_is_one_edit(table, gm, player):
    made = await gm("/campaign create name:Main game:wing-commander")
    await made.refuses("Roll a setting", by=player)
    before = await table.rows(skip=["edits"])
    await made.click("Roll a setting")
    await made.refuses("Roll a setting")
    systems = await table.db.reader.all("SELECT uwp FROM systems")
    assert 40 < len(systems) < 90  # one hex in six of 400, within three standard deviations
    assert not any(uwp for (uwp,) in systems)
    await gm("/campaign undo")
    assert await table.rows(skip=["edits"]) == before


async def test_a_typed_option_wins_and_every_procedure_stays(table, gm):
    await gm("/campaign create name:Main game:traveller", "/sector create name:A size:quadrant")
    assert not await table.db.reader.all("SELECT 1 FROM tunnels")
    await gm("/sector create name:B size:quadrant tunnels:True", "/navmap system:Troy", "/hyperspace")
    assert await table.db.reader.all("SELECT 1 FROM tunnels")
    await gm("/campaign set game:wing-commander")
    assert "Approach" in await gm("/encounter world:A788899-A")
    assert "Ambushes" in await gm("/encounter")
    await gm("/table set name:Ambushes entries:Cats")
    assert (await gm("/encounter")).text.startswith("Cats")
    assert "Cats" not in await table.player("/encounter")


@pytest.mark.parametrize(
    ("game", "technology"),
    [
        ("mixed", "TL 12 · PL 7, Gravity Age"),
        ("traveller", "TL 12"),
        ("stellar-quest", "PL 7, Gravity Age · TL 12"),
    ],
)
async def test_the_worlds_card(table, gm, game, technology):
    file = table.file(
        "s.tab",
        "Name\tHex\tUWP\tRemarks\tPBG\nRegina\t1910\tA788899-C\tRi Pa Ph An Cp Ri (Amindii)2 RsB O:1911 Qq\t703\n",
    )
    imported = await gm(f"/campaign create name:Main game:{game}", f"/sector import file:{file}")
    assert ("Play as Traveller" in imported.labels) == (game == "mixed")
    card = await gm("/system show system:Regina")
    assert f"**Technology:** {technology}\n" in card.text
    assert "Fuel: refined at the port; free from a gas giant or water" in card
    assert "bans any weapons outside the home" in card
    assert (
        "Trade: Rich, Pre-Agricultural, Pre-High Population, Ancient Site, "
        "Homeworld of the Amindii, Research Station Beta, Controlled from 1911\n"
    ) in card
    assert "1910 · Subsector Capital" in card
    assert "Remarks: Ri Pa Ph" in card
    assert "Pa Ph" not in await gm("/system find trade_code:Ancient Site", "/travel to:Regina", "/party")


async def test_play_as_traveller(gm):
    await gm(f"/sector import file:{CASES / 'sectors/tab.tab'}", "Play as Traveller")
    assert "Traveller · 001-1105" in await gm("/campaign show")


async def test_the_party_card_offers_only_what_works(gm):
    await gm("/system add name:Rock uwp:X200000-0", "/system add name:Void description:x", "/travel to:Rock")
    assert "Weather" not in (await gm("/party")).labels
    await gm("/travel to:Void", "Place the party here")
    assert not {"Encounter", "World"} & set((await gm("/party")).labels)
