"""What a row can ask for besides a table or dice: a name, or a place."""

import itertools
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.dice.source import DiceSource
from bot.encounter import ship_names
from bot.plain import fold
from bot.starmap.names import new_name

Scenery = Literal["stars", "nav map", "ground", "anywhere"]

NO_WORDS = "no words"  # for a row that adds nothing to the one that called it
CALLS = ("random name", "ship name", "this place", "nearby place", "another place")

_COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_DAYS = ("a day's", "two days'", "three days'", "four days'")
# For each scenery: the words for a place that has no name, with the distances and the directions to put in them.
_GENERAL: dict[Scenery, tuple[str, Sequence[str], Sequence[str]]] = {
    "stars": (
        "a world {} to {}",
        ("one parsec", "two parsecs", "three parsecs", "four parsecs"),
        ("coreward", "rimward", "spinward", "trailing"),
    ),
    "nav map": (
        "a point {} km {}",
        ("200,000", "300,000", "400,000", "500,000"),
        ("sunward", "out-system", "above the plane", "below the plane"),
    ),
    "ground": ("a place {} walk to the {}", _DAYS, _COMPASS),
    "anywhere": ("a place {} travel to the {}", _DAYS, _COMPASS),
}


def for_several(call: str, count: int) -> list[str]:
    """The calls that give `count` different answers. `This place` and `Nearby place` would only repeat theirs."""
    calls = [call] * count
    match fold(call):
        case "this place":
            return calls[:1]
        case "nearby place":
            return calls[:1] + ["another place"] * (count - 1)
    return calls


class Named(NamedTuple):
    words: str
    system_id: int | None = None
    uninhabited: bool = False


@dataclass(frozen=True)
class Surroundings:
    """Where the party is and what is near it, as the players know them."""

    scenery: Scenery = "anywhere"
    here: Named | None = None
    near: Sequence[Named] = ()


class Calls:
    """Answers one command's calls for names and places. Its throws use up none of a user's `rolls`."""

    def __init__(self, look_around: Callable[[], Awaitable[Surroundings]]) -> None:
        self._look_around = look_around
        self._surroundings: Surroundings | None = None
        self._nearby: Named | None = None
        self._given: list[Named] = []
        self._scenery: Scenery | None = None
        self.system_ids: set[int] = set()  # of all the systems that were named

    def look_again(self) -> None:
        """Forget where the party was."""
        self._surroundings, self.system_ids = None, set()

    def next_result(self, scenery: Scenery | None = None) -> None:
        """Start a result. Its places in general words are of this `scenery`, or else of the party's."""
        self._nearby, self._given, self._scenery = None, [], scenery

    async def answer(self, call: str, dice: DiceSource) -> str | None:
        """The words for a call, or None if it is none of these."""
        if fold(call) == NO_WORDS:
            return ""
        match fold(call):
            case "random name":
                return new_name(dice.stream("names"), set())
            case "ship name":
                return ship_names.civil(dice.stream("names"))
            case "this place":
                return self._named((await self._around()).here or Named("this place"))
            case "nearby place":
                self._nearby = self._nearby or await self._another(dice.stream("places"))
                return self._named(self._nearby)
            case "another place":
                return self._named(await self._another(dice.stream("places")))
        return None

    def _named(self, place: Named) -> str:
        if place.system_id:
            self.system_ids.add(place.system_id)
        return place.words

    async def _around(self) -> Surroundings:
        self._surroundings = self._surroundings or await self._look_around()
        return self._surroundings

    async def _another(self, dice: DiceSource) -> Named:
        """Pick a place that this result hasn't had. When the known ones run out, it is in general words."""
        around = await self._around()
        words, distances, directions = _GENERAL[self._scenery or around.scenery]
        general = [Named(words.format(*way)) for way in itertools.product(distances, directions)]
        known = [place for place in around.near if place not in self._given]
        unknown = [place for place in general if place not in self._given]
        # Most rows that name a world speak of its people.
        inhabited = [place for place in known if not place.uninhabited]
        self._given.append(dice.pick(inhabited or known or unknown or general))
        return self._given[-1]
