"""/table."""

import discord
from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Family, anywhere, slash, upload
from bot.chat.options import Long, Name, Short
from bot.play.core import autocomplete
from bot.play.core.table_rolls import TableRoll
from bot.play.tables import attach, edit, files, roll, show
from bot.reply import Caller, Reply
from bot.tables.attachments import Event
from bot.tables.rolling import MAX_TIMES

_TABLE = {"table": autocomplete.tables}


@anywhere
class Table(Family, group_name="table", group_description="Random tables: your own, and built-in ones"):
    @slash(suggest=_TABLE)
    async def roll(
        self,
        caller: Caller,
        table: Short,
        modifier: int = 0,
        times: Range[int, 1, MAX_TIMES] = 1,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll on a table

        Args:
            table: Its name
            modifier: Add this to the throw
            times: How many times to roll
        """
        return await roll.roll(
            self.services, caller, table, TableRoll(modifier, times, seed, rolls), secret=secret
        )

    @slash(heavy=True, suggest={"name": autocomplete.tables})
    async def set_(
        self,
        caller: Caller,
        name: Name,
        entries: Long | None = None,
        dice: Short | None = None,
        public: bool | None = None,
        deck: bool | None = None,
    ) -> Reply:
        """Make or change a table. With only a name, it opens a form to paste into (GM)

        Args:
            name: The table
            entries: Parted by semicolons: Wolves; Bears or 1-4 Wolves; 5-6 Bears
            dice: Like 2d6 or d66, unless the rows tell them
            public: Players can see it and roll on it
            deck: A drawn row stays out until you shuffle
        """
        return await edit.set_table(self.services, caller, name, edit.Changes(entries, dice, public, deck))

    @slash(heavy=True)
    async def import_(self, caller: Caller, file: discord.Attachment, name: Name | None = None) -> Reply:
        """Save every table in a file (GM)

        Args:
            file: Text, Markdown, CSV, a workbook, or what Foundry or another table tool saves
            name: What to call it, if the file has one table
        """
        return await files.import_tables(self.services, caller, upload(file), name)

    @slash(heavy=True, suggest=_TABLE)
    async def show(self, caller: Caller, table: Short) -> Reply:
        """A table's rows, each with its chance

        Args:
            table: Its name
        """
        return await show.show_table(self.services, caller, table)

    @slash()
    async def list_(self, caller: Caller) -> Reply:
        """The tables that you can roll on"""
        return await show.list_tables(self.services, caller)

    @slash(heavy=True, suggest=_TABLE)
    async def export(self, caller: Caller, table: Short | None = None) -> Reply:
        """Get tables as a CSV file

        Args:
            table: Only this one
        """
        return await show.export(self.services, caller, table)

    @slash(suggest=_TABLE | {"where": autocomplete.sites})
    async def attach(
        self,
        caller: Caller,
        table: Short,
        on: Event,
        where: Short | None = None,
        chance: Short | None = None,
        remove: bool = False,
    ) -> Reply:
        """Have a table rolled for you whenever something happens (GM)

        Args:
            table: Its name
            on: What sets it off
            where: A system, sector, region, hex or terrain, if not everywhere
            chance: Like 1 in 6, if not always
            remove: Take this attachment off instead
        """
        return await attach.attach(self.services, caller, table, on, where, chance, remove=remove)

    @slash(heavy=True, suggest=_TABLE)
    async def delete(self, caller: Caller, table: Short) -> Reply:
        """Delete a table (GM)

        Args:
            table: Its name
        """
        return await edit.delete(self.services, caller, table)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Table(bot))
