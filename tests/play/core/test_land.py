import pytest

from bot.hexes import Hex

MOOR = "/region set name:Moor climate:4 biome:3 elevation:1 seed:7"


async def known(person, *taps):
    return (await person("/wilderness map", *taps)).picture.subject.hexes


def step(way):
    return f"/wilderness explore direction:{way}"


@pytest.fixture
async def laid_out(gm):
    return await gm(MOOR, "/travel to:Moor")


async def test_the_land_is_the_same_by_any_way_and_from_its_seed_or_an_export(table, gm, laid_out):
    async def ahead():
        hexes = (await gm("/wilderness map around:5050", "GM view")).picture.subject.hexes
        return {
            place: (each.terrain, each.landmark, each.name, each.river_sides) for place, each in hexes.items()
        }

    before = await ahead()
    await gm(step("N"), step("SE"), "/campaign undo", step("SW"), step("SE"))
    assert await ahead() == before
    file = table.file("moor.json", (await gm("/campaign export")).file.data)
    await gm(f"/campaign import file:{file} name:Copy", "/campaign use name:Copy")
    assert await ahead() == before
    await gm("/region delete name:Moor", "Delete", MOOR)
    assert await ahead() == before
    await gm("/region delete name:Moor", "Delete", MOOR.replace("seed:7", "seed:8"))
    assert await ahead() != before


async def test_a_seeds_ratings_and_weather_are_those_of_a_walk(gm):
    cards = [
        await gm(f"/region set name:{name} seed:3 land:{land}", "GM view")
        for name, land in (("Moor", "walk"), ("Fen", "laid-out"))
    ]
    assert cards[0].match("Day .*|Climate.*") == cards[1].match("Day .*|Climate.*") != []


async def test_players_see_only_the_terrain_and_rivers_next_door(gm, player, laid_out):
    async def players_view():
        seen = [
            await player(line)
            for line in ("/party", "/wilderness map around:5050", "/wilderness hex hex:5049")
        ]
        exported = await seen[1].click("Export")
        return [each.message.reply for each in seen], await seen[0].png(), exported.file.data

    assert (await known(player)).keys() == set(Hex(50, 50).within(1))
    before = await players_view()
    await gm(
        "/wilderness hex hex:5049 name:Zzkeep landmark:Keep safe:True",
        "Edit",
        "description:zzgate gm_notes:zzogre",
    )
    await gm("/wilderness hex hex:5048 terrain:sea")
    assert await players_view() == before
    await gm("/wilderness hex hex:5049 terrain:glass")
    assert (await known(player))[Hex(50, 49)].terrain == "glass"


async def test_a_step_into_water_asks_first_and_one_on_it_does_not(gm, player, laid_out):
    await gm("/wilderness hex hex:5049 terrain:lake", "/wilderness hex hex:5048 terrain:ocean")
    asked = await laid_out.click("N")
    assert (asked.private, "5050" in await player("/party")) == (True, True)
    await asked.refuses("Go on", by=player)
    afloat = await asked.click("Go on")
    assert ("5049" in afloat, afloat.private) == (True, False)
    await asked.refuses("Go on")
    assert "5048" in await afloat.click("N")


async def test_typed_dice_throw_a_hex_anew_but_for_what_was_prepared(gm, laid_out):
    await gm("/wilderness hex hex:5049 landmark:Keep")
    card = await gm("/wilderness explore region:Moor direction:N rolls:7 0 0 0")
    assert ("Mountains · Landmark: Keep" in card, "saw from next door" in card) == (True, True)


async def test_take_this_step_takes_the_one_that_was_shown(gm, player, laid_out):
    assert "Take this step" not in (await player("/wilderness explore rolls:7")).labels
    shown = await gm("/wilderness explore rolls:7 direction:S")
    assert len(await known(gm)) == 7
    card = await shown.click("Take this step")
    assert (card.match(r"5051.*\n\*\*Mountains") != [], card.match("Landmark: (.*)")) == (
        True,
        shown.match("Landmark: (.*)"),
    )


async def test_later_ratings_change_only_the_partys_hex(gm, laid_out):
    before = await known(gm, "GM view")
    await gm("/region set name:Moor biome:8")
    after = await known(gm, "GM view")
    assert ([place for place in before if before[place] != after[place]], after[Hex(50, 50)].terrain) == (
        [Hex(50, 50)],
        "desert",
    )


async def test_land_is_fixed_by_the_first_step_and_keeps_what_was_prepared(gm, player, laid_out):
    await gm("/wilderness hex hex:5049 name:Tor landmark:Keep", "/region set name:Moor land:walk")
    assert [*await known(player)] == [Hex(50, 50)]
    await gm("/region set name:Moor land:laid-out")
    assert "5049 Tor" in await gm(step("N"))
    assert "has had a step" in await gm.refused("/region set name:Moor land:walk")


@pytest.mark.parametrize("land", ["walk", "laid-out"])
async def test_a_dead_world_has_no_plants_water_or_people(gm, land):
    await gm(
        "/system add name:Rock uwp:E200000-0", "/travel to:Rock", f"/region set name:Rock biome:2 land:{land}"
    )
    for rolls in ("3 6", "2 6"):  # Thicker Plants and Wetter, each with a settlement
        assert "Desert · Landmark: Rubble" in await gm(f"/wilderness explore region:Rock rolls:{rolls}")
    await gm(*["/wilderness explore"] * 5)
    assert {each.kind for each in (await known(gm)).values()} <= {"desert", "hills", "mountains"}


