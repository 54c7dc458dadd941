"""Saved parties, with their trips."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from bot.calendars.model import MAX_DAYS
from bot.campaign.party_words import FIRST_PARTY_NAME
from bot.campaign.scope import FIRST_PARTY, Scope, WritableScope
from bot.dice.source import DiceSource
from bot.errors import GONE, UserError
from bot.hexes import Hex
from bot.navmap import bases
from bot.navmap import store as navmaps
from bot.navmap.model import Square
from bot.party.model import FIRST_DRIVE, MAX_PARTIES, Party, Stop, labelled
from bot.party.place import AtSquare, InHex
from bot.starmap.model import Sector, System
from bot.starmap.store import StarMap
from bot.storage.sql import Rows, Transaction
from bot.wilderness import day_store, map_store
from bot.wilderness import store as regions
from bot.wilderness.model import Region

_DICE_FOR_A_CLICK = 100_000
_TRIP = """(
    SELECT json_group_array(
        json_object('id', id, 'system_id', system_id, 'drive', drive, 'departed', departed, 'square', square)
    )
    FROM (SELECT * FROM stops WHERE party_id = parties.id ORDER BY id)
)"""
_PARTIES = f"""
    SELECT *, {_TRIP} AS trip,
        id = (SELECT min(id) FROM parties WHERE campaign_id = ?1) AS is_first,
        (SELECT count(*) > 1 FROM parties WHERE campaign_id = ?1) AS one_of_several
    FROM parties WHERE campaign_id = ?1
"""


async def add(sql: Transaction, campaign_id: int) -> None:
    """Give a campaign a party, which is nowhere."""
    await sql.insert("parties", campaign_id=campaign_id, drive=FIRST_DRIVE, day=1)


async def _ground(scope: Scope, region_id: int | None) -> InHex | None:
    region = await regions.known(scope, region_id) if region_id else None
    return InHex(region, await map_store.hex_reached(scope, region)) if region else None


async def _dock(scope: Scope, system: System, square: Square) -> AtSquare | None:
    point = (await navmaps.charted(scope, system)).point_at(square)
    if point is None or point.kind != "base":
        return None
    return AtSquare(system, square, point, await bases.is_hidden(scope, system, point))


async def _party(scope: Scope, row: sqlite3.Row) -> Party:
    systems = await StarMap(scope).systems([row["system_id"]]) if row["system_id"] else {}
    system, square = systems.get(row["system_id"]), Square.of(row["square"])
    own = replace(scope, party_id=FIRST_PARTY if row["is_first"] else row["id"])
    return Party(
        id=row["id"],
        name=row["name"] or FIRST_PARTY_NAME,
        is_first=bool(row["is_first"]),
        one_of_several=bool(row["one_of_several"]),
        drive=row["drive"],
        day=row["day"],
        ground=await _ground(own, row["region_id"]),
        system=system,
        tunnel_id=row["tunnel_id"],
        square=square,
        dock=await _dock(scope, system, square) if system and square else None,
        came_from=Square.of(row["came_from"]),
        trip=tuple(Stop(**stop) for stop in json.loads(row["trip"])),
        jump_by_jump=bool(row["jump_by_jump"]),
        map_seed=row["map_seed"],
    )


async def read(scope: Scope) -> Party:
    """Read the scope's party, or refuse one that has been removed."""
    row = await scope.sql.one(
        f"{_PARTIES} AND ?2 IN (0, id) ORDER BY id LIMIT 1", scope.campaign_id, scope.party_id
    )
    if row is None and scope.party_id:
        raise UserError(GONE.format("party"))
    return await _party(scope, row) if row else Party()


async def everyone(scope: Scope) -> list[Party]:
    """Read all of a campaign's parties, the oldest first."""
    rows = await scope.sql.all(f"{_PARTIES} ORDER BY id", scope.campaign_id)
    return [await _party(scope, row) for row in rows]


async def flags_in(scope: Scope, region: Region) -> dict[Hex, str]:
    """The hexes of a saved region that have a party, with their labels."""
    places = []
    for party in await everyone(scope):
        if party.is_on(region):
            ground = party.ground or await _ground(replace(scope, party_id=party.key), region.id)
            places.append((ground.hex if ground else None, party))
    return labelled(places)


async def marks_in(scope: Scope, sector: Sector) -> dict[Hex, str]:
    """The hexes of a sector and its neighbours that have a party or its ship, with their labels."""
    frame = await StarMap(scope).frame(sector)
    return labelled(
        (frame.place(party.system) if party.system else None, party) for party in await everyone(scope)
    )


