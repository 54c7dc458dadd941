"""/system show and find, and the form for a system's texts."""

import hashlib
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.atlas import edits
from bot.atlas.model import System
from bot.errors import UserError, check_range
from bot.hexes import MAX_SIDE, Area
from bot.navmap import store as navmaps
from bot.plain import MAX_TEXT, clean_text, counted, escape, fold, shorten
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.telling import tell
from bot.play.views import gm_view, render, show, view
from bot.reply import Button, Caller, Field, Form, Reply, custom_id, lines, small
from bot.sector.chart import system_line
from bot.world.model import TRADE_CODES
from bot.world.text import brief, in_words

_MOST_FOUND, _PAGE = 20, 250
_TEXTS = {"description": "Description (players see this)", "gm_notes": "GM notes (secret)"}


async def show_system(game: Game, caller: Caller, typed: str, *, secret: bool) -> Reply:
    seat = await game.seat(caller)
    system = await lookup.system(seat, typed)
    return await show(seat, "system", system.id, private=secret, hidden=system.hidden)


@view("system")
async def system_view(seat: Seat, system_id: int) -> Reply:
    system = await seat.atlas.system(system_id)
    exits = [escape(way.label) + " (hidden)" * way.hidden for way in await seat.atlas.exits_of(system)]
    known = {"Tunnels": ", ".join(exits)} | {
        key: escape(system.extras.get(key, "")) for key in ("Allegiance", "Stars")
    }
    text = lines(
        f"## {system}{' (GM view)' * seat.secrets}",
        " · ".join(
            filter(None, [escape(system.place), "Sector Capital" * system.capital, brief(system.world)])
        ),
        escape(system.description),
        in_words(system.world),
        *(f"**{name}:** {fact}" for name, fact in known.items() if fact),
        system.gm_notes and f"**GM notes:** {escape(system.gm_notes)}",
        small(seat.where),
    )
    buttons = [Button("Edit", custom_id("edit-system", system.id), "primary")] * seat.secrets
    if await navmaps.record(seat.atlas, system):
        buttons.append(Button("Nav map", custom_id("gm" if seat.secrets else "show", "map", system.id)))
    return Reply(text, (*buttons, *gm_view(seat, "system", system.id)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@action("edit-system")
async def open_form(game: Game, caller: Caller, system_id: int) -> Reply:
    system = await (await game.seat(caller)).gms.atlas.system(system_id)
    fields = tuple(Field(key, label, getattr(system, key), MAX_TEXT) for key, label in _TEXTS.items())
    # The form remembers what it was filled with, to tell this GM's changes from another's.
    submit = custom_id("system-texts", system.id, *(_digest(field.value) for field in fields))
    return Reply(form=Form(shorten(f"Edit {system.label}", 45), submit, fields), private=True)


@action("system-texts", form=True)
async def submit_form(
    game: Game, caller: Caller, system_id: int, *digests: str, fields: Mapping[str, str]
) -> Reply:
    async with game.edit(caller) as seat:
        system, warning = await seat.atlas.system(system_id), ""
        texts = {key: getattr(system, key) for key in _TEXTS}
        for key, opened_with in zip(_TEXTS, digests, strict=False):
            typed = clean_text(fields.get(key, texts[key]))
            if _digest(typed) == opened_with or typed == texts[key]:
                continue
            if _digest(texts[key]) != opened_with:
                warning = (
                    "⚠️ Another GM changed that text while your form was open, so both versions are kept."
                )
                if len(texts[key]) + len(typed) + 2 > MAX_TEXT:
                    raise UserError(
                        "Another GM changed that text while your form was open, and both won't fit. "
                        f"Nothing was saved: open *Edit* again. You wrote:\n{escape(typed)}"
                    )
                typed = f"{texts[key]}\n\n{typed}".strip()
            texts[key] = typed
        await edits.save_systems(seat.atlas, replace(system, **texts))
        reply = await render(seat, "system", system.id)
        return replace(seat.done(f"Edited the texts of {system}", warning, showing=reply), in_place=True)


@dataclass(frozen=True)
class Search:
    name: str | None = None
    starport: str | None = None
    trade_code: str | None = None
    base: Literal["naval", "scout", "pirate"] | None = None
    sector: str | None = None
    near: str | None = None
    distance: int | None = None

    def fits(self, system: System) -> bool:
        world, code = system.world, fold(self.trade_code or "")
        codes = (text for each in world.trade_codes for text in (each, TRADE_CODES.get(each, [""])[0]))
        return (
            fold(self.name or "") in fold(system.name)
            and self.starport in (None, world.profile.starport)
            and (self.base is None or getattr(world, self.base))
            and (not code or code in map(fold, codes))
        )


async def find(game: Game, caller: Caller, search: Search, *, secret: bool) -> Reply:
    seat = await game.seat(caller)
    seat.require_campaign()
    origin = await lookup.system_in(seat, search.near, search.sector) if search.near else None
    if search.distance is not None:
        check_range("`distance`", search.distance, 1, MAX_SIDE)
        if not (origin := origin or await lookup.here(seat)):
            raise UserError("`distance` counts from a system. Name one with `near`.")
    sector = await lookup.sector(seat, search.sector, origin) if origin or search.sector else None

    async def candidates(viewer: Seat) -> AsyncIterator[System]:
        if sector and origin and (start := origin.hex):
            reach = search.distance or MAX_SIDE
            area = sector.area.window(start, 2 * reach + 1, 2 * reach + 1)
            nearby = [
                (start.distance(s.hex), s) for s in await viewer.atlas.in_area(sector.id, area) if s.hex
            ]
            for distance, system in sorted(nearby, key=lambda found: found[0]):
                if 0 < distance <= reach:
                    yield system
        elif sector:
            for column in range(1, sector.width + 1):
                for system in await viewer.atlas.in_area(sector.id, Area(column, 1, column, sector.height)):
                    yield system
        else:
            last = 0
            while page := await viewer.atlas.containing(search.name or "", last, _PAGE):
                last = page[-1].id
                for system in page:
                    yield system

    async def listing(viewer: Seat) -> str:
        shown, count = [], 0
        async for system in candidates(viewer):
            if search.fits(system) and (count := count + 1) <= _MOST_FOUND:
                away = (
                    f" · {origin.hex.distance(system.hex)} pc" if origin and origin.hex and system.hex else ""
                )
                shown.append(
                    system_line(system)
                    + away
                    + (f" · {escape(system.sector_name)}" if system.hex and not sector else "")
                )
        more = f"These are the first {_MOST_FOUND}. Narrow the search for the rest." * (count > _MOST_FOUND)
        return lines(f"**{counted(count, 'system')}** found.", *shown, small(more, seat.where))

    hidden = bool((origin and origin.hidden) or (sector and sector.hidden))
    if not seat.is_gm:
        return await tell(seat, await listing(seat), secret=secret)
    # What a GM searches for may itself be a secret, and options can be read from a public reply.
    private = secret or bool(search.name) or search.base == "pirate"
    text = "" if hidden else await listing(seat.players)
    return await tell(seat, text, secret=private, gm_text=await listing(seat), gm_only=True, hidden=hidden)
