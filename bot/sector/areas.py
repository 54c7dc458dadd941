"""How a sector is divided, into quadrants and Traveller's subsectors, and what those are called."""

from collections.abc import Mapping

from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import fold, listed, quote
from bot.sector.rules import SIZES
from bot.starmap.model import Sector

_LETTERS = "ABCDEFGHIJKLMNOP"  # of the subsectors, in four rows of four
# Each quadrant's corner, and the other words for it.
_QUADRANTS = {
    "NW": ("northwest", "1", "a", "alpha"),
    "NE": ("northeast", "2", "b", "beta"),
    "SW": ("southwest", "3", "c", "gamma"),
    "SE": ("southeast", "4", "d", "delta"),
}


def _tiles(area: Area, width: int, height: int) -> list[Area]:
    return [
        Area(left, top, left + width - 1, top + height - 1)
        for top in range(area.top, area.bottom, height)
        for left in range(area.left, area.right, width)
    ]


def subsectors(area: Area) -> dict[str, Area]:
    """A sector's subsectors, by letter. Only one of Traveller's size has any."""
    if (area.width, area.height) != SIZES["traveller-sector"]:
        return {}
    return dict(zip(_LETTERS, _tiles(area, *SIZES["traveller-subsector"]), strict=True))


def _quadrants(area: Area) -> dict[str, Area]:
    if (area.width, area.height) not in (SIZES["sector"], SIZES["traveller-sector"]):
        return {}
    return dict(zip(_QUADRANTS, _tiles(area, area.width // 2, area.height // 2), strict=True))


def subsector_letter(place: Hex) -> str:
    """The letter of the subsector that a hex would be in, or nothing if it lies past them all."""
    column, row = (place.column - 1) // 8, (place.row - 1) // 10
    return _LETTERS[column + 4 * row] if max(column, row) < 4 else ""


def _subsector_name(letter: str, names: Mapping[str, str]) -> str:
    """What a subsector is called: by its name, or else its letter. A name that two of them have gets its letter too."""
    if letter not in names:
        return f"Subsector {letter}"
    is_shared = list(names.values()).count(names[letter]) > 1
    return f"{names[letter]} subsector ({letter})" if is_shared else f"{names[letter]} subsector"


def subsector_of(sector: Sector, place: Hex) -> str:
    """The subsector that a hex is in, such as "Regina subsector", or nothing in a sector that has none."""
    if (sector.width, sector.height) != SIZES["traveller-sector"]:
        return ""
    return _subsector_name(subsector_letter(place), sector.subsectors)


def parts(area: Area, names: Mapping[str, str]) -> dict[str, Area]:
    """A sector's subsectors and quadrants, by what they are called. `names` has the subsectors' own, by letter."""
    return {
        **{_subsector_name(letter, names): part for letter, part in subsectors(area).items()},
        **{f"Quadrant {corner}": part for corner, part in _quadrants(area).items()},
    }


def find_part(sector: Sector, typed: str) -> Area:
    """Read `NW`, `Quadrant 1`, `Alpha`, `Subsector C`, just `C`, or a subsector's name."""
    area, key = sector.area, fold(typed)
    for name, part in parts(area, sector.subsectors).items():
        if key in (fold(name), fold(name).removesuffix(" subsector")):
            return part
    word = key.replace("quadrant", "").replace("subsector", "").replace("-", "").replace(" ", "")
    if word in ("all", "whole"):
        return area
    lettered, quadrants = subsectors(area), _quadrants(area)
    for letter, part in lettered.items():
        if word == letter.lower() and "quadrant" not in key:
            return part
    for corner, part in quadrants.items():
        if word in (corner.lower(), *_QUADRANTS[corner]):
            return part
    if not quadrants:
        raise UserError(
            f"A sector of {area.width}×{area.height} hexes has no areas. Leave `area` out, or name another `sector`."
        )
    choices = [f"`{name}`" for name in (*lettered, *quadrants, "all")]
    if sector.subsectors:
        choices.append("a subsector's name")
    raise UserError(f"This sector has no area {quote(typed)}. Choose {listed(choices, 'or')}.")
