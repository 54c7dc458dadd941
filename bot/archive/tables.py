"""The tables that a campaign file holds."""

from typing import Any, TypeAlias

Tables: TypeAlias = dict[str, list[dict[str, Any]]]

# Each refers only to those before it.
TABLES = (
    "sectors",
    "systems",
    "tunnels",
    "navmaps",
    "points",
    "regions",
    "days",
    "locales",
    "parties",
    "stops",
)
REFERENCES = {
    "sector_id": "sectors",
    "system_id": "systems",
    "one_id": "systems",
    "other_id": "systems",
    "tunnel_id": "tunnels",
    "region_id": "regions",
}
JSON_COLUMNS = ("extras", "facilities")
