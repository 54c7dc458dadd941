"""Whatever an unexplored system is, the players get the same."""

import re

import pytest

from tests.rigs.walk import controls_in, everything_in

SECTOR = """Name,Hex,UWP,PBG,Allegiance,Links
Haven,0101,A788899-A,101,Hl,Zzone
Zzone,0102,B566777-9,101,Hl,Zztwo
Zztwo,0104,C566777-9,101,Hl,
Ford,0103,B766777-9,101,Hl,
Zzfar,0911,C566777-9,101,Na,
"""
METADATA = """<Sector><Subsectors><Subsector Index="F">Zzsub</Subsector></Subsectors>
<Routes><Route Start="0101" End="0102"/></Routes></Sector>"""
LOOKS = [
    "/party",
    "/campaign show",
    "/sector list",
    "/sector show",
    "/sector show sector:Reach",
    "/sector show around:0102",
    "/sector route start:Haven end:0104",
    "/sector route start:Haven end:Unexplored 0104 jump:1",
    "/sector route start:Haven end:Ford jump:1 fuel:any",
    "/sector route start:Haven end:Ford jump:1 avoid_red:True",
    *(f"/sector export format:{form}" for form in ("tab", "column", "sec", "csv", "svg")),
    *(
        f"/system find {option}"
        for option in ("", "name:z", "starport:B", "near:Haven", "facility:Bar", "base:naval")
    ),
    *(f"/system find allegiance:{code}" for code in ("Hl", "Zq", "non-aligned")),
    "/polity list",
    "/system show system:Haven",
    "/navmap",
    "/logbook",
    "/atlas",
    *(
        f"/{command}{name}"
        for name in ("0102", "Unexplored 0102", "Zzone", "Zzon", "Zzdock", "Unexplored 0102 (Reach 0102)")
        for command in (
            "system show system:",
            "encounter world:",
            "weather region:",
            "wilderness map region:",
            "logbook about:",
        )
    ),
    "/navmap system:0102",
    "/note text:Odd about:0102",
]
TYPED = ("", "z", "one", "01", "unex", "Unexplored 01")


@pytest.fixture
async def reach(table, gm):
    sector, metadata = table.file("reach.csv", SECTOR), table.file("reach.xml", METADATA)
    await gm(f"/sector import file:{sector} metadata:{metadata} name:Reach unexplored:True")
    await gm("/travel to:Haven", "/sector reveal around:Ford distance:0")


async def all_that_is_seen(player):
    seen = []
    for line in LOOKS:
        reply = await player.tries(line)
        seen.append(everything_in(reply))
        for control in controls_in(reply.message.reply):
            if re.match("nc1:(show|open-system|jump|record-sheet)", control.custom_id):
                seen.append(everything_in(await player.sends(control.custom_id, control.given)))
    for option in ("/system show system:", "/travel to:", "/note about:", "/system find facility:"):
        seen += [str(await player.offered(option + typed)) for typed in TYPED]
    return [re.sub("[0-9a-f]{18}", "", text) for text in seen]


@pytest.mark.usefixtures("reach")
async def test_the_players_get_the_same_whatever_is_there(gm, player):
    before = await all_that_is_seen(player)
    await gm(
        "/polity set name:Zzrealm code:Zq",
        "/system edit system:Zzone uwp:X400000-0 pbg:000 zone:red bases:both capital:True allegiance:Zq",
        "/polity set name:Zzrealm capital:Zzone",
        "/system edit system:Zzone description:zztext gm_notes:zznotes",
        "/navmap system:Zzone blank:True",
        "/point add system:Zzone type:Naval Base name:Zzdock facilities:Bar, Zzlab",
        "/note text:zznote about:Zzone",
        "/note text:zznote about:Zzdock",
        "/wilderness explore region:Zzone",
        "/system link system:Zzone other:Zzfar",
        "/system edit system:Zztwo name:Aazz",
    )
    after = await all_that_is_seen(player)
    assert [(one, other) for one, other in zip(before, after, strict=True) if one != other] == []
    assert not re.search("(?i)zz(?!one?\\b|dock)", " ".join(after))  # but for what they typed


@pytest.mark.usefixtures("reach")
async def test_what_the_players_do_see(player):
    assert "## Unexplored 0102" in await player("/system show system:0102")
    assert "Tunnels: Unexplored jump" in await player("/system show system:Haven")
    assert "Unexplored jump" in await player("/navmap")
    assert list((await player("/party")).options("Jump")) == ["Unexplored jump", "Ford"]
    assert re.match(r"tunnel · Nav \d · 0102", (await player("/party")).menus[0].options[0].description)
    assert "2 of 5 worlds found" in await player("/party")
    route = await player("/sector route start:Haven end:0104 jump:1")
    assert "Unexplored 0102 (fuel unknown) → Ford 0103 → Unexplored 0104 (fuel unknown)" in route
    assert await player.offered("/system show system:unex") == [
        "Unexplored 0102",
        "Unexplored 0104",
        "Unexplored 0911",
    ]


@pytest.mark.usefixtures("reach")
async def test_a_gm_who_types_its_name_is_answered_in_private(gm):
    for line in (
        "/system show system:",
        "/navmap system:",
        "/encounter world:",
        "/weather region:",
        "/sector show around:",
    ):
        assert (await gm(f"{line}Zzone")).private, line
    assert (await gm("/sector route start:Haven end:Zzone")).private
    assert "not charted" in await gm.sends("nc1:post:map:2", in_private=True)


@pytest.mark.usefixtures("reach")
async def test_arriving_explores_it_and_undo_takes_that_back(gm, player):
    await gm("/note text:Fine wine about:Zzone", "/system edit system:Haven uwp:none")
    card = await player("/party")
    assert "Only a GM" in await card.choose("Jump", "Unexplored jump")
    assert "The party is at Zzone" in await card.choose("Jump", "Unexplored jump", by=gm)
    assert "Fine wine" in await player("/system show system:Zzone")
    await gm("/campaign undo")
    assert "Fine wine" not in await player("/logbook")
    await player.refused("/system show system:Zzone")


@pytest.mark.usefixtures("reach")
async def test_marking_and_revealing(gm, player):
    async def stars():
        return (await player("/system find")).match(r"\*\*([A-Z].*?)\*\*")

    await gm("/system edit system:Ford hidden:True")
    assert "1 more unexplored world" in await gm("/sector edit sector:Reach unexplored:True")
    assert await stars() == ["Haven", "Unexplored 0102", "Unexplored 0104", "Unexplored 0911"]
    await gm("/system edit system:Unexplored 0104 unexplored:False", "/sector reveal around:Ford distance:0")
    assert await stars() == ["Haven", "Unexplored 0102", "Zztwo", "Ford", "Unexplored 0911"]
    assert "will be unexplored" in await gm("/sector reroll around:Zzfar distance:1")
    await gm("/sector reveal", "Reveal")
    assert "found" not in await player("/party")


async def test_a_stellar_quest_setting_is_explored_for_two_parsecs(gm, player):
    await gm("/campaign create name:Quest game:stellar-quest", "Roll a setting")
    (sector,) = await gm.offered("/sector show sector:")
    chart = (await player(f"/sector show sector:{sector}")).picture.subject
    (start,) = chart.parties
    known = {place for place, system in chart.systems.items() if system.name}
    assert known == {place for place in chart.systems if start.distance(place) <= 2}
    assert f"{len(known)} of {len(chart.systems)} worlds found" in await player("/party")
