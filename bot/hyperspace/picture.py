"""Draws a battle: for the channel, or as a bare board for a table."""

import itertools
import math
from collections import defaultdict

from bot.drawing.canvas import Canvas, Paper
from bot.drawing.labels import Labels
from bot.drawing.lettering import fitted, text_width
from bot.drawing.palette import (
    AMBER,
    BLUE,
    CURRENT,
    EMBER,
    FAINT,
    GREEN,
    GRID,
    INK,
    PANEL,
    SHADOW,
    SPACE,
    VIOLET,
)
from bot.drawing.parts import HexGrid, Legend, title_bar
from bot.drawing.shapes import Xy, arc, box_around, moved, polar, regular
from bot.hexes import Hex
from bot.hyperspace.rules import LEFTWARD, RIGHTWARD, Battle, Marker

# In pixels of a picture that is twice as wide as Discord's preview.
_BOARD, _LEAST_WIDTH, _TEXT, _FOOT = (1040, 900), 760, 23, 108
_NUMBERED = 34  # the least radius at which a hex's number can be read there
_LEAST_RADIUS = 10
# A marker's corners, each as a share of its radius and an angle from its bow.
_SHIP, _DIAMOND = ((1, 0), (1, 140), (0.4, 180), (1, 220)), ((0.85, 0), (0.7, 90), (0.85, 180), (0.7, 270))


def _bearing(direction: str) -> float:
    return {RIGHTWARD: 90, LEFTWARD: 270}.get(direction) or 60 * (int(direction[-1]) - 1)


def _whirlpool(canvas: Canvas, at: Xy, radius: float, clockwise: bool = True) -> None:
    way = 1 if clockwise else -1
    canvas.dot(at, radius * 0.3, AMBER)
    for start in (0, 180):
        end = way * (start + 115)
        canvas.stroke(at, arc(radius * 0.8, way * start, end), AMBER, radius / 5)
        canvas.fill(
            moved(at, polar(radius * 0.8, end + way * 8)), regular(3, radius * 0.4, end + way * 100), AMBER
        )


def _chevron(canvas: Canvas, at: Xy, radius: float, bearing: float = 90) -> None:
    tip = polar(radius / 2, bearing)
    left, right = (moved(tip, polar(1.3 * radius, bearing + 180 + side)) for side in (-42, 42))
    canvas.stroke(at, (left, tip, right), VIOLET, radius / 2.6)


def _current(canvas: Canvas, grid: HexGrid, battle: Battle, scale: float) -> None:
    width, height = grid.size
    across, down = (max(1, round(side / scale / 150)) for side in grid.size)
    for column, row in itertools.product(range(across), range(down)):
        at = grid.left + width * (column + 0.5) / across, grid.top + height * (row + 0.5) / down
        canvas.arrow(at, 64 * scale, _bearing(battle.rapid.direction), CURRENT, 7 * scale)


def _hexes_and_terrain(
    canvas: Canvas, grid: HexGrid, battle: Battle, least: float, *, numbered: bool
) -> None:
    """Draw the hexes, the waveforms and the whirlpools. `least` is the size under which a symbol would be lost."""
    courses = [waveform.hexes(battle.area) for waveform in battle.waveforms]
    for place in sorted({place for course in courses for place in course}):
        canvas.fill(grid.centre(place), grid.hexagon, SHADOW)
    for place in battle.whirlpool_hexes:
        canvas.fill(grid.centre(place), grid.hexagon, EMBER)
    for place in battle.area.hexes():
        canvas.outline(grid.centre(place), grid.hexagon, GRID, max(1.5, grid.radius / 30))
    size = max(0.3 * grid.radius, 0.6 * least)
    for waveform, course in zip(battle.waveforms, courses, strict=True):
        every = math.ceil(2.2 * size / grid.radius)
        origin = course.index(waveform.origin)
        for place in course[origin % every :: every]:
            if sum(place in each for each in courses) == 1:  # where two cross, their marks would tangle
                _chevron(canvas, grid.centre(place), size, _bearing(waveform.orientation))
        canvas.outline(grid.centre(waveform.origin), grid.hexagon, VIOLET, size / 4)
    for group in battle.whirlpools_now:
        for place in group.hexes:
            at = moved(grid.centre(place), (0, 0.16 * grid.radius if numbered else 0))
            _whirlpool(canvas, at, max(0.52 * grid.radius, 1.3 * least), group.rotation == "clockwise")
    for place in battle.area.hexes() if numbered else ():
        size = max(0.3 * grid.radius, min(least + 2, 0.5 * grid.radius))
        canvas.text(moved(grid.centre(place), (0, 0.75 * size - grid.half)), str(place), size, FAINT)


