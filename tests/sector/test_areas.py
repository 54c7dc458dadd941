import pytest

from bot.sector.areas import find_part
from bot.starmap.model import Sector


@pytest.mark.parametrize(
    ("size", "typed", "area"),
    [
        ((20, 20), "se", (11, 11, 20, 20)),
        ((20, 20), "B", (11, 1, 20, 10)),
        ((32, 40), "regina", (17, 1, 24, 10)),
        ((32, 40), "G", (17, 11, 24, 20)),
        ((32, 40), "Quadrant NE", (17, 1, 32, 20)),
    ],
)
def test_areas(size, typed, area):
    assert find_part(Sector(1, "Reach", *size, subsectors={"C": "Regina"}), typed) == area
