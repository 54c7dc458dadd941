"""Where a starship can fuel, by the Cepheus Engine SRD."""

from typing import Literal, get_args

from bot.world.model import World

FuelWanted = Literal["any", "refined", "wilderness"]
FUELS: tuple[FuelWanted, ...] = get_args(FuelWanted)

_SOLD = {"A": "refined", "B": "refined", "C": "unrefined"}
_REFINED, _UNREFINED = 500, 100  # credits a ton
_NEVER_OVER_WATER = (10, 11, 12)  # atmospheres whose seas every edition calls fluid


def at_the_port(world: World) -> str | None:
    """The best fuel that a world's starport sells, if it sells any."""
    return _SOLD.get(world.profile.starport or "")


def _has_fluid_oceans(world: World) -> bool:
    return "Fl" in world.trade_codes or world.profile.atmosphere in _NEVER_OVER_WATER


def in_the_wild(world: World) -> list[str]:
    """What a ship can skim or pump for nothing."""
    water = world.profile.hydrographics and not _has_fluid_oceans(world)
    return [source for source, amount in (("a gas giant", world.gas_giants), ("water", water)) if amount]


def price(world: World, *, refined: bool = False) -> int | None:
    """What a ton of a world's cheapest fuel costs, or of its refined fuel. None where it has no such fuel."""
    if refined:
        return _REFINED if has(world, "refined") else None
    if in_the_wild(world):
        return 0
    return _UNREFINED if at_the_port(world) else None


def is_known(world: World) -> bool:
    """Whether the data would show any fuel that there is."""
    uwp = world.profile
    return None not in (uwp.starport, uwp.hydrographics, world.gas_giants)


def has(world: World, wanted: FuelWanted) -> bool:
    """Whether a world has the fuel that is wanted. Only fuel that is known to be there counts."""
    sold, wild = at_the_port(world), bool(in_the_wild(world))
    return {"any": bool(sold) or wild, "refined": sold == "refined", "wilderness": wild}[wanted]


def warning(world: World) -> str:
    """A warning for a stop where a ship may not be able to fuel, or else nothing."""
    if has(world, "any"):
        return ""
    return "no fuel" if is_known(world) else "fuel unknown"


def summary(world: World) -> str:
    """A world's fuel in a few words, such as "refined and wilderness fuel"."""
    kinds = [kind for kind in (at_the_port(world), "wilderness" if in_the_wild(world) else "") if kind]
    return warning(world) or f"{' and '.join(kinds)} fuel"
