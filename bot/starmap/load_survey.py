"""Gathers the systems and tunnels that a route can use, as one viewer knows them."""

import json
from collections.abc import Collection, Sequence

from bot.campaign.scope import Scope
from bot.starmap.model import Sector
from bot.starmap.planning import Survey
from bot.starmap.store import StarMap
from bot.storage.sql import in_list

# In both, ?1 is the campaign, ?2 whether secrets are known, and ?3 the hidden systems that are known anyway.
_STARS = f"""
    WITH corners (id, grid, x, y) AS MATERIALIZED (
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?4)
    )
    SELECT json_group_array(json_array(
        s.id, grid, x + hex / 100, y + hex % 100,
        iif(?2 OR NOT unexplored, zone, ''), iif(?2 OR NOT unexplored, uwp, ''),
        iif(?2 OR NOT unexplored, pbg, ''), iif(?2 OR NOT unexplored, codes, NULL)
    ))
    FROM systems s LEFT JOIN corners ON corners.id = sector_id
    WHERE campaign_id = ?1 AND (?2 OR NOT s.hidden OR s.id {in_list("?3")})
"""
_TUNNELS = f"""
    SELECT json_group_array(json_array(one_id, other_id)) FROM (
        SELECT one_id, other_id FROM tunnels t JOIN systems a ON a.id = one_id JOIN systems b ON b.id = other_id
        WHERE t.campaign_id = ?1 AND (
            ?2 OR NOT t.hidden AND NOT (a.unexplored AND b.unexplored)
            AND (NOT a.hidden OR a.id {in_list("?3")}) AND (NOT b.hidden OR b.id {in_list("?3")})
        )
        ORDER BY t.id
    )
"""


def _corners(sectors: Sequence[Sector]) -> list[tuple[int, int, int, int]]:
    """Each sector's id, the number of the map that it is on, and the column and row of its corner there."""
    maps: dict[object, int] = {}
    corners = []
    for sector in sectors:
        number = maps.setdefault(sector.id if sector.plane is None else sector.grid, len(maps))
        corners.append((sector.id, number, sector.x * sector.width, sector.y * sector.height))
    return corners


async def load_survey(scope: Scope, secrets_among: Collection[int] | None = None) -> Survey:
    """Load a survey. With `secrets_among`, a GM's has those systems, and otherwise only what the players know."""
    knows_all = scope.secrets and secrets_among is None
    let_in = list(secrets_among or ()) if scope.secrets else []
    viewer = scope.campaign_id, knows_all, json.dumps(let_in)
    corners = json.dumps(_corners(await StarMap(scope).sectors()))
    return Survey(await scope.sql.value(_STARS, *viewer, corners), await scope.sql.value(_TUNNELS, *viewer))
