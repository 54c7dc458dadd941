"""A world in plain words. The labels are the Cepheus Engine SRD's; the ages are d20 Modern's."""

from collections.abc import Container, Sequence

from bot.plain import counted, listed
from bot.reply import dotted, lines
from bot.world import fuel
from bot.world.model import World, progress_level
from bot.world.remarks import NAMES, for_trade, other_remarks
from bot.world.uwp import digit

_STARPORTS = {
    "A": "excellent, builds starships",
    "B": "good, builds non-starships",
    "C": "routine, makes repairs",
    "D": "poor",
    "E": "frontier",
    "X": "none",
}
_GRAVITY = (
    "negligible",
    "0.05 g",
    "0.15 g",
    "0.25 g",
    "0.35 g",
    "0.45 g",
    "0.7 g",
    "0.9 g",
    "1 g",
    "1.25 g",
    "1.4 g",
)
_ATMOSPHERES = (
    "None (vacc suit)",
    "Trace (vacc suit)",
    "Very thin, tainted (respirator, filter)",
    "Very thin (respirator)",
    "Thin, tainted (filter)",
    "Thin",
    "Standard",
    "Standard, tainted (filter)",
    "Dense",
    "Dense, tainted (filter)",
    "Exotic (air supply)",
    "Corrosive (vacc suit)",
    "Insidious (vacc suit)",
    "Dense, high",
    "Thin, low",
    "Unusual",
)
_WATER = ("0-5%", *(f"{10 * tenths - 4}-{10 * tenths + 5}%" for tenths in range(1, 10)), "96-100%")
_POPULATIONS = (
    "None",
    "Few",
    "Hundreds",
    "Thousands",
    "Tens of thousands",
    "Hundreds of thousands",
    "Millions",
    "Tens of millions",
    "Hundreds of millions",
    "Billions",
    "Tens of billions",
)
_GOVERNMENTS = (
    "None",
    "Company/Corporation",
    "Participating Democracy",
    "Self-Perpetuating Oligarchy",
    "Representative Democracy",
    "Feudal Technocracy",
    "Captive Government",
    "Balkanization",
    "Civil Service Bureaucracy",
    "Impersonal Bureaucracy",
    "Charismatic Dictator",
    "Non-Charismatic Leader",
    "Charismatic Oligarchy",
    "Religious Dictatorship",
    "Religious Autocracy",
    "Totalitarian Oligarchy",
)
_LAW = ("No law", *["Low law"] * 3, *["Medium law"] * 3, *["High law"] * 3, "Extreme law")
# Each level also bans what those below it do.
_BANNED = (
    "nothing",
    "poison gas, explosives, undetectable weapons and weapons of mass destruction",
    "portable energy weapons, explosives and poison gas",
    "heavy weapons, portable energy weapons and explosives",
    "light assault weapons, submachine guns, energy weapons and all that is heavier",
    "concealable weapons, submachine guns, energy weapons and all that is heavier",
    "all firearms but shotguns and stunners",
    "all firearms, even shotguns, but not stunners",
    "all firearms, bladed weapons and stunners",
    "any weapons outside the home",
    "all weapons",
)
_AGES = (
    "Stone Age",
    "Bronze/Iron Age",
    "Middle Ages",
    "Age of Reason",
    "Industrial Age",
    "Information Age",
    "Fusion Age",
    "Gravity Age",
    "Energy Age",
)

# As Traveller Map names them. Other games use some of the letters differently, so a card gives both.
_OTHER_BASES = {
    "E": "embassy",
    "F": "military and naval",
    "H": "supply",
    "I": "interface",
    "M": "military",
    "O": "outpost",
    "R": "clan",
    "T": "Tlaukhu",
    "X": "relay station",
}
_KINDS = {
    "As": "an asteroid belt",
    "Wa": "a water world",
    "Ic": "an ice-capped world",
    "Va": "an airless world",
    "De": "a desert world",
    "In": "an industrial world",
    "Ri": "a rich world",
    "Ag": "a farming world",
    "Ga": "a garden world",
    "Po": "a poor world",
}
_FILL_UP = {"a gas giant": "skim a gas giant", "water": "take on water"}
_GEAR = {
    "respirator, filter": "wear a respirator and a filter",
    "respirator": "wear a respirator",
    "filter": "wear a filter",
    "air supply": "bring your own",
    "vacc suit": "wear a vacc suit",
}
_ODD_AIRS = {
    13: "The air is too dense to breathe, except on high ground.",
    14: "The air is too thin to breathe, except on low ground.",
}


def _label(labels: Sequence[str], value: int | None) -> str:
    if value is None:
        return ""
    return labels[value] if value < len(labels) else f"code {value}"


def _size(size: int) -> str:
    gravity = f", gravity {_GRAVITY[size]}" if size < len(_GRAVITY) else ""
    return f"{size * 1600 or 800:,} km{gravity}"


def _banned(law: int) -> str:
    return _BANNED[min(law, len(_BANNED) - 1)]


def _tech(level: int, scales: Sequence[str]) -> str:
    progress = progress_level(level)
    age = f", {_AGES[progress]}" if progress < len(_AGES) else ""
    return dotted(*({"TL": f"TL {level}", "PL": f"PL {progress}{age}"}[scale] for scale in scales))


def _fuel(world: World) -> str:
    sold = f"{kind} at the port" if (kind := fuel.at_the_port(world)) else ""
    free = f"free from {listed(wild, 'or')}" if (wild := fuel.in_the_wild(world)) else ""
    return "; ".join(filter(None, (sold, free))) or ("none" if fuel.is_known(world) else "unknown")


