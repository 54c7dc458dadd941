"""Which tables are rolled when something happens, where, and how often."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from bot.campaign.scope import Scope, WritableScope
from bot.errors import UserError
from bot.plain import fold, quote
from bot.tables.model import Table

Event = Literal["arrival", "new-day", "explore", "ambush", "nav-point"]
EVENTS: tuple[Event, ...] = get_args(Event)

MAX_ATTACHMENTS = 200
MAX_OUT_OF = 1000

_CHANCE = re.compile(
    r"""
    (?P<chance>[0-9]{1,4}) (?: [-\ ]* (?: in | of | out\ of | / ) [-\ ]* d? (?P<out_of>[0-9]{1,4})    # 1 in 6, 1/6
                             | \ ?% )                                                                # 25%
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Site:
    """Where a table is attached, which is at most one of these; or where something happens, with all that apply."""

    system_id: int | None = None
    sector_id: int | None = None
    region_id: int | None = None
    hex: str = ""  # of that region
    terrain: str = ""


@dataclass(frozen=True)
class Chance:
    chance: int = 1
    out_of: int = 1

    def __str__(self) -> str:
        return "always" if self.chance == self.out_of else f"{self.chance} in {self.out_of}"

    @classmethod
    def parse(cls, typed: str) -> "Chance":
        if fold(typed) == "always":
            return cls()
        if found := _CHANCE.fullmatch(fold(typed)):
            chance, out_of = int(found["chance"]), int(found["out_of"] or 100)
            if 1 <= chance <= out_of <= MAX_OUT_OF:
                return cls(chance, out_of)
        raise UserError(f"{quote(typed)} is not a chance. Write `1 in 6`, `25%` or `always`.")


@dataclass(frozen=True)
class Attachment:
    name: str  # the table's
    event: Event
    where: str  # the place's name, or nothing
    chance: Chance
    hex: str = ""
    terrain: str = ""


async def _attachments(scope: Scope, where: str, *values: object) -> list[Attachment]:
    assert scope.secrets
    rows = await scope.sql.all(
        """
        SELECT a.name, event, chance, out_of, a.hex, terrain,
            coalesce(nullif(s.name, ''), s.hex, sectors.name, nullif(regions.name, ''), world.name, '') AS site
        FROM attachments a LEFT JOIN systems s ON s.id = a.system_id LEFT JOIN sectors ON sectors.id = a.sector_id
        LEFT JOIN regions ON regions.id = a.region_id LEFT JOIN systems world ON world.id = regions.system_id
        """
        f"WHERE a.campaign_id = ? AND {where} ORDER BY a.id",
        scope.campaign_id,
        *values,
    )
    return [
        Attachment(
            row["name"],
            row["event"],
            row["terrain"] or f"{row['site']} {row['hex']}".strip(),
            Chance(row["chance"], row["out_of"]),
            row["hex"],
            row["terrain"],
        )
        for row in rows
    ]


async def attachments(scope: Scope) -> list[Attachment]:
    return await _attachments(scope, "1")


async def applying(scope: Scope, event: Event, site: Site) -> list[Attachment]:
    """All the attachments to an event that cover a site."""
    return await _attachments(
        scope,
        "event = ? AND (coalesce(a.system_id, a.sector_id, a.region_id) IS NULL "
        "OR a.system_id = ? OR a.sector_id = ? OR a.region_id = ?) AND a.hex IN ('', ?) AND terrain IN ('', ?)",
        event,
        *vars(site).values(),
    )


def nearest(found: list[Attachment], *, safe: bool) -> list[Attachment]:
    """Those that are rolled. A hex's replace its terrain's, which replace the rest. A `safe` hex has only its own."""
    own = [each for each in found if each.hex]
    if own or safe:
        return own
    return [each for each in found if each.terrain] or found


async def detach(scope: WritableScope, table: Table, event: Event, site: Site) -> bool:
    """Detach a table from an event at a site, and say whether it was attached there."""
    return bool(
        await scope.sql.all(
            "DELETE FROM attachments WHERE campaign_id = ? AND name_key = ? AND event = ? "
            "AND system_id IS ? AND sector_id IS ? AND region_id IS ? AND hex = ? AND terrain = ? RETURNING id",
            scope.campaign_id,
            table.key,
            event,
            *vars(site).values(),
        )
    )


async def attach(scope: WritableScope, table: Table, event: Event, site: Site, chance: Chance) -> None:
    """Attach a table to an event at a site. Attaching it in the same way again only changes the chance."""
    await detach(scope, table, event, site)
    named = {"name": table.name, "name_key": table.key, "event": event}
    await scope.sql.insert(
        "attachments", campaign_id=scope.campaign_id, **named, **vars(site), **vars(chance)
    )
    count = await scope.sql.value("SELECT count(*) FROM attachments WHERE campaign_id = ?", scope.campaign_id)
    if count > MAX_ATTACHMENTS:
        raise UserError(
            f"A campaign has at most {MAX_ATTACHMENTS} attachments. Make room with `remove:True`."
        )


async def follow_rename(scope: WritableScope, old: Table, new: Table) -> None:
    await scope.sql.run(
        "UPDATE attachments SET name = ?, name_key = ? WHERE campaign_id = ? AND name_key = ? AND name != ?1",
        new.name,
        new.key,
        scope.campaign_id,
        old.key,
    )


async def detach_everywhere(scope: WritableScope, table: Table) -> None:
    await scope.sql.run(
        "DELETE FROM attachments WHERE campaign_id = ? AND name_key = ?", scope.campaign_id, table.key
    )
