import io
import re
import zipfile

from defusedxml import ElementTree

from tests.rigs.table import ROLL_CYVUSPE, fill

ATTACK = """</script><img onerror="x">&'"""


async def test_the_players_atlas_is_the_same_with_and_without_the_secrets(table, gm, player):
    worlds = "Name,Hex,UWP,Bases,Allegiance,Links,Plot\nHaven,0101,A788899-A,N{},Hl,Den,{}\nDen,0202,C544652-7,,Hl,,\n"

    async def atlas_of(name, *secrets):
        """The secrets come first and in between, so that they shift every id."""
        reach = table.file("reach.csv", worlds.format(*(("C", "zzplot") if secrets else ("", ""))))
        await gm(
            f"/campaign create name:{name}",
            f"/campaign use name:{name}",
            *secrets[:3],
            f"/sector import file:{reach} name:Reach",
            *secrets[3:5],
        )
        await gm(
            ROLL_CYVUSPE,
            "/region set name:Moor seed:1",
            "/travel to:Moor",
            "/note text:Rain about:Haven",
            *secrets[5:],
        )
        if not secrets:
            await gm("/point remove system:Cyvuspe point:Ambush", "Remove")
        await gm("/campaign rename name:Same")
        reply = await player("/atlas")
        assert (reply.private, reply.file) == (False, (await gm("/atlas")).file)
        truth = (await gm("/atlas secrets:True")).file.data.lower()
        await gm(f"/campaign rename name:{name}")
        return reply.file, truth

    plain, _ = await atlas_of("Plain")
    secret, truth = await atlas_of(
        "Secret",
        "/sector create name:Zzdeep size:traveller-subsector hidden:True polities:2",
        "/region set name:Zzwaste hidden:True",
        "/system add name:Zzloose hidden:True",
        "/system add name:Zzlair sector:Reach hex:0303 hidden:True",
        "/sector edit sector:Zzdeep beside:Reach side:east",
        "/system link system:Haven other:Zzlair",
        "/system link system:Den other:Zzlair kind:route",
        "/system edit system:Haven gm_notes:zznotes",
        "/point add system:Cyvuspe type:Pirate Base name:Zzbase hidden:True",
        "/wilderness hex hex:5049 name:Zztower",
        "/note text:zzsecret about:Den secret:True",
        "/note text:zzabout about:Zzlair",
    )
    assert secret == plain
    kinds = {b"deep", b"waste", b"loose", b"lair", b"notes", b"base", b"tower", b"secret", b"about"}
    assert kinds <= set(re.findall(rb"zz([a-z]+)", truth))


async def test_only_a_gm_gets_the_secrets_and_only_in_private(table, gm, player):
    await fill(table)
    await player.refused("/atlas secrets:True")
    secret = await gm("/atlas secrets:True")
    assert (secret.private, secret.file.name) == (True, "main-atlas-gm.html")
    assert not re.search(rb"(?i)zz|56x32|11x77|raider", (await player("/atlas")).file.data)


async def test_names_and_notes_stay_text_in_html_and_svg(gm):
    await gm(
        f"/campaign create name:{ATTACK}",
        f"/sector create name:{ATTACK} size:quadrant density:rift",
        f"/system add name:{ATTACK}\uffff sector:{ATTACK} description:{ATTACK}",
        f"/polity set name:{ATTACK}",
        f"/polity claim polity:{ATTACK} area:All",
        f"/navmap system:{ATTACK}\uffff",
        f"/point add system:{ATTACK}\uffff type:Other name:{ATTACK} facilities:{ATTACK}",
        f"/region set name:{ATTACK}",
        f"/wilderness hex name:{ATTACK}",
        f"/note text:{ATTACK}",
    )
    page = (await gm("/atlas")).file.data.decode()
    assert ("<img" in page, page.count("</script>"), 'onerror="' in page) == (False, 2, False)
    drawing = ElementTree.fromstring(await (await gm("/sector export format:svg")).drawn())
    assert {each.tag.partition("}")[2] for each in drawing.iter()} <= {
        "svg",
        "defs",
        "g",
        "path",
        "rect",
        "text",
        "use",
        "circle",
    }
    assert ATTACK in drawing.itertext()


async def test_past_the_limit_it_comes_a_sector_at_a_time(table, gm, player):
    await gm(
        *(
            f"/sector create name:{name} size:quadrant hidden:{name == 'Deep'}"
            for name in ("One", "Deep", "Two")
        )
    )
    await gm("/region set name:Moor")
    limit = len((await player("/atlas")).file.data) - 1
    gm, player = table.person(11, file_limit=limit), table.person(12, file_limit=limit)
    offer = await player("/atlas")
    assert (offer.file, list(offer.options("Choose a sector"))) == (None, ["One", "Two", "The rest"])
    pages = {part: (await offer.choose("Choose a sector", part)).file.data for part in ("One", "The rest")}
    assert {part: re.findall(rb'id="(sector-\w+|region-\w+)"', page) for part, page in pages.items()} == {
        "One": [b"sector-one"],
        "The rest": [b"region-moor"],
    }
    secret = await gm("/atlas secrets:True")
    assert (await secret.choose("Choose a sector", "Deep", by=player)).failed
    assert (await secret.choose("Choose a sector", "Deep")).private
    packed = (
        await offer.choose("Choose a sector", "One", by=table.person(12, file_limit=len(pages["One"]) - 1))
    ).file
    assert zipfile.ZipFile(io.BytesIO(packed.data)).read("main-one-atlas.html") == pages["One"]


async def test_a_regions_size_follows_the_hexes_that_are_known(gm):
    await gm(
        "/region set name:Moor land:walk", "/travel to:Moor", "/travel to:Moor 5051", "/travel to:Moor 5052"
    )
    near = len((await gm("/atlas")).file.data)
    await gm("/campaign undo", "/campaign undo", "/travel to:Moor 0101", "/travel to:Moor 9999")
    assert len((await gm("/atlas")).file.data) < 1.5 * near
