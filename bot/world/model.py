"""A main world, with its trade codes and Progress Level."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

from bot.world.uwp import Uwp, digit, parse_uwp

Zone = Literal["green", "amber", "red"]
Bases = Literal["none", "naval", "scout", "both"]

# Base letters are those of Traveller Map's tab format.
NAVAL, SCOUT, PIRATE = "NKD", "SWV", "C"
CAPITAL_CODES = ("Cs", "Cx")


def _from(low: int, high: int = 99) -> range:
    return range(low, high + 1)


# From the Cepheus Engine SRD: each code's name, and the digits that earn it.
TRADE_CODES: dict[str, tuple[str, dict[str, Container[int]]]] = {
    "Ag": (
        "Agricultural",
        {"atmosphere": _from(4, 9), "hydrographics": _from(4, 8), "population": _from(5, 7)},
    ),
    "As": ("Asteroid", {"size": [0], "atmosphere": [0], "hydrographics": [0]}),
    "Ba": ("Barren", {"population": [0], "government": [0], "law": [0]}),
    "De": ("Desert", {"atmosphere": _from(2), "hydrographics": [0]}),
    "Fl": ("Fluid Oceans", {"atmosphere": _from(10), "hydrographics": _from(1)}),
    "Ga": ("Garden", {"atmosphere": [5, 6, 8], "hydrographics": _from(4, 9), "population": _from(4, 8)}),
    "Hi": ("High Population", {"population": _from(9)}),
    "Ht": ("High Technology", {"tech_level": _from(12)}),
    "Ic": ("Ice-Capped", {"atmosphere": [0, 1], "hydrographics": _from(1)}),
    "In": ("Industrial", {"atmosphere": [0, 1, 2, 4, 7, 9], "population": _from(9)}),
    "Lo": ("Low Population", {"population": _from(1, 3)}),
    "Lt": ("Low Technology", {"tech_level": _from(0, 5)}),
    "Na": (
        "Non-Agricultural",
        {"atmosphere": _from(0, 3), "hydrographics": _from(0, 3), "population": _from(6)},
    ),
    "Ni": ("Non-Industrial", {"population": _from(4, 6)}),
    "Po": ("Poor", {"atmosphere": _from(2, 5), "hydrographics": _from(0, 3)}),
    "Ri": ("Rich", {"atmosphere": [6, 8], "population": _from(6, 8)}),
    "Wa": ("Water World", {"hydrographics": [10]}),
    "Va": ("Vacuum", {"atmosphere": [0]}),
}
_FIRST_TECH_LEVELS = (0, 1, 2, 3, 4, 7, 9, 11, 15, 17)  # of Progress Levels 0 to 9


def earns(uwp: Uwp, code: str) -> bool:
    return all(getattr(uwp, field) in digits for field, digits in TRADE_CODES[code][1].items())


@lru_cache(maxsize=256)
def _earned(uwp: Uwp) -> tuple[str, ...]:
    return tuple(code for code in TRADE_CODES if earns(uwp, code))


def progress_level(tech_level: int) -> int:
    return sum(tech_level >= first for first in _FIRST_TECH_LEVELS) - 1


@dataclass(frozen=True)
class World:
    uwp: str = ""  # empty where a system has no main world
    bases: str = ""
    codes: str | None = None  # None while they follow from the UWP
    zone: Zone = "green"
    pbg: str = ""  # population multiplier, belts, gas giants

    @property
    def profile(self) -> Uwp:
        return parse_uwp(self.uwp) if self.uwp else Uwp()

    @property
    def trade_codes(self) -> list[str]:
        if self.codes is not None:
            return self.codes.split()
        return list(_earned(self.profile))

    @property
    def rich(self) -> bool:
        """Whether its own codes say `Ri` or, if it has none at all, its UWP earns that."""
        return "Ri" in self.codes.split() if self.codes else earns(self.profile, "Ri")

    @property
    def is_polity_capital(self) -> bool:
        return "Cx" in (self.codes or "").split()

    @property
    def naval(self) -> bool:
        return any(letter in NAVAL for letter in self.bases)

    @property
    def scout(self) -> bool:
        return any(letter in SCOUT for letter in self.bases)

    @property
    def pirate(self) -> bool:
        return PIRATE in self.bases

    @property
    def belts(self) -> int | None:
        return digit(self.pbg[1:2])

    @property
    def gas_giants(self) -> int | None:
        return digit(self.pbg[2:3])

    def with_bases(self, bases: Bases) -> Self:
        """Set the naval and scout bases, and keep any others."""
        others = "".join(letter for letter in self.bases if letter not in NAVAL + SCOUT)
        return replace(self, bases={"none": "", "naval": "N", "scout": "S", "both": "NS"}[bases] + others)

    def with_pirate(self, present: bool) -> Self:
        others = self.bases.replace(PIRATE, "")
        return replace(self, bases=others + PIRATE if present else others)
