"""How a saved thing is declared. Export, import and the limits on a file all follow from that."""

from collections import Counter, namedtuple
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias, get_origin

from bot.archive.fields import Row
from bot.errors import UserError
from bot.plain import code_span, fold
from bot.storage import schema

# Each table's rows, as named tuples with the file's fields.
Tables: TypeAlias = dict[str, list[Any]]


def refusal(place: str, cause: str) -> UserError:
    return UserError(
        f"That campaign file can't be imported, and nothing was saved. At {code_span(place)}: {cause}"
    )


@dataclass(frozen=True)
class Check:
    """Checks one table of a file. Each method refuses the first row that is wrong."""

    tables: Tables
    table: str

    @property
    def rows(self) -> list[Any]:
        return self.tables[self.table]

    def each(self, holds: Callable[[Any], object], cause: str) -> None:
        for index, row in enumerate(self.rows):
            if not holds(row):
                raise refusal(f"{self.table}[{index}]", f"{cause} Mend it, or export again.")

    def unique(self, what: str, key: Callable[[Any], Hashable]) -> None:
        """Refuse two rows with one key. Rows whose key is None are exempt."""
        seen: dict[Hashable, int] = {}
        for index, row in enumerate(self.rows):
            if key(row) is not None and (first := seen.setdefault(key(row), index)) != index:
                cause = f"It has the same {what} as `{self.table}[{first}]`. Change one of them."
                raise refusal(f"{self.table}[{index}]", cause)

    def unique_names(self) -> None:
        self.unique("name", lambda row: fold(row.name))

    def at_most_in_a_sector(self, most: int) -> None:
        if max(Counter(row.sector_id for row in self.rows).values(), default=0) > most:
            raise refusal(self.table, f"A sector holds at most {most:,}. Take some out.")


@dataclass(frozen=True)
class Saved:
    """One table of a campaign. Each of its columns is a field of `row`, or is `derived` from those."""

    table: str
    row: type[Row]
    since: int  # the first version of the file that has it
    checks: Callable[[Check], None] | None = None
    most: int | None = None  # rows in a campaign
    # Columns that hold an id but are no foreign key, each with its table. In a file, one whose row is gone is null.
    loose_ids: Mapping[str, str] = field(default_factory=dict)
    derived: Callable[[Mapping[str, Any]], Mapping[str, object]] = lambda row: {}

    @cached_property
    def as_tuple(self) -> Callable[..., Any]:
        """A named tuple with the row's fields, which takes a tenth of the model's memory."""
        return namedtuple(self.table, self.row.model_fields)

    @property
    def json_columns(self) -> list[str]:
        return [
            name
            for name, each in self.row.model_fields.items()
            if get_origin(each.annotation) in (list, dict)
        ]

    @property
    def id_columns(self) -> dict[str, str]:
        """Each column that holds an id, with the table that the id is from."""
        references = {**schema.tables()[self.table].references, **self.loose_ids, "id": self.table}
        del references["campaign_id"]
        return references


def name_key(row: Mapping[str, Any]) -> dict[str, object]:
    """Derive the column by which a row is found by name."""
    return {"name_key": fold(row["name"])}
