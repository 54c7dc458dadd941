"""All that one atlas holds, as its reader may know it."""

from dataclasses import dataclass

from bot.calendars.model import Calendar
from bot.logbook.model import Entry
from bot.navmap.model import NavMap
from bot.party.model import Party
from bot.sector.card import Card
from bot.sector.chart import Chart
from bot.starmap.model import Sector
from bot.tallies.rules import Tally
from bot.wilderness.charts import RegionChart
from bot.wilderness.model import Region


@dataclass(frozen=True)
class ShipEntry:
    """A party's ship, in plain text."""

    title: str
    facts: list[str]
    aboard: list[str]


@dataclass(frozen=True)
class Contents:
    name: str
    part: str  # empty for the whole campaign
    secrets: bool
    today: str
    calendar: Calendar
    date_shift: int
    noun: str
    sectors: list[tuple[Sector, Chart]]
    cards: list[Card]
    navmaps: dict[int, NavMap]  # by system
    regions: list[tuple[Region, RegionChart]]
    entries: list[Entry]  # the oldest first
    parties: list[Party]
    tallies: list[tuple[Party, list[Tally]]]
    ships: list[ShipEntry]
    secret_navmaps: set[int]  # by system
    by_tunnels: bool  # whether the game goes by them
