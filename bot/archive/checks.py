"""What must hold between the rows of a campaign file, beyond the form of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from bot.archive.tables import TABLES, Tables, id_columns
from bot.atlas.model import MAX_TUNNELS
from bot.dice.macros import MAX_MACROS
from bot.errors import UserError
from bot.hexes import Area, Hex
from bot.navmap.model import Point
from bot.navmap.rules import check_possible
from bot.plain import code_span, fold
from bot.polity.model import MAX_BORDERS, MAX_CLAIMS, MAX_LABELS, MAX_LANE_LENGTH, MAX_LANES, MAX_POLITIES
from bot.tables.attachments import MAX_ATTACHMENTS
from bot.tables.model import MAX_CAMPAIGN_ROWS, MAX_ROWS, MAX_TABLES
from bot.wilderness.weather import week_of


def refusal(place: str, cause: str) -> UserError:
    return UserError(
        f"That campaign file can't be imported, and nothing was saved. At {code_span(place)}: {cause}"
    )


def _each(tables: Tables, table: str, holds: Callable[[Any], object], cause: str) -> None:
    for index, row in enumerate(tables[table]):
        if not holds(row):
            raise refusal(f"{table}[{index}]", f"{cause} Mend it, or export again.")


def _unique(tables: Tables, table: str, what: str, key: Callable[[Any], Hashable]) -> None:
    """Rows whose key is None are exempt."""
    seen: dict[Hashable, int] = {}
    for index, row in enumerate(tables[table]):
        if key(row) is not None and (first := seen.setdefault(key(row), index)) != index:
            raise refusal(
                f"{table}[{index}]", f"It has the same {what} as `{table}[{first}]`. Change one of them."
            )


def _at_most(tables: Tables, table: str, limit: int) -> None:
    if len(tables[table]) > limit:
        raise refusal(table, f"A campaign holds at most {limit:,}. Take some out.")


def check(tables: Tables, day: int) -> None:
    """Raise a `UserError` that names the first row that is wrong."""
    for table in TABLES:
        _unique(tables, table, "id", lambda row: row.id)
    ids = {table: {row.id for row in tables[table]} for table in TABLES}
    for table in TABLES:
        for column, target in id_columns(table).items():
            for index, row in enumerate(tables[table]):
                if (value := getattr(row, column, None)) is not None and value not in ids[target]:
                    raise refusal(f"{table}[{index}].{column}", f"`{target}` has no id {value}.")
    _unique(tables, "parties", "campaign", lambda row: "this one")
    _unique(tables, "campaign_macros", "name", lambda row: fold(row.name))
    _at_most(tables, "campaign_macros", MAX_MACROS)
    _check_atlas(tables)
    _check_maps(tables)
    _check_regions(tables)
    _each(tables, "regions", lambda row: row.day_offset < day, "Its days start after the campaign's `day`.")
    _check_tables(tables)
    _check_charts(tables)


def _check_atlas(tables: Tables) -> None:
    areas = {sector.id: Area.sized(sector.width, sector.height) for sector in tables["sectors"]}
    _unique(tables, "sectors", "name", lambda row: fold(row.name))
    _each(
        tables,
        "systems",
        lambda row: (row.hex is None) == (row.sector_id is None),
        "A hex and a sector go together.",
    )
    _each(tables, "systems", lambda row: row.name or row.hex, "A system needs a name or a hex.")
    _each(
        tables,
        "systems",
        lambda r: not r.hex or areas[r.sector_id].holds(Hex.parse(r.hex)),
        "Its hex is off the sector.",
    )
    _unique(tables, "systems", "hex or name", lambda row: (row.sector_id, row.hex or fold(row.name)))
    _each(tables, "tunnels", lambda row: row.one_id != row.other_id, "A tunnel joins two different systems.")
    _unique(tables, "tunnels", "ends", lambda row: frozenset((row.one_id, row.other_id)))
    ends = Counter(end for tunnel in tables["tunnels"] for end in (tunnel.one_id, tunnel.other_id))
    _each(
        tables,
        "systems",
        lambda row: ends[row.id] <= MAX_TUNNELS,
        f"It has more than {MAX_TUNNELS} tunnels.",
    )


def saved_maps(tables: Tables) -> Iterator[tuple[int, list[Point]]]:
    """Each nav map's system and points. Where a tunnel leads, and whether that hides its point, is left out."""
    by_system = defaultdict(list)
    for row in tables["points"]:
        by_system[row.system_id].append(row)

    def point(row: Any) -> Point:
        fields = row._asdict()
        del fields["system_id"]
        return Point(**fields, leads_to="somewhere" if row.tunnel_id else "")

    for navmap in tables["navmaps"]:
        yield navmap.system_id, [point(row) for row in by_system[navmap.system_id]]


