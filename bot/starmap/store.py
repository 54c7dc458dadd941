"""Reads a campaign's sectors, systems and tunnels. This is where their secrets are cut."""

import asyncio
import json
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from bot.campaign.scope import Scope
from bot.errors import GONE, UserError
from bot.hexes import Area, Hex
from bot.plain import escape, fold, one_line, quote
from bot.starmap.frame import Frame
from bot.starmap.model import FULL_LABEL, PUBLIC_EXTRAS, UNEXPLORED, UNEXPLORED_JUMP, Exit, Sector, System
from bot.starmap.planning import Survey
from bot.storage.sql import IN_LIST, in_list
from bot.world.model import PIRATE, World

_BATCH = 50
_NEAR = 8  # columns
_BLANK_KEY = f"'{fold(UNEXPLORED)} ' || s.hex"
_BY_NAME = "INDEXED BY systems_by_name"
# Players know a subsector's name once they know one of its worlds, as it is often a world's name too.
# The letters run across a sector in four rows of four, and each subsector is 8 hexes by 10.
_KNOWN_SUBSECTORS = """(
    SELECT json_group_object(key, value)
    FROM (SELECT key, value, unicode(key) - unicode('A') AS number FROM json_each(sectors.subsectors))
    WHERE EXISTS (
        SELECT 1 FROM systems s
        WHERE sector_id = sectors.id AND NOT (s.hidden OR s.unexplored)
        AND hex BETWEEN printf('%02d01', number % 4 * 8 + 1) AND printf('%02d40', number % 4 * 8 + 8)
        AND (hex % 100 - 1) / 10 = number / 4
    )
)"""


_hex = cache(Hex.of)


def _sector(row: sqlite3.Row) -> Sector:
    fields: dict[str, Any] = {**row, "subsectors": json.loads(row["subsectors"])}
    return Sector(**fields)


