"""A parsed roll. `str()` of any node is notation that parses back to that node."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.dice.games import Game

Value: TypeAlias = int | Fraction

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}


def _rounded(value: Value) -> int:
    """Round to the nearest whole number. A half goes away from zero."""
    return math.floor(value + Fraction(1, 2)) if value >= 0 else -_rounded(-value)


FUNCTIONS: dict[str, Callable[[Any], Value]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _rounded,
    "abs": abs,
}
COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_NAMED_DICE: dict[str, Sequence[int]] = {
    "d%": range(100),
    "dF": range(-1, 2),
    "DD": range(1, 7),
    "d66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
}


def faces_of(die: str) -> Sequence[int]:
    return _NAMED_DICE.get(die) or range(1, int(die[1:]) + 1)


class Selector(NamedTuple):
    sign: str
    number: int

    def matches(self, value: Value | float) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def __str__(self) -> str:
        return f"{self.sign.removeprefix('=')}{self.number}"


@dataclass(slots=True)
class Keep:
    kind: str  # kh, kl, dh or dl
    count: int

    def kept(self, size: int) -> slice:
        """Which of `size` dice stay, when they are sorted lowest first."""
        count = min(self.count, size)
        if self.kind in ("kh", "dl"):
            return slice(size - count if self.kind == "kh" else count, size)
        return slice(0, count if self.kind == "kl" else size - count)

    def __str__(self) -> str:
        return f"{self.kind}{self.count}"


@dataclass(slots=True)
class Again:
    """Throws more dice: `!` explodes, `!!` compounds, `r` repeats, `ro` once, `ra` once and adds."""

    kind: str
    selectors: tuple[Selector, ...]  # none means the highest face

    def matches(self, value: int, faces: Sequence[int]) -> bool:
        for sign, number in self.selectors:
            if COMPARISONS[sign](value, number):
                return True
        return not self.selectors and value == faces[-1]

    def __str__(self) -> str:
        return "".join(f"{self.kind}{selector}" for selector in self.selectors) or self.kind


@dataclass(slots=True)
class Clamp:
    kind: str  # mi or ma
    limit: int

    def apply(self, value: int) -> int:
        return max(value, self.limit) if self.kind == "mi" else min(value, self.limit)

    def __str__(self) -> str:
        return f"{self.kind}{self.limit}"


Modifier: TypeAlias = Keep | Again | Clamp


@dataclass(slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(slots=True)
class Pool:
    count: int
    die: str
    faces: Sequence[int]
    modifiers: list[Modifier]
    success: Selector | None = None
    failure: int | None = None  # each die of this or less takes one away

    @property
    def counts(self) -> bool:
        return self.success is not None or self.failure is not None

    def score(self, value: int) -> int:
        """What one kept die adds to the total."""
        if self.counts:
            hit = self.success is not None and self.success.matches(value)
            value = hit - (self.failure is not None and value <= self.failure)
        return 10 * value if self.die == "DD" else value

    def __str__(self) -> str:
        text = f"{self.count}{self.die}{''.join(map(str, self.modifiers))}"
        if self.success is not None:
            sign, number = self.success
            text += f"t{number}" if sign == ">=" else f"cs{sign}{number}"
        return text if self.failure is None else f"{text}f{self.failure}"


@dataclass(slots=True)
class Group:
    """Brackets around one value, or a set of several."""

    members: "list[Node]"
    keeps: list[Keep]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.members))}){''.join(map(str, self.keeps))}"


@dataclass(slots=True)
class Counted:
    """Dice whose number is thrown first: `(1d4)d6`. The pool's own count is 1, and means nothing."""

    count: Group
    pool: Pool

    def __str__(self) -> str:
        return f"{self.count}{str(self.pool)[1:]}"


@dataclass(slots=True)
class Function:
    name: str
    operand: "Node"

    def __str__(self) -> str:
        return f"{self.name}({self.operand})"


@dataclass(slots=True)
class Negative:
    operand: "Node"

    def __str__(self) -> str:
        return f"-{self.operand}"


@dataclass(slots=True)
class Labelled:
    operand: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.operand}[{self.label}]"


@dataclass(slots=True)
class Chain:
    """Operations of one rank, left to right. It is flat so that a long sum isn't a deep tree."""

    first: "Node"
    rest: "list[tuple[str, Node]]"

    def __str__(self) -> str:
        return str(self.first) + "".join([f"{sign}{operand}" for sign, operand in self.rest])


@dataclass(slots=True)
class Coordinates:
    def __str__(self) -> Literal["d%xd%"]:
        return "d%xd%"


Node: TypeAlias = (
    Number | Pool | Group | Counted | Function | Negative | Labelled | Chain | Coordinates | Game
)


def walk(node: Node) -> Iterator[Node]:
    """The node and all that are within it, from left to right."""
    yield node
    match node:
        case Group(members):
            within = members
        case Chain(first, rest):
            within = [first, *(operand for _, operand in rest)]
        case Counted(count, pool):
            within = [count, pool]
        case Function(_, operand) | Negative(operand) | Labelled(operand):
            within = [operand]
        case _:
            within = []
    for each in within:
        yield from walk(each)


@dataclass(slots=True)
class Roll:
    expression: Node
    target: Selector | None = None
    comment: str = ""
    repeats: int = 1
    around: tuple[str, str] | None = None  # the text before and after a roll that stands inside a sentence
    typed: str = field(default="", compare=False)  # in lower case, up to any comment that a `#` or `!` marks
    _echo: str = field(default="", init=False, repr=False, compare=False)

    @property
    def pools(self) -> list[Pool]:
        return [node for node in walk(self.expression) if isinstance(node, Pool)]

    @property
    def game(self) -> Game | None:
        """The game whose roll this is. That is always its first term."""
        first = self.expression
        while isinstance(first, Chain):
            first = first.first
        return first if isinstance(first, Game) else None

    @property
    def has_dice(self) -> bool:
        return bool(self.pools) or isinstance(self.expression, Coordinates) or self.game is not None

    @property
    def echo(self) -> str:
        """One throw of this roll, as it was understood."""
        if not self._echo:  # `cached_property` takes a lock, which costs more than this does
            target = f" {self.target.sign} {self.target.number}" if self.target else ""
            self._echo = str(self.expression) + target
        return self._echo

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        # Without a repeat in front, `5 # 3 apples` would read as one.
        if not repeats and self.comment and self.echo.isdigit():
            repeats = "1#"
        return repeats + self.echo + (f" # {self.comment}" if self.comment else "")


def written(rolls: Sequence[Roll]) -> str:
    """Text that parses back to these rolls, with no macro."""
    if rolls[0].around is None:
        return ";".join(map(str, rolls))
    return "".join(f"{roll.around[0]}[[{roll}]]{roll.around[1]}" for roll in rolls if roll.around)
