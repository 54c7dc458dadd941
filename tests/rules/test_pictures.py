import io
import itertools
import math

import pytest
from PIL import Image

from bot.drawing.lettering import lettering
from bot.navmap.model import NavMap, Point
from bot.navmap.picture import draw, marker_places


@pytest.mark.parametrize("corner", [0, 48, 95])
@pytest.mark.parametrize("count", [20, 40])
def test_crowded_markers_never_overlap(corner, count):
    points = [Point("base", corner + n % 5, min(corner, 92) + n // 5, number=n + 1) for n in range(count)]
    assert min(itertools.starmap(math.dist, itertools.combinations(marker_places(points), 2))) >= 2 * 26


def test_twenty_points_fit_discords_preview_at_half_size():
    points = tuple(Point("nav", n, n, number=n + 1, name="W" * 50) for n in range(20))
    assert Image.open(io.BytesIO(draw(NavMap("😀 שלום " * 7, points)))).size == (2 * 550, 2 * 350)


def test_the_font_has_the_letters_of_real_sectors_and_marks_those_it_lacks():
    def ink(text):
        return lettering(text, 22, "mm", False)[0].tobytes()

    assert ink("😀") == ink("?")
    assert ink("?") not in map(ink, "Ḫéßłж")
