"""Anything that can be shown is a view, so `secret`, *Post* and *GM view* are written once."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import UserError
from bot.plain import escape
from bot.play.buttons import UNKNOWN, H, Handler, action, typed_arguments
from bot.play.game import Game, Seat
from bot.reply import Button, Caller, Reply, custom_id, small
from bot.storage import results

VIEWS: dict[str, Handler] = {}


def view(name: str) -> Callable[[H], H]:
    """Register `handler(seat, *args)`, which makes the players' reply or, with `seat.secrets`, the GM's."""

    def register(handler: H) -> H:
        assert name not in VIEWS
        VIEWS[name] = handler
        return handler

    return register


def gm_view(seat: Seat, name: str, *args: object) -> tuple[Button, ...]:
    """The button is there whether or not a secret is behind it."""
    return () if seat.secrets else (Button("GM view", custom_id("gm", name, *args)),)


async def render(seat: Seat, name: str, *args: object) -> Reply:
    if name not in VIEWS:
        raise UserError(UNKNOWN)
    reply = await VIEWS[name](seat, *typed_arguments(VIEWS[name], 1, [str(arg) for arg in args]))
    return replace(reply, private=True) if seat.secrets else reply


async def show(seat: Seat, name: str, *args: object, private: bool = False, hidden: bool = False) -> Reply:
    """The players' version, with *Post* if it is private. A hidden thing has only the GM's."""
    if hidden:
        return (await render(seat.gms, name, *args)).with_text(after=small("Hidden from the players"))
    reply = await render(seat.players, name, *args)
    if private:
        return replace(reply, private=True).with_buttons(
            Button("Post", custom_id("post", name, *args), "primary")
        )
    return reply


async def show_in_place(seat: Seat, gm: int, name: str, *args: object) -> Reply:
    """Redraw the message whose button was clicked, as the same kind of view that it was."""
    reply = (
        await render(seat.gms, name, *args)
        if gm
        else await show(seat, name, *args, private=seat.caller.in_private)
    )
    return replace(reply, in_place=True)


@action("show", heavy=True)
async def open_view(game: Game, caller: Caller, name: str, *args: str) -> Reply:
    return await show(await game.seat(caller), name, *args, private=caller.in_private)


@action("gm", heavy=True)
async def open_gm_view(game: Game, caller: Caller, name: str, *args: str) -> Reply:
    return await render((await game.seat(caller)).gms, name, *args)


@action("post", heavy=True)
async def post(game: Game, caller: Caller, name: str, *args: str) -> Reply:
    reply = await render((await game.seat(caller)).players, name, *args)
    async with game.db.transaction() as sql:
        await results.claim(sql, caller.click + reply.text)  # a card that has moved on can be posted anew
        await results.mark_posted(sql, args)
    return reply.with_text(after=small(f"Posted by {escape(caller.name)} from a secret result"))


def ask(question: str, label: str, confirm_id: str, *others: Button) -> Reply:
    buttons = Button(label, confirm_id, "danger"), *others, Button("Cancel", custom_id("cancel"))
    return Reply(question, buttons, private=True)


@action("cancel")
async def cancel(game: Game, caller: Caller) -> Reply:
    return Reply("Nothing was changed.", private=True, in_place=True)
