"""Makes a map's file ready to save, as a new region or into a saved one. All of this runs in a worker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bot.hexes import Hex
from bot.plain import fold, quote
from bot.storage.sql import Rows
from bot.wilderness import map_store
from bot.wilderness.files.reader import read_map
from bot.wilderness.files.sheet import compass_points, written
from bot.wilderness.ground import MAP, Ground
from bot.wilderness.land.recipe import Land
from bot.wilderness.model import LandKind, changed_in
from bot.wilderness.rules import Ratings
from bot.wilderness.terrain import WATERS

_CLIMATES = {"jungle": 1, "desert": 2, "tundra": 7, "ice": 8}  # of a map that is mostly this terrain
_TOLD_FIELDS = {
    "terrain": "terrain",
    "landmark": "landmark",
    "name": "name",
    "description": "description",
    "gm_notes": "GM notes",
    "river_sides": "river",
    "road_sides": "road",
}


@dataclass(frozen=True)
class Prepared:
    read_as: str
    notes: list[str]
    count: int  # of the file's hexes
    new: Rows
    new_count: int
    changed: Rows
    changed_count: int
    replacing: list[str]  # each field that had something else, with both values
    start: Hex  # a dry one
    ratings: Ratings


def _replaced(before: Ground, after: Ground) -> Iterator[str]:
    for field, word in _TOLD_FIELDS.items():
        old, new = getattr(before, field) or "", getattr(after, field) or ""
        if field.endswith("_sides"):
            old, new = (compass_points("".join(sorted(sides))) for sides in (old, new))
        elif field == "terrain":
            old, new = written(before)[field], written(after)[field]
        if old and fold(old) != fold(new):
            yield f"the {word} of {before.hex} ({quote(old, 30)} with {quote(new, 30)})"


def _laid_over(before: Ground, fields: dict[str, Any], kind: LandKind, *, is_saved: bool) -> Ground:
    """Lay a file's fields over a hex. Those that say what an export of it would say change nothing."""
    same = {
        field: getattr(before, field)
        for field, word in written(before).items()
        if word and fold(word) == fold(fields.get(field, ""))
    }
    fields = fields | same
    if is_saved and all(getattr(before, field) == value for field, value in fields.items()):
        return before
    return changed_in(kind, before, fields)


def prepare(
    data: bytes, file_name: str, kind: LandKind, saved: Mapping[Hex, Ground], land: Land | None
) -> Prepared:
    """Read a file, and lay its fields over the hexes that are `saved`, or else over the region's `land`."""
    file = read_map(data, file_name)
    notes, grounds, replacing = file.told(), list[Ground](), list[str]()
    for place, fields in file.hexes.items():
        if kind != "imported" and not MAP.holds(place):
            notes.append(f"{place} is off this region's map, and was left.")
            continue
        blank = Ground.unmarked(place) if kind == "imported" else Ground(place, hidden=True)
        before = saved.get(place) or (land.ground(place) if land else blank)
        grounds.append(_laid_over(before, fields, kind, is_saved=place in saved))
        replacing += _replaced(before, grounds[-1])
    changes = [each for each in grounds if saved.get(each.hex, each) != each]
    dry = [each for each in grounds if each.kind not in WATERS] or grounds
    commonest = Counter(each.kind for each in dry).most_common(1)[0][0] if dry else ""
    return Prepared(
        read_as=file.read_as,
        notes=notes[:30],
        count=len(grounds),
        new=map_store.rows_of(each for each in grounds if each.hex not in saved),
        new_count=sum(each.hex not in saved for each in grounds),
        changed=map_store.rows_of(changes),
        changed_count=len(changes),
        replacing=replacing,
        start=min(dry, key=lambda each: not each.name).hex if dry else next(iter(file.hexes)),
        ratings=Ratings(climate=_CLIMATES.get(commonest, Ratings().climate)),
    )
