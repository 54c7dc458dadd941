import pytest

from bot.play.help.commands import EXAMPLES
from tests.rigs.table import Table
from tests.samples.imports import exported


@pytest.mark.parametrize("games", ["all", "space", "wilderness", "dice"])
async def test_every_command_has_an_example_that_works(tmp_path, workers, monkeypatch, games):
    monkeypatch.chdir(tmp_path)
    async with Table(tmp_path, workers, games=games) as table:
        await run_the_examples(table, table.gm)


async def run_the_examples(table, gm):
    table.file("deep.csv", "Name,Hex\nAbyss,0101\n")
    table.file("omens.txt", "Crows\nWolves\n")
    table.file("vale.txt", "0101 forest\n")
    offered = list(filter(table.bot.services.offers, EXAMPLES))
    assert set(offered) == gm.session.commands.keys()
    for name in offered:
        (example,) = (await gm(f"/help command:/{name}")).match("For example: `(.*)`")
        if name == "campaign import":
            table.file("fridays.json", await exported(gm))
        if "Delete" in (await gm(example.replace("@Sam", "13"))).labels and name == "campaign delete":
            await gm("Delete")


async def test_a_family_a_slip_and_autocomplete(player):
    assert "`/sector route`" in (await player("/help command:Sector")).text
    assert "Did you mean" in await player.refused("/help command:wether")
    assert "sector route" in await player.offered("/help command:rou")


@pytest.mark.parametrize("roll", ["coc45", "4d6 drop lowest", "dndstats", "/pbta"])
async def test_a_roll_that_is_taken_for_a_command(player, roll):
    seen = await player(f"/help command:{roll}")
    assert (seen.private, "is a roll" in seen) == (True, True)
    assert await player(*seen.match("`(/.*?)`"))
    assert "`/help topic:dice`" in await player.refused("/help command:coc")


async def test_a_command_that_says_gm_is_one_that_a_player_cannot_use(table, gm, player, monkeypatch):
    monkeypatch.chdir(table.folder)
    for name in ("deep.csv", "omens.txt", "vale.txt"):
        table.file(name, "Name,Hex\nAbyss,0101\n")
    await gm("/campaign create name:Game")
    for name, command in player.session.commands.items():
        if name not in (
            "campaign create",
            "campaign import",
            "campaign gm",
            "date",
            "ship",
            "wilderness hex",
        ):
            seen = await player.tries(f"/{name} {EXAMPLES[name]}")
            assert ("Only a GM" in seen and seen.failed) <= ("(GM" in command.description), name


@pytest.mark.parametrize(
    ("games", "left_out"),
    [
        ("wilderness", {"navmap", "point", "sector", "system", "polity", "hyperspace", "ship"}),
        ("space", {"region", "wilderness"}),
        ("dice", None),
    ],
)
async def test_a_set_of_commands_and_its_help(table, workers, games, left_out):
    old = await table.gm("/navmap system:Troy")
    everything = set(table.gm.session.commands)
    await table.restart()
    await table.bot.release()
    async with Table(table.folder, workers, games=games) as smaller:
        gm = smaller.gm
        names = set(gm.session.commands)
        if left_out:
            assert names == {name for name in everything if name.split()[0] not in left_out}
        else:
            assert {"r", "initiative", "macro save"} <= names
            assert len(names) <= 12
        first = await gm("/help")
        pages = [
            first,
            *[await first.choose("Choose a topic", topic) for topic in first.options("Choose a topic")],
        ]
        named = {name for page in pages for name in page.match("`/([a-z]+)")}
        assert named <= {name.split()[0] for name in names}
        assert set(await gm.offered("/help command:")) <= names
        assert len(await gm.offered("/help topic:")) == len(pages) - 1
        assert "Troy nav map (GM view)" in await old.click("GM view", by=gm)


async def test_without_space_a_mixed_campaign_rolls_a_region(tmp_path, workers):
    async with Table(tmp_path, workers, games="wilderness") as table:
        assert list((await table.gm("/help")).options("What do you play?")) == [
            "Hexcrawl",
            "Just dice",
            "A mixture",
        ]
        assert "The party is in" in await table.gm("/campaign create name:A", "Roll a setting")
