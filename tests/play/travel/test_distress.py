import pytest

# A starship, a hostile one, and which: the Cepheus Engine's table has false distress at 5 and true at 6.
CALLS = {"false": "12 9 5", "true": "12 9 6"}


@pytest.fixture(autouse=True)
async def row(table, gm):
    file = table.file("row.csv", "Name,Hex,UWP\nAa,0101,A788899-A\nBb,0103,\nCc,0105,\nDd,0107,\n")
    await gm("/campaign create name:Main game:traveller", f"/sector import file:{file}", "/travel to:Aa")


@pytest.mark.parametrize("truth", CALLS)
@pytest.mark.parametrize(
    ("answer", "ends"), [("Stop here", "waits at Aa. 001"), ("Jump on", "waits at Bb. 008")]
)
async def test_the_gm_is_asked_first_and_the_table_gets_that_same_call(
    table, gm, player, truth, answer, ends
):
    before = await table.rows()
    question = await gm(f"/travel to:Cc rolls:{CALLS[truth]}", "Next jump")
    assert (question.private, f"distress ({truth})" in question, await table.rows()) == (True, True, before)
    await question.refuses(answer, by=player)
    await table.restart()
    report = await question.click(answer)
    (ship,) = question.match(r"Departure: (.*?\*.*\*) is")
    assert (report.private, ends in report, ship in report, "In truth" in report) == (
        False,
        True,
        True,
        False,
    )
    await question.refuses("Jump on")
    assert ("waits at Bb" if answer == "Stop here" else "is at Cc") in await report.click("Next jump")


async def test_any_other_jump_is_one_tap(gm):
    assert "waits at Bb" in await gm("/travel to:Cc rolls:12 9 4", "Next jump")


async def test_after_next_jump_nothing_offers_to_skip_ports(gm):
    report = await gm("/travel to:Dd rolls:2", "Next jump")
    for card in (report, await gm("/party")):
        assert ("Next jump" in card.labels, "Continue" in card.labels) == (True, False)
    await gm("/travel to:Aa", "Place the party here", "/travel to:Dd rolls:12 9 4", "Go")
    assert "Continue" in (await gm("/party")).labels


async def test_a_call_goes_stale_as_days_pass(gm):
    question = await gm(f"/travel to:Cc rolls:{CALLS['true']}", "Next jump")
    await gm("/date advance:1")
    assert "nothing moved" in await question.refuses("Jump on")
