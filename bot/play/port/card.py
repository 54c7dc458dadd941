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
from bot.play.port.visit import or_a_new_card, terms, visit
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
    """Say a deal as plain text, naming its destination as the players know it."""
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
            f"{offer.lot.goods}, {offer.tons:,} t",
            offers.terms_of_lot(port, offer),
            shorten(dotted(text.at_price(offer.bargain), text.remarks(port, offer)), _LONGEST_DETAIL),
        )
        for offer in port.for_sale
    ]
    return menu("Buy…", ids.Buy(), options[:MAX_MENU_OPTIONS])


async def _way_on(seat: Seat, port: Port, days_in_port: int) -> Button:
    """Offer the jump to the one world in range that the ship is booked for, or else the rest of its trip."""
    party = await seat.players.party()
    bound = [port.destination_id] if port.destination_id else list(port.books.bookings)
    # A jump by itself ends the trip, so a world on the way is reached by the trip's own button.
    if len(bound) == 1 and not any(stop.system_id in bound for stop in party.trip):
        for jump in await jumps_from(seat.players, port.here):
            if jump.system.id in bound:
                days = days_in_port + (JUMP_DAYS if jump.parsecs else 0)
                label = dotted(f"Jump to {jump.system.label}", counted(days, "day") if days else "")
                return button(label, ids.JumpTo(port.here.id, jump.system.id), "primary")
    if not party.trip:
        return button("Jump…", ids.ChooseJump())
    stop = party.trip[0]
    if party.jump_by_jump:
        return button("Next jump", ids.NextJump(stop.id, stop.departed), "primary")
    return button("Continue", ids.Continue(stop.id, stop.departed), "primary")


def _with_offers(reply: Reply, port: Port) -> Reply:
    """Add the controls that sell, book, buy and refuel."""
    sales, bookings, fuels = offers.sales(port), offers.bookings(port), offers.fuels(port)
    buttons, menus = list[Button](), list[Menu]()
    for label, some in (("Sell…", sales), ("Book…", bookings)):
        if len(some) > min(_MOST_OF_A_KIND, _MOST_OFFERS - len(buttons)):
            menus.append(_menu(port, label, some))
        else:
            buttons += [_taking(port, offer) for offer in some]
    menus += [_buy_menu(port)] if port.for_sale else []
    buttons += [_taking(port, offer) for offer in fuels[:1]]
    return with_more(
        replace(reply, buttons=tuple(buttons), menus=tuple(menus)),
        *([button("Sell some…", ids.SellSome(terms(port)))] if sales else []),
        *([button("Book some…", ids.BookSome(terms(port)))] if bookings else []),
        *(_taking(port, offer) for offer in fuels[1:]),
    )


async def card(seat: Seat, port: Port, *, dealer: str = "", news: str = "") -> Reply:
    """Draw the card. Its small print has any `news`, and the last deal, which `dealer` has just made."""
    today = await seat.today()
    days_in_port = days_left_in_port(port.books.call, today.day)
    undoable = [deal for deal in reversed(port.books.call.deals) if deal.market_id == port.market.id]
    by = f", by {escape(dealer)}" if dealer else ""
    body = lines(
        text.card(port, today, await manifest.bound_for(seat, port.books)),
        small(
            news,
            f"Last deal{by}: {escape(await told(seat, undoable[0]))}" if undoable else "",
            f"In port until {today.on(today.day + days_in_port)}" if days_in_port else "",
            escape((await seat.party()).label),
            seat.where,
        ),
    )
    reply = _with_offers(Reply(body), port).with_buttons(
        await _way_on(seat, port, days_in_port),
        *(button("Undo", ids.UndoDeal(deal.id)) for deal in undoable[:1]),
    )
    earlier = [
        button(f"Undo: {await told(seat, deal)}", ids.UndoDeal(deal.id))
        for deal in undoable[1:][:_EARLIER_UNDOS]
    ]
    shown = terms(port)
    return with_more(
        reply, button("Show rolls", ids.PortRolls(shown)), button("GM view", ids.PortSecrets(shown)), *earlier
    )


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
@or_a_new_card
async def show_rolls(services: Services, caller: Caller, click: ids.PortRolls) -> Reply:
    async with visit(services, caller, click.terms) as (seat, port):
        return list_throws(lines(text.working(port), port.market.throws if seat.is_gm else ""))
