"""/campaign."""

import discord

from bot.calendars.model import CalendarName
from bot.campaign.games import GameName
from bot.chat.base_bot import BaseBot
from bot.chat.commands import Family, slash, upload
from bot.chat.options import Long, Name
from bot.plain import one_line
from bot.play.campaigns import deleting, files, gms, manage, parties, settings, undo
from bot.play.campaigns.gms import Appointee
from bot.play.campaigns.manage import ChosenFor
from bot.play.core import autocomplete
from bot.reply import Caller, Reply

_NAME = {"name": autocomplete.campaigns}


class Campaign(Family, group_name="campaign", group_description="Campaigns, their GMs, and undo"):
    @slash()
    async def create(self, caller: Caller, name: Name, game: GameName = "mixed") -> Reply:
        """Start a campaign, with you as its GM

        Args:
            name: What to call it
            game: What you play, which sets the defaults and the calendar
        """
        return await manage.create(self.services, caller, name, game)

    @slash()
    async def set_(
        self,
        caller: Caller,
        game: GameName | None = None,
        calendar: CalendarName | None = None,
        facilities: Long | None = None,
    ) -> Reply:
        """Change this campaign's game, calendar or facilities (GM)

        Args:
            game: What you play, which sets the defaults
            calendar: Day 12, 001-1105, 2669.001, 29 December 2026, or your own months
            facilities: Those that a new base is rolled for, with commas between; a dash for the usual eight
        """
        return await settings.set_campaign(
            self.services, caller, settings.Settings(game, calendar, facilities)
        )

    @slash(suggest=_NAME)
    async def use(self, caller: Caller, name: Name, scope: ChosenFor = "channel") -> Reply:
        """Choose the campaign for this channel or thread

        Args:
            name: The campaign
            scope: Choose for the whole category instead, or set the server's default
        """
        return await manage.use(self.services, caller, name, scope)

    @slash()
    async def show(self, caller: Caller, secret: bool = False) -> Reply:
        """This channel's campaign and its GMs"""
        return await manage.show_campaign(self.services, caller, secret=secret)

    @slash()
    async def rename(self, caller: Caller, name: Name) -> Reply:
        """Rename this channel's campaign (GM)

        Args:
            name: Its new name
        """
        return await manage.rename(self.services, caller, name)

    @slash(suggest={"name": autocomplete.parties})
    async def party(
        self, caller: Caller, name: Name, rename: Name | None = None, remove: bool = False
    ) -> Reply:
        """Give this channel or thread to a party, with its own place and day (GM)

        Args:
            name: The party. A new one starts where this channel's stands
            rename: Give that party this name instead
            remove: Remove that party instead
        """
        return await parties.party(self.services, caller, name, rename, remove=remove)

    @slash()
    async def gm(
        self,
        caller: Caller,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> Reply:
        """Add or remove a GM (GM, or Manage Server)

        Args:
            user: This person
            role: Everyone with this role
            remove: Remove them instead
        """
        named = [Appointee("user", user.id, one_line(user.display_name))] if user else []
        if role:
            named.append(Appointee("role", role.id))
        return await gms.set_gms(self.services, caller, named, remove=remove)

    @slash(suggest=_NAME)
    async def delete(self, caller: Caller, name: Name | None = None) -> Reply:
        """Delete a campaign; it can be restored for 30 days (GM, or Manage Server)

        Args:
            name: Which one, if not this channel's
        """
        return await deleting.delete(self.services, caller, name)

    @slash(suggest={"name": autocomplete.deleted_campaigns})
    async def restore(self, caller: Caller, name: Name) -> Reply:
        """Bring back a deleted campaign (its GM, or Manage Server)

        Args:
            name: Which one
        """
        return await deleting.restore(self.services, caller, name)

    @slash(heavy=True)
    async def undo(self, caller: Caller) -> Reply:
        """Take back the last edit (GM)"""
        return await undo.undo(self.services, caller)

    @slash(heavy=True)
    async def redo(self, caller: Caller) -> Reply:
        """Make the edit that was last undone again (GM)"""
        return await undo.redo(self.services, caller)

    @slash()
    async def log(self, caller: Caller) -> Reply:
        """The last 50 edits, and who made them (GM)"""
        return await undo.log(self.services, caller)

    @slash(heavy=True)
    async def export(self, caller: Caller) -> Reply:
        """Get the whole campaign, secrets too, as a file (GM)"""
        return await files.export(self.services, caller)

    @slash(heavy=True)
    async def import_(self, caller: Caller, file: discord.Attachment, name: Name | None = None) -> Reply:
        """Make a new campaign from an exported one

        Args:
            file: The file that /campaign export made
            name: What to call it here
        """
        return await files.import_campaign(self.services, caller, upload(file), name)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Campaign(bot))
