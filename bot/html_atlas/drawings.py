"""The atlas's maps. They are the pictures' own drawing code, on an SVG canvas whose colours are the page's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.drawing import palette
from bot.drawing.palette import BLUE, DARK, GREEN, GRID, LIGHT, PARCHMENT, SPACE, Theme
from bot.drawing.parts import HexGrid, Legend, Symbol
from bot.drawing.svg import SvgCanvas, Symbols
from bot.html_atlas.board import RADIUS
from bot.navmap.model import NavMap, Point
from bot.navmap.plot import MARGIN, Plot
from bot.navmap.symbols import symbol_of
from bot.sector.chart import Chart
from bot.sector.pictures import hex_map, symbols
from bot.sector.pictures.borders import Borders
from bot.wilderness import map_picture
from bot.wilderness.charts import RegionChart

# Each colour of the palette is a CSS variable of its own name, or else of the one that the styles know it by.
_IN_THE_STYLES = {SPACE: "ground", GRID: "rule", BLUE: "link", GREEN: "party"}
_VARIABLES = {
    colour: f"--{_IN_THE_STYLES.get(colour, name.lower())}"
    for name, colour in vars(palette).items()
    if isinstance(colour, str) and colour in LIGHT.colours
}
_PAGE = Theme({colour: f"var({variable})" for colour, variable in _VARIABLES.items()})
_ICON, _PLOT_SIDE = 28, 500
_REGION_RADIUS = 76  # of a hex. web/hexes.js has the same


def _declared(theme: Theme) -> Markup:
    return Markup(";".join(f"{variable}:{theme.colour(colour)}" for colour, variable in _VARIABLES.items()))


COLOURS = {"dark": _declared(DARK), "light": _declared(LIGHT), "parchment": _declared(PARCHMENT)}


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    markup: Markup  # the canvas has escaped its text


class Drawings:
    def __init__(self, charts: Sequence[Chart]) -> None:
        self._symbols = Symbols()
        self._borders = {chart.name: Borders(chart) for chart in charts}
        Borders.agree([*self._borders.values()])

    @property
    def definitions(self) -> Markup:
        """The SVG definitions of the symbols that have been drawn so far."""
        return Markup(self._symbols.markup)

    def _canvas(self, width: float, height: float) -> SvgCanvas:
        return SvgCanvas(width, height, _PAGE, self._symbols)

    def _done(self, canvas: SvgCanvas) -> Drawing:
        return Drawing(canvas.width, canvas.height, Markup(canvas.markup))

    def sector_key(self, charts: Sequence[Chart]) -> list[tuple[Drawing, str]]:
        return self.key(
            [*(self._borders[chart.name].legend() for chart in charts), *map(symbols.legend, charts)]
        )

    def sector_grid(self, chart: Chart) -> HexGrid:
        return HexGrid(chart.area, RADIUS)

    def sector(self, chart: Chart) -> Drawing:
        grid = self.sector_grid(chart)
        canvas = self._canvas(*grid.size)
        hex_map.draw_hexes(canvas, grid, chart, self._borders[chart.name], 0.95 * RADIUS)
        return self._done(canvas)

    def navmap(self, navmap: NavMap) -> Drawing:
        canvas = self._canvas(_PLOT_SIDE + 2 * MARGIN, _PLOT_SIDE + 2 * MARGIN - 10)
        Plot(MARGIN + 4, MARGIN, _PLOT_SIDE).draw(canvas, navmap)
        return self._done(canvas)

    def region_grid(self, chart: RegionChart) -> HexGrid:
        return HexGrid(chart.area, _REGION_RADIUS)

    def region(self, chart: RegionChart) -> Drawing:
        grid = self.region_grid(chart)
        canvas = self._canvas(*grid.size)
        map_picture.draw_hexes(canvas, grid, chart)
        return self._done(canvas)

    def key(self, legends: Iterable[Legend]) -> list[tuple[Drawing, str]]:
        """A small drawing of each symbol in the legends, with its name. Each is listed once."""
        by_name = {name: symbol for legend in legends for symbol, name in legend}
        return [(self._icon(symbol), name) for name, symbol in by_name.items()]

    def point_icon(self, point: Point) -> Drawing:
        return self._icon(symbol_of(point))

    def _icon(self, symbol: Symbol) -> Drawing:
        canvas = self._canvas(_ICON, _ICON)
        symbol(canvas, (_ICON / 2, _ICON / 2), 0.34 * _ICON)
        return self._done(canvas)
