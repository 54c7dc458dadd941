"""The part of a map that `sector`, `area`, `around` and `distance` name."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import listed
from bot.play.core import lookup
from bot.play.core.seats import Seat
from bot.sector.areas import find_part
from bot.starmap.model import Sector

WINDOW = (10, 5)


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


async def systems_in(seat: Seat, sector: Sector, places: set[Hex]) -> list[int]:
    return [
        system_id
        for place, system_id in (await seat.starmap.ids_by_hex(sector.id)).items()
        if place in places
    ]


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
    sector = around.sector
    frame, distance = await seat.starmap.frame(sector), typed.distance
    area = frame.window(around.hex, *(WINDOW if distance is None else (2 * distance + 1, 2 * distance + 1)))
    hexes = [
        (
            each,
            {
                own
                for own in piece.hexes()
                if distance is None or around.hex.distance(frame.moved(each, own)) <= distance
            },
        )
        for each, piece in frame.pieces(area)
    ]
    return Part(sector, area, [each for each in hexes if each[1]])
