"""A battle's terrain as lines that a player can edit, and back."""

import re
from collections import defaultdict
from dataclasses import replace

from bot.errors import UserError, check_range
from bot.hexes import Area, Hex, opposite
from bot.hyperspace import text
from bot.hyperspace.rules import (
    CALM,
    LEFTWARD,
    MAX_TURNS,
    RIGHTWARD,
    Battle,
    Marker,
    Rapid,
    Waveform,
    Whirlpools,
    between,
)
from bot.plain import clean_name, clean_text, fold, listed, one_line, quote

_MAX_RAPIDS, _MAX_PIECES = 30, 10  # so that they fit the form
_MAX_STRENGTH, _MAX_EXTENT = 99, 99
_MOST_REFUSED = 5  # lines that one refusal names
_EXAMPLES = {
    "rapid": "Rapid: strength 4, from direction 1 to direction 4, turns 1-3",
    "waveform": "Waveform: 0304, from left to right, 6 hexes each way",
    "whirlpool": "Whirlpool: 0203, clockwise, through turn 2, then switches",
    "marker": "Omega: 1204, facing 3, speed 6",
}
_MAX_MARKERS, _LONGEST_NAME, _LONGEST_TEXT = 24, 24, 60
# But not a ship, like Rapid Dawn 2.
_TERRAIN = re.compile(r"(?:rapid|waveform|whirlpool)s?\b(?! +[^\W\d]+(?::| #?[0-9]{1,2}: *[0-9]{3}))")
_MARKER = re.compile(r"(?P<name>[^:]+): *(?:(?:at|hex) )*(?P<hex>[0-9]{3,4})\b(?P<rest>.*)", re.IGNORECASE)
_FACING = re.compile(  # but "heading for the gate" is only text
    r"\b(?:facing|faces|heading)(?! +(?:for|to|towards?|the|away|home)\b):? *(?:direction )?([^\s,;]*)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"^ *#.*|#(?![0-9]).*")  # but not `Waveform #1`
_TO = r" ?(?:to|through|->|[-–—→]) ?"


def _rapid_line(rapid: Rapid) -> str:
    when = (
        f"turns {rapid.first_turn}-{rapid.last_turn}" if rapid.last_turn else f"from turn {rapid.first_turn}"
    )
    return f"Rapid: {text.current(rapid)}, {when}"


def as_first_released(form_text: str) -> str:
    """The form's text as release 1.1 wrote it, which knew no markers."""
    return form_text.removesuffix(f"\n# {_EXAMPLES['marker']}")


def pieces(battle: Battle) -> list[str]:
    """A line for each rapid, waveform, whirlpool and marker, on any turn."""
    found = [_rapid_line(rapid) for rapid in battle.rapids] if battle.rapids != CALM else []
    for waveform in battle.waveforms:
        found.append(f"Waveform: {waveform.origin}, from {waveform.orientation}{text.reach(waveform)}")
    for group in battle.whirlpool_groups:
        turning = f"{group.rotation}, {text.fate(group)}" if group.last_turn else group.rotation
        found += [f"Whirlpool: {place}, {turning}" for place in group.hexes]
    return [*found, *(f"{each.name}: {each.hex}{text.marker_facts(each)}" for each in battle.markers)]


def written(battle: Battle) -> str:
    """The form's text. A kind that the battle lacks gets an example, as a comment."""
    has = {
        "rapid": battle.rapids != CALM,
        "waveform": battle.waveforms,
        "whirlpool": any(group.hexes for group in battle.whirlpool_groups),
        "marker": battle.markers,
    }
    examples = [f"# {example}" for kind, example in _EXAMPLES.items() if not has[kind]]
    return "\n".join([*pieces(battle), *examples])


class _Line:
    """A typed line of terrain that is being read. Each part is taken out as it is read, so that nothing is left unread."""

    def __init__(self, typed: str) -> None:
        self._rest = typed

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", self._rest):
            self._rest = f"{self._rest[: found.start()]},{self._rest[found.end() :]}"
        return found

    def need(self, pattern: str, what: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise UserError(f"It needs {what}.")

    def finish(self) -> None:
        if left := self._rest.strip(" ,;:."):
            raise UserError(f"I can't read {quote(left)} there.")

    def hex(self, area: Area) -> Hex:
        place = Hex.parse(self.need(r"(?:(?:at|origin|hex) )*([0-9]{3,4})", "a hex")[1])
        if not area.holds(place):
            raise UserError(f"{place} is off the map, which runs from {area}.")
        return place

    def direction(self) -> str:
        if found := self.take(f"(?:from )?({RIGHTWARD}|{LEFTWARD})"):
            return found[1]
        found = self.need(f"(?:from )?(?:direction )?([1-6]){_TO}(?:direction )?([1-6])", "a direction")
        start, end = int(found[1]), int(found[2])
        if end != opposite(start):
            raise UserError(f"Direction {start} is opposite {opposite(start)}, and not {end}.")
        return between(start, end)

    def turns(self, first: int) -> tuple[int, int | None]:
        """Read the first and the last turn. `first` is used where the line gives no first turn."""
        last = None
        if self.take("(?:until|till) turn [0-9]+"):
            raise UserError("That could mean either side of the turn. Write `through turn` and its last one.")
        if found := self.take(f"(?:from )?turns? ([0-9]{{1,4}}){_TO}(?:turn )?([0-9]{{1,4}})"):
            first, last = int(found[1]), int(found[2])
        else:
            if found := self.take("from turn ([0-9]{1,4})(?: on)?"):
                first = int(found[1])
            if through := self.take("through turn ([0-9]{1,4})"):
                last = int(through[1])
                first = first if found else min(first, last)  # it may be over already
            elif found := self.take("(?:for )?([0-9]{1,4}) turns?"):
                last = first + int(found[1]) - 1
            elif found := self.take("(?:on )?turn ([0-9]{1,4})"):
                first = last = int(found[1])
        check_range("Its first turn", first, 1, MAX_TURNS)
        return first, None if last is None else check_range("Its last turn", last, first, MAX_TURNS + 2)


def _rapids(line: _Line, before: list[Rapid], now: int) -> list[Rapid]:
    """The line's rapid, after a calm if it starts later than the last one ends."""
    if before and before[-1].last_turn is None:
        raise UserError("The rapid before it never ends. Give that one its turns.")
    free = (before[-1].last_turn or 0) + 1 if before else 1
    first, last = line.turns(max(free, now))
    if first < free:
        raise UserError(f"Rapids run one after another, and the one before it lasts through turn {free - 1}.")
    calm = [Rapid(free, last_turn=first - 1)] if first > free else []
    if line.take("none"):
        return [*calm, Rapid(first, last_turn=last)]
    strength = int(line.need("strength:? ?([0-9]{1,4})", "a strength")[1])
    direction = line.direction()
    return [*calm, Rapid(first, direction, check_range("Its strength", strength, 1, _MAX_STRENGTH), last)]


def _waveform(line: _Line, area: Area) -> Waveform:
    if line.turns(1) != (1, None):
        raise UserError("A waveform lasts the whole battle. Take it out on the turn that it ends.")
    extent = line.take("([0-9]{1,4}) hex(?:es)?( each way| in each direction)?")
    if extent and not extent[2]:
        raise UserError("Give how far it reaches from its origin, and add `each way`.")
    reach = check_range("Its extent", int(extent[1]), 1, _MAX_EXTENT) if extent else None
    return Waveform(line.direction(), line.hex(area), reach)


def _whirlpools(line: _Line, area: Area, now: int) -> list[Whirlpools]:
    """Read a line of whirlpools, and give one for each hex on it."""
    rotation = line.need("(counter[- ]?|anti[- ]?)?clockwise", "`clockwise` or `counterclockwise`")
    fate = line.take("(?:then )?(switches|dissipates)(?: (after|on) turn ([0-9]{1,3}))?")
    first, last = line.turns(now)
    if fate and fate[2] and last is None:
        last = check_range("Its last turn", int(fate[3]) - (fate[2] == "on"), 1, MAX_TURNS)
    if first > now:
        raise UserError("A whirlpool can't be timed to start later. Add it on the turn that it forms.")
    if bool(fate) != bool(last):
        raise UserError("A last turn goes together with `then switches` or `then dissipates`.")
    hexes = [line.hex(area)]
    while line.take("and(?= [0-9])"):
        hexes.append(line.hex(area))
    way, switches = "counterclockwise" if rotation[1] else "clockwise", bool(fate and fate[1] == "switches")
    return [Whirlpools((place,), way, last, switches) for place in hexes]


def _marker(typed: str, area: Area) -> Marker:
    if not (found := _MARKER.fullmatch(typed)):
        raise UserError(
            "Start it with `Rapid`, `Waveform` or `Whirlpool`, or with a marker's name, a colon and its hex."
        )
    facing = _FACING.search(found["rest"])
    if facing and facing[1].rstrip(".") not in tuple("123456"):
        raise UserError("A facing is a direction, from 1 to 6.")
    parts = (part.strip(" .") for part in re.split("[,;](?![0-9])", _FACING.sub("", found["rest"], count=1)))
    words = clean_text(", ".join(filter(None, parts)), _LONGEST_TEXT)
    return Marker(
        clean_name(found["name"], _LONGEST_NAME),
        _Line(found["hex"]).hex(area),
        int(facing[1][0]) if facing else None,
        words,
    )


def _grouped(whirlpools: list[Whirlpools]) -> list[Whirlpools]:
    """Group the whirlpools that turn and end alike, as the charts throw them."""
    groups = defaultdict(list)
    for each in whirlpools:
        groups[replace(each, hexes=())].append(each.hexes[0])
    return [replace(group, hexes=tuple(hexes)) for group, hexes in groups.items()] or [Whirlpools()]


def _refusal(wrong: list[tuple[str, str]]) -> UserError:
    """Name the wrong lines, with an example of each kind. `wrong` has each one's fault and kind."""
    shown, more = wrong[:_MOST_REFUSED], len(wrong) - _MOST_REFUSED
    examples = listed([f"`{_EXAMPLES[kind]}`" for kind in dict.fromkeys(kind for _, kind in shown)], "or")
    faults = [fault for fault, _ in shown] + ([f"And {more} more."] if more > 0 else [])
    return UserError("\n".join([*faults, f"A line reads like {examples}."]))


def read(typed_lines: str, battle: Battle) -> Battle:
    """Read typed lines of terrain, and give the same battle on the same turn with that terrain."""
    rapids: list[Rapid] = []
    waveforms: list[Waveform] = []
    whirlpools: list[Whirlpools] = []
    markers: list[Marker] = []
    wrong: list[tuple[str, str]] = []
    for number, typed in enumerate(typed_lines.splitlines(), 1):
        as_typed = one_line(_COMMENT.sub("", typed)).lstrip("-*• ")
        if not (plain := fold(as_typed)):
            continue
        line = _Line(plain)
        found = line.take("^(rapid|waveform|whirlpool)s?(?: #[0-9]{1,2}| [0-9]{1,2}(?=:))?")
        kind = found[1] if found and _TERRAIN.match(plain) else "marker"
        try:
            if kind == "marker":
                markers.append(_marker(as_typed, battle.area))
                continue
            if kind == "rapid":
                rapids += _rapids(line, rapids, battle.turn)
            elif line.take("none"):
                pass
            elif kind == "waveform":
                waveforms.append(_waveform(line, battle.area))
            else:
                whirlpools += _whirlpools(line, battle.area, battle.turn)
                if len({each.hexes for each in whirlpools}) < len(whirlpools):
                    raise UserError("That hex already has a whirlpool.")
            line.finish()
        except UserError as error:
            wrong.append((f"Line {number}, {quote(typed)}: {error}", kind))
    if wrong:
        raise _refusal(wrong)
    if (
        len(rapids) > max(_MAX_RAPIDS, len(battle.rapids))
        or max(len(waveforms), len(whirlpools)) > _MAX_PIECES
    ):
        raise UserError(
            f"A battle has at most {_MAX_RAPIDS} rapids, {_MAX_PIECES} waveforms and {_MAX_PIECES} whirlpools. "
            "Take some out."
        )
    if len(markers) > _MAX_MARKERS:
        raise UserError(f"A battle has at most {_MAX_MARKERS} markers. Take some out.")
    first, *others = _grouped(whirlpools)
    return replace(
        battle,
        rapids=tuple(rapids) or CALM,
        waveforms=tuple(waveforms),
        whirlpools=first,
        more_whirlpools=tuple(others),
        markers=tuple(markers),
    )
