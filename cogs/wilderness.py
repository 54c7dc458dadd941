"""/weather, /wilderness and /region."""

import discord
from discord.app_commands import Range

from bot.chat.base_bot import BaseBot
from bot.chat.commands import Cog, Family, anywhere, slash, upload
from bot.chat.options import Long, Name, Short
from bot.dice.source import DiceSource
from bot.play.core import autocomplete
from bot.play.wilderness import checks, explore, files, hexes, maps, regions, weather
from bot.reply import Caller, Reply
from bot.wilderness.ground import Compass
from bot.wilderness.model import LandChoice
from bot.wilderness.rules import TERRITORY, CheckName, Column, Direction, ShiftDice
from bot.wilderness.weather import SeasonSetting

_RATINGS = {column: {f"{n} {names[n]}": n for n in range(10)} for column, names in TERRITORY.items()}
_REGION = {"region": autocomplete.regions}
_HEX_SUGGESTIONS = {
    "hex_": autocomplete.hexes,
    "terrain": autocomplete.terrains,
    "landmark": autocomplete.landmarks,
}


def _given(**ratings: int | None) -> dict[str, int]:
    return {column: rating for column, rating in ratings.items() if rating is not None}


class Weather(Cog):
    @anywhere
    @slash(heavy=True, suggest=_REGION, choices=_RATINGS)
    async def weather(
        self,
        caller: Caller,
        region: Short | None = None,
        climate: int | None = None,
        biome: int | None = None,
        elevation: int | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
    ) -> Reply:
        """A week of weather, or a saved region's card for the day

        Args:
            region: A saved region or system
        """
        given = _given(climate=climate, biome=biome, elevation=elevation)
        return await weather.weather(
            self.services, caller, region, given, DiceSource(seed, rolls), secret=secret
        )


@anywhere
class Wilderness(Family, group_name="wilderness", group_description="Exploring, maps, checks and shifts"):
    @slash(suggest=_REGION, choices=_RATINGS)
    async def check(
        self,
        caller: Caller,
        what: CheckName,
        region: Short | None = None,
        climate: int | None = None,
        biome: int | None = None,
        elevation: int | None = None,
        column: Column | None = None,
        direction: Direction | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
    ) -> Reply:
        """Is there a river, a pass, fog...?

        Args:
            what: The question
            region: Use this saved region's ratings
            column: For a custom check, the rating to throw against
            direction: For a custom check, yes is above the rating (high) or below it (low)
        """
        given = _given(climate=climate, biome=biome, elevation=elevation)
        dice = DiceSource(seed, rolls)
        return await checks.check(
            self.services, caller, what, region, given, (column, direction), dice, secret=secret
        )

    @slash(suggest=_REGION, choices=_RATINGS)
    async def shift(
        self,
        caller: Caller,
        column: Column,
        dice: ShiftDice,
        modifier: Range[int, -20, 20] = 0,
        region: Short | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
        climate: int | None = None,
        biome: int | None = None,
        elevation: int | None = None,
    ) -> Reply:
        """A small local shift in a rating. Nothing is saved

        Args:
            column: Which rating
            dice: More dice give more variation
            modifier: Added to the throw
            region: Shift from this saved region's rating
        """
        given = _given(climate=climate, biome=biome, elevation=elevation)
        source = DiceSource(seed, rolls)
        return await checks.shift(
            self.services, caller, column, dice, modifier, region, given, source, secret=secret
        )

    @slash(heavy=True, suggest=_REGION, choices=_RATINGS)
    async def explore(
        self,
        caller: Caller,
        region: Short | None = None,
        direction: Compass | None = None,
        climate: int | None = None,
        biome: int | None = None,
        elevation: int | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        secret: bool = False,
    ) -> Reply:
        """The next hex, with the shifts that it brings

        Args:
            region: A saved region. A GM's exploring takes a step on its map
            direction: Which way. With none, to a new neighbour
        """
        given = _given(climate=climate, biome=biome, elevation=elevation)
        dice = DiceSource(seed, rolls)
        return await explore.explore(self.services, caller, region, direction, given, dice, secret=secret)

    @slash(heavy=True, suggest=_REGION | {"around": autocomplete.hexes})
    async def map_(
        self, caller: Caller, region: Short | None = None, secret: bool = False, around: Short | None = None
    ) -> Reply:
        """Draw the ground that has been explored

        Args:
            region: A saved region. With none, the party's
            around: A hex to look around. A GM's view has the land ahead too
        """
        return await maps.show_map(self.services, caller, region, around, secret=secret)

    @slash(
        suggest=_REGION | _HEX_SUGGESTIONS,
        choices={column: _RATINGS[column] for column in ("biome", "elevation")},
    )
    async def hex_(
        self,
        caller: Caller,
        region: Short | None = None,
        hex_: Short | None = None,
        name: Name | None = None,
        terrain: Name | None = None,
        landmark: Name | None = None,
        biome: int | None = None,
        elevation: int | None = None,
        hidden: bool | None = None,
        river: bool | None = None,
        lake: bool | None = None,
        safe: bool | None = None,
    ) -> Reply:
        """Show a hex. A GM can change it, or prepare one ahead

        Args:
            region: A saved region. With none, the party's
            hex_: Such as 5049. With none, the one that was reached
            name: What the map calls it, or none
            terrain: The lie of the land, in any word
            landmark: What stands there, in any word, or none
            hidden: Keep it from the players until it is entered, as a prepared hex is
            river: Whether a river runs through it
            lake: Whether it has a lake
            safe: Roll nothing there but the tables that are attached to this hex
        """
        options: dict[str, object] = {
            "name": name,
            "terrain": terrain,
            "landmark": landmark,
            "biome": biome,
            "elevation": elevation,
            "hidden": hidden,
            "river": river,
            "lake": lake,
            "safe": safe,
        }
        return await hexes.edit_hex(self.services, caller, region, hex_, options)


