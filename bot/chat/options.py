"""Text options, each with its limit, so that Discord stops the typing where Navcomp would refuse it."""

from typing import TypeAlias

from discord.app_commands import Range

from bot.dice.macros import MAX_MACRO_NAME
from bot.dice.parser import MAX_LENGTH
from bot.initiative.rules import MAX_COMBATANT_NAME
from bot.logbook.model import MAX_NOTE, MAX_SEARCH
from bot.plain import MAX_NAME, MAX_SECTOR_NAME, MAX_TEXT
from bot.sector.files.fields import MAX_FIELD
from bot.tallies.rules import MAX_WHY

Short: TypeAlias = Range[str, 1, 100]  # a name or one small value; autocomplete offers no more
Long: TypeAlias = Range[str, 1, 6000]  # has no limit but Discord's own

Name: TypeAlias = Range[str, 1, MAX_NAME]
SectorName: TypeAlias = Range[str, 1, MAX_SECTOR_NAME]
MacroName: TypeAlias = Range[str, 1, MAX_MACRO_NAME]
CombatantName: TypeAlias = Range[str, 1, MAX_COMBATANT_NAME]
PlaceName: TypeAlias = Range[str, 1, 200]  # a hex may come with its region's name and its own

Notation: TypeAlias = Range[str, 1, MAX_LENGTH]
Codes: TypeAlias = Range[str, 1, MAX_FIELD]
Description: TypeAlias = Range[str, 1, MAX_TEXT]
Note: TypeAlias = Range[str, 1, MAX_NOTE]
SearchWords: TypeAlias = Range[str, 1, MAX_SEARCH]
Reason: TypeAlias = Range[str, 1, MAX_WHY]
