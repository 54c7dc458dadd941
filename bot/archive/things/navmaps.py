"""Nav maps and their points."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from bot.archive.fields import Facilities, Id, Name, Origin, Row, one_of
from bot.archive.saved import Check, Saved, Tables, refusal
from bot.errors import UserError
from bot.navmap import model
from bot.navmap.facilities import MAX_FACILITIES
from bot.navmap.model import SIDE, AmbushState, Kind
from bot.navmap.rules import BASE_TYPES, CHOSEN_TYPES, check_possible

Coordinate = Annotated[int, Field(ge=0, lt=SIDE)]


class NavMap(Row):
    system_id: Id
    origin: Origin = ""
    throws: str = ""
    secret: bool = False


class Point(Row):
    system_id: Id
    kind: Kind
    x: Coordinate
    y: Coordinate
    number: Id | None = None
    name: Name = ""
    asteroids: bool = False
    hidden: bool = False
    base_type: Annotated[str, one_of("", *BASE_TYPES, *CHOSEN_TYPES)] = ""
    facilities: Annotated[
        list[Annotated[Facilities, Field(min_length=1)]], Field(max_length=MAX_FACILITIES)
    ] = []
    pair: Id | None = None
    tunnel_id: Id | None = None
    ambush_state: AmbushState = ""


def saved_maps(tables: Tables) -> Iterator[tuple[int, list[model.Point]]]:
    """Give each map's system and points. Where a tunnel leads, and whether that hides its point, is left out."""
    by_system = defaultdict(list)
    for row in tables["points"]:
        fields = row._asdict()
        by_system[fields.pop("system_id")].append(
            model.Point(**fields, leads_to="somewhere" if row.tunnel_id else "")
        )
    for navmap in tables["navmaps"]:
        yield navmap.system_id, by_system[navmap.system_id]


def _check_maps(check: Check) -> None:
    check.unique("system", lambda row: row.system_id)


def _check_points(check: Check) -> None:
    mapped = {navmap.system_id for navmap in check.tables["navmaps"]}
    ends = {tunnel.id: (tunnel.one_id, tunnel.other_id) for tunnel in check.tables["tunnels"]}
    pairs = Counter((point.system_id, point.pair) for point in check.rows)
    check.unique("square", lambda row: (row.system_id, row.x, row.y))
    check.unique("number", lambda row: row.number and (row.system_id, row.number))
    check.unique("tunnel", lambda row: row.tunnel_id and (row.system_id, row.tunnel_id))
    check.each(lambda row: row.system_id in mapped, "Its system is not in `navmaps`.")
    check.each(
        lambda row: (row.kind == "base") == bool(row.base_type),
        "A base needs a `base_type`, and no other point has one.",
    )
    check.each(
        lambda row: row.kind == "ambush" or not row.ambush_state, "Only an ambush has an `ambush_state`."
    )
    check.each(
        lambda row: bool(row.tunnel_id) + bool(row.pair) <= (1 if row.kind == "jump" else 0),
        "Only a jump point has a tunnel or a pair.",
    )
    check.each(
        lambda row: not row.tunnel_id or row.system_id in ends[row.tunnel_id],
        "Its tunnel doesn't touch its system.",
    )
    check.each(
        lambda row: not row.pair or pairs[row.system_id, row.pair] == 2, "An in-system jump has two ends."
    )
    capitals = {system.id for system in check.tables["systems"] if system.capital}
    for index, (system_id, points) in enumerate(saved_maps(check.tables)):
        try:
            check_possible(points, capital=system_id in capitals)
        except UserError as error:
            raise refusal(f"navmaps[{index}]", str(error)) from None


SAVED = (Saved("navmaps", NavMap, 1, _check_maps), Saved("points", Point, 1, _check_points))
