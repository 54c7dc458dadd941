"""Anything that can be shown is a view, so `secret`, *Post* and *GM view* are written once."""

from dataclasses import replace

from bot.logbook import store as logbook
from bot.navmap import store as navmaps
from bot.plain import escape
from bot.play.core import forms, ids
from bot.play.core.controls import button, with_room
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.wire import Click, View
from bot.reply import Button, Caller, Reply, small
from bot.storage import results

router = Router()


def gm_view(seat: Seat, view: View) -> tuple[Button, ...]:
    """The *GM view* button, for the players' version. It is there whether or not a secret is behind it."""
    return () if seat.secrets else (button("GM view", ids.GmView(view)),)


def link_to(seat: Seat, view: View) -> Click:
    """The click that opens another view: the GM's version from a GM's view, and otherwise the players'."""
    return ids.GmView(view) if seat.secrets else ids.Show(view)


def post_button(view: View) -> Button:
    return button("Post", ids.Post(view), "primary")


def with_post(reply: Reply, view: View) -> Reply:
    """Add *Post*, unless the view has brought its own."""
    has_its_own = any(each.label == "Post" for each in reply.buttons)
    return reply if has_its_own else with_room(reply, post_button(view))


async def render(seat: Seat, view: View) -> Reply:
    """The view as this seat sees it. The GM's version is always private."""
    reply = await seat.services.render(seat, view)
    return replace(reply, private=True) if seat.secrets else reply


async def show(seat: Seat, view: View, *, private: bool = False, hidden: bool = False) -> Reply:
    """Render the players' version of a view, with *Post* if it is private. A hidden thing has only the GM's version."""
    if hidden:
        return (await render(seat.gms, view)).with_text(after=small("Hidden from the players"))
    reply = await render(seat.players, view)
    return with_post(replace(reply, private=True), view) if private else reply


async def show_in_place(seat: Seat, view: View, *, gm: bool) -> Reply:
    """Redraw the message whose button was clicked, as the same kind of view that it was."""
    if gm:
        return (await render(seat.gms, view)).replacing()
    return (await show(seat, view, private=seat.caller.in_private)).replacing()


@router.click(ids.Show, heavy=True)
async def open_view(services: Services, caller: Caller, click: ids.Show) -> Reply:
    return await show(await services.seat(caller), click.view, private=caller.in_private)


@router.click(ids.GmView, heavy=True)
async def open_gm_view(services: Services, caller: Caller, click: ids.GmView) -> Reply:
    return await render((await services.seat(caller)).gms, click.view)


@router.click(ids.Post, heavy=True)
async def post(services: Services, caller: Caller, click: ids.Post) -> Reply:
    players, view = (await services.seat(caller)).players, click.view
    reply = await render(players, view)
    if reply.private and players.is_gm and isinstance(view, ids.NavMap):
        async with services.write(caller) as seat:
            seat.require_gm()
            await navmaps.make_known(seat.scope, view.system_id)
        reply = await render(players, view)
    if reply.private:  # an unsaved map that has since been saved as a secret, with a *Post* of its own
        return reply
    async with services.write(caller) as seat:
        await seat.claim(caller.click + reply.text)  # a card that has moved on can be posted anew
        if isinstance(view, ids.ResultView):
            await results.mark_posted(seat.sql, caller, view.result_id)
        elif isinstance(view, ids.RegionCard) and seat.is_gm:
            await logbook.reveal_posted(seat.scope, view.region_id)
    return reply.with_text(after=small(f"Posted by {escape(caller.name)} from a secret result"))


def ask(question: str, label: str, confirm: Click, *others: Button) -> Reply:
    """Ask privately before doing something that is hard to take back."""
    buttons = button(label, confirm, "danger"), *others, button("Cancel", ids.Cancel())
    return Reply(question, buttons, private=True)


@router.click(ids.Cancel)
async def cancel(services: Services, caller: Caller, click: ids.Cancel) -> Reply:
    return Reply("Nothing was changed.", private=True, in_place=True)


@router.click(ids.ReopenForm)
async def try_again(services: Services, caller: Caller, click: ids.ReopenForm) -> Reply:
    return await forms.reopen(await services.seat(caller), click.result_id)
