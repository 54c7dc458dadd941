"""Making a deal, and undoing one. Anyone may, and none of it is an edit."""

from dataclasses import replace

from bot.errors import UserError
from bot.market.port import Port
from bot.plain import escape, shorten
from bot.play.core import ids, manifest
from bot.play.core.router import Router
from bot.play.core.seats import WriteSeat
from bot.play.core.services import Services
from bot.play.port import offers
from bot.play.port.card import card, told
from bot.play.port.visit import StaleCardError, on_terms, open_port, or_a_new_card, terms, visit
from bot.reply import Caller, Reply
from bot.ship import deal_store
from bot.ship import store as ships
from bot.ship.model import MAX_DEALS, Books, Deal
from bot.ship.text import cr
from bot.storage import journal
from bot.tallies.rules import MAX_AMOUNT, MAX_WHY, Line

router = Router()


async def _enter(seat: WriteSeat, port: Port, why: str, money: int, fuel: int) -> None:
    """Write a deal's lines. A move that was undone can't be redone over them."""
    caller, today = seat.caller, await seat.today()
    line = Line(today.date, 0, 0, caller.name, shorten(why, MAX_WHY), caller.user_id, port.books.call.id)
    await ships.write_lines(seat.scope, line, money, fuel)
    await journal.end_redo_of_party(seat.sql, seat.require_campaign().id, (await seat.party()).id)


async def make(seat: WriteSeat, port: Port, deal: Deal) -> Reply:
    """Make a deal, and redraw the card."""
    books = port.books
    if len(books.call.deals) >= MAX_DEALS:
        raise UserError(f"A call has at most {MAX_DEALS} deals. Undo some small ones, or jump on.")
    if abs(books.credits + deal.credits) > max(MAX_AMOUNT, abs(books.credits)):
        raise UserError(f"An account holds at most {cr(MAX_AMOUNT)}. Take some out with `/tally`.")
    await deal_store.add(
        seat.scope, books.call.id, replace(deal, market_id=port.market.id, user_id=seat.caller.user_id)
    )
    await _enter(seat, port, f"{await told(seat, deal)}, at {port.here.label}", deal.credits, deal.fuel)
    return (await card(seat, await open_port(seat), dealer=seat.caller.name)).replacing()


async def _take(services: Services, caller: Caller, shown: str) -> Reply:
    async with visit(services, caller) as (seat, port):
        standing = [*offers.sales(port), *offers.bookings(port), *offers.fuels(port)]
        return await make(seat, port, on_terms(shown, standing, lambda offer: terms(port, offer.deal)).deal)


@router.click(ids.TakeOffer)
@or_a_new_card
async def take_offer(services: Services, caller: Caller, click: ids.TakeOffer) -> Reply:
    return await _take(services, caller, click.terms)


@router.choose(ids.ChooseOffer)
@or_a_new_card
async def choose_offer(services: Services, caller: Caller, choice: ids.ChooseOffer, value: str) -> Reply:
    return await _take(services, caller, value)


def _check_undone(deal: Deal, books: Books) -> None:
    """Refuse an undo that has left the books like this."""
    if deal.credits > 0 > books.credits:
        raise UserError(
            f"Undoing that would overdraw the account, to {cr(books.credits)}. Undo a later deal first."
        )
    if deal.cargo.tons < 0 and (over := books.tons - books.ship.hold) > 0:
        raise UserError(f"Undoing that would overfill the hold, by {over:,} t. Undo a later deal first.")
    counts = [lot.tons for lot in books.cargo] + [count for load in books.bookings.values() for count in load]
    if deal.fuel > 0 > books.fuel or min(counts, default=0) < 0:
        raise UserError(
            "Some of that is no longer aboard, so the deal stands. A GM can use `/tally` or *Edit hold*."
        )


@router.click(ids.UndoDeal)
@or_a_new_card
async def undo(services: Services, caller: Caller, click: ids.UndoDeal) -> Reply:
    async with visit(services, caller) as (seat, port):
        deal = next((deal for deal in port.books.call.deals if deal.id == click.deal_id), None)
        if deal is None or deal.market_id != port.market.id:
            raise StaleCardError("That deal is already undone, or its market is over, or the ship has left")
        if not (seat.is_gm or deal.user_id == caller.user_id):
            raise UserError("Only whoever made that deal, or a GM, can undo it. Ask them.")
        why = f"Undid: {await told(seat, deal)}"
        await deal_store.delete(seat.scope, [deal])
        await _enter(seat, port, why, -deal.credits, -deal.fuel)
        _check_undone(deal, await manifest.books(seat))
        return (
            await card(seat, await open_port(seat), news=f"{escape(why)} (by {escape(caller.name)})")
        ).replacing()
