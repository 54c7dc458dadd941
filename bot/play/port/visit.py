"""Opens the party's port for one tap, and tells a card that is out of date."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.errors import UserError
from bot.market import store as markets
from bot.market.goods import UnreadableGoodsError
from bot.market.port import Port
from bot.plain import digest
from bot.play.core import lookup, manifest
from bot.play.core.seats import WriteSeat
from bot.play.core.services import Services
from bot.play.travel.jumps import jumps_from
from bot.reply import MAX_MENU_OPTIONS, Caller

T = TypeVar("T")

_STALE = "That card is out of date, so no deal was made. *Port*, on `/party`, shows the market as it is."


def terms(port: Port, *offer: object) -> str:
    """Name an offer at this call and in this market. Without one, it names just those."""
    return digest(repr((port.books.call.id, port.market.id, *offer)))


def on_terms(wanted: str | None, offers: Iterable[T], terms_of: Callable[[T], str]) -> T:
    """Find the offer that a card showed, if it still stands."""
    for offer in offers:
        if terms_of(offer) == wanted:
            return offer
    raise UserError(_STALE)


async def open_port(seat: WriteSeat, shown: str | None = None) -> Port:
    """Open the market where the party's ship is. With `shown`, it must be the one that a card was drawn for."""
    players = seat.players
    books, here = await manifest.books(players), lookup.explored(await players.require_here())
    if None in here.world.profile:
        raise UserError(
            f"{here} has no market, because {'part of ' if here.world.uwp else ''}its UWP is unknown. "
            "A GM can give it one with `/system edit`."
        )
    near = [jump.system for jump in await jumps_from(players, here) if jump.system.world.uwp]
    try:
        port = await markets.open_port(
            players.scope, books, here, near[:MAX_MENU_OPTIONS], (await seat.today()).day
        )
    except UnreadableGoodsError as error:
        if seat.is_gm:
            raise
        raise UserError(f"{error.where}. Ask a GM to tap *Port*, and mend it.") from None
    return port if shown is None else on_terms(shown, [port], terms)


@asynccontextmanager
async def visit(
    services: Services, caller: Caller, shown: str | None = None
) -> AsyncIterator[tuple[WriteSeat, Port]]:
    """Give a seat and the port. Even a look takes the lock, as it may have to throw the market."""
    async with services.write(caller) as seat:
        seat.require_campaign()
        async with seat.within_budget("play"):
            yield seat, await open_port(seat, shown)
