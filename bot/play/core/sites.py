"""Which attached tables a place has."""

from dataclasses import dataclass, replace

from bot.party.place import AtSquare, AtSystem, InHex, InRegion, Place
from bot.play.core.seats import Seat
from bot.tables import attachments
from bot.tables.attachments import Attachment, Event, Site
from bot.tables.model import Table
from bot.tables.store import Shelf
from bot.wilderness import map_store
from bot.wilderness.ground import Ground
from bot.wilderness.rules import TERRAINS


@dataclass(frozen=True)
class Found:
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


def _terrain(ground: Ground) -> str:
    """The word that picks a table's column. A locale of the source's is no terrain, so ours stands in for it."""
    return ground.kind if ground.terrain in TERRAINS else ground.terrain or ""


async def tables_at(seat: Seat, shelf: Shelf, event: Event, place: Place | None) -> Found:
    """The tables that an event sets off at a place. One that the shelf lacks replaces none, as it may be a secret."""
    scope, site = replace(seat.scope, secrets=True), _site(place)
    ground = await map_store.at(scope, place.region, place.hex) if isinstance(place, InHex) else None
    if ground:
        site = replace(site, hex=str(ground.hex), terrain=ground.terrain_key)
    applying = await attachments.applying(scope, event, site)
    found = {each.name: table for each in applying if (table := await shelf.find(each.name))}
    safe = bool(ground and ground.safe)
    nearest = attachments.nearest([each for each in applying if each.name in found], safe=safe)
    return Found([(each, found[each.name]) for each in nearest], _terrain(ground) if ground else "", safe)
