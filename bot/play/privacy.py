"""/privacy."""

from bot.campaign.store import RESTORE_DAYS
from bot.dice.store import HISTORY_PER_CHANNEL
from bot.play.buttons import action
from bot.play.game import Game
from bot.play.upkeep import HISTORY_DAYS
from bot.reply import Button, Caller, Reply, custom_id
from bot.storage import journal, results

_STORED = f"""## What Navcomp stores
- Your macros.
- Your public rolls, with your id and display name: a channel's last {HISTORY_PER_CHANNEL}, for {HISTORY_DAYS} days.
- Unsaved results, with who rolled them, until {results.LIFETIME_DAYS} days after their last use.
- Each server's campaigns, their GMs' ids, and who made the last {journal.DEPTH} edits. A deleted campaign is \
gone after {RESTORE_DAYS} days, and so is all of a server that removes the bot.

It reads no messages. Whoever hosts it can read its database, and keeps backups for a time.

*Erase my data* removes your macros, rolls and unsaved results on every server, and takes your id out of every \
log and **every list of GMs**. Campaigns stay with their servers. It can't be undone."""


def privacy() -> Reply:
    return Reply(_STORED, (Button("Erase my data", custom_id("erase"), "danger"),), private=True)


@action("erase", heavy=True)
async def erase(game: Game, caller: Caller) -> Reply:
    async with game.db.transaction() as sql:
        await results.claim(sql, caller.click)
        for table in ("macros", "history", "results"):
            await sql.run(f"DELETE FROM {table} WHERE user_id = ?", caller.user_id)
        await sql.run("DELETE FROM gms WHERE kind = 'user' AND holder_id = ?", caller.user_id)
        await journal.forget_user(sql, caller.user_id)
    return Reply("Your data is erased.", private=True, in_place=True)
