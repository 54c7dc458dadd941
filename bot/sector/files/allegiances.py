"""Makes one of allegiance codes that differ only in case."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from bot.plain import fold
from bot.polity.model import power_of


def _is_stock(code: str) -> bool:
    return bool(power_of(code)) or code in ("Na", "Cs")


def respellings(codes: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    """The spelling to use for each code that needs another. `names` has those that the file names."""
    counts, alike = Counter(codes), defaultdict[str, list[str]](list)
    for code in dict.fromkeys([*names, *(code for code, _ in counts.most_common())]):
        alike[code.lower()].append(code)
    found: dict[str, str] = {}
    for lower, spellings in alike.items():
        stock = [code for code in [*spellings, lower.title()] if _is_stock(code)]
        named = [code for code in spellings if code in names]
        are_named_apart = len({fold(names[code]) for code in named}) > 1 or (
            named and stock and stock[0] not in named
        )
        # Alone, `SO` may be anybody's code. `IM` and `NA` never are.
        is_its_own = spellings == [lower.upper()] and lower not in ("im", "na")
        if not (are_named_apart or is_its_own):
            usual = [*stock, *spellings][0]
            found |= {code: usual for code in spellings if code != usual and code in counts}
    return found