def _check_maps(tables: Tables) -> None:
    mapped = {navmap.system_id for navmap in tables["navmaps"]}
    ends = {tunnel.id: (tunnel.one_id, tunnel.other_id) for tunnel in tables["tunnels"]}
    pairs = Counter((point.system_id, point.pair) for point in tables["points"])
    _unique(tables, "navmaps", "system", lambda row: row.system_id)
    _unique(tables, "points", "square", lambda row: (row.system_id, row.x, row.y))
    _unique(tables, "points", "number", lambda row: row.number and (row.system_id, row.number))
    _unique(tables, "points", "tunnel", lambda row: row.tunnel_id and (row.system_id, row.tunnel_id))
    rules: dict[str, Callable[[Any], object]] = {
        "Its system is not in `navmaps`.": lambda row: row.system_id in mapped,
        "A base needs a `base_type`, and no other point has one.": lambda r: (
            (r.kind == "base") == bool(r.base_type)
        ),
        "Only a jump point has a tunnel or a pair.": lambda r: (
            bool(r.tunnel_id) + bool(r.pair) <= (r.kind == "jump")
        ),
        "Its tunnel doesn't touch its system.": lambda row: (
            not row.tunnel_id or row.system_id in ends[row.tunnel_id]
        ),
        "An in-system jump has two ends.": lambda row: not row.pair or pairs[row.system_id, row.pair] == 2,
    }
    for cause, holds in rules.items():
        _each(tables, "points", holds, cause)
    capitals = {system.id for system in tables["systems"] if system.capital}
    for index, (system_id, points) in enumerate(saved_maps(tables)):
        try:
            check_possible(points, capital=system_id in capitals)
        except UserError as error:
            raise refusal(f"navmaps[{index}]", str(error)) from None


def _check_regions(tables: Tables) -> None:
    _each(
        tables,
        "regions",
        lambda row: bool(row.name) != bool(row.system_id),
        "A region has a name or a system.",
    )
    _unique(tables, "regions", "name or system", lambda row: row.system_id or fold(row.name))
    _unique(tables, "days", "region and number", lambda row: (row.region_id, row.number))
    days = {(day.region_id, day.number) for day in tables["days"]}
    _each(
        tables,
        "regions",
        lambda r: all((r.id, n) in days for n in week_of(r.today) if n >= r.today),
        "Its week lacks a day.",
    )
    _unique(tables, "regions", "`has_party`", lambda row: row.has_party or None)
    _each(
        tables,
        "regions",
        lambda r: not (r.system_id and (r.hidden or r.has_party)),
        "A world is hidden, and has the party, only with its system.",
    )
    _unique(tables, "hexes", "region and hex", lambda row: (row.region_id, row.hex))
    _each(
        tables,
        "hexes",
        lambda r: (
            not r.reached
            or None not in (r.terrain, r.landmark, r.climate, r.biome, r.elevation, r.river, r.lake)
        ),
        "A hex that was `reached` has its terrain, landmark, ratings, river and lake.",
    )
    mapped = {row.region_id for row in tables["hexes"]}
    seen = {(row.region_id, row.hex) for row in tables["hexes"] if row.reached and not row.hidden}
    _each(
        tables,
        "regions",
        lambda row: (row.id, row.hex) in seen if row.hex else row.id not in mapped,
        "Its `hex` is one of its `hexes` that was reached and is not hidden.",
    )


def _check_tables(tables: Tables) -> None:
    widths = {table.id: len(table.headings) or 1 for table in tables["tables"]}
    sizes: Counter[int] = Counter()
    for page in tables["table_pages"]:
        sizes[page.table_id] += len(page.entries)
    _at_most(tables, "tables", MAX_TABLES)
    _at_most(tables, "attachments", MAX_ATTACHMENTS)
    if sizes.total() > MAX_CAMPAIGN_ROWS:
        raise refusal(
            "table_pages", f"A campaign's tables hold at most {MAX_CAMPAIGN_ROWS:,} rows. Take some out."
        )
    _unique(tables, "tables", "name", lambda row: fold(row.name))
    _each(
        tables,
        "tables",
        lambda row: 1 <= sizes[row.id] <= MAX_ROWS,
        f"A table has from 1 to {MAX_ROWS:,} rows.",
    )
    _each(
        tables,
        "table_pages",
        lambda row: all(
            low <= high and len(cells) == widths[row.table_id] for low, high, cells in row.entries
        ),
        "Each entry needs a rising range, and a cell for each heading.",
    )
    _each(
        tables,
        "table_pages",
        lambda row: len(set(row.drawn) & set(range(len(row.entries)))) == len(row.drawn),
        "`drawn` lists entries of its page, once each.",
    )
    _each(
        tables,
        "attachments",
        lambda row: (
            row.chance <= row.out_of and sum(map(bool, (row.system_id, row.sector_id, row.region_id))) <= 1
        ),
        "It has at most one place, and a chance of at most `out_of`.",
    )


def _check_charts(tables: Tables) -> None:
    _unique(
        tables,
        "sectors",
        "place",
        lambda r: None if r.plane is None else (r.plane, r.width, r.height, r.x, r.y),
    )
    _each(
        tables,
        "sectors",
        lambda row: row.plane is None or row.width % 2 == 0,
        "Neighbours have an even width.",
    )
    _unique(tables, "polities", "name", lambda row: fold(row.name))
    _at_most(tables, "polities", MAX_POLITIES)
    _each(
        tables,
        "lanes",
        lambda r: (
            0 < Hex(r.start_column, r.start_row).distance(Hex(r.end_column, r.end_row)) <= MAX_LANE_LENGTH
        ),
        f"A route is from 1 to {MAX_LANE_LENGTH} parsecs long.",
    )
    for table, most in (
        ("borders", MAX_BORDERS + MAX_CLAIMS),
        ("lanes", MAX_LANES),
        ("labels", MAX_LABELS),
    ):
        if max(Counter(row.sector_id for row in tables[table]).values(), default=0) > most:
            raise refusal(table, f"A sector holds at most {most:,}. Take some out.")
