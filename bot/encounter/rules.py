"""White Dwarf's encounter numbers, and what is met from the Cepheus Engine SRD."""

from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction

from bot.dice.source import DiceSource
from bot.dice.table import D6, TWO_D6, Table
from bot.errors import UserError
from bot.plain import listed
from bot.world.model import World

NOTHING, NON_STARSHIP, STARSHIP = "No encounter", "Non-starship", "Starship"
STARPORT_FACTOR = {"A": 11, "B": 8, "C": 5, "D": 3, "E": 1, "X": 0}
ZONE_MODIFIER = {"green": 0, "amber": 1, "red": 4}

TYPE = Table.of(
    TWO_D6,
    "Alien vessel",
    "Derelict",
    "Space habitat",
    "Astrogation",
    "Space junk",
    "Merchant vessel",
    "Personal vessel",
    "Hostile vessel",
    "Military vessel",
    "Spacecraft",
    "Referee's choice",
)
_STARSHIPS = {
    "Alien vessel": Table.of(
        D6,
        "Alien courier",
        "Alien frontier trader",
        "Alien merchant freighter",
        "Alien military vessel",
        "Alien raider",
        "Alien research vessel",
    ),
    "Merchant vessel": Table(
        D6,
        {(1, 2): "Frontier trader", 3: "Merchant freighter", 4: "Merchant liner", (5, 6): "Merchant trader"},
    ),
    "Personal vessel": Table.of(
        D6, "Asteroid miner", "Courier", "Research vessel", "Survey vessel", "Unusual ship", "Yacht"
    ),
    "Hostile vessel": Table.of(
        D6,
        "Captured merchant vessel",
        "Captured military vessel",
        "Enemy military vessel",
        "Raider",
        "Ship in distress (false)",
        "Ship in distress (true)",
    ),
    "Military vessel": Table.of(
        D6, "Corvette", "Destroyer", "Patrol frigate", "System defense boat", "System monitor", "Warship"
    ),
}
_SPACECRAFT = Table.of(D6, "Cutter", "Launch or life boat", "Fighter", "Pinnace", "Ship's boat", "Shuttle")
KINDS = _STARSHIPS | {
    "Spacecraft": _SPACECRAFT,
    "Space habitat": Table.of(
        D6,
        "Medical facility",
        "Military facility",
        "Orbital factory",
        "Orbital habitat",
        "Refueling station or spaceport",
        "Research facility",
    ),
    "Space junk": Table.of(
        D6,
        "Astrogational buoy or beacon",
        "Communications satellite",
        "Debris from collision or attack",
        "Defense satellite",
        "Jettisoned cargo pod",
        "Lost or abandoned equipment or garbage",
    ),
    "Derelict": Table.of(
        D6,
        "Derelict escape pod or life boat",
        "Derelict merchant vessel",
        "Derelict military vessel",
        "Derelict personal vessel",
        "Derelict research vessel",
        "Derelict space habitat",
    ),
    "Astrogation": Table.of(
        D6,
        "Asteroid (inhabited)",
        "Asteroid (uninhabited)",
        "Comet",
        "Interplanetary dust cloud",
        "Micrometeorite storm",
        "Solar flares",
    ),
}
WARSHIP = Table(D6, {1: "Dreadnought", (2, 3): "Heavy cruiser", (4, 6): "Light cruiser"})

# Ours: a non-starship is a craft with no jump drive.
_CRAFT = Table(TWO_D6, {(2, 9): "Spacecraft", (10, 12): "System defence"})
_NON_STARSHIPS = {
    "Spacecraft": _SPACECRAFT,
    "System defence": Table(D6, {(1, 5): "System defense boat", 6: "System monitor"}),
}
_NO_JUMP_DRIVE = ("System defense boat", "System monitor")
# Ours: each passes for any honest ship of a kind, so that no name gives it away.
_PASSES_FOR = {
    "Captured merchant vessel": "Merchant vessel",
    "Captured military vessel": "Military vessel",
    "Enemy military vessel": "Military vessel",
    "Raider": "Merchant vessel",
    "Alien raider": "Alien vessel",
}
IN_DISTRESS = "Ship in distress"


@dataclass(frozen=True)
class Traffic:
    starship: int
    non_starship: int
    working: tuple[str, ...] = ()  # how the two numbers came about

    def result(self, throw: int) -> str:
        if throw < self.starship:
            return NOTHING
        return NON_STARSHIP if throw <= self.non_starship else STARSHIP

    @property
    def any_at_all(self) -> bool:
        return self.starship <= 12

    def bands(self) -> list[tuple[str, list[int], Fraction]]:
        """Each result that can come up, with its throws and its chance."""
        bands = []
        for result in (NOTHING, NON_STARSHIP, STARSHIP):
            if throws := [throw for throw in TWO_D6.totals if self.result(throw) == result]:
                bands.append((result, throws, Fraction(sum(6 - abs(throw - 7) for throw in throws), 36)))
        return bands


