"""Buttons, menus and forms, each made from the kind of id that fits it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from bot.campaign.scope import FIRST_PARTY
from bot.plain import shorten
from bot.play.core import ids, wire
from bot.play.core.wire import Choose, Click, Submit
from bot.reply import MAX_LABEL, Button, Field, Form, Menu, MenuOption, Reply, Style

_MAX_TITLE = 45
_MORE = "More…"
_MOST_ON_A_CARD = 10
_KEPT_IN_SIGHT = ("Post", "Undo", "Place the party here", "Catch up")

Control = TypeVar("Control", Button, Menu, Form)


def button(label: str, click: Click, style: Style = "secondary", *, disabled: bool = False) -> Button:
    return Button(shorten(label, MAX_LABEL), str(click), style, disabled)


def menu(label: str, choose: Choose, options: Iterable[MenuOption]) -> Menu:
    return Menu(label, str(choose), tuple(options))


def form(title: str, submit: Submit, *fields: Field) -> Form:
    return Form(shorten(title, _MAX_TITLE), str(submit), fields)


def with_more(reply: Reply, *buttons: Button) -> Reply:
    """Put these buttons in the *More…* menu under a card's own. One takes the place of any with its label."""
    others = tuple(each for each in reply.menus if each.label != _MORE)
    options = {option.label: option for each in reply.menus if each.label == _MORE for option in each.options}
    options |= {each.label: MenuOption(each.label, each.custom_id) for each in buttons}
    more = Menu(_MORE, str(ids.More()), tuple(options.values()), below=True)
    return replace(reply, menus=(*others, more) if options else others)


def with_these_or_more(reply: Reply, *added: Button) -> Reply:
    """Add buttons to a card, or put them under *More…* if that would leave no room for *Post*."""
    if len(reply.buttons) + len(added) < _MOST_ON_A_CARD:
        return reply.with_buttons(*added)
    return with_more(reply, *added)


def with_room(reply: Reply, *added: Button) -> Reply:
    """Add buttons to a card. Past ten, the last of its own move into *More…*, if it has that menu."""
    buttons = (*reply.buttons, *added)
    if len(buttons) <= _MOST_ON_A_CARD or not any(each.label == _MORE for each in reply.menus):
        return replace(reply, buttons=buttons)
    moved = [each for each in buttons if each.label not in _KEPT_IN_SIGHT][_MOST_ON_A_CARD - len(buttons) :]
    return with_more(replace(reply, buttons=tuple(each for each in buttons if each not in moved)), *moved)


def for_party(reply: Reply, party_id: int) -> Reply:
    """Have all of a reply's controls act for a party, whichever the channel has by the time they are used."""
    if party_id == FIRST_PARTY:
        return reply

    def tagged(control: Control) -> Control:
        return replace(control, custom_id=wire.for_party(control.custom_id, party_id))

    return replace(
        reply,
        buttons=tuple(map(tagged, reply.buttons)),
        menus=tuple(map(tagged, reply.menus)),
        form=reply.form and tagged(reply.form),
        aside=reply.aside and for_party(reply.aside, party_id),
    )
