"""The kinds of field that a campaign file has. Only its size limits what has no limit in a campaign."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from bot.calendars.model import MAX_DATE, MAX_DAYS
from bot.errors import UserError
from bot.hexes import Hex
from bot.navmap.facilities import own_list
from bot.plain import clean_name, clean_text, one_line, quote
from bot.sector.files.fields import MAX_FIELD


def read_by(read: Callable[[str], object], *, optional: bool = True) -> AfterValidator:
    """Hold a field to the rule that typed input is held to."""

    def check(text: str) -> str:
        try:
            return str(read(text)) if text or not optional else ""
        except UserError as error:
            raise ValueError(str(error)) from None

    return AfterValidator(check)


def one_of(*known: str) -> AfterValidator:
    """Hold a field to these values."""

    def check(text: str) -> str:
        if text not in known:
            raise ValueError(f"{quote(text)} is not one of: {', '.join(filter(None, known))}")
        return text

    return AfterValidator(check)


# JSON has no tuples.
AS_TUPLE = BeforeValidator(lambda value: tuple(value) if isinstance(value, list) else value)
Id = Annotated[int, Field(ge=1, lt=2**31)]
DiscordId = Annotated[int, Field(ge=1, lt=2**63)]
Name = Annotated[str, read_by(clean_name)]
RequiredName = Annotated[str, read_by(clean_name, optional=False)]
Text = Annotated[str, read_by(clean_text)]
Cell = Annotated[str, Field(max_length=MAX_FIELD), read_by(one_line)]
Origin = Annotated[str, Field(pattern=r"^[A-Za-z' -]{0,80}$")]
Facilities = Annotated[str, read_by(lambda names: ", ".join(own_list(names)))]
HexNumber = Annotated[str, read_by(Hex.parse, optional=False)]
RegionHex = Annotated[str, read_by(partial(Hex.parse, from_zero=True))]  # or empty
Offset = Annotated[int, Field(ge=-2_000_000, le=2_000_000)]
PartyDay = Annotated[int, Field(ge=1, le=MAX_DAYS)]
Date = Annotated[int, Field(ge=-3 * MAX_DATE, le=3 * MAX_DATE)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Row(Model):
    id: Id
