import pytest

from bot.wilderness.ground import ENTRANCE, Ground
from bot.wilderness.text import worth_telling


@pytest.mark.parametrize(
    ("landmark", "words"),
    [
        ("Lone Hut", "a lone hut"),
        ("Rubble", ""),
        ("an old mill", "the old mill"),
        ("obelisk", "the obelisk"),
        ("The Black Gate", "the Black Gate"),
        ("Grimm's Tower", "Grimm's Tower"),
    ],
)
def test_a_recap_names_a_landmark_with_one_article_and_its_capitals(landmark, words):
    assert worth_telling(Ground(ENTRANCE, landmark=landmark)) == words
