"""Brings a campaign file of an older version up to this one."""

from typing import Any

from bot.archive.layout import SAVED
from bot.archive.saved import Tables, refusal


def _rows(document: dict[str, Any], table: str) -> list[dict[str, Any]]:
    """Give a table's rows as they are, before any check. What isn't a row is left for that to refuse."""
    rows = document.get(table)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _move_fields_into_party(document: dict[str, Any]) -> None:
    """Give the one party its drive, its day, its region and its stops, which versions 1 and 2 keep apart from it."""
    if document.get("parties") == []:
        document["parties"].append({"id": 1})
    party, *others = _rows(document, "parties") or [{}]
    if others:
        raise refusal("parties[1]", "A file of this version has one party. Take the others out.")
    party |= {field: document.pop(field) for field in ("drive", "day") if field in document}
    for stop in _rows(document, "stops"):
        stop["party_id"] = party.get("id")
    for index, region in enumerate(_rows(document, "regions")):
        if isinstance(region.get("has_party"), bool) and region.pop("has_party"):
            if "region_id" in party:
                raise refusal(
                    f"regions[{index}]", "The party is in another region too. Give only one `has_party`."
                )
            party["region_id"] = region.get("id")


def upgrade_document(document: dict[str, Any]) -> None:
    """Give a document the lists and the fields that this version has."""
    version = document.get("version")
    if version in (1, 2):
        for saved in SAVED.values():
            if saved.since > version:
                document.setdefault(saved.table, [])
        _move_fields_into_party(document)


def _share_one_date(tables: Tables) -> None:
    """Give the party its furthest region's day, as each region of version 1 has a day of its own."""
    day: int = max((region.today for region in tables["regions"]), default=1)
    tables["regions"] = [region._replace(day_offset=day - region.today) for region in tables["regions"]]
    tables["parties"] = [party._replace(day=day) for party in tables["parties"]]


def _mark_days_seen(tables: Tables) -> None:
    """Mark each region's days up to its `today` as seen, which versions 1 and 2 take for granted."""
    today = {region.id: region.today for region in tables["regions"]}
    tables["days"] = [
        day._replace(seen=int(day.number <= today.get(day.region_id, 0))) for day in tables["days"]
    ]


def upgrade_rows(tables: Tables, version: int) -> None:
    """Fill in what an older version leaves unsaid, once each row is known to have the right form."""
    if version < 2:
        _share_one_date(tables)
    if version < 3:
        _mark_days_seen(tables)
