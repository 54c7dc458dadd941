"""A map or its key as a sheet, with a row for each hex: reading one, and writing one that reads alike."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.errors import UserError
from bot.hexes import Hex
from bot.plain import MAX_NAME, MAX_TEXT, clean_name, clean_text, fold, one_line, quote, some
from bot.spreadsheets import guarded
from bot.wilderness import text
from bot.wilderness.files.map_file import MapFile, on_the_map
from bot.wilderness.ground import COMPASS, Ground
from bot.wilderness.rules import TERRAINS
from bot.wilderness.terrain import NO_WORD, WATERS, landmark_word, terrain_word

_HEADINGS = {
    "hex": "hex hexes hexnumber hexno hexid coordinates coords",
    "terrain": "terrain terraintype biome",
    "landmark": "landmark feature poi pointofinterest",
    "name": "name label",
    "description": "description readaloud",
    "gm_notes": "gmnotes gmnote gmsnotes gm dmnotes refereenotes notes secret secrets "
    "dmnote secretnotes privatenotes keepernotes gmonly gmsecrets",
    "river": "river rivers",
    "road": "road roads",
    "also": "also",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SECRET = re.compile(r"\b(?:[gd]ms?|referee|keeper|secrets?|private|hidden)\b")
_OPEN = ("readaloud", "public", "players", "forplayers", "optional", "xxyy", "ccrr")
_HEADER_WITHIN = 50  # rows
_WHOLE = re.compile(r"([0-9]{1,2})([0-9]{2})")  # 0103, or 103 as a spreadsheet leaves it
_IN_TWO = re.compile(r"\(?(-?[0-9]{1,4}) ?[-.,/: ] ?(-?[0-9]{1,4})\)?")  # 01.03
# Two whole numbers, as in 0201-0203, are no column and row.
_SEVERAL = re.compile(
    r"(?:[0-9]{4}|[1-9][0-9]{2})(?: ?(?:[-\u2013,/&+; ]|to|and) ?(?:[0-9]{4}|[1-9][0-9]{2}))+"
)
_CLEANERS: dict[str, Callable[[str], str]] = {
    "terrain": terrain_word,
    "landmark": landmark_word,
    "name": clean_name,
    "description": clean_text,
    "gm_notes": clean_text,
}
_TOLD_AS = {"gm_notes": "GM note"}
_ALSO = {"lake": "lake", "pass": "mountain_pass", "glacier": "glacier", "safe": "safe"}
_RIVER_SIZES = ("", "stream", "wide", "great")
_NO_SIDES, _NORTH_TO_SOUTH = "?", "14"  # of a road: until it is joined, and where it joins none
_NO, _YES = ("", "-", "no", "none", "false", "0"), ("yes", "y", "x", "true", "1")


def _letters(words: str) -> str:
    return re.sub("[^a-z]", "", words)


def _column(heading: str) -> str:
    """The column that a heading names. A remark in brackets may mean a secret, so a public column takes few."""
    heading = fold(heading)
    if column := _COLUMNS.get(_letters(heading)):
        return column
    column = _COLUMNS.get(_letters(_BRACKETED.sub("", heading)), "")
    remark = " ".join(_BRACKETED.findall(heading))
    if column == "gm_notes" or (column == "description" and _SECRET.search(remark)):
        return "gm_notes"
    return column if _letters(remark) in _OPEN else ""


def _columns(header: Sequence[str]) -> list[str]:
    return [*map(_column, header)]


def header_at(rows: Sequence[Sequence[str]]) -> int | None:
    """The index of the row of headings, which may be below a title."""
    found = (
        at
        for at, row in enumerate(rows[:_HEADER_WITHIN])
        if "hex" in _columns(row) and len({*_columns(row)} - {""}) > 1
    )
    return next(found, None)


def _place(number: int, cell: str, *, lost_zeros: bool) -> Hex | None:
    """Read a hex's number. Where a spreadsheet took `01.10` for a decimal and `lost_zeros`, `1.1` is that."""
    cell = re.sub(r"^[='#]+|\"|(?<=[0-9]{3})[.,]0+$", "", fold(cell))
    if found := _WHOLE.fullmatch(cell):
        return Hex(int(found[1]), int(found[2]))
    if re.fullmatch("[0-9]{6}", cell):
        return on_the_map(number, int(cell[:3]), int(cell[3:]))
    if found := _IN_TWO.fullmatch(cell):
        return on_the_map(number, int(found[1]), int(found[2].ljust(2 if lost_zeros else 1, "0")))
    return None


def _line(file: MapFile, cell: str) -> tuple[str, list[str]]:
    """The sides that a river or a road crosses, such as `N SE`, and the cell's other words."""
    words = re.findall(r"\w+", fold(cell))
    sides = dict.fromkeys(
        str(COMPASS.index(way) + 1) for word in words for way in COMPASS if word == way.lower()
    )
    others = [word for word in words if word.upper() not in COMPASS]
    file.unused_words.update(word for word in others if word not in (*_YES, *_RIVER_SIZES))
    return "".join(sides), others


