"""The sets of commands that a host can choose among, with NAVCOMP_GAMES."""

import re
from typing import Literal

CommandSet = Literal["dice", "wilderness", "space", "all"]

_DICE = ("roll", "r", "initiative", "odds", "history", "macro", "help", "privacy")
_LEFT_OUT = {
    "wilderness": ("navmap", "point", "sector", "system", "polity", "hyperspace", "ship"),
    "space": ("region", "wilderness"),
    "all": (),
}
_NAMED = re.compile(r"`/([a-z]+)")


def has(chosen: CommandSet, command: str) -> bool:
    """Whether a set has a command, such as `sector create`."""
    family = command.partition(" ")[0]
    return family in _DICE if chosen == "dice" else family not in _LEFT_OUT[chosen]


def missing_from(chosen: CommandSet, text: str) -> list[str]:
    """The commands that a message names and the set lacks, each by its first word."""
    return [name for name in dict.fromkeys(_NAMED.findall(text)) if not has(chosen, name)]
