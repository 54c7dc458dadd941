"""Ratings, checks, shifts and hexes as text."""

import re
from dataclasses import replace

from bot.plain import escape, fold, listed
from bot.reply import dotted, lines
from bot.wilderness.ground import FEATURES, Ground
from bot.wilderness.rules import LANDMARKS, TERRAINS, TERRITORY, Check, Locale, Ratings, rows_between
from bot.wilderness.terrain import HILL_LOOKS, KINDS, WATERS, nearest_landmark, of_locale
from bot.wilderness.weather import Day

WAYS = {
    "N": "North",
    "NE": "North-east",
    "SE": "South-east",
    "S": "South",
    "SW": "South-west",
    "NW": "North-west",
}

_UP_AND_DOWN = {
    "climate": ("colder", "warmer"),
    "elevation": ("higher", "lower"),
    "biome": ("drier", "wetter"),
}
_CLIMATES = (*["tropical"] * 2, "subtropical", "warm", "temperate", "cool", "subarctic", *["arctic"] * 3)
_BIOMES = (*["jungle"] * 2, "forest", "woodland", "prairie", "scrub", "drylands", *["desert"] * 3)
_MOUNTAINS = 6  # 5,000 ft
_LOOKS = {"Rocky": "rocky", "Sandy": "sandy"}
_DOES_NOT_APPLY = {"pass": "no mountains here", "glacier": "too warm and too low here"}


def rating(column: str, value: int) -> str:
    return f"{TERRITORY[column][value]} ({value})"


def country(values: Ratings) -> str:
    """Name a kind of country in plain words, such as "temperate woodland"."""
    high = " in the mountains" if values.elevation >= _MOUNTAINS else ""
    land = _BIOMES[values.biome]
    if land == "jungle" and values.climate > 3:
        land = "deep forest"
    elif land == "prairie" and not 3 <= values.climate <= 5:
        land = "plains"
    return f"{_CLIMATES[values.climate]} {land}{high}"


def changes(before: Ratings, after: Ratings, *, barren: bool = False) -> str:
    """Say how the land has changed, such as "higher and drier", or nothing. `barren` land has no biome to tell of."""
    before = replace(before, biome=after.biome) if barren else before
    moves = {column: rows_between(getattr(before, column), getattr(after, column)) for column in _UP_AND_DOWN}
    words = [_UP_AND_DOWN[column][rows < 0] for column, rows in moves.items() if rows]
    return listed(words)


def ratings(values: Ratings) -> str:
    return some_ratings(vars(values))


def some_ratings(values: dict[str, int]) -> str:
    return dotted(*(f"{column.capitalize()}: {rating(column, value)}" for column, value in values.items()))


def assumed(given: dict[str, int]) -> str:
    """A line that says which ratings were not given, or nothing if all were."""
    missing = [column for column in vars(Ratings()) if column not in given]
    return f"Not given, so assumed: {listed(missing)}" if missing else ""


def check_line(check: Check, throw: int) -> str:
    faces = check.faces
    if faces:
        needs = f"needs {faces[0]}{f'-{faces[-1]}' if len(faces) > 1 else ''}: {10 * len(faces)}%"
    else:
        needs = "cannot succeed here: 0%"
    return f"{check.question}: **{'Yes' if throw in faces else 'No'}** (threw {throw}; {needs})"


def shift(column: str, steps: int, *, bold: bool = False) -> str:
    """A shift in words, such as "Up 2, colder"."""
    mark = "**" if bold else ""
    up, down = _UP_AND_DOWN[column]
    if steps > 0:
        return f"{mark}Up {steps}{mark}, {up}"
    if steps < 0:
        return f"{mark}Down {-steps}{mark}, {down}"
    return f"{mark}No shift{mark}"


def shifts(before: Ratings, after: Ratings) -> list[str]:
    """A line for each rating that moved."""
    moves = {column: rows_between(old, getattr(after, column)) for column, old in vars(before).items()}
    return [
        f"{column.capitalize()}: {shift(column, rows)}, to {rating(column, getattr(after, column))}"
        for column, rows in moves.items()
        if rows
    ]


