"""Polities and their borders. Players know a polity once they know one of its worlds."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.atlas.frame import Frame
from bot.atlas.model import Sector
from bot.atlas.store import Atlas, WritableAtlas
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.polity.model import MAX_POLITIES, Polities, Polity, coloured
from bot.polity.territory import MARGIN, Border, Politics
from bot.storage.sql import IN_LIST, Rows

_CODE = "ifnull(extras ->> 'Allegiance', '')"


async def saved(atlas: Atlas) -> Polities:
    """All of them, known or not: use it only on the codes of worlds that the viewer knows."""
    rows = await atlas.sql.all(
        "SELECT name, codes, colour, capital_id, id FROM polities WHERE campaign_id = ? ORDER BY id",
        atlas.campaign_id,
    )
    return Polities(Polity(name, tuple(codes.split()), *rest) for name, codes, *rest in rows)


async def codes_in_use(atlas: Atlas, sector: Sector | None = None) -> Counter[str]:
    """How many of the worlds that the viewer knows have each code."""
    column, value = ("sector_id", sector.id) if sector else ("campaign_id", atlas.campaign_id)
    rows = await atlas.sql.all(
        f"SELECT {_CODE}, count(*) FROM systems WHERE {column} = ? AND extras != '{{}}' AND (NOT hidden OR ?) GROUP BY 1",
        value,
        atlas.secrets,
    )
    return Counter({code: count for code, count in rows if code})


async def _holds_a_known_world(atlas: Atlas, sector_id: int, hexes: str) -> bool:
    query = f"SELECT 1 FROM systems WHERE sector_id = ? AND NOT hidden AND hex {IN_LIST} LIMIT 1"
    return bool(await atlas.sql.value(query, sector_id, json.dumps(hexes.split())))


async def known(atlas: Atlas) -> list[Polity]:
    """By name. One with no code is known by a world inside its border."""
    polities = await saved(atlas)
    found = polities.among(await codes_in_use(atlas))
    for polity in polities.saved.values():
        borders = "SELECT sector_id, hexes FROM borders WHERE polity_id = ?"
        if atlas.secrets or (
            not polity.codes
            and any(
                [await _holds_a_known_world(atlas, *row) for row in await atlas.sql.all(borders, polity.id)]
            )
        ):
            found[polity.key] = polity
    return [found[key] for key in sorted(found)]


async def _worlds(atlas: Atlas, frame: Frame, area: Area) -> dict[Hex, str]:
    worlds: dict[Hex, str] = {}
    for sector, piece in frame.pieces(area):
        rows = await atlas.sql.all(
            f"SELECT hex, {_CODE} FROM systems WHERE sector_id = ? AND (NOT hidden OR ?) "
            "AND hex BETWEEN ? AND ? AND hex % 100 BETWEEN ? AND ?",
            sector.id,
            atlas.secrets,
            str(Hex(piece.left, piece.top)),
            str(Hex(piece.right, piece.bottom)),
            piece.top,
            piece.bottom,
        )
        worlds |= {frame.moved(sector, Hex.of(text)): code for text, code in rows}
    return worlds


async def politics(atlas: Atlas, frame: Frame, area: Area) -> Politics:
    """Who holds an area of a map, as far as the viewer knows."""
    sectors = [sector for sector, _ in frame.pieces(area.grown(MARGIN))]
    polities = await saved(atlas)
    seen = polities.among([code for sector in sectors for code in await codes_in_use(atlas, sector)])
    rows = await atlas.sql.all(
        f"SELECT sector_id, polity_id, claimed, label_hex, hexes FROM borders WHERE sector_id {IN_LIST} "
        "ORDER BY claimed, length(hexes) DESC, id",
        json.dumps([sector.id for sector in sectors]),
    )
    if not (seen or rows):
        return Politics()
    by_id, drawn = {polity.id: polity for polity in polities.saved.values()}, []
    elsewhere: dict[str, Polity] | None = None
    for row in rows:
        polity = by_id.get(row["polity_id"], Polity("", colour="#8a93a8"))
        if not polity.codes:
            is_known = atlas.secrets or await _holds_a_known_world(atlas, row["sector_id"], row["hexes"])
        elif not (is_known := atlas.secrets or polity.key in seen):
            elsewhere = polities.among(await codes_in_use(atlas)) if elsewhere is None else elsewhere
            is_known = polity.key in elsewhere
        if is_known:
            drawn.append((row, polity))
    seen |= {polity.key: polity for _, polity in drawn}
    index = {key: number for number, key in enumerate(sorted(seen))}
    borders = []
    for row, polity in drawn:
        sector = frame.sectors[row["sector_id"]]
        label_at = frame.moved(sector, Hex.of(row["label_hex"])) if row["label_hex"] else None
        borders.append(
            (
                frame.area_of(sector),
                Border(index[polity.key], row["hexes"], frame.moved(sector, Hex(0, 0)), label_at),
            )
        )
    from_files = {row["sector_id"] for row in rows if not row["claimed"]}
    worlds = await _worlds(atlas, frame, area.grown(MARGIN))
    indexes = {
        code: index[found.key] if (found := polities.of(code)) else None for code in set(worlds.values())
    }
    return Politics(
        [replace(polity, capital_id=None, id=0) for polity in coloured([seen[key] for key in index])],
        {place: indexes[code] for place, code in worlds.items()},
        [frame.area_of(sector) for sector in sectors if sector.id not in from_files],
        borders,
    )


async def save(atlas: WritableAtlas, polities: Iterable[Polity]) -> Polities:
    """Add those with no id, and change the others. Gives all that the campaign then has."""

    def columns(polity: Polity) -> dict[str, object]:
        named = {"name": polity.name, "name_key": polity.key, "codes": " ".join(polity.codes)}
        return named | {"colour": polity.colour, "capital_id": polity.capital_id}

    polities = list(polities)
    await atlas.sql.update_all(
        "polities", Rows.of([columns(each) | {"id": each.id} for each in polities if each.id])
    )
    new = Rows.of([columns(each) for each in polities if not each.id])
    await atlas.sql.insert_all("polities", new, campaign_id=atlas.campaign_id)
    after = await saved(atlas)
    if len(after.saved) > MAX_POLITIES:
        raise UserError(
            f"A campaign holds at most {MAX_POLITIES:,} polities. Make room with `/polity delete`."
        )
    return after


async def set_allegiance(atlas: WritableAtlas, sector: Sector, places: Collection[Hex], code: str) -> int:
    """Gives how many worlds are there."""
    changed = await atlas.sql.all(
        f"UPDATE systems SET extras = json_set(extras, '$.Allegiance', ?) WHERE sector_id = ? AND hex {IN_LIST} "
        "RETURNING id",
        code,
        sector.id,
        json.dumps([str(place) for place in places]),
    )
    return len(changed)


async def recode(atlas: WritableAtlas, old: Sequence[str], new: str) -> None:
    """Give the worlds that have any of the `old` codes the `new` one."""
    await atlas.sql.run(
        f"UPDATE systems SET extras = json_set(extras, '$.Allegiance', ?) WHERE campaign_id = ? AND {_CODE} {IN_LIST}",
        new,
        atlas.campaign_id,
        json.dumps(old),
    )


async def claim(atlas: WritableAtlas, polity: Polity, sector: Sector, places: Collection[Hex]) -> None:
    """Take these hexes from every other claim, and add them to this polity's."""
    taken, own = {str(place) for place in places}, set()
    for border_id, polity_id, hexes in await atlas.sql.all(
        "SELECT id, polity_id, hexes FROM borders WHERE sector_id = ? AND claimed", sector.id
    ):
        held = set(hexes.split())
        own |= held if polity_id == polity.id else set()
        if polity_id == polity.id or held <= taken:
            await atlas.sql.delete("borders", border_id)
        elif held & taken:
            await atlas.sql.update("borders", border_id, hexes=" ".join(sorted(held - taken)))
    where = {"campaign_id": atlas.campaign_id, "sector_id": sector.id}
    await atlas.sql.insert(
        "borders", **where, polity_id=polity.id, claimed=True, hexes=" ".join(sorted(own | taken))
    )


async def replace_borders(
    atlas: WritableAtlas, sector: Sector, borders: Sequence[tuple[int | None, str, str]]
) -> None:
    """Those from a file: each one's polity, the hex of its label, and its hexes. The GM's claims stay."""
    await atlas.sql.run("DELETE FROM borders WHERE sector_id = ? AND NOT claimed", sector.id)
    rows = Rows(("polity_id", "label_hex", "hexes"), json.dumps(borders))
    await atlas.sql.insert_all("borders", rows, campaign_id=atlas.campaign_id, sector_id=sector.id)


async def delete(atlas: WritableAtlas, polity: Polity) -> None:
    """Its borders go with it."""
    await atlas.sql.delete("polities", polity.id)
