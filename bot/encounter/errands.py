"""What a ship could be doing at a world, and what its captain is after. All of it is Navcomp's own.

An errand follows "is". It stands under the feature that the world must have for it, or under `anywhere`.
"""

from typing import Literal, TypeAlias

from bot.world.model import World

Role = Literal[
    "trader", "liner", "miner", "courier", "scientist", "yacht", "oddity", "navy", "guard", "boat", "alien", "distress"
]  # fmt: skip
Feature = Literal[
    "anywhere", "port", "no port", "yard", "settled", "outpost", "empty", "farms", "industry", "belt", "giant",
    "navy base", "scout base", "amber", "red",
]  # fmt: skip
Errands: TypeAlias = dict[Feature, list[str]]


def features(world: World, *, belt: bool) -> list[Feature]:
    """List what a world has that could bring a ship. In a red zone, nobody has business on the ground."""
    uwp, codes = world.profile, world.trade_codes
    starport, people = uwp.starport or "X", uwp.population or 0
    open_to_ships = people > 0 and world.zone != "red" and starport != "X"
    has_port = open_to_ships and starport in "ABCD"
    has: dict[Feature, object] = {
        "anywhere": True,
        "port": has_port and people >= 3,
        "no port": not (has_port and people >= 3),
        "yard": has_port and starport in "AB",
        "settled": open_to_ships and people >= 5,
        "outpost": open_to_ships and people < 5,
        "empty": people == 0,
        "farms": has_port and "Ag" in codes,
        "industry": has_port and "In" in codes,
        "belt": belt,
        "giant": world.gas_giants,
        "navy base": world.naval,
        "scout base": world.scout,
        "amber": world.zone == "amber",
        "red": world.zone == "red",
    }
    return [feature for feature, present in has.items() if present]


CARGOES = (
    "machine parts", "medicines", "textiles", "farm tools", "spices", "electronics", "livestock", "vacc suits",
    "wine", "steel plate", "ground cars", "seed grain", "mining gear", "timber", "robots", "frozen food",
)  # fmt: skip

