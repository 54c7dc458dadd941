"""The ways in which generators lay out a line that has no header, and how two readings of a file differ."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.plain import counted, escape, listed
from bot.starmap.model import System


@dataclass(frozen=True)
class Layout:
    name: str  # it follows "Read as"
    bases_after_pbg: bool = False
    spread_bases: bool = False
    gas_giant_last: bool = False
    base_last: bool = False
    allegiance_last: bool = False

    @property
    def has_no_pbg(self) -> bool:
        return self.gas_giant_last or self.base_last or self.allegiance_last


HEAVEN_AND_EARTH = Layout("bases after the PBG", bases_after_pbg=True)  # Ri 702 N Im A
# Of those that fit a file equally well, the first is taken.
LAYOUTS = (
    Layout("Traveller Map's SEC"),  # N Ri A 702 Im
    HEAVEN_AND_EARTH,
    Layout("gas giant last", gas_giant_last=True),  # N Ri A G, as the first supplements printed it
    Layout("allegiance last", allegiance_last=True),  # N Ri Im A
    Layout("allegiance, then gas giant", allegiance_last=True, gas_giant_last=True),  # N Ri Im G
    Layout("a letter for each base", spread_bases=True),  # T N G Ri A
    Layout("base letters, gas giant last", spread_bases=True, gas_giant_last=True),  # T N Ri A G
    Layout("gas giant first, base last", spread_bases=True, base_last=True),  # G Ri N
)


class OtherReading(NamedTuple):
    """A layout that fits a file about as well as the one that was taken."""

    layout: str
    systems: list[System]  # those that it reads otherwise
    difference: str

    def is_like(self, other: "OtherReading") -> bool:
        ours, theirs = ({system.hex: _facts(system) for system in each.systems} for each in (self, other))
        return ours == theirs


def _facts(system: System) -> dict[str, str]:
    world = system.world
    bases = {"naval": world.naval, "scout": world.scout, "pirate": world.pirate}
    return {
        "zone": world.zone,
        "bases": listed([base for base, has in bases.items() if has]),
        "remarks": world.codes or "",
        "allegiance": system.allegiance,
        "gas giants": system.extras.get("Gas giants", ""),
        "stars": system.extras.get("Stars", ""),
    }


def other_reading(layout: Layout, taken: list[System], other: list[System]) -> OtherReading | None:
    """Say what another layout would change. Gives None where it would change no fact."""
    before = {system.hex: _facts(system) for system in taken}
    changed = [system for system in other if before.get(system.hex, _facts(system)) != _facts(system)]
    if not changed:
        return None
    first = changed[0]
    facts = [
        f"{fact} {escape(now or 'none')} (not {escape(before[first.hex][fact] or 'none')})"
        for fact, now in _facts(first).items()
        if now != before[first.hex][fact]
    ]
    difference = (
        f"{counted(len(changed), 'world')} would differ: {escape(first.label)} would have {listed(facts)}"
    )
    return OtherReading(layout.name, changed, difference)