def _words(file: MapFile, number: int, column: str, cell: str) -> str:
    if column == "terrain" and fold(cell) in NO_WORD:
        return ""
    cell, limit = (cell.strip(), MAX_TEXT) if _CLEANERS[column] is clean_text else (one_line(cell), MAX_NAME)
    return _CLEANERS[column](file.cut(number, _TOLD_AS.get(column, column), cell, limit))


def _fields(file: MapFile, number: int, cells: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        column: _words(file, number, column, cells[column]) for column in _CLEANERS if column in cells
    }
    if fold(cells.get("river", "")) not in _NO:
        sides, words = _line(file, cells["river"])
        size = max((size for size, word in enumerate(_RIVER_SIZES) if word in words), default=0)
        fields |= {"river": True, "river_sides": sides, "river_size": size}
    if fold(cells.get("road", "")) not in _NO:
        fields["road_sides"] = _line(file, cells["road"])[0] or _NO_SIDES
    words = re.findall(r"\w+", fold(cells.get("also", "")))
    file.unused_words.update(word for word in words if word not in _ALSO)
    return fields | {field: word in words for word, field in _ALSO.items()}


def _join_roads(file: MapFile) -> None:
    """Run each road that has no sides of its own to the roads next door."""
    roads = {place: fields for place, fields in file.hexes.items() if "road_sides" in fields}
    for place, fields in roads.items():
        if fields["road_sides"] == _NO_SIDES:
            joined = "".join(str(way) for way in range(1, 7) if place.step(way) in roads)
            fields["road_sides"] = joined or _NORTH_TO_SOUTH


def read(file: MapFile, rows: Sequence[Sequence[str]]) -> None:
    """Add a sheet's hexes to a file's. The sheet must have a header."""
    top = header_at(rows) or 0
    columns = _columns(rows[top])
    columns = [column if column not in columns[:at] else "" for at, column in enumerate(columns)]
    if unused := [
        quote(cell) for cell, column in zip(rows[top], columns, strict=True) if cell.strip() and not column
    ]:
        file.notes.append(f"Columns that weren't used: {some(unused)}.")
    records = [
        {column: cell for column, cell in zip(columns, row, strict=False) if fold(cell) not in ("", "-")}
        for row in rows
    ]
    lost_zeros = any(re.fullmatch("[0-9][.,]0[1-9]", each.get("hex", "")) for each in records)
    for number, (row, cells) in enumerate(zip(rows[top + 1 :], records[top + 1 :], strict=True), top + 2):
        if not cells or row == rows[top]:
            continue
        if any(cell.strip() for cell in row[len(columns) :]):
            file.skip(
                number,
                "It has more cells than there are headings. Put text that has commas in quotation marks.",
            )
        elif _SEVERAL.fullmatch(fold(cells.get("hex", ""))):
            file.skip(
                number, f"{quote(cells['hex'])} is several hexes, and was left. Give each a row of its own."
            )
        elif (place := _place(number, cells.get("hex", ""), lost_zeros=lost_zeros)) is None:
            file.skip(
                number,
                f"{quote(cells.get('hex', ''))} is no hex. Write the column and then the row, as in `0103`.",
            )
        else:
            try:
                file.add(number, place, _fields(file, number, cells))
            except UserError as error:
                file.skip(number, str(error))
    _join_roads(file)


def compass_points(sides: str) -> str:
    return " ".join(COMPASS[int(side) - 1] for side in sides)


def written(ground: Ground) -> dict[str, str]:
    """A hex's terrain and landmark, as an export has them."""
    is_ours = ground.terrain in ("hills", *TERRAINS)  # whose ratings say more than their word does
    return {
        "terrain": text.terrain_words(ground) if is_ours else text.capitalised(ground.terrain or ""),
        "landmark": text.capitalised(ground.landmark or ""),
    }


def _row(ground: Ground) -> dict[str, str]:
    words = written(ground)
    implied = {"lake": ground.kind in WATERS, "glacier": ground.kind == "ice"}
    return {
        "Hex": str(ground.hex),
        "Terrain": words["terrain"],
        "Landmark": words["landmark"],
        "Name": ground.name,
        "Description": ground.description,
        "GM notes": ground.gm_notes,
        "River": f"{compass_points(ground.river_sides) or 'yes'} {_RIVER_SIZES[ground.river_size]}".strip()
        if ground.river
        else "",
        "Road": compass_points(ground.road_sides),
        "Also": " ".join(
            word for word, field in _ALSO.items() if getattr(ground, field) and not implied.get(word)
        ),
    }


def as_csv(hexes: Sequence[Ground], *, secrets: bool) -> bytes:
    headings = [heading for heading in _row(hexes[0]) if secrets or heading != "GM notes"]
    writer = csv.DictWriter(out := io.StringIO(), headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({heading: guarded(cell) for heading, cell in _row(each).items()} for each in hexes)
    return out.getvalue().encode("utf-8-sig")
