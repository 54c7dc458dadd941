"""The port's card. There is one for everyone, and each deal redraws it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.market import text
from bot.market.port import Port
from bot.plain import counted, escape, shorten
from bot.play.core import ids, manifest
from bot.play.core.controls import button, menu, with_more
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import list_throws
from bot.play.port import offers
from bot.play.port.offers import Offer
from bot.play.port.visit import terms, visit
from bot.play.travel.jumps import jumps_from
from bot.reply import MAX_MENU_OPTIONS, Button, Caller, Menu, MenuOption, Reply, dotted, lines, small
from bot.ship.model import Deal
from bot.ship.rules import days_left_in_port
from bot.ship.text import deal_told
from bot.starmap.routes import JUMP_DAYS

_MOST_OF_A_KIND, _MOST_OFFERS = 4, 7  # as buttons; past that they become a menu
_EARLIER_UNDOS = 10
_LONGEST_DETAIL = 100

router = Router()


async def told(seat: Seat, deal: Deal) -> str:
    worlds = await seat.players.starmap.systems([deal.destination_id]) if deal.destination_id else {}
    return deal_told(deal, "".join(world.label for world in worlds.values()) or "another world")


def _taking(port: Port, offer: Offer) -> Button:
    return button(offer.label, ids.TakeOffer(terms(port, offer.deal)))


def _menu(port: Port, label: str, many: Sequence[Offer]) -> Menu:
    options = (
        MenuOption(each.label, terms(port, each.deal), each.detail) for each in many[:MAX_MENU_OPTIONS]
    )
    return menu(label, ids.ChooseOffer(label.lower().rstrip("…")), options)


def _buy_menu(port: Port) -> Menu:
    options = [
        MenuOption(
            shorten(f"{offer.lot.goods}, {offer.tons:,} t", _LONGEST_DETAIL),
            offers.terms_of_lot(port, offer),
            shorten(dotted(text.at_price(offer.bargain), text.wanted(port, offer)), _LONGEST_DETAIL),
        )
        for offer in port.for_sale
    ]
    return menu("Buy…", ids.Buy(), options[:MAX_MENU_OPTIONS])


async def _jump(seat: Seat, port: Port, today: int) -> Button:
    """Offer the jump to where the ship is booked for, if that is one world and in range."""
    bound = [port.destination_id] if port.destination_id else list(port.books.bookings)
    for jump in await jumps_from(seat.players, port.here) if len(bound) == 1 else ():
        if jump.system.id in bound:
            days = days_left_in_port(port.books.call, today) + (JUMP_DAYS if jump.parsecs else 0)
            label = dotted(f"Jump to {jump.system.label}", counted(days, "day") if days else "")
            return button(label, ids.JumpTo(port.here.id, jump.system.id), "primary")
    return button("Jump…", ids.ChooseJump())


async def card(seat: Seat, port: Port, news: str = "") -> Reply:
    """Draw the card, with `news` of the last deal in its small print."""
    today, shown = await seat.today(), terms(port)
    sales, bookings, fuels = offers.sales(port), offers.bookings(port), offers.fuels(port)
    buttons, menus = list[Button](), list[Menu]()
    for label, some in (("Sell…", sales), ("Book…", bookings)):
        if len(some) > min(_MOST_OF_A_KIND, _MOST_OFFERS - len(buttons)):
            menus.append(_menu(port, label, some))
        else:
            buttons += [_taking(port, offer) for offer in some]
    menus += [_buy_menu(port)] if port.for_sale else []
    buttons += [*(_taking(port, offer) for offer in fuels[:1]), await _jump(seat, port, today.day)]
    undoable = [deal for deal in reversed(port.books.call.deals) if deal.market_id == port.market.id]
    buttons += [button("Undo", ids.UndoDeal(deal.id)) for deal in undoable[:1]]
    more = [
        *([button("Sell some…", ids.SellSome(shown))] if sales else []),
        *([button("Book some…", ids.BookSome(shown))] if bookings else []),
        *(_taking(port, offer) for offer in fuels[1:]),
        button("Show rolls", ids.PortRolls(shown)),
        button("GM view", ids.PortSecrets(shown)),
        *[
            button(f"Undo: {await told(seat, deal)}", ids.UndoDeal(deal.id))
            for deal in undoable[1:][:_EARLIER_UNDOS]
        ],
    ]
    last = f"Last deal: {escape(await told(seat, undoable[0]))}" if undoable else ""
    bound = lines(*(f"{escape(row)}." for row in await manifest.bound_for(seat, port.books)))
    body = lines(
        text.card(port, today, bound), small(news, last, escape((await seat.party()).label), seat.where)
    )
    return with_more(Reply(body, tuple(buttons), menus=tuple(menus)), *more)


@router.click(ids.OpenPort, heavy=True)
async def open_card(services: Services, caller: Caller, click: ids.OpenPort) -> Reply:
    async with visit(services, caller) as (seat, port):
        reply = await card(seat, port)
        if seat.is_gm and (unusual := text.unusual(port)):
            return replace(
                reply,
                aside=Reply(unusual, (button("Edit market", ids.EditMarket(terms(port))),), private=True),
            )
        return reply


@router.click(ids.PortRolls)
async def show_rolls(services: Services, caller: Caller, click: ids.PortRolls) -> Reply:
    async with visit(services, caller, click.terms) as (seat, port):
        return list_throws(lines(text.working(port), port.market.throws if seat.is_gm else ""))
