from tests.samples.chain import CHAIN


async def test_a_bare_reveal_asks_first(gm, player):
    (worlds,) = set((await gm("/sector create name:Deep size:quadrant hidden:True")).match(r"(\d+) worlds"))
    question = await gm("/sector reveal")
    assert f"Reveal all of Deep, with its {worlds} hidden worlds?" in question
    assert "No sectors" in await player("/sector list")
    await question.click("Reveal")
    assert f"{worlds} worlds" in await player("/sector list")


async def test_hidden_prep_is_revealed_by_area(table, gm, player):
    await gm(
        f"/sector import file:{table.file('a.csv', CHAIN)} name:Reach hidden:True",
        "/system add name:Late sector:Reach hex:0808",
    )
    assert "No sectors" in await player("/sector list")
    assert (await gm("/sector show")).private
    assert "Revealed 3 worlds" in await gm("/sector reveal around:Aa distance:2")
    assert "3 worlds" in await player("/sector show")
    assert "Revealed 4 worlds" in await gm("/sector reveal", "Reveal")


async def test_a_bare_reveal_means_the_sector_that_hides_something(table, gm):
    await gm(
        f"/sector import file:{table.file('a.csv', CHAIN)}",
        "/travel to:Aa",
        "/sector create name:Deep hidden:True",
    )
    assert "in Deep" in await gm("/sector reveal area:NW")
    assert "Nothing is hidden" in await gm.refused("/sector reveal area:NW")
