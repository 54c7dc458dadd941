"""What a GM sees of a market, and changes there. Those changes are edits."""

from dataclasses import replace

from bot.market import rulings, text
from bot.market import store as markets
from bot.market.port import Port
from bot.market.rulings import Texts
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import button, form
from bot.play.core.manifest import PORT_BUTTON
from bot.play.core.router import Router
from bot.play.core.seats import Done
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.port.visit import open_port, or_a_new_card, terms, visit
from bot.reply import Caller, Form, Reply, TextField, heading, lines

_LABELS = Texts(
    "For sale, like Polymers: 60 t at 4,900",
    "They will buy, like Polymers: 8,400",
    "Waiting, like Ruie: 22 t, 2 high, 7 low",
)

router = Router()


@router.click(ids.PortSecrets)
@or_a_new_card
async def gm_view(services: Services, caller: Caller, click: ids.PortSecrets) -> Reply:
    (await services.seat(caller)).require_gm()
    async with visit(services, caller, click.terms) as (_, port):
        is_open = port.market.black
        buttons = (
            button("Edit market", ids.EditMarket(click.terms)),
            button(
                f"{'Close the' if is_open else 'Open a'} black market",
                ids.BlackMarket(click.terms, not is_open),
            ),
            button("Brokers", ids.EditShip(port.books.ship.id)),
        )
        return Reply(
            lines(heading(f"The market at {port.here}", gm_view=True), text.secrets(port)),
            buttons,
            private=True,
        )


def _with_port(done: Done, news: str = "") -> Reply:
    reply = done.reply(news, "*Port* shows the table a new card.")
    return replace(reply, buttons=(PORT_BUTTON, *reply.buttons)).replacing()


@router.click(ids.BlackMarket)
@or_a_new_card
async def black_market(services: Services, caller: Caller, click: ids.BlackMarket) -> Reply:
    async with services.edit(caller, play=True) as seat:
        port = await open_port(seat, click.terms)
        await markets.save_rulings(seat.scope, replace(port.market, black=click.is_open), {})
        return _with_port(
            seat.log(f"{'Opened a' if click.is_open else 'Closed the'} black market at {port.here}")
        )


def _form(port: Port) -> Form:
    fields = (
        TextField(key, label, value, 4000)
        for key, label, value in zip(Texts._fields, _LABELS, rulings.written(port), strict=True)
    )
    return form(f"The market at {port.here.label}", ids.MarketLines(terms(port)), *fields)


@router.click(ids.EditMarket)
@or_a_new_card
async def open_form(services: Services, caller: Caller, click: ids.EditMarket) -> Reply:
    (await services.seat(caller)).require_gm()
    async with visit(services, caller, click.terms) as (seat, port):
        return await forms.open_form(seat, _form(port))


@router.submit(ids.MarketLines)
@or_a_new_card
async def submit_form(services: Services, caller: Caller, sent: ids.MarketLines, answers: Answers) -> Reply:
    async with services.edit(caller, play=True) as seat:
        port = await open_port(seat, sent.terms)
        now = _form(port)
        answers, news = up_to_date(answers, now, by_line=now.values)
        typed = Texts(*(answers.text(field.key, str(field.value)) for field in now.fields))
        await markets.save_rulings(seat.scope, *rulings.read(port, typed))
        return _with_port(seat.log(f"Edited the market at {port.here}"), news)
