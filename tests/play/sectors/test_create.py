import pytest


async def test_a_sector_with_no_worlds_has_the_same_stars_undescribed(gm):
    async def uwps(name):
        rows = (await gm(f"/sector export sector:{name}")).file.data.decode().splitlines()[1:]
        return {cells[2]: cells[4] for cells in (row.split("\t") for row in rows)}

    await gm("/sector create name:Bare seed:a worlds:False", "/sector create name:Full seed:a")
    bare = await uwps("Bare")
    assert bare.keys() == (await uwps("Full")).keys()
    assert set(bare.values()) == {"???????-?"}


@pytest.mark.parametrize(
    ("size", "hexes"),
    [
        ("sector", "20×20"),
        ("quadrant", "10×10"),
        ("traveller-subsector", "8×10"),
        ("traveller-sector", "32×40"),
    ],
)
async def test_sizes(gm, size, hexes):
    reply = await gm(f"/sector create name:Reach size:{size}")
    assert hexes in reply
    assert reply.match(r"(\d+) worlds")[0] == str(len(reply.picture.subject.systems))
    assert len(await reply.png()) < 2**20


async def test_a_rolled_sector_needs_nothing_more_typed(gm):
    (capital,) = (await gm("/sector create name:Reach seed:1")).match(r"Sector Capital: (\w+)")
    card, navmap = await gm(f"/system show system:{capital}"), await gm(f"/navmap system:{capital}")
    assert "PL " in card
    assert ", ".join(navmap.match(r"Jump to (\w+)")) == card.match(r"Tunnels:\*\* (.*)")[0]
    assert "Sector Capital" in navmap


async def test_the_same_seed_gives_the_same_worlds_under_names_that_stay_unique(gm):
    one, other = [(await gm(f"/sector create name:{name} seed:1")).picture.subject for name in "AB"]
    assert [(s.hex, s.world) for s in one.systems.values()] == [
        (s.hex, s.world) for s in other.systems.values()
    ]
    assert one.tunnels == other.tunnels
    assert len({s.name for s in [*one.systems.values(), *other.systems.values()]}) == 2 * len(one.systems)
