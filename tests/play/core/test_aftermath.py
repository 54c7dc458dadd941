import pytest

from tests.rigs.table import forget_passing_days


@pytest.fixture
async def haven(gm):
    await gm("/system add name:Haven uwp:A788899-A", "/system add name:Ford uwp:B766777-9")
    await gm("/system link system:Haven other:Ford", "/travel to:Haven")


def weather_in(card):
    return card.match(r"\*\*[^*]*\*\* · .*?°C")[0]


async def undo_everything(gm):
    while not (last := await gm.tries("/campaign undo")).failed:
        pass
    assert "nothing to undo" in last


@pytest.mark.usefixtures("haven")
async def test_a_look_at_the_weather_blocks_no_undo_or_redo(table, gm, player):
    await gm("/wilderness explore", "/region delete name:Haven", "Delete", "/date advance:30")
    await forget_passing_days(table)
    seen = await player("/weather")
    await gm("/campaign undo")
    card = await player("/weather")
    assert (weather_in(card), bool(card.match(r"Haven · \d{4}"))) == (weather_in(seen), True)
    await undo_everything(gm)
    await gm(*["/campaign redo"] * 6)
    assert weather_in(await player("/weather")) == weather_in(seen)


@pytest.mark.usefixtures("haven")
async def test_a_gms_look_leaves_the_redo(gm):
    await gm("/region set name:Ford climate:9", "Undo", "/weather region:Ford", "/campaign redo")
    assert "Arctic" in await gm("/weather region:Ford", "GM view")


@pytest.mark.usefixtures("haven")
@pytest.mark.parametrize("way_back", [["/travel to:Ford", "Place the party here"], ["/navmap system:Ford"]])
async def test_a_nav_map_is_the_same_after_its_trip_is_undone(table, gm, way_back):
    async def squares():
        navmap = (await gm("/navmap system:Ford", "GM view")).picture.subject
        return {(point.square, point.kind, point.name, point.number) for point in navmap.points}

    await gm("/travel to:Ford", "Go without stops")
    before = await squares()
    await gm("/campaign undo")
    assert "not charted" in await table.player("/navmap system:Ford")
    await table.restart()
    await gm("/system add name:Den", "/system link system:Ford other:Den", *way_back)
    assert [kind for _, kind, *_ in await squares() - before] == ["jump"]
    assert before < await squares()


@pytest.mark.parametrize("land", ["walk", "laid-out"])
@pytest.mark.parametrize("region", ["Moor", "Haven"])
@pytest.mark.usefixtures("haven")
async def test_ground_is_the_same_after_its_step_is_undone_from_any_side(gm, region, land):
    async def known():
        hexes = (await gm(f"/wilderness map region:{region}")).picture.subject.hexes
        return {
            str(place): {**vars(ground), "reached": None} for place, ground in hexes.items() if ground.reached
        }

    def step(way):
        return f"/wilderness explore region:{region} direction:{way}"

    await gm(f"/region set name:{region} land:{land}", step("N"), step("N"))
    before = await known()
    await gm("/campaign undo", "/campaign undo", step("NE"), step("NW"), step("N"))
    after = await known()
    assert {place: after[place] for place in before} == before


async def test_typed_dice_throw_an_undone_hex_anew(gm):
    await gm("/region set name:Moor climate:4 biome:4 elevation:2")
    for rolls, terrain in (("4 8 0 0", "Plains"), ("6 8 0 0", "Sandy")):
        assert terrain in await gm(f"/wilderness explore region:Moor direction:N rolls:{rolls}")
        await gm("/campaign undo")