def features(world: World) -> list[str]:
    """A world's bases in words, and its zone unless that is green."""
    possible = {
        "naval base": world.naval,
        "scout base": world.scout,
        "pirate base": world.pirate,
        f"{world.zone} zone": world.zone != "green",
    }
    return [name for name, present in possible.items() if present]


def other_bases(world: World) -> str:
    """A world's other bases in words: those that came from a file, and that no rule uses."""
    return ", ".join(f"{name} ({letter})" for letter, name in _OTHER_BASES.items() if letter in world.bases)


def brief(world: World) -> str:
    """The UWP, bases and zone on one line. Any may be missing."""
    return dotted(f"`{world.uwp}`" if world.uwp else "", ", ".join(features(world)))


def in_words(world: World, scales: Sequence[str], said: Container[str] = ()) -> dict[str, str]:
    """Each fact that is known, those that a crew needs on arrival first. It repeats no remark already `said`."""
    if not world.uwp:
        return {}
    uwp = world.profile
    population = _label(_POPULATIONS, uwp.population)
    if uwp.population and (multiplier := digit(world.pbg[:1])):
        population += f" (about {multiplier * 10**uwp.population:,})"
    bodies = {"belt": world.belts, "gas giant": world.gas_giants}
    facts = {
        "Starport": uwp.starport and f"{uwp.starport}, {_STARPORTS.get(uwp.starport, 'a lesser spaceport')}",
        "Fuel": _fuel(world),
        "Law": uwp.law is not None and f"{_LAW[min(uwp.law, 10)]} ({uwp.law}): bans {_banned(uwp.law)}",
        "Atmosphere": _label(_ATMOSPHERES, uwp.atmosphere),
        "Size": uwp.size is not None and _size(uwp.size),
        "Water": _label(_WATER, uwp.hydrographics),
        "Population": population,
        "Government": _label(_GOVERNMENTS, uwp.government),
        "Technology": uwp.tech_level is not None and _tech(uwp.tech_level, scales),
        "Trade": ", ".join(NAMES[code] for code in for_trade(world)),
        "Of note": ", ".join(words for words in other_remarks(world) if words not in said),
        "In the system": ", ".join(
            counted(count, body) for body, count in bodies.items() if count is not None
        ),
    }
    return {name: fact for name, fact in facts.items() if fact}


def in_a_phrase(world: World) -> str:
    """Describe a world in a few words, such as "a rich world of millions, with a class A port and a naval base".

    Its starport and population must be known, as they are for an encounter.
    """
    uwp, codes = world.profile, world.trade_codes
    kind = next((words for code, words in _KINDS.items() if code in codes), "a world")
    people = _label(_POPULATIONS, uwp.population).lower().replace("few", "a few dozen")
    if uwp.population == 0:
        kind = f"an empty {kind.partition(' ')[2]}"
    elif (uwp.population or 0) < len(_POPULATIONS):
        kind = f"{kind}, home to {people}" if "As" in codes else f"{kind} of {people}"
    zone = f" in {'an' if world.zone == 'amber' else 'a'} {world.zone} zone" if world.zone != "green" else ""
    return f"{kind}{zone}, with {_port_and_bases(world)}"


def _port_and_bases(world: World) -> str:
    starport = world.profile.starport
    bases = [f"a {name}" for name in features(world) if name.endswith("base")]
    if starport == "X":
        return f"{listed(bases)}, but no starport" if bases else "no starport"
    return listed([f"a class {starport} starport", *bases])


def _air(atmosphere: int) -> str:
    name, _, gear = _label(_ATMOSPHERES, atmosphere).lower().removesuffix(")").partition(" (")
    if atmosphere in (0, 1):
        return "There is no air to breathe: wear a vacc suit."
    if atmosphere >= min(_ODD_AIRS):
        return _ODD_AIRS.get(atmosphere, "The air is unusual.")
    air = "good" if atmosphere == 6 else name.removeprefix("standard, ").replace(", ", " and ")
    return f"The air is {air}: {_GEAR[gear]}." if gear else f"The air is {air}."


def _where_to_fuel(world: World) -> str:
    if world.zone == "red":  # where nobody may land
        return (
            "For fuel, a ship must skim a gas giant."
            if world.gas_giants
            else "No fuel is to be had in orbit."
        )
    sold = fuel.at_the_port(world)
    wild = listed([_FILL_UP[source] for source in fuel.in_the_wild(world)], "or")
    if sold:
        return f"It sells {sold} fuel, or a ship can {wild}." if wild else f"It sells {sold} fuel."
    if wild:
        return f"For fuel, a ship must {wild}."
    return "There is no fuel here." if fuel.is_known(world) else "No fuel is known here."


def on_arrival(world: World, name: str) -> str:
    """Say what a crew needs to know as it arrives: the port and its fuel on one line, the law and the air on another."""
    uwp, port, ground = world.profile, "", []
    if uwp.starport:
        port = f"{name} has {_port_and_bases(world)}. {_where_to_fuel(world)}"
    if world.zone != "green":
        ground.append(f"**{world.zone.capitalize()} zone.**")
    if uwp.law is not None and uwp.population != 0:
        ground.append(f"The law bans {_banned(uwp.law)}." if uwp.law else "Any weapon is legal.")
    if uwp.atmosphere is not None:
        ground.append(_air(uwp.atmosphere))
    return lines(port, " ".join(ground))
