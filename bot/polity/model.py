"""A polity, and which one an allegiance code belongs to."""

import math
import re
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.drawing.palette import legible
from bot.errors import UserError
from bot.plain import escape, fold, listed, quote

MAX_POLITIES = 1_000
MAX_CODES = 40  # for one polity
# For one sector:
MAX_BORDERS, MAX_CLAIMS, MAX_LANES, MAX_LABELS = 500, 1_000, 3_000, 500
MAX_LANE_LENGTH = 400  # parsecs

COLOURS = {
    "red": "#e5484d",
    "blue": "#4c7dff",
    "yellow": "#e8d44d",
    "purple": "#b36bff",
    "cyan": "#4fd6e8",
    "orange": "#ff9440",
    "pink": "#ff7ac2",
    "lime": "#b4e34d",
    "white": "#dfe5f2",
    "brown": "#b5835a",
    "green": "#3fae5a",
    "grey": "#8a93a8",
}
# Traveller's great powers, whose files take their names for granted. A four-letter code starts with these two.
_POWERS = {
    "Im": ("Third Imperium", "red"),
    "Zh": ("Zhodani Consulate", "blue"),
    "As": ("Aslan Hierate", "yellow"),
    "So": ("Solomani Confederation", "orange"),
    "Hv": ("Hive Federation", "purple"),
    "Kk": ("Two Thousand Worlds", "green"),
    "Da": ("Darrian Confederation", "white"),
    "Sw": ("Sword Worlds Confederation", "cyan"),
}
# For those that have none. Green is the routes', grey is nobody's, and white is drawn as grey.
_PALETTE = (
    *(colour for name, colour in COLOURS.items() if name not in ("green", "grey", "white")),
    *("#1fa596", "#e03fe0", "#a9b8ff", "#8f9a2e", "#8ff0c0"),
)
_ALIKE, _DISTINCT = 45, 80  # between two colours, as points of red, green and blue
_REST_OF_A_CODE = r"(?:\S{,2}|[A-Z0-9]\S*)"  # NaHu, but not Nation of Eve
_NON_ALIGNED = re.compile(rf"Na{_REST_OF_A_CODE}|(?i:none|independent|non-? ?aligned|unaligned)")
_CLIENT_OR_UNKNOWN = re.compile(rf"Cs{_REST_OF_A_CODE}|[-?X ]*|(?i:n/a|unknown)")
_CODE = re.compile(r"[^\W_][\w+-]{0,7}")


@dataclass(frozen=True)
class Polity:
    """A power that holds worlds. One with no id is known only from the codes of its worlds."""

    name: str
    codes: tuple[str, ...] = ()
    colour: str = ""
    capital_id: int | None = None
    id: int = 0
    colour_gives_way: bool = False  # to a neighbour's, as no GM chose it

    @property
    def key(self) -> str:
        return fold(self.name)

    def __str__(self) -> str:
        return escape(self.name)


def is_non_aligned(code: str) -> bool:
    return bool(_NON_ALIGNED.fullmatch(code))


def has_polity(code: str) -> bool:
    return not (is_non_aligned(code) or _CLIENT_OR_UNKNOWN.fullmatch(code))


def power_of(code: str) -> str:
    """The name of the great power that a code belongs to, if it does: `ImDd`, but not `Imps`."""
    is_formed = len(code) == 2 or (len(code) == 4 and not code[2].islower())
    return _POWERS[code[:2]][0] if is_formed and code[:2] in _POWERS else ""


class Polities:
    """A campaign's saved polities, and those that its worlds' codes imply."""

    def __init__(self, saved: Iterable[Polity]) -> None:
        self.saved = {polity.key: polity for polity in saved}
        self._by_code = {code: polity for polity in self.saved.values() for code in polity.codes}

    def of(self, code: str) -> Polity | None:
        """The polity of an allegiance code, saved or not. A non-aligned world or a client has none."""
        if code in self._by_code or not has_polity(code):
            return self._by_code.get(code)
        if not (name := power_of(code)):
            # A spreadsheet may have the name itself.
            return self.saved.get(fold(code)) or Polity(code, (code,) if is_code(code) else ())
        return self._by_code.get(code[:2]) or self.saved.get(fold(name)) or Polity(name, (code[:2],))

    def among(self, codes: Iterable[str]) -> dict[str, Polity]:
        """The polities of these codes, by folded name."""
        return {polity.key: polity for polity in map(self.of, codes) if polity}

    def spelled_out(self, code: str) -> str:
        if polity := self.of(code):
            return polity.name
        if code.startswith("Cs"):
            patron = self.of(code[2:]) if power_of(code[2:]) else None
            return f"Client state of the {patron.name}" if patron else "Client state"
        return "Non-aligned" if is_non_aligned(code) else ""


