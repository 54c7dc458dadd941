"""Gathers who holds an area of a map, as one viewer knows it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Row

from bot.campaign.scope import Scope
from bot.hexes import Area, Hex
from bot.polity import store
from bot.polity.model import COLOURS, Polities, Polity, coloured
from bot.polity.territory import MARGIN, Border, Politics
from bot.starmap.frame import Frame
from bot.starmap.store import StarMap
from bot.storage.sql import IN_LIST

_NOBODY = Polity("", colour=COLOURS["grey"])  # whose a border is, if its file doesn't say


async def load_politics(scope: Scope, frame: Frame, area: Area) -> Politics:
    around = area.grown(MARGIN)
    sectors = [sector for sector, _ in frame.pieces(around)]
    polities = await store.saved(scope)
    by_sector = {sector.id: polities.among(await store.codes_in_use(scope, sector)) for sector in sectors}
    nearby = {key: polity for each in by_sector.values() for key, polity in each.items()}
    # A file's small borders lie over its large ones, and claims over both, in the order that they were made.
    rows = await scope.sql.all(
        f"SELECT sector_id, polity_id, claimed, label_hex, hexes FROM borders WHERE sector_id {IN_LIST} "
        "ORDER BY claimed, iif(claimed, 0, length(hexes)) DESC, id",
        json.dumps([sector.id for sector in sectors]),
    )
    if not (nearby or rows):
        return Politics()
    drawn = await _known_borders(scope, rows, polities, nearby)
    seen = _in_colour(by_sector.get(frame.home.id, {}), nearby, {polity.key: polity for _, polity in drawn})
    index = {polity.key: number for number, polity in enumerate(seen)}
    worlds = await _worlds(scope, frame, around)
    indexes = {
        code: index[found.key] if (found := polities.of(code)) else None for code in set(worlds.values())
    }
    from_files = {row["sector_id"] for row in rows if not row["claimed"]}
    return Politics(
        [replace(polity, capital_id=None, id=0) for polity in seen],
        {place: indexes[code] for place, code in worlds.items()},
        [frame.area_of(sector) for sector in sectors if sector.id not in from_files],
        [_border(frame, row, index[polity.key]) for row, polity in drawn],
        await StarMap(scope).explored_places(frame, around) if drawn and not scope.secrets else None,
    )


async def _known_borders(
    scope: Scope, rows: Sequence[Row], polities: Polities, nearby: dict[str, Polity]
) -> list[tuple[Row, Polity]]:
    """The borders that the viewer knows, each with its polity."""
    by_id = {polity.id: polity for polity in polities.saved.values()}
    borders = [(row, by_id.get(row["polity_id"], _NOBODY)) for row in rows]
    if scope.secrets:
        return borders
    # The whole campaign is slow to read, and seldom needed.
    are_all_near = all(polity.key in nearby for _, polity in borders if polity.codes)
    known = nearby if are_all_near else polities.among(await store.codes_in_use(scope))
    return [
        (row, polity)
        for row, polity in borders
        if polity.key in known
        or (not polity.codes and await store.holds_a_known_world(scope, row["sector_id"], row["hexes"]))
    ]


def _in_colour(*rings: dict[str, Polity]) -> list[Polity]:
    """The polities of all the rings, each with a colour.

    The nearest ring is coloured first, so that a sector's own polities keep their colours whatever else is in view.
    """
    done: dict[str, Polity] = {}
    for ring in rings:
        done = {polity.key: polity for polity in coloured(list((ring | done).values()))}
    return [done[key] for key in sorted(done)]


def _border(frame: Frame, row: Row, polity: int) -> tuple[Area, Border]:
    sector = frame.sectors[row["sector_id"]]
    label_at = frame.moved(sector, Hex.of(row["label_hex"])) if row["label_hex"] else None
    return frame.area_of(sector), Border(polity, row["hexes"], frame.moved(sector, Hex(0, 0)), label_at)


async def _worlds(scope: Scope, frame: Frame, area: Area) -> dict[Hex, str]:
    """The allegiance code of each world in the area that the viewer knows, by its hex."""
    worlds: dict[Hex, str] = {}
    for sector, piece in frame.pieces(area):
        rows = await scope.sql.all(
            f"SELECT hex, {store.CODE} FROM systems WHERE sector_id = ? AND (NOT (hidden OR unexplored) OR ?) "
            "AND hex BETWEEN ? AND ? AND hex % 100 BETWEEN ? AND ?",
            sector.id,
            scope.secrets,
            str(Hex(piece.left, piece.top)),
            str(Hex(piece.right, piece.bottom)),
            piece.top,
            piece.bottom,
        )
        worlds |= {frame.moved(sector, Hex.of(text)): code for text, code in rows}
    return worlds
