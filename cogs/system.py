"""/system."""

from typing import Literal

from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Family, slash
from bot.chat.options import Codes, Description, Long, Name, Short
from bot.play.core import autocomplete
from bot.play.systems import edit, find, links, show
from bot.play.systems.edit import Changes
from bot.play.systems.find import Search
from bot.play.systems.links import LinkKind
from bot.reply import Caller, Reply
from bot.world.model import Bases, Zone

_SYSTEM = {"system": autocomplete.systems}
_SECTOR = {"sector": autocomplete.sectors}
_ENDS = _SYSTEM | {"other": autocomplete.systems}
_ALLEGIANCE = {"allegiance": autocomplete.polities}


class System(Family, group_name="system", group_description="Star systems and their main worlds"):
    @slash(suggest=_SYSTEM)
    async def show(self, caller: Caller, system: Short | None = None, secret: bool = False) -> Reply:
        """A system's world, in plain words

        Args:
            system: Its name or hex, if not where the party is
        """
        return await show.show_system(self.services, caller, system, secret=secret)

    @slash(
        heavy=True,
        suggest=_SECTOR
        | {
            "near": autocomplete.systems,
            "trade_code": autocomplete.trade_codes,
            "facility": autocomplete.facilities,
        }
        | _ALLEGIANCE,
    )
    async def find(
        self,
        caller: Caller,
        name: Name | None = None,
        starport: Literal["A", "B", "C", "D", "E", "X"] | None = None,
        trade_code: Short | None = None,
        base: Literal["naval", "scout", "pirate"] | None = None,
        sector: Short | None = None,
        near: Short | None = None,
        distance: Range[int, 1, 99] | None = None,
        secret: bool = False,
        allegiance: Short | None = None,
        facility: Short | None = None,
    ) -> Reply:
        """Search the campaign's systems

        Args:
            name: Any part of the name
            starport: Its class
            trade_code: One or more that it must have, like Ag Ri, or Agricultural, Rich
            base: It has this base
            sector: Only in this sector
            near: Nearest to this system, or hex, first
            distance: At most this many parsecs from near, or from the party
            allegiance: A polity's name or code, or non-aligned
            facility: One that a base on its nav map has
        """
        search = Search(name, starport, trade_code, base, sector, near, distance, allegiance, facility)
        return await find.find(self.services, caller, search, secret=secret)

    @slash(suggest=_SECTOR)
    async def add(
        self,
        caller: Caller,
        name: Name,
        sector: Short | None = None,
        hex_: Short | None = None,
        uwp: Short | None = None,
        description: Description | None = None,
        hidden: bool | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
    ) -> Reply:
        """Add a system. Its world is rolled unless you give a UWP or a description (GM)

        Args:
            name: What to call it
            sector: Put it in this sector
            hex_: Like 1910; an empty one is rolled if you give only the sector
            uwp: Like A788899-A; or roll, or none
            description: What players may read about it
            hidden: Players don't know of it
        """
        changes = Changes(name, uwp, sector=sector, hex=hex_, description=description, hidden=hidden)
        return await edit.add(self.services, caller, changes, seed, rolls)

    @slash(suggest=_SYSTEM | _SECTOR | _ALLEGIANCE)
    async def edit(
        self,
        caller: Caller,
        system: Short,
        name: Name | None = None,
        uwp: Short | None = None,
        bases: Bases | None = None,
        pirate_base: bool | None = None,
        zone: Zone | None = None,
        pbg: Short | None = None,
        trade_codes: Codes | None = None,
        capital: bool | None = None,
        sector: Short | None = None,
        hex_: Short | None = None,
        description: Description | None = None,
        gm_notes: Description | None = None,
        hidden: bool | None = None,
        allegiance: Short | None = None,
        unexplored: bool | None = None,
    ) -> Reply:
        """Change anything about a system (GM)

        Args:
            system: Its name or hex
            name: Its new name
            uwp: Like A788899-A; or roll, or none
            bases: Its naval and scout bases
            pirate_base: It has a pirate base, which players don't see
            zone: Its travel zone
            pbg: Population multiplier, belts and gas giants, like 703
            trade_codes: Like Ag Ri; or auto, to follow the UWP
            capital: It is the Sector Capital
            sector: Move it to this sector; a dash takes it off the map
            hex_: Move it to this hex
            description: What players may read about it; a dash clears it
            gm_notes: For GMs only; a dash clears them
            allegiance: A polity's name or code; a dash makes it non-aligned
            hidden: Players don't know of it
            unexplored: Players see that a star is there, and no more, until a party arrives
        """
        changes = Changes(
            name,
            uwp,
            bases,
            pirate_base,
            zone,
            pbg,
            trade_codes,
            capital,
            sector,
            hex_,
            description,
            gm_notes,
            allegiance,
            hidden,
            unexplored,
        )
        return await edit.edit(self.services, caller, system, changes)

    @slash(suggest=_ENDS)
    async def link(self, caller: Caller, system: Short, other: Short, kind: LinkKind = "tunnel") -> Reply:
        """Join two systems by a tunnel, or draw a route between them (GM)

        Args:
            system: One end
            other: The other end
            kind: A tunnel has a jump point at each end, and a route is only drawn
        """
        return await links.link(self.services, caller, system, other, kind, linked=True)

    @slash(suggest=_ENDS)
    async def unlink(
        self, caller: Caller, system: Short, other: Short, kind: LinkKind | None = None
    ) -> Reply:
        """Remove a tunnel and its jump points, or a route (GM)

        Args:
            system: One end
            other: The other end
            kind: Which, where they have both
        """
        return await links.link(self.services, caller, system, other, kind, linked=False)

    @slash(suggest=_SYSTEM)
    async def delete(self, caller: Caller, system: Short) -> Reply:
        """Delete a system (GM)

        Args:
            system: Its name or hex
        """
        return await edit.delete(self.services, caller, system)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(System(bot))
