import pytest

from bot.drawing.parts import HexGrid
from bot.drawing.shapes import distance_to
from bot.hexes import Area
from bot.sector.chart import Chart, Sheet
from bot.sector.pictures.borders import Borders
from bot.sector.pictures.overview import dotted_systems, place_names
from bot.sector.rules import SIZES, roll_sector


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize(
    ("size", "density", "radius"),
    [("sector", "rift", 28), ("sector", "sparse", 28), ("traveller-sector", "normal", 14)],
)
def test_no_label_is_nearer_to_another_system_than_to_its_own(size, density, radius, seed):
    area, rolled = Area.sized(*SIZES[size]), roll_sector(size, density, True, seed, None)
    chart = Chart(
        [Sheet("Reach", area, {})], area, {each.hex: each for each in rolled.systems}, rolled.tunnels
    )
    grid = HexGrid(area, radius)
    labels, named = place_names(grid, chart, Borders(chart), 33)
    dots = [grid.centre(place) for place in dotted_systems(grid, chart, labels)]
    assert len(named) >= 8
    for own in map(grid.centre, named):
        box = labels.names[own]
        assert distance_to(box, own) == min(distance_to(box, dot) for dot in dots)
