"""The forms for buying, and for selling or booking a part. A GM's also has the price."""

from bot.errors import UserError
from bot.market.text import at_price, destination
from bot.play.core import forms, ids
from bot.play.core.answers import Answers
from bot.play.core.controls import form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.port import offers
from bot.play.port.deals import make
from bot.play.port.visit import StaleCardError, on_terms, or_a_new_card, visit
from bot.reply import MAX_MENU_OPTIONS, Caller, MenuField, MenuOption, Reply, TextField
from bot.ship.amounts import read_count, read_credits
from bot.ship.model import Load
from bot.ship.text import load_told

_DIGITS = 20  # room for a number, with its commas and its unit
_LOAD_LABELS = ("Tons of freight", "High passengers", "Middle passengers", "Low passengers")

router = Router()


def _tons(answers: Answers) -> int:
    if not (tons := read_count(answers.text("tons").strip() or "0")):
        raise UserError("No tons were given, so no deal was made. Give 1 or more.")
    return tons


def _price(seat: Seat, answers: Answers, usual: int) -> int:
    typed = answers.text("price").strip()
    return read_credits(typed) if typed and seat.is_gm else usual


@router.choose(ids.Buy)
@or_a_new_card
async def open_purchase(services: Services, caller: Caller, choice: ids.Buy, value: str) -> Reply:
    async with visit(services, caller) as (seat, port):
        offer = on_terms(value, port.for_sale, lambda each: offers.terms_of_lot(port, each))
        price = offer.bargain.price
        port.purchase(offer, 1, 0 if seat.is_gm else price)  # which says why, where not one ton can be bought
        fields = [
            TextField(
                "tons", f"Tons, at {at_price(offer.bargain)}", str(port.most_to_buy(offer, price)[0]), _DIGITS
            )
        ]
        fields += [TextField("price", "Price of a ton (GM)", f"{price:,}", _DIGITS)] if seat.is_gm else []
        return await forms.open_form(seat, form(f"Buy {offer.lot.goods}", ids.BuyTons(value), *fields))


@router.submit(ids.BuyTons)
@or_a_new_card
async def buy(services: Services, caller: Caller, sent: ids.BuyTons, answers: Answers) -> Reply:
    async with visit(services, caller) as (seat, port):
        offer = on_terms(sent.terms, port.offered, lambda each: offers.terms_of_lot(port, each))
        await seat.claim(caller.click)
        return await make(
            seat, port, port.purchase(offer, _tons(answers), _price(seat, answers, offer.bargain.price))
        )


@router.click(ids.SellSome)
@or_a_new_card
async def open_sale(services: Services, caller: Caller, click: ids.SellSome) -> Reply:
    async with visit(services, caller, click.terms) as (seat, port):
        if not (bids := port.bids[:MAX_MENU_OPTIONS]):
            raise StaleCardError("Nothing aboard has a buyer here any more")
        lots = tuple(
            MenuOption(
                f"{bid.cargo.goods}, {bid.cargo.tons:,} t",
                offers.terms_of_bid(port, bid),
                offers.bid_told(bid),
            )
            for bid in bids
        )
        fields = [TextField("tons", "Tons", "", _DIGITS)]
        fields += (
            [TextField("price", "Price of a ton, if not the market's (GM)", "", _DIGITS)]
            if seat.is_gm
            else []
        )
        return await forms.open_form(
            seat, form("Sell some", ids.SellTons(), MenuField("lot", "Lot", lots, lots[0].value), *fields)
        )


@router.submit(ids.SellTons)
@or_a_new_card
async def sell(services: Services, caller: Caller, sent: ids.SellTons, answers: Answers) -> Reply:
    async with visit(services, caller) as (seat, port):
        bid = on_terms(
            answers.choice("lot", "a lot"), port.bids, lambda each: offers.terms_of_bid(port, each)
        )
        await seat.claim(caller.click)
        return await make(
            seat, port, port.sale(bid, _tons(answers), _price(seat, answers, bid.bargain.price))
        )


@router.click(ids.BookSome)
@or_a_new_card
async def open_booking(services: Services, caller: Caller, click: ids.BookSome) -> Reply:
    async with visit(services, caller, click.terms) as (seat, port):
        if not port.waiting:
            raise StaleCardError("Nothing waits for a ship here any more")
        worlds = tuple(
            MenuOption(destination(port, world), str(world.id), load_told(load))
            for world, load in port.waiting
        )
        fitting = port.books.what_fits(port.waiting[0].load)
        counts = [
            TextField(part, label, str(count), _DIGITS)
            for part, label, count in zip(Load._fields, _LOAD_LABELS, fitting, strict=True)
        ]
        where_to = MenuField("destination", "Destination", worlds, worlds[0].value)
        return await forms.open_form(seat, form("Book some", ids.BookLoad(click.terms), where_to, *counts))


@router.submit(ids.BookLoad)
@or_a_new_card
async def book(services: Services, caller: Caller, sent: ids.BookLoad, answers: Answers) -> Reply:
    async with visit(services, caller, sent.terms) as (seat, port):
        chosen = answers.choice("destination", "a destination")
        waiting = on_terms(chosen, port.waiting, lambda each: str(each.destination.id))
        load = Load(*(read_count(answers.text(part).strip() or "0") for part in Load._fields))
        if not any(load):
            raise UserError("Every number is 0, so nothing was booked. Give at least one.")
        await seat.claim(caller.click)
        return await make(seat, port, port.booking(waiting, load))
