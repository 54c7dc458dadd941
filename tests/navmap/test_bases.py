import pytest

pytestmark = pytest.mark.usefixtures("troy")


@pytest.mark.parametrize(
    "line",
    [
        "/navmap system:{}",
        "/system show system:{}",
        "/sector route start:War end:{}",
        "/weather region:{} secret:True",
        "/point edit system:{} point:3 asteroids:False",
        "/table attach table:Foes on:arrival where:{}",
    ],
)
@pytest.mark.parametrize("name", ["achilles", "Achilles (Troy)"])
async def test_a_bases_name_stands_for_its_system(gm, line, name):
    assert "Troy" in await gm(line.format(name))
    assert "3 systems" in await gm("/campaign show")


async def test_a_hidden_base_is_no_name_to_a_player_and_is_private_to_a_gm(gm, player):
    assert await player.offered("/system show system:ach") == ["Achilles (Troy)"]
    await gm("/point edit system:Troy point:Achilles hidden:True")
    assert "Did you mean" not in await player.refused("/system show system:Achilles")
    assert (
        await player.offered("/system show system:ach")
        == await player.offered("/system find facility:")
        == []
    )
    assert all([(await gm(f"{line} system:Achilles")).private for line in ("/navmap", "/system show")])
    for line in (
        "/weather region:Achilles",
        "/wilderness explore region:Achilles",
        "/system find facility:Bar",
    ):
        assert (await gm(line)).private, line


async def test_a_bases_name_never_renames_its_system(gm):
    assert "/point edit" in await gm.refused("/system edit system:Achilles name:Ajax")
    assert "Achilles is a base in Troy" in await gm("/system find name:Achilles")


async def test_of_two_bases_the_partys_is_meant_or_it_asks(gm):
    await gm("/navmap system:Perry blank:True", "/point add system:Perry type:Naval Base name:Achilles")
    assert "- Achilles (Troy)\n- Achilles (Perry)" in await gm.refused("/navmap system:Achilles")
    assert "Perry nav map" in await gm("/travel to:Perry", "Place the party here", "/navmap system:Achilles")


@pytest.mark.parametrize("way", ["Go", "Next jump", "Go without stops", "Place the party here"])
async def test_a_trip_to_a_far_base_docks_there(gm, player, way):
    assert "Then to Achilles" in await gm("/travel to:Achilles")
    assert "The party is at Achilles, in Troy" in await gm(way)
    await player("/note text:Cheap ale")
    card = await player("/party")
    assert all(
        fact in card for fact in ("## The party is at Achilles, in Troy", "Mining Base · Bar", "Cheap ale")
    )
    assert "Achilles: Cheap ale" in await player("/logbook about:Achilles")
    await gm("/travel to:10x10")
    assert "Achilles" not in await player("/party")


async def test_an_ambush_on_the_way_to_the_base_asks(gm):
    await gm("/point add system:Troy type:Ambush point place:10x50")
    assert "Ambush at 10x50!" in await gm("/travel to:Achilles", "Next jump", "Spring it")


async def test_find_by_facility(gm, player):
    assert (await player("/system find facility:bar")).match(r"\*\*(\w+)\*\* · at (\w+)") == [
        ("Troy", "Achilles")
    ]
    assert "No charted base has" in await player("/system find facility:Casino")
    assert await player.offered("/system find facility:") == ["Bar"]


@pytest.mark.parametrize(("typed", "meant"), [("Tory", "Troy"), ("Achiles", "Achilles (Troy)")])
async def test_a_near_miss_asks_before_it_makes_a_system(gm, typed, meant):
    assert f"Did you mean {meant}?" in await gm(f"/navmap system:{typed}")
    assert "Troy nav map" in await gm("Use Troy")
    assert f"Did you mean {meant}?" in await gm(f"/navmap system:Hector jumps:Ajax, {typed}")
    assert "3 systems" in await gm("/campaign show")
    assert sorted((await gm("Use Troy")).match(r"Jump to (\w+)")) == ["Ajax", "Troy"]
    assert f"Jump to {typed}" in await gm(f"/navmap system:Paris jumps:{typed}", "Save as new")


async def test_a_near_miss_asks_before_it_makes_a_region(gm):
    await gm("/region set name:Moor", "/region set name:Moor 2")
    assert "Did you mean Moor?" in await gm("/region set name:Mooor climate:9")
    assert "Changed the region Moor" in await gm("Use Moor")
    assert "Added the region Boor" in await gm("/region set name:Boor", "Save as new")
