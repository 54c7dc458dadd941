"""Reads Text Mapper's format: `0103 green trees village "Ashby"` for a hex, and `0101-0103 trail` for a line."""

import itertools
import re
from typing import Any

from bot.hexes import Hex, opposite
from bot.plain import MAX_NAME, MAX_TEXT, counted, one_line, quote, shorten
from bot.wilderness.files.map_file import MapFile, on_the_map
from bot.wilderness.terrain import NO_WORD, landmark_word, nearest_landmark, nearest_terrain, terrain_word

_POINT = r"(?:(-?[0-9]{2,4})\.(-?[0-9]{2,4})(?:\.([0-9]{2,4}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?)"  # with any level
_HEX = re.compile(rf"(?P<points>{_POINT})(?:\s+(?P<rest>.*))?")
_LINE = re.compile(rf"(?P<points>{_POINT}(?:-{_POINT})+)\s+(?P<kind>\S+).*")
# A label, with its size and its turn.
_LABEL = re.compile(r"""(?:\b([a-z]+)=)?["“]([^"”]*)["”]\s*[0-9]*(?:\s*[a-z]+\([^)]*\))*""")
_COMMENT = re.compile(r"""["“][^"”]*["”]|(?P<comment>(?<!\S)#.*)""")  # a label may have a # of its own
# How the map is drawn, which says nothing of the land.
_STYLE = re.compile(
    r"#|<|(?:text|glow|label|license|other|url|include)\s|\S+\s+(?:attributes|lib|xml|path)\s"
)
_COLOUR = re.compile(
    r"(?:(?:light|dark|blue)-)?(?:green|gr[ae]y|white|blue|red|brown|yellow|black|soil|dust|rock)|default|empty|none"
)
# A background stands for the terrain only where a hex has no other.
_BACKGROUNDS = {
    "sand": "desert",
    "water": "lake",
    "white": "ice",
    "green": "plains",
    "soil": "plains",
    "dust": "scrub",
}
_EMBLEMS = ("law", "chaos")  # symbols of the usual library, which are no terrain
_LINES = {"river_sides": ("river", "stream"), "road_sides": ("road", "trail", "path", "track", "highway")}
_FIRST_WAYS = (6, 1, 2, 3, 4, 5)  # where two steps are as good, Text Mapper takes the first of these


def has_its_marks(lines: list[str]) -> bool:
    return any(
        (found := _HEX.fullmatch(line)) and re.match(r"""[A-Za-z"“]""", found["rest"] or "") for line in lines
    )


def _points(text: str) -> list[tuple[int, int, int]]:
    groups = [
        [each for each in found.groups() if each] + ["0"] for found in re.finditer(rf"{_POINT}-?", text)
    ]
    return [(int(column), int(row), int(level)) for column, row, level, *_ in groups]


def _terrain_and_landmark(file: MapFile, number: int, words: list[str]) -> tuple[str, str]:
    """Sort a hex's words. One that is neither of ours stands in for whichever it lacks, or is not used."""
    backgrounds = [word for word in words if word in _BACKGROUNDS or _COLOUR.fullmatch(word)]
    unused = [word for word in words if re.fullmatch(r"(?:arrow|height|zone)[0-9]*", word)]
    words = [word for word in words if word not in backgrounds and word not in unused]
    landmarks = [word for word in words if nearest_landmark(word) and not nearest_terrain(word)]
    terrains = [word for word in words if nearest_terrain(word)]
    unknown = [word for word in words if word not in landmarks and word not in terrains]
    if not terrains:
        terrains = [word for word in unknown if word not in (*_EMBLEMS, *NO_WORD)][:1]
        unknown = [word for word in unknown if word not in terrains]
    file.unused_words.update(unused + (unknown if landmarks else []))
    terrains = (
        terrains or [kind for word in backgrounds if (kind := _BACKGROUNDS.get(word.rpartition("-")[2]))][:1]
    )
    terrain = file.cut(number, "terrain", " ".join(terrains), MAX_NAME)
    landmark = file.cut(number, "landmark", " ".join(landmarks or unknown), MAX_NAME)
    return terrain and terrain_word(terrain), landmark_word(re.sub("[-_]", " ", landmark))


def _fields(file: MapFile, number: int, rest: str) -> dict[str, Any]:
    rest = _COMMENT.sub(lambda found: "" if found["comment"] else found[0], rest)
    labels = [(tag, one_line(label)) for tag, label in _LABEL.findall(rest)]
    name, *others = [label for tag, label in labels if tag in ("", "name")] or [""]
    others += [label for tag, label in labels if tag not in ("", "name")]
    if len(name) > MAX_NAME:  # the description then has it whole
        others.append(name)
    terrain, landmark = _terrain_and_landmark(file, number, one_line(_LABEL.sub(" ", rest)).lower().split())
    return {
        "terrain": terrain,
        "landmark": landmark,
        "name": shorten(name, MAX_NAME),
        "description": file.cut(number, "description", " ".join(others), MAX_TEXT),
    }


def _field_of(kind: str) -> str:
    """The field of `Ground` that a kind of line fills, if any."""
    return next((field for field, words in _LINES.items() if any(word in kind for word in words)), "")


def _draw(file: MapFile, points: list[Hex], field: str) -> None:
    """Run a line through its points, by the hexes that Text Mapper draws it through."""
    for place, end in itertools.pairwise(points):
        while place != end:
            steps = {way: place.step(way) for way in _FIRST_WAYS}
            way = min(
                steps, key=lambda way: (steps[way].column - end.column) ** 2 + (steps[way].row - end.row) ** 2
            )
            for each, side in ((place, way), (steps[way], opposite(way))):
                if (fields := file.hexes.get(each)) is not None and str(side) not in fields.get(field, ""):
                    fields[field] = fields.get(field, "") + str(side)
            place = steps[way]


def read(lines: list[str]) -> MapFile:
    file, paths, other_levels = MapFile("Text Mapper's format"), [], 0
    for number, line in enumerate(lines, 1):
        found = _LINE.fullmatch(line) or _HEX.fullmatch(line)
        points = _points(found["points"]) if found else []
        if any(level for _, _, level in points):
            other_levels += 1
        elif found and len(points) == 1:
            file.add(number, on_the_map(number, *points[0][:2]), _fields(file, number, found["rest"] or ""))
        elif found and (field := _field_of(found["kind"])):
            # A line may start or end just off the map.
            paths.append(([Hex(min(max(x, -1), 100), min(max(y, -1), 100)) for x, y, _ in points], field))
        elif found:
            file.skip(number, f"A {quote(found['kind'])} is neither a river nor a road.")
        elif line and not _STYLE.match(line):
            file.skip(number, f"{quote(line)} is no hex and no line.")
    if sum(len(points) for points, _ in paths) > 2 * len(file.hexes) + 1000:
        paths, file.notes = [], ["Its rivers and roads have too many points, and were left out."]
    for places, field in paths:
        _draw(file, places, field)
    if other_levels:
        file.notes.append(f"Only the top level was read. That leaves out {counted(other_levels, 'line')}.")
    if any(line.startswith("include ") for line in lines):
        file.notes.append("Its `include` was not fetched.")
    return file
