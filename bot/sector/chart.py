"""Part of a map as one viewer knows it, and how that reads as a reply. It may cross a sector's edge."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.hexes import Area, Hex
from bot.plain import counted, escape, file_name, listed
from bot.polity.territory import Politics
from bot.reply import Picture, Reply, dotted, heading, lines, small
from bot.sector import areas
from bot.sector.pictures import jobs
from bot.starmap.model import UNEXPLORED, System
from bot.world.remarks import for_trade
from bot.world.text import brief

MOST_LISTED, MOST_IN_A_NETWORK = 50, 100
MOST_CLOSE_UP = 130  # hexes
_MOST_NAMED = 6


@dataclass(frozen=True)
class Sheet:
    """A sector, where it lies on a chart."""

    name: str
    area: Area
    subsectors: Mapping[str, str]

    def own(self, place: Hex) -> Hex:
        """A place on the chart, as this sector's own numbers have it."""
        return Hex(place.column - self.area.left + 1, place.row - self.area.top + 1)

    @property
    def parts(self) -> dict[str, Area]:
        return areas.parts(self.area, self.subsectors)

    @property
    def named_subsectors(self) -> list[tuple[str, Area]]:
        lettered = areas.subsectors(self.area).items()
        return [(self.subsectors[letter], area) for letter, area in lettered if letter in self.subsectors]


@dataclass(frozen=True)
class Chart:
    sheets: Sequence[Sheet]  # those that the area touches, its own first
    area: Area
    systems: Mapping[Hex, System]
    tunnels: Sequence[tuple[Hex, Hex]] = ()
    lanes: Sequence[tuple[Hex, Hex]] = ()
    labels: Sequence[tuple[Hex, str]] = ()
    politics: Politics = field(default_factory=Politics)
    capitals: Mapping[Hex, str] = field(default_factory=dict)  # each with what it is the capital of
    parties: Mapping[Hex, str] = field(default_factory=dict)  # with their labels
    route: Sequence[Hex] = ()
    gm_view: bool = False
    noun: str = "world"  # what the game calls a system
    poster: bool = False
    is_network: bool = False  # only its links matter, and not its hexes

    @property
    def name(self) -> str:
        names = [sheet.name for sheet in self.sheets]
        return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])

    def sheet_of(self, place: Hex) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.area.holds(place)), None)

    def hex_of(self, place: Hex) -> str:
        sheet = self.sheet_of(place)
        return str(sheet.own(place)) if sheet else ""

    @property
    def part(self) -> str:
        """What is in view, in words: a whole sector's size, a subsector or quadrant, or two corners."""
        home = self.sheets[0]
        if self.area == home.area:
            return f"{home.area.width}×{home.area.height}"
        corners = (
            self.hex_of(Hex(self.area.left, self.area.top)),
            self.hex_of(Hex(self.area.right, self.area.bottom)),
        )
        return next(
            (name for name, part in home.parts.items() if part == self.area),
            " to ".join(filter(None, corners)),
        )

    @property
    def subsectors(self) -> list[tuple[str, Area]]:
        """The named subsectors, each with its part that is in view. One that would only repeat the title is left out."""
        return [
            (name, shown)
            for sheet in self.sheets
            for name, area in sheet.named_subsectors
            if area != self.area and (shown := area.overlap(self.area))
        ]

    @property
    def in_order(self) -> list[Hex]:
        """The places of the systems that there is anything to say of, sector by sector."""
        places = sorted(place for place, system in self.systems.items() if not system.is_blank)
        return [place for sheet in self.sheets for place in places if sheet.area.holds(place)]

    @property
    def polities(self) -> list[str]:
        """The names of the polities that have a world here, the largest first."""
        worlds = self.politics.worlds.items()
        held = Counter(index for place, index in worlds if index is not None and self.area.holds(place))
        largest_first = sorted(held, key=lambda index: (-held[index], index))
        return [self.politics.polities[index].name for index in largest_first]

    @cached_property
    def great_capitals(self) -> Mapping[Hex, str]:
        """The capitals above a subsector's, or all of them if there is none.

        In a whole sector, sixteen subsectors' capitals would crowd out those that matter.
        """
        great = {place: rank for place, rank in self.capitals.items() if "subsector" not in rank.lower()}
        return great or self.capitals

    @property
    def is_whole_network(self) -> bool:
        return self.is_network and self.area == self.sheets[0].area

    @property
    def is_wide(self) -> bool:
        return self.poster or (self.area.height <= 6 and self.area.width <= 14)

    @property
    def has_index(self) -> bool:
        """Whether its picture lists every world beside the map, as a subsector's does."""
        return not (self.is_network or self.is_wide) and self.area.width * self.area.height <= MOST_CLOSE_UP

    def _in_words(self, system: System) -> str:
        if system.is_blank or self.is_network:
            return system.label
        world = [system.world.uwp, *for_trade(system.world)] if self.has_index else []
        return " ".join(filter(None, [system.label, str(system.hex), *world]))

    def picture(self) -> Picture:
        named = ", ".join(map(self._in_words, [*self.systems.values()][:MOST_LISTED]))
        route = " and a route" if self.route else ""
        held = f" Held by {listed(self.polities[:_MOST_NAMED])}." if self.polities else ""
        across = f" It shows {_subsectors_in_words(self)}." if self.subsectors else ""
        worlds = counted(len(self.systems), self.noun)
        kind = "Network" if self.is_network else "Hex map"
        alt = f"{kind} of {self.name}, {self.part}, with {worlds}{route}.{held}{across} {named}"
        hexes = 4 * len(self.systems) if self.is_network else self.area.width * self.area.height
        if self.poster:  # it has twice the pixels
            hexes *= 2
        return Picture(jobs.draw_chart, self, file_name(self.sheets[0].name, "png"), alt, hexes)


