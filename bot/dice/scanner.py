"""The parser's place in a roll, and errors that point at it."""

import re
import string
from typing import NoReturn

from bot.errors import UserError
from bot.plain import code_span, one_line

MAX_DIGITS = 12

# Each character maps to one character, so that a place in the result is a place in the input.
_PLAIN = str.maketrans(
    {chr(0xFEE0 + code): chr(code).lower() for code in range(0x21, 0x7F)}
    | {letter: letter.lower() for letter in string.ascii_uppercase}
    | dict.fromkeys("−–—‐‑", "-")
    | {"×": "*", "÷": "/"}
    | dict.fromkeys("\t\n\r\u00a0\u2009\u202f\u3000", " ")
)


class NotationError(UserError):
    """A roll can't be read. The message shows where and why, and then gives advice."""

    def __init__(self, cause: str, advice: str = "", meant: str = "") -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause = cause
        self.meant = meant  # the whole command, mended, where the parser can tell


def plain(typed: str) -> str:
    """The text in lower case, with the signs and digits of a phone's keyboard made ordinary."""
    return typed.translate(_PLAIN)


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = plain(typed)
        self.at = 0
        self.end = len(typed)  # of the roll being read, where there are several

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at, self.end)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at, self.end)
        if found:
            self.at = found.end()
        return found

    def swap(self, length: int, typed: str) -> None:
        """Put other text in the place of the next characters, as when a name stands for dice."""
        self.typed = self.typed[: self.at] + typed + self.typed[self.at + length :]
        self.text = plain(self.typed)
        self.end += len(typed) - length

    def number(self, found: re.Match[str], group: int | str) -> int:
        if len(found[group]) > MAX_DIGITS:
            self.fail("That number is too large.", f"Use at most {MAX_DIGITS} digits.", found.start(group))
        return int(found[group])

    def fail(self, cause: str, advice: str = "", at: int | None = None, meant: str = "") -> NoReturn:
        at = self.at if at is None else at
        at += len(self.text[at:]) - len(self.text[at:].lstrip())
        before, after = self.typed[max(0, at - 24) : at], self.typed[at : at + 24]
        if at > len(before):
            before = f"…{before}"
        place = one_line(f"{before}▸{after}")
        raise NotationError(f"{code_span(place)}\n{cause}", advice, meant)
