"""Finds the name that was probably meant."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.plain import escape, fold, listed

_LEAST_TO_SLIP = 4  # letters
_NUMBERS = re.compile(r" ?[0-9]| (?=[ivx])x{0,3}(ix|iv|v?i{0,3})\b")  # digits, or a Roman numeral as a word


def numbered_apart(one: str, other: str) -> bool:
    """Whether two names differ only in a number, as "Wing 1" and "Wing 2" or "Rigel I" and "Rigel II" do."""
    return fold(one) != fold(other) and _NUMBERS.sub("", fold(one)) == _NUMBERS.sub("", fold(other))


def slips(typed: str, keys: Sequence[str]) -> list[str]:
    """Those of the folded names `keys` that are at most one slip of the finger from what was typed."""
    key = fold(typed)
    found = process.extract(
        key, keys, scorer=OSA.distance, limit=None, score_cutoff=int(len(key) >= _LEAST_TO_SLIP)
    )
    return [other for other, *_ in found if not numbered_apart(key, other)]


def near_misses(typed: str, keys: Sequence[str], least: int = 70) -> list[str]:
    """Up to three of the folded names `keys`, the closest first."""
    alike = process.extract(fold(typed), keys, scorer=fuzz.ratio, limit=3, score_cutoff=least)
    return list(dict.fromkeys([*(key for key, *_ in alike), *slips(typed, keys)]))[:3]


def did_you_mean(names: Iterable[str]) -> str:
    """A question to add to a sentence, with the space before it; or nothing."""
    options = [f"**{escape(name)}**" for name in names]
    return f" Did you mean {listed(options, 'or')}?" if options else ""


def close_names(typed: str, names: list[str]) -> list[str]:
    """Those of the names that may have been meant, the closest first; or else those with those words in them."""
    by_key = {fold(name): name for name in names}
    keys = near_misses(typed, list(by_key)) or [key for key in by_key if f" {fold(typed)} " in f" {key} "][:3]
    return [by_key[key] for key in keys]


def mistyped(typed: str, names: Iterable[str]) -> list[str]:
    """Up to three of the names that a new one is only a slip away from, so that making it should ask first."""
    by_key = {fold(name): name for name in names}
    return [by_key[key] for key in slips(typed, list(by_key))[:3]]
