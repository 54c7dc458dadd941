"""/party: where we are, and what can be done from here."""

from collections.abc import Sequence

from bot.atlas import party
from bot.atlas.party import Stop
from bot.plain import counted, escape
from bot.play import lookup
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.map_rolling import MapOptions
from bot.play.navmaps import navmap
from bot.play.views import gm_view, show, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.world.text import brief


def here_buttons() -> list[Button]:
    actions = {"Nav map": "map-here", "Encounter": "encounter", "Weather": "weather", "Hyperspace": "battle"}
    return [Button(label, custom_id(name)) for label, name in actions.items()]


def continue_button(left: Sequence[Stop]) -> list[Button]:
    """It names the leg that it was drawn for, so a second click throws nothing again."""
    return [
        Button("Continue", custom_id("continue", stop.id, int(stop.departed)), "primary") for stop in left[:1]
    ]


async def show_party(game: Game, caller: Caller, *, secret: bool) -> Reply:
    seat = await game.seat(caller)
    seat.require_campaign()
    here = await lookup.here(seat)
    return await show(seat, "party", private=secret, hidden=bool(here and here.hidden))


@view("party")
async def party_view(seat: Seat) -> Reply:
    here = await lookup.require_here(seat)
    left = await party.stops(seat.atlas)
    goal = (await seat.atlas.systems([left[-1].system_id or 0])).values() if left else []
    bound = "".join(f" to {system}" for system in goal)
    length = (
        f", with {counted(len(left), 'jump')} to go" * seat.secrets
    )  # the count could betray a hidden stop
    text = lines(
        f"## The party is at {here}",
        " · ".join(filter(None, [escape(here.place), brief(here.world)])),
        f"On a trip{bound}{length}." if left else "",
        small(seat.where),
    )
    return Reply(text, (*continue_button(left), *here_buttons(), *gm_view(seat, "party")))


@action("map-here", heavy=True)
async def map_here(game: Game, caller: Caller) -> Reply:
    await lookup.require_here((await game.seat(caller)).players)
    return await navmap(game, caller, None, MapOptions(), secret=caller.in_private)
