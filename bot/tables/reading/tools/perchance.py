"""Perchance's lists: a name at the margin, and its items indented below it, each with any `^odds` last."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from bot.plain import quote
from bot.tables.dice import flat
from bot.tables.reading.drafts import Draft, Entry, Reading
from bot.tables.reading.tools.wording import Wording, total_of

_NAME = r"(?:[^\W\d]|\$)[\w$]*"
_SETTING = re.compile(rf"{_NAME} *=.*")
_CODE = re.compile(rf"(?:async +)?{_NAME} *\(.*\) *=>.*")
_COMMENT = re.compile(r"(?<![:\\])//.*")
_ODDS = re.compile(r"(.*?)(?<!\\)\^ *(?:([0-9]{0,7}\.?[0-9]{1,7})(?:/([1-9][0-9]{0,6}))?|(\[.*\]))")
_BOOK_ROW = re.compile(r"[-*+•] |[0-9]+(?: ?[-–] ?[0-9]+)?(?:[.):\t|]| +[A-Z])")
_DICE = re.compile(r"""\[dice\((["'])(.*)\1\)\]""")
_BETWEEN = re.compile(r"\{([0-9]{1,5})-([0-9]{1,5})\}")
_OF_THE_PAGE = ("title", "subtitle", "description")
_DEEPEST = 10


@dataclass
class _Item:
    text: str
    indent: int = -1
    items: list["_Item"] = field(default_factory=list)


def _outline(text: str) -> list[_Item]:
    """The lines at the margin, each with those that are indented below it."""
    path = [_Item("")]
    for line in _COMMENT.sub("", text).split("\n"):
        if line.strip():
            item = _Item(line.strip(), len(line[: len(line) - len(line.lstrip())].expandtabs(2)))
            while path[-1].indent >= item.indent or len(path) > _DEEPEST:
                path.pop()
            path[-1].items.append(item)
            path.append(item)
    return path[0].items


def has_its_marks(text: str) -> bool:
    """Nearly every line at the margin is a list's name or a setting, and the items aren't numbered as a book's are."""
    if not re.search(rf"(?m)^{_NAME}(?:\(.*=>)?[ \t]*(?://.*)?\n+[ \t]+\S", text):
        return False
    margin = _outline(text)
    lists = [each for each in margin if each.items and re.fullmatch(r"[\w$ -]+", each.text)]
    others = sum(bool(_SETTING.fullmatch(each.text) or _CODE.fullmatch(each.text)) for each in margin)
    items = [item.text for each in lists for item in each.items]
    numbered = sum(bool(_BOOK_ROW.match(item)) for item in items)
    return len(lists) + others >= 0.75 * len(margin) and 2 * numbered <= len(items)


def _lists(items: list[_Item], reading: Reading, above: str = "") -> dict[str, list[str]]:
    """Each list's rows. A list inside another is named as it is called: `animal.bird`."""
    lists: dict[str, list[str]] = {}
    for item in items:
        if item.text == "$meta":  # of the generator's page
            continue
        is_setting = _SETTING.fullmatch(item.text)
        if _CODE.fullmatch(item.text) or (is_setting and above) or not (is_setting or above or item.items):
            reading.not_understood.append(item.text)
        elif not is_setting:
            if above:
                lists.setdefault(above, []).append(item.text)
            name = item.text.partition("^")[0].strip()
            lists |= _lists(item.items, reading, f"{above}.{name}" if above else name)
    return lists


def _with_weight(row: str, reading: Reading) -> tuple[str, Fraction]:
    """Part a row from its odds. Odds that are computed stay in its text."""
    if not (odds := _ODDS.fullmatch(row)):
        return row, Fraction(1)
    words, over, under, computed = odds.groups()
    if computed:
        reading.not_understood.append(f"^{computed}")
        return row, Fraction(1)
    return words, Fraction(over) / int(under or 1)


def _unescaped(words: str) -> str:
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "stn" else found[1], words)


def read(text: str) -> Reading:
    reading = Reading("Perchance's lists", by_its_marks=True, usual_names=("output", "$output"))
    lists = _lists(_outline(text), reading)
    for name, (first, *others) in [*lists.items()]:
        if first.startswith("{import:") and not others:  # a page's footer, or another generator
            reading.not_understood += lists.pop(name)
        elif name in _OF_THE_PAGE and not others and not re.search(rf"\[[^\[\]\n]*\b{name}\b", text):
            del lists[name]
            reading.notes.append(
                f"The list {quote(name)} was left out, as it only heads the generator's page."
            )
    wording = Wording(reading, lists)

    def translate(piece: str) -> str | None:
        if dice := _DICE.fullmatch(piece):
            return total_of(dice[2])
        if between := _BETWEEN.fullmatch(piece):
            return total_of(flat(*sorted(map(int, between.groups()))).name)
        return wording.call(piece[1:-1].strip().removesuffix(".selectOne")) if piece[0] == "[" else None

    for name, rows in lists.items():
        draft = Draft(wording.names[name])
        for row in rows:
            words, weight = _with_weight(row, reading)
            if weight:
                draft.entries.append(Entry([wording.row(words, translate, _unescaped)], weight=weight))
        reading.drafts.append(draft)
    return reading
