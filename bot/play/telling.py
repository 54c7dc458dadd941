"""Results that are only text, and *Show rolls*."""

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import escape
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.views import gm_view, show, view
from bot.reply import Button, Caller, File, Reply, custom_id, lines, small
from bot.storage.results import Result

_LONGEST_LOG = 3900
SECRET_THROWS = "These throws could give away a secret, so only {} can see them."


async def tell(
    seat: Seat,
    text: str,
    *,
    secret: bool,
    dice: DiceSource | None = None,
    gm_text: str | None = None,
    open_throws: str | None = None,
    gm_only: bool = False,
    hidden: bool = False,
) -> Reply:
    """Answer with text, keeping what its buttons need. `open_throws` is all of the log that players may see."""
    if not (secret or dice or gm_text or hidden):
        return Reply(text)
    origin = small(dice.origin) if dice else ""
    data = {
        "text": lines(text, origin),
        "gm_text": gm_text and lines(gm_text, origin),
        "open_throws": open_throws,
    }
    result = await seat.keep("text", data, dice.finish() if dice else "", secret=secret, gm_only=gm_only)
    return await show(seat, "text", result.id, private=secret, hidden=hidden)


@view("text")
async def text_view(seat: Seat, result_id: str) -> Reply:
    result = await seat.result(result_id, "text")
    gm_text = result.data["gm_text"]
    if seat.secrets:
        seat.require_say(result)
    text = gm_text if seat.secrets and gm_text else result.data["text"]
    return Reply(text, (*(gm_view(seat, "text", result_id) if gm_text else ()), *show_rolls(result)))


def show_rolls(result: Result) -> tuple[Button, ...]:
    return (Button("Show rolls", custom_id("rolls", result.id)),) if result.throws else ()


def list_throws(log: str) -> Reply:
    text = escape(log) or "No throws were kept for this."
    if len(text) <= _LONGEST_LOG:
        return Reply(lines("## Rolls", text), private=True)
    return Reply("The throws are in this file.", file=File("rolls.txt", log.encode()), private=True)


@action("rolls")
async def throws_of_result(game: Game, caller: Caller, result_id: str) -> Reply:
    seat = await game.seat(caller)
    result = await seat.result(result_id, None)
    open_throws = result.data.get("open_throws")
    if open_throws is None or seat.answers_to(result):
        return list_throws(result.throws)
    if not open_throws:
        raise UserError(SECRET_THROWS.format("a GM" if result.gm_only else "whoever rolled them, or a GM,"))
    return list_throws(open_throws).with_text(after=small("Any further throws are the GM's."))
