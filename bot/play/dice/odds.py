"""/odds."""

import math

from bot.dice import jobs
from bot.dice.chances import Chances
from bot.dice.tree import Selector
from bot.errors import TooHardError, UserError
from bot.plain import code_span, unmark
from bot.play.core import ids
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import show
from bot.play.dice.macros import understand
from bot.reply import Caller, Picture, Reply, dotted, lines, small
from bot.storage.payload import LeftOutIfEmpty, Payload

router = Router()


class KeptOdds(Payload, Chances, kind="odds"):
    """The kept answer to `/odds`, with the fields of `Chances`. An exact one is stored without an estimate's fields."""

    samples: LeftOutIfEmpty[int] = 0
    margin: LeftOutIfEmpty[float] = 0
    outcomes: LeftOutIfEmpty[tuple[tuple[str, str, float], ...]] = ()
    any_success: LeftOutIfEmpty[str] = ""


async def odds(services: Services, caller: Caller, text: str, target: int | None, *, secret: bool) -> Reply:
    reading = await understand(services, caller, text)
    roll, *others = reading.rolls
    if others or roll.repeats > 1:
        raise UserError(f"`/odds` solves one roll at a time. Ask about {code_span(roll.echo)} alone.")
    if target is not None and roll.game and not (roll.game.takes_target or roll.game.takes_arithmetic):
        raise UserError(f"{code_span(roll.echo)} has outcomes of its own. Ask again without `target`.")
    question = roll.target if target is None else Selector(">=", target)
    # By user, so that one person's hard questions hold one worker and leave the other free.
    try:
        chances = await services.workers.odds.run(caller.user_id, jobs.chances, roll, question)
    except TooHardError:
        chances = await services.workers.odds.run(caller.user_id, jobs.estimate, roll, question)
    if not secret:
        return _present(chances).with_text(after=small(reading.note))
    seat = await services.seat(caller)
    result = await seat.keep(KeptOdds(**vars(chances)), secret=True)
    return (await show(seat, ids.OddsChart(result.id), private=True)).with_text(after=small(reading.note))


@router.view(ids.OddsChart)
async def odds_view(seat: Seat, view: ids.OddsChart) -> Reply:
    kept = (await seat.result(KeptOdds, view.result_id)).data
    return _present(Chances(**vars(kept)))


def _caveat(chances: Chances) -> str:
    if chances.samples:
        margins = [f"{1.96 * chances.deviation / math.sqrt(chances.samples):,.2f} on the mean"]
        if chances.question:
            margins.insert(0, f"{math.ceil(10 * chances.margin) / 10} percentage points on the chance")
        return (
            f"Too hard to solve exactly, so estimated from {chances.samples:,} sample throws. "
            f"The margin is ±{' and ±'.join(margins)}, 19 times in 20."
        )
    if chances.cut_off:
        return (
            f"Explosions are cut off after {chances.cut_off} for each die, so the highest totals are missing."
        )
    return ""


def _present(chances: Chances) -> Reply:
    if chances.outcomes:
        each = [f"{name} **{percentage}**" for name, percentage, _ in chances.outcomes]
        body = dotted(*each)
        alt = f"Bar chart of the outcomes of {chances.echo}: {unmark(', '.join(each))}."
    else:
        body = (
            f"Mean {'about ' if chances.samples else ''}**{chances.mean:.2f}**. "
            f"Standard deviation {chances.deviation:.2f}. "
            f"{'Seen from' if chances.samples else 'From'} {chances.least} to {chances.most}; "
            f"nine throws in ten or more fall from {chances.middle[0]} to {chances.middle[1]}."
        )
        alt = f"Bar chart of the chances of {chances.echo}. {unmark(body)}"
    echo = code_span(chances.echo)
    text = lines(
        f"{echo} gives {chances.question}: **{chances.answer}**" if chances.question else echo,
        body,
        small(f"Any success: {chances.any_success}" if chances.any_success else "", _caveat(chances)),
    )
    return Reply(text, picture=Picture(jobs.draw_odds, chances, "odds.png", alt))
