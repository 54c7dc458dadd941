"""Moves the party to a place of any kind, with all that arriving there sets off."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.logbook import store as logbook
from bot.navmap import store as navmaps
from bot.navmap.model import Square
from bot.navmap.rolling import MapOptions, roll_and_save
from bot.party import store as parties
from bot.party.model import Party
from bot.party.place import AtSquare, AtSystem, InHex, InRegion, Place, about
from bot.plain import escape
from bot.play.core import place_notes
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.seats import EditSeat
from bot.reply import lines
from bot.starmap import edits
from bot.starmap.model import System
from bot.tables.attachments import Event
from bot.wilderness import map_store
from bot.wilderness import store as regions
from bot.wilderness.text import hex_label


@dataclass(frozen=True)
class Placed:
    """A way of arriving: the GM put the party there."""


@dataclass(frozen=True)
class Jumped:
    tunnel_id: int | None  # None by drive
    seed: str | None  # the trip's


@dataclass(frozen=True)
class Flew:
    came_from: Square | None
    ambushed: bool = False


@dataclass(frozen=True)
class Walked:
    entry: str  # for the logbook
    in_private: bool
    found: str


@dataclass(frozen=True)
class Boarded:
    """A way of arriving: the party came back from the ground to its ship."""


Way: TypeAlias = Placed | Jumped | Flew | Walked | Boarded


@dataclass(frozen=True)
class _Arrival:
    """What is left to do once the party is there."""

    place: Place  # as it is now, revealed
    entry: str = ""
    event: Event | None = None
    reminds: bool = False  # whether the GM is told of the place's secrets
    found: str = ""  # for the recap


async def revealed(seat: EditSeat, system: System) -> System:
    """Reveal a system, and give it as it then is."""
    if not system.known:
        await edits.reveal_systems(seat.scope, [system.id])
    return replace(system, hidden=False, unexplored=False)


async def _at_system(seat: EditSeat, party: Party, system: System, jump: Jumped | None) -> _Arrival:
    """Reveal a system, the tunnel that led to it and its nav map, which is rolled on the first visit."""
    scope, place = seat.scope, AtSystem(await revealed(seat, system))
    tunnel_id, trip_seed = (jump.tunnel_id, jump.seed) if jump else (None, None)
    if tunnel_id:
        await edits.set_tunnel_hidden(scope, tunnel_id, hidden=False)
    if seat.traits.nav_maps and not await navmaps.record(scope, system):
        own_seed = f"{party.map_seed}\n{system.id}" if party.map_seed and not trip_seed else None
        options = MapOptions(seed=trip_seed and f"{trip_seed}\n{system.full_label}")
        await roll_and_save(scope, system, options, own_seed)
    await navmaps.make_known(scope, system.id)
    await parties.move_to_system(scope, party, system, tunnel_id)
    entry = f"Arrived by {'tunnel' if tunnel_id else 'jump'}" if jump else "Arrived"
    return _Arrival(place, entry, "arrival", reminds=True, found="" if system.known else system.label)


async def _at_square(seat: EditSeat, party: Party, place: AtSquare, way: Flew) -> _Arrival:
    """Spring the ambush that stopped a flight, or reveal the point that it reached."""
    scope, point = seat.scope, place.point
    place = replace(place, system=await revealed(seat, place.system))
    await navmaps.make_known(scope, place.system.id)
    await parties.move_to_square(scope, party, place.square, way.came_from)
    if point and way.ambushed:
        await navmaps.spring(scope, point)
        return _Arrival(place, f"Ambushed at {point.square}", "ambush")
    if point is None or (point.kind == "ambush" and point.hidden):  # that was slipped past, or is spent
        return _Arrival(place)
    if point.hidden:
        await navmaps.reveal(scope, place.system, point)
    if point.kind == "base":
        return _Arrival(place, "Arrived", "nav-point", reminds=True)
    return _Arrival(place, event="nav-point")


async def _in_region(seat: EditSeat, party: Party, place: InRegion) -> _Arrival:
    """Reveal a region, and put the party where its exploring left off."""
    await regions.set_hidden(seat.scope, place.region, hidden=False)
    await parties.move_to_region(seat.scope, party, place.region)
    return _Arrival(InRegion(replace(place.region, hidden=False)), "Arrived", "arrival", reminds=True)


async def _at_hex(seat: EditSeat, party: Party, place: InHex) -> _Arrival:
    """Put the party at a hex that is saved. That sets off no table."""
    region = place.region
    if not region.system:
        region = replace(region, hidden=False)
        await regions.set_hidden(seat.scope, region, hidden=False)
        await parties.move_to_region(seat.scope, party, region)
    await map_store.reach(seat.scope, region, place.hex, placed=True)
    return _Arrival(InHex(region, place.hex), "Arrived", reminds=True)


async def _move(seat: EditSeat, place: Place, way: Way) -> _Arrival:
    party = await seat.party()
    match place, way:
        case AtSystem(), Boarded():
            await parties.board(seat.scope, party)
            return _Arrival(place, "Back at the ship")
        case AtSystem(system), Jumped() as jump:
            return await _at_system(seat, party, system, jump)
        case AtSystem(system), _:
            return await _at_system(seat, party, system, None)
        case AtSquare() as square, Flew() as flight:
            return await _at_square(seat, party, square, flight)
        case InRegion() as region, _:
            return await _in_region(seat, party, region)
        case InHex(region, number), Walked(entry, _, found):
            await map_store.reach(seat.scope, region, number)
            return _Arrival(place, entry, "explore", reminds=True, found=found)
        case InHex() as in_hex, Placed():
            return await _at_hex(seat, party, in_hex)
    raise ValueError(f"{way} leads to no {type(place).__name__}")


async def _gm_notes(seat: EditSeat, place: Place) -> str:
    name, notes = "", ""
    if isinstance(place, AtSystem):
        name, notes = str(place.system), place.system.gm_notes
    elif isinstance(place, InHex) and (ground := await map_store.at(seat.scope, place.region, place.hex)):
        name, notes = escape(hex_label(ground)), ground.gm_notes
    return f"**GM notes on {name}:** {escape(notes)}" if notes else ""


async def _secrets(seat: EditSeat, place: Place, hex_entered: InHex | None) -> str:
    notes = await place_notes.secret_ones(seat, *filter(None, [hex_entered]), place)
    return lines(await _gm_notes(seat, hex_entered or place), notes)


async def arrive(seat: EditSeat, place: Place, way: Way, tables: AttachedTables) -> str:
    """Move the party to a place, reveal it, write the logbook and roll its tables.

    Gives the place's secrets, to remind the GM of.
    """
    arrival = await _move(seat, place, way)
    if arrival.entry:
        in_private = isinstance(way, Walked) and way.in_private
        await logbook.record(
            seat.scope, about(arrival.place), arrival.entry, until_posted=in_private, found=arrival.found
        )
    # A region is entered at one of its hexes.
    hex_entered = (await seat.party()).ground if isinstance(place, InRegion) else None
    if arrival.event:
        await tables.roll(arrival.event, hex_entered or arrival.place)
    return await _secrets(seat, arrival.place, hex_entered) if arrival.reminds else ""
