from tests.rigs.manual import blocks


async def test_a_guide_can_be_typed_as_it_is_written(gm):
    for page in ("concepts.md", "guide-traveller.md", "guide-stellar-quest.md"):
        await gm(*(line for line in "".join(blocks(page, "navcomp")).splitlines() if line[0] != " "))
    assert "## Survey" in await gm("/campaign show")


async def test_a_number_or_a_menus_option_in_brackets(gm):
    assert "rolled" in await gm(">/r dice:2d6", "[1]")
    assert "## Travel" in await gm("/help", "[Choose a topic: travel]")
    assert "## Dice" in await gm("[Choose a topic: any topic]")


async def test_a_star_stands_for_the_rest_of_a_label(gm):
    assert "rolled" in await gm("/r dice:2d6", "roll *")
    await gm.refused("[Rol *]")


async def test_what_is_in_brackets_is_never_run_as_a_command(gm):
    assert "no button or choice “Roll again”" in await gm.refused("[Roll again]")


async def test_an_optional_tap_ignores_older_messages(gm):
    await gm("/campaign create name:Real", "/campaign create name:Other", "/r dice:2d6")
    assert "not offered" in await gm("[Use it here]  if it is offered")
    assert "## Real" in await gm("/campaign show")
