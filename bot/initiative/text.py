"""The order as a card, and as the lines of a form."""

import re

from bot.errors import UserError
from bot.initiative.rules import MAX_COMBATANT_NAME, Order
from bot.plain import escape, fold, one_line, quote
from bot.reply import lines

_TOTAL = r"(?P<total> [-−]? [0-9]{1,16} )"
_TOTAL_FIRST = re.compile(rf"{_TOTAL} [.:,]? \ (?: [-–:] \ )? (?P<name> .+ )", re.VERBOSE)  # 17 Goblin 2
_TOTAL_LAST = re.compile(rf"(?P<name> .+? ) \ ? [:=] \ ? {_TOTAL}", re.VERBOSE)  # Goblin 2: 17


def card(order: Order) -> str:
    if order.acting is None:
        return lines("## Initiative", "Tap *Join*, or use `/initiative dice:1d20+2`.")
    width = max(len(str(each.total)) for each in order.combatants)
    rows = [
        f"`{each.total:>{width}}` "
        + (f"**{escape(each.name)}** ◀" if each is order.acting else escape(each.name))
        for each in order.combatants
    ]
    return lines(f"## Round {order.round}: {escape(order.acting.name)} is up", *rows)


def write_lines(order: Order) -> str:
    return "\n".join(f"{each.total} {each.name}" for each in order.combatants)


def read_lines(text: str) -> dict[str, int]:
    """Each line's total, by its name."""
    totals: dict[str, int] = {}
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        if not line:
            continue
        found = _TOTAL_FIRST.fullmatch(line) or _TOTAL_LAST.fullmatch(line)
        place = f"Line {number}, {quote(line)},"
        if not found:
            raise UserError(f"{place} needs a total and then a name, like `17 Goblin`.")
        if len(found["name"]) > MAX_COMBATANT_NAME:
            raise UserError(f"{place} has too long a name. Shorten it to {MAX_COMBATANT_NAME} characters.")
        if fold(found["name"]) in map(fold, totals):
            raise UserError(f"{place} repeats a name. Put a number after it.")
        totals[found["name"]] = int(found["total"].replace("−", "-"))
    return totals
