"""Which attached tables a place has."""

from dataclasses import dataclass, replace

from bot.party.place import AtSquare, AtSystem, InHex, InRegion, Place
from bot.play.core.seats import Seat
from bot.tables import attachments
from bot.tables.attachments import Attachment, Event, Site
from bot.tables.model import Table
from bot.tables.store import Shelf
from bot.wilderness import map_store
from bot.wilderness.rules import TERRAINS


@dataclass(frozen=True)
class SetOff:
    tables: list[tuple[Attachment, Table]]
    terrain: str  # the hex's, which picks a table's column
    safe: bool


def _site(place: Place | None) -> Site:
    match place:
        case AtSystem(system) | AtSquare(system):
            return Site(system.id, system.sector_id)
        case InRegion(region) | InHex(region):
            return replace(_site(AtSystem(region.system) if region.system else None), region_id=region.id)
    return Site()


async def set_off(seat: Seat, shelf: Shelf, event: Event, place: Place | None) -> SetOff:
    """The tables that an event sets off at a place. One that the shelf lacks replaces none, as it may be a secret."""
    scope, site = replace(seat.scope, secrets=True), _site(place)
    ground = await map_store.at(scope, place.region, place.hex) if isinstance(place, InHex) else None
    if ground:
        site = replace(site, hex=str(ground.hex), terrain=ground.terrain_key)
    applying = await attachments.applying(scope, event, site)
    found = {each.name: table for each in applying if (table := await shelf.find(each.name))}
    safe = bool(ground and ground.safe)
    terrain = "" if ground is None else ground.kind if ground.terrain in TERRAINS else ground.terrain or ""
    return SetOff(
        [
            (each, found[each.name])
            for each in attachments.nearest([each for each in applying if each.name in found], safe=safe)
        ],
        terrain,
        safe,
    )