def _rulers(canvas: Canvas, grid: HexGrid, text: float) -> None:
    every = next(step for step in (1, 2, 5, 10) if step * grid.radius >= text)
    for number in range(every, grid.area.width + 1, every):
        canvas.text((grid.centre(Hex(number, 1))[0], grid.top - 0.65 * text), f"{number:02}", text, FAINT)
    for number in range(every, grid.area.height + 1, every):
        canvas.text((grid.left - 0.85 * text, grid.centre(Hex(1, number))[1]), f"{number:02}", text, FAINT)


def _labels(grid: HexGrid, battle: Battle, text: float, *, numbered: bool) -> Labels:
    """The board's labels, which will keep off its terrain, and off its hexes' numbers where they can."""
    labels, whirl = Labels(grid.bounds), 1.3 * grid.radius if numbered else 1.9 * max(grid.radius, text)
    for place in battle.whirlpool_hexes:
        labels.keep_clear(box_around(grid.centre(place), whirl, whirl))
    for waveform in battle.waveforms:
        for place in waveform.hexes(battle.area):
            labels.keep_clear(box_around(grid.centre(place), grid.radius, grid.radius))
    for place in {near for each in battle.markers for near in each.hex.within(3)} if numbered else ():
        x, y = moved(grid.centre(place), (0, 0.25 * grid.radius - grid.half))
        labels.avoid((x - grid.radius / 3, y - grid.radius / 10), (x + grid.radius / 3, y + grid.radius / 10))
    return labels


def _terrain_numbers(labels: Labels, grid: HexGrid, battle: Battle, text: float) -> None:
    """Write the hex number beside each whirlpool, and beside each waveform's origin and ends.

    Among markers, one that has no room is left out, as it would cover a name. The message has them all.
    """
    gap, must = max(grid.radius, text), not battle.markers
    places = dict.fromkeys(battle.whirlpool_hexes, AMBER)
    for waveform in battle.waveforms:
        course = waveform.hexes(battle.area)
        places |= {place: VIOLET for place in (waveform.origin, course[0], course[-1]) if place not in places}
    for place, colour in places.items():
        labels.beside(grid.centre(place), gap, [str(place)], 1.1 * text, colour, bold=True, must=must)


def _marker(canvas: Canvas, at: Xy, radius: float, facing: int | None) -> None:
    turn = 60 * ((facing or 1) - 1)
    shape = tuple(polar(reach * radius, turn + angle) for reach, angle in (_SHIP if facing else _DIAMOND))
    canvas.fill(at, shape, GREEN)
    canvas.outline(at, shape, SPACE, radius / 9)


def _markers(canvas: Canvas, labels: Labels, grid: HexGrid, battle: Battle, text: float) -> None:
    """Draw each marker as a ship that points its way, or as a diamond.

    Those in one hex share a label. If they face different ways, each is drawn smaller, towards the side that it faces.
    """
    radius, by_hex = max(0.55 * grid.radius, 0.62 * text), defaultdict[Xy, list[Marker]](list)
    for marker in battle.markers:
        by_hex[grid.centre(marker.hex)].append(marker)
    for at, markers in by_hex.items():
        facings = dict.fromkeys(marker.facing for marker in markers)
        for facing in facings:
            if len(facings) == 1:
                _marker(canvas, at, radius, facing)
            else:
                aside = polar(0.7 * radius, 60 * (facing - 1)) if facing else (0, 0)
                _marker(canvas, moved(at, aside), 0.65 * radius, facing)
        labels.keep_clear(box_around(at, 1.6 * radius, 1.6 * radius))
        labels.mark(at)
    for at, markers in by_hex.items():
        rows = [fitted(marker.name, text, 8 * text, bold=True) for marker in markers]
        gap = radius * (1.1 if len(markers) == 1 else 1.4)
        labels.beside(at, gap, rows, text, GREEN, bold=True, must=True)


def _rose(canvas: Canvas, centre: Xy, scale: float) -> None:
    canvas.outline(centre, regular(6, 32 * scale, 30), FAINT, 2 * scale)
    for direction in range(6):
        canvas.text(
            moved(centre, polar(41 * scale, 60 * direction)),
            str(direction + 1),
            0.9 * _TEXT * scale,
            INK,
            bold=True,
        )


