"""Makes someone of a ship that is met. All of it is Navcomp's own, and changes none of the source's throws."""

from dataclasses import dataclass

from bot.dice.source import DiceSource
from bot.encounter import errands, ship_names
from bot.encounter.errands import Role
from bot.encounter.rules import IN_DISTRESS, Meeting
from bot.starmap.model import System

_KINDS: dict[Role, tuple[str, ...]] = {
    "trader": ("Frontier trader", "Merchant freighter", "Merchant trader"),
    "liner": ("Merchant liner",),
    "miner": ("Asteroid miner",),
    "courier": ("Courier",),
    "scientist": ("Research vessel", "Survey vessel"),
    "yacht": ("Yacht",),
    "oddity": ("Unusual ship",),
    "navy": ("Corvette", "Destroyer", "Patrol frigate", "Dreadnought", "Heavy cruiser", "Light cruiser"),
    "guard": ("System defense boat", "System monitor", "Fighter"),
    "boat": ("Cutter", "Launch or life boat", "Pinnace", "Ship's boat", "Shuttle"),
    "distress": (IN_DISTRESS,),
}
_ROLES = {kind: role for role, kinds in _KINDS.items() for kind in kinds}
_WARSHIPS = ("navy", "guard")
# The kinds that a ship in distress may be.
_STRICKEN = (*_KINDS["trader"], "Merchant liner", "Courier", "Research vessel", "Yacht")


@dataclass(frozen=True)
class Setting:
    """Where a ship is met."""

    system: System
    held_by: str = ""  # a polity's name
    belt: bool = False


@dataclass(frozen=True)
class Ship:
    kind: str  # as it seems
    name: str
    errand: str
    flag: str  # whom a warship serves
    temper: str  # this and `wants` are the GM's
    wants: str


def _flag(setting: Setting) -> str:
    """Say whom a warship serves: the world's polity, or else the world. A small or backward one has none of its own."""
    uwp, name = setting.system.world.profile, setting.system.name
    if setting.held_by:
        return f"under {setting.held_by.removeprefix('The ')} colours"
    if not uwp.population:
        return "under foreign colours"
    if uwp.population < 5:
        return f"sent to protect {name or 'the locals'}"
    if (uwp.tech_level or 0) < 5:
        return f"in the pay of {name or 'the locals'}"
    return f"under {name or 'local'} colours"


def _name(dice: DiceSource, kind: str, role: Role) -> str:
    if role == "boat" or kind == "Fighter":
        return ship_names.call_sign(dice)
    if role in _WARSHIPS:
        return ship_names.naval(dice)
    return ship_names.alien(dice) if role == "alien" else ship_names.civil(dice)


def _errand(dice: DiceSource, role: Role, setting: Setting) -> str:
    features = errands.features(setting.system.world, belt=setting.belt)
    fitting = [errand for feature in features for errand in errands.ERRANDS[role].get(feature, ())]
    if "red" in features and role in _WARSHIPS:
        fitting = errands.ERRANDS[role]["red"] * len(fitting) + fitting  # half of them keep the interdiction
    return dice.pick(fitting).format(
        cargo=dice.pick(errands.CARGOES),
        few=dice.pick(("two", "three", "four", "five")),
        some=dice.pick(range(11, 25)),
        nth=dice.pick(("first", "second", "third")),
    )


def ship_of(dice: DiceSource, meeting: Meeting, setting: Setting) -> Ship:
    """Make up the ship of a meeting. All that players get follows from what it seems, and is drawn first."""
    # A trip that pauses takes its seed up again, and typed dice repeat. So the stream is named for where and when.
    own = dice.stream(f"ship {setting.system.name} {setting.system.world.uwp} {dice.drawn}")
    role = "alien" if meeting.seems.startswith("Alien") else _ROLES[meeting.seems]
    kind = own.pick(_STRICKEN) if role == "distress" else meeting.seems
    name, errand = _name(own, kind, role), _errand(own, role, setting)
    flag = _flag(setting) if role in _WARSHIPS else ""
    if wants := errands.HOSTILE_WANTS.get(meeting.contact):
        return Ship(kind, name, errand, flag, own.pick(errands.HOSTILE_TEMPERS), own.pick(wants))
    tempers = errands.DISTRESSED_TEMPERS if role == "distress" else errands.TEMPERS
    return Ship(kind, name, errand, flag, own.pick(tempers), own.pick(errands.WANTS[role]))
