"""All that differs between games. Every procedure stays available in each, and a typed option always wins."""

from dataclasses import dataclass
from typing import Literal

from bot.calendars.model import CalendarName

GameName = Literal["mixed", "traveller", "stellar-quest", "wing-commander", "hexcrawl"]
Scale = Literal["TL", "PL"]
# What the party's card can offer.
Offer = Literal["World", "System", "Nav map", "Sector map", "Encounter", "Weather", "Hyperspace"]


@dataclass(frozen=True)
class Attached:
    """A built-in table that a rolled setting comes with."""

    table: str
    on: str
    chance: str = "always"


@dataclass(frozen=True)
class Traits:
    title: str
    calendar: CalendarName = "days"
    in_space: bool = True
    main_worlds: bool = True  # whether its systems have UWPs
    tunnels: bool = True  # whether a new sector gets them
    density: Literal["rift", "normal"] = "normal"
    setting_size: Literal["sector", "quadrant", "traveller-subsector"] = "sector"  # for *Roll a setting*
    explored_within: int | None = None  # parsecs of that setting's start, where the rest of it is unexplored
    nav_maps: bool = True  # whether arriving rolls and shows one, or else the world's card
    by_jump_point: bool = False  # whether a trip flies across each system, and so can be ambushed
    technology: tuple[Scale, ...] = ("TL", "PL")
    initiative: str = "1d20"
    encounter_table: str = ""  # for a bare encounter, where there is no UWP to go by
    offers: tuple[Offer, ...] = ("Nav map", "World", "Encounter", "Weather", "Hyperspace")
    attached: tuple[Attached, ...] = ()

    @property
    def noun(self) -> str:
        """The word for what a sector holds in this game: "world" or "system"."""
        return "world" if self.main_worlds else "system"


_PORTS_OF_CALL = (
    Attached("Jobs", "arrival", "1 in 3"),
    Attached("Gossip", "arrival", "1 in 2"),
    Attached("Random encounters", "new-day", "1 in 3"),
)
_WORLD_OFFERS: tuple[Offer, ...] = ("World", "Sector map", "Encounter", "Weather")

GAMES: dict[GameName, Traits] = {
    "mixed": Traits("A mixture", setting_size="quadrant", attached=_PORTS_OF_CALL),
    "traveller": Traits(
        "Traveller",
        calendar="imperial",
        tunnels=False,
        setting_size="traveller-subsector",
        nav_maps=False,
        technology=("TL",),
        initiative="2D",
        offers=_WORLD_OFFERS,
        attached=_PORTS_OF_CALL,
    ),
    "stellar-quest": Traits(
        "Stellar Quest",
        tunnels=False,
        explored_within=2,
        nav_maps=False,
        technology=("PL", "TL"),
        initiative="2D",
        offers=_WORLD_OFFERS,
        attached=_PORTS_OF_CALL,
    ),
    "wing-commander": Traits(
        "Wing Commander",
        calendar="stardate",
        main_worlds=False,
        density="rift",  # one hex in six of 400
        by_jump_point=True,
        encounter_table="Ambushes",
        offers=("Nav map", "System", "Sector map", "Encounter"),
        attached=(
            Attached("Patrols", "arrival"),
            Attached("Patrols", "new-day"),
            Attached("Ambushes", "ambush"),
        ),
    ),
    "hexcrawl": Traits(
        "Hexcrawl",
        in_space=False,
        encounter_table="Wilderness meetings",
        offers=("Encounter", "Weather"),
        attached=(
            Attached("Wilderness meetings", "explore", "1 in 6"),
            Attached("Wilderness meetings", "new-day", "1 in 6"),
            Attached("Wilderness rumours", "new-day", "1 in 6"),
        ),
    ),
}
