"""What a roll came to, and how it reads."""

import itertools
from dataclasses import dataclass

from bot.dice.games import NO_CRITICAL
from bot.dice.patterns import THOUSANDS
from bot.dice.tree import Coordinates, Pool, Roll, Selector
from bot.plain import code_span, escape
from bot.reply import small


@dataclass(slots=True)
class Outcome:
    roll: Roll
    total: int
    working: str
    naturals: list[int]  # each kept d20 that showed 1 or 20
    mark: str | None = None  # of a game's dice

    @property
    def named(self) -> str:
        """The outcome in its game's own words, or nothing."""
        if self.mark is None or (game := self.roll.game) is None:
            return ""
        target = self.roll.target
        name = game.outcome(self.mark, self.total, target.matches(self.total) if target else None)
        return "" if name == NO_CRITICAL else name

    @property
    def shown(self) -> str:
        if isinstance(self.roll.expression, Coordinates):
            return "{:02}x{:02}".format(*divmod(self.total, 100))
        if "," in self.roll.typed and THOUSANDS.search(self.roll.typed) and "(" not in self.roll.typed:
            return f"{self.total:,}"
        return str(self.total)

    @property
    def answer(self) -> str:
        return f"= **{self.shown}**"

    @property
    def verdict(self) -> str:
        """The notes that go before the total, such as `Natural 20, Success by 3 · `, or nothing."""
        if self.named:
            return f"**{self.named}** · "
        notes = [f"Natural {self.naturals[0]}"] if len(self.naturals) == 1 else []
        if target := self.roll.target:
            notes.append(self._against(target))
        return f"{', '.join(notes)} · " if notes else ""

    def _against(self, target: Selector) -> str:
        met, dice = target.matches(self.total), self.roll.expression
        # A question, such as "1 in 6?"
        if target.sign == "=" or (isinstance(dice, Pool) and dice.count == 1):
            return "Yes" if met else "No"
        # The margin is from the nearest total that succeeds.
        margin = abs(self.total - target.number - {">": 1, "<": -1}.get(target.sign, 0))
        return f"{'Success' if met else 'Failure'} by {margin}"

    @property
    def tick(self) -> str:
        """The verdict where there is little room."""
        if self.named:
            return f"{self.named} "
        if self.roll.target is None:
            return ""
        return "✓ " if self.roll.target.matches(self.total) else "✗ "

    @property
    def in_its_sentence(self) -> str:
        before, after = map(escape, self.roll.around or ("", ""))
        return f"{before}{self.tick}**{self.shown}**{after}"

    def __str__(self) -> str:
        if self.mark is not None:
            return f"{self.verdict}{heading(self.roll)} {self.working} {self.answer}"
        verdict = self.verdict if self.naturals or self.roll.target else ""  # spares most rolls the work
        return f"{heading(self.roll)} {verdict}{self.working} {self.answer}"


def heading(roll: Roll) -> str:
    echo = code_span(roll.echo)
    return f"{echo} {escape(roll.comment)}:" if roll.comment else echo


@dataclass(slots=True)
class RollResult:
    outcomes: list[Outcome]

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]

    @property
    def total(self) -> int:
        """The roll's total, or the sum of them where there were several."""
        return sum(self.totals)

    def __str__(self) -> str:
        return "\n".join(map(str, self.outcomes))

    def fitted(self, limit: int) -> str:
        """The fullest form within `limit` characters, or else the shortest. Each has every total."""
        if self.outcomes[0].roll.around:
            return self._in_its_sentence(limit)
        text = str(self)
        if len(text) > limit:
            text = "\n".join(f"{heading(each.roll)} {each.verdict}{each.answer}" for each in self.outcomes)
        if len(text) > limit:
            text = "\n".join(
                f"{title} " + "\n".join(each.tick + each.answer for each in repeats)
                for title, repeats in itertools.groupby(self.outcomes, lambda each: code_span(each.roll.echo))
            )
        if len(text) > limit:
            text = " ".join(each.tick.strip() + each.shown for each in self.outcomes)
        return text

    def _in_its_sentence(self, limit: int) -> str:
        """The text with each total in its roll's place, once for each time, and the working if there is room."""
        rolls = list({id(each.roll): each.roll for each in self.outcomes}.values())
        times = len(self.outcomes) // len(rolls)
        sentences = [
            "".join(each.in_its_sentence for each in self.outcomes[time::times]) for time in range(times)
        ]
        for text in (
            "\n".join([*sentences, *(small(str(each)) for each in self.outcomes)]),
            "\n".join(sentences),
        ):
            if len(text) <= limit:
                return text
        return "\n".join(
            " ".join(each.tick + each.answer for each in self.outcomes[time::times]) for time in range(times)
        )
