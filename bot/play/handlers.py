"""Finds every feature's router, and adds them up."""

import importlib
import pkgutil
from dataclasses import replace

import bot.play
from bot.errors import StartupError
from bot.play.core import ids
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.wire import Action, View
from bot.reply import Caller, Reply


def declared_ids() -> list[type[Action | View]]:
    classes = [kind for kind in vars(ids).values() if isinstance(kind, type)]
    return [kind for kind in classes if issubclass(kind, Action | View) and kind.name]


def all_handlers() -> Router:
    """Make the bot's router. An id with no handler stops the start, as old messages may hold it."""
    router = Router()
    for module in pkgutil.walk_packages(bot.play.__path__, "bot.play."):
        found = getattr(importlib.import_module(module.name), "router", None)
        if isinstance(found, Router):
            router.include(found)

    @router.choose(ids.More)
    async def press_as_a_button(services: Services, caller: Caller, _: ids.More, custom_id: str) -> Reply:
        return await router.answer(services, replace(caller, click=f"{caller.click} {custom_id}"), custom_id)

    if unhandled := [kind.__name__ for kind in declared_ids() if not router.handles(kind)]:
        raise StartupError(f"Navcomp has no handler for {', '.join(unhandled)}. Install it again.")
    return router
