"""What buttons and forms do. Names and arguments are in old messages for good: add, never change."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.errors import UserError
from bot.play.game import Game
from bot.reply import Caller, Reply, split_custom_id

Handler: TypeAlias = Callable[..., Awaitable[Reply]]
H = TypeVar("H", bound=Handler)

UNKNOWN = "This version of Navcomp doesn't know that button. Run the command again."


@dataclass(frozen=True)
class _Action:
    handler: Handler
    heavy: bool
    form: bool


ACTIONS: dict[str, _Action] = {}


def action(name: str, *, heavy: bool = False, form: bool = False) -> Callable[[H], H]:
    """Register `handler(game, caller, *args)`. A form's handler also takes `fields`."""

    def register(handler: H) -> H:
        assert name not in ACTIONS
        ACTIONS[name] = _Action(handler, heavy, form)
        return handler

    return register


def typed_arguments(handler: Handler, fixed: int, args: Sequence[str]) -> list[int | str]:
    """Fit a custom id's arguments to the handler's annotations, after its `fixed` first parameters."""
    parameters = [p for p in inspect.signature(handler).parameters.values() if p.kind != p.KEYWORD_ONLY][
        fixed:
    ]
    if parameters and parameters[-1].kind == inspect.Parameter.VAR_POSITIONAL:
        parameters[-1:] = parameters[-1:] * (len(args) - len(parameters) + 1)
    pairs = list(zip((parameter.annotation is int for parameter in parameters), args, strict=False))
    if len(parameters) != len(args) or any(
        whole and not (arg.isdecimal() and len(arg) < 19) for whole, arg in pairs
    ):
        raise UserError(UNKNOWN)
    return [int(arg) if whole else arg for whole, arg in pairs]


async def press(game: Game, caller: Caller, custom_id: str, fields: Mapping[str, str] | None = None) -> Reply:
    name, args = split_custom_id(custom_id) or ("", [])
    found = ACTIONS.get(name)
    if found is None or found.form != (fields is not None):
        raise UserError(UNKNOWN)
    if found.heavy:
        game.rate.spend(caller.tenant)
    extra = {"fields": fields} if found.form else {}
    return await found.handler(game, caller, *typed_arguments(found.handler, 2, args), **extra)
