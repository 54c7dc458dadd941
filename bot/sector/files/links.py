"""A sector that is known by its links: `Troy: Pyrenees, War`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.errors import UserError
from bot.hexes import Hex
from bot.near_misses import slips
from bot.plain import fold, one_line, quote
from bot.sector.files.fields import Cells
from bot.sector.files.link_layout import lay_out
from bot.starmap.model import MAX_TUNNELS, System
from bot.starmap.names import system_name

_BARE = re.compile(r"[\W_]|^the ")
_SHORT = 4  # letters. Names so short differ by one on purpose, as Troy and Tros do


def linked_names(cell: str) -> list[str]:
    return [one_line(name) for name in re.split(r"[,;|\n]", cell) if fold(name) not in ("", "-")]


def _read_line(line: str) -> Cells | None:
    name, colon, links = one_line(line).lstrip("-•* ").partition(":")
    if not (name or links):
        return None
    if "," in name or (not colon and re.search(" [-–>]+ |[→↔]", name)):
        raise UserError("Write one system, a colon, and its neighbours: `Troy: Pyrenees, War`.")
    return {"Name": system_name(name), "Links": ", ".join(map(system_name, linked_names(links)))}


def read_lines(text: str) -> list[tuple[int, Cells]]:
    """Read each line into the cells that the row of a CSV would have. A wrong line is refused."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if cells := _read_line(line):
                rows.append((number, cells))
        except UserError as error:
            raise UserError(f"Line {number}, {quote(line)}: {error}") from None
    if not rows:
        raise UserError("There are no systems there. Write a line for each: `Troy: Pyrenees, War`.")
    return rows


def with_hexes(rows: Sequence[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
    """A row for each system, also for those that are only linked to, each with a hex that makes few crossings."""
    merged: dict[str, tuple[int, Cells]] = {}
    for number, cells in rows:
        first, earlier = merged.get(fold(cells["Name"]), (number, {}))
        links = f"{earlier.get('Links', '')},{cells.get('Links', '')}"
        merged[fold(cells["Name"])] = first, cells | earlier | {"Links": links}
    for number, cells in rows:
        for name in linked_names(cells.get("Links", "")):
            merged.setdefault(fold(name), (number, {"Name": name, "Links": ""}))
    index = {key: number for number, key in enumerate(merged)}
    pairs = (
        (index[key], index[fold(name)])
        for key, (_, cells) in merged.items()
        for name in linked_names(cells["Links"])
    )
    places = lay_out(len(index), sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}))
    return [
        (number, cells | {"Hex": str(place)})
        for (number, cells), place in zip(merged.values(), places, strict=True)
    ]


class Followed(NamedTuple):
    tunnels: list[tuple[Hex, Hex]]
    in_system_jumps: set[Hex]  # the systems that are linked to themselves
    skipped: list[tuple[int, str]]  # a line's number, and why one of its links was left out


def follow_links(systems: Iterable[System], cells: Iterable[tuple[int, Hex, str]]) -> Followed:
    """Find the tunnels that a file's `Links` cells name. Each cell comes with its line's number and its system's hex."""
    places: defaultdict[str, list[Hex]] = defaultdict(list)
    for system in systems:
        assert system.hex
        for key in {fold(system.name), str(system.hex), str(system.hex).lstrip("0")} - {"", "-"}:
            places[key].append(system.hex)
    followed = Followed([], set(), [])
    joined: defaultdict[Hex, set[Hex]] = defaultdict(set)

    def link(here: Hex, found: list[Hex]) -> str:
        """Link a system to the one that was found, or say why not."""
        if len(found) != 1:
            return "needs a hex" if found else "is not in the file"
        (there,) = found
        if there == here:
            followed.in_system_jumps.add(here)
        elif there not in joined[here]:
            if max(len(joined[here]), len(joined[there])) >= MAX_TUNNELS:
                return f"would make more than {MAX_TUNNELS} tunnels"
            joined[here].add(there)
            joined[there].add(here)
            followed.tunnels.append((here, there))
        return ""

    for number, here, cell in cells:
        for name in [cell] if fold(cell) in places else linked_names(cell):  # one name may have a comma
            if cause := link(here, places.get(fold(name), [])):
                followed.skipped.append(
                    (number, f"The link to {quote(name)} {cause}. The world was read without it.")
                )
    return followed


def names_in(rows: Iterable[tuple[int, Cells]]) -> list[str]:
    """Each name once, as it is first spelled."""
    names: dict[str, str] = {}
    for _, cells in rows:
        for name in (cells["Name"], *linked_names(cells["Links"])):
            names.setdefault(fold(name), name)
    return [*names.values()]


def likely_slips(typed: Sequence[str], saved: Sequence[str] = ()) -> dict[str, str]:
    """Each new name that may be a slip for a saved or an earlier one, with that one."""
    known, meant = {fold(name): name for name in saved}, {}
    for name in (name for name in typed if fold(name) not in known):
        bare = _BARE.sub("", fold(name))
        alike = [key for key in known if bare and _BARE.sub("", key) == bare]
        if not alike and len(name) > _SHORT:
            alike = slips(name, [*known])
        if alike:
            meant[name] = known[alike[0]]
        else:
            known[fold(name)] = name
    return meant


def respelled(rows: Iterable[tuple[int, Cells]], spellings: Mapping[str, str]) -> str:
    """The rows as lines again, with some names spelled otherwise."""
    folded = {fold(old): new for old, new in spellings.items()}

    def spelled(name: str) -> str:
        return folded.get(fold(name), name)

    return "\n".join(
        f"{spelled(cells['Name'])}: {', '.join(map(spelled, linked_names(cells['Links'])))}"
        for _, cells in rows
    )
