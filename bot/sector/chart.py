"""Part of a sector as one viewer knows it, and how that reads as a reply."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.atlas.model import System
from bot.hexes import Area, Hex
from bot.plain import counted, escape, file_name
from bot.reply import Picture, Reply, lines
from bot.sector.rules import parts
from bot.world.text import brief

MOST_LISTED = 50


@dataclass(frozen=True)
class Chart:
    name: str
    whole: Area
    area: Area
    systems: Sequence[System]
    tunnels: Sequence[tuple[Hex, Hex]]
    party: Hex | None = None
    route: Sequence[Hex] = ()
    gm_view: bool = False
    poster: bool = False

    @property
    def part(self) -> str:
        if self.area == self.whole:
            return f"{self.whole.width}×{self.whole.height}"
        return next((name for name, part in parts(self.whole).items() if part == self.area), str(self.area))

    def picture(self) -> Picture:
        named = ", ".join(f"{system.label} {system.hex}" for system in self.systems[:MOST_LISTED])
        worlds = counted(len(self.systems), "world")
        alt = (
            f"Hex map of {self.name}, {self.part}, with {worlds}{' and a route' * bool(self.route)}: {named}"
        )
        return Picture("bot.sector.picture:draw", self, file_name(self.name, "png"), alt)


def system_line(system: System) -> str:
    marks = " · capital" * system.capital + " · hidden" * system.hidden
    name = f"**{system}** " if system.name else ""
    return f"{f'`{system.hex}` ' if system.hex else ''}{name}{brief(system.world)}{marks}"


def present(chart: Chart) -> Reply:
    facts = [counted(len(chart.systems), "world"), chart.part]
    facts += [f"capital {system} (`{system.hex}`)" for system in chart.systems if system.capital][:3]
    facts += [f"the party is at `{chart.party}`"] * bool(chart.party)
    title = f"## {escape(chart.name)}{' (GM view)' * chart.gm_view}"
    if len(chart.systems) > MOST_LISTED:
        detail = "Zoom in to read the worlds, or get them all with `/sector export`."
    else:
        detail = " · ".join(
            f"{system} `{system.hex}`" if system.name else f"`{system.hex}`" for system in chart.systems
        )
    return Reply(lines(title, " · ".join(facts), detail and f"-# {detail}"), picture=chart.picture())