ERRANDS: dict[Role, Errands] = {
    "trader": {
        "port": [
            "inbound with a hold full of {cargo}",
            "outbound with {cargo} that nobody here would buy",
            "waiting for a berth, with {cargo} to unload",
            "hove to for customs, with {cargo} on the manifest",
            "calling every ship in range, in search of a buyer for {cargo}",
            "leaving half empty, after a poor price for {cargo}",
            "running late with a consignment of {cargo}",
        ],
        "no port": [
            "only passing through, with {cargo} for a market further on",
            "only passing through, and offers to swap {cargo} for spares",
            "only passing through, on a short cut with a load of {cargo}",
            "stopped to mend its jump drive, with {cargo} aboard",
            "waiting to hand a load of {cargo} to a ship that is {few} days late",
            "recovering from a misjump, and asks where this is",
            "taking the quiet way round, to save the duty on {cargo}",
        ],
        "yard": ["limping in to the yards for an overhaul", "on trials after a refit at the yards"],
        "outpost": ["bringing the settlers their mail and a few crates of {cargo}"],
        "farms": ["outbound with the first of the harvest", "inbound empty, to load the harvest"],
        "industry": [
            "inbound with ore for the foundries",
            "outbound with machinery fresh from the factories",
        ],
        "giant": ["skimming fuel at the gas giant, with {cargo} aboard"],
    },
    "liner": {
        "port": [
            "inbound on its regular run, with {some} passengers",
            "outbound with {some} passengers and the mail",
            "holding in orbit while a doctor clears its {some} passengers",
            "running {few} days late, and asking for the first free berth",
            "taking {some} emigrants away to a new life",
            "bringing {some} pilgrims home",
        ],
        "no port": [
            "only passing through, with {some} passengers for a port further on",
            "only passing through, while its {some} passengers admire the view",
            "only passing through, {few} days behind its timetable",
            "only passing through, with a wedding party of {some} aboard",
            "only passing through, and hopes to buy food for {some} hungry passengers",
        ],
    },
    "miner": {
        "belt": [
            "working a claim in the belt, and warns you off it",
            "towing a rock out of the belt",
            "prospecting the belt, {few} months out from home",
        ],
        "port": ["inbound to sell {some} tons of ore", "outbound with fresh stores and a new drill"],
        "no port": ["only passing through, on the way to a new strike", "sounding a stray rock for metals"],
    },
    "courier": {
        "port": [
            "racing in with the mail",
            "outbound under full thrust with sealed dispatches",
            "bringing in one passenger, who is not on the manifest",
            "beaming {few} weeks of news down to the port",
        ],
        "no port": [
            "only passing through with the mail",
            "only passing through, and in too much haste to talk",
        ],
        "navy base": ["carrying orders to the naval base"],
        "scout base": ["collecting reports from the scout base"],
    },
    "scientist": {
        "anywhere": [
            "measuring the star's flares, and asks you to keep your distance",
            "laying a line of {some} sensor buoys",
            "checking the system's charts, which are {some} years old",
            "hunting for a probe that fell silent {few} days ago",
            "following a comet in from the outer system",
        ],
        "port": ["inbound to land its samples and change its crew"],
        "empty": ["mapping the empty world below for a colony"],
        "belt": ["counting the rocks of the belt"],
        "giant": ["dropping probes into the gas giant"],
        "scout base": ["bringing {few} months of readings to the scout base"],
        "red": ["studying the forbidden world from a lawful distance"],
    },
    "yacht": {
        "anywhere": [
            "drifting while its owner throws a party",
            "running the {nth} leg of a race between the stars",
        ],
        "port": ["bringing its owner in for a wedding", "leaving in a hurry, with its port fees unpaid"],
        "no port": ["only passing through, on a grand tour", "only passing through, and a little lost"],
        "giant": ["showing its guests the storms of the gas giant"],
    },
    "oddity": {
        "anywhere": [
            "coasting under a sail as wide as a city",
            "carrying a monastery, and broadcasting its bells",
            "tumbling along, welded together from {few} different hulls",
            "crossing the system in the shape of a vast silver fish",
            "growing a forest under a glass hull",
            "carrying a museum from star to star",
        ],
        "settled": ["bringing a circus to the world below"],
    },
    "navy": {
        "anywhere": [
            "on patrol, and asks for your name and business",
            "holding a gunnery drill, and warns you to stand clear",
            "searching for a ship that went missing {few} days ago",
            "on patrol, and has been shadowing you for {few} hours",
            "hunting a smuggler, and wants to see your sensor logs",
        ],
        "port": ["stopping ships at random for inspection", "escorting {few} freighters out from the port"],
        "yard": ["working up after a refit at the yards"],
        "outpost": ["looking in on the settlers, as it does twice a year"],
        "belt": ["sweeping the belt for claim jumpers"],
        "giant": ["standing guard at the gas giant"],
        "navy base": [
            "returning to the naval base after {few} months away",
            "putting out from the naval base",
        ],
        "amber": ["warning all comers that the world below is unsafe"],
        "red": ["enforcing the interdiction, and orders you to turn away"],
    },
    "guard": {
        "anywhere": [
            "on picket, and asks for your name and business",
            "closing to read your hull number",
            "flying a drill, and using you as the target",
            "coming off a long watch, and slow to answer",
        ],
        "port": ["guarding the lanes to the port", "stopping ships at random for inspection"],
        "belt": ["slipping out from its hiding place in the belt"],
        "giant": ["standing guard at the gas giant"],
        "navy base": ["screening the naval base"],
        "red": ["enforcing the interdiction, and orders you to turn away"],
    },
    "boat": {
        "anywhere": [
            "servicing a navigation beacon",
            "collecting debris that has strayed into the lanes",
            "carrying a trainee on a {nth} solo flight",
        ],
        "port": [
            "ferrying a change of crew up from the port",
            "bringing a customs officer out to meet you",
            "taking {cargo} down to the port",
            "rushing a patient down to the port",
            "going from ship to ship, selling fresh food",
        ],
        "yard": ["taking a gang of welders to the yards"],
        "belt": ["running supplies out to the belt"],
        "navy base": ["taking sailors on leave from the naval base"],
        "scout base": ["running errands for the scout base"],
    },
    "alien": {
        "anywhere": [
            "only passing through, and greets you in a language that is {some} years out of date",
            "matching your course, and copying your every move",
            "holding still, and scanning all that passes",
            "asking the way to a star that is on none of your charts",
            "broadcasting something that may be music",
            "waiting for another of its kind, now {few} days overdue",
        ],
        "port": ["trying to make itself understood to traffic control", "bringing an envoy to the port"],
        "giant": ["rising out of the clouds of the gas giant"],
    },
    "distress": {
        "anywhere": [
            "adrift with a dead power plant, and calling for help",
            "leaking air, and calling for help with {some} hours left",
            "tumbling, while its beacon calls for help",
            "calling for a doctor, with {few} of its crew down with fever",
            "out of fuel, and calling for help",
            "calling for help with a fire in its engine room",
        ],
    },
}

