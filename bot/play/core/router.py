"""Joins ids to their handlers. A router is a value: each feature has one, and `handlers` adds them up."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar

from bot.errors import UserError
from bot.play.core import wire
from bot.play.core.answers import Answers, only_value
from bot.play.core.forms import SentForm
from bot.play.core.seats import Seat, saved_edit
from bot.play.core.services import Services, with_party_named
from bot.play.core.wire import UNKNOWN, Action, Choose, Click, Submit, View
from bot.reply import Caller, Reply

V = TypeVar("V", bound=View)
C = TypeVar("C", bound=Click)
M = TypeVar("M", bound=Choose)
S = TypeVar("S", bound=Submit)
OnView: TypeAlias = Callable[[Seat, V], Awaitable[Reply]]
OnClick: TypeAlias = Callable[[Services, Caller, C], Awaitable[Reply]]
OnChoose: TypeAlias = Callable[[Services, Caller, M, str], Awaitable[Reply]]
OnSubmit: TypeAlias = Callable[[Services, Caller, S, Answers], Awaitable[Reply]]
# What comes with an id: nothing from a button, a list from a menu, and values by key from a form.
Given: TypeAlias = list[object] | Mapping[str, object] | None


@dataclass(frozen=True)
class _Route:
    handler: Callable[..., Awaitable[Reply]]  # the method that added it has tied its type to the id's
    heavy: bool


class Router:
    """A table of ids and their handlers, which its decorators add.

    A `heavy` handler counts against the server's rate limit.
    """

    def __init__(self) -> None:
        self.actions: dict[str, type[Action]] = {}
        self.views: dict[str, type[View]] = {}
        self._routes: dict[type[Action | View], _Route] = {}

    def _add(self, kind: type[Action | View], handler: Any, *, heavy: bool = False) -> Any:
        names: dict[str, Any] = self.views if issubclass(kind, View) else self.actions
        if kind.name in names:
            raise ValueError(f"two handlers for {kind.name}")
        names[kind.name] = kind
        self._routes[kind] = _Route(handler, heavy)
        return handler

    def view(self, kind: type[V]) -> Callable[[OnView[V]], OnView[V]]:
        """Make a decorator that adds a view's handler.

        The handler makes the players' reply or, with `seat.secrets`, the GM's.
        """
        return lambda handler: self._add(kind, handler)

    def click(self, kind: type[C], *, heavy: bool = False) -> Callable[[OnClick[C]], OnClick[C]]:
        return lambda handler: self._add(kind, handler, heavy=heavy)

    def choose(self, kind: type[M], *, heavy: bool = False) -> Callable[[OnChoose[M]], OnChoose[M]]:
        return lambda handler: self._add(kind, handler, heavy=heavy)

    def submit(self, kind: type[S], *, heavy: bool = False) -> Callable[[OnSubmit[S]], OnSubmit[S]]:
        return lambda handler: self._add(kind, handler, heavy=heavy)

    def include(self, *others: "Router") -> None:
        for other in others:
            for kind, route in other._routes.items():
                self._add(kind, route.handler, heavy=route.heavy)

    def handles(self, kind: type[Action | View]) -> bool:
        return kind in self._routes

    def read(self, custom_id: str) -> Action:
        return wire.read(custom_id, self.actions, self.views)

    async def render(self, seat: Seat, view: View) -> Reply:
        return await self._routes[type(view)].handler(seat, view)

    async def press(self, services: Services, caller: Caller, custom_id: str, given: Given = None) -> Reply:
        """Answer a button, a menu or a form, for the party that its id names."""
        caller = replace(caller, party_id=wire.party_of(custom_id))
        return await with_party_named(caller, self.answer(services, caller, custom_id, given))

    async def answer(self, services: Services, caller: Caller, custom_id: str, given: Given = None) -> Reply:
        action = self.read(custom_id)
        match action, given:
            case Click(), None:
                return await self._handle(services, caller, action)
            case Choose(), list():
                return await self._handle(services, caller, action, only_value(given))
            case Submit(), Mapping():
                sent = await SentForm.read(services, caller, custom_id, given)
                try:
                    return await self._handle(services, caller, action, sent.answers)
                except UserError as error:
                    if saved_edit():
                        raise
                    return await sent.refused(services, caller, error)
        raise UserError(UNKNOWN)

    async def _handle(self, services: Services, caller: Caller, action: Action, *arguments: object) -> Reply:
        route = self._routes[type(action)]
        if route.heavy:
            services.rate.spend(caller.tenant)
        return await route.handler(services, caller, action, *arguments)
