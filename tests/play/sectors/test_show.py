import io

from PIL import Image

from bot.play.core import ids
from tests.rigs.tracing import Tracing
from tests.samples.chain import CHAIN

OPEN = "Open a system"

THREE = "Name,Hex\nBb,0101\nAa,0102\n,0203"


async def test_a_window_opens_a_system_privately(table, gm, player):
    await gm(f"/sector import file:{table.file('a.csv', THREE)}")
    await gm("/system edit system:Bb gm_notes:Cult", "/system add name:Lair hex:0303 hidden:True")
    window = await player("/sector show")
    assert list(window.options(OPEN)) == ["0203", "Aa", "Bb"]
    card = await window.choose(OPEN, "Bb", by=gm)
    assert (card.private, card.in_place, "Cult" in card) == (True, False, False)
    assert "## Bb" in await card.click("Post")
    secret = await window.click("GM view", by=gm)
    assert "Cult" in await secret.choose(OPEN, "Bb")
    assert "Only a GM" in await secret.choose(OPEN, "Lair", by=player)
    hidden, empty = [await player.sends(ids.OpenSystem(False, 1), [place]) for place in ("0303", "0404")]
    assert hidden.failed
    assert hidden.text == empty.text


async def test_past_25_the_menu_has_the_nearest_and_says_so(table, gm):
    column = "Name,Hex\n" + "".join(f"W{row},01{row:02}\n" for row in range(1, 31))
    await gm(f"/sector import file:{table.file('a.csv', column)}", "/travel to:W30")
    shown = await gm("/sector show area:all")
    assert shown.options(OPEN).keys() == {f"W{row}" for row in range(6, 31)}
    assert "`/system show` opens any" in shown
    assert not (await gm("/sector create name:Wide")).menus


async def test_players_know_a_subsectors_name_once_they_know_one_of_its_worlds(table, gm, player):
    names = "".join(f"# Subsector {letter}: Zz{letter.lower()}name\n" for letter in "ABEP")
    worlds = "Name,Hex\nAa,0810\nBb,0901\nEe,0111\nPp,3240\n"  # each in a corner of its subsector
    await gm(f"/sector import file:{table.file('deep.csv', names + worlds)} hidden:True")
    known = []
    for world, name in (("Aa", "Zzaname"), ("Pp", "Zzpname"), ("Ee", "Zzename"), ("Bb", "Zzbname")):
        await gm(f"/sector reveal around:{world} distance:0")
        known = sorted([*known, name])
        shown = await player("/sector show")
        assert sorted(shown.picture.subject.sheets[0].subsectors.values()) == known
        assert await player.offered("/sector show area:zz") == [f"{each} subsector" for each in known]


async def test_an_empty_hex_is_a_centre_too(gm, player, thornmark):
    assert "Corvin" in await player("/sector show around:0304")
    for asker in (player, gm):
        found = await asker("/system find near:0204 distance:2")
        assert found.match(r"Corvin|Orvane|\d pc") == ["Corvin", "1 pc", "Orvane", "2 pc"]
    assert "outside Thornmark" in await player.refused("/sector show around:5050")
    assert "Name one with around" in await gm.refused("/sector reroll distance:2")


async def test_zoom_and_pan_open_the_clickers_own_copy(gm, player):
    await gm("/sector create name:Reach")
    quadrant = await player("/sector show area:NW")
    window = await quadrant.click("Zoom in")
    assert (quadrant.private, window.private) == (False, True)
    assert "0104 to 1008" in window
    assert "0604 to 1508" in await window.click("Right")
    assert "0102 to 1006" in await window.click("Up")
    await window.refuses("Left")
    width, height = Image.open(io.BytesIO(await window.png())).size
    assert round(0.365 * 66) * min(550 / width, 350 / height) >= 11  # the names, in Discord's preview
    assert "20×20" in await (await window.click("Zoom out")).click("Zoom out")


async def test_a_hidden_system_leaves_no_trace_on_the_players_map(table, gm, player):
    async def seen():
        shown = await player("/sector show")
        exports = [
            (await player(f"/sector export format:{form}")).file for form in ("tab", "column", "sec", "csv")
        ]
        return shown.text, shown.picture.alt, await shown.png(), exports, (await player("/sector list")).text

    await gm(f"/sector import file:{table.file('a.csv', CHAIN)}")
    await gm("/system edit system:Bb hidden:True capital:True", "/system edit system:Aa pirate_base:True")
    hidden = await seen()
    await gm("/system delete system:Bb", "Delete", "/system edit system:Aa pirate_base:False")
    assert await seen() == hidden


async def test_a_subsector_lists_its_worlds_once_with_their_uwps_and_trade_codes(table, gm):
    worlds = table.file("reach.csv", "Hex,Name,UWP\n0101,Arden,A867A74-C\n0810,Brae,X200000-0")
    await gm(f"/sector import file:{worlds}")
    shown = await gm("/sector show sector:reach")
    drawn = [text for text, _, _ in shown.picture.artist(shown.picture.subject, Tracing).texts]
    assert "Arden" not in shown
    assert drawn[drawn.index("A867A74-C") - 1 :][:3] == ["Arden", "A867A74-C", "Hi Ht"]
