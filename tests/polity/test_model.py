import pytest

from bot.polity.model import Polities, Polity, coloured, told_apart


@pytest.mark.parametrize("code", ["Na", "NaHu", "Cs", "CsIm", "--", "----", ""])
def test_codes_of_no_polity(code):
    assert Polities([]).of(code) is None


def test_polities_with_no_colour_get_distinct_ones():
    polities = coloured([Polity("Third Imperium"), *(Polity(f"Realm {number}") for number in range(9))])
    assert len({polity.colour for polity in polities}) == 10


def test_neighbours_share_a_colour_only_where_a_gm_chose_it():
    red = "#e5484d"
    chosen, given = Polity("Chosen", colour=red), Polity("Given", colour=red, colour_gives_way=True)
    touching = {0: {1}, 1: {0}}
    assert told_apart([chosen, chosen], touching) == [red, red]
    assert told_apart([given, given], {0: set(), 1: set()}) == [red, red]
    assert [colour == red for colour in told_apart([given, chosen], touching)] == [False, True]
    assert len(set(told_apart([given] * 4, {each: {0, 1, 2, 3} - {each} for each in range(4)}))) == 4
