"""Custom ids as frozen dataclasses. The fields, in order, are what is sent: `nc1:name:field:field`.

On a message for any party but the first, an id starts `nc1@7:`, with that party's id.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import ClassVar, Self, dataclass_transform, get_type_hints

from bot.campaign.scope import FIRST_PARTY
from bot.errors import UserError
from bot.reply import MAX_CUSTOM_ID

VERSION = "nc1"
UNKNOWN = "This version of Navcomp doesn't know that button. Run the command again."

_NUMBER = re.compile(r"-?[0-9]{1,19}")
_PARTY = re.compile(rf"{VERSION}@([0-9]{{1,18}})(?=:)")
_OPENING = re.compile(r":@([0-9a-f]+)$")  # after a form's id
_LARGEST = 2**63 - 1  # that SQLite can hold


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class _Id:
    """The base of every custom id. A field is text, a number, a flag or an `IntEnum`; the last field may be a view."""

    name: ClassVar[str]
    _types: ClassVar[dict[str, type]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name = name
        dataclass(frozen=True)(cls)
        hints = get_type_hints(cls)
        cls._types = {field.name: hints[field.name] for field in fields(cls)}
        for place, kind in enumerate(cls._types.values(), 1):
            if not (issubclass(kind, int | str) or (kind is View and place == len(cls._types))):
                raise TypeError(f"{cls.__name__}: a custom id can't hold a {kind.__name__} there")

    def parts(self) -> Iterator[str]:
        yield self.name
        for field in self._types:
            match getattr(self, field):
                case str() as text:
                    yield text.replace("%", "%25").replace(":", "%3A")
                case int() as number:
                    yield str(int(number))
                case view:
                    yield from view.parts()

    @classmethod
    def read(cls, parts: Sequence[str], views: Mapping[str, type["View"]]) -> Self:
        """Make an id from its parts. Raises `ValueError` where they don't fit the fields."""
        kinds = list(cls._types.values())
        if kinds and kinds[-1] is View:  # it takes all the parts that are left
            name, *rest = parts[len(kinds) - 1 :]
            if name not in views:
                raise ValueError(name)
            values = [*map(_value, kinds[:-1], parts), views[name].read(rest, views)]
        else:
            values = [_value(kind, part) for kind, part in zip(kinds, parts, strict=True)]
        return cls(*values)


def _value(kind: type, part: str) -> object:
    if kind is str:
        return part.replace("%3A", ":").replace("%25", "%")
    if not _NUMBER.fullmatch(part) or abs(int(part)) > _LARGEST or (kind is bool and part not in ("0", "1")):
        raise ValueError(part)
    return kind(int(part))


class View(_Id):
    """Something that can be shown, in the players' version or the GM's."""


class Action(_Id):
    """Something that can be done. Its `str()` is the custom id."""

    def __str__(self) -> str:
        return ":".join((VERSION, *self.parts()))

    @property
    def fits(self) -> bool:
        """Whether Discord is sure to take the id, however it counts characters."""
        custom_id = str(self)
        return len(custom_id) <= MAX_CUSTOM_ID and custom_id.isascii()


class Click(Action):
    """A button."""


class Choose(Action):
    """A menu. Its handler also gets the value that was chosen."""


class Submit(Action):
    """A form. Its handler also gets the answers."""


def for_party(custom_id: str, party_id: int) -> str:
    """Name a party in a custom id, unless that makes it too long. Only a roll's id ever is, and it needs no party."""
    tagged = custom_id.replace(f"{VERSION}:", f"{VERSION}@{party_id}:", 1)
    return tagged if len(tagged) <= MAX_CUSTOM_ID else custom_id


def party_of(custom_id: str) -> int:
    found = _PARTY.match(custom_id)
    return int(found[1]) if found else FIRST_PARTY


def with_opening(custom_id: str, opening_id: str) -> str:
    return f"{custom_id}:@{opening_id}"


def opening_of(custom_id: str) -> str:
    """The id of the opening that a form's custom id names, if it names one."""
    found = _OPENING.search(custom_id)
    return found[1] if found else ""


def read(custom_id: str, actions: Mapping[str, type[Action]], views: Mapping[str, type[View]]) -> Action:
    """Read a custom id as its action. Any client can send any id, so one that doesn't fit is the user's error."""
    try:
        version, name, *parts = custom_id.split(":")
        if (version == VERSION or _PARTY.match(custom_id)) and name in actions:
            if issubclass(actions[name], Submit) and opening_of(custom_id):
                parts.pop()
            return actions[name].read(parts, views)
    except ValueError:
        pass
    raise UserError(UNKNOWN)
