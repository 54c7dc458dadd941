"""Reads a form's `name: value` lines, and refuses all the wrong ones at once."""

from collections.abc import Callable

from bot.errors import UserError
from bot.plain import one_line, quote
from bot.reply import lines


class FormLines:
    def __init__(self) -> None:
        self._faults: list[str] = []

    def read(self, text: str, take: Callable[[str, str], None]) -> None:
        """Give each line's name and value to `take`, and note the lines that it refuses."""
        for line in filter(None, map(one_line, text.splitlines())):
            name, colon, value = line.rpartition(":")
            try:
                if not (colon and name):
                    raise UserError("A line needs a name, a colon, and then its figures.")
                take(name.strip(), value.strip())
            except UserError as error:
                self.note(line, error)

    def note(self, line: str, fault: UserError) -> None:
        self._faults.append(f"- {quote(line)}: {fault}")

    def finish(self) -> None:
        """Refuse the form, if any line was wrong."""
        if self._faults:
            raise UserError(lines("Nothing was saved. Mend these lines:", *self._faults))
