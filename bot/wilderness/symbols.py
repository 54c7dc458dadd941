"""The symbols of a region's map, in pen and wash."""

from functools import partial

from bot.drawing.marks import Mark, Stroke, oval, path

SEPIA, WATER, SHORE, TRACK = "#3d2f1f", "#7fb6dc", "#2f6fa3", "#7a3c14"
_GRASS, _DUNE, _MOSS, _FROST = "#6f7d34", "#e2bf7c", "#66776c", "#6fa3c4"
_STONE, _SHADE, _SNOW, _ICE, _EARTH = "#e9e2d2", "#9c8d74", "#ffffff", "#d9f0f7", "#c9ab74"
_LEAF, _NEEDLE, _ROOF, _DARK, _SAND = "#5c9148", "#35684a", "#b5533c", "#2a2118", "#9a7434"


def _path(points: str, fill: str = "", ink: str = SEPIA) -> Stroke:
    return path(points, fill, ink)


_oval = partial(oval, ink=SEPIA)


def _tuft(x: float, y: float, ink: str) -> list[Stroke]:
    return [_path(f"{x + lean},{y - 5 + abs(lean) / 2} {x + lean / 3},{y}", ink=ink) for lean in (-3, 0, 3)]


def _peak(x: float, top: float, half: float) -> list[Stroke]:
    cap = (7 - top) * 0.35
    return [
        _path(f"{x - half},7 {x},{top} {x + half},7", _STONE),
        _path(
            f"{x},{top} {x + half},7 {x + half / 5},7 {x + half / 3},{top + 2 * cap} {x - 0.5},{top + cap}",
            _SHADE,
        ),
    ]


def _cross(x: float, y: float) -> list[Stroke]:
    return [_path(f"{x},{y - 6} {x},{y + 4}"), _path(f"{x - 3},{y - 3} {x + 3},{y - 3}")]


def _house(x: float, y: float, half: float) -> list[Stroke]:
    return [
        _path(
            f"{x - half},{y} {x + half},{y} {x + half},{y + 1.3 * half} {x - half},{y + 1.3 * half}", _STONE
        ),
        _path(f"{x - 1.3 * half},{y} {x},{y - 1.3 * half} {x + 1.3 * half},{y}", _ROOF),
    ]


BROADLEAF = Mark(_path("0,2 0,9"), _oval(0, -2, 6.5, 6.5, _LEAF))
CONIFER = Mark(_path("0,5 0,9"), _path("0,-10 4,-2 2,-2 6,6 -6,6 -2,-2 -4,-2", _NEEDLE))
PALM = Mark(
    _path("-1,9 1,2 0,-4"), _path("0,-4 -5,-3 -9,2 -8,-5 -3,-6 -6,-10 0,-7 6,-10 3,-6 8,-5 9,2 5,-3", _LEAF)
)
SCRUB = Mark(
    *[_path(f"{lean},{abs(lean) / 2 - 5} {lean / 4},6", ink="#5d6430") for lean in (-7, -2.5, 2.5, 7)]
)
LAKE = Mark(
    _path("-11,0 -9,-4 -4,-6 1,-5 6,-6.5 10,-4 11,0 8,4 3,5 -2,6.5 -8,5", WATER, SHORE),
    _path("-4,0 -2,-1 0,0 2,-1 4,0", ink=SHORE),
)
GLACIER = Mark(
    _path("-10,6 -8,-3 -3,-2 0,-8 5,-4 8,-5 10,6", _SNOW, SHORE),
    _path("0,-8 5,-4 8,-5 10,6 3,6 2,-1", _ICE, SHORE),
)
PASS = Mark(
    _path("-9,-9 -3,-4 -3,4 -9,9", _SHADE), _path("9,-9 3,-4 3,4 9,9", _SHADE), _path("0,-10 0,10", ink=_ROOF)
)
PARTY = Mark(_path("-5,-10 9,-5.5 -5,-1", "#d42a2a"), _path("-5,-10 -5,10"))

