"""A nav map as the lines of a form, and back: `11 96x87 Mining Base: Achilles, Bar, asteroids`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.navmap.choices import IN_SYSTEM, SQUARE, TYPES, UNPAIRED, Choice, Chooser, find_type, type_of
from bot.navmap.model import AmbushState, Point, by_number, marks
from bot.navmap.rules import place
from bot.plain import fold, one_line, quote

_EXAMPLE = "`40x12 Mining Base: Achilles, Bar, asteroids`"

_MARK = re.compile(
    r"""
    (?i: nav\ * )?
    (?P<mark> [0-9]{1,4} (?!\ *[xX×,]\ *[0-9])                  # Nav 11, but not the start of a square
      | (?P<letter>[A-Z]) (?P=letter)* (?=\ +[0-9]) )           # A, or AA
    \b [ .:)]*
    """,
    re.VERBOSE,
)
_PART = re.compile(r'(?:"[^"]*"|[^,;|·])+')  # a name with a comma is in quotation marks
_JUMP_TO = re.compile(r"(?i)jump to (?P<to>\"[^\"]*\"|[^:]+):?(?P<name>.*)")
_FLAGS = {
    "asteroids": "asteroids",
    "asteroid": "asteroids",
    "asteroid field": "asteroids",
    "hidden": "hidden",
    "sprung": "sprung",
}


def _quoted(name: str) -> str:
    return f'"{name}"' if re.search("[,;|·:]", name) else name


def _line(point: Point, mark: str) -> str:
    what = f"Jump to {_quoted(point.leads_to)}" if point.leads_to else type_of(point)
    named = f"{what}: {_quoted(point.name)}" if point.name else what
    flags = [flag for flag in ("asteroids", "hidden", "sprung") if getattr(point, flag)]
    return ", ".join([f"{mark} {point.square} {named}", *point.facilities, *flags])


def _marked(points: Sequence[Point]) -> dict[str, Point]:
    """The points by their marks, in the order of their lines. The two ends of an in-system jump come together."""
    ordered = by_number(points)
    marked = list(zip(marks(ordered), ordered, strict=True))

    def position(point: Point) -> int:
        """Where a point is in the order or, for an end of an in-system jump, where the first end is."""
        return next(
            n for n, each in enumerate(ordered) if each == point or (point.pair and each.pair == point.pair)
        )

    return dict(sorted(marked, key=lambda each: position(each[1])))


def written(points: Sequence[Point]) -> str:
    return "\n".join(_line(point, mark) for mark, point in _marked(points).items())


def _type_and_name(parts: list[str]) -> tuple[str, str, list[str]]:
    """Read a point's type and name from a line's parts, and give them with the parts that are left.

    It takes `Mining Base: Achilles`, `Mining Base Achilles` or `Achilles, Mining Base`.
    """
    by_key = {fold(each): each for each in TYPES}
    first, *rest = parts
    if fold(first.partition(":")[0]) not in by_key and rest and fold(rest[0]) in by_key:
        return by_key[fold(rest[0])], first, rest[1:]
    if ":" not in first and (starts := [key for key in by_key if f"{fold(first)} ".startswith(f"{key} ")]):
        key = max(starts, key=len)
        return by_key[key], first[len(key) :], rest
    typed, _, name = first.partition(":")
    return find_type(typed), name, rest


class _Reader:
    def __init__(self, points: Sequence[Point], chooser: Chooser) -> None:
        self._marked, self._chooser = _marked(points), chooser
        self._unchanged = {_line(point, mark): point for mark, point in self._marked.items()}
        self._tunnels = [point for point in self._marked.values() if point.tunnel_id]

    def _tunnel(self, typed: str, marked: Point | None) -> Point:
        for point in sorted(self._tunnels, key=lambda point: point != marked):  # two may lead to one name
            if fold(point.leads_to) == fold(typed.strip(' "')):
                return point
        raise UserError(
            f"No tunnel leads to {quote(typed)}. Add it with `/system link`, or write `Uncharted jump`."
        )

    def point(self, line: str) -> Point:
        """Read one line as a point. One that is new and has no square yet is at -1, -1."""
        if line in self._unchanged:
            return self._unchanged[line]
        found = _MARK.match(line) if not line.lower().startswith("nav point") else None
        mark, rest = (found["mark"].lstrip("0"), line[found.end() :]) if found else ("", line)
        if square := SQUARE.match(rest) or re.search(r"\b[0-9]+[x×][0-9]+\b", rest):
            rest = rest.replace(square[0], "", 1)
        parts = [part.strip() for part in _PART.findall(rest) if part.strip()]
        if not parts:
            raise UserError(f"It says no type of point. Write a line like {_EXAMPLE}.")
        old = self._marked.get(mark)
        if jump := _JUMP_TO.fullmatch(parts[0]):
            old = self._tunnel(jump["to"], old)
            chosen, name, others = None, jump["name"], parts[1:]
        else:
            chosen, name, others = _type_and_name(parts)
            old = None if old and old.tunnel_id else old
        if chosen == IN_SYSTEM and fold(name).startswith("to "):
            raise UserError(
                "The ends of in-system jumps are paired in the order of their lines. Leave `to` out."
            )
        flags = {_FLAGS[fold(part)] for part in others if fold(part) in _FLAGS}
        point = self._chooser.retyped(old or Point("nav", -1, -1), chosen) if chosen else old
        assert point
        is_new_ambush = point.kind == "ambush" and not (old and old.kind == "ambush")
        facilities = ",".join(part for part in others if fold(part) not in _FLAGS)
        choice = Choice(
            place=square[0] if square else None,
            name=name.strip(' "') or (None if point.kind == "base" else "-"),
            asteroids="asteroids" in flags,
            facilities=facilities if facilities or point.can_have_facilities else None,
            hidden="hidden" in flags or is_new_ambush,
        )
        point = self._chooser.applied(point, choice)
        if point.kind == "ambush" and ("sprung" in flags or point.sprung):
            waiting: AmbushState = "" if point.hidden else "armed"
            point = replace(point, ambush_state="sprung" if "sprung" in flags else waiting)
        return replace(point, number=int(mark)) if mark.isdigit() and not point.hidden else point


def _pair_jump_ends(lines: dict[int, Point], ends: list[int]) -> None:
    if len(ends) % 2:
        raise UserError(f"Line {ends[-1]}: An in-system jump has two ends, each on a line of its own.")
    unused = (pair for pair in range(1, 1000) if pair not in {point.pair for point in lines.values()})
    for one, other in zip(ends[::2], ends[1::2], strict=True):
        if lines[one].hidden != lines[other].hidden:
            raise UserError(f"Lines {one} and {other}: The ends of an in-system jump are hidden together.")
        if lines[one].pair == UNPAIRED or lines[one].pair != lines[other].pair:
            pair = next(unused)
            lines[one] = replace(lines[one], pair=pair)
            lines[other] = replace(lines[other], pair=pair)


def _check_once_each(lines: dict[int, Point]) -> None:
    first: dict[tuple[str, object], int] = {}
    for number, point in lines.items():
        keys = {
            "square": point.x >= 0 and point.square,
            "number": point.number,
            "point": point.id,
        }
        for what, key in keys.items():
            if key and first.setdefault((what, key), number) != number:
                raise UserError(
                    f"Line {number} has the same {what} as line {first[what, key]}. Change one of them."
                )


def read(text: str, points: Sequence[Point], dice: DiceSource, facilities: Sequence[str]) -> list[Point]:
    """The whole map that the lines describe. A point with no line is gone, and a new one with no square is placed."""
    reader = _Reader(points, Chooser(dice, facilities))
    lines = dict[int, Point]()
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        try:
            if line := line.lstrip("-•* "):
                lines[number] = reader.point(line)
        except UserError as error:
            raise UserError(f"Line {number}, {quote(line)}: {error}") from None
    _check_once_each(lines)
    _pair_jump_ends(lines, [number for number, point in lines.items() if point.pair])
    after = list(lines.values())
    for point in points:
        if point.tunnel_id and all(other.id != point.id for other in after):
            raise UserError(
                f"The jump to {quote(point.leads_to)} needs its line. Only `/system unlink` removes a tunnel."
            )
    for index, point in enumerate(after):
        if point.x < 0:
            after[index] = place(dice, point, after, "point")
    return after
