import hashlib
from collections import Counter

import pytest

from bot.dice import source
from bot.dice.source import DiceSource
from bot.dice.table import D6, D10_FROM_0, D_PERCENT, TWO_D6, Table
from bot.errors import UserError


def documented_words(key):
    """The method in docs/architecture.md, written out apart from the product's."""
    for block in range(3):
        data = hashlib.shake_256(block.to_bytes(8, "big") + key).digest(256)
        yield from (int.from_bytes(data[at : at + 4], "big") for at in range(0, 256, 4))


def test_a_seed_gives_the_documented_throws_for_good():
    dice = DiceSource("Cyvuspé")
    expected = [word % 100 for word in documented_words("seed:Cyvuspé".encode())]
    assert [dice.throw(D_PERCENT, "x") for _ in expected] == expected
    assert dice.ours.faces(9, 6) == [word % 6 for word in documented_words("ours:Cyvuspé".encode())][:9]


def test_own_numbers_come_first_and_the_second_stream_takes_none():
    dice = DiceSource(rolls="12, 0")
    dice.ours.throw(D6, "a name")
    assert [dice.throw(TWO_D6, "a"), dice.throw(D10_FROM_0, "b")] == [12, 0]
    assert 1 <= dice.throw(D6, "c") <= 6
    assert "A: 2d6 = 12" in dice.finish()


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        ("7 13", "Number 2 .* 13.*departure.*2 to 12"),
        ("7 x", "Number 2"),
        ("7 -3", "Number 2"),
        ("7 7 4 5", "2 numbers left over"),
    ],
)
def test_impossible_numbers_are_refused_by_place_and_purpose(rolls, cause):
    def play():
        dice = DiceSource(rolls=rolls)
        dice.throw(TWO_D6, "approach")
        dice.throw(TWO_D6, "departure")
        dice.finish()

    with pytest.raises(UserError, match=cause):
        play()


@pytest.mark.parametrize("sides", range(1, 65))
def test_dice_are_exactly_unbiased(sides, monkeypatch):
    """With a word of 8 bits, every word can be tried: each face must get the same share."""
    monkeypatch.setattr(source, "_WORD", 256)
    monkeypatch.setattr(source, "_system_words", lambda: iter(range(255, -1, -1)))
    share = 256 // sides
    assert Counter(DiceSource().faces(share * sides, sides)) == dict.fromkeys(range(sides), share)


@pytest.mark.parametrize("sides", [999_999, 1_000_000])
def test_large_dice_reject_the_words_that_would_bias_them(sides, monkeypatch):
    fair = 2**32 // sides * sides
    monkeypatch.setattr(source, "_system_words", lambda: iter([2**32 - 1, fair, fair - 1]))
    assert DiceSource().faces(1, sides) == [sides - 1]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ({(1, 3): "a", (5, 6): "b"}, "no row holds 4"),
        ({(1, 4): "a", (4, 6): "b"}, "two rows hold 4"),
        ({(1, 5): "a"}, "no row holds 6"),
    ],
)
def test_a_table_must_cover_its_die(rows, fault):
    with pytest.raises(ValueError, match=fault):
        Table(D6, rows)
