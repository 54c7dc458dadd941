"""The random hyperspace terrain charts for Babylon 5 Wars, and how the terrain changes by turns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.dice.table import D3, D10, D20, D100, TWO_D6, TWO_D10, Table
from bot.errors import check_range
from bot.hexes import MAX_SIDE, Area, Hex, opposite
from bot.storage.payload import LeftOutIfEmpty

MIN_SIDE = 5
MAX_TURNS = 999
RIGHTWARD, LEFTWARD = "left to right", "right to left"
_AGAIN = "again"


def between(start: int, end: int) -> str:
    return f"direction {start} to direction {end}"


RAPID = Table(D20, {(1, 4): "none", (5, 20): "present"})
RAPID_DIRECTION = Table.of(
    D10,
    *(between(*ends) for ends in ((1, 4), (4, 1), (2, 5), (5, 2), (3, 6), (6, 3))),
    *(RIGHTWARD, LEFTWARD, _AGAIN, _AGAIN),
)
RAPID_STRENGTH = Table(
    D20,
    {
        (1, 3): 1,
        (4, 6): 2,
        (7, 9): 3,
        (10, 11): 4,
        (12, 13): 5,
        (14, 15): 6,
        (16, 17): 7,
        18: 8,
        19: 9,
        20: 10,
    },
)
WAVEFORMS = Table(D20, {(1, 10): "0", (11, 18): "1", 19: "2", 20: "D3"})
WAVEFORM_ORIENTATION = Table(
    D10,
    {
        (1, 2): between(1, 4),
        (3, 4): between(2, 5),
        (5, 6): between(3, 6),
        7: RIGHTWARD,
        8: LEFTWARD,
        (9, 10): _AGAIN,
    },
)
_EXTENT_DICE = {9: TWO_D10, 10: TWO_D6}  # by the first throw of the orientation
WHIRLPOOLS = Table(D20, {(1, 15): 0, (16, 19): 1, 20: 2})
WHIRLPOOL_ORIENTATION = Table(D10, {(1, 4): "clockwise", (5, 8): "counterclockwise", (9, 10): _AGAIN})


@dataclass(frozen=True)
class Rapid:
    """One throw of the rapid chart. A strength of 0 is no rapid."""

    first_turn: int
    direction: str = ""
    strength: int = 0
    last_turn: int | None = None


CALM = (Rapid(1),)  # the rapids of a battle that has none on any turn


@dataclass(frozen=True)
class Waveform:
    orientation: str
    origin: Hex
    extent: int | None

    def hexes(self, area: Area) -> list[Hex]:
        """The hexes that the waveform covers, from one end to the other in the order of its orientation."""

        def run(step: Callable[[Hex], Hex]) -> list[Hex]:
            found = [self.origin]
            while area.holds(step(found[-1])) and (self.extent is None or len(found) <= self.extent):
                found.append(step(found[-1]))
            return found

        if self.orientation in (RIGHTWARD, LEFTWARD):
            way = 1 if self.orientation == RIGHTWARD else -1
            back = run(lambda at: Hex(at.column - way, at.row))
            onward = run(lambda at: Hex(at.column + way, at.row))
        else:
            end = int(self.orientation[-1])
            back = run(lambda at: at.step(opposite(end)))
            onward = run(lambda at: at.step(end))
        return back[::-1] + onward[1:]


@dataclass(frozen=True)
class Whirlpools:
    hexes: tuple[Hex, ...] = ()
    rotation: str = ""
    last_turn: int | None = None
    switches: bool = False  # after its last turn; otherwise it dissipates

    def on(self, turn: int) -> "Whirlpools":
        if self.last_turn is None or turn <= self.last_turn:
            return self
        if self.switches:
            return Whirlpools(self.hexes, "counterclockwise" if self.rotation == "clockwise" else "clockwise")
        return Whirlpools()


@dataclass(frozen=True)
class Marker:
    """A ship, or anything else that a scenario places. It stays where its players put it."""

    name: str
    hex: Hex
    facing: int | None = None
    text: str = ""


@dataclass(frozen=True)
class Battle:
    width: int
    height: int
    rapids: tuple[Rapid, ...]  # every one thrown so far, so that a turn played again is the same
    waveforms: tuple[Waveform, ...]
    whirlpools: Whirlpools
    turn: int = 1
    more_whirlpools: LeftOutIfEmpty[tuple[Whirlpools, ...]] = ()  # a scenario's, which turn or end otherwise
    markers: LeftOutIfEmpty[tuple[Marker, ...]] = ()

    @property
    def area(self) -> Area:
        return Area.sized(self.width, self.height)

    def rapid_on(self, turn: int) -> Rapid:
        return next(rapid for rapid in reversed(self.rapids) if rapid.first_turn <= turn)

    @property
    def rapid(self) -> Rapid:
        return self.rapid_on(self.turn)

    @property
    def whirlpool_groups(self) -> tuple[Whirlpools, ...]:
        return self.whirlpools, *self.more_whirlpools

    @property
    def whirlpools_now(self) -> list[Whirlpools]:
        return [now for group in self.whirlpool_groups if (now := group.on(self.turn)).hexes]

    @property
    def whirlpool_hexes(self) -> list[Hex]:
        """The hexes that have a whirlpool on this turn."""
        return [place for group in self.whirlpools_now for place in group.hexes]


def _orientation(dice: DiceSource, table: Table[str], purpose: str) -> tuple[str, int]:
    """Throw on an orientation table, and throw any 9 or 10 again. Gives the result and the first throw."""
    first = dice.throw(table.dice, purpose)
    result = table[first]
    dice.note(result)
    while result == _AGAIN:
        result = dice.look_up(table, f"{purpose} again")
    return result, first


def _coordinate(dice: DiceSource, most: int, purpose: str) -> int:
    while (throw := dice.throw(D100, purpose)) > most:
        dice.note("off the map")
    return throw


def _origin(dice: DiceSource, width: int, height: int, what: str) -> Hex:
    return Hex(_coordinate(dice, width, f"{what} column"), _coordinate(dice, height, f"{what} row"))


def _rapid(dice: DiceSource, turn: int) -> Rapid:
    when = f"turn {turn} rapid"
    if dice.look_up(RAPID, when) == "none":
        return Rapid(turn)
    direction, first = _orientation(dice, RAPID_DIRECTION, f"{when} direction")
    turns = dice.throw(D3, f"{when} turns") if first == 9 else 1
    strength = dice.look_up(RAPID_STRENGTH, f"{when} strength")
    return Rapid(turn, direction, strength, turn + turns - 1 if first >= 9 else None)


def _waveforms(dice: DiceSource, width: int, height: int) -> tuple[Waveform, ...]:
    printed = dice.look_up(WAVEFORMS, "waveforms")
    count = dice.throw(D3, "number of waveforms") if printed == "D3" else int(printed)
    waveforms = []
    for number in range(1, count + 1):
        what = f"waveform {number}"
        orientation, first = _orientation(dice, WAVEFORM_ORIENTATION, f"{what} orientation")
        extent = dice.throw(_EXTENT_DICE[first], f"{what} extent") if first in _EXTENT_DICE else None
        waveforms.append(Waveform(orientation, _origin(dice, width, height, what), extent))
    return tuple(waveforms)


def _whirlpools(dice: DiceSource, width: int, height: int) -> Whirlpools:
    count = dice.look_up(WHIRLPOOLS, "whirlpools")
    if not count:
        return Whirlpools()
    rotation, first = _orientation(dice, WHIRLPOOL_ORIENTATION, "whirlpool orientation")
    last_turn = dice.throw(D3, "whirlpool turns") if first >= 9 else None
    hexes: list[Hex] = []
    while len(hexes) < count:
        origin = _origin(dice, width, height, f"whirlpool {len(hexes) + 1}")
        if origin in hexes:
            dice.note("hex taken")
        else:
            hexes.append(origin)
    return Whirlpools(tuple(hexes), rotation, last_turn, switches=first == 9)


def blank_battle(width: int, height: int) -> Battle:
    check_range("`width`", width, MIN_SIDE, MAX_SIDE)
    check_range("`height`", height, MIN_SIDE, MAX_SIDE)
    return Battle(width, height, CALM, (), Whirlpools())


def roll_battle(dice: DiceSource, width: int, height: int) -> Battle:
    """Throw the rapid, the waveforms and the whirlpools for turn 1."""
    return replace(
        blank_battle(width, height),
        rapids=(_rapid(dice, 1),),
        waveforms=_waveforms(dice, width, height),
        whirlpools=_whirlpools(dice, width, height),
    )


def go_to_turn(dice: DiceSource, battle: Battle, turn: int) -> Battle:
    """The battle on another turn. A rapid is thrown only the first time that its turn comes."""
    check_range("The turn", turn, 1, MAX_TURNS)
    rapids = list(battle.rapids)
    while (ended := rapids[-1].last_turn) and ended < turn:
        rapids.append(_rapid(dice, ended + 1))
    return replace(battle, turn=turn, rapids=tuple(rapids))
