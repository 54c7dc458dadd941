"""The terrains that a referee keys tables to, and the nearest of ours to any word for a terrain or a landmark."""

import re
from functools import lru_cache

from bot.errors import UserError
from bot.plain import clean_name, fold
from bot.wilderness.rules import LANDMARKS, TERRAINS, Ratings

KINDS = (
    *("plains", "woods", "forest", "jungle", "swamp", "scrub", "desert"),
    *("tundra", "ice", "hills", "mountains", "lake", "sea"),
)
WATERS = ("lake", "sea")
COVERS = ("jungle", "forest", "woods", "plains", "scrub", "desert", "tundra")  # which follow from the ratings
ARCTIC = 7  # climate
HILL_LOOKS = {
    "jungle": "jungle",
    "forest": "forested",
    "woods": "wooded",
    "plains": "grassy",
    "scrub": "scrubby",
    "desert": "barren",
    "tundra": "bleak",
}
NO_WORD = ("", "-", "none", "n/a")

_COVER = ("jungle", "jungle", "forest", "woods", "plains", "scrub", *["desert"] * 4)  # for each biome
_COOLEST_JUNGLE = 3
# The source's locales that are a terrain of their own.
_RISES = {"Mountain": "mountains", "Rolling Hills": "hills", "Cliff/Canyon": "hills"}
# Where a name has words of two kinds, the first here wins: a forest hill is hills, and a sea of grass is plains.
_TERRAIN_WORDS = {
    "mountains": "mountain mountainous mount mtn peak alp alpine volcano crag ridge",
    "hills": "hill hilly foothill highland upland down badland broken canyon cliff mesa fell",
    "swamp": "swamp bog fen marsh marshland mire morass wetland bayou mangrove slough mud swampland",
    "ice": "ice glacier snow snowfield icefield arctic",
    "jungle": "jungle rainforest",
    "woods": "wood woodland wooded tree grove copse fir orchard",
    "forest": "forest forested taiga pine",
    "tundra": "tundra permafrost",
    "desert": "desert dune sand waste wasteland barren erg",
    "scrub": "scrub scrubland brush brushland bush shrub shrubland heath heathland moor moorland chaparral",
    "plains": "plain grass grassland prairie meadow steppe savanna savannah field farm farmland clear open grazing pasture",
    "lake": "lake loch mere pond tarn water",
    "sea": "sea ocean bay gulf strait",
}
_LAKES = {"lake", "loch", "mere", "pond", "tarn"}
# With one of these, a word for water names dry land, as in a lake bed or the sea coast.
_ASHORE = {"dry", "dried", "bed", "shore", "coast", "beach", "side", "island", "isle"}
_LANDMARK_WORDS = {
    "Rubble": "rubble ruin ruined",
    "Graveyard": "graveyard cemetery barrow tomb grave crypt cairn necropolis",
    "Settlement": "settlement village town city hamlet thorp thorpe metropolis port outpost",
    "Keep": "keep castle fort fortress tower watchtower stronghold citadel palace lighthouse",
    "Dome": "dome temple shrine monastery abbey church chapel",
    "Tunnel": "tunnel cave cavern mine mining dungeon lair",
    "Lone Hut": "hut cabin cottage house inn mill camp lodge farmstead",
    "Boulders": "boulder stone monolith menhir henge",
    "Face/Mural": "face mural statue monument idol",
    "Pit": "pit crater sinkhole chasm quarry",
}


def cover(ratings: Ratings, *, barren: bool = False) -> str:
    """What grows on level ground. A world where no plants can is `barren`."""
    if barren:
        return "desert"
    if ratings.climate >= ARCTIC:
        return "tundra"
    plants = _COVER[ratings.biome]
    return "forest" if plants == "jungle" and ratings.climate > _COOLEST_JUNGLE else plants


def of_locale(locale: str, ratings: Ratings, *, barren: bool = False) -> str:
    """The terrain of a hex that was thrown on the source's table, most of whose results are changes and not places."""
    plants = cover(ratings, barren=barren)
    if locale == "Wetter" and plants not in ("desert", "scrub", "tundra"):
        return "swamp"
    return _RISES.get(locale, plants)


def _singulars(typed: str) -> set[str]:
    words = re.findall("[a-z]+", fold(typed))
    return {*words, *(word.removesuffix(end) for word in words for end in ("s", "es"))}


def _nearest(typed: str, kinds: dict[str, str]) -> str:
    singulars = _singulars(typed)
    return next((kind for kind, known in kinds.items() if singulars.intersection(known.split())), "")


def _is_a_lake(words: str) -> bool:
    """Whether a name's last word is a lake, as in "mountain lake". In "forest with a lake", that is only a feature."""
    *before, last = re.findall("[a-z]+", words) or [""]
    return last in _LAKES and not ({"with", "and", "by", "near"} & {*before} or re.search("[,/&+(]", words))


@lru_cache(maxsize=1024)
def nearest_terrain(typed: str) -> str:
    """The nearest of our terrains to a GM's word, or nothing."""
    kind, words = _nearest(typed, _TERRAIN_WORDS), fold(typed)
    if _singulars(typed) & _ASHORE:
        kind = "" if kind in WATERS else kind
    elif _is_a_lake(words):
        return "lake"
    if kind in ("woods", "forest") and "forest" in words:
        return "jungle" if "rain" in words else "woods" if "light" in words else "forest"
    return kind


@lru_cache(maxsize=1024)
def nearest_landmark(typed: str) -> str:
    return _nearest(typed, _LANDMARK_WORDS)


def cover_of_hills(typed: str) -> str:
    """What grows on hills, by a GM's word for them."""
    looks = (plants for plants, look in HILL_LOOKS.items() if fold(typed) == f"{look} hills")
    plants = next(looks, None) or nearest_terrain(typed.lower().replace("hill", ""))
    return plants if plants in COVERS else ""


def _spelled(typed: str, ours: list[str]) -> str:
    word = clean_name(typed)
    return next((each for each in ours if fold(each) == fold(word)), word)


def terrain_word(typed: str) -> str:
    """Clean a typed terrain. One of ours, or of the source's locales, gets its usual spelling."""
    if fold(typed) in NO_WORD:
        raise UserError("A hex keeps some terrain. Type any word for it, such as `plains`.")
    ours = (kind for kind in KINDS if kind.removesuffix("s") == fold(typed).removesuffix("s"))
    return next(ours, None) or _spelled(typed, TERRAINS)


def landmark_word(typed: str) -> str:
    return "" if fold(typed) in NO_WORD else _spelled(typed, LANDMARKS)