@lru_cache(maxsize=4096)
def _colour_distance(colour: str, other: str) -> float:
    """The distance between two colours, as they are drawn."""
    return math.dist(bytes.fromhex(legible(colour)[1:]), bytes.fromhex(legible(other)[1:]))


def coloured(polities: Sequence[Polity]) -> list[Polity]:
    """The polities, each with a colour.

    One that has none gets the first that is distinct, from a start that its name gives.
    """
    usual = {fold(name): COLOURS[colour] for name, colour in _POWERS.values()}
    chosen = {polity.key: polity.colour or usual.get(polity.key, "") for polity in polities}
    clashes = dict.fromkeys(_PALETTE, 0.0)

    def take(colour: str) -> None:
        for each in _PALETTE:
            clashes[each] += max(0, _DISTINCT - _colour_distance(each, colour)) ** 2

    for colour in filter(None, chosen.values()):
        take(colour)
    for key in sorted(key for key, colour in chosen.items() if not colour):
        first = zlib.crc32(key.encode()) % len(_PALETTE)
        chosen[key] = min(_PALETTE[first:] + _PALETTE[:first], key=clashes.__getitem__)
        take(chosen[key])
    return [
        replace(
            polity, colour=chosen[polity.key], colour_gives_way=polity.colour_gives_way or not polity.colour
        )
        for polity in polities
    ]


def told_apart(polities: Sequence[Polity], neighbours: Mapping[int, Collection[int]]) -> list[str]:
    """Each polity's colour, changed where it is like a neighbour's. `neighbours` is by index, the largest polity first."""
    colours = [polity.colour for polity in polities]
    settled = {index for index, polity in enumerate(polities) if not polity.colour_gives_way}
    for index in (each for each in neighbours if each not in settled):
        if any(
            _colour_distance(colours[index], colours[each]) < _ALIKE
            for each in neighbours[index]
            if each in settled
        ):
            around = [colours[each] for each in neighbours[index]]
            colours[index] = max(
                _PALETTE, key=lambda colour: min(_colour_distance(colour, each) for each in around)
            )
        settled.add(index)
    return colours


def parse_colour(typed: str) -> str:
    name = fold(typed).replace("gray", "grey")
    if found := re.fullmatch(r"#?([0-9a-f]{6})", name):
        return f"#{found[1]}"
    if name not in COLOURS:
        raise UserError(
            f"{quote(typed)} is not a colour. Use {listed([*COLOURS, 'a code like `#ff8800`'], 'or')}."
        )
    return COLOURS[name]


def is_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def parse_codes(typed: str) -> tuple[str, ...]:
    codes = tuple(dict.fromkeys(typed.replace(",", " ").split()))
    if not 1 <= len(codes) <= MAX_CODES or not all(is_code(code) and has_polity(code) for code in codes):
        raise UserError(
            f"{quote(typed)} is not a polity's code. Use up to 8 letters and digits, like `Tc`. "
            "One that starts with `Na` or `Cs` means that a world is non-aligned, or a client."
        )
    return codes


def new_code(name: str, taken: Iterable[str]) -> str:
    """An unused code for a polity: two letters of its name, as Traveller Map asks of codes that aren't its own."""
    letters, used = re.sub("[^a-z]", "", fold(name)) or "p", set(taken)
    codes = (f"{letters[0].upper()}{second}" for second in [*letters[1:], *range(1, MAX_POLITIES + 10)])
    return next(code for code in codes if code not in used and has_polity(code) and not power_of(code))
