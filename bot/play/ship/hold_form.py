"""The form for what is aboard: cargo that was stolen or found, and passengers who were put ashore."""

from bot.errors import UserError
from bot.plain import clean_name, fold
from bot.play.core import forms, ids, lookup, manifest
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.core.views import show
from bot.reply import Caller, Form, Reply, TextField
from bot.ship import deal_store
from bot.ship.amounts import read_load, read_lot
from bot.ship.form_lines import FormLines
from bot.ship.model import MAX_LOTS, NO_LOAD, Books, Cargo, Deal, Load
from bot.ship.text import cr, load_told, overload

router = Router()


async def _form(seat: Seat, books: Books) -> Form:
    worlds = await seat.starmap.systems(books.bookings)
    cargo = [f"{lot.goods}: {lot.tons:,} t at {cr(lot.paid)}" for lot in books.cargo]
    booked = [f"{worlds[each].full_label}: {load_told(load)}" for each, load in books.bookings.items()]
    return form(
        "Edit the hold (no money moves)",
        ids.HoldLines(books.ship.id),
        TextField("cargo", "Cargo, like Polymers: 60 t at 4,900", "\n".join(cargo)[:4000], 4000),
        TextField("booked", "Booked, like Ruie: 22 t, 2 high, 7 low", "\n".join(booked)[:4000], 4000),
    )


def _cargo_changes(books: Books, text: str, form: FormLines) -> list[Deal]:
    """A line with a lot's goods and price changes that lot. Any other is a new one, from nowhere."""
    unnamed, changes = list(books.cargo), list[Cargo]()

    def take(name: str, value: str) -> None:
        tons, price = read_lot(value)
        known = (lot for lot in unnamed if fold(lot.goods) == fold(name) and price in (None, lot.paid))
        if lot := next(known, None):
            unnamed.remove(lot)
            changes.append(lot._replace(tons=tons - lot.tons))
        elif price is None:
            raise UserError("New cargo needs what it is worth, like `5 t at 20,000`.")
        else:
            changes.append(Cargo(clean_name(name), tons, paid=price, base=price))

    form.read(text, take)
    if len(changes) > MAX_LOTS:
        raise UserError(f"A hold keeps at most {MAX_LOTS} lots. Take some out.")
    changes += [lot._replace(tons=-lot.tons) for lot in unnamed]
    return [Deal("ruling", cargo=change) for change in changes if change.tons]


async def _booking_changes(seat: Seat, books: Books, text: str, form: FormLines) -> list[Deal]:
    typed = list[tuple[str, Load]]()
    form.read(text, lambda name, value: typed.append((name, read_load(value))))
    if len(typed) > MAX_LOTS:
        raise UserError(f"A ship books for at most {MAX_LOTS} worlds. Take some out.")
    changes = {system_id: NO_LOAD.less(load) for system_id, load in books.bookings.items()}
    for name, load in typed:
        try:
            system = await lookup.system(seat, name)
        except UserError as error:
            form.note(name, error)
        else:
            changes[system.id] = changes.get(system.id, NO_LOAD).plus(load)
    return [Deal("ruling", destination_id=each, load=load) for each, load in changes.items() if any(load)]


@router.click(ids.EditHold)
async def open_form(services: Services, caller: Caller, click: ids.EditHold) -> Reply:
    seat = (await services.seat(caller)).gms
    return await forms.open_form(seat, await _form(seat, await manifest.books(seat, click.ship_id)))


@router.submit(ids.HoldLines)
async def submit_form(services: Services, caller: Caller, sent: ids.HoldLines, answers: Answers) -> Reply:
    async with services.edit(caller, play=True) as seat:
        books = await manifest.books(seat, sent.ship_id)
        now = await _form(seat, books)
        answers, news = up_to_date(answers, now)
        cargo, booked = (answers.text(field.key, str(field.value)) for field in now.fields)
        lines = FormLines()
        changes = _cargo_changes(books, cargo, lines) + await _booking_changes(seat, books, booked, lines)
        lines.finish()
        for deal in changes:
            await deal_store.add(seat.scope, books.call.id, deal)
        done = seat.log(f"Edited the hold of {books.ship}")
        return done.reply(
            news, overload(await manifest.books(seat)), showing=await show(seat, ids.ShipCard())
        )
