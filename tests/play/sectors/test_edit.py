import pytest

from tests.samples.thornmark import SOUTH, add_south


async def test_distances_windows_and_routes_cross_the_edge(table, gm, player, thornmark):
    assert "south" in await player("/system find near:Brink distance:2")
    await add_south(table)
    found = await player("/system find near:Brink distance:2")
    assert "Yonder" in found
    assert "south" not in found
    assert "1 jump" in await player("/sector route start:Brink end:Yonder jump:2")
    assert "jump-2 drive would do it" in await player("/sector route start:Brink end:Yonder jump:1")
    assert "Yonder" in await player("/sector show around:Brink")
    for place, there in (("Brink", "Orvane"), ("Utmost", "Yonder")):
        await gm(f"/travel to:{place}")
        if place == "Utmost":
            await gm("Place the party here")
        assert there in await player("/system show system:0202")


async def test_neighbours_must_fit(table, gm, thornmark):
    await gm("/sector create name:Small size:quadrant density:rift")
    assert "same size" in await gm.refused("/sector edit sector:Small beside:Thornmark side:east")
    await add_south(table)
    await gm(f"/sector import file:{table.file('south.csv', SOUTH)} name:Third")
    assert "already there" in await gm.refused("/sector edit sector:Third beside:Thornmark side:south")


@pytest.mark.parametrize("secret", ["world", "neighbour"])
async def test_the_players_map_is_the_same_with_and_without_a_hidden_thing(
    table, gm, player, thornmark, secret
):
    async def seen():
        lines = [
            "/sector show around:Brink",
            "/sector show sector:Thornmark",
            "/system find near:Brink distance:3",
        ]
        replies = [await player(line) for line in (*lines, "/polity list")]
        return [(reply.text, reply.labels, reply.picture and await reply.png()) for reply in replies]

    before = await seen()
    if secret == "world":
        await gm(
            "/system add name:Lair sector:Thornmark hex:0339 hidden:True",
            "/polity set name:Cult",
            "/system edit system:Lair allegiance:Cult",
            "/system link system:Lair other:Brink kind:route",
        )
    else:
        await add_south(table, "hidden:True")
    assert await seen() == before
    await gm("/sector reveal around:Brink")
    assert (await seen())[0] != before[0]


async def test_a_route_says_where_it_enters_another_sector(table, player, thornmark):
    await add_south(table)
    assert "Yonder 0202 in South" in await player("/sector route start:Brink end:Yonder jump:2")
