"""What lies around the party: its system's nav map, the systems near that, and its region."""

from bot.hexes import Area, Hex
from bot.navmap import store as navmaps
from bot.navmap.model import NavMap
from bot.party import store as parties
from bot.party.model import with_parties
from bot.play.core.seats import Seat
from bot.starmap.model import System
from bot.wilderness import store as regions
from bot.wilderness.model import Region


async def navmap(seat: Seat, system: System, *, even_if_secret: bool = False) -> NavMap:
    """Give a system's map as the caller knows it, with the parties that are there."""
    charted = await navmaps.charted(seat.scope, system, even_if_secret=even_if_secret)
    party = await seat.party()
    return with_parties(party.marked_on(charted, system), system, await parties.everyone(seat.scope))


async def systems_near(seat: Seat, here: System, parsecs: int) -> dict[Hex, System]:
    """The systems up to so many columns and rows from one, by their places in its frame."""
    if here.hex is None:
        return {}
    frame = await seat.starmap.frame(await seat.starmap.sector(here.sector_id))
    return await seat.starmap.in_frame(frame, Area.around([here.hex]).grown(parsecs))


async def party_region(seat: Seat) -> Region | None:
    """Give the region that the party is in, or else its world as one, which may not be saved."""
    party = await seat.party()
    if party.region or party.system is None or party.system.is_blank:
        return party.region
    return await regions.of_system(seat.scope, party.system)


async def likely_region(seat: Seat) -> Region | None:
    """The region that the party is in or, failing that, the campaign's only one."""
    if region := await party_region(seat):
        return region
    known = await regions.regions(seat.scope)
    return known[0] if len(known) == 1 else None
