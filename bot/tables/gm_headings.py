"""Which headings keep a column from the players."""

import re
from collections.abc import Sequence

from bot.plain import fold

_GM = r"(?: g\.?m\.? | (?: game | games | dungeon ) [ -]? master | referee ) (?: '?s )?"
# Alone, these may be something else: a DM is also a dice modifier.
_MAYBE_THE_GM = r"(?: dm | ref | keeper | judge | warden ) (?: '?s )?"
_KEPT_BACK = r"(?: only | notes? | secrets? | eyes | info | information )"
_WHOSE = rf"(?: {_GM} (?: {_KEPT_BACK} )? | {_MAYBE_THE_GM} \W* {_KEPT_BACK} | dm's ) (?! [a-z] )"
_NAMES_THE_GM = re.compile(
    rf"""
    \W* {_WHOSE} .*                                           # GM 2, DM notes
  | .* (?: [(\[] | \ [-–—]\  | :\  | \b for\ (?: the\  )? ) {_WHOSE} .*    # Truth (GM), Notes for the GM
  | .* \b (?: {_GM} | {_MAYBE_THE_GM} ) \W* {_KEPT_BACK} \W*  # Private GM notes
  | for\ (?: the\  )? dm \W*
    """,
    re.VERBOSE,
)
_SAYS_SECRET = re.compile(
    r"""
    \W* secrets? (?: \ notes? | \ info )? [\W0-9]* (?: \( .* \) )?    # Secret 2, but not: Secret door
  | .* [(\[] secret [)\]]
    """,
    re.VERBOSE,
)
_SOUNDS_SECRET = re.compile(
    rf"\b (?: {_GM} | dm | secrets? | truth | true | hidden | private | spoilers? | twists? ) \b", re.VERBOSE
)


def _words(heading: str) -> str:
    return fold(heading.replace("_", " "))


def names_the_gm(heading: str) -> bool:
    return bool(_NAMES_THE_GM.fullmatch(_words(heading)))


def is_gms(heading: str) -> bool:
    """Whether a column that stands beside others is the GM's alone."""
    return names_the_gm(heading) or bool(_SAYS_SECRET.fullmatch(_words(heading)))


def sounds_secret(heading: str) -> bool:
    return is_gms(heading) or bool(_SOUNDS_SECRET.search(_words(heading)))


def gm_columns(headings: Sequence[str]) -> list[int]:
    """The columns that are the GM's. One with no heading goes with a GM's before it, whose text ran over."""
    columns: list[int] = []
    for column, heading in enumerate(headings):
        if is_gms(heading) or (not heading and column - 1 in columns):
            columns.append(column)
    return columns
