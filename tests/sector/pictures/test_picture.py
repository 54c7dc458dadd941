import itertools
from dataclasses import replace

import pytest

from bot.drawing.palette import LANE, TEAL
from bot.drawing.shapes import crossing, overlap
from bot.hexes import Area, Hex
from bot.sector.chart import Chart, Sheet
from bot.sector.pictures import picture as sector_picture
from bot.sector.pictures.symbols import kind_of
from bot.starmap.model import System
from bot.world.model import World
from tests.rigs.tracing import Tracing


def chart_of(width, height, names, **more):
    area = Area.sized(width, height)
    systems = {
        Hex.of(place): System(name, Hex.of(place), World("A788899-A")) for place, name in names.items()
    }
    return Chart([Sheet("Reach", area, {})], area, systems, **more)


@pytest.mark.parametrize("size", [(10, 5), (8, 10), (20, 20)])
def test_no_line_runs_through_a_name_or_a_ports_letter(size):
    names = {f"{column:02}{row:02}": f"World {column}{row}" for column in (2, 5, 8) for row in (1, 2, 4)}
    pairs = list(itertools.combinations(map(Hex.of, names), 2))
    drawn = sector_picture.draw(chart_of(*size, names, tunnels=pairs[::2], lanes=pairs[1::2]), Tracing)
    boxes = [box for text, _, box in drawn.texts if text == "A" or text.startswith("World")]
    lines = [points for colour, points in drawn.lines if colour in (TEAL, LANE)]
    assert len(lines) >= len(pairs)
    assert not any(crossing(*line, box) for line in lines for box in boxes)


def test_a_name_takes_the_empty_space_beside_it_but_not_a_neighbours():
    alone = chart_of(10, 5, {"0503": "Beck's World Prime"})
    assert "Beck's World Prime" in [text for text, _, _ in sector_picture.draw(alone, Tracing).texts]
    crowded = chart_of(10, 5, {str(place): "Beck's World Prime" for place in Hex(5, 3).within(1)})
    boxes = [
        box
        for text, _, box in sector_picture.draw(crowded, Tracing).texts
        if text.startswith(("Beck", "World"))
    ]
    assert len(boxes) > 7  # some in two rows
    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))


@pytest.mark.parametrize("size", [(8, 10), (32, 40), (99, 99)])
def test_a_subsector_and_an_overview_are_wide_and_can_be_read_in_the_preview(size):
    chart = chart_of(*size, {"0303": "Regina", "0708": "Mora"}, parties={Hex(3, 3): ""})
    drawn = sector_picture.draw(replace(chart, capitals={Hex(7, 8): "Sector Capital"}), Tracing)
    shrunk = min(550 / drawn.width, 350 / drawn.height)
    assert drawn.width > drawn.height
    assert {"Regina", "Mora"} <= {text for text, size, _ in drawn.texts if size * shrunk >= 10.9}


def test_ice_and_vacuum_worlds_have_their_own_symbols():
    kinds = {
        "A788899-A": "Water",
        "A411899-A": "Ice",
        "A400899-A": "Vacuum",
        "A760899-A": "Dry",
        "A000899-A": "Asteroids",
    }
    assert {uwp: kind_of(System("", world=World(uwp))) for uwp in kinds} == kinds
