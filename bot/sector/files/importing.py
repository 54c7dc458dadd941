"""Makes a sector file ready to save, as a new sector or as an update. All of this runs in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hexes import Hex
from bot.sector.files.reader import SectorFile, read_links, read_sector
from bot.sector.tunnels import network
from bot.starmap import edits
from bot.starmap.model import System
from bot.storage.sql import Rows

MAX_LINKS = 15_000  # in one file; a full 99×99 sector has about 12,000


@dataclass(frozen=True)
class Prepared:
    file: SectorFile  # without its systems and tunnels, which are in the rows
    worlds: int
    corner: Hex  # the furthest column and row that a world is in
    new: Rows
    new_count: int
    changed: Rows
    changed_count: int
    tunnels: Rows
    first: System  # to show how the file was read


def prepare(
    data: bytes, tunnels: bool, allegiances: Mapping[str, str], saved: Sequence[System] = ()
) -> Prepared:
    """Read a sector file, and make it ready to save.

    With `tunnels`, a file that lists none gets a network. A world in the hex of a `saved` one updates it.
    """
    return _prepared(read_sector(data, allegiances), tunnels, saved)


def prepare_lines(text: str) -> Prepared:
    return _prepared(read_links(text), tunnels=False, saved=())


def _prepared(file: SectorFile, tunnels: bool, saved: Sequence[System]) -> Prepared:
    places = [system.hex for system in file.systems if system.hex]
    if tunnels and not file.tunnels:
        file.tunnels = network(DiceSource(budget=10**7), places)
    if len(file.tunnels) > MAX_LINKS:
        raise UserError(
            f"That file has more than {MAX_LINKS:,} tunnels. Import it with fewer; an update can add more."
        )
    old = {system.hex: system for system in saved}
    new = [system for system in file.systems if system.hex not in old]
    updates = [
        _updated(old[system.hex], system, file.columns) for system in file.systems if system.hex in old
    ]
    changed = [system for system in updates if system != old[system.hex]]
    return Prepared(
        file=replace(file, systems=[], tunnels=[]),
        worlds=len(places),
        corner=Hex(max(place.column for place in places), max(place.row for place in places)),
        new=edits.new_rows(new),
        new_count=len(new),
        changed=edits.changed_rows(changed),
        changed_count=len(changed),
        tunnels=edits.tunnel_rows(file.tunnels),
        first=file.systems[0],
    )


def _updated(old: System, new: System, columns: set[str]) -> System:
    """A saved system, updated with the columns that the file has. It keeps the rest."""
    fields = {"UWP": "uwp", "Bases": "bases", "Remarks": "codes", "Zone": "zone", "PBG": "pbg"}
    world = replace(
        old.world,
        **{field: getattr(new.world, field) for column, field in fields.items() if column in columns},
    )
    replaced = columns | ({"Base"} if "Bases" in columns else set())
    return replace(
        old,
        name=new.name or old.name,
        # Few files know of pirates, and a GM's secret shouldn't go for that.
        world=world.with_pirate(True) if old.world.pirate else world,
        capital=new.capital or old.capital,
        extras={column: value for column, value in old.extras.items() if column not in replaced} | new.extras,
    )
