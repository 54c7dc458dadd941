"""Rolls whose outcomes have names. Each game says which dice it throws, and how it reads them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

NO_CRITICAL = "No critical"  # the odds list this, and a roll doesn't say it


class Handful(NamedTuple):
    """Dice of one kind, whose order doesn't matter."""

    number: int
    sides: int
    # Where several faces count the same, the lowest of each run. The odds then have far fewer cases.
    runs: tuple[int, ...] = ()


class Fall(NamedTuple):
    value: int
    working: str
    mark: str = ""  # what the outcome needs to know, besides the total


class Game(ABC):
    """One game's roll. Its `str()` is how it is typed."""

    outcomes: ClassVar[tuple[str, ...]]  # the best first
    successes: ClassVar[int] = 0  # how many of those are kinds of success, where that is worth adding up
    takes_arithmetic: ClassVar[bool] = False
    takes_target: ClassVar[bool] = False
    beats: ClassVar[str] = ">="  # how a total passes a difficulty

    @abstractmethod
    def handfuls(self) -> list[Handful]: ...

    @abstractmethod
    def read(self, *thrown: list[int]) -> Fall:
        """Read the faces of each handful."""

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        """Name the outcome. `met` says whether the total met a typed target, if there was one."""
        return mark


def _succeeds(successes: int, met: bool | None) -> bool:
    """Whether a pool succeeds. With no target, one success is enough."""
    return successes > 0 if met is None else met


def _bold(faces: list[int], *special: int) -> str:
    return f"[{', '.join(f'**{face}**' if face in special else str(face) for face in faces)}]"


