"""Rolls as people type them: understood, or else answered with the roll that they may have meant."""

import csv
import re

import pytest

from bot.dice.parser import parse
from bot.play.core import ids
from tests.rigs.table import CASES

with (CASES / "rolls.tsv").open(encoding="utf-8") as file:
    AS_TYPED = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def dice_of(text):
    """What is thrown, without the labels and comments."""
    return [(roll.repeats, re.sub(r"\[.*?\]", "", roll.echo)) for roll in parse(text)]


def rolled_by(table, reply):
    """The roll that each button holds, by its label."""
    clicks = {button.label: table.bot.router.read(button.custom_id) for button in reply.buttons}
    return {label: click.text for label, click in clicks.items() if isinstance(click, ids.RollAgain)}


@pytest.mark.parametrize(("typed", "same", "offer", "note"), AS_TYPED, ids=[case[0] for case in AS_TYPED])
async def test_each_case(table, player, typed, same, offer, note):
    reply = await player.tries(f"/roll dice:{typed}")
    offers = rolled_by(table, reply)
    assert reply.failed == reply.private == (same == "refused")
    if not reply.failed:
        assert dice_of(offers.pop("Roll again")) == dice_of(same)
        assert ("\n-# " in reply.text) == bool(offer)
    if not offer:
        assert not offers
        return
    label, text = next(iter(offers.items()))
    assert dice_of(text) == dice_of(offer)
    assert label == f"Roll {parse(offer)[0].echo}"
    rolled = await reply.click(label)
    assert (rolled.private, rolled.in_place) == (False, False)
    assert parse(offer)[0].echo in rolled


@pytest.mark.parametrize(
    ("typed", "says", "offer"),
    [
        ("d%", "00-99", "1d100"),
        ("20", "no dice", "1d20"),
        ("+5", "no dice", "1d20+5"),
        ("10d10>7", "compares the total", "10d10t8"),
        ("4d6 r2", "Dice Maiden's acts once", "4d6ro<=2"),
        ("4d6 reroll 1s strength", "part of the comment", "4d6r1"),
        ("4d6kh3r1", "order written", "4d6r1kh3"),
        ("4d6k3 x6", "not as repeats", "6#4d6kh3"),
        ("2x 1d20+5", "not as repeats", "2#1d20+5"),
        ("1d20 press the advantage", "part of the roll", "1d20"),
        ("1d4-2 minimum 1", "a comment", "(1d4-2, 1)kh1"),
    ],
)
async def test_small_print_says_how_it_was_read(player, typed, says, offer):
    reply = await player(f"/r {typed}")
    assert says in reply.text.splitlines()[-1]
    assert reply.labels == ["Roll again", f"Roll {offer}"]


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("stealth 1d20+5", "1d20+5"),
        ("4d6+2 k3", "4d6kh3+2"),
        ("2d6 adv", "3d6kh2"),
        ("1d20 plus 5", "1d20+5"),
        ("2d6*1.5", "2d6*3/2"),
        ("(1d6+2", "(1d6+2)"),
        ("4d6-L", "4d6dl1"),
        ("2w6", "2d6"),
        ("1d20+5 stealth (adv)", "2d20kh1+5"),
        ("1d20+5, adv", "2d20kh1+5"),
        ("4d6 drop lowest 6 times", "6#4d6dl1"),
    ],
)
async def test_a_refusal_offers_the_users_own_roll(player, typed, offer):
    reply = await player.refused(f"/r {typed}")
    assert f"Did you mean `{offer}" in reply
    assert reply.labels[0] == f"Roll {offer}"


async def test_an_offer_keeps_the_audience_and_the_times(gm, player):
    await gm("/campaign create name:Game")
    secret = await (await player.refused("/roll dice:1d1 d4 secret:True times:2")).click("Roll 1d1+1d4")
    assert secret.private
    assert secret.text.count("= **") == 2
    to_gm = await player("/roll dice:5d10>7 to_gm:True")
    assert "d10" not in re.sub("[0-9a-f]{18}", "", repr((to_gm.text, to_gm.buttons)))
    counted = await to_gm.aside.click("Roll 5d10t8")
    assert "d10" not in re.sub("[0-9a-f]{18}", "", repr(counted.message.reply))
    assert "5d10t8" in await counted.click("GM view", by=gm)


async def test_rolls_inside_text(player):
    reply = await player("/roll dice:I swing [[1d1+5]] at *@everyone* for [[2d1+3]]")
    assert reply.text.splitlines()[1] == "I swing **6** at \\*@\u200beveryone\\* for **5**"
    assert (await reply.click("Roll again")).text == reply.text
