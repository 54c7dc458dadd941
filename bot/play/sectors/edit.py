"""/sector edit: a sector's name, its place among its neighbours, and whether it is unexplored."""

from bot.errors import UserError
from bot.plain import MAX_SECTOR_NAME, clean_name, counted, fold, listed
from bot.play.core import lookup
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.play.sectors.names import check_unused
from bot.reply import Caller, Reply
from bot.sector import store
from bot.starmap import edits
from bot.starmap.frame import SIDES, Side
from bot.starmap.model import Grid, Sector


async def _put_beside(seat: EditSeat, sector: Sector, other: Sector, side: Side) -> int:
    """Put a sector on one side of another, and give how many routes that cut."""
    if sector.id == other.id:
        raise UserError(f"{sector} can't lie beside itself. Name another sector in `beside`.")
    if (sector.width, sector.height) != (other.width, other.height) or sector.width % 2:
        raise UserError(
            f"Neighbours need the same size and an even width, so that their hexes meet. "
            f"{sector} is {sector.width}×{sector.height}, and {other} is {other.width}×{other.height}."
        )
    across, down = SIDES[side]
    if other.plane is None and sector.plane is not None:  # so that this one keeps the neighbours that it has
        sector, other, across, down = other, sector, -across, -down
    plane, x, y = other.plane, other.x + across, other.y + down
    if plane is None:
        plane = 1 + max(each.plane or 0 for each in await seat.starmap.sectors())
        await store.place(seat.scope, other, plane, other.x, other.y)
    taken = await seat.starmap.sector_at(Grid(plane, other.width, other.height), x, y)
    if taken and taken.id != sector.id:
        raise UserError(f"{taken} is already there. Move it first, or take it off the map with `beside:-`.")
    return await store.place(seat.scope, sector, plane, x, y)


async def edit(
    services: Services,
    caller: Caller,
    typed: str,
    typed_name: str | None,
    beside: str | None,
    side: Side | None,
    unexplored: bool | None,
) -> Reply:
    if beside != "-" and (beside is None) != (side is None):
        raise UserError("`beside` and `side` go together: this sector lies on that `side` of the other.")
    async with services.edit(caller) as seat:
        sector, changes, cut = await lookup.sector(seat, typed), [], 0
        if beside == "-":
            cut = await store.place(seat.scope, sector, None)
            changes.append("it has no neighbours")
        elif beside and side:
            other = await lookup.sector(seat, beside)
            cut = await _put_beside(seat, sector, other, side)
            changes.append(f"it lies {side} of {other}")
        if typed_name:
            name = clean_name(typed_name, MAX_SECTOR_NAME)
            if fold(name) != fold(sector.name):
                await check_unused(seat, name)
            await store.rename(seat.scope, sector, name)
            changes.append(f"it is called {await seat.starmap.sector(sector.id)}")
        if unexplored is not None:
            count = await edits.set_unexplored(seat.scope, sector, unexplored=unexplored)
            kind = "unexplored" if unexplored else "explored"
            changes.append(f"it has {counted(count, f'more {kind} {seat.traits.noun}')}")
        if not changes:
            raise UserError("Say what to change: its `name`, what it lies `beside`, or `unexplored`.")
        done = seat.log(f"Edited {sector}: now {listed(changes)}")
    return done.reply(f"That removed {counted(cut, 'route')} to its old neighbours." if cut else "")
