"""What a system's card says, as plain text. A reply and the atlas are both made from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.campaign.games import Traits
from bot.polity.model import Polities, Polity
from bot.sector.areas import subsector_of
from bot.sector.files.fields import NOT_UNDERSTOOD
from bot.starmap.model import Exit, Sector, System
from bot.world.remarks import NAMES
from bot.world.text import in_words, other_bases

TUNNELS = "Tunnels"
_NOT_UNDERSTOOD, _GM_NOTES = "Not understood in its file", "GM notes"
FOR_THE_GM = (_NOT_UNDERSTOOD, _GM_NOTES)


@dataclass(frozen=True)
class Card:
    system: System
    standing: list[str]  # where it is, and what it is the capital of
    facts: dict[str, str]
    exits: Sequence[Exit]


def capital_of(system: System, sector: Sector | None, held_by: Polity | None) -> list[str]:
    """What a system is the capital of, where that is known, the greatest first."""
    codes, ranks = (system.world.codes or "").split(), []
    polity = held_by.name if held_by else ""
    if (held_by and held_by.capital_id == system.id) or system.world.is_polity_capital:
        # One that has no name yet goes by its code.
        whose = polity if polity in system.allegiance else f"the {polity.removeprefix('The ')}"
        ranks.append(f"Capital of {whose}" if polity else "Capital")
    if "Cs" in codes or (system.capital and not system.world.is_polity_capital):
        ranks.append("Sector Capital")
    if "Cp" in codes:
        subsector = subsector_of(sector, system.hex) if sector and system.hex else ""
        ranks.append(f"Capital of {subsector}" if subsector else "Subsector Capital")
    return ranks


def card(
    system: System, sector: Sector | None, polities: Polities, exits: Sequence[Exit], traits: Traits
) -> Card:
    ranks = capital_of(system, sector, polities.of(system.allegiance))
    subsector = subsector_of(sector, system.hex) if sector and system.hex else ""
    standing = [
        system.place,
        "" if any(subsector in rank for rank in ranks) else subsector,
        *ranks,
        "no main world" if traits.main_worlds and not (system.world.uwp or system.is_blank) else "",
        "unexplored" if system.unexplored and not system.is_blank else "",
    ]
    facts = {
        "Allegiance": polities.spelled_out(system.allegiance),
        **in_words(system.world, traits.technology, said=[NAMES[code] for code in ("Cp", "Cs", "Cx")]),
        "Other bases": other_bases(system.world),
        "Stars": system.extras.get("Stars", ""),
        TUNNELS: ", ".join(way.label + way.mark for way in exits),
        _NOT_UNDERSTOOD: system.extras.get(NOT_UNDERSTOOD, ""),
        _GM_NOTES: system.gm_notes,
    }
    return Card(
        system, list(filter(None, standing)), {name: fact for name, fact in facts.items() if fact}, exits
    )
