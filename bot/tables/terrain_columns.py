"""Which of a table's columns are for the terrain that the party is in."""

import re
from collections.abc import Callable, Sequence

from bot.plain import fold
from bot.wilderness.terrain import nearest_terrain

_QUALIFIER = re.compile(r"\(.*\)|(?::| [-–—] ).*|\b(?:by |at )?(?:day|night)(?:time)?\b")  # Hills (day)


def _terrains(heading: str) -> list[str]:
    words = fold(heading)
    bare = _QUALIFIER.sub("", words).strip()
    # Some change the terrain: "Forest (light)" is woods.
    names = [words, bare] if nearest_terrain(bare) == nearest_terrain(words) else [words]
    return [word for name in names for word in re.split(r" ?[/,&] ?| or | and ", name)]


def columns_for(terrain: str, headings: Sequence[str]) -> list[int]:
    """The columns that are named for a terrain: by its own word, or else by ours for it, or else by a word near that."""
    if not terrain:
        return []
    kind, named = nearest_terrain(terrain), [*map(_terrains, headings)]
    tests: list[Callable[[str], bool]] = [lambda word: word == fold(terrain)]
    if kind:
        tests += [
            lambda word: word == kind,
            lambda word: word.count(" ") < 2 and nearest_terrain(word) == kind,
        ]
    for test in tests:
        if columns := [column for column, words in enumerate(named) if any(map(test, words))]:
            return columns
    return []