def _subsectors_in_words(chart: Chart) -> str:
    names = [name for name, _ in chart.subsectors]
    return f"{listed(names)} subsector{'s' if len(names) > 1 else ''}"


def system_line(system: System) -> str:
    """A system as one line of a list."""
    if system.is_blank:
        return f"**{system}**"
    place = f"`{system.hex}` " if system.hex else ""
    name = f"**{system}** " if system.name else ""
    return dotted(
        f"{place}{name}{brief(system.world)}".strip(),
        "capital" if system.capital else "",
        *system.marks,
    )


def _systems_in_words(chart: Chart) -> str:
    """Name the systems that the picture doesn't, or say how to read them."""
    systems = chart.systems.values()
    if chart.has_index or (chart.is_network and len(systems) <= MOST_IN_A_NETWORK):
        return ""
    if len(systems) > MOST_LISTED:
        return "Zoom in to read the names, or get them all with `/atlas`."
    known = [
        f"{each} `{each.hex}`" if each.name else f"`{each.hex}`" for each in systems if not each.is_blank
    ]
    blank = [str(each.hex) for each in systems if each.is_blank]
    return dotted(*known, f"{UNEXPLORED} {', '.join(blank)}" if blank else "")


def present(chart: Chart) -> Reply:
    def where(place: Hex) -> str:
        return (
            str(chart.systems[place])
            if chart.is_network and place in chart.systems
            else f"`{chart.hex_of(place)}`"
        )

    facts = [counted(len(chart.systems), chart.noun), "" if chart.is_whole_network else escape(chart.part)]
    if 0 < len(chart.subsectors) <= _MOST_NAMED:
        facts.append(escape(_subsectors_in_words(chart)))
    for place, label in chart.parties.items():
        facts.append(f"{escape(label) or 'the party is'} at {where(place)}")
    capitals = [
        f"{escape(rank)}: {chart.systems[place]} `{chart.hex_of(place)}`"
        for place, rank in chart.great_capitals.items()
    ]
    text = lines(
        heading(escape(chart.name), gm_view=chart.gm_view),
        dotted(*facts),
        dotted(
            *map(escape, chart.polities[:_MOST_NAMED]), "and others" if chart.polities[_MOST_NAMED:] else ""
        ),
        small(*capitals[:_MOST_NAMED]),
        small(_systems_in_words(chart)),
    )
    return Reply(text, picture=chart.picture())
