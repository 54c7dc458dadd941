"""An entry of the logbook, and the place that it is about."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.plain import digest

MAX_ENTRIES = 10_000
MAX_PLAYERS_NOTES = 500  # for each player, in one campaign
MAX_NOTE = 2_000  # characters
MAX_SEARCH = 100  # characters

PlaceKind = Literal["", "system", "base", "region", "hex"]


@dataclass(frozen=True)
class About:
    """The place that an entry is about.

    Its fields are columns of an entry. A base or a hex is also about its system or region, and hidden with it.
    """

    kind: PlaceKind = ""
    place: str = ""
    system_id: int | None = None
    point_id: int | None = None
    region_id: int | None = None
    outer_hidden: bool = False  # the system or the region
    place_hidden: bool = False  # the base or the hex
    hex: str = ""

    @property
    def hidden(self) -> bool:
        return self.outer_hidden or self.place_hidden


@dataclass(frozen=True)
class Entry:
    """An entry of the logbook, as one reader knows it. A GM's `text` is the truth."""

    id: int
    date: int
    text: str
    place: str
    party: str  # none, where the campaign had only one
    writer: str  # nobody, where play wrote it
    user_id: int | None
    secret: bool
    place_hidden: bool
    seems: str  # what the players read instead, if they do
    system_id: int | None
    region_id: int | None
    due: int | None  # the date on which a note comes up
    found: str  # what an arrival or a step came upon

    @property
    def public(self) -> bool:
        return not (self.secret or self.place_hidden)

    @property
    def has_secrets(self) -> bool:
        """Whether players can't read it, or read something else."""
        return not self.public or bool(self.seems)

    @property
    def digest(self) -> str:
        """A digest that stands for the entry in a menu, where the gaps between ids would show that something is secret."""
        return digest(repr((self.date, self.text, self.place, self.writer)) + self.party)


@dataclass(frozen=True)
class Search:
    about: About | None = None
    words: str = ""
    only_notes: bool = False
    only_secret: bool = False
    with_hexes: bool = True  # whether a region's entries include those about its hexes


class Happening(NamedTuple):
    """What a passing day writes in the logbook."""

    date: int
    text: str
    secret: bool