class Region(
    Family, group_name="region", group_description="Saved regions, with their maps and weather (GM)"
):
    @slash(heavy=True, suggest={"name": autocomplete.regions}, choices=_RATINGS)
    async def set_(
        self,
        caller: Caller,
        name: Short,
        climate: int | None = None,
        biome: int | None = None,
        elevation: int | None = None,
        season: SeasonSetting | None = None,
        seed: Long | None = None,
        rolls: Long | None = None,
        hidden: bool | None = None,
        land: LandChoice | None = None,
    ) -> Reply:
        """Make or change a region. A new one rolls what you don't give (GM)

        Args:
            name: A new name, a saved region, or a system
            season: Winter is two steps colder, and summer two warmer
            hidden: Keep it from the players, until the party travels there
            land: Laid out ahead, as a new region is, or a walk that throws each hex from the last
        """
        given = _given(climate=climate, biome=biome, elevation=elevation)
        return await regions.set_region(
            self.services, caller, regions.RegionRequest(name, given, season, hidden, (seed, rolls), land)
        )

    @slash(heavy=True, suggest={"name": autocomplete.regions})
    async def import_(self, caller: Caller, file: discord.Attachment, name: Name | None = None) -> Reply:
        """Bring your own map, or its key (GM)

        Args:
            file: Text Mapper's format, or a CSV or workbook with a Hex column
            name: The region, new or to add to. With none, the file's name
        """
        return await files.import_map(self.services, caller, upload(file), name)

    @slash()
    async def list_(self, caller: Caller) -> Reply:
        """List this campaign's regions (GM)"""
        return await regions.list_regions(self.services, caller)

    @slash(suggest={"name": autocomplete.regions})
    async def delete(self, caller: Caller, name: Short) -> Reply:
        """Delete a region (GM)

        Args:
            name: The region
        """
        return await regions.delete(self.services, caller, name)


async def setup(bot: BaseBot) -> None:
    for cog in (Weather, Wilderness, Region):
        await bot.add_cog(cog(bot))
