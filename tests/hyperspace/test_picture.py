import itertools

from bot.drawing.shapes import box_of, moved, overlap
from bot.hyperspace import lines, picture
from bot.hyperspace.rules import blank_battle
from tests.rigs.tracing import Tracing

CROWDED = """Waveform: 0606, from left to right, 6 hexes each way
Whirlpool: 1105, clockwise
Omega: 1204, facing 3
Hyperion: 1304, facing 6
White Star: 1205, facing 1
Jump gate: 0808"""


def test_markers_names_and_the_terrains_numbers_cover_no_other():
    drawn = picture.draw_battle((lines.read(CROWDED, blank_battle(42, 30)), "Battle"), Tracing)
    assert {"Omega", "1105"} <= {text for text, _, _ in drawn.texts}
    assert not any(overlap(one[2], other[2]) for one, other in itertools.combinations(drawn.texts, 2))


def test_on_the_bare_board_a_name_keeps_off_the_hexes_numbers():
    drawn = picture.draw_board((lines.read(CROWDED, blank_battle(20, 14)), 60), Tracing)
    assert not any(overlap(one[2], other[2]) for one, other in itertools.combinations(drawn.texts, 2))


def test_two_ships_that_pass_in_one_hex_are_drawn_apart():
    ships = []

    class Ships(Tracing):
        def fill(self, at, shape, colour):
            if colour == picture.GREEN:
                ships.append(box_of(moved(at, corner) for corner in shape))

    battle = lines.read("North: 0505, facing 1\nSouth: 0505, facing 4", blank_battle(14, 10))
    picture.draw_board((battle, 60), Ships)
    north, south = ships
    assert north[3] < south[1]
