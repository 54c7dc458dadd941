"""/system show."""

from bot.navmap import store as navmaps
from bot.plain import escape
from bot.play import lookup
from bot.play.game import Game, Seat
from bot.play.system_form import edit_button
from bot.play.views import gm_view, show, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.world.text import brief, in_words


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
    buttons = [edit_button(system)] * seat.secrets
    if await navmaps.record(seat.atlas, system):
        buttons.append(Button("Nav map", custom_id("gm" if seat.secrets else "show", "map", system.id)))
    return Reply(text, (*buttons, *gm_view(seat, "system", system.id)))