GRASS = Mark(*_tuft(-4, 2, _GRASS), *_tuft(5, 5, _GRASS))
REEDS = Mark(*_tuft(0, 3, _NEEDLE), _path("-8,4 8,4", ink=SHORE), _path("-4,7.5 4,7.5", ink=SHORE))
DUNE = Mark(_path("-11,4 -5,0 0,-4 3,-4 2,0 5,4", _DUNE, _SAND), _path("3,-4 7,1 12,4", ink=_SAND))
MOSS = Mark(_path("-8,3 8,3", ink=_MOSS), *(_path(f"{x},3 {x},-1", ink=_MOSS) for x in (-4, 0, 4)))
FROST = Mark(*(_path(line, ink=_FROST) for line in ("0,-7 0,7", "-6,-3.5 6,3.5", "-6,3.5 6,-3.5")))
HILL = Mark(_oval(0, 5, 11, 10, _EARTH, half=True), _path("4,-1 7,4", ink=_SAND))
PEAK = Mark(*_peak(-7, -3, 7), *_peak(2, -11, 10))
RIPPLE = Mark(_path("-8,0 8,0", ink=SHORE), _path("-4,4 4,4", ink=SHORE))
WAVE = Mark(_path("-10,0 -7.5,2 -5,-2 -2.5,2 0,2 2.5,2 5,-2 7.5,2 10,0", ink="#e4f1fa"))
OTHER_TERRAIN = Mark(*(_oval(x, y, 1.2, 1.2, _SHADE, ink=_SHADE) for x, y in ((-5, 3), (0, -4), (5, 3))))
OTHER_LANDMARK = Mark(_path("0,-9 7,0 0,9 -7,0", _ROOF))
ROAD = Mark(_path("-10,4 -4,1", ink=TRACK), _path("-1,0 4,-1", ink=TRACK), _path("7,-2 10,-4", ink=TRACK))

LANDMARKS = {
    "Rubble": Mark(
        _path("-9,7 -9,-6 -6,-8 -5,-3 -2,-4 -2,1 2,2 2,7", _STONE), _path("5,7 5,4 9,3 10,7", _STONE)
    ),
    "Boulders": Mark(_oval(-3, 0, 6, 7, _STONE), _oval(5, 4, 4.5, 3.5, _SHADE)),
    "Dome": Mark(
        _path("0,-5 0,-10"), _oval(0, 7, 9, 12, _STONE, half=True), _oval(0, 7, 3.5, 12, _STONE, half=True)
    ),
    "Tunnel": Mark(_oval(0, 7, 10, 14, _SHADE, half=True), _oval(0, 7, 5, 9, _DARK, half=True)),
    "Face/Mural": Mark(
        _path("-7,-8 7,-8 7,4 3,9 -3,9 -7,4", _STONE),
        *(_path(line) for line in ("-4.5,-3 -2,-3", "2,-3 4.5,-3", "0,-2 0,1", "-2.5,5 2.5,5")),
    ),
    "Lone Hut": Mark(*_house(0, 0, 6), _path("0,4 0,7")),
    "Settlement": Mark(*_house(0, -5, 4.5), *_house(-6, 3, 4.5), *_house(6, 3, 4.5)),
    "Pit": Mark(_oval(0, 1, 10, 6, _SHADE), _oval(0, 2, 6.5, 3.5, _DARK)),
    "Keep": Mark(
        _path(
            "-7,9 -6,-4 -8,-5 -8,-10 -4,-10 -4,-7 -2,-7 -2,-10 2,-10 2,-7 4,-7 4,-10 8,-10 8,-5 6,-4 7,9",
            _STONE,
        ),
        _oval(0, 9, 2.5, 6, _DARK, half=True),
    ),
    "Graveyard": Mark(
        *_cross(-6, 2), *_cross(6, 2), _oval(0, 8, 3.5, 9, _STONE, half=True), _path("-10,8 10,8")
    ),
}
