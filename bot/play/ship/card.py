"""/ship: the ship's card, giving a party its ship, and taking it away."""

from dataclasses import replace

from bot.plain import clean_name, counted, escape
from bot.play.core import ids, manifest
from bot.play.core.controls import button, with_more
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.reply import Caller, Reply, dotted, lines, small
from bot.ship import store as ships
from bot.ship import text
from bot.ship.model import STOCK_SHIPS, Posting, ShipType
from bot.ship.rules import MONTH, bill
from bot.tallies.rules import Tally

_FIRST_STEPS = "Give it money like `/tally name:Credits set:100,000`, and set its Broker with *Edit*."
_HANDED_OVER = (
    "It replaces the {}, and keeps the money, the Brokers and what is aboard. Its figures and bills are new."
)

router = Router()


@router.view(ids.ShipCard)
async def ship_view(seat: Seat, view: ids.ShipCard) -> Reply:
    books, party = await manifest.books(seat), await seat.party()
    ship, owed = books.ship, text.bill_told(bill(books.ship))
    mortgage = f"{counted(ship.payments, 'payment')} left" if ship.payments else "owned outright"
    body = lines(
        f"## {dotted(escape(ship.name), escape(ship.type), escape(party.label))}",
        text.figures_told(ship),
        text.standing(books, await seat.today()),
        *(f"- {escape(row)}" for row in (*text.cargo_told(books), *await manifest.bound_for(seat, books))),
        small(f"Every {MONTH} days: {owed}" if owed else "", mortgage, seat.where),
    )
    port = manifest.port_button(seat, party.system) if party.system else []
    export = button("Export", ids.ExportTallies(False, Tally(ships.CREDITS).digest))
    card = Reply(body, (*port, export, button("Edit", ids.EditShip(ship.id))))
    return with_more(
        card,
        button("Edit hold", ids.EditHold(ship.id)),
        button("Remove", ids.RemoveShip(ship.id, sure=False)),
    )


async def _give(seat: EditSeat, ship_type: ShipType, name: str) -> Reply:
    """Give a party a new ship. One that it had hands over its name, its Brokers and what is aboard."""
    party, before = await seat.party(), await ships.find(seat.scope)
    new = replace(STOCK_SHIPS[ship_type], name=name, since=party.day, next_bill=party.day + MONTH)
    if before:
        new = replace(
            new,
            id=before.id,
            name=name or before.name,
            broker=before.broker,
            their_broker=before.their_broker,
        )
    await ships.save(seat.scope, party, new)
    filling = Posting("ruling", "A full tank", fuel=new.tank - (await manifest.books(seat)).fuel)
    await ships.post(seat.scope, (await seat.today()).date, filling)
    books = await manifest.books(seat)
    first_steps = "" if books.credits else _FIRST_STEPS
    advice = _HANDED_OVER.format(escape(before.type)) if before else first_steps
    done = seat.log(f"Gave {party} {'an' if ship_type[0] == 'A' else 'a'} {ship_type}")
    return done.reply(advice, text.overload(books), showing=await show(seat, ids.ShipCard()))


async def ship(services: Services, caller: Caller, ship_type: ShipType | None, name: str | None) -> Reply:
    if ship_type is None and name is None:
        return await show(await services.seat(caller), ids.ShipCard())
    name = clean_name(name) if name else ""
    async with services.edit(caller, starts=ship_type is not None) as seat:
        if ship_type:
            return await _give(seat, ship_type, name)
        await ships.save(
            seat.scope, await seat.party(), replace((await manifest.books(seat)).ship, name=name)
        )
        return seat.log(f"Named the ship {escape(name)}").reply()


@router.click(ids.RemoveShip)
async def remove(services: Services, caller: Caller, click: ids.RemoveShip) -> Reply:
    if not click.sure:
        reading = await services.seat(caller)
        reading.require_gm()
        books = await manifest.books(reading, click.ship_id)
        question = (
            f"Remove **{books.ship}**, with all that is aboard? The tallies stay, and no more bills come."
        )
        return ask(question, "Remove", replace(click, sure=True))
    async with services.edit(caller) as seat:
        books = await manifest.books(seat, click.ship_id)
        await ships.remove(seat.scope, books.ship)
        return seat.log(f"Removed the ship {books.ship}").reply().replacing()