async def test_an_insidious_world_has_no_temperate_spring(gm):
    card = await gm("/system add name:Hell uwp:E8C4300-9", "/weather region:Hell", "GM view")
    assert ("insidious air" in card, card.match("(?i)spring|temperate")) == (True, [])


async def test_a_walk_keeps_the_climates_floor_and_names_its_settlements(gm):
    await gm("/region set name:Moor climate:7 biome:5 land:walk")
    card = await gm("/wilderness explore region:Moor direction:N rolls:3 6")
    assert card.match(r"5049 [A-Z][a-z]+\n\*\*Tundra")
    assert "(5)" in (await gm("/region list")).match("Biome: [^·]*")[0]


@pytest.mark.parametrize("land", ["walk", "laid-out"])
@pytest.mark.parametrize("dice", ["seed:x", "seed:y direction:N", "rolls:8", "rolls:5 1", "rolls:4 seed:z"])
async def test_the_preview_says_what_the_step_gives_at_the_regions_own_ratings(gm, land, dice):
    await gm(f"/region set name:Moor climate:1 biome:1 elevation:4 land:{land}", "/travel to:Moor")
    shown = await gm(f"/wilderness explore {dice}")
    ((place, words),) = shown.match(r"As a step .* in Moor, to (\d{4}): (.*)")
    card = await shown.click("Take this step")
    assert card.match(r"Moor · (\d{4}).*\n(.*) · Landmark: (.*)") == [
        (place, words, *shown.match("Landmark: (.*)"))
    ]
    assert ("Rolled with" in card, "Terrain" in await card.click("Show rolls")) == (True, True)


async def test_a_preview_shows_nothing_that_was_prepared_and_the_step_says_that_it_stands(gm, laid_out):
    before = await gm("/wilderness explore direction:N seed:x rolls:7 0")
    await gm("/wilderness hex hex:5049 terrain:glass")
    shown = await gm("/wilderness explore direction:N seed:x rolls:7 0")
    card = await shown.click("Take this step")
    assert shown.text == before.text
    assert card.match("What was prepared|Your dice replace|Glass|Rubble") == [
        "What was prepared",
        "Glass",
        "Rubble",
    ]


async def test_no_step_is_offered_where_nothing_would_be_thrown(table, gm, laid_out):
    await gm(step("N"))
    back = await gm("/wilderness explore direction:S rolls:7 8")
    await gm(
        f"/region import file:{table.file('vale.txt', '0101 hills' + chr(10) + '0102 hills')}",
        "/travel to:vale 0101",
    )
    own = await gm("/wilderness explore direction:S rolls:7 8")
    assert ("known ground" in back, "your own map" in own) == (True, True)
    assert "Take this step" not in back.labels + own.labels


@pytest.mark.parametrize("options", [["region:Moor seed:x"], ["seed:x", "Take this step"]])
async def test_typed_dice_ask_before_a_prepared_lake_and_leave_it(gm, player, laid_out, options):
    await gm("/wilderness hex hex:5049 terrain:lake")
    asked = await gm(f"{step('N')} {options[0]}", *options[1:])
    assert ("is a lake" in asked, "5050" in await player("/party")) == (True, True)
    card = await asked.click("Go on")
    assert (card.match(r"5049.*\n\*\*(\w+)"), "dice replace" in card) == (["Lake"], False)
    assert "`/party` has a new one" in await asked.refuses("Go on")


async def test_laying_out_anew_is_offered_only_before_a_step(gm, laid_out):
    assert "Before a step" in await gm("/region set name:Moor biome:5")
    assert (await gm(step("N"), "/region set name:Moor biome:6")).match("only this hex|Before a") == [
        "only this hex"
    ]


@pytest.mark.parametrize("land", ["walk", "laid-out"])
async def test_an_airless_world_gets_no_wetter(gm, player, land):
    await gm("/system add name:Rock uwp:E200000-0", f"/region set name:Rock biome:5 land:{land}")
    for person in (player, gm):
        for rolls in ("3 0", "2 0"):  # Thicker Plants and Wetter
            assert (await person(f"/wilderness explore region:Rock rolls:{rolls}")).match(
                "(?i)wetter|plants"
            ) == []


@pytest.mark.parametrize(("uwp", "terrain"), [("A78A899-A", "sea"), ("A413599-A", "ice")])
async def test_a_world_has_the_sea_or_the_ice_of_its_uwp(table, gm, uwp, terrain):
    await gm(f"/system add name:Far uwp:{uwp}", "/travel to:Far", "/region set name:Far land:laid-out seed:1")
    file = table.file("far.json", (await gm(step("N"), "/campaign export")).file.data)
    await gm(f"/campaign import file:{file} name:Copy", "/campaign use name:Copy")
    kinds = [
        each.kind
        for each in (await gm("/wilderness map around:5050", "GM view")).picture.subject.hexes.values()
    ]
    assert max(kinds, key=kinds.count) == terrain
