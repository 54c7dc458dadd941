"""/roll and /history."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.dice.outcome import RollResult
from bot.dice.parser import parse_echo
from bot.dice.reading import Reading, RefusedRollError, read, reading_of, summary
from bot.dice.roller import throw
from bot.dice.tree import Roll, written
from bot.errors import UserError
from bot.plain import escape, fold, one_line, shorten
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.ids import Audience
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.text_results import KeptText, text_result
from bot.play.core.views import render, show
from bot.play.dice.macros import understand
from bot.reply import Button, Caller, Reply, lines, small
from bot.storage.database import trouble
from bot.storage.payload import Payload

_ROOM = 1700  # for the rolls, in a message of 2,000 characters
_HISTORY_SHOWN, _HISTORY_LINE = 15, 150

router = Router()


class KeptRoll(Payload, kind="roll"):
    """A roll that is kept because its button's id can't hold it."""

    rolls: list[str]


async def roll(
    services: Services, caller: Caller, text: str, times: int, *, secret: bool, to_gm: bool
) -> Reply:
    audience = Audience.ROLLER if secret else Audience.TABLE
    if to_gm:
        audience = Audience.GM
    try:
        reading = await understand(services, caller, text)
    except RefusedRollError as error:
        if fold(text).partition(" ")[0] in ("help", "?"):
            return await render((await services.seat(caller)).players, ids.DiceHelp())
        offers = [await _offer(services, caller, rolls, times, audience) for rolls in error.offers]
        return Reply(str(error), tuple(offers), private=True, failed=True)
    return await roll_reading(services, caller, text, reading, times, audience)


async def roll_reading(
    services: Services, caller: Caller, typed: str, reading: Reading, times: int, audience: Audience
) -> Reply:
    """Throw what was read, and answer its audience."""
    result = throw(reading.rolls, times=times)
    roller = f"**{escape(caller.name)}** rolled"
    rolled = result.fitted(_ROOM)
    text = lines(roller, rolled, small(reading.note))
    if audience is Audience.TABLE:
        services.history.add(caller, one_line(typed), _history_line(result, rolled))
        try:
            return Reply(text, await _buttons(services, caller, reading, times, audience))
        except sqlite3.Error as error:  # the table still needs its roll
            if (cause := trouble(error)) is None:
                raise
            return Reply(lines(text, small(f"There is no *Roll again* for this. {cause}")))
    seat = await services.seat(caller)
    if audience is Audience.ROLLER:
        reply = await text_result(seat, text, secret=True)
        return reply.with_buttons(*await _buttons(services, caller, reading, times, audience))
    if caller.server_id is None:
        raise UserError(
            "There is no GM to roll to here, outside a server that has added Navcomp. Use `secret`."
        )
    whose = "the GM's eyes" if seat.campaign else "the eyes of this server's managers"
    kept = KeptText(f"{roller} for {whose} only.", text, None, for_managers=seat.campaign is None)
    reply = await show(seat, ids.TextResult((await seat.keep(kept, secret=False, gm_only=True)).id))
    again, *other = await _buttons(services, caller, reading, times, audience)
    # The note and the other button's label tell of the dice, which the channel must not see.
    aside = Reply(reading.note, tuple(other)) if reading.note else None
    return replace(reply, aside=aside).with_buttons(again)


def _history_line(result: RollResult, rolled: str) -> str:
    line = rolled if len(rolled) <= _HISTORY_LINE else result.fitted(_HISTORY_LINE)
    line = line.replace("\n-# ", "\n").replace("\n", "; ")  # small print works only at the start of a line
    return line if len(line) <= _HISTORY_LINE else shorten(", ".join(map(str, result.totals)), _HISTORY_LINE)


async def _buttons(
    services: Services, caller: Caller, reading: Reading, times: int, audience: Audience
) -> tuple[Button, ...]:
    again = await _rolling_button(services, caller, "Roll again", reading.notation, times, audience)
    if not reading.other:
        return (again,)
    return again, await _offer(services, caller, reading.other, times, audience)


async def _offer(
    services: Services, caller: Caller, rolls: Sequence[Roll], times: int, audience: Audience
) -> Button:
    """A button for what may have been meant."""
    return await _rolling_button(services, caller, f"Roll {summary(rolls)}", written(rolls), times, audience)


@lru_cache(maxsize=256)
def _button_holding_roll(label: str, audience: Audience, times: int, notation: str) -> Button | None:
    again = ids.RollAgain(audience, times, notation)
    return button(label, again) if again.fits else None


async def _rolling_button(
    services: Services, caller: Caller, label: str, notation: str, times: int, audience: Audience
) -> Button:
    """Make a button that rolls this notation.

    A short roll goes in the button's id, which then needs no row and never expires.
    """
    # Anyone can read a button's id, so a roll to the GM never rides in one.
    if audience is not Audience.GM and (riding := _button_holding_roll(label, audience, times, notation)):
        return riding
    result = await (await services.seat(caller)).keep(
        KeptRoll([notation]), secret=audience is not Audience.TABLE
    )
    return button(label, ids.RollAgainKept(audience, times, result.id))


@router.click(ids.RollAgain)
async def again(services: Services, caller: Caller, click: ids.RollAgain) -> Reply:
    return await roll_reading(services, caller, click.text, read(click.text), click.times, click.audience)


@router.click(ids.RollAgainKept)
async def again_kept(services: Services, caller: Caller, click: ids.RollAgainKept) -> Reply:
    seat = await services.seat(caller)
    text = ";".join((await seat.result(KeptRoll, click.result_id)).data.rolls)
    return await roll_reading(
        services, caller, text, reading_of(parse_echo(text)), click.times, click.audience
    )


async def history(services: Services, caller: Caller, user_id: int | None, *, secret: bool) -> Reply:
    return await show(await services.seat(caller), ids.RollHistory(user_id or 0), private=secret)


@router.view(ids.RollHistory)
async def history_view(seat: Seat, view: ids.RollHistory) -> Reply:
    whose = {"user_id": view.user_id} if view.user_id else {}
    past = await seat.services.history.newest(_HISTORY_SHOWN, channel_id=seat.caller.channel_id, **whose)
    if not past:
        return Reply("No public rolls are kept here yet. Try `/roll`.")
    rows = [f"<t:{each.at}:f> **{escape(each.roller)}** {each.shown}" for each in past]
    return Reply(lines("## Recent rolls, newest first", *rows))
