import itertools
import math
import random
from dataclasses import replace

import pytest

from bot.drawing.shapes import box_of, crossing, overlap, padded
from bot.hexes import Area
from bot.sector.chart import Chart, Sheet
from bot.sector.files import link_layout
from bot.sector.pictures import network, picture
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


ROOM = 0, 0, 1620, 920


def charted(count):
    """Scattered stars, each linked to its nearest and to the nearest before it, as `/sector chart` lays them out."""
    chance = random.Random(count)
    stars = sorted((1.5 * chance.random(), chance.random()) for _ in range(count))
    links = set()
    for one in range(1, count):
        nearest = sorted(range(count), key=lambda other: math.dist(stars[one], stars[other]))[1:]
        links |= {
            (min(one, other), max(one, other))
            for other in (nearest[0], next(each for each in nearest if each < one))
        }
    places = link_layout.lay_out(count, sorted(links))
    area, rolled = Area.sized(20, 20), roll_sector("sector", "normal", False, "net", None)
    systems = {place: replace(each, hex=place) for place, each in zip(places, rolled.systems, strict=False)}
    tunnels = [(places[one], places[other]) for one, other in sorted(links)]
    return Chart([Sheet("Reach", area, {})], area, systems, tunnels, is_network=True)


@pytest.mark.parametrize("count", [10, 45, 100])
def test_hardly_a_link_runs_behind_another_system(count):
    chart = charted(count)
    plates, _, _ = network.lay_out(chart, ROOM, 33)
    assert not any(overlap(one.box, other.box) for one, other in itertools.combinations(plates.values(), 2))
    behind = [
        ends
        for ends in chart.tunnels
        for place, plate in plates.items()
        if place not in ends and crossing(plates[ends[0]].at, plates[ends[1]].at, plate.box)
    ]
    assert len(behind) <= len(chart.tunnels) // 30


def test_a_link_stops_short_of_a_system_that_it_passes(monkeypatch):
    monkeypatch.setattr(network, "spaced_out", lambda *_: ((200, 500), (800, 500), (1400, 500)))
    chart = charted(3)
    first, _, last = sorted(chart.systems)
    drawn = picture.draw(replace(chart, tunnels=[(first, last)]), Tracing)
    (_, before), (_, after) = drawn.lines[:2]
    _, _, name = drawn.texts[1]
    assert (before[0][0], after[1][0]) == (200, 1400)
    assert not any(crossing(*piece, padded(name, 15)) for piece in (before, after))


def test_the_network_stays_as_it_is_when_the_party_moves():
    chart = charted(45)
    one, other = (
        network.lay_out(replace(chart, parties={place: ""}), ROOM, 33)[1] for place in [*chart.systems][:2]
    )
    assert max(math.dist(one[place], other[place]) for place in chart.systems) < 10
