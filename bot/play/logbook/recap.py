"""*Recap*: what the party has done since the last one was posted."""

from dataclasses import replace

from bot.errors import UserError
from bot.logbook import store
from bot.logbook.recap import chapters
from bot.plain import escape
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.reply import Caller, Reply, dotted, lines, small

_MOST_READ = 300  # entries
_ROOM = 1_750  # characters, in a message of 2,000

router = Router()


def _latest(told: list[str]) -> list[str]:
    """As many of the last lines as there is room for."""
    kept, room = list[str](), _ROOM
    for line in reversed(told):
        room -= len(line) + 1
        if room < 0:
            break
        kept.insert(0, line)
    return kept


async def _recap(seat: Seat) -> Reply:
    seat.require_campaign()
    party, entries = await seat.party(), await store.since_the_recap(seat.scope, _MOST_READ)
    if not entries:
        raise UserError(
            "Nothing has happened since the last recap was posted. `/logbook` has the whole story."
        )
    whole = "\n".join(chapters(entries[::-1], (await seat.today()).calendar)).splitlines()
    told = _latest(whole)
    cut = "What came before this is in `/logbook`" if told != whole or len(entries) == _MOST_READ else ""
    return Reply(lines(f"## {dotted('Recap', escape(party.label))}", small(cut), *told, small(seat.where)))


@router.click(ids.ShowRecap, heavy=True)
async def preview(services: Services, caller: Caller, click: ids.ShowRecap) -> Reply:
    recap = await _recap(await services.seat(caller))
    return replace(recap, private=True).with_buttons(button("Post", ids.PostRecap(), "primary"))


@router.click(ids.PostRecap, heavy=True)
async def post(services: Services, caller: Caller, click: ids.PostRecap) -> Reply:
    async with services.write(caller) as seat:
        recap = await _recap(seat)
        await store.mark_recapped(seat.scope)
    return recap
