"""/table attach."""

import re

from bot.errors import UserError
from bot.party.place import AtSystem, InHex, InRegion
from bot.plain import escape, fold, listed, quote
from bot.play.core import lookup, places
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.tables.show import attached_text
from bot.reply import Caller, Reply
from bot.tables import attachments
from bot.tables.attachments import Attachment, Chance, Event, Site
from bot.wilderness import map_store
from bot.wilderness.terrain import KINDS, nearest_terrain

_WITH_KIND = re.compile(r"(?P<name>.+) \((?P<kind>system|sector|region|terrain)\)")  # Reach (sector)


async def _on_the_ground(seat: Seat, typed: str) -> tuple[Site, str] | None:
    """Find a terrain or a hex."""
    if fold(typed) in (*KINDS, *await map_store.own_terrains(seat.scope)):
        return Site(terrain=fold(typed)), fold(typed)
    if isinstance(place := await places.read(seat, typed, [places.a_hex, places.a_named_hex]), InHex):
        return Site(region_id=place.region.id, hex=str(place.hex)), f"{place.region.name} {place.hex}"
    kind = nearest_terrain(typed) if len(typed.split()) < 3 and not re.search("[0-9]", typed) else ""
    return (Site(terrain=kind), kind) if kind else None


async def _site(seat: Seat, typed: str) -> tuple[Site, str]:
    """Find the place or the terrain that was named, with its own name. Where several places fit, ask which."""
    said = _WITH_KIND.fullmatch(typed.strip())
    name = said["name"] if said else typed
    sites = {}
    if isinstance(place := await places.read(seat, name, [places.a_system]), AtSystem):
        sites["system"] = Site(system_id=place.system.id), place.system.label
    for sector in await seat.starmap.sectors():
        if fold(sector.name) == fold(name):
            sites["sector"] = Site(sector_id=sector.id), sector.name
    if isinstance(place := await places.read(seat, name, [places.a_region]), InRegion):
        sites["region"] = Site(region_id=place.region.id), place.region.name
    if not sites and (base := await lookup.base(seat, name)):
        sites["system"] = Site(system_id=base.system.id), base.system.label
    if (not sites or said) and (ground := await _on_the_ground(seat, name)):
        sites["terrain"] = ground
    found = [site for kind, site in sites.items() if not said or kind == said["kind"]]
    if len(found) > 1:
        choices = listed([f"{escape(name)} ({kind})" for kind in sites], "or")
        raise UserError(f"{quote(name)} could be several places. Type {choices}.")
    if not found:
        raise UserError(
            f"**{seat.campaign}** has no system, sector, region, hex or terrain called {quote(typed)}. "
            "Choose one of those offered."
        )
    return found[0]


async def attach(
    services: Services,
    caller: Caller,
    typed: str,
    event: Event,
    where: str | None,
    typed_chance: str | None,
    *,
    remove: bool,
) -> Reply:
    chance = Chance.parse(typed_chance) if typed_chance else Chance()
    async with services.edit(caller, starts=True) as seat:
        table = await lookup.table(seat, typed)
        site, name = await _site(seat, where) if where and fold(where) != "everywhere" else (Site(), "")
        if remove:
            if not await attachments.detach(seat.scope, table, event, site):
                raise UserError(
                    f"**{table}** is not attached in just that way. `/table list` shows how it is."
                )
            return seat.log(f"Detached **{table}** from `{event}`").reply()
        if event in ("nav-point", "ambush") and (site.terrain or site.region_id):
            raise UserError(
                f"`{event}` happens only on a nav map, and so never in {escape(name)}. "
                "Give a system or a sector as `where`, or use `on:explore`."
            )
        await attachments.attach(seat.scope, table, event, site, chance)
        done = seat.log(f"Attached **{table}** {attached_text(Attachment(table.name, event, name, chance))}")
        return done.reply("When it comes up, the GM alone gets the result, with *Post*.")
