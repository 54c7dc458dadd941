"""/privacy."""

from bot.campaign import names
from bot.campaign import store as campaigns
from bot.campaign.store import RESTORE_DAYS
from bot.dice import store as dice
from bot.dice.history import HISTORY_DAYS, HISTORY_PER_CHANNEL
from bot.hyperspace import store as battles
from bot.initiative import store as initiatives
from bot.logbook import store as logbook
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.reply import Caller, Reply
from bot.ship import deal_store
from bot.storage import journal, results
from bot.tallies import store as tallies

_STORED = f"""## What Navcomp stores
- Your macros, your notes in logbooks, your changes to tallies and your deals, with your display name.
- Your public rolls, with your id and display name: a channel's last {HISTORY_PER_CHANNEL}, for {HISTORY_DAYS} days.
- Unsaved results, battles and orders of initiative, with who is in them, \
until {results.LIFETIME_DAYS} days after their last use.
- Each server's campaigns, their GMs' ids and display names, and who made the last {journal.DEPTH} edits. \
A deleted campaign is gone after {RESTORE_DAYS} days, and so is all of a server that removes the bot.

It reads no messages. Whoever hosts it can read its database, and keeps backups for a time.

*Erase my data* removes your macros, notes, rolls, initiatives and unsaved results on every server, \
and takes your id and name off every tally, deal and log, and **every list of GMs**. \
Campaigns stay with their servers, and a battle with its other player. It can't be undone."""


router = Router()


def privacy() -> Reply:
    return Reply(_STORED, (button("Erase my data", ids.EraseMyData(), "danger"),), private=True)


@router.click(ids.EraseMyData, heavy=True)
async def erase(services: Services, caller: Caller, click: ids.EraseMyData) -> Reply:
    async with services.write(caller) as seat:
        await seat.claim(caller.click)
        for store in (
            dice,
            services.history,
            initiatives,
            logbook,
            tallies,
            deal_store,
            battles,
            results,
            campaigns,
            names,
            journal,
        ):
            await store.forget_user(seat.sql, caller.user_id)
    return Reply("Your data is erased.", private=True, in_place=True)
