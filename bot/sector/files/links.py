"""A sector that is known by its links: `Troy: Pyrenees, War`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.errors import UserError
from bot.near_misses import slips
from bot.plain import fold, one_line, quote
from bot.sector.files.fields import Cells
from bot.sector.files.link_layout import lay_out
from bot.starmap.names import system_name

_BARE = re.compile(r"[\W_]|^the ")
_SHORT = 4  # letters. Names so short differ by one on purpose, as Troy and Tros do


def linked_names(cell: str) -> list[str]:
    return [one_line(name) for name in re.split(r"[,;|\n]", cell) if fold(name) not in ("", "-")]


def read_lines(text: str) -> list[tuple[int, Cells]]:
    """Read each line into the cells that the row of a CSV would have. A wrong line is refused."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        name, colon, links = one_line(line).lstrip("-•* ").partition(":")
        try:
            if name or links:
                if "," in name or (not colon and re.search(" [-–>]+ |[→↔]", name)):
                    raise UserError("Write one system, a colon, and its neighbours: `Troy: Pyrenees, War`.")
                rows.append(
                    (
                        number,
                        {
                            "Name": system_name(name),
                            "Links": ", ".join(map(system_name, linked_names(links))),
                        },
                    )
                )
        except UserError as error:
            raise UserError(f"Line {number}, {quote(line)}: {error}") from None
    if not rows:
        raise UserError("There are no systems there. Write a line for each: `Troy: Pyrenees, War`.")
    return rows


def with_hexes(rows: Iterable[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
    """A row for each system, also for those that are only linked to, each with a hex that makes few crossings."""
    merged: dict[str, tuple[int, Cells]] = {}
    rows = list(rows)
    for number, cells in rows:
        first, earlier = merged.get(fold(cells["Name"]), (number, {}))
        merged[fold(cells["Name"])] = (
            first,
            cells | earlier | {"Links": f"{earlier.get('Links', '')},{cells.get('Links', '')}"},
        )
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


def names_in(rows: Iterable[tuple[int, Cells]]) -> list[str]:
    """Each name once, as it is first spelled."""
    names: dict[str, str] = {}
    for _, cells in rows:
        for name in (cells["Name"], *linked_names(cells["Links"])):
            names.setdefault(fold(name), name)
    return [*names.values()]


def near_twins(typed: Sequence[str], saved: Sequence[str] = ()) -> dict[str, str]:
    """Each new name that may be a slip for a saved or an earlier one, with that one."""
    known, twins = {fold(name): name for name in saved}, {}
    for name in (name for name in typed if fold(name) not in known):
        alike = [key for key in known if _BARE.sub("", key) == _BARE.sub("", fold(name)) != ""]
        if alike := alike or (slips(name, [*known]) if len(name) > _SHORT else []):
            twins[name] = known[alike[0]]
        else:
            known[fold(name)] = name
    return twins


def respelled(rows: Iterable[tuple[int, Cells]], spellings: Mapping[str, str]) -> str:
    """The rows as lines again, with some names spelled otherwise."""
    folded = {fold(old): new for old, new in spellings.items()}

    def spelled(name: str) -> str:
        return folded.get(fold(name), name)

    return "\n".join(
        f"{spelled(cells['Name'])}: {', '.join(map(spelled, linked_names(cells['Links'])))}"
        for _, cells in rows
    )
