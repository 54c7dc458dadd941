"""What a sector has besides its systems: its place, its subsectors' names, its labels and its drawn routes."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.campaign.scope import Scope, WritableScope
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.plain import fold
from bot.polity.model import MAX_LANE_LENGTH, MAX_LANES
from bot.starmap.frame import Frame
from bot.starmap.model import Sector
from bot.starmap.store import StarMap
from bot.storage.sql import IN_LIST, Rows

Lane = tuple[Hex, Hex]

_ENDS = ("start_column", "start_row", "end_column", "end_row")
_LABEL_REACH = 6  # players see a label once they know a world this near it


class _Drawn(NamedTuple):
    id: int
    sector_id: int
    ends: Lane
    linked: bool  # by the GM, and not by a file


async def rename(scope: WritableScope, sector: Sector, name: str) -> None:
    await scope.sql.update("sectors", sector.id, name=name, name_key=fold(name))


async def place(scope: WritableScope, sector: Sector, plane: int | None, x: int = 0, y: int = 0) -> int:
    """Move a sector to a place on a plane, or off any.

    Routes that the GM had linked across its edge are deleted, and this gives how many.
    """
    cut = []
    if sector.plane is not None and (sector.plane, sector.x, sector.y) != (plane, x, y):
        drawn = await _lanes(scope, await StarMap(scope).frame(sector), sector.area.grown(MAX_LANE_LENGTH))
        cut = [lane.id for lane in drawn if lane.linked and sum(map(sector.area.holds, lane.ends)) == 1]
        await delete_lanes(scope, cut)
    await scope.sql.update("sectors", sector.id, plane=plane, x=x, y=y)
    return len(cut)


async def name_subsectors(scope: WritableScope, sector: Sector, names: Mapping[str, str]) -> None:
    subsectors = json.dumps(
        dict(sorted({**sector.subsectors, **names}.items())), ensure_ascii=False, separators=(",", ":")
    )
    await scope.sql.update("sectors", sector.id, subsectors=subsectors)


async def _lanes(scope: Scope, frame: Frame, area: Area) -> list[_Drawn]:
    """The drawn routes of the sectors that the area touches."""
    lanes = []
    for sector, _ in frame.pieces(area):
        for row in await scope.sql.all("SELECT * FROM lanes WHERE sector_id = ?", sector.id):
            ends = Hex(row["start_column"], row["start_row"]), Hex(row["end_column"], row["end_row"])
            start, end = sorted(frame.moved(sector, each) for each in ends)
            lanes.append(_Drawn(row["id"], sector.id, (start, end), bool(row["linked"])))
    return lanes


async def lanes(scope: Scope, frame: Frame, area: Area) -> list[Lane]:
    """The routes near an area that the viewer knows.

    Players see one between two worlds that they know, and a file's from one of those to what lies off their map.
    """
    drawn = await _lanes(scope, frame, area.grown(frame.home.width // 2))
    nearby = [lane for lane in drawn if Area.around(lane.ends).overlap(area)]
    if nearby and not scope.secrets:
        reach = Area.around(end for lane in nearby for end in lane.ends)
        worlds = await StarMap(scope).explored_places(frame, reach)

        def is_known(lane: _Drawn) -> bool:
            unknown = [end for end in lane.ends if end not in worlds]
            return not unknown or (len(unknown) == 1 and not lane.linked and not frame.locate(unknown[0]))

        nearby = list(filter(is_known, nearby))
    return sorted({lane.ends for lane in nearby})


async def labels(scope: Scope, frame: Frame, area: Area) -> list[tuple[Hex, str]]:
    found = [
        (frame.moved(sector, Hex.of(place)), text)
        for sector, piece in frame.pieces(area)
        for place, text in await scope.sql.all(
            "SELECT hex, text FROM labels WHERE sector_id = ? ORDER BY id", sector.id
        )
        if piece.holds(Hex.of(place))
    ]
    if found and not scope.secrets:
        worlds = await StarMap(scope).explored_places(frame, area.grown(_LABEL_REACH))
        found = [label for label in found if not worlds.isdisjoint(label[0].within(_LABEL_REACH))]
    return found


async def lane_ids(scope: Scope, frame: Frame, ends: Lane) -> list[int]:
    """The ids of the routes between two hexes. Two neighbours' files may each have the same route."""
    return [lane.id for lane in await _lanes(scope, frame, Area.around(ends)) if set(lane.ends) == set(ends)]


async def delete_lanes_to(scope: WritableScope, sector: Sector, places: set[Hex]) -> int:
    """Delete the routes that end at any of these places, and give how many.

    Those from a neighbour's file stay while the sector is hidden, or players would see them go.
    """
    drawn = await _lanes(scope, await StarMap(scope).frame(sector), sector.area.grown(sector.width))
    going = [
        lane
        for lane in drawn
        if places.intersection(lane.ends)
        and (lane.linked or lane.sector_id == sector.id or not sector.hidden)
    ]
    await delete_lanes(scope, [lane.id for lane in going])
    return len({lane.ends for lane in going})


async def _add_lanes(scope: WritableScope, sector: Sector, lanes: Sequence[Lane], *, linked: bool) -> None:
    rows = Rows(_ENDS, json.dumps([[*start, *end] for start, end in lanes]))
    await scope.sql.insert_all(
        "lanes", rows, campaign_id=scope.campaign_id, sector_id=sector.id, linked=linked
    )
    if await scope.sql.value("SELECT count(*) FROM lanes WHERE sector_id = ?", sector.id) > MAX_LANES:
        raise UserError(f"A sector has at most {MAX_LANES:,} routes. Unlink some first.")


async def link(scope: WritableScope, sector: Sector, ends: Lane) -> None:
    await _add_lanes(scope, sector, [ends], linked=True)


async def delete_lanes(scope: WritableScope, ids: Sequence[int]) -> None:
    await scope.sql.run(f"DELETE FROM lanes WHERE id {IN_LIST}", json.dumps(ids))


async def replace_marks(
    scope: WritableScope, sector: Sector, lanes: Sequence[Lane], labels: Sequence[tuple[Hex, str]]
) -> None:
    """Replace the routes and labels that a sector has from a file. The routes that the GM linked stay."""
    await scope.sql.run("DELETE FROM lanes WHERE sector_id = ? AND NOT linked", sector.id)
    await scope.sql.run("DELETE FROM labels WHERE sector_id = ?", sector.id)
    await _add_lanes(scope, sector, lanes, linked=False)
    rows = Rows(("hex", "text"), json.dumps([[str(place), text] for place, text in labels]))
    await scope.sql.insert_all("labels", rows, campaign_id=scope.campaign_id, sector_id=sector.id)
