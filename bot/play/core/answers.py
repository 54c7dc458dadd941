"""What came back from a menu or a form. Any client can send anything, so each value is checked as it is read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.errors import UserError
from bot.plain import quote
from bot.reply import Checkbox, Field, Form, MenuField

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

NOT_OFFERED = "That is not one of the choices. Run the command again, and choose from its menu."


def one_of(value: str, offered: Iterable[Word]) -> Word:
    """Give the value back if it was offered, and refuse it otherwise."""
    for option in offered:
        if option == value:
            return option
    raise UserError(NOT_OFFERED)


def only_value(values: object) -> str:
    """The choice from a menu, which sends it as a list of one."""
    match values:
        case [str() as value]:
            return value
    raise UserError(NOT_OFFERED)


@dataclass(frozen=True)
class Answers:
    """A form's values by key: text from a box, a flag from a checkbox, and a list from a menu."""

    _values: Mapping[str, object]
    # What was saved when the form opened. It is empty where that is no longer known, and None where it never was.
    saved: Mapping[str, str | bool] | None = None

    @classmethod
    def of(cls, form: Form) -> "Answers":
        """The answers that a form gives if it is sent as it stands."""
        menus = {
            each.key: [each.value] if each.value else []
            for each in form.fields
            if isinstance(each, MenuField)
        }
        return cls({**form.values, **menus})

    def has(self, key: str) -> bool:
        return key in self._values

    def whole_number(self, key: str, what: str, default: int) -> int:
        typed = self.text(key).strip()
        if not re.fullmatch(r"[0-9]{0,9}", typed):
            raise UserError(f"{what} must be a whole number, not {quote(typed)}.")
        return int(typed) if typed else default

    def _get(self, key: str, kind: type[T], default: T) -> T:
        value = self._values.get(key, default)
        if not isinstance(value, kind):
            raise UserError("That form came back in a shape that I can't read. Open it again.")
        return value

    def text(self, key: str, default: str = "") -> str:
        return self._get(key, str, default)

    def ticked(self, key: str) -> bool:
        return self._get(key, bool, False)

    def chosen(self, key: str, offered: Iterable[Word]) -> Word | None:
        """The option that was chosen in a menu, or None where nothing was."""
        values = self._get(key, list, [])
        return one_of(only_value(values), offered) if values else None

    def choice(self, key: str, what: str) -> str:
        """The value from a menu that needs one. The caller checks that it is still on offer."""
        if not (values := self._get(key, list, [])):
            raise UserError(f"Choose {what} from the form's menu.")
        return only_value(values)

    def filled_in(self, field: Field) -> Field:
        """The field with its answer as its value. One that the form didn't have stays as it is."""
        if field.key not in self._values:
            return field
        if isinstance(field, Checkbox):
            return replace(field, value=self.ticked(field.key))
        if isinstance(field, MenuField):
            return replace(field, value=self.chosen(field.key, [each.value for each in field.options]) or "")
        return replace(field, value=self.text(field.key)[: field.limit])

    def form_as_sent(self, form: Form) -> Form:
        return replace(form, fields=tuple(map(self.filled_in, form.fields)))
