"""/date, /note, /logbook and /tally."""

from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, slash
from bot.chat.options import Name, Note, PlaceName, Reason, SearchWords, Short
from bot.play.campaigns import date
from bot.play.core import autocomplete
from bot.play.logbook import notes, pages
from bot.play.tallies.change import TallyRequest, tally
from bot.reply import Caller, Reply

_ABOUT = {"about": autocomplete.note_places}


class Story(Cog):
    @slash()
    async def date(
        self,
        caller: Caller,
        advance: Range[int, 1, date.MAX_ADVANCE] | None = None,
        set_: Short | None = None,
    ) -> Reply:
        """The campaign's date

        Args:
            advance: Pass this many days (GM)
            set_: Rename today, without passing any days (GM)
        """
        return await date.date(self.services, caller, advance, set_)

    @slash(suggest=_ABOUT)
    async def note(
        self,
        caller: Caller,
        text: Note,
        about: PlaceName | None = None,
        secret: bool = False,
        on: Short | None = None,
    ) -> Reply:
        """Write in the logbook

        Args:
            text: What to remember
            about: The place, if not where the party is
            secret: Only you and the GMs can read it
            on: Bring it up on this date, or in so many days, like +30
        """
        return await notes.note(self.services, caller, text, about, on, secret=secret)

    @slash(heavy=True, suggest=_ABOUT)
    async def logbook(
        self,
        caller: Caller,
        about: PlaceName | None = None,
        find: SearchWords | None = None,
        secret: bool = False,
    ) -> Reply:
        """What has happened, the newest first

        Args:
            about: Only this place
            find: Only entries with these words
            secret: Only you see the reply, and it has your own secret notes
        """
        return await pages.logbook(self.services, caller, about, find, secret=secret)

    @slash(suggest={"name": autocomplete.tallies})
    async def tally(
        self,
        caller: Caller,
        name: Name | None = None,
        change: Short | None = None,
        set_: Short | None = None,
        daily: Short | None = None,
        why: Reason | None = None,
        secret: bool | None = None,
    ) -> Reply:
        """Keep the party's numbers: credits, rations, a faction's clock

        Args:
            name: Which one. Alone, it shows the latest lines
            change: Add this, like -500, +1,200 or -2d6
            set_: Start it at this, like 18; or 0/6 for a clock
            daily: Add this for each day that passes, like -3
            why: The reason, for its line
            secret: Start one that only GMs see; or, when only looking, look in private
        """
        return await tally(self.services, caller, TallyRequest(name, change, set_, daily, why, secret))


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Story(bot))