@dataclass(frozen=True)
class Meeting:
    leg: str
    result: str
    contact: str = ""  # what it is in truth
    seems: str = ""  # what the players take it for


def missing_facts(world: World) -> list[str]:
    """What an encounter needs to know of a world, and its UWP doesn't give."""
    uwp = world.profile
    known = {
        "starport": uwp.starport in STARPORT_FACTOR,
        "population": uwp.population is not None,
        "tech level": uwp.tech_level is not None,
    }
    return [fact for fact, is_known in known.items() if not is_known]


def traffic(world: World, belt: bool | None = None) -> Traffic:
    """Work out a world's starship and non-starship numbers. `belt` overrides what the world says of its belts."""
    if missing := missing_facts(world):
        raise UserError(
            f"An encounter needs the world's {listed(missing)}, which its UWP doesn't give. "
            "Type a UWP that does, like `A788899-A`, or have a GM set one with `/system edit uwp`."
        )
    uwp = world.profile
    factors = STARPORT_FACTOR[uwp.starport or ""], uwp.population or 0, uwp.tech_level or 0
    in_belt, total = uwp.size == 0, sum(factors)
    has_belt = in_belt or (bool(world.belts) if belt is None else belt)
    starship, starship_steps = _modified(
        14 - total // 3,
        {
            f"{world.zone} zone": ZONE_MODIFIER[world.zone],
            "scout base": -world.scout,
            "naval base": -world.naval,
        },
    )
    non_starship, other_steps = _modified(
        (12 - starship) // 2,
        {"rich world": world.rich, "belt": has_belt, "main world in a belt": 2 * in_belt},
    )
    first = "starport {} + population {} + tech level {}".format(*factors)
    working = (
        f"Starship number {starship}: {first} = {total}; {total} / 3 = {total // 3}; 14 - {total // 3}{starship_steps}",
        f"Non-starship number {non_starship}: 12 - {starship} = {12 - starship}; {12 - starship} / 2{other_steps}",
    )
    return Traffic(starship, non_starship, working)


def _modified(number: int, modifiers: dict[str, int]) -> tuple[int, str]:
    """Add the modifiers to a number. Gives the result, and the working from its first equals sign on."""
    steps = f" = {number}"
    for name, modifier in modifiers.items():
        if modifier:
            sign = "+" if modifier > 0 else "-"
            steps += f"; {number} {sign} {abs(modifier)} = {number + modifier} ({name})"
            number += modifier
    return number, steps


def _starship(dice: DiceSource, kind: str, leg: str, but_not: Container[str] = ()) -> str:
    """Throw a starship of a kind, and throw again for one that can't jump."""
    purpose = f"{leg}, {kind.lower()}"
    while (ship := dice.look_up(_STARSHIPS[kind], purpose)) in _NO_JUMP_DRIVE or ship in but_not:
        dice.note("again")
    return dice.look_up(WARSHIP, f"{leg}, warship") if ship == "Warship" else ship


def _contact(dice: DiceSource, leg: str, result: str) -> str:
    if result == NON_STARSHIP:
        kind = dice.look_up(_CRAFT, f"{leg}, type")
        return dice.look_up(_NON_STARSHIPS[kind], f"{leg}, {kind.lower()}")
    while (kind := dice.look_up(TYPE, f"{leg}, type")) not in _STARSHIPS:
        dice.note("again")
    return _starship(dice, kind, leg)


def meet(dice: DiceSource, leg: str, result: str) -> Meeting:
    """Throw what is met, once the check has given its result."""
    contact = "" if result == NOTHING else _contact(dice, leg, result)
    if contact in _PASSES_FOR:
        seems = _starship(dice.ours, _PASSES_FOR[contact], f"{leg}, disguise", but_not=_PASSES_FOR)
    else:
        seems = IN_DISTRESS if contact.startswith(IN_DISTRESS) else contact
    return Meeting(leg, result, contact, seems)


def roll_encounters(dice: DiceSource, numbers: Traffic, legs: list[str]) -> list[Meeting]:
    """Roll an encounter for each leg: every leg's 2D first, and then what is met."""
    throws = []
    for leg in legs:
        throws.append(dice.throw(TWO_D6, leg))
        dice.note(numbers.result(throws[-1]))
    return [meet(dice, leg, numbers.result(throw)) for leg, throw in zip(legs, throws, strict=True)]
