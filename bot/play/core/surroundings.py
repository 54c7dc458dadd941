"""Finds the places near the party, for a table's row to name. It takes only what the players know."""

from bot.navmap import store as navmaps
from bot.navmap.model import Point
from bot.party.model import Party
from bot.party.place import InHex
from bot.play.core import whereabouts
from bot.play.core.seats import Seat
from bot.starmap.model import System
from bot.tables.calls import Named, Scenery, Surroundings
from bot.wilderness import map_store
from bot.wilderness.text import as_a_place

_NEAR_ON_FOOT = 8  # hexes
_MOST_PARSECS = 6  # of one jump, so that a long drive doesn't read a whole sector


async def _on_the_ground(seat: Seat, ground: InHex) -> Surroundings:
    known = await map_store.hexes(seat.scope, ground.region, ground.hex.within(_NEAR_ON_FOOT))
    here = known.pop(ground.hex)
    near = dict.fromkeys(filter(None, map(as_a_place, known.values())))
    return Surroundings("ground", Named(here.name or ground.region.name), [*map(Named, near)])


def _point_in_words(point: Point) -> str:
    if point.kind == "jump" and (beyond := point.leads_to or point.signpost):
        return f"the {beyond} jump ({point.tag})"
    return f"{point.name} ({point.tag})" if point.name else point.tag


async def _points(seat: Seat, party: Party, here: System) -> list[Named]:
    navmap = await navmaps.charted(seat.scope, here)
    own = party.square_on(navmap)
    return [
        Named(_point_in_words(point), here.id)
        for point in navmap.points
        if point.kind != "ambush" and point.at != own
    ]


async def _worlds(seat: Seat, party: Party, here: System) -> list[Named]:
    """The systems within two jumps, by drive or by tunnel."""
    starmap, drive = seat.starmap, min(party.drive, _MOST_PARSECS)
    stars = await whereabouts.systems_near(seat, here, 2 * drive)
    reached = {here.id}
    for _ in range(2):
        starts = [place for place, system in stars.items() if system.id in reached]
        reached |= {way.system_id for ways in (await starmap.exits(reached)).values() for way in ways}
        reached |= {
            system.id
            for place, system in stars.items()
            if any(place.distance(each) <= drive for each in starts)
        }
    systems = (await starmap.systems(reached - {here.id})).values()
    return [
        Named(each.name or f"the system at {each.hex}", each.id, each.world.profile.population == 0)
        for each in systems
        if each.known
    ]


async def look_around(seat: Seat) -> Surroundings:
    seat = seat.players
    party, traits = await seat.party(), seat.traits
    if party.ground:
        return await _on_the_ground(seat, party.ground)
    scenery: Scenery = "nav map" if traits.by_jump_point else "stars"
    if (system := party.system) is None or not system.known:
        return Surroundings("anywhere" if seat.game == "mixed" else scenery if traits.in_space else "ground")
    base = party.dock.point if party.dock else None
    here = Named(base.name if base and base.name else system.label, system.id)
    near = await (_points if traits.by_jump_point else _worlds)(seat, party, system)
    return Surroundings(scenery, here, near)
