"""The form for a ship's figures, and both Brokers."""

from dataclasses import replace

from bot.plain import MAX_NAME, clean_name
from bot.play.core import forms, ids, manifest
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.core.views import show
from bot.reply import Caller, Form, Reply, TextField
from bot.ship import figures, text
from bot.ship import store as ships
from bot.ship.model import Posting, Ship

_RICH_LEAD = 2
_RICH = "⚠️ A party whose Broker is two points ahead can earn its ship's price in a year or two."

router = Router()


def _lead(ship: Ship) -> int:
    return ship.broker - ship.their_broker


def _form(ship: Ship, today: int) -> Form:
    return form(
        "Edit the ship",
        ids.ShipFigures(ship.id),
        TextField("name", "Name", ship.name, MAX_NAME),
        TextField("broker", "The party's Broker DM (untrained is −3)", f"{ship.broker:+}", 4),
        TextField(
            "their_broker", "Their Broker DM (2 lower makes a party rich)", f"{ship.their_broker:+}", 4
        ),
        TextField("figures", "Figures, in tons and credits", figures.written(ship, today), 1000),
    )


@router.click(ids.EditShip)
async def open_form(services: Services, caller: Caller, click: ids.EditShip) -> Reply:
    seat = (await services.seat(caller)).gms
    books = await manifest.books(seat, click.ship_id)
    return await forms.open_form(seat, _form(books.ship, (await seat.today()).day))


@router.submit(ids.ShipFigures)
async def submit_form(services: Services, caller: Caller, sent: ids.ShipFigures, answers: Answers) -> Reply:
    async with services.edit(caller) as seat:
        books, today = await manifest.books(seat, sent.ship_id), await seat.today()
        answers, news = up_to_date(answers, _form(books.ship, today.day), by_line=["figures"])
        name = answers.text("name", books.ship.name).strip()
        ship = replace(
            figures.read(answers.text("figures"), books.ship, today.day),
            name=name and clean_name(name),
            broker=figures.read_broker(answers.text("broker", str(books.ship.broker))),
            their_broker=figures.read_broker(answers.text("their_broker", str(books.ship.their_broker))),
        )
        await ships.save(seat.scope, await seat.party(), ship)
        if ship.tank < min(books.fuel, books.ship.tank):
            await ships.post(
                seat.scope, today.date, Posting("ruling", "A smaller tank", fuel=ship.tank - books.fuel)
            )
        warnings = (
            _RICH if _lead(ship) >= _RICH_LEAD and _lead(ship) > _lead(books.ship) else "",
            text.overload(await manifest.books(seat)),
        )
        return seat.log(f"Edited the ship {ship}").reply(
            news, *warnings, showing=await show(seat, ids.ShipCard())
        )
