"""A party: where it is, its trip, its drive and its day."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.campaign.party_words import FIRST_PARTY_NAME
from bot.campaign.scope import FIRST_PARTY
from bot.navmap.model import NavMap, Square
from bot.party.place import AtSquare, AtSystem, InHex, Place
from bot.plain import escape
from bot.starmap.model import System
from bot.wilderness.model import Region

MAX_PARTIES = 12
FIRST_DRIVE = 2

Spot = TypeVar("Spot")


@dataclass(frozen=True)
class Stop:
    id: int
    system_id: int | None  # None once that system is deleted
    drive: int | None  # None by tunnel
    departed: bool
    square: str  # on a trip's last stop, that of the base that it is bound for


@dataclass(frozen=True)
class Party:
    """A party as one viewer knows it: to a player, one in a hidden place is nowhere."""

    id: int = 0  # 0 where there is no campaign
    name: str = FIRST_PARTY_NAME
    is_first: bool = True
    one_of_several: bool = False
    drive: int = FIRST_DRIVE
    day: int = 1
    ground: InHex | None = None
    system: System | None = None  # while the party is on the ground, its ship waits here
    tunnel_id: int | None = None  # the way that it came into that system
    square: Square | None = None  # once it has flown there
    came_from: Square | None = None
    dock: AtSquare | None = None  # the base at that square
    trip: tuple[Stop, ...] = ()  # what is left of it, the next stop first
    jump_by_jump: bool = False  # how that is being taken
    map_seed: str = ""

    @property
    def key(self) -> int:
        """The id by which a scope or a button names the party."""
        return FIRST_PARTY if self.is_first else self.id

    @property
    def label(self) -> str:
        """What tells the party from the others on a map. A campaign's only party needs nothing."""
        return self.name if self.one_of_several else ""

    def __str__(self) -> str:
        return escape(self.label) or "the party"

    @property
    def place(self) -> Place | None:
        if self.ground or self.system is None:
            return self.ground
        return self.dock or (AtSquare(self.system, self.square) if self.square else AtSystem(self.system))

    @property
    def region(self) -> Region | None:
        return self.ground.region if self.ground else None

    def is_at(self, system: System) -> bool:
        """Say whether the party, or else its ship, is in that system."""
        return self.system is not None and self.system.id == system.id

    def is_in(self, region: Region) -> bool:
        return self.region is not None and self.region.id == region.id

    def is_on(self, region: Region) -> bool:
        """Say whether the party is in a region, or at the system whose world that is."""
        return self.is_in(region) or bool(region.system and self.is_at(region.system) and not self.ground)

    def square_on(self, navmap: NavMap) -> Square | None:
        """Where the party is on its system's map. Until it flies, it is at the jump point that it came by."""
        entries = (
            point.at for point in navmap.points if self.tunnel_id and point.tunnel_id == self.tunnel_id
        )
        return self.square or next(entries, None)

    def marked_on(self, navmap: NavMap, system: System) -> NavMap:
        """Make a system's map this party's, if it is there."""
        if not self.is_at(system):
            return navmap
        return replace(navmap, party=self.square_on(navmap), came_from=self.came_from, party_name=self.label)


def labelled(places: Iterable[tuple[Spot | None, Party]]) -> dict[Spot, str]:
    """The places of a map that have a party, each with the labels of those that are there."""
    labels: dict[Spot, list[str]] = {}
    for place, party in places:
        if place is not None:
            labels.setdefault(place, []).append(party.label)
    return {place: ", ".join(names) for place, names in labels.items()}


def with_parties(navmap: NavMap, system: System, everyone: Iterable[Party]) -> NavMap:
    """Mark on a system's map each party that is there."""
    here = ((party.square_on(navmap), party) for party in everyone if party.is_at(system))
    return replace(navmap, parties=labelled(here))
