"""What one feature's change sets off in another. Every edit and every undo comes through here."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager

from bot.campaign import clock
from bot.campaign.scope import Scope, WritableScope
from bot.logbook import store as logbook
from bot.navmap import store as navmaps
from bot.party import store as parties
from bot.ship import deal_store
from bot.ship import store as ships
from bot.ship.model import Deal
from bot.storage import journal
from bot.storage.journal import Edit
from bot.tallies import store as tallies
from bot.wilderness import day_store, map_store
from bot.wilderness import store as regions


async def after_edit(scope: WritableScope, edit: Edit) -> None:
    """Settle the nav maps that an edit touched, and trim the logbook. This runs as the edit closes, and is part of it."""
    changed = await journal.changed_ids(scope.sql, edit)
    await navmaps.settle(scope, changed["systems"], changed["tunnels"], changed["navmaps"])
    if changed["entries"]:
        await logbook.trim(scope)


async def _remember_what_was_shown(
    scope: WritableScope, added: Mapping[str, list[int]], changed_regions: Iterable[int]
) -> None:
    """Keep the nav maps that an edit rolled, and the hex that it stepped into, before they are undone."""
    await navmaps.remember(scope, added["navmaps"])
    for region_id in changed_regions if added["locales"] else ():
        await map_store.remember(scope, await regions.get(scope, region_id))


async def deals_lost_by(scope: Scope, edit: Edit) -> list[Deal]:
    """The deals that were made at the calls which an edit began."""
    return await deal_store.made_at(scope, await _calls_begun(scope, edit))


async def _calls_begun(scope: Scope, edit: Edit) -> list[int]:
    return (await journal.changed_ids(scope.sql, edit, only_added=True))["calls"]


async def before_undo(scope: WritableScope, edit: Edit) -> None:
    """Part an edit from what people have built on it. This is outside the journal, so no redo reverses it."""
    calls = await _calls_begun(scope, edit)
    if calls and await ships.strike_deals(scope, calls, (await clock.read(scope)).date):
        # A later jump delivered what was booked there, so it can't be redone without the booking.
        await journal.end_redo_of_party(scope.sql, scope.campaign_id, (await parties.read(scope)).id)
    await tallies.spare_those_in_use(scope, edit)


@asynccontextmanager
async def around_undo(scope: WritableScope, edit: Edit) -> AsyncIterator[None]:
    """Wraps the undo or redo of an edit, and mends what has happened since without being an edit."""
    edited_on = {row["id"]: row["today"] for row in await journal.rows_before(scope.sql, edit, "regions")}
    added = await journal.changed_ids(scope.sql, edit, only_added=True)
    if not edit.undone:
        await _remember_what_was_shown(scope, added, edited_on)
    worlds = [each for (each,) in await journal.deleted(scope.sql, edit, "regions", "system_id") if each]
    async with (
        regions.keeping_new_weeks(scope, edited_on),
        regions.making_way(scope, worlds, added["regions"]),
        day_store.keeping_what_was_seen(scope, (await journal.changed_ids(scope.sql, edit))["days"]),
    ):
        yield
    await tallies.keep_names_apart(scope)
    if added["deals"]:
        await deal_store.check_nothing_was_sold_twice(scope)
    hexes = await journal.deleted(scope.sql, edit, "hexes", "region_id", "hex", "hidden")
    await logbook.hide_with_hexes(
        scope, [(region_id, place) for region_id, place, hidden in hexes if not hidden]
    )
