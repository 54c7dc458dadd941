"""Reads what follows dice: keep and drop, explosions, rerolls, limits and counts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.dice.scanner import Scanner
from bot.dice.tree import COMMON_SIDES, Again, Clamp, Keep, Pool, Selector

_SELECTOR = r"(?:[<>]=?|=)?[0-9]+"
_OURS = rf"""
    (?: k[hl]? | d(?!m|is)[hl]? | p[hl] ) [0-9]*    # kh3, dl1, pl; but not DM+2 or dis
  | (?: !! | ! | e ) (?: {_SELECTOR} )?             # !, !!, e>4
  | r[roa]? {_SELECTOR}                             # r1, ro<3
  | (?: mi | ma | t | f ) [0-9]+                    # mi2, t7
"""
# Other rollers' spellings. Apart from the dice, these could be a comment, so `words` decides.
BORROWED = rf"""
    {_OURS}
  | ie [0-9]* | (?: ir | tl ) [0-9]+                # Dice Maiden's
  | (?: min | max ) [0-9]+ | c[sf] {_SELECTOR}      # Foundry's
  | f <=? [0-9]+                                    # Roll20's
"""
_ATTACHED = re.compile(
    rf"""
    {BORROWED}
  | xo (?: {_SELECTOR} )?                           # Foundry's explode once,
  | x (?: (?:[<>]=?|=) [0-9]+ )?                    # and explode,
    (?! \ * (?: [0-9(] | d[0-9%f] | -[0-9(] ) )     # unless it multiplies: 3d6x10
  | (?<!e) [hl] [0-9]* (?![a-z])                    # 2d20H, but not Avrae's 4d6eh1
    """,
    re.VERBOSE,
)
_SPACED_WORD = re.compile(
    rf"""
    \ + ( (?: {_OURS} )++ )        # a word that is all modifiers: 4d6 kh3
    (?: (?= x\ *[0-9(d] )          # and then a product: 4d6 kh3x10
      | (?! [^\W_] | ['’] ) )      # or the word's end, so not: 4d6 k3po
    """,
    re.VERBOSE,
)
_PARTS = re.compile(r"([a-z!]+)([<>=]*)([0-9]*)")  # the name, sign and number of ro<=2
KEEPS = {
    "k": "kh",
    "kh": "kh",
    "h": "kh",
    "kl": "kl",
    "l": "kl",
    "d": "dl",
    "dl": "dl",
    "pl": "dl",
    "dh": "dh",
    "ph": "dh",
}
_AGAIN = {
    "!": "!",
    "e": "!",
    "x": "!",
    "ie": "!",
    "!!": "!!",
    "r": "r",
    "rr": "r",
    "ir": "r",
    "ro": "ro",
    "ra": "ra",
    "xo": "ra",
}
CLAMPS = {"mi": "mi", "min": "mi", "ma": "ma", "max": "ma"}
_COUNTS = ("t", "tl", "cs", "cf")
# With any other name, a bare number is just that face.
_IMPLIED_SIGNS = {
    "ie": ">=",
    "ir": "<=",
    "t": ">=",
    "tl": "<=",
}


class Token(NamedTuple):
    """One modifier as it was written, such as `ro`, `<=` and 2."""

    name: str
    sign: str
    number: int | None
    at: int


def attached_token(scanner: Scanner) -> Token | None:
    found = scanner.take(_ATTACHED)
    if not found:
        return None
    parts = _PARTS.match(scanner.text, found.start(), found.end())
    assert parts
    return Token(parts[1], parts[2], scanner.number(parts, 3) if parts[3] else None, found.start())


def _tokens(scanner: Scanner) -> Iterator[Token]:
    while scanner.at < scanner.end and scanner.text[scanner.at] not in "+-":
        if token := attached_token(scanner):
            yield token
            continue
        word = scanner.peek(_SPACED_WORD)
        if not word or not (re.search("[0-9]", word[1]) or word[1] in ("kh", "kl", "dh", "dl")):
            return
        scanner.at = word.start(1)


def _keep(scanner: Scanner, token: Token, size: int) -> Keep:
    count = 1 if token.number is None else token.number
    if token.number is None and scanner.text[scanner.at : scanner.at + 1] in ("<", ">", "="):
        scanner.fail("Keep and drop take a count.", "Try `4d6kh3` or, to count high dice, `4d6t4`.")
    if token.name == "d" and (count >= size or (scanner.text[token.at - 1] == " " and count in COMMON_SIDES)):
        advice = f"Write `+ d{token.number or 6}` to add a die, or `dl{count}` to drop dice."
        scanner.fail("Is a `+` missing?", advice, token.at)
    return Keep(KEEPS[token.name], count)


def read_keeps(scanner: Scanner, size: int) -> list[Keep]:
    """Read what follows a set of so many members."""
    keeps = []
    for token in _tokens(scanner):
        if size == 1:
            scanner.fail(
                "Modifiers go straight after the dice, inside the brackets.", "Try `(4d6kh3)`.", token.at
            )
        if token.name not in KEEPS:
            scanner.fail("A set can only keep or drop.", "Try `(1d8!, 1d6!)kh1`.", token.at)
        keeps.append(_keep(scanner, token, size))
    return keeps


def read_modifiers(scanner: Scanner, pool: Pool) -> None:
    for token in _tokens(scanner):
        apply(scanner, pool, token)


def apply(scanner: Scanner, pool: Pool, token: Token) -> None:
    name, sign, number, at = token
    selector = Selector(sign or _IMPLIED_SIGNS.get(name, "="), number or 0)
    if name == "tl" and not (scanner.typed.startswith("tl", at) and number in pool.faces):
        scanner.fail("`tl` needs lower case, and a number that the die can show.", "Try `6d10tl6`.", at)
    if name in KEEPS:
        pool.modifiers.append(_keep(scanner, token, pool.count))
    elif name in _AGAIN:
        _add_again(scanner, pool, Again(_AGAIN[name], () if number is None else (selector,)), at)
    elif name in CLAMPS:
        pool.modifiers.append(Clamp(CLAMPS[name], selector.number))
    elif name in _COUNTS and pool.success is None:
        pool.success = Selector(">=", selector.number + 1) if sign == ">" else selector
    elif name == "f" and pool.failure is None and not (sign == "<" and number == 0):
        pool.failure = selector.number - 1 if sign == "<" else selector.number
    else:
        scanner.fail(
            "These dice are already counted.", "Count successes and failures once each, as in `6d10t7f1`.", at
        )


def _add_again(scanner: Scanner, pool: Pool, again: Again, at: int) -> None:
    earlier = [modifier for modifier in pool.modifiers if isinstance(modifier, Again)]
    if "!" in again.kind and any("!" in modifier.kind for modifier in earlier):
        scanner.fail("Dice explode on one condition.", "Give a range, as in `3d6!>=5`.", at)
    if again.kind == "ra" and not again.selectors:  # `ra` is always written with its face
        again.selectors = (Selector("=", pool.faces[-1]),)
    if earlier and earlier[-1] is pool.modifiers[-1] and earlier[-1].kind == again.kind:
        pool.modifiers.pop()
        again.selectors = earlier[-1].selectors + again.selectors
    if again.kind in ("!", "!!", "r") and _matches_every_face(again, pool.faces):
        scanner.fail(
            "Every face would be thrown again, so this would never end.", "Try `1d6!` or `1d6r1`.", at
        )
    pool.modifiers.append(again)


def _matches_every_face(again: Again, faces: Sequence[int]) -> bool:
    # If any face escapes, so does an end face or one beside a selector's number.
    edges = {number + step for _, number in again.selectors for step in (-1, 0, 1)} | {faces[0], faces[-1]}
    candidates = [face for face in edges if face in faces] if isinstance(faces, range) else faces
    return all(again.matches(face, faces) for face in candidates)
