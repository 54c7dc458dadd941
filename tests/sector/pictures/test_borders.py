from bot.hexes import Area, Hex
from bot.polity.model import COLOURS, Polity
from bot.polity.territory import Politics
from bot.sector.chart import Chart, Sheet
from bot.sector.pictures.borders import Borders

AREA = Area.sized(8, 10)


def borders(*held, gives_way=True):
    """Each of `held` is a polity's name, its colour, and the column of its one world."""
    politics = Politics(
        [Polity(name, colour=COLOURS[colour], colour_gives_way=gives_way) for name, colour, _ in held],
        {Hex(column, 5): index for index, (_, _, column) in enumerate(held)},
        [AREA.grown(8)],
    )
    return Borders(Chart([Sheet("Reach", AREA, {})], AREA, {}, politics=politics))


def test_polities_that_meet_at_a_sectors_edge_differ_unless_a_gm_chose_their_colour():
    for gives_way in (True, False):
        west = borders(("League", "red", 8), ("Union", "red", 9), gives_way=gives_way)
        east = borders(("League", "red", 0), ("Union", "red", 1), gives_way=gives_way)
        Borders.agree([west, east])
        assert (west.colour(0) != east.colour(1)) == gives_way


def test_a_polity_has_one_colour_in_every_sector():
    west, east = borders(("League", "red", 4)), borders(("League", "blue", 4))
    Borders.agree([west, east])
    assert west.colour(0) == east.colour(0)
