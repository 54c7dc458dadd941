import itertools

import pytest

from bot.drawing.shapes import box_of, overlap
from bot.hexes import Area
from bot.sector.chart import Chart, Sheet
from bot.sector.pictures import picture
from bot.sector.rules import SIZES, roll_sector
from tests.rigs.tracing import Tracing


@pytest.mark.parametrize("count", [2, 45, 100])
def test_a_network_names_every_system_apart_and_fills_the_picture(count):
    area, rolled = Area.sized(*SIZES["sector"]), roll_sector("sector", "normal", False, "net", None)
    systems = {each.hex: each for each in rolled.systems[:count]}  # all at the sector's left
    tunnels = [pair for pair in rolled.tunnels if set(pair) <= systems.keys()]
    drawn = picture.draw(Chart([Sheet("Reach", area, {})], area, systems, tunnels, is_network=True), Tracing)
    title = [text for text, _, _ in drawn.texts].index("Reach")
    words = drawn.texts[:title]
    assert " ".join(text for text, _, _ in words) == " ".join(
        systems[place].name for place in sorted(systems)
    )
    assert not any(overlap(one[2], other[2]) for one, other in itertools.combinations(words, 2))
    assert len(drawn.lines) <= len(tunnels) + 1  # and the legend's, so there are no hexes or quadrant lines
    left, top, right, bottom = box_of(corner for _, _, box in words for corner in (box[:2], box[2:]))
    assert count < 45 or min((right - left) / drawn.width, (bottom - top) / drawn.height) > 0.75
