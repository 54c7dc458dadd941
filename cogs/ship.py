"""/ship."""

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, slash
from bot.chat.options import Name
from bot.play.ship import card
from bot.reply import Caller, Reply
from bot.ship.model import ShipType


class Ships(Cog):
    @slash()
    async def ship(self, caller: Caller, type_: ShipType | None = None, name: Name | None = None) -> Reply:
        """The party's ship, with its money, fuel and cargo

        Args:
            type_: Give the party this kind of ship, with a full tank (GM)
            name: Name the ship (GM)
        """
        return await card.ship(self.services, caller, type_, name)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Ships(bot))
