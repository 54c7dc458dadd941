"""/odds."""

from pydantic import TypeAdapter

from bot.dice.chances import Chances
from bot.dice.tree import Selector
from bot.errors import UserError
from bot.plain import code_span
from bot.play.game import Game, Seat
from bot.play.rolling import understand
from bot.play.views import show, view
from bot.reply import Caller, Picture, Reply, lines, small

_CHANCES = TypeAdapter(Chances)


async def odds(game: Game, caller: Caller, text: str, target: int | None, *, secret: bool) -> Reply:
    roll, *others = await understand(game, caller, text)
    if others or roll.repeats > 1:
        raise UserError(f"`/odds` solves one roll at a time. Ask about `{roll.echo}` alone.")
    question = roll.target if target is None else Selector(">=", target)
    # By user, so that one person's hard questions hold one worker and leave the other free.
    chances = await game.workers.odds.run_named(caller.user_id, "bot.dice.odds:chances", roll, question)
    if not secret:
        return _present(chances)
    seat = await game.seat(caller)
    result = await seat.keep("odds", _CHANCES.dump_python(chances, mode="json"), secret=True)
    return await show(seat, "odds", result.id, private=True)


@view("odds")
async def odds_view(seat: Seat, result_id: str) -> Reply:
    return _present(_CHANCES.validate_python((await seat.result(result_id, "odds")).data))


def _present(chances: Chances) -> Reply:
    echo = code_span(chances.echo)
    spread = (
        f"Standard deviation {chances.deviation:.2f}. From {chances.least} to {chances.most}; "
        "nine throws in ten or more fall from {} to {}.".format(*chances.middle)
    )
    cut = f"Explosions are cut off after {chances.cut_off} for each die, so the highest totals are missing."
    text = lines(
        f"{echo} gives {chances.question}: **{chances.answer}**" if chances.question else echo,
        f"Mean **{chances.mean:.2f}**. {spread}",
        small(cut) if chances.cut_off else "",
    )
    alt = f"Bar chart of the chances of {chances.echo}. Mean {chances.mean:.2f}. {spread}"
    return Reply(text, picture=Picture("bot.dice.picture:draw", chances, "odds.png", alt))
