"""What an encounter's ship is told of the system where it is met."""

from bot.encounter.ships import Setting
from bot.play.core.seats import Seat
from bot.polity import store as polities
from bot.polity.model import Polities
from bot.starmap.model import System


async def setting_of(seat: Seat, system: System, belt: bool | None = None) -> Setting:
    """Give what a ship's errand depends on. Only a saved system is read against the campaign's polities."""
    known = await polities.saved(seat.scope) if system.id and system.allegiance else Polities([])
    holder = known.of(system.allegiance)
    has_belt = system.world.profile.size == 0 or (bool(system.world.belts) if belt is None else belt)
    return Setting(system, holder.name if holder else "", has_belt)
