"""What one hex looks like: its colour, and where each of its symbols stands."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.drawing.marks import Mark
from bot.drawing.palette import blend, faded
from bot.drawing.shapes import Xy
from bot.wilderness import symbols
from bot.wilderness.ground import Ground
from bot.wilderness.terrain import WATERS, nearest_landmark

LAKE_AT = 0.38, 0.28  # all places and sizes are in radii from a hex's centre
OTHER_TERRAIN, OTHER_LANDMARK = "Other", "Landmark"

_ONE = ((0, 0.02),)
_TWO = (-0.3, -0.14), (0.3, 0.26)
_THREE = (0, -0.24), (-0.38, 0.24), (0.38, 0.24)
_FIVE = (-0.24, -0.28), (0.26, -0.26), (-0.5, 0.14), (0.5, 0.16), (0, 0.3)
_TO_THE_SIDES = (-0.56, -0.06), (0.56, -0.06)  # of a landmark
_TREES = ("woods", "forest", "jungle")


class Face(NamedTuple):
    colour: str
    mark: Mark
    places: tuple[Xy, ...]
    size: float


FACES = {
    "plains": Face("#d5dc92", symbols.GRASS, _TWO, 0.26),
    "woods": Face("#b0cc84", symbols.BROADLEAF, _TWO, 0.27),
    "forest": Face("#7fb06c", symbols.BROADLEAF, _FIVE, 0.25),
    "jungle": Face("#4f9a6a", symbols.PALM, _THREE, 0.3),
    "swamp": Face("#9dbfa6", symbols.REEDS, _THREE, 0.3),
    "scrub": Face("#d6c98f", symbols.SCRUB, _THREE, 0.19),
    "desert": Face("#f4dda0", symbols.DUNE, _TWO, 0.3),
    "tundra": Face("#c9d2c4", symbols.MOSS, _THREE, 0.27),
    "ice": Face("#f4fafd", symbols.FROST, _TWO, 0.26),
    "hills": Face("#d2b884", symbols.HILL, _TWO, 0.33),
    "mountains": Face("#b3a28c", symbols.PEAK, _ONE, 0.52),
    "lake": Face("#9ccbea", symbols.RIPPLE, _TWO, 0.24),
    "sea": Face("#5d9fd0", symbols.WAVE, _TWO, 0.28),
    "": Face("#ddd3c2", symbols.OTHER_TERRAIN, _ONE, 0.36),
}


class Placed(NamedTuple):
    mark: Mark
    name: str  # for the legend
    at: Xy
    size: float


def colour(ground: Ground) -> str:
    own = FACES[ground.kind].colour
    own = blend(FACES[ground.cover].colour, 0.6, own) if ground.cover else own
    return faded(own, 0.42 if ground.is_only_sighted else 0.9)  # a wash, and so paler on white paper


def _mark(kind: str, ground: Ground) -> Mark:
    is_cool = (ground.climate or 0) >= 5 or any(
        word in (ground.terrain or "").lower() for word in ("fir", "pine", "evergreen")
    )
    return symbols.CONIFER if kind in ("woods", "forest") and is_cool else FACES[kind].mark


def terrain_marks(ground: Ground) -> Iterator[Placed]:
    if not ground.terrain:
        return
    kind, face, plants = ground.kind, FACES[ground.kind], ground.cover
    name = kind.capitalize() or OTHER_TERRAIN
    places, size = (_TO_THE_SIDES, min(face.size, 0.27)) if ground.landmark else (face.places, face.size)
    yield from (Placed(_mark(kind, ground), name, at, size) for at in places)
    if plants in _TREES:
        for at in ((-0.34, -0.44), (0.34, -0.44)) if ground.landmark else ((0.32, -0.32), (-0.36, 0.38)):
            yield Placed(_mark(plants, ground), "", at, 0.17 if ground.landmark else 0.22)


def landmark_symbol(landmark: str) -> str:
    return nearest_landmark(landmark) or OTHER_LANDMARK


def feature_marks(ground: Ground) -> Iterator[Placed]:
    """The symbols that stand over a hex's rivers and roads, from back to front."""
    if ground.lake and ground.kind not in WATERS:
        yield Placed(symbols.LAKE, "Lake", LAKE_AT, 0.25)
    if ground.glacier and ground.kind != "ice":
        yield Placed(symbols.GLACIER, "Glacier", (-0.46, 0.38), 0.2)
    if ground.mountain_pass:
        yield Placed(symbols.PASS, "Pass", (0.5, 0.34), 0.2)
    if ground.landmark:
        kind = landmark_symbol(ground.landmark)
        yield Placed(symbols.LANDMARKS.get(kind, symbols.OTHER_LANDMARK), kind, (0, 0.04), 0.33)
