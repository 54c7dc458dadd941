"""Finds the name that was probably meant."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from bot.plain import escape, fold, listed


def near_misses(typed: str, keys: Sequence[str], least: int = 70) -> list[str]:
    """Up to three of the folded names `keys`, the closest first."""
    return [
        key for key, *_ in process.extract(fold(typed), keys, scorer=fuzz.ratio, limit=3, score_cutoff=least)
    ]


def did_you_mean(names: Iterable[str]) -> str:
    """A question to add to a sentence, with the space before it; or nothing."""
    options = [f"**{escape(name)}**" for name in names]
    return f" Did you mean {listed(options, 'or')}?" if options else ""


def close_names(typed: str, names: list[str]) -> list[str]:
    """Those of the names that may have been meant, the closest first; or else those with those words in them."""
    by_key = {fold(name): name for name in names}
    keys = near_misses(typed, list(by_key)) or [key for key in by_key if f" {fold(typed)} " in f" {key} "][:3]
    return [by_key[key] for key in keys]
