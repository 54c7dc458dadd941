from collections import Counter
from fractions import Fraction

import icepool
import pytest

from bot.dice import odds
from bot.dice.chances import percent
from bot.dice.parser import parse
from bot.dice.roller import roll
from bot.dice.solver import Solver
from tests.dice.loaded import Loaded, OutOfDiceError


def every_throw(text, most_dice):
    """Each total's chance, by trying every face of every die that the roller asks for, up to `most_dice`."""
    chances, paths = Counter(), [([], Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            chances[roll(text, Loaded(faces)).total] += chance
        except OutOfDiceError as wanted:
            (sides,) = wanted.args
            if len(faces) < most_dice:
                paths += [([*faces, face], chance / sides) for face in range(1, sides + 1)]
    return chances


def solved(text):
    weights = Solver().weights(parse(text)[0].expression)
    return {total: Fraction(weight, sum(weights.values())) for total, weight in weights.items()}


FINITE = """3d4; 0d6; 2D+1; 2DD; d%; d66; 3dF; 2D boon; 2D bane; 1d20+5 adv; 1d20 dis; 4d3kh3; 4d3kl2; 4d3dl1dh1; 2d4kh0; 2d4kh5
2d4ro1; 2d4ra<3; 3d3ro1kh2; 3d3kh2ro1; 2d3ra1kh2; 2d3ra1kl1; 2d3ra1dl1; 3d4mi2ma3; 3d4kh2mi3; 4d4t3f1; 3d4f2; 4d4kh2t4f1; 2d3ra1t2
1d6/2+1d4/3; 1d6//1d3; 1d6%1d3; -1d4*1d3; 1d4-1d4; (1d4, 1d6/2, 3)kh2; (1d4, 2d3)dh1; (1d4, 1d4); 1d4[a]*2; 2DDkh1; 2dFkl1
3d4 drop lowest; 3d3 keep highest; 2d4 reroll 1s once; 1d20 with advantage; 1d4 cold + 1d4 fire; 3d4 tl2; 3d4cs>2; 3d4cs3; 3d4cf<2; 3d4kh2cs<3
2d4xo; 2d4min2max3; 2d4H; 2d4L; {1d4, 1d3}kh1; max(1d4, 1d3); floor(1d6/2)*2; ceil(1d6/4); round(1d6/4-1); abs(2dF); (1d3)d4; (1d3)d3kh2
(1d3-1)d4t3; sr3; 3yz; 2wh4+"""


@pytest.mark.parametrize("text", FINITE.replace("\n", ";").split(";"))
def test_the_roller_and_the_odds_agree_exactly(text):
    assert solved(text) == every_throw(text, 8)


@pytest.mark.parametrize("text", ["2d4r1", "1d6r1r6", "3d3r<2kh2", "2d4r4t2", "2d4 ir2", "2d4 reroll 1s"])
def test_they_agree_on_rerolls(text):
    """How many rerolls came first says nothing of the last face, so the throws that finished are a fair sample."""
    finished = every_throw(text, 6)
    assert solved(text) == {total: chance / sum(finished.values()) for total, chance in finished.items()}


@pytest.mark.parametrize(
    "text",
    [
        "1d3!",
        "2d3!",
        "2d3!!",
        "1d4!>2",
        "2d3!!kh1",
        "2d3!t3",
        "2d3kh1!",
        "2d3ro1!",
        "2d3!kh2",
        "2d3!kl1",
        "2d3 ie",
        "1d4 ie3",
        "2d3x",
        "2d3 exploding",
    ],
)
def test_they_agree_on_explosions(text):
    finished, exact = every_throw(text, 8), solved(text)
    unfinished = 1 - sum(finished.values())
    assert all(0 <= exact[total] - finished[total] <= unfinished + Fraction(1, 10**6) for total in finished)
    if not text.endswith(("kh2", "kl1")):  # otherwise, long chains can end on any total
        lowest = sorted(finished)[:3]
        assert [exact[total] for total in lowest] == [finished[total] for total in lowest]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(15, 36), "41.67%"),
        (Fraction(1, 32), "3.13%"),
        (Fraction(0), "0.00%"),
        (Fraction(1, 10**9), "under 0.01%"),
        (1 - Fraction(1, 10**9), "over 99.99%"),
    ],
)
def test_percent(chance, text):
    assert percent(chance) == text


def test_long_sums_are_those_of_icepool():
    assert Solver().weights(parse("30d20")[0].expression) == dict((30 @ icepool.d20).items())


def test_an_estimate_is_within_its_margin_of_the_arithmetic(monkeypatch):
    monkeypatch.setattr(odds, "MOST_SAMPLES", 4000)
    monkeypatch.setattr(odds, "SAMPLING_SECONDS", 60)
    (question,) = parse("2d6>=8")
    found = odds.estimate(question, question.target)
    assert found.margin == pytest.approx(100 * 1.96 * (15 / 36 * 21 / 36 / 4000) ** 0.5, abs=0.05)
    assert abs(float(found.answer.removeprefix("about ")[:-1]) - 100 * 15 / 36) < 2 * found.margin