def locale(found: Locale, before: Ratings, *, barren: bool = False) -> str:
    """What was found, and how the ratings moved from `before`. `barren` land gets neither wetter nor greener."""
    terrain = found.terrain
    if barren:
        before = replace(before, biome=found.after.biome)
        if terrain in ("Wetter", "Thicker Plants"):
            terrain = of_locale(terrain, found.after, barren=True).capitalize()
    return lines(
        f"Terrain: **{terrain}** · Landmark: **{found.landmark}**",
        *(shifts(before, found.after) or ["No shift in the ratings"]),
    )


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def terrain_words(ground: Ground) -> str:
    """A hex's terrain as a referee would say it, such as "Wooded hills". Ours follows a GM's own word."""
    word, kind = ground.terrain or "", ground.kind
    if word in (*KINDS, *TERRAINS):
        look = HILL_LOOKS.get(ground.cover) or (
            _LOOKS.get(word) if kind in ("plains", "scrub", "desert", "tundra") else ""
        )
        return f"{look or ''} {kind}".strip().capitalize()
    word = capitalised(re.sub("[-_]", " ", word))
    if kind in fold(word):
        return word
    return f"{word[:-1]}; {kind})" if word.endswith(")") else f"{word} ({kind})"


def features(ground: Ground) -> list[str]:
    found = {
        "river": ground.river and ground.kind not in WATERS,
        "lake": ground.lake and ground.kind not in WATERS,
        "road": ground.road_sides,
        "mountain pass": ground.mountain_pass,
        "glacier": ground.glacier and ground.kind != "ice",
    }
    return [feature for feature, is_there in found.items() if is_there]


def lie_of_the_land(ground: Ground) -> str:
    """Such as "Wooded hills, with a river". What is still to be thrown is left out."""
    having = listed([f"a {feature}" for feature in features(ground)])
    words = terrain_words(ground)
    return f"{words}, with {having}" if words and having else words or having.capitalize()


def hex_label(ground: Ground) -> str:
    return f"{ground.hex} {ground.name}".strip()


def hex_facts(ground: Ground) -> str:
    land = lie_of_the_land(ground)
    return dotted(
        f"**{escape(land)}**" if land else "",
        f"Landmark: **{escape(capitalised(ground.landmark))}**" if ground.landmark else "",
    )


def read_aloud(ground: Ground) -> str:
    return lines(*(f"> {escape(line)}" for line in ground.description.splitlines() if line.strip()))


def hex_in_brief(ground: Ground) -> str:
    """A hex in plain text, such as "Blackkeep (Mountains, Keep, river)"."""
    facts = ", ".join(filter(None, [terrain_words(ground), ground.landmark, *features(ground)]))
    return f"{ground.name} ({facts})" if ground.name and facts else ground.name or facts


def _the_landmark(typed: str) -> str:
    """Name a landmark in a sentence. A GM's own keeps its capitals, and gets no second article."""
    if typed in LANDMARKS:
        return f"the {typed.lower()}"
    landmark = re.sub(r"(?i)^(?:an?|the) ", "", typed)
    first = landmark.split()[0]
    if first.istitle() and landmark[1:].islower() and nearest_landmark(first):  # "Ruined mill" is no name
        landmark = landmark.lower()
    is_someones = landmark == typed and re.fullmatch(r"[A-Z]\w*['’]s", first)  # Grimm's Tower
    return landmark if is_someones else f"the {landmark}"


def worth_telling(ground: Ground) -> str:
    """What a recap says was found in a hex: its name, or a landmark that is more than stones."""
    if ground.name or not ground.landmark or ground.landmark in ("Rubble", "Boulders"):
        return ground.name
    return f"a {ground.landmark.lower()}" if ground.landmark in LANDMARKS else _the_landmark(ground.landmark)


def as_a_place(ground: Ground) -> str:
    """Name a hex in a sentence, if it has a name or a landmark."""
    return ground.name or (f"{_the_landmark(ground.landmark)} at {ground.hex}" if ground.landmark else "")


def saved_check(check: Check, what: str, ground: Ground, today: Day | None) -> str:
    """A line that answers a check from the saved hex and day. `today` is None where there is no weather."""
    if what in FEATURES:
        answer = getattr(ground, FEATURES[what])
        why = _DOES_NOT_APPLY[what] if answer is None and ground.terrain in TERRAINS else "this hex"
    elif what == "biome-shift":
        answer, why = ground.biome_shifted, "on first entering this hex"
    elif today is None:
        answer, why = False, "no atmosphere"
    elif today.words:
        return f"Weather: **{escape(today.words)}** (the GM's word for today)"
    elif what == "fog":
        answer, why = today.fog, "today"
    else:
        answer, why = today.fall != "dry", f"{today.fall} today"
    return f"{check.question}: **{'Yes' if answer else 'No'}** ({why})"
