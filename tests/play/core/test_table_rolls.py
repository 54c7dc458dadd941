import re

import pytest

from tests.samples.tables import result

WORLDS = "Hex,Name\n0101,Home\n0102,Near\n0105,Further\n0110,Beyond\n0201,Zzhidden\n0202,Zzunseen\n"
OMENS = "/table set name:Omens public:True entries:d1 | Omen | GM; 1 | Crows | zzplague"


@pytest.fixture
async def at_home(table, gm):
    await gm(
        f"/sector import file:{table.file('s.csv', WORLDS)}",
        "/system edit system:Zzhidden hidden:True",
        "/system edit system:Zzunseen unexplored:True",
        "/travel to:Home jump:2",
    )


async def results(person, table):
    return (await person(f"/table roll table:{table} times:20")).match(r"(?m)^- (.*)")


async def test_places_are_those_that_players_know_within_two_jumps(table, gm, at_home):
    await gm(
        "/system edit system:Further hex:0104",
        "/table set name:T entries:[This place]/[Nearby place]/[Nearby place]/[Another place]/[Another place]",
    )
    for line in await results(gm, "T"):
        here, near, again, other, last = line.split("/")
        assert (here, again, {near, other}) == ("Home", near, {"Near", "Further"})
        assert re.fullmatch(r"a world \w+ parsecs? to \w+", last)


@pytest.mark.parametrize("name", ["Jobs", "Gossip", "Wilderness rumours", "Patrols"])
@pytest.mark.parametrize("placed", [True, False])
async def test_a_built_in_table_leaves_no_bracket_and_names_no_secret(table, gm, name, placed, at_home):
    if not placed:
        await gm("/campaign undo")
    for seed in range(5):
        seen = await gm(f"/table roll table:{name} times:20 seed:{seed}")
        assert not seen.match(r"(?i)[\[\]]|zz(?:hidden|unseen)|unexplored|Beyond")
        assert len(seen.match(r"(?m)^- [A-Z0-9].*\.$")) == 20


async def test_several_results_differ_while_they_last(gm):
    await gm(
        "/table set name:Pockets entries:a key; a coin; a tooth", "/table set name:T entries:[4 Pockets]"
    )
    for line in await results(gm, "T"):
        found = re.split(", | and ", line)
        assert (len(found), len(set(found[:3]))) == (4, 3)


async def test_a_table_with_the_whole_name_comes_first(gm):
    await gm(
        "/table set name:Ship name entries:Hope",
        "/table set name:2d2 Pockets entries:lint",
        "/table set name:T entries:[Ship name][no words], [2d2 Pockets]",
    )
    assert result(await gm("/table roll table:T")) == "Hope, lint"


async def test_a_gm_column_reaches_only_the_gm(gm, player):
    await gm(OMENS, "/table set name:Sky public:True entries:Look: [Omens]")
    for roller in (gm, player):
        rolled = await roller("/table roll table:Sky")
        assert result(rolled) == "Look: Crows"
        assert "zzplague" in await rolled.click("GM view", by=gm)
        await rolled.refuses("GM view", by=player)
        assert "zzplague" not in await rolled.click("Show rolls", by=player)
    assert "zzplague" not in await (await gm("/table roll table:Omens secret:True")).click("Post")
    assert "zzplague" not in await player("/table show table:Omens")
    assert b"zzplague" not in await (await player("/table export table:Omens")).drawn()
    assert b"zzplague" in await (await gm("/table export table:Omens")).drawn()


async def test_a_posted_result_keeps_its_gm_column_out_of_the_public_logbook(gm, player):
    await gm(OMENS, "/table attach table:Omens on:new-day")
    aside = (await (await gm("/date")).click("Next day")).aside
    assert "zzplague" in aside
    assert (await aside.click("Post")).text == "Crows"
    assert ("Crows" in (read := await player("/logbook")), "zzplague" in read) == (True, False)
    assert "zzplague" in await gm("/logbook secret:True")


async def test_a_twist_does_not_follow_from_the_row(gm):
    rolled = [await gm(f"/table roll table:Gossip rolls:1 seed:{seed}") for seed in range(20)]
    twists = {(await each.click("GM view")).match(r"GM:\*\* (\w+)")[0] for each in rolled}
    assert {"True", "False"} <= twists


@pytest.mark.parametrize("secret", [True, False])
async def test_keep_makes_a_note_that_comes_due(gm, player, secret):
    await gm(OMENS)
    form = await (await gm(f"/table roll table:Omens secret:{secret}")).click("Keep")
    await gm("due:+2")
    assert form.form
    assert ("Crows" in (read := await player("/logbook")), "zzplague" in read) == (not secret, False)
    passed = await gm("/date advance:2")
    assert "Crows" in (passed.aside if secret else passed)
    assert "zzplague" not in passed


async def test_show_rolls_says_why_a_throw_moved(gm):
    await gm("/table set name:P entries:1-9 Usual; 10 Other", "/table set name:T entries:[2 P]")
    log = await (await gm("/table roll table:T rolls:1 1 1")).click("Show rolls")
    assert "1d10 = 1, which is a repeat, so 10 → Other" in log


async def test_each_of_several_secrets_is_told_with_its_row_and_column(gm):
    await gm(
        "/table set name:Omens entries:d2 | Omen | GM; 1 | Crows | plague; 2 | Fog | war",
        "/table set name:T entries:[2 Omens]",
        "/table set name:Two entries:d1 | Omen | GM (true?) | GM 2; 1 | Crows | no | a trap",
    )
    assert "GM: Crows: plague · Fog: war" in await gm("/table roll table:T rolls:1 1 2")
    assert "GM (true?): no · GM 2: a trap" in await gm("/table roll table:Two")


async def test_several_nearby_places_differ(gm, at_home):
    await gm("/system edit system:Further hex:0104", "/table set name:T entries:[2 Nearby place]")
    assert set(await results(gm, "T")) <= {"Near and Further", "Further and Near"}


async def test_a_world_with_no_people_is_named_last(gm, at_home):
    await gm(
        "/system edit system:Further hex:0104 uwp:X100000-0",
        "/table set name:T entries:[Nearby place]/[Another place]",
    )
    assert set(await results(gm, "T")) == {"Near/Further"}


async def test_throws_that_are_all_alike_are_told_once(gm):
    await gm("/table set name:T entries:Rain")
    assert (await gm("/table roll table:T times:60")).match("1d1 = .*") == ["1d1 = 1, 60 times"]


async def test_a_patrol_with_no_party_is_flown_to_points_in_space(gm):
    assert all(re.search(r"point [0-9,]+ km", line) for line in await results(gm, "Patrols"))
