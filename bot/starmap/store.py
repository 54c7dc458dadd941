"""Reads a campaign's sectors, systems and tunnels. This is where their secrets are cut."""

import asyncio
import json
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import Any, Literal

from bot.campaign.scope import Scope
from bot.errors import GONE, UserError
from bot.hexes import Area, Hex
from bot.plain import fold, one_line
from bot.starmap.frame import Frame
from bot.starmap.model import (
    FULL_LABEL,
    PUBLIC_EXTRAS,
    UNEXPLORED,
    UNEXPLORED_JUMP,
    Exit,
    Grid,
    Sector,
    System,
)
from bot.starmap.names import several_answer_to
from bot.storage.sql import IN_LIST
from bot.world.model import PIRATE, World

_BATCH = 50
BLANK_KEY = f"'{fold(UNEXPLORED)} ' || s.hex"  # SQL for the folded label of an unexplored system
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

    def _known_sql(self, *tables: str) -> str:
        """SQL for whether this viewer knows that the rows of these tables exist."""
        return "1" if self.secrets else " AND ".join(f"NOT {table}.hidden" for table in tables)

    def explored_sql(self, table: str = "s") -> str:
        """SQL for whether this viewer knows what a system holds. Whatever goes by that, its name too, must ask this."""
        return "1" if self.secrets else f"NOT ({table}.hidden OR {table}.unexplored)"

    def _tunnel_known_sql(self) -> str:
        """SQL for whether this viewer knows the tunnel `t`, between the systems `a` and `b`."""
        if self.secrets:
            return "1"
        return f"{self._known_sql('t', 'a', 'b')} AND NOT (a.unexplored AND b.unexplored)"

    def name_key_sql(self) -> str:
        """SQL for the name by which this viewer knows the system `s`. It is slow, as no index has it."""
        return "s.name_key" if self.secrets else f"iif(s.unexplored, {BLANK_KEY}, s.name_key)"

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

    async def systems_where(
        self,
        where: str,
        *values: object,
        then: str = "ORDER BY s.id",
        by: Literal["name", "hex"] | None = None,
    ) -> list[System]:
        """Read the systems `s` that meet a condition and that this viewer knows. The campaign's id is bound as `?1`.

        `by` picks the index to search, where SQLite would otherwise walk the whole campaign.
        """
        # Otherwise a `+` keeps SQLite off the campaign's indexes, so that it searches by the condition.
        index, campaign = (f"INDEXED BY systems_by_{by}", "s.campaign_id") if by else ("", "+s.campaign_id")
        rows = await self.sql.all(
            "SELECT s.name, hex, uwp, bases, codes, zone, pbg, capital, s.hidden, unexplored, description, gm_notes, "
            "extras, sector_id, ifnull(sectors.name, '') AS sector_name, s.id "
            f"FROM systems s {index} LEFT JOIN sectors ON sectors.id = sector_id "
            f"WHERE {campaign} = ? AND {self._known_sql('s')} AND {where} {then}",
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
        return {
            system.id: system for system in await self.systems_where(f"s.id {IN_LIST}", json.dumps(list(ids)))
        }

    async def system(self, system_id: int) -> System:
        for system in await self.systems_where("s.id = ?", system_id):
            return system
        raise UserError(GONE.format("system"))

    async def in_area(self, sector_id: int, area: Area) -> list[System]:
        return await self.systems_where(
            "sector_id = ? AND hex BETWEEN ? AND ? AND hex % 100 BETWEEN ? AND ?",
            sector_id,
            str(Hex(area.left, area.top)),
            str(Hex(area.right, area.bottom)),
            area.top,
            area.bottom,
            then="ORDER BY hex",
        )

    async def in_no_sector(self) -> list[System]:
        return await self.systems_where(
            f"sector_id IS NULL AND {self.explored_sql()}", then="ORDER BY s.name_key", by="name"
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
        """The ids of a sector's systems that are explored to this viewer, by hex.

        This is far quicker than reading them. `only_secret` leaves out those that the players know.
        """
        rows = await self.sql.all(
            f"SELECT hex, id FROM systems s WHERE sector_id = ? AND {self.explored_sql()} "
            "AND (hidden OR unexplored OR NOT ?)",
            sector_id,
            only_secret,
        )
        return {_hex(place): system_id for place, system_id in rows}

    async def explored_places(self, frame: Frame, area: Area) -> set[Hex]:
        """Where in the frame the explored systems are, of each whole sector that an area touches."""
        return {
            frame.moved(sector, own)
            for sector, _ in frame.pieces(area)
            for own in await self.ids_by_hex(sector.id)
        }

    async def in_system_jumps(self, sector_id: int) -> set[Hex]:
        """The hexes of those systems that their chart links to themselves."""
        assert self.secrets
        query = "SELECT hex FROM systems WHERE sector_id = ? AND has_in_system_jump"
        return set(map(_hex, await self.sql.column(query, sector_id)))

    async def capitals(self, sector_id: int) -> list[System]:
        return await self.systems_where(f"sector_id = ? AND capital AND {self.explored_sql()}", sector_id)

    async def noted(self, words: str, system_id: int | None, limit: int) -> list[System]:
        """The systems whose GM notes have all these words, or just that one if it does."""
        assert self.secrets
        where = (
            "s.id IN (SELECT id FROM systems WHERE campaign_id = ?1 AND gm_notes != '' AND ifnull(id = ?, 1))"
        )
        return await self.systems_where(
            f"{where} AND has_words(gm_notes, ?)", system_id, fold(words), limit, then="ORDER BY s.id LIMIT ?"
        )

    async def containing(self, typed: str, after: int, limit: int) -> list[System]:
        """A page of the systems whose names hold `typed`, in order of id."""
        return await self.systems_where(
            f"s.id IN (SELECT id FROM systems s WHERE campaign_id = ? AND instr({self.name_key_sql()}, ?) AND id > ? "
            f"AND {self._known_sql('s')} ORDER BY id LIMIT ?)",
            self.campaign_id,
            fold(typed),
            after,
            limit,
        )

    async def matching(self, typed: str) -> list[System]:
        """The systems that answer to a name, a hex, `Unexplored 1910` or `Name (Sector 1910)`."""
        text = one_line(typed)
        named = f"s.name_key = ? AND {self.explored_sql()}"
        found = await self.systems_where(named, fold(text), by="name") if fold(text) else []
        if found:
            return found
        qualified = FULL_LABEL.fullmatch(text)
        place = qualified["hex"] if qualified else fold(text).removeprefix(f"{fold(UNEXPLORED)} ").zfill(4)
        found = await self.systems_where("hex = ?", place, by="hex")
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
            visited = await self.systems_where(
                "s.id IN (SELECT system_id FROM parties WHERE campaign_id = ?1)"
            )
            with_a_party = {system.sector_id for system in visited}
            found = [system for system in found if system.sector_id in with_a_party] or found
        if len(found) > 1:
            raise several_answer_to(typed, "system", [system.full_label for system in found[:10]])
        return found[0] if found else None

    async def name_keys(self, among: Collection[str] | None = None) -> list[str]:
        """The folded names in use, or just those among the given ones."""
        query = f"SELECT DISTINCT name_key FROM systems s WHERE campaign_id = ? AND {self.explored_sql()}"
        if among is None:
            return await self.sql.column(query, self.campaign_id)
        return await self.sql.column(
            f"{query} AND name_key {IN_LIST}", self.campaign_id, json.dumps(list(among))
        )

    async def count(self, sector_id: int | None = None, *, only_unexplored: bool = False) -> int:
        """Count the systems of a sector or the campaign. Players can't count an unexplored one that is on no map."""
        column, value = ("sector_id", sector_id) if sector_id else ("campaign_id", self.campaign_id)
        query = (
            f"SELECT count(*) FROM systems s WHERE {column} = ? AND {self._known_sql('s')} "
            f"AND (hex OR {self.explored_sql()}) AND (unexplored OR NOT ?)"
        )
        return int(await self.sql.value(query, value, only_unexplored))

    async def sectors(self) -> list[Sector]:
        """The sectors that this viewer knows, in order of name. One is hidden only while all of its systems are."""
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

    async def sector_at(self, grid: Grid, x: int, y: int) -> Sector | None:
        return next(
            (each for each in await self.sectors() if (each.grid, each.x, each.y) == (grid, x, y)), None
        )

    async def exits(self, system_ids: Iterable[int]) -> dict[int, list[Exit]]:
        """Each system's tunnels, the oldest first. Players know none of an unexplored system's."""
        exits: dict[int, list[Exit]] = {system_id: [] for system_id in system_ids}
        halves = (
            f"SELECT {near} AS near, t.id AS tunnel_id, s.id AS far, s.unexplored, t.hidden OR s.hidden AS hidden, "
            f"iif({self.explored_sql()}, iif(s.name = '', s.hex, s.name), '{UNEXPLORED_JUMP}') AS label "
            f"FROM tunnels t JOIN systems s ON s.id = {far} JOIN systems own ON own.id = {near} "
            f"WHERE {near} {IN_LIST} AND {self._known_sql('t', 's')} AND {self.explored_sql('own')}"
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
            f"AND {self._tunnel_known_sql()} AND max(a.hex, b.hex) / 100 >= ?2 AND max(a.hex % 100, b.hex % 100) >= ?3 "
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
                f"WHERE t.campaign_id = ? AND a.sector_id != b.sector_id AND {self._tunnel_known_sql()}",
                self.campaign_id,
            )
            for row in rows:
                one, other = frame.sectors.get(row["one"]), frame.sectors.get(row["other"])
                if one and other:
                    ends = frame.moved(one, _hex(row["one_hex"])), frame.moved(other, _hex(row["other_hex"]))
                    found += [ends] if Area.around(ends).overlap(area) else []
        return sorted(found)