# What a captain really wants. Each follows "wants".
_ANYONE = [
    "news of the last port that the party left",
    "to pass a letter on, with no questions asked",
    "to find a relative, who was last seen on a ship like the party's",
    "a spare part, but is too proud to ask for it",
    "to be rid of a troublesome member of the crew",
    "only to finish the job and go home",
]
_IN_BUSINESS = [
    "to keep ahead of a creditor",
    "to keep anyone from looking in the hold",
    "to learn the party's plans and sell them",
    "company on the way, for fear of an attack",
    *_ANYONE,
]
_IN_UNIFORM = [
    "an arrest, to mend a poor record",
    "a bribe, but will not say so first",
    "a civilian ship for a job that can be denied",
    "to hide that half of the ship's systems are down",
    "a witness against a superior",
    *_ANYONE,
]
_ALIEN = [
    "to buy something that the party thinks worthless",
    "to learn how the party behaves when it is surprised",
    "the return of a relic that was stolen long ago",
    "a guide to local customs",
    "to leave a passenger with the party for a year",
    "to get home without giving offence",
]
WANTS: dict[Role, list[str]] = dict.fromkeys(ERRANDS, _IN_BUSINESS) | {
    "navy": _IN_UNIFORM,
    "guard": _IN_UNIFORM,
    "boat": _ANYONE,
    "oddity": _ANYONE,
    "alien": _ALIEN,
    "distress": [
        "help at any price",
        "help, but has nothing to pay with",
        "to find out which of the crew did this",
        "the cargo saved before the crew",
    ],
}
_ROBBERY = [
    "the party's cargo, without a shot if it can be done",
    "the party's ship, undamaged",
    "hostages who are worth a ransom",
    "to size the party up and strike later",
]
_STOLEN = [
    "to slip away before anyone checks the ship's papers",
    "a pilot, as the last one died in the takeover",
]
HOSTILE_WANTS = {
    "Raider": _ROBBERY,
    "Alien raider": ["live specimens", "the party's jump drive", *_ROBBERY],
    "Captured merchant vessel": [
        *_STOLEN,
        "to get close enough to board",
        "to ransom the real crew, who are in the hold",
    ],
    "Captured military vessel": [*_STOLEN, "to rob the party under cover of an inspection"],
    "Enemy military vessel": [
        "to chart the system unnoticed",
        "to pick up a spy",
        "to provoke an incident and leave the blame behind",
    ],
    "Ship in distress (false)": ["the party to dock, so that boarders can rush the lock", *_ROBBERY[:3]],
}

TEMPERS = ("friendly", "talkative", "brisk", "weary", "wary", "nervous", "proud", "curt", "curious", "patient")  # fmt: skip
HOSTILE_TEMPERS = ("cold", "smooth", "reckless", "desperate", "patient", "jumpy")
DISTRESSED_TEMPERS = ("frightened", "exhausted", "calm", "angry", "ashamed")
