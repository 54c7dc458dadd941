"""/roll, /r, /odds, /history, /initiative and /macro."""

import discord
from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, Family, anywhere, slash
from bot.chat.options import CombatantName, MacroName, Notation
from bot.dice.parser import MAX_REPEATS
from bot.initiative.rules import MAX_COMBATANTS
from bot.play.core import autocomplete
from bot.play.dice import macros, odds, panel, roll
from bot.play.initiative import joining
from bot.reply import Caller, Reply


class Dice(Cog):
    @anywhere
    @slash(suggest={"dice": autocomplete.rolls})
    async def roll(
        self,
        caller: Caller,
        dice: Notation,
        times: Range[int, 1, MAX_REPEATS] = 1,
        secret: bool = False,
        to_gm: bool = False,
    ) -> Reply:
        """Roll dice

        Args:
            dice: Like 1d20+5 adv, 4d6kh3, 2D+1 8+, or one of your macros
            times: How many times to roll it
            to_gm: The channel sees that you rolled, and only a GM can open it
        """
        return await roll.roll(self.services, caller, dice, times, secret=secret, to_gm=to_gm)

    @anywhere
    @slash(suggest={"dice": autocomplete.rolls})
    async def r(self, caller: Caller, dice: Notation) -> Reply:
        """Roll dice, in fewer keystrokes

        Args:
            dice: Like 1d20+5 adv, 4d6kh3, 2D+1 8+, or one of your macros
        """
        return await roll.roll(self.services, caller, dice, 1, secret=False, to_gm=False)

    @anywhere
    @slash(suggest={"dice": autocomplete.rolls})
    async def initiative(
        self,
        caller: Caller,
        dice: Notation | None = None,
        name: CombatantName | None = None,
        times: Range[int, 1, MAX_COMBATANTS] | None = None,
    ) -> Reply:
        """Join this channel's order of initiative, or show it

        Args:
            dice: Like 1d20+2 or 2D+1, or the total that you rolled
            name: Who joins, if not you
            times: How many, for a group: Goblin 1, Goblin 2
        """
        return await joining.initiative(self.services, caller, dice, name, times)

    @anywhere
    @slash(heavy=True, suggest={"dice": autocomplete.rolls})
    async def odds(
        self, caller: Caller, dice: Notation, target: int | None = None, secret: bool = False
    ) -> Reply:
        """The chances of a roll, with a chart

        Args:
            dice: Any one roll, like 2d6+1 or 4d6kh3
            target: Give the chance of this total or more
        """
        return await odds.odds(self.services, caller, dice, target, secret=secret)

    @anywhere
    @slash()
    async def history(self, caller: Caller, user: discord.User | None = None, secret: bool = False) -> Reply:
        """This channel's recent public rolls

        Args:
            user: Only this person's
        """
        return await roll.history(self.services, caller, user.id if user else None, secret=secret)


@anywhere
class Macro(Family, group_name="macro", group_description="Named rolls"):
    @slash()
    async def save(self, caller: Caller, name: MacroName, dice: Notation, campaign: bool = False) -> Reply:
        """Save a roll under a name, to use in /roll

        Args:
            name: Like stealth
            dice: Like 1d20+5, or a number to add to other rolls
            campaign: Share it with the whole table (GM)
        """
        return await macros.save_macro(self.services, caller, name, dice, campaign=campaign)

    @slash()
    async def list_(self, caller: Caller) -> Reply:
        """List your macros, and the campaign's"""
        return await macros.list_macros(self.services, caller)

    @slash(suggest={"name": autocomplete.macros})
    async def delete(self, caller: Caller, name: MacroName, campaign: bool | None = None) -> Reply:
        """Delete a macro

        Args:
            name: The macro
            campaign: The campaign's, where you have one of the same name (GM)
        """
        return await macros.delete_macro(self.services, caller, name, campaign=campaign)

    @slash()
    async def panel(self, caller: Caller, campaign: bool | None = None) -> Reply:
        """Post macros as buttons, which roll for whoever taps them

        Args:
            campaign: True for only the campaign's, and False for only yours
        """
        return await panel.panel(self.services, caller, campaign=campaign)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Dice(bot))
    await bot.add_cog(Macro(bot))
