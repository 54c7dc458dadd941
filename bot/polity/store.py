"""Polities and their borders. Players know a polity once they know one of its worlds."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.campaign.scope import Scope, WritableScope
from bot.errors import UserError
from bot.hexes import Hex
from bot.polity.model import MAX_CLAIMS, MAX_POLITIES, Polities, Polity, new_code
from bot.starmap.model import Sector, System
from bot.storage.sql import IN_LIST, Rows

CODE = "ifnull(extras ->> 'Allegiance', '')"  # SQL for a system's allegiance


async def saved(scope: Scope) -> Polities:
    """All of the campaign's saved polities, whether the viewer knows them or not.

    Use it only on the codes of worlds that the viewer knows.
    """
    rows = await scope.sql.all(
        "SELECT name, codes, colour, capital_id, id, colour_gives_way FROM polities WHERE campaign_id = ? ORDER BY id",
        scope.campaign_id,
    )
    return Polities(
        Polity(
            row["name"],
            tuple(row["codes"].split()),
            row["colour"],
            row["capital_id"],
            row["id"],
            bool(row["colour_gives_way"]),
        )
        for row in rows
    )


async def codes_in_use(scope: Scope, sector: Sector | None = None) -> Counter[str]:
    """How many of the worlds that the viewer knows have each code."""
    column, value = ("sector_id", sector.id) if sector else ("campaign_id", scope.campaign_id)
    rows = await scope.sql.all(
        f"SELECT {CODE}, count(*) FROM systems WHERE {column} = ? AND extras != '{{}}' AND "
        "(NOT (hidden OR unexplored) OR ?) GROUP BY 1",
        value,
        scope.secrets,
    )
    return Counter({code: count for code, count in rows if code})


async def holds_a_known_world(scope: Scope, sector_id: int, hexes: str) -> bool:
    query = (
        f"SELECT 1 FROM systems WHERE sector_id = ? AND NOT (hidden OR unexplored) AND hex {IN_LIST} LIMIT 1"
    )
    return bool(await scope.sql.value(query, sector_id, json.dumps(hexes.split())))


async def _borders_a_known_world(scope: Scope, polity: Polity) -> bool:
    borders = await scope.sql.all("SELECT sector_id, hexes FROM borders WHERE polity_id = ?", polity.id)
    return any([await holds_a_known_world(scope, **border) for border in borders])


async def known(scope: Scope) -> list[Polity]:
    """The polities that the viewer knows, in order of name. One with no code is known by a world inside its border."""
    polities = await saved(scope)
    found = polities.among(await codes_in_use(scope))
    for polity in polities.saved.values():
        if scope.secrets or (not polity.codes and await _borders_a_known_world(scope, polity)):
            found[polity.key] = polity
    return [found[key] for key in sorted(found)]


async def is_bordered(scope: Scope, system: System) -> bool:
    """Whether a file's borders or a claim say who holds a system's hex, whatever its own code."""
    query = "SELECT 1 FROM borders WHERE sector_id = ? AND (NOT claimed OR instr(hexes, ?)) LIMIT 1"
    return bool(await scope.sql.value(query, system.sector_id, str(system.hex)))


async def present_in(scope: Scope, sector: Sector | None = None) -> set[int]:
    """The ids of the saved polities that have a world or a border in the sector or, with none given, in the campaign."""
    column, value = ("sector_id", sector.id) if sector else ("campaign_id", scope.campaign_id)
    bordered = await scope.sql.column(f"SELECT DISTINCT polity_id FROM borders WHERE {column} = ?", value)
    with_worlds = (await saved(scope)).among(await codes_in_use(scope, sector)).values()
    return set(filter(None, [*bordered, *(polity.id for polity in with_worlds)]))


async def save(scope: WritableScope, polities: Iterable[Polity]) -> Polities:
    """Add the polities that have no id, and change the others. Gives all that the campaign then has."""

    def columns(polity: Polity) -> dict[str, object]:
        return {
            "name": polity.name,
            "name_key": polity.key,
            "codes": " ".join(polity.codes),
            "colour": polity.colour,
            "colour_gives_way": polity.colour_gives_way,
            "capital_id": polity.capital_id,
        }

    polities = list(polities)
    await scope.sql.update_all(
        "polities", Rows.of([columns(each) | {"id": each.id} for each in polities if each.id])
    )
    new = Rows.of([columns(each) for each in polities if not each.id])
    await scope.sql.insert_all("polities", new, campaign_id=scope.campaign_id)
    after = await saved(scope)
    if len(after.saved) > MAX_POLITIES:
        raise UserError(
            f"A campaign holds at most {MAX_POLITIES:,} polities. Make room with `/polity delete`."
        )
    return after


async def set_allegiance(
    scope: WritableScope, sector: Sector, places: Collection[Hex], code: str, keeping: Sequence[str] = ()
) -> None:
    """Give a code to the worlds in these hexes, but for those that have one of the codes in `keeping`."""
    await scope.sql.run(
        f"UPDATE systems SET extras = json_set(extras, '$.Allegiance', ?) WHERE sector_id = ? AND hex {IN_LIST} "
        f"AND NOT {CODE} {IN_LIST}",
        code,
        sector.id,
        json.dumps([str(place) for place in places]),
        json.dumps(keeping),
    )


async def taken_codes(scope: Scope) -> set[str]:
    polities = (await saved(scope)).saved.values()
    return {*await codes_in_use(scope), *(code for each in polities for code in each.codes)}


async def codes_of(scope: Scope, polity: Polity) -> list[str]:
    """The codes that a polity's worlds have, which may be more than its own: `ImDd` belongs to `Im`."""
    polities = await saved(scope)
    return [
        code for code in await codes_in_use(scope) if (found := polities.of(code)) and found.key == polity.key
    ]


