"""Rolls on a table, and on the tables and dice that its rows call for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from bot.dice.parser import parse
from bot.dice.roller import throw
from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.plain import fold, listed, shorten, unmark
from bot.tables import coverage
from bot.tables.calls import CALLS, Calls, for_several
from bot.tables.model import ONLY_THE_GMS, Row, Table
from bot.tables.terrain_columns import columns_for
from bot.tables.writer import row_text

MAX_LEVELS, MAX_LOOK_UPS = 10, 100  # for one roll
MAX_TIMES = 100
_MOST_LOOK_UPS, _MOST_CHARACTERS = 500, 50_000  # for one command
_LONGEST_LABEL = 40
_RETHROWS = 8  # on a deck, before all of its rows are read

_DIE = r"(?: [0-9]{1,4} [dD] | d ) [0-9]{1,7}"
_CALL = re.compile(
    rf"""
    \[\[ (?P<inline> [^\[\]]+ ) \]\]                      # [[2d6]]
  | \[ (?P<table> [^\[\]]+ ) \]                           # [Other table]
  | (?: (?<! [\w/] ) (?<! [^\W\d]- ) | (?<=\bCr) )
    (?P<bare> {_DIE} (?: (?: \ ?\+\ ? | [-−–] ) (?: {_DIE} | [0-9]++ ) )*        # 2d6+1
              (?: \ ?[x×*]\ ? [0-9]++ (?: ,000 )*+ (?! \.[0-9] ) )? )            # 3d6 x 1,000
    (?: (?! \w ) | (?= (?: [cegps]p | [cC]r | k?m | ft | kg | lbs? ) \b ) )      # 1d6gp
    """,
    re.VERBOSE,
)
# As in: 2d2 Pockets
_SEVERAL = re.compile(
    r"(?P<count>[0-9]{1,3}|[0-9]{0,2}[dD][0-9]{1,3}(?:[-+][0-9]{1,3})?) ?[x×]? (?P<name>.+)"
)
_OPENS_A_SENTENCE = re.compile(r"[.!?] $")


class Shelf(Protocol):
    """The tables that one person may roll on."""

    async def find(self, name: str) -> Table | None: ...

    async def rows_at(self, table: Table, total: int) -> list[Row]:
        """The rows that a total gives. From a deck, it takes out those that it gives, and gives none twice."""

    async def rows(self, table: Table) -> list[Row]: ...

    async def totals_left(self, table: Table) -> list[coverage.Span]:
        """The totals that still give a row of a deck."""


@dataclass(frozen=True)
class Rolled:
    text: str
    throw: str  # such as "2d6 = 7 + 1"
    for_the_gm: str = ""  # from the GM's columns, of this table and of any that it called


@dataclass
class _GmCell:
    text: str
    path: list[Table]
    heading: str  # where its table has several such columns
    row: str = ""  # as players read it, where it is one of several


@dataclass
class Roller:
    """Makes one command's rolls.

    A GM's column is filled in by a roller of its own, `behind_the_screen`, so that it changes nothing that players see.
    That one has none behind it, and gives a row whole.
    """

    shelf: Shelf
    dice: DiceSource
    calls: Calls
    may_draw: bool
    behind_the_screen: "Roller | None" = None
    terrain: str = ""  # the party's. Where columns are named for it, they alone are shown
    used: dict[str, Table] = field(default_factory=dict)
    _gm_cells: list[_GmCell] = field(default_factory=list)
    _look_ups: int = 0
    _limit: int = 0
    _characters: int = 0

    async def roll(self, table: Table, modifier: int = 0) -> Rolled:
        # The built-in briefing is a fighter's, whatever the game. A GM's own Patrols may be on foot.
        self.calls.next_result("nav map" if table.key == "patrols" and not table.id else None)
        self._renew_limit()
        self._gm_cells = []
        rolled = await self._look_up([table], modifier, opens=True)
        screen = self.behind_the_screen
        secrets = [await screen._gm_text(cell) for cell in self._gm_cells] if screen else []
        text = rolled.text or (ONLY_THE_GMS if secrets else "nothing")
        return Rolled(text, rolled.throw, " · ".join(secrets))

    def _renew_limit(self) -> None:
        """Allow one more roll its look-ups, as far as the command has any left."""
        self._limit = min(self._look_ups + MAX_LOOK_UPS, _MOST_LOOK_UPS)

    async def _gm_text(self, cell: _GmCell) -> str:
        self._renew_limit()
        try:
            text = await self._filled(cell.text, cell.path, opens=True)
        except UserError as error:  # it names tables, and a player may have rolled
            text = f"{cell.text} ({unmark(str(error))})"
        return ": ".join(filter(None, [cell.row, cell.heading, text]))

    async def _look_up(
        self, path: list[Table], modifier: int = 0, *, opens: bool = False, had: set[str] | None = None
    ) -> Rolled:
        """Roll on the last table of `path`, to which those before it have led.

        The result `opens` a sentence, or doesn't. It avoids the rows that are in `had`, and adds its own.
        """
        table = self.used[path[-1].key] = path[-1]
        self._look_ups += 1
        if len(path) > MAX_LEVELS or self._look_ups > self._limit:
            raise _endless(path)
        thrown = self.dice.throw(table.dice, table.name)
        total = table.dice.modified(thrown, modifier)
        told = f"{table.dice} = {thrown}"
        if modifier:
            told += f", {modifier:+} makes {total}"
            self.dice.log[-1] += f" {modifier:+}"
        rows = await self.shelf.rows_at(table, total)
        moved = ""
        if table.deck and not rows:
            total, rows = await self._another_card(table)
            moved = f", which is out, so {total}"
        elif had is not None and not table.deck:
            instead, rows = await self._not_yet_had(table, rows, had)
            moved = "" if instead is None else f", which is a repeat, so {instead}"
        told += moved
        self.dice.log[-1] += moved
        self.dice.note(
            shorten("; ".join(" · ".join(table.open_cells(row.cells)) for row in rows), 80) or "no entry"
        )
        texts = []
        for row in rows:
            before = len(self._gm_cells)
            texts.append(await self._row_text(row, path, opens=opens))
            if had is not None or len(rows) > 1:
                for cell in self._gm_cells[before:]:
                    cell.row = cell.row or shorten(texts[-1], _LONGEST_LABEL)
        return Rolled(("\n" if len(path) == 1 else "; ").join(texts) if rows else "no entry", told)

    async def _row_text(self, row: Row, path: list[Table], *, opens: bool) -> str:
        table, cells = path[-1], row.cells
        if self.behind_the_screen:
            self._gm_cells += [
                _GmCell(cells[column], path, table.headings[column] if len(table.gm_columns) > 1 else "")
                for column in table.gm_columns
                if cells[column]
            ]
            table, cells = table.as_players_know_it, table.open_cells(cells)
        if columns := columns_for(self.terrain, table.headings):
            cells = [cells[column] for column in columns]
            table = replace(table, headings=[table.headings[column] for column in columns])
        filled = [await self._filled(cell, path, opens=opens) for cell in cells]
        return row_text(table, filled) if len(filled) > 1 else "".join(filled)

    async def _not_yet_had(
        self, table: Table, rows: list[Row], had: set[str]
    ) -> tuple[int | None, list[Row]]:
        """Swap rows that a call for several has had for one that it hasn't. Once it has had all, it starts again.

        Gives the total that it took instead, if any, and the rows.
        """

        def key(row: Row) -> str:
            return "\t".join(table.open_cells(row.cells) or row.cells)

        total = None
        if had.intersection(map(key, rows)):
            every = await self.shelf.rows(table)
            left = coverage.still_in(every, {index for index, row in enumerate(every) if key(row) in had})
            if (total := self._total_among(table, left)) is None:
                had.clear()
            else:
                rows = [row for row in await self.shelf.rows_at(table, total) if key(row) not in had]
        had.update(map(key, rows))
        return total, rows

    def _total_among(self, table: Table, spans: Sequence[coverage.Span]) -> int | None:
        """Pick one of these totals, each with its own chance. Gives None where the dice can give none."""
        left = [(low, table.dice.ways(low, high)) for low, high in spans]
        if whole := sum(ways for _, ways in left):
            number = self.dice.ours.below(whole)
            for low, ways in left:
                if number < ways:
                    return table.dice.total_of(number, low)
                number -= ways
        return None

    async def _another_card(self, table: Table) -> tuple[int, list[Row]]:
        """Draw from the rows that are left in a deck, and give the total and its rows.

        It throws again a few times, and then picks among the totals left. Both ways give each row its own share of the
        chances.
        """
        ours = self.dice.ours
        for _ in range(_RETHROWS):
            total = table.dice.fall(ours.faces)
            if rows := await self.shelf.rows_at(table, total):
                return total, rows
        if (picked := self._total_among(table, await self.shelf.totals_left(table))) is None:
            raise EmptyDeckError(table)
        return picked, await self.shelf.rows_at(table, picked)

    async def _filled(self, cell: str, path: list[Table], *, opens: bool) -> str:
        """A cell, with each of its calls answered."""
        self._characters += len(cell)
        if self._characters > _MOST_CHARACTERS:
            raise UserError(f"That comes to more than {_MOST_CHARACTERS:,} characters. Roll fewer `times`.")
        pieces, at = [], 0
        for call in _CALL.finditer(cell):
            before = cell[max(0, call.start() - 2) : call.start()]
            starts = bool(_OPENS_A_SENTENCE.match(before)) if before else opens
            if (answer := await self._answer(call, path, opens=starts)) is not None:
                pieces += [cell[at : call.start()], answer]
                at = call.end()
        return "".join([*pieces, cell[at:]])

    async def _answer(self, call: re.Match[str], path: list[Table], *, opens: bool) -> str | None:
        """What stands in the place of some brackets or dice. With None, they stay as they are."""
        if call["bare"]:
            total = self._total(call["bare"].replace(",", ""))
            return None if total is None else f"{call['bare']} ({total})"
        if call["inline"]:
            # Obsidian writes [[Wolf|wolves]].
            name = re.split(r"[|#^]", call["inline"])[0]
            return self._total(call["inline"]) or await self._called(name, path, opens=opens)
        answer = await self._called(call["table"], path, opens=opens)
        if answer is None and (several := _SEVERAL.fullmatch(call["table"])):
            return await self._several(several["count"], several["name"], path, opens=opens)
        return answer

    def _may_roll(self, table: Table) -> bool:
        return self.may_draw or not table.deck

    async def _called(
        self, name: str, path: list[Table], *, opens: bool, had: set[str] | None = None
    ) -> str | None:
        """Roll on the table of that name, or else give the name or the place that it asks for."""
        if table := await self.shelf.find(name):
            if not self._may_roll(table):
                return None
            return (await self._look_up([*path, table], opens=opens, had=had)).text
        words = await self.calls.answer(name, self.dice)
        return words[0].upper() + words[1:] if words and opens else words

    async def _several(self, count: str, name: str, path: list[Table], *, opens: bool) -> str | None:
        """Answer a call such as `[3 Pockets]`, with no result twice while others are left."""
        table = await self.shelf.find(name)
        if not (self._may_roll(table) if table else fold(name) in CALLS):
            return None
        total = count if count.isdigit() else self._total(count)
        if total is None:
            return None
        if int(total) > MAX_LOOK_UPS:
            raise _endless(path)
        names = [name] * int(total) if table else for_several(name, int(total))
        had: set[str] = set()
        results = [
            await self._called(each, path, opens=opens and not number, had=had) or ""
            for number, each in enumerate(names)
        ]
        if any(re.search("[,.]| and ", each) for each in results):
            return "; ".join(results)
        return listed([each for each in results if each]) or "nothing"

    def _total(self, notation: str) -> str | None:
        """Throw some dice, or give None if the text isn't only dice."""
        try:
            rolls = parse(notation)
        except UserError:
            return None
        if any(roll.comment and "#" not in notation for roll in rolls):  # its words would be lost
            return None
        result = throw(rolls, self.dice)
        totals = ", ".join(each.shown for each in result.outcomes)
        self.dice.log.append(f"{notation} = {totals}")
        return totals


class EmptyDeckError(UserError):
    def __init__(self, table: Table) -> None:
        super().__init__(f"**{table}** has no more rows to draw. *Shuffle* puts them back.")
        self.table = table


def _endless(path: Sequence[Table]) -> UserError:
    names = [f"**{table}**" for table in path]
    if looping := [name for name in dict.fromkeys(names) if names.count(name) > 1]:
        loop = "keep calling each other" if len(looping) > 1 else "keeps calling itself"
        cause, way = f"{listed(looping)} {loop}", "Give it a row that calls no table."
    else:
        cause, way = f"{names[0]} calls too many tables", "Have its rows call fewer, or roll fewer `times`."
    return UserError(
        f"{cause}. A roll goes at most {MAX_LEVELS} levels deep, with {MAX_LOOK_UPS} look-ups, "
        f"and a command has {_MOST_LOOK_UPS}. {way}"
    )
