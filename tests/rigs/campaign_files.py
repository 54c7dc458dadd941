"""Large campaigns and sectors, as files."""

import gzip
import json

from bot.archive.layout import SAVED
from bot.dice.source import DiceSource
from bot.wilderness import map_store
from bot.wilderness.ground import from_trail
from bot.wilderness.rules import LANDMARKS, TERRAINS, Ratings


def sector_csv(width, height):
    """A world in every hex."""
    rows = (f"W{x}x{y},{x:02}{y:02},A788899-A\n" for x in range(1, width + 1) for y in range(1, height + 1))
    return ("Name,Hex,UWP\n" + "".join(rows)).encode()


def campaign_file(**tables):
    header = {"format": "navcomp-campaign", "version": 2, "name": "Large", "drive": 2}
    header["day"] = max((region["today"] for region in tables.get("regions", [])), default=1)
    data = json.dumps(header | {table: [] for table in SAVED} | tables, ensure_ascii=False).encode()
    return data if len(data) < 10 * 2**20 else gzip.compress(data, 1)


def chain(length, *, mapped=False, **fields):
    """Systems S1, S2..., each with a tunnel to the next. Reading the file gives the maps their jump points."""
    ids = range(1, length + 1)
    return {
        "systems": [{"id": n, "name": f"S{n}", "uwp": "A788899-A", **fields} for n in ids],
        "tunnels": [{"id": n, "one_id": n, "other_id": n + 1} for n in ids[:-1]],
        "navmaps": [{"id": n, "system_id": n} for n in ids] if mapped else [],
    }


def in_one_sector(tables):
    """Lay a chain's systems out in the columns of a 99×99 sector."""
    for index, system in enumerate(tables["systems"]):
        system |= {"sector_id": 1, "hex": f"{1 + index // 99:02}{1 + index % 99:02}"}
    return tables | {"sectors": [{"id": 1, "name": "Vast", "width": 99, "height": 99}]}


def long_calendars(regions, weeks):
    """Regions R1, R2..., each on the last day of so many weeks."""
    ratings = {"climate": 4, "biome": 4, "elevation": 2, "season": "spring", "today": 7 * weeks}
    day = {
        "temperature_shift": 0,
        "humidity_shift": 0,
        "fog_throw": 1,
        "fall_throw": 1,
        "climate": 4,
        "fall": "dry",
    }
    days = [(region, number) for region in range(1, regions + 1) for number in range(1, 7 * weeks + 1)]
    return {
        "regions": [{"id": n, "name": f"R{n}", **ratings} for n in range(1, regions + 1)],
        "days": [
            {"id": n, "region_id": region, "number": number, **day}
            for n, (region, number) in enumerate(days, 1)
        ],
    }


def explored(count):
    """The party at the entrance of a region with so many hexes, each with its step and its line in the logbook."""
    tables = long_calendars(1, 1)
    tables["regions"][0] |= {"hex": "5050", "has_party": True}
    trail = [(TERRAINS[n * n // 7 % 10], LANDMARKS[n * 3 % 10]) for n in range(count - 1)]
    tables |= {"hexes": [], "locales": [], "entries": []}
    for n, ground in enumerate(from_trail(DiceSource("x"), trail, Ratings()), 1):
        own = {"id": n, "region_id": 1}
        tables["hexes"].append(own | map_store.columns(ground))
        tables["locales"].append(own | {"day": 1, "terrain": ground.terrain, "landmark": ground.landmark})
        tables["entries"].append(own | {"date": 1, "kind": "hex", "hex": str(ground.hex), "text": "Explored"})
    return tables
