"""Opens the party's port for one tap, and tells a card that is out of date."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from bot.errors import UserError
from bot.market import store as markets
from bot.market.goods import UnreadableGoodsError
from bot.market.port import Port
from bot.plain import digest
from bot.play.core import lookup, manifest
from bot.play.core.seats import WriteSeat
from bot.play.core.services import Services
from bot.play.travel.jumps import jumps_from
from bot.reply import MAX_MENU_OPTIONS, Caller, Reply
from bot.starmap.model import System

T = TypeVar("T")
P = ParamSpec("P")


class StaleCardError(UserError):
    """The market is no longer as a card or a form showed it."""

    def __init__(self, cause: str = "That card is out of date") -> None:
        super().__init__(f"{cause}, so nothing changed. *Port* shows the market as it is.")


def or_a_new_card(handler: Callable[P, Awaitable[Reply]]) -> Callable[P, Awaitable[Reply]]:
    """Have a handler refuse a stale card with *Port*. A form's *Try again* would only be refused again."""

    @wraps(handler)
    async def guarded(*args: P.args, **kwargs: P.kwargs) -> Reply:
        try:
            return await handler(*args, **kwargs)
        except StaleCardError as stale:
            return Reply(str(stale), (manifest.PORT_BUTTON,), private=True, failed=True)

    return guarded


def terms(port: Port, *offer: object) -> str:
    """Name an offer at this call and in this market. Without one, it names just those."""
    return digest(repr((port.books.call.id, port.market.id, *offer)))


def on_terms(wanted: str | None, offers: Iterable[T], terms_of: Callable[[T], str]) -> T:
    """Find the offer that a card showed, if it still stands."""
    for offer in offers:
        if terms_of(offer) == wanted:
            return offer
    raise StaleCardError


async def _market_world(seat: WriteSeat) -> System:
    """Give the system where the ship is, as the players know it. One that can have no market is refused."""
    if seat.is_gm and (secret := await seat.here()) and not secret.known:
        raise UserError(f"The players don't know {secret}, so it has no market. `/system edit` reveals it.")
    here = lookup.explored(await seat.players.require_here())
    if None in here.world.profile:
        raise UserError(
            f"{here} has no market, because {'part of ' if here.world.uwp else ''}its UWP is unknown. "
            "A GM can give it one with `/system edit`."
        )
    return here


async def open_port(seat: WriteSeat, shown: str | None = None) -> Port:
    """Open the market where the party's ship is. With `shown`, it must be the one that a card was drawn for."""
    players = seat.players
    books, here = await manifest.books(players), await _market_world(seat)
    jumps = [jump for jump in await jumps_from(players, here) if jump.system.world.uwp][:MAX_MENU_OPTIONS]
    near, parsecs = [jump.system for jump in jumps], {jump.system.id: jump.parsecs or 0 for jump in jumps}
    try:
        port = await markets.open_port(players.scope, books, here, near, parsecs, (await seat.today()).day)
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
