import io

from PIL import Image

from bot.hexes import Hex
from bot.wilderness import map_picture
from bot.wilderness.rules import LANDMARKS
from bot.wilderness.terrain import KINDS


async def test_what_is_not_on_the_map_is_refused(gm, moor):
    for typed in ("5000", "abc", "10000"):
        assert "is not a hex" in await gm.refused(f"/wilderness hex hex:{typed} name:X")
    assert "can't be hidden" in await gm.refused("/wilderness hex hidden:True")
    await gm(*["/wilderness explore direction:N"] * 49)
    assert "N of 5001 is off the map" in await gm.refused("/wilderness explore direction:N")
    assert await (await gm("/wilderness explore direction:S")).png()


async def test_a_prepared_hex_is_unseen_until_it_is_entered(gm, player, moor):
    async def players_view():
        seen = [
            await player(line)
            for line in ("/party", "/wilderness map", "/wilderness hex hex:5049", "/logbook")
        ]
        return [each.message.reply for each in seen], [await each.png() for each in seen[:2]]

    await gm("/wilderness hex river:True")
    before = await players_view()
    await gm(
        "/wilderness hex hex:5049 name:Blackkeep terrain:Mountain landmark:Keep biome:6 river:True",
        "/wilderness hex hex:0101 name:Far",
        "/note text:An ogre about:Blackkeep",
        "/note text:Treasure about:5048",
    )
    assert await players_view() == before
    assert "Blackkeep" in (await gm("/wilderness map", "GM view")).picture.alt
    card = await moor.click("N")
    assert all(
        each in card for each in ("5049 Blackkeep", "Mountains, with a river", "Landmark: Keep", "An ogre")
    )
    await gm("/campaign undo")
    assert await players_view() == before
    await gm("/wilderness hex hex:Blackkeep hidden:False")
    assert "Blackkeep" in (await player("/wilderness map")).picture.alt


async def test_notes_on_hexes(gm, player, moor):
    await player("/note text:Camp", "/note text:Smoke about:5049", "/note text:Bleak about:Moor")
    assert (await player("/party")).match("Camp |Smoke|Bleak") == ["Camp ", "Bleak"]
    assert (await moor.click("N")).match("Camp |Smoke|Bleak") == ["Smoke", "Bleak"]
    assert (await player("/logbook about:Moor 5050")).match("Camp |Smoke|Bleak") == ["Camp "]
    assert "Moor 5049" in await player.offered("/note about:")
    await gm("/region delete name:Moor", "Delete")
    assert "Smoke" in await player("/logbook")


async def test_the_regions_ratings_are_those_of_its_hex(gm, moor):
    await gm("/wilderness explore region:Moor direction:N rolls:4 0", "/region set name:Moor climate:7")
    assert "Arctic (7) · Biome: Forest (2)" in await gm("/wilderness hex biome:2", "/party", "GM view")
    assert "Temperate (4) · Biome: Prairie (4)" in await gm("S")
    assert "Arctic (7) · Biome: Forest (2)" in await gm("N")


async def test_every_symbol_and_the_whole_map_can_be_drawn(gm, moor):
    for number, (terrain, landmark) in enumerate(
        zip([*KINDS, "glass"], [*LANDMARKS, "well", "barrow", "none", "none"], strict=True)
    ):
        options = (
            f"terrain:{terrain} landmark:{landmark} biome:{number % 10} river:True lake:{number % 2 == 0}"
        )
        await gm(f"/wilderness hex hex:{number + 44}{number % 5 + 51} name:N{number} {options}")
    assert len(await (await gm("/wilderness map", "GM view")).png()) < 2**20


async def test_edit_keys_a_hex_in_one_form(gm, player, moor):
    await gm("/wilderness hex hex:5049", "Edit")
    saved = await gm("name:Mere terrain:bog landmark:Old well description:Mist lies here. gm_notes:zzhag")
    assert "Bog (swamp) · Landmark: Old well" in saved
    assert "Not explored yet" in await player("/wilderness hex hex:5049")
    card = await moor.click("N")
    assert ("Mist lies here." in card, "zzhag" in card, "zzhag" in card.aside) == (True, False, True)
    assert ("Mist" in (seen := await player("/wilderness hex")), "zzhag" in seen) == (True, False)


async def test_one_far_hex_does_not_shrink_the_map(gm, moor):
    near = (await gm("/wilderness map", "GM view")).picture.subject.area
    far = await gm("/wilderness hex hex:0505 name:Far", "Map")
    assert (far.picture.subject.area, "0505 Far" in far) == (near, True)
    assert "Far" in (await gm("/wilderness map around:Far", "GM view")).picture.alt


async def test_a_long_march_north_is_still_a_landscape_picture(gm, moor):
    await gm(*["/wilderness explore direction:N"] * 14)
    width, height = Image.open(io.BytesIO(await (await gm("/wilderness map")).png())).size
    assert width > height


async def test_the_map_has_the_party_however_far_it_is_from_the_rest(gm, player, moor):
    await gm(*["/wilderness explore direction:N"] * 8, "/travel to:Moor 7070")
    area = (await player("/wilderness map")).picture.subject.area
    assert (area.holds(Hex(70, 70)), area.holds(Hex(50, 42))) == (True, True)


async def test_none_is_no_terrain_and_a_remark_takes_ours_into_its_brackets(gm, moor):
    assert "keeps some terrain" in await gm.refused("/wilderness hex terrain:none")
    assert "Grassland (farmed; plains)" in await gm("/wilderness hex terrain:Grassland (farmed)")


async def test_the_legend_has_the_gms_words_and_none_that_is_secret(gm, player, moor):
    await gm("/wilderness hex terrain:plains landmark:Barrow", "/wilderness hex hex:5049 landmark:tomb")
    await gm("/wilderness hex hex:5051 landmark:shrine")

    def names(seen):
        return {name for _, name in map_picture.legend(seen.picture.subject)} - {"Party", "Plains", "Lake"}

    assert names(await player("/wilderness map")) == {"Barrow"}
    assert names(await gm("/wilderness map", "GM view")) == {
        "Tomb, barrow",
        "Shrine",
        "Unseen by the players",
    }