class StarMap:
    """A campaign's sectors, systems and tunnels, as one viewer knows them."""

    def __init__(self, scope: Scope) -> None:
        self.sql, self.campaign_id, self.secrets = scope.sql, scope.campaign_id, scope.secrets

    def _known(self, *tables: str) -> str:
        return "1" if self.secrets else " AND ".join(f"NOT {table}.hidden" for table in tables)

    def _explored(self, table: str = "s") -> str:
        """SQL for whether this viewer knows what a system holds. Whatever goes by that, its name too, must ask this."""
        return "1" if self.secrets else f"NOT ({table}.hidden OR {table}.unexplored)"

    def _tunnel_known(self) -> str:
        """SQL for whether this viewer knows the tunnel `t`, between the systems `a` and `b`."""
        return (
            "1" if self.secrets else f"{self._known('t', 'a', 'b')} AND NOT (a.unexplored AND b.unexplored)"
        )

    @property
    def _name_key(self) -> str:
        """SQL for the name by which this viewer knows the system `s`. It is slow, as no index has it."""
        return "s.name_key" if self.secrets else f"iif(s.unexplored, {_BLANK_KEY}, s.name_key)"

    def _system(self, row: sqlite3.Row) -> System:
        if row["unexplored"] and not self.secrets:
            place = {field: row[field] for field in ("id", "sector_id", "sector_name")}
            return System("", row["hex"] and _hex(row["hex"]), **place, unexplored=True, is_blank=True)
        bases, extras = row["bases"], json.loads(row["extras"]) if row["extras"] != "{}" else {}
        if not self.secrets:
            bases = bases.replace(PIRATE, "")
            extras = {column: value for column, value in extras.items() if column in PUBLIC_EXTRAS}
        return System(
            name=row["name"],
            hex=row["hex"] and _hex(row["hex"]),
            world=World(row["uwp"], bases, row["codes"], row["zone"], row["pbg"]),
            capital=bool(row["capital"]),
            hidden=bool(row["hidden"]),
            description=row["description"],
            gm_notes=row["gm_notes"] if self.secrets else "",
            extras=extras,
            sector_id=row["sector_id"],
            sector_name=row["sector_name"],
            id=row["id"],
            unexplored=bool(row["unexplored"]),
        )

    async def _systems(
        self, where: str, *values: object, then: str = "ORDER BY s.id", by: str = ""
    ) -> list[System]:
        """Read the systems that meet a condition and that this viewer knows.

        `by` names the index to search, where SQLite would otherwise walk the whole campaign.
        """
        rows = await self.sql.all(
            "SELECT s.name, hex, uwp, bases, codes, zone, pbg, capital, s.hidden, unexplored, description, gm_notes, "
            "extras, sector_id, ifnull(sectors.name, '') AS sector_name, s.id "
            f"FROM systems s {by} LEFT JOIN sectors ON sectors.id = sector_id "
            f"WHERE {'' if by else '+'}s.campaign_id = ? AND {self._known('s')} AND {where} {then}",
            self.campaign_id,
            *values,
        )
        systems: list[System] = []
        for start in range(0, len(rows), _BATCH):
            if start:
                await asyncio.sleep(0)  # a roll shouldn't wait for a whole sector
            systems += map(self._system, rows[start : start + _BATCH])
        return systems

    async def systems(self, ids: Iterable[int]) -> dict[int, System]:
        """Read these systems, by id. Those that are gone, or hidden from this viewer, are left out."""
        return {system.id: system for system in await self._systems(f"s.id {IN_LIST}", json.dumps(list(ids)))}

    async def system(self, system_id: int) -> System:
        for system in await self._systems("s.id = ?", system_id):
            return system
        raise UserError(GONE.format("system"))

    async def in_area(self, sector_id: int, area: Area) -> list[System]:
        return await self._systems(
            "sector_id = ? AND hex BETWEEN ? AND ? AND hex % 100 BETWEEN ? AND ?",
            sector_id,
            str(Hex(area.left, area.top)),
            str(Hex(area.right, area.bottom)),
            area.top,
            area.bottom,
            then="ORDER BY hex",
        )

    async def in_no_sector(self) -> list[System]:
        return await self._systems(
            f"sector_id IS NULL AND {self._explored()}", then="ORDER BY s.name_key", by=_BY_NAME
        )

    async def frame(self, home: Sector) -> Frame:
        return Frame(home, await self.sectors() if home.plane is not None else [])

    async def in_frame(self, frame: Frame, area: Area) -> dict[Hex, System]:
        """The systems of an area that may cross a sector's edge, by their places in the frame."""
        return {
            frame.moved(sector, system.hex): system
            for sector, piece in frame.pieces(area)
            for system in await self.in_area(sector.id, piece)
            if system.hex
        }

    async def survey(self, only_hidden: Collection[int] | None = None) -> Survey:
        """Read all the systems and tunnels that a route can use.

        With `only_hidden`, a GM's survey has those systems, and otherwise only what the players know.
        """
        knows_all = self.secrets and only_hidden is None
        let_in = json.dumps(list(only_hidden or ()) if self.secrets else [])
        grids: dict[object, int] = {}
        corners = [
            [
                each.id,
                grids.setdefault(each.id if each.plane is None else each.grid, len(grids)),
                each.x * each.width,
                each.y * each.height,
            ]
            for each in await self.sectors()
        ]
        stars = await self.sql.value(
            "WITH corners (id, grid, x, y) AS MATERIALIZED "
            "(SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)) "
            "SELECT json_group_array(json_array(s.id, grid, x + hex / 100, y + hex % 100, "
            "iif(?3 OR NOT unexplored, zone, ''), iif(?3 OR NOT unexplored, uwp, ''), iif(?3 OR NOT unexplored, pbg, ''), "
            "iif(?3 OR NOT unexplored, codes, NULL))) "
            "FROM systems s LEFT JOIN corners ON corners.id = sector_id WHERE campaign_id = ?2 "
            f"AND (?3 OR NOT s.hidden OR s.id {in_list('?4')})",
            json.dumps(corners),
            self.campaign_id,
            knows_all,
            let_in,
        )
        tunnels = await self.sql.value(
            "SELECT json_group_array(json_array(one_id, other_id)) FROM (SELECT one_id, other_id FROM tunnels t "
            "JOIN systems a ON a.id = one_id JOIN systems b ON b.id = other_id "
            "WHERE t.campaign_id = ?1 AND (?2 OR NOT t.hidden AND NOT (a.unexplored AND b.unexplored) "
            f"AND (NOT a.hidden OR a.id {in_list('?3')}) "
            f"AND (NOT b.hidden OR b.id {in_list('?3')})) ORDER BY t.id)",
            self.campaign_id,
            knows_all,
            let_in,
        )
        return Survey(stars, tunnels)

    async def hides_anything(self) -> bool:
        """Whether this viewer knows of a system or a tunnel more than the players do."""
        return self.secrets and bool(
            await self.sql.value(
                "SELECT 1 FROM systems WHERE campaign_id = ?1 AND (hidden OR unexplored) "
                "UNION ALL SELECT 1 FROM tunnels WHERE campaign_id = ?1 AND hidden LIMIT 1",
                self.campaign_id,
            )
        )

    async def ids_by_hex(self, sector_id: int, *, only_secret: bool = False) -> dict[Hex, int]:
        """The ids of a sector's systems that this viewer knows well, by hex. This is far quicker than reading them."""
        rows = await self.sql.all(
            f"SELECT hex, id FROM systems s WHERE sector_id = ? AND {self._explored()} AND (hidden OR unexplored) >= ?",
            sector_id,
            only_secret,
        )
        return {_hex(place): system_id for place, system_id in rows}

    async def capitals(self, sector_id: int) -> list[System]:
        return await self._systems(f"sector_id = ? AND capital AND {self._explored()}", sector_id)

    async def noted(self, words: str, system_id: int | None, limit: int) -> list[System]:
        """The systems whose GM notes have all these words, or just that one if it does."""
        assert self.secrets
        where = (
            "s.id IN (SELECT id FROM systems WHERE campaign_id = ?1 AND gm_notes != '' AND ifnull(id = ?, 1))"
        )
        return await self._systems(
            f"{where} AND has_words(gm_notes, ?)", system_id, fold(words), limit, then="ORDER BY s.id LIMIT ?"
        )

    async def containing(self, typed: str, after: int, limit: int) -> list[System]:
        """A page of the systems whose names hold `typed`, in order of id."""
        return await self._systems(
            f"s.id IN (SELECT id FROM systems s WHERE campaign_id = ? AND instr({self._name_key}, ?) AND id > ? "
            f"AND {self._known('s')} ORDER BY id LIMIT ?)",
            self.campaign_id,
            fold(typed),
            after,
            limit,
        )

    async def matching(self, typed: str) -> list[System]:
        """The systems that answer to a name, a hex, `Unexplored 1910` or `Name (Sector 1910)`."""
        text = one_line(typed)
        named = f"s.name_key = ? AND {self._explored()}"
        found = await self._systems(named, fold(text), by=_BY_NAME) if fold(text) else []
        if found:
            return found
        qualified = FULL_LABEL.fullmatch(text)
        place = qualified["hex"] if qualified else fold(text).removeprefix(f"{fold(UNEXPLORED)} ").zfill(4)
        found = await self._systems("hex = ?", place, by="INDEXED BY systems_by_hex")
        return [
            system
            for system in found
            if not qualified
            or fold(text) in (fold(system.full_label), fold(replace(system, is_blank=True).full_label))
        ]

    async def find(self, typed: str) -> System | None:
        """The one system that answers to what was typed. If several do, ask which."""
        found = await self.matching(typed)
        found = [system for system in found if not system.hex] or found  # it has no longer name to go by
        if len(found) > 1 and typed.strip().isdecimal():  # a bare hex means a sector with a party first
            visited = await self._systems("s.id IN (SELECT system_id FROM parties WHERE campaign_id = ?1)")
            found = [
                each for each in found if each.sector_id in {here.sector_id for here in visited}
            ] or found
        if len(found) > 1:
            options = "\n".join(f"- {escape(system.full_label)}" for system in found[:10])
            raise UserError(f"More than one system answers to {quote(typed)}. Type one of these:\n{options}")
        return found[0] if found else None

    async def name_keys(self, among: Collection[str] | None = None) -> list[str]:
        """The folded names in use, or just those among the given ones."""
        query = f"SELECT DISTINCT name_key FROM systems s WHERE campaign_id = ? AND {self._explored()}"
        if among is None:
            return await self.sql.column(query, self.campaign_id)
        return await self.sql.column(
            f"{query} AND name_key {IN_LIST}", self.campaign_id, json.dumps(list(among))
        )

    async def _near(self, here: System, key: str, limit: int) -> list[System]:
        """Of the systems whose names start with `key`: here, then those down a tunnel, then the nearest."""
        starts = f"substr({self._name_key}, 1, ?) = ?"
        linked = [here.id, *(way.system_id for way in await self.exits_of(here))]
        near = await self._systems(f"s.id {IN_LIST} AND {starts}", json.dumps(linked), len(key), key)
        near.sort(key=lambda system: system.id != here.id)
        if centre := here.hex:
            around = await self._systems(
                f"sector_id = ? AND hex BETWEEN ? AND ? AND {starts}",
                here.sector_id,
                str(Hex(max(centre.column - _NEAR, 0), 0)),
                str(Hex(min(centre.column + _NEAR, 99), 99)),
                len(key),
                key,
                *centre,
                limit,
                then="ORDER BY abs(hex / 100 - ?) + abs(hex % 100 - ?) LIMIT ?",
            )
            near += sorted(around, key=lambda system: centre.distance(system.hex or centre))
        return near

    async def suggest(self, typed: str, limit: int, here: System | None = None) -> list[str]:
        """Labels for autocomplete: what is near, then names that start with `typed`, hexes, and names that hold it."""
        key = fold(typed)
        searches: list[tuple[str, tuple[str, ...], str]] = [
            (
                f"s.name_key >= ? AND s.name_key < ? AND {self._explored()}",
                (key or " ", key + "\U0010ffff"),
                "name",
            )
        ]
        if key.isdigit() or not key:
            searches.append(("hex >= ? AND hex < ?", (key, key + "~"), "hex"))
        if key:
            searches.append((f"instr(s.name_key, ?) > 1 AND {self._explored()}", (key,), "name"))
        if key and fold(UNEXPLORED).startswith(key[: len(UNEXPLORED)]):
            searches.append((f"unexplored AND instr({_BLANK_KEY}, ?) = 1", (key,), "hex"))
        found = {system.id: system for system in await self._near(here, key, limit)} if here else {}
        for where, values, index in searches:
            if len(found) < limit:
                more = await self._systems(
                    where, *values, then=f"LIMIT {limit}", by=f"INDEXED BY systems_by_{index}"
                )
                found |= {system.id: system for system in more}
        systems = list(found.values())[:limit]
        shared_names = await self.sql.column(
            f"SELECT name_key FROM systems s WHERE campaign_id = ? AND {self._explored()} AND name_key {IN_LIST} "
            "GROUP BY name_key HAVING count(*) > 1",
            self.campaign_id,
            json.dumps([fold(system.name) for system in systems if system.name]),
        )
        repeated = {"", *shared_names}
        one_sector = any(system.is_blank for system in systems) and len(await self.sectors()) == 1
        return [
            system.full_label
            if fold(system.name) in repeated and not (system.is_blank and one_sector)
            else system.label
            for system in systems
        ]

    async def count(self, sector_id: int | None = None, *, only_unexplored: bool = False) -> int:
        column, value = ("sector_id", sector_id) if sector_id else ("campaign_id", self.campaign_id)
        query = (
            f"SELECT count(*) FROM systems s WHERE {column} = ? AND {self._known('s')} "
            f"AND (hex OR {self._explored()}) AND unexplored >= ?"
        )
        return int(await self.sql.value(query, value, only_unexplored))

    async def sectors(self) -> list[Sector]:
        rows = await self.sql.all(
            "SELECT id, name, width, height, origin, "
            "hidden AND NOT EXISTS (SELECT 1 FROM systems s WHERE sector_id = sectors.id AND NOT s.hidden) AS hidden, "
            f"plane, x, y, by_links, {'subsectors' if self.secrets else _KNOWN_SUBSECTORS} AS subsectors "
            "FROM sectors WHERE campaign_id = ? ORDER BY name_key",
            self.campaign_id,
        )
        return [_sector(row) for row in rows if self.secrets or not row["hidden"]]

    async def sector(self, sector_id: int | None) -> Sector:
        for sector in await self.sectors():
            if sector.id == sector_id:
                return sector
        raise UserError(GONE.format("sector"))

    async def exits(self, system_ids: Iterable[int]) -> dict[int, list[Exit]]:
        """Each system's tunnels, the oldest first. Players know none of an unexplored system's."""
        exits: dict[int, list[Exit]] = {system_id: [] for system_id in system_ids}
        halves = (
            f"SELECT {near} AS near, t.id AS tunnel_id, s.id AS far, s.unexplored, t.hidden OR s.hidden AS hidden, "
            f"iif({self._explored()}, iif(s.name = '', s.hex, s.name), '{UNEXPLORED_JUMP}') AS label "
            f"FROM tunnels t JOIN systems s ON s.id = {far} JOIN systems own ON own.id = {near} "
            f"WHERE {near} {IN_LIST} AND {self._known('t', 's')} AND {self._explored('own')}"
            for near, far in (("one_id", "other_id"), ("other_id", "one_id"))
        )
        ids = json.dumps(list(exits))
        for row in await self.sql.all(" UNION ALL ".join(halves) + " ORDER BY tunnel_id", ids, ids):
            exits[row["near"]].append(
                Exit(row["tunnel_id"], row["far"], row["label"], bool(row["hidden"]), bool(row["unexplored"]))
            )
        return exits

    async def exits_of(self, system: System) -> list[Exit]:
        return (await self.exits([system.id]))[system.id]

    async def tunnels_in(self, sector_id: int, area: Area) -> list[tuple[Hex, Hex]]:
        """The tunnels within a sector that may pass through `area`, in order of place."""
        rows = await self.sql.all(
            "SELECT min(a.hex, b.hex), max(a.hex, b.hex) FROM systems a CROSS JOIN tunnels t ON one_id = a.id "
            f"CROSS JOIN systems b ON b.id = other_id WHERE a.sector_id = ?1 AND b.sector_id = ?1 "
            f"AND {self._tunnel_known()} AND max(a.hex, b.hex) / 100 >= ?2 AND max(a.hex % 100, b.hex % 100) >= ?3 "
            "AND min(a.hex, b.hex) / 100 <= ?4 AND min(a.hex % 100, b.hex % 100) <= ?5 ORDER BY 1, 2",
            sector_id,
            *area,
        )
        return [(_hex(one), _hex(other)) for one, other in rows]

    async def tunnels_in_frame(self, frame: Frame, area: Area) -> list[tuple[Hex, Hex]]:
        """The tunnels that may pass through an area that may cross a sector's edge, with those that join two neighbours."""
        found = [
            (frame.moved(sector, one), frame.moved(sector, other))
            for sector, piece in frame.pieces(area)
            for one, other in await self.tunnels_in(sector.id, piece)
        ]
        if len(frame.sectors) > 1:
            rows = await self.sql.all(
                "SELECT a.sector_id AS one, a.hex AS one_hex, b.sector_id AS other, b.hex AS other_hex "
                "FROM tunnels t JOIN systems a ON a.id = one_id "
                "JOIN systems b ON b.id = other_id "
                f"WHERE t.campaign_id = ? AND a.sector_id != b.sector_id AND {self._tunnel_known()}",
                self.campaign_id,
            )
            for row in rows:
                one, other = frame.sectors.get(row["one"]), frame.sectors.get(row["other"])
                if one and other:
                    ends = frame.moved(one, _hex(row["one_hex"])), frame.moved(other, _hex(row["other_hex"]))
                    found += [ends] if Area.around(ends).within(area) else []
        return sorted(found)
