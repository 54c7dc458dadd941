"""/travel and /party."""

from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, slash
from bot.chat.options import Long, Name, Short
from bot.dice.source import DiceSource
from bot.play.core import autocomplete, lookup
from bot.play.sectors.routes import RouteOptions
from bot.play.travel import plan
from bot.play.travel.party import show_party
from bot.reply import Caller, Reply
from bot.world.fuel import FuelWanted


class Travel(Cog):
    @slash(
        heavy=True,
        suggest={"to": autocomplete.destinations, "via": autocomplete.systems, "party": autocomplete.parties},
    )
    async def travel(
        self,
        caller: Caller,
        to: Short,
        jump: Range[int, 1, 36] | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        fuel: FuelWanted | None = None,
        avoid_red: bool = False,
        via: Short | None = None,
        party: Name | None = None,
    ) -> Reply:
        """Move the party, with encounters on the way (GM)

        Args:
            to: A system or a region, or a point or square of the party's system
            jump: Go by a drive of this many parsecs, instead of by tunnels
            fuel: Stop only where there is such fuel
            avoid_red: Pass through no red zone
            via: Go by way of this system
            party: Which party, if not this channel's
        """
        caller = await lookup.for_party(self.services, caller, party)
        return await plan.travel(
            self.services, caller, to, via, RouteOptions(jump, avoid_red, fuel), DiceSource(seed, rolls)
        )

    @slash(suggest={"name": autocomplete.parties})
    async def party(self, caller: Caller, secret: bool = False, name: Name | None = None) -> Reply:
        """The date, where the party is, and what can be done there

        Args:
            name: Which party, if not this channel's
        """
        return await show_party(
            self.services, await lookup.for_party(self.services, caller, name), secret=secret
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Travel(bot))
