"""What days and travel do to a ship's books. It is all part of their edit, so their undo takes it back."""

from dataclasses import replace

from bot.campaign.clock import Clock
from bot.plain import counted
from bot.play.core.seats import EditSeat
from bot.ship import deal_store, rules
from bot.ship import store as ships
from bot.ship.model import NO_LOAD, Deal, Posting
from bot.ship.text import bill_told, load_told
from bot.starmap.model import System


async def _posted(seat: EditSeat, *postings: Posting) -> tuple[Posting, ...]:
    made, today = tuple(each for each in postings if each.credits or each.fuel), await seat.today()
    for posting in made:
        await ships.post(seat.scope, today.date, posting)
    return made


async def keep_ship(seat: EditSeat, before: Clock, days: int, *, in_port: bool) -> tuple[Posting, ...]:
    """Pay for the days that the party has just lived: berthing, bills and the plant's fuel."""
    if (books := await ships.books(seat.scope)) is None:
        return ()
    ship, party, today = books.ship, await seat.players.party(), before.day + days
    fees = (
        rules.berthing(party.system.world, books.call, before.day, today) if in_port and party.system else 0
    )
    postings = [
        Posting("berthing", "Berthing", -fees),
        Posting("plant", "Power plant", fuel=-rules.plant_fuel(books, before.day, today)),
    ]
    if due := rules.bill_days(ship, today):
        owed = rules.bill(ship, len(due))
        name = (
            f"Bill of {before.on(due[0])}" if len(due) == 1 else f"{len(due)} bills to {before.on(due[-1])}"
        )
        postings.append(Posting("bill", f"{name}: {bill_told(owed)}", -owed.total, bills=len(due)))
        paid_up = replace(ship, payments=max(0, ship.payments - len(due)), next_bill=due[-1] + rules.MONTH)
        await ships.save(seat.scope, party, paid_up)
    return await _posted(seat, *postings)


async def burn_for_a_jump(seat: EditSeat, parsecs: int) -> tuple[Posting, ...]:
    """Burn a jump's fuel, or as much of it as there is."""
    if (books := await ships.books(seat.scope)) is None:
        return ()
    tons = min(rules.jump_fuel(books.ship, parsecs), max(0, books.fuel))
    return await _posted(seat, Posting("jump", f"Jump of {counted(parsecs, 'parsec')}", fuel=-tons))


async def refuel(seat: EditSeat, here: System) -> tuple[Posting, ...]:
    """Fill the tank with the cheapest fuel that there is."""
    books = await ships.books(seat.scope)
    if not (deal := books and rules.refuelling(books, here.world)):
        return ()
    return await _posted(seat, Posting("refuelling", f"Refuelled at {here.label}", deal.credits, deal.fuel))


async def make_port(seat: EditSeat, here: System) -> tuple[Posting, ...]:
    """Begin a call where the party has arrived, and deliver what was booked for there."""
    if (books := await ships.books(seat.scope)) is None:
        return ()
    call_id = await deal_store.begin_call(seat.scope, books.ship, (await seat.today()).day)
    if (load := books.bookings.get(here.id)) is None:
        return ()
    await deal_store.add(
        seat.scope, call_id, Deal("delivery", destination_id=here.id, load=NO_LOAD.less(load))
    )
    return await _posted(seat, Posting("delivery", f"Delivered {load_told(load)} at {here.label}", load.fare))
