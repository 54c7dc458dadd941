"""The part of a map that `sector`, `area`, `around` and `distance` name."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import listed
from bot.play.core import lookup
from bot.play.core.seats import Seat
from bot.sector.areas import find_part
from bot.starmap.model import Sector

WINDOW = (10, 5)  # the columns and rows of the usual view around a system


@dataclass(frozen=True)
class PartOptions:
    sector: str | None = None
    area: str | None = None
    around: str | None = None
    distance: int | None = None


@dataclass(frozen=True)
class Part:
    sector: Sector
    area: Area  # by that sector's hexes; around a system, it may cross the edge
    hexes: list[tuple[Sector, set[Hex]]]  # in each sector that it touches, by that one's own

    @property
    def where(self) -> str:
        return listed([str(sector) for sector, _ in self.hexes] or [str(self.sector)])


async def systems_in(seat: Seat, sector: Sector, places: set[Hex], *, only_secret: bool = False) -> list[int]:
    ids_by_hex = await seat.starmap.ids_by_hex(sector.id, only_secret=only_secret)
    return [system_id for place, system_id in ids_by_hex.items() if place in places]


async def sector_for(seat: Seat, typed: str | None, typed_area: str | None) -> Sector:
    """Find the sector that is meant by its name, or else by the name of a subsector that no other sector has."""
    if typed is None and typed_area:
        having = [each for each in await seat.starmap.sectors() if each.subsector_named(typed_area)]
        if len(having) == 1:
            return having[0]
    return await lookup.sector(seat, typed)


async def named_part(seat: Seat, typed: PartOptions) -> Part:
    if typed.area and typed.around:
        raise UserError("Use either the `area` option or the `around` option.")
    if typed.distance is not None and not typed.around:
        raise UserError("`distance` counts from a system or a hex. Name one with `around`.")
    if not typed.around:
        sector = await sector_for(seat, typed.sector, typed.area)
        area = find_part(sector, typed.area) if typed.area else sector.area
        return Part(sector, area, [(sector, set(area.hexes()))])
    around = await lookup.spot(seat, typed.around, typed.sector)
    frame, distance = await seat.starmap.frame(around.sector), typed.distance
    area = frame.window(around.hex, *(WINDOW if distance is None else (2 * distance + 1, 2 * distance + 1)))
    hexes = []
    for sector, piece in frame.pieces(area):
        places = set(piece.hexes())
        if distance is not None:
            places = {own for own in places if around.hex.distance(frame.moved(sector, own)) <= distance}
        if places:
            hexes.append((sector, places))
    return Part(around.sector, area, hexes)
