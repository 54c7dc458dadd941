"""The wilderness's jobs for workers. Each imports its module as it runs, so that only a worker loads that."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.drawing.canvas import Canvas, Paper
from bot.hexes import Hex
from bot.wilderness.ground import Ground
from bot.wilderness.land.recipe import Land, Recipe
from bot.wilderness.model import LandKind

if TYPE_CHECKING:
    from bot.wilderness.charts import RegionChart, WeekChart
    from bot.wilderness.files.importing import Prepared


def lay_out(recipe: Recipe) -> Land:
    from bot.wilderness.land import lay_out

    return lay_out.lay_out(recipe)


def prepare(
    data: bytes, file_name: str, kind: LandKind, saved: Mapping[Hex, Ground], land: Land | None
) -> "Prepared":
    from bot.wilderness.files import importing

    return importing.prepare(data, file_name, kind, saved, land)


def as_csv(hexes: Sequence[Ground], secrets: bool) -> bytes:
    from bot.wilderness.files import sheet

    return sheet.as_csv(hexes, secrets=secrets)


def draw_region(chart: "RegionChart", paper: Paper) -> Canvas:
    from bot.wilderness import map_picture

    return map_picture.draw(chart, paper)


def draw_week(week: "WeekChart", paper: Paper) -> Canvas:
    from bot.wilderness import weather_picture

    return weather_picture.draw(week, paper)
