"""The symbols of a sector map, after Traveller's conventions."""

from bot.drawing.canvas import Canvas
from bot.drawing.marks import Mark, Stroke, oval, path
from bot.drawing.palette import (
    AMBER,
    BLUE,
    FAINT,
    GREEN,
    GRID,
    ICE,
    INK,
    LANE,
    PINK,
    RED,
    ROCK,
    SHADOW,
    SPACE,
    TEAL,
    VIOLET,
    faded,
)
from bot.drawing.parts import Legend, Symbol
from bot.drawing.shapes import Xy, arc, moved, regular, star
from bot.hexes import Hex
from bot.sector.chart import Chart
from bot.starmap.model import UNEXPLORED, System

FOG = faded(GRID, 0.6)  # over the hex of an unexplored system

WORLDS = {
    "System": Mark(Stroke(star(16, 4, 0.36), AMBER), oval(0, 0, 6.5, 6.5, AMBER)),
    "Water": Mark(oval(0, 0, 10, 10, BLUE)),
    "Dry": Mark(oval(0, 0, 8.4, 8.4, SPACE, INK, 3.2)),
    "Ice": Mark(Stroke(star(12, 6, 0.6), ICE)),
    "Vacuum": Mark(oval(0, 0, 9.2, 9.2, SPACE, FAINT, 1.8), Stroke(arc(9.2, 0, 180), FAINT)),
    "Exotic air": Mark(oval(0, 0, 10, 10, PINK), path("-11,0 11,0", ink=SPACE, width=3.5)),
    "Asteroids": Mark(*(oval(x, y, 2.5, 2.5, ROCK) for x, y in (*regular(5, 8.5, 20), (0, 0)))),
    UNEXPLORED: Mark(Stroke(star(13, 4, 0.45), SPACE, FAINT, 2)),
    "Unknown": Mark(*(Stroke((tip, (-tip[0], -tip[1])), ink=FAINT, width=2.5) for tip in regular(6, 8)[:3])),
}
NAVAL = Mark(Stroke(star(11.5), INK))
SCOUT = Mark(Stroke(regular(3, 10), INK))
PIRATE = Mark(path("-6,-6 6,6", ink=VIOLET, width=4), path("6,-6 -6,6", ink=VIOLET, width=4))
GAS_GIANT = Mark(oval(0, 0, 6.2, 6.2, INK), path("-10,3.5 10,-3.5", ink=INK, width=2))
CAPITAL = Mark(Stroke(star(13), RED, SPACE, 1.5))


def kind_of(system: System) -> str:
    """The kind of a system's world, as its symbol's key in `WORLDS`."""
    world, uwp = system.world, system.world.profile
    if system.is_blank:
        return UNEXPLORED
    if not world.uwp:
        return "System"
    if uwp.size == 0:
        return "Asteroids"
    if uwp.hydrographics is None:
        return "Unknown"
    if uwp.hydrographics and (uwp.atmosphere in (0, 1) or {"Ic", "Fr"} & set((world.codes or "").split())):
        return "Ice"
    if uwp.atmosphere in (0, 1):
        return "Vacuum"
    if uwp.atmosphere in (10, 11, 12):
        return "Exotic air"
    return "Water" if uwp.hydrographics else "Dry"


def name_colour(chart: Chart, place: Hex) -> str:
    if place in chart.capitals:
        return RED
    return VIOLET if chart.systems[place].hidden else INK


def amber(canvas: Canvas, at: Xy, radius: float) -> None:
    for start in (50, 80, 250, 280):
        canvas.stroke(at, arc(radius, start, start + 21), AMBER, max(2.5, radius / 14))


def red(canvas: Canvas, at: Xy, radius: float) -> None:
    for start in (45, 258):
        canvas.stroke(at, arc(radius, start, start + 57), RED, max(3.5, radius / 9))


def party(canvas: Canvas, at: Xy, radius: float) -> None:
    canvas.outline(at, regular(6, radius, 30), GREEN, radius / 4)


def _stripe(colour: str, thickness: float) -> Symbol:
    return lambda canvas, at, radius: canvas.stroke(
        at, ((-radius, 0), (radius, 0)), colour, radius * thickness
    )


def _starport(canvas: Canvas, at: Xy, radius: float) -> None:
    canvas.text(at, "A", 2 * radius, INK, bold=True)


def _capital(canvas: Canvas, at: Xy, radius: float) -> None:
    canvas.text(at, "N", 1.7 * radius, RED, bold=True)
    _stripe(RED, 0.2)(canvas, moved(at, (0, radius)), radius * 0.8)


def _hidden(canvas: Canvas, at: Xy, radius: float) -> None:
    canvas.fill(at, regular(6, radius * 1.2, 30), SHADOW)
    canvas.outline(at, regular(6, radius * 1.2, 30), VIOLET, 1.5)


def _fog(canvas: Canvas, at: Xy, radius: float) -> None:
    canvas.fill(at, regular(6, radius * 1.2, 30), FOG)
    canvas.outline(at, regular(6, radius * 1.2, 30), FAINT, 1.5)


def overview_legend(chart: Chart, capital: Symbol = CAPITAL) -> Legend:
    """The legend of an overview, with only what is drawn."""
    symbols = [
        (capital, "Capital", chart.capitals),
        (_stripe(LANE, 0.45), "Route", chart.lanes),
        (_stripe(TEAL, 0.35), "Tunnel", chart.tunnels),
        (party, "Party", chart.parties),
        (_stripe(AMBER, 0.6), "This trip", chart.route),
        (_hidden, "Hidden", any(system.hidden for system in chart.systems.values())),
        (_fog, UNEXPLORED, any(system.unexplored for system in chart.systems.values())),
    ]
    return [(symbol, label) for symbol, label, is_drawn in symbols if is_drawn]


def legend(chart: Chart) -> Legend:
    """The legend of a map in full detail, with only what is drawn."""
    worlds = [system.world for system in chart.systems.values()]
    kinds = set(map(kind_of, chart.systems.values()))
    symbols: list[tuple[Symbol, str, bool]] = [
        (_starport, "Starport", any(each.profile.starport for each in worlds)),
        *((symbol, kind, kind in kinds) for kind, symbol in WORLDS.items()),
        (GAS_GIANT, "Gas giant", any(each.gas_giants for each in worlds)),
        (NAVAL, "Naval", any(each.naval for each in worlds)),
        (SCOUT, "Scout", any(each.scout for each in worlds)),
        (PIRATE, "Pirate", any(each.pirate for each in worlds)),
        (amber, "Amber zone", any(each.zone == "amber" for each in worlds)),
        (red, "Red zone", any(each.zone == "red" for each in worlds)),
    ]
    drawn = {label: symbol for symbol, label, is_drawn in symbols if is_drawn}
    return [
        *((symbol, label) for label, symbol in drawn.items()),
        *((symbol, label) for symbol, label in overview_legend(chart, _capital) if label not in drawn),
    ]