@dataclass(frozen=True)
class Cthulhu(Game):
    skill: int
    bonus: int = 0  # dice; below 0 they are penalty dice

    outcomes = ("Critical", "Extreme", "Hard", "Regular", "Failure", "Fumble")
    successes = 4

    def handfuls(self) -> list[Handful]:
        return [Handful(1 + abs(self.bonus), 10), Handful(1, 10)]

    def read(self, *thrown: list[int]) -> Fall:
        tens, (units,) = thrown
        rolls = [10 * (ten - 1) + units - 1 or 100 for ten in tens]
        kept = rolls.index(min(rolls) if self.bonus > 0 else max(rolls))
        shown = (str(roll) if index == kept else f"~~{roll}~~" for index, roll in enumerate(rolls))
        return Fall(rolls[kept], f"[{', '.join(shown)}]")

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        if total >= (96 if self.skill < 50 else 100):
            return "Fumble"
        highest = {"Critical": 1, "Extreme": self.skill // 5, "Hard": self.skill // 2, "Regular": self.skill}
        return next((name for name, most in highest.items() if total <= most), "Failure")

    def __str__(self) -> str:
        extra = f" {'bonus' if self.bonus > 0 else 'penalty'}" if self.bonus else ""
        return f"coc{self.skill}{extra}{' 2' if abs(self.bonus) == 2 else ''}"


@dataclass(frozen=True)
class ForgedInTheDark(Game):
    pool: int

    outcomes = ("Critical", "Success", "Partial", "Failure")

    def handfuls(self) -> list[Handful]:
        return [Handful(self.pool or 2, 6)]

    def read(self, *thrown: list[int]) -> Fall:
        (faces,) = thrown
        face = max(faces) if self.pool else min(faces)
        if face == 6:
            mark = "Critical" if self.pool and faces.count(6) > 1 else "Success"
        else:
            mark = "Partial" if face >= 4 else "Failure"
        return Fall(face, _bold(faces, face), mark)

    def __str__(self) -> str:
        return f"fitd{self.pool}"


@dataclass(frozen=True)
class Apocalypse(Game):
    outcomes = ("Strong hit", "Weak hit", "Miss")
    takes_arithmetic = True

    def handfuls(self) -> list[Handful]:
        return [Handful(2, 6)]

    def read(self, *thrown: list[int]) -> Fall:
        return Fall(sum(thrown[0]), str(thrown[0]))

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        if total >= 10:
            return "Strong hit"
        return "Weak hit" if total >= 7 else "Miss"

    def __str__(self) -> str:
        return "pbta"


@dataclass(frozen=True)
class Vampire(Game):
    pool: int
    hunger: int

    outcomes = ("Critical", "Messy critical", "Success", "Failure", "Bestial failure")
    successes = 3
    takes_target = True

    def handfuls(self) -> list[Handful]:
        hunger = min(self.hunger, self.pool)
        return [Handful(self.pool - hunger, 10, (1, 6, 10)), Handful(hunger, 10, (1, 2, 6, 10))]

    def read(self, *thrown: list[int]) -> Fall:
        plain, hunger = thrown
        pairs = (plain + hunger).count(10) // 2
        successes = sum(face >= 6 for face in plain + hunger) + 2 * pairs
        won = "Success"
        if pairs:
            won = "Messy critical" if 10 in hunger else "Critical"
        lost = "Bestial failure" if 1 in hunger else "Failure"
        shown = _bold(plain, 10) if plain else "", f"hunger {_bold(hunger, 1, 10)}" if hunger else ""
        return Fall(successes, " ".join(filter(None, shown)), f"{won}/{lost}")

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        won, lost = mark.split("/")
        return won if _succeeds(total, met) else lost

    def __str__(self) -> str:
        return f"vtm{self.pool}h{self.hunger}"


@dataclass(frozen=True)
class Daggerheart(Game):
    outcomes = (
        *("Critical success", "With Hope", "With Fear"),
        *("Success with Hope", "Success with Fear", "Failure with Hope", "Failure with Fear"),
    )
    takes_arithmetic = takes_target = True

    def handfuls(self) -> list[Handful]:
        return [Handful(1, 12), Handful(1, 12)]

    def read(self, *thrown: list[int]) -> Fall:
        (hope,), (fear,) = thrown
        mark = "" if hope == fear else "Hope" if hope > fear else "Fear"
        return Fall(hope + fear, f"[hope {hope}, fear {fear}]", mark)

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        if not mark:
            return "Critical success"
        return f"With {mark}" if met is None else f"{'Success' if met else 'Failure'} with {mark}"

    def __str__(self) -> str:
        return "dheart"


@dataclass(frozen=True)
class Cyberpunk(Game):
    """A d10 that adds another on a 10, and takes one away on a 1."""

    outcomes = ("Critical success", NO_CRITICAL, "Critical failure", "Success", "Failure")
    takes_arithmetic = takes_target = True
    beats = ">"

    def handfuls(self) -> list[Handful]:
        return [Handful(1, 10), Handful(1, 10)]

    def read(self, *thrown: list[int]) -> Fall:
        (face,), (second,) = thrown
        if face == 10:
            return Fall(10 + second, f"[**10** + {second}]", "Critical success")
        if face == 1:
            return Fall(1 - second, f"[**1** - {second}]", "Critical failure")
        return Fall(face, f"[{face}]", NO_CRITICAL)

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        """A critical only moves the total, so against a difficulty it is the total that decides."""
        if met is None:
            return mark
        return "Success" if met else "Failure"

    def __str__(self) -> str:
        return "cpr"


@dataclass(frozen=True)
class CyberpunkDamage(Game):
    pool: int

    outcomes = ("Critical injury", NO_CRITICAL)
    takes_arithmetic = True

    def handfuls(self) -> list[Handful]:
        return [Handful(self.pool, 6)]

    def read(self, *thrown: list[int]) -> Fall:
        (faces,) = thrown
        return Fall(sum(faces), _bold(faces, 6), "Critical injury" if faces.count(6) > 1 else NO_CRITICAL)

    def __str__(self) -> str:
        return f"cpd{self.pool}"


@dataclass(frozen=True)
class Alien(Game):
    pool: int
    stress: int

    outcomes = ("Success", "Success, and panic", "Failure", "Failure, and panic")
    successes = 2
    takes_target = True

    def handfuls(self) -> list[Handful]:
        """The base dice, the stress dice, and the die for a panic roll."""
        return [Handful(self.pool, 6, (1, 6)), Handful(self.stress, 6, (1, 2, 6)), Handful(1, 6, (1,))]

    def read(self, *thrown: list[int]) -> Fall:
        base, stress, (panic,) = thrown
        working = f"{_bold(base, 6)} stress {_bold(stress, 1, 6)}" if stress else _bold(base, 6)
        if 1 in stress:
            working = f"panic roll {panic + self.stress} ([{panic}] + {self.stress}) · {working}"
        return Fall((base + stress).count(6), working, ", and panic" if 1 in stress else "")

    def outcome(self, mark: str, total: int, met: bool | None) -> str:
        return ("Success" if _succeeds(total, met) else "Failure") + mark

    def __str__(self) -> str:
        return f"alien{self.pool}{f's{self.stress}' if self.stress else ''}"
