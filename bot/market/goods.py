"""Reads a table as trade goods."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from bot.errors import UserError
from bot.plain import clean_name, fold, listed, one_line, quote
from bot.ship.amounts import DASHES, read_count, read_credits
from bot.ship.model import MAX_TONS
from bot.tables.dice import TableDice, table_dice
from bot.tables.model import Row, Table, span
from bot.tables.trade_goods import HEADINGS, NAME
from bot.world.remarks import NAMES

T = TypeVar("T")

Kind = Literal["common", "trade", "illegal", "unusual"]
MAX_GOODS = 200  # rows
_MOST_OF_A_KIND: dict[Kind, int] = {"common": 12, "illegal": 7}  # with six thrown lots, they fill a menu

_CODES = {fold(word): code for code, name in NAMES.items() for word in (code, name)}
_DM = re.compile(r"[ ,;/]*([a-z][a-z -]*?):? ?([-+]) ?([0-9]{1,2})[ ,;/]*")
_TONS = re.compile(r"(.*d[^x*×]*?)(?: ?[x*×] ?([0-9]{1,6}))?")


@dataclass(frozen=True)
class Goods:
    name: str
    kind: Kind
    price: int = 0
    dice: TableDice | None = None  # for its tons
    times: int = 0  # tons for each pip, or all of them where there are no dice
    purchase: tuple[tuple[str, int], ...] = ()  # DMs, by trade code
    sale: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class GoodsTable:
    dice: TableDice
    rows: Sequence[tuple[range, Goods]]
    by_name: Mapping[str, Goods]  # folded

    def at(self, total: int) -> Goods | None:
        """The lot that a total stocks, or None where it is thrown again."""
        found = (
            goods for totals, goods in self.rows if total in totals and goods.kind in ("trade", "unusual")
        )
        return next(found, None)

    @property
    def codes(self) -> set[str]:
        """The trade codes that bear on any price."""
        return {code for goods in self.by_name.values() for code, _ in (*goods.purchase, *goods.sale)}

    def of_kind(self, kind: Kind) -> list[Goods]:
        return [goods for goods in self.by_name.values() if goods.kind == kind]

    def named(self, name: str, price: int) -> Goods:
        """The goods of that name. Any that the table lacks have this price, and no DMs."""
        found = self.by_name.get(fold(name))
        return found if found and found.kind != "unusual" else Goods(name, "trade", price)


class UnreadableGoodsError(UserError):
    """Raised for a wrong table. `where` quotes nothing of it, so a player may read that."""

    def __init__(self, where: str, cause: str) -> None:
        self.where = f"The table **{NAME}** can't be read{where}"
        super().__init__(
            f"{self.where}. {cause} Mend it from `/table show`, or delete it to use the built-in one."
        )


def _dms(cell: str) -> tuple[tuple[str, int], ...]:
    text = fold(cell.translate(DASHES))
    if text in ("", "-", "none", "0"):
        return ()
    found = list(_DM.finditer(text))
    if "".join(each[0] for each in found) != text:
        raise UserError(f"{quote(cell)} is not a list of DMs. Write them like `Ht +2, In +3`.")
    if unknown := [each[1] for each in found if each[1] not in _CODES]:
        raise UserError(f"{quote(unknown[0])} is not a trade code.")
    return tuple((_CODES[each[1]], int(each[2] + each[3])) for each in found)


def _tons(cell: str) -> tuple[TableDice | None, int]:
    text = fold(cell).replace("[", "").replace("]", "")
    try:
        if not (found := _TONS.fullmatch(text)):
            return None, read_count(text)
        dice, times = table_dice(found[1]), int(found[2] or 1)
    except UserError:
        raise UserError(f"{quote(cell)} is not tons. Write them like `2D6x5`, `1D6` or `10`.") from None
    if dice.totals[-1] * times > MAX_TONS // 10:
        raise UserError(f"A lot has at most {MAX_TONS // 10:,} tons.")
    return dice, times


def _kind(cell: str) -> Kind:
    kinds: dict[str, Kind] = {each: each for each in get_args(Kind)} | {"": "trade"}
    if (kind := kinds.get(fold(cell))) is None:
        raise UserError(f"{quote(cell)} is not a kind. Use {listed(get_args(Kind), 'or')}.")
    return kind


def _goods(cells: Mapping[str, str]) -> Goods:
    """Read a row, from its cells by their headings."""

    def cell(heading: str, read: Callable[[str], T]) -> T:
        try:
            return read(cells[heading])
        except UserError as error:
            raise UserError(f"Under `{heading}`: {error}") from None

    name, kind = cell("Goods", clean_name), cell("Kind", _kind)
    if kind == "unusual":
        return Goods(name, kind)
    price, (dice, times) = cell("Price", read_credits), cell("Tons", _tons)
    return Goods(name, kind, price, dice, times, cell("Purchase DMs", _dms), cell("Sale DMs", _dms))


def _columns(table: Table) -> list[int]:
    found = {fold(heading).removesuffix("s"): column for column, heading in enumerate(table.headings)}
    wanted = {heading: fold(heading).removesuffix("s") for heading in HEADINGS}
    if lacking := [f"`{heading}`" for heading, key in wanted.items() if key not in found]:
        raise UnreadableGoodsError("", f"It has no column for {listed(lacking)}.")
    return [found[key] for key in wanted.values()]


def read(table: Table, rows: Sequence[Row]) -> GoodsTable:
    columns, read_rows, by_name = _columns(table), [], dict[str, Goods]()
    for row in rows:
        cells = [one_line(row.cells[column]) if column < len(row.cells) else "" for column in columns]
        try:
            goods = _goods(dict(zip(HEADINGS, cells, strict=True)))
            if by_name.setdefault(fold(goods.name), goods) != goods:
                raise UserError("An earlier row has that name, with other figures.")
        except UserError as error:
            where = f", at row {span(row.low, row.high)}"
            raise UnreadableGoodsError(
                where, f"That is {quote(cells[0])}. {error}" if cells[0] else str(error)
            ) from None
        read_rows.append((range(row.low, row.high + 1), goods))
    whole = GoodsTable(table.dice, read_rows, by_name)
    for kind, most in _MOST_OF_A_KIND.items():
        if len(whole.of_kind(kind)) > most:
            raise UnreadableGoodsError("", f"A market has room for {most} {kind} goods, and it has more.")
    return whole
