import pytest

from tests.rigs.table import CASES

NAMES = "Anywhere|Local|Hilly|Watched|Glassy|zzSecret"


@pytest.fixture
async def vale(gm):
    await gm(f"/region import file:{CASES / 'maps' / 'vale.txt'} name:Vale", "/travel to:Ashby")
    for name, where in (
        ("Anywhere", "everywhere"),
        ("Local", "Vale"),
        ("Hilly", "hill"),
        ("Watched", "The Old Watch"),
        ("Glassy", "glass"),
    ):
        await gm(
            f"/table set name:T{name[0]} entries:{name} public:True",
            f"/table attach table:T{name[0]} on:explore where:{where}",
        )


async def stepped(gm, way):
    card = await gm(f"/wilderness explore direction:{way}")
    return card.aside.match(NAMES) if card.message.reply.aside else []


async def test_a_hexs_tables_replace_its_terrains_and_those_the_rest(gm, vale):
    assert [await stepped(gm, way) for way in ("N", "SE", "S", "NE", "SE")] == [
        ["Hilly"],  # a forest-hill
        ["Watched"],
        ["Anywhere", "Local"],
        ["Anywhere", "Local"],
        ["Glassy"],
    ]
    assert (await gm("/table list")).match("in hills|in Vale 0202") == ["in hills", "in Vale 0202"]


async def test_a_safe_hex_rolls_only_its_own(gm, vale):
    await gm("/wilderness hex hex:0102 safe:True", "/wilderness hex hex:0202 safe:True")
    assert [await stepped(gm, way) for way in ("N", "SE")] == [[], ["Watched"]]


async def test_encounter_ignores_chance_and_keeps_secret_tables_from_players(gm, player, vale):
    await gm("/table attach table:TL on:explore where:Vale chance:1 in 1000")
    before = await (await player("/party")).click("Encounter")
    assert (before.match(NAMES), before.private) == (["Anywhere", "Local"], False)
    await gm("/table set name:Plot entries:zzSecret", "/table attach table:Plot on:explore where:woods")
    assert (await (await player("/party")).click("Encounter")).text == before.text
    own = await gm("/encounter")
    assert (own.match(NAMES), own.private) == (["zzSecret"], True)


async def test_only_table_roll_shows_every_terrains_column(gm, vale):
    await gm(
        "/table set name:By entries:d1 | Marsh | Forest/Woods; 1 | Eels | Boar",
        "/table attach table:By on:explore where:woods",
    )
    assert (await gm("/encounter")).match("Eels|Boar") == ["Boar"]
    assert (await gm("/table roll table:By")).match("Eels|Boar") == ["Eels", "Boar"]


async def test_travel_to_a_hex_throws_nothing_and_a_systems_number_stays_its_own(table, gm, vale):
    await gm(
        "/table attach table:TA on:arrival",
        f"/sector import file:{table.file('s.csv', 'Hex,Name' + chr(10) + '0101,Haven')}",
    )
    card = await gm("/travel to:0201")
    assert ("Vale · 0201" in card, "Day 1" in card, card.message.reply.aside) == (True, True, None)
    assert "Haven" in await gm("/travel to:0101")


@pytest.mark.parametrize("day", ["Woods (day)", "Woods", "Woods by day"])
async def test_every_column_for_the_terrain_is_shown(gm, vale, day):
    await gm(
        f"/table set name:By entries:d1 | {day} | Marsh | Woods (night); 1 | Boar | Eels | Owls",
        "/table attach table:By on:explore where:woods",
    )
    assert f"{day}: Boar · Woods (night): Owls" in await gm("/encounter")


@pytest.mark.parametrize("where", ["forest", "Vale", "The Old Watch"])
@pytest.mark.parametrize("event", ["nav-point", "ambush"])
async def test_a_nav_maps_event_is_not_attached_to_the_ground(gm, vale, event, where):
    assert "only on a nav map" in await gm.refused(f"/table attach table:TA on:{event} where:{where}")


@pytest.mark.parametrize(
    ("landmark", "words"),
    [
        ("a ruined mill", "the ruined mill"),
        ("Ruined mill", "the ruined mill"),
        ("The Black Gate", "the Black Gate"),
        ("Grimm's Tower", "Grimm's Tower"),
        ("Lone Hut", "the lone hut"),
    ],
)
async def test_a_landmark_is_named_with_one_article_and_its_capitals(gm, vale, landmark, words):
    await gm(f"/wilderness hex hex:0102 landmark:{landmark}", "/wilderness explore direction:N")
    await gm("/wilderness explore direction:S", "/table set name:Near entries:By [20 Another place]")
    assert (await gm("/table roll table:Near")).match(rf"(?:By|;|,|and) {words} at 0102")
