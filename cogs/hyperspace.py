"""/hyperspace."""

import discord
from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.callers import name_of
from bot.chat.commands import Cog, anywhere, slash
from bot.chat.options import Long, Name
from bot.dice.source import DiceSource
from bot.play.core import autocomplete
from bot.play.hyperspace import battles
from bot.reply import Caller, Reply


class Hyperspace(Cog):
    @anywhere
    @slash(heavy=True, suggest={"name": autocomplete.battles})
    async def hyperspace(
        self,
        caller: Caller,
        name: Name | None = None,
        opponent: discord.User | None = None,
        width: Range[int, 5, 99] | None = None,
        height: Range[int, 5, 99] | None = None,
        blank: bool = False,
        resume: bool = False,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll the terrain for a battle in hyperspace, or resume one

        Args:
            name: A new battle, which posts each turn; or one of this channel's, to resume
            opponent: The other player, who can run it too
            width: Columns of hexes (42 unless told)
            height: Rows of hexes (30 unless told)
            blank: Start with no terrain, to write a scenario's own
            resume: Post your last battle in this channel again, or else the channel's last
        """
        other = battles.Opponent(opponent.id, name_of(opponent)) if opponent else None
        board = battles.Board(width, height, blank)
        dice = DiceSource(seed, rolls)
        return await battles.hyperspace(
            self.services, caller, name, other, board, dice, resume=resume, secret=secret
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Hyperspace(bot))