async def split_off(scope: WritableScope, party: Party, name: str) -> int:
    """Add a party where this one stands, on its day and with its drive, and give its id."""
    count = await scope.sql.value("SELECT count(*) FROM parties WHERE campaign_id = ?", scope.campaign_id)
    if count >= MAX_PARTIES:
        raise UserError(
            f"A campaign has at most {MAX_PARTIES} parties. Remove one first, with `remove:True`."
        )
    (row,) = await scope.sql.all(
        "SELECT campaign_id, drive, day, region_id, hex, system_id, tunnel_id, square FROM parties WHERE id = ?",
        party.id,
    )
    return await scope.sql.insert("parties", **row, name=name)


async def rename(scope: WritableScope, party: Party, name: str) -> None:
    await scope.sql.update("parties", party.id, name=name)


async def remove(scope: WritableScope, party: Party) -> None:
    """Delete a party, with its trip. Its channels go back to the party that they would have without it."""
    await day_store.fix_what_was_seen_by(scope, party.id)
    await scope.sql.delete("parties", party.id)


async def move_to_system(scope: WritableScope, party: Party, system: System, tunnel_id: int | None) -> None:
    """Put a party in a system, having come by that tunnel or by none."""
    place = {"region_id": None, "hex": "", "system_id": system.id, "square": "", "came_from": ""}
    await scope.sql.update("parties", party.id, **place, tunnel_id=tunnel_id)


async def move_to_square(
    scope: WritableScope, party: Party, square: Square, came_from: Square | None
) -> None:
    await scope.sql.update(
        "parties", party.id, region_id=None, hex="", square=str(square), came_from=str(came_from or "")
    )


async def move_to_region(scope: WritableScope, party: Party, region: Region) -> None:
    """Put a party on the ground, where it last was there. Its ship stays where it is."""
    await scope.sql.update(
        "parties", party.id, region_id=region.id, hex=await map_store.own_hex(scope, region)
    )


async def board(scope: WritableScope, party: Party) -> None:
    """Bring a party back to its ship."""
    await scope.sql.update("parties", party.id, region_id=None, hex="")


async def set_drive(scope: WritableScope, party: Party, drive: int) -> None:
    await scope.sql.update("parties", party.id, drive=drive)


async def add_days(scope: WritableScope, party: Party, days: int) -> None:
    if party.day + days > MAX_DAYS:
        raise UserError(
            f"A campaign runs for at most {MAX_DAYS:,} days. `/date set:` leaps ahead without using any."
        )
    await scope.sql.update("parties", party.id, day=party.day + days)


async def set_trip(
    scope: WritableScope,
    party: Party,
    legs: Sequence[tuple[int | None, int | None]],
    map_seed: str = "",
    dock: str = "",
) -> None:
    """Replace a party's trip. Each leg has the system that it ends at, and its drive or None for a tunnel.

    `dock` is the square of a base in the last system.
    """
    await scope.sql.run("DELETE FROM stops WHERE party_id = ?", party.id)
    await scope.sql.update("parties", party.id, map_seed=map_seed)
    last = len(legs) - 1
    rows = Rows.of(
        [
            {"system_id": stop, "drive": drive, "square": dock if leg == last else ""}
            for leg, (stop, drive) in enumerate(legs)
        ]
    )
    await scope.sql.insert_all("stops", rows, campaign_id=scope.campaign_id, party_id=party.id)


async def set_pace(scope: WritableScope, party: Party, *, jump_by_jump: bool) -> None:
    await scope.sql.update("parties", party.id, jump_by_jump=jump_by_jump)


async def mark_departed(scope: WritableScope, stop: Stop) -> None:
    """Note that the departure for this stop has been thrown."""
    await scope.sql.update("stops", stop.id, departed=True)


async def drop_stop(scope: WritableScope, stop: Stop) -> None:
    """Take a stop off its trip."""
    await scope.sql.delete("stops", stop.id)


async def keep_dice(scope: WritableScope, party: Party, source: DiceSource, *, paused: bool) -> None:
    """Keep a trip's seed and unused numbers for *Continue*.

    A trip that is only `paused` goes on with the throws that it would have had without the pause.
    """
    seed, rolls, drawn = None, "", 0
    if party.trip and paused and source.seed is not None:
        seed, rolls, drawn = source.seed, source.unused_rolls, source.drawn
    elif party.trip:
        seed, rolls = source.remainder()
    await scope.sql.update("parties", party.id, seed=seed, rolls=rolls, drawn=drawn)


async def dice(scope: Scope, party: Party) -> DiceSource:
    """Give the dice that a party's trip goes on with."""
    (row,) = await scope.sql.all("SELECT seed, rolls, drawn FROM parties WHERE id = ?", party.id)
    source = DiceSource(row["seed"], row["rolls"], budget=row["drawn"] + _DICE_FOR_A_CLICK)
    source.faces(row["drawn"], 6)
    return source