async def with_a_code(scope: Scope, polity: Polity) -> Polity:
    if polity.codes:
        return polity
    return replace(polity, codes=(new_code(polity.name, await taken_codes(scope)),))


async def recode(scope: WritableScope, old: Sequence[str], new: str) -> None:
    """Give the worlds that have any of the `old` codes the `new` one."""
    await scope.sql.run(
        f"UPDATE systems SET extras = json_set(extras, '$.Allegiance', ?) WHERE campaign_id = ? AND {CODE} {IN_LIST}",
        new,
        scope.campaign_id,
        json.dumps(old),
    )


async def claim(scope: WritableScope, polity: Polity, sector: Sector, places: Collection[Hex]) -> None:
    """Save a polity's claim to some hexes.

    It lies over the others' claims, which stay whole: a hole would show players a polity that they don't know.
    """
    taken = {str(place) for place in places}
    claims = await scope.sql.all(
        "SELECT id, polity_id, hexes FROM borders WHERE sector_id = ? AND claimed ORDER BY id", sector.id
    )
    if claims and claims[-1]["polity_id"] == polity.id:
        taken.update(claims[-1]["hexes"].split())
    elif len(claims) >= MAX_CLAIMS:
        raise UserError(f"A sector holds at most {MAX_CLAIMS:,} claims. Make room with `/polity delete`.")
    for border_id, polity_id, hexes in claims:
        if polity_id != polity.id or taken.isdisjoint(held := set(hexes.split())):
            continue
        if held <= taken:
            await scope.sql.delete("borders", border_id)
        else:
            await scope.sql.update("borders", border_id, hexes=" ".join(sorted(held - taken)))
    where = {"campaign_id": scope.campaign_id, "sector_id": sector.id}
    await scope.sql.insert(
        "borders", **where, polity_id=polity.id, claimed=True, hexes=" ".join(sorted(taken))
    )


async def replace_borders(
    scope: WritableScope, sector: Sector, borders: Sequence[tuple[int | None, str, str]]
) -> None:
    """Replace the borders that a sector has from a file.

    The GM's claims stay. Each border is its polity, the hex of its label, and its hexes.
    """
    await scope.sql.run("DELETE FROM borders WHERE sector_id = ? AND NOT claimed", sector.id)
    rows = Rows(("polity_id", "label_hex", "hexes"), json.dumps(borders))
    await scope.sql.insert_all("borders", rows, campaign_id=scope.campaign_id, sector_id=sector.id)


async def delete(scope: WritableScope, ids: Collection[int]) -> None:
    """Delete polities, with their borders."""
    await scope.sql.run(f"DELETE FROM polities WHERE id {IN_LIST}", json.dumps(list(ids)))
