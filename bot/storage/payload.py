"""The base of every kind of kept result. A subclass's fields are the JSON that is stored."""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform

from pydantic import Field, TypeAdapter

T = TypeVar("T")
P = TypeVar("P", bound="Payload")
# For a field that is added to a released kind, so that what is stored without it keeps its bytes.
LeftOutIfEmpty = Annotated[T, Field(exclude_if=lambda value: not value)]


@dataclass_transform(frozen_default=True)
class Payload:
    """The base class of data that is stored as JSON.

    Subclass it as `class KeptOdds(Payload, kind="odds")`. A released kind never loses or renames a field.
    """

    kind: ClassVar[str | None]  # None reads a result of any kind
    command: ClassVar[str]  # the one that makes another, for when this has expired
    _adapter: ClassVar[TypeAdapter[Any]]

    def __init_subclass__(cls, kind: str | None, command: str = "") -> None:
        cls.kind, cls.command = kind, command
        dataclass(frozen=True)(cls)
        cls._adapter = TypeAdapter(cls)

    def to_json(self) -> str:
        fields = self._adapter.dump_python(self, mode="json", by_alias=True)
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        payload: Self = cls._adapter.validate_python(json.loads(text))
        return payload


def pack(data: bytes) -> str:
    """A user's file as text, to keep until they confirm what to do with it."""
    return base64.b64encode(zlib.compress(data, 1)).decode()


def unpack(packed: str) -> bytes:
    return zlib.decompress(base64.b64decode(packed))