def _bare_rose(canvas: Canvas, grid: HexGrid, battle: Battle) -> None:
    """Draw the directions around the hex, of those one in from a corner, that has the least near it."""
    used = [
        *(place for each in battle.waveforms for place in each.hexes(battle.area)),
        *battle.whirlpool_hexes,
        *(marker.hex for marker in battle.markers),
    ]
    corners = [Hex(column, row) for row in (battle.height - 1, 2) for column in (battle.width - 1, 2)]
    centre = grid.centre(min(corners, key=lambda corner: sum(corner.distance(place) <= 1 for place in used)))
    for direction in range(6):
        canvas.arrow(
            moved(centre, polar(0.62 * grid.radius, 60 * direction)),
            0.9 * grid.radius,
            60 * direction,
            BLUE,
            grid.radius / 14,
        )
        at = moved(centre, polar(1.6 * grid.radius, 60 * direction))
        canvas.text(at, str(direction + 1), 0.7 * grid.radius, BLUE, bold=True, halo=True)


def _foot(canvas: Canvas, battle: Battle, scale: float) -> None:
    """Draw the bar under the board: the key, and a compass with the rapid in it."""
    rapid, text, top = battle.rapid, _TEXT * scale, canvas.height - _FOOT * scale
    canvas.box(0, top, canvas.width, canvas.height, PANEL)
    centre = canvas.width - 66 * scale, top + _FOOT * scale / 2
    _rose(canvas, centre, scale)
    told = "No rapid"
    if rapid.strength:
        canvas.arrow(centre, 46 * scale, _bearing(rapid.direction), BLUE, 5 * scale)
        ending = f", through turn {rapid.last_turn}" if rapid.last_turn else ""
        told = f"Rapid: strength {rapid.strength}{ending}"
    key: Legend = [
        *([(_chevron, "Waveform, and its way")] if battle.waveforms else []),
        *([(_whirlpool, "Whirlpool")] if battle.whirlpools_now else []),
    ]
    x = 0.7 * text
    canvas.text((x, top + 32 * scale if key else centre[1]), told, 1.2 * text, BLUE, "lm", bold=True)
    for symbol, name in key:
        symbol(canvas, (x + text / 2, top + 76 * scale), text / 2)
        canvas.text((x + 1.4 * text, top + 76 * scale), name, text, INK, "lm")
        x += 2.6 * text + text_width(name, text)


def draw_battle(titled: tuple[Battle, str], paper: Paper) -> Canvas:
    battle, title = titled
    fit = min(_BOARD[0] / (1.5 * battle.width + 0.5), _BOARD[1] / (0.87 * (2 * battle.height + 1)))
    scale, numbered = max(1, _LEAST_RADIUS / fit), fit >= _NUMBERED
    text, radius = _TEXT * scale, 2 * round(fit * scale / 2)
    wide, tall = HexGrid(battle.area, radius).size
    ruler = 0 if numbered else 1.3 * text
    width = max(_LEAST_WIDTH * scale, wide + ruler + 1.2 * text)
    canvas = paper(width, 2.8 * text + ruler + tall + _FOOT * scale)
    grid = HexGrid(battle.area, radius, (width - wide + ruler) / 2, 2.4 * text + ruler)
    if battle.rapid.strength:
        _current(canvas, grid, battle, scale)
    _hexes_and_terrain(canvas, grid, battle, 16 * scale, numbered=numbered)
    labels = _labels(grid, battle, text, numbered=numbered)
    _markers(canvas, labels, grid, battle, text)
    if not numbered:
        _rulers(canvas, grid, 0.9 * text)
        _terrain_numbers(labels, grid, battle, text)
    labels.draw(canvas)
    title_bar(canvas, title, f"{battle.width}×{battle.height} hexes", text)
    _foot(canvas, battle, scale)
    return canvas


def draw_board(sized: tuple[Battle, int], paper: Paper) -> Canvas:
    """Draw the board alone, with every hex numbered. The rapid is left out, as it covers the whole board."""
    battle, radius = sized
    grid = HexGrid(battle.area, radius)
    canvas = paper(*grid.size)
    _hexes_and_terrain(canvas, grid, battle, 11, numbered=True)
    _bare_rose(canvas, grid, battle)
    labels = _labels(grid, battle, 0.4 * radius, numbered=True)
    _markers(canvas, labels, grid, battle, 0.4 * radius)
    labels.draw(canvas)
    return canvas
