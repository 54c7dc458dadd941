"""/sector."""

import discord
from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Family, slash, upload
from bot.chat.options import Long, SectorName, Short
from bot.dice.source import DiceSource
from bot.play.core import autocomplete
from bot.play.sectors import create, delete, edit, files, links_form, reroll, reveal, routes, show
from bot.play.sectors.export import ExportFormat, PosterTheme, export_sector
from bot.play.sectors.parts import PartOptions
from bot.polity.rules import MAX_GROWN
from bot.reply import Caller, Reply
from bot.sector.rules import Density, Size
from bot.starmap.frame import Side
from bot.starmap.model import Secrecy
from bot.world.fuel import FuelWanted

_SECTOR = {"sector": autocomplete.sectors}
_PART = _SECTOR | {"area": autocomplete.areas, "around": autocomplete.systems}


class Sector(Family, group_name="sector", group_description="Hex maps of the stars"):
    @slash(heavy=True)
    async def create(
        self,
        caller: Caller,
        name: SectorName,
        density: Density | None = None,
        size: Size = "sector",
        tunnels: bool | None = None,
        hidden: bool = False,
        seed: Long | None = None,
        rolls: Long | None = None,
        worlds: bool | None = None,
        polities: Range[int, 0, MAX_GROWN] = 0,
        unexplored: bool = False,
    ) -> Reply:
        """Roll a sector, with its worlds, capital and tunnels (GM)

        Args:
            name: What to call it
            polities: Grow this many from the best worlds
            worlds: False places only the stars, with no UWPs
            density: How many hexes hold a world (normal is half)
            size: A sector is 20×20, a quadrant 10×10; Traveller's are 8×10 and 32×40
            tunnels: Join the systems with jump tunnels (yes unless told)
            hidden: Players see none of it until you reveal it
            unexplored: Players see where its stars are, and no more, until a party arrives
        """
        dice = DiceSource(seed, rolls)
        options = create.SectorOptions(density, size, tunnels, worlds, polities)
        return await create.create(self.services, caller, name, options, dice, Secrecy(hidden, unexplored))

    @slash(heavy=True, suggest=_PART)
    async def show(
        self,
        caller: Caller,
        sector: Short | None = None,
        area: Short | None = None,
        around: Short | None = None,
        secret: bool = False,
    ) -> Reply:
        """Draw a sector, or part of it

        Args:
            sector: Which one
            area: A quadrant like NW, or a subsector by its letter or name
            around: Draw a window around this system, or hex
        """
        return await show.show_sector(self.services, caller, sector, area, around, secret=secret)

    @slash()
    async def list_(self, caller: Caller, secret: bool = False) -> Reply:
        """List this campaign's sectors"""
        return await show.list_sectors(self.services, caller, secret=secret)

    @slash(heavy=True, suggest=dict.fromkeys(("start", "end", "via"), autocomplete.systems))
    async def route(
        self,
        caller: Caller,
        start: Short,
        end: Short,
        jump: Range[int, 1, 36] | None = None,
        avoid_red: bool = False,
        secret: bool = False,
        fuel: FuelWanted | None = None,
        via: Short | None = None,
    ) -> Reply:
        """The shortest way between two systems

        Args:
            start: From here
            end: To here
            jump: Go by a drive of this many parsecs, instead of by tunnels
            avoid_red: Pass through no red zone
            fuel: Stop only where there is such fuel
            via: Go by way of this system
        """
        return await routes.route(
            self.services, caller, start, end, via, routes.RouteOptions(jump, avoid_red, fuel), secret=secret
        )

    @slash(heavy=True, suggest={"name": autocomplete.sectors})
    async def import_(
        self,
        caller: Caller,
        file: discord.Attachment,
        name: SectorName | None = None,
        tunnels: bool = False,
        hidden: bool = False,
        metadata: discord.Attachment | None = None,
        unexplored: bool = False,
    ) -> Reply:
        """Bring in a sector file (GM)

        Args:
            file: A Traveller Map file (tab, column, SEC or XML), a CSV or a workbook
            metadata: Traveller Map's XML, with the borders, routes and names
            name: What to call it. A saved sector's name offers an update by hex
            tunnels: Make up a tunnel network, if the file lists no links
            hidden: Players see none of it until you reveal it
            unexplored: Players see where its stars are, and no more, until a party arrives
        """
        return await files.import_sector(
            self.services,
            caller,
            upload(file),
            upload(metadata) if metadata else None,
            name,
            Secrecy(hidden, unexplored),
            tunnels=tunnels,
        )

    @slash(heavy=True, suggest=_SECTOR)
    async def export(
        self,
        caller: Caller,
        sector: Short | None = None,
        format_: ExportFormat | None = None,
        theme: PosterTheme | None = None,
        players: bool = False,
    ) -> Reply:
        """Get what you know of a sector as a file

        Args:
            sector: Which one
            format_: One of Traveller Map's formats, a spreadsheet, or a poster (tab unless told)
            theme: For a poster. Light spares ink
            players: Leave out what the players don't know
        """
        return await export_sector(self.services, caller, sector, format_, theme, players=players)

    @slash(heavy=True, suggest=_PART)
    async def reveal(
        self,
        caller: Caller,
        sector: Short | None = None,
        area: Short | None = None,
        around: Short | None = None,
        distance: Range[int, 0, 99] | None = None,
    ) -> Reply:
        """Show the players the hidden and unexplored systems of a sector, or of part of it (GM)

        Args:
            sector: Which one
            area: A quadrant like NW, or a subsector by its letter or name
            around: Reveal the window around this system, or hex
            distance: With around, reveal this many parsecs instead of the window
        """
        return await reveal.reveal(self.services, caller, PartOptions(sector, area, around, distance))

    @slash(heavy=True, suggest=_SECTOR | {"beside": autocomplete.sectors})
    async def edit_(
        self,
        caller: Caller,
        sector: Short,
        name: SectorName | None = None,
        beside: Short | None = None,
        side: Side | None = None,
        unexplored: bool | None = None,
    ) -> Reply:
        """Rename a sector, put it beside another, or make it unexplored (GM)

        Args:
            sector: Which one
            name: Its new name
            beside: Its neighbour; a dash leaves it with none
            side: The side of that neighbour on which it lies
            unexplored: Players see where its stars are, and no more, until a party arrives
        """
        return await edit.edit(self.services, caller, sector, name, beside, side, unexplored)

    @slash(heavy=True, suggest=_PART)
    async def reroll_(
        self,
        caller: Caller,
        sector: Short | None = None,
        area: Short | None = None,
        around: Short | None = None,
        distance: Range[int, 0, 99] | None = None,
        density: reroll.NewDensity | None = None,
    ) -> Reply:
        """Roll part of a sector again, or empty it (GM)

        Args:
            sector: Which one
            area: A quadrant like NW, or a subsector by its letter or name
            around: The window around this system, or hex
            distance: With around, this many parsecs instead of the window
            density: How full it is to be
        """
        return await reroll.reroll(
            self.services, caller, PartOptions(sector, area, around, distance), density
        )

    @slash()
    async def chart(self, caller: Caller, name: SectorName) -> Reply:
        """Make a sector from lines like Troy: Pyrenees, War (GM)

        Args:
            name: What to call it
        """
        return await links_form.open_form(self.services, caller, name)

    @slash(suggest=_SECTOR)
    async def delete(self, caller: Caller, sector: Short) -> Reply:
        """Delete a sector and its systems (GM)

        Args:
            sector: Which one
        """
        return await delete.delete(self.services, caller, sector)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Sector(bot))
