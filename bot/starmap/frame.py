"""A sector and its neighbours as one map. Its hexes are numbered as the home sector's, so a neighbour's may be below 1."""

from collections.abc import Iterable, Iterator
from typing import Literal

from bot.hexes import Area, Hex
from bot.starmap.model import Sector, System

Side = Literal["north", "east", "south", "west"]

SIDES: dict[Side, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Frame:
    """A sector and its neighbours as one map.

    It is made from the sectors that one viewer knows, so a hidden neighbour leaves no trace.
    """

    def __init__(self, home: Sector, known: Iterable[Sector]) -> None:
        self.home = home
        others = (each for each in known if home.plane is not None and each.grid == home.grid)
        self._by_step = {(each.x - home.x, each.y - home.y): each for each in (home, *others)}
        self.sectors = {each.id: each for each in self._by_step.values()}

    def moved(self, sector: Sector, place: Hex) -> Hex:
        """Where a hex of that sector lies in this frame."""
        home = self.home
        return Hex(
            place.column + (sector.x - home.x) * home.width, place.row + (sector.y - home.y) * home.height
        )

    def place(self, system: System) -> Hex | None:
        """Where a system lies in this frame, or None if it is not on this map."""
        sector = self.sectors.get(system.sector_id or 0)
        return self.moved(sector, system.hex) if sector and system.hex else None

    def locate(self, place: Hex) -> tuple[Sector, Hex] | None:
        """The sector that holds a place, and its own hex for it."""
        x, column = divmod(place.column - 1, self.home.width)
        y, row = divmod(place.row - 1, self.home.height)
        sector = self._by_step.get((x, y))
        return (sector, Hex(column + 1, row + 1)) if sector else None

    def beside(self, sector: Sector, side: Side) -> Sector | None:
        """A sector's neighbour on one side."""
        across, down = SIDES[side]
        return self._by_step.get((sector.x - self.home.x + across, sector.y - self.home.y + down))

    def area_of(self, sector: Sector) -> Area:
        return Area(*self.moved(sector, Hex(1, 1)), *self.moved(sector, Hex(sector.width, sector.height)))

    def pieces(self, area: Area) -> Iterator[tuple[Sector, Area]]:
        """Each sector that an area touches, with that part of it in its own hexes."""
        for sector in self.sectors.values():
            corner = self.moved(sector, Hex(0, 0))
            if piece := area.shifted(-corner.column, -corner.row).overlap(sector.area):
                yield sector, piece

    def window(self, centre: Hex, width: int, height: int) -> Area:
        """An area around `centre`, slid back from any edge that has no neighbour."""
        found = self.locate(centre)
        sector = found[0] if found else self.home
        own = self.area_of(sector)
        north, east, south, west = (self.beside(sector, side) is not None for side in SIDES)
        reach = Area(
            own.left - west * sector.width,
            own.top - north * sector.height,
            own.right + east * sector.width,
            own.bottom + south * sector.height,
        )
        return reach.window(centre, width, height)

    def uncharted(self, centre: Hex, distance: int) -> list[Side]:
        """The sides on which so many parsecs reach past what is charted."""
        return [
            side
            for side, (x, y) in SIDES.items()
            if any(
                not self.locate(Hex(centre.column + x * step, centre.row + y * step))
                for step in range(distance + 1)
            )
        ]
