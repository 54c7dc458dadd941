"""The *Jump* menu: what is in range, or down a tunnel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.navmap.model import Point
from bot.play.core import ids, whereabouts
from bot.play.core.controls import menu
from bot.play.core.seats import Seat
from bot.reply import MAX_MENU_OPTIONS, MenuOption, Reply, dotted, small
from bot.starmap.model import UNEXPLORED_JUMP, System
from bot.world import fuel


@dataclass(frozen=True)
class InRange:
    system: System
    parsecs: int | None  # None down a tunnel
    tunnel_id: int | None = None


async def jumps_from(seat: Seat, here: System) -> list[InRange]:
    """The systems that are one jump away: those down a tunnel first, and then the nearest."""
    drive = (await seat.party()).drive
    tunnels = {way.system_id: way.tunnel_id for way in await seat.starmap.exits_of(here)}
    linked = await seat.starmap.systems(tunnels)
    jumps = [InRange(system, None, tunnels[system.id]) for system in linked.values()]
    if here.hex and not (jumps and seat.traits.by_jump_point):
        near = await whereabouts.systems_near(seat, here, drive)
        jumps += [
            InRange(system, parsecs)
            for place, system in near.items()
            if 0 < (parsecs := here.hex.distance(place)) <= drive and system.id not in linked
        ]
    return sorted(jumps, key=lambda jump: (jump.parsecs or 0, jump.system.label))


def _option(jump: InRange, points: Sequence[Point], *, main_worlds: bool) -> MenuOption:
    system, world = jump.system, jump.system.world
    is_unexplored_tunnel = system.is_blank and not jump.parsecs
    facts = dotted(
        f"{jump.parsecs} pc" if jump.parsecs else "tunnel",
        *(point.tag for point in points if is_unexplored_tunnel and point.tunnel_id == jump.tunnel_id),
        str(system.hex) if is_unexplored_tunnel and system.hex else "",
        f"port {world.profile.starport}" if world.profile.starport else "",
        fuel.summary(world) if world.uwp or (main_worlds and jump.parsecs) else "",
        f"{world.zone} zone" if world.zone != "green" else "",
        *system.marks,
    )
    return MenuOption(UNEXPLORED_JUMP if is_unexplored_tunnel else system.label, str(system.id), facts)


async def with_jump_menu(seat: Seat, system: System, reply: Reply) -> Reply:
    """Add the *Jump* menu to a reply, if the party is in that system, or say that nothing is in range."""
    here = await seat.here()
    if not here or here.id != system.id:
        return reply
    if not (jumps := await jumps_from(seat, here)):
        if not here.hex or seat.traits.by_jump_point:
            return reply
        return reply.with_text(after=small(f"Nothing known is within jump-{(await seat.party()).drive}"))
    # Only their points tell unexplored jumps apart.
    any_unexplored = any(jump.system.is_blank and jump.tunnel_id for jump in jumps)
    points = (await whereabouts.navmap(seat, here)).points if any_unexplored else ()
    options = [
        _option(jump, points, main_worlds=seat.traits.main_worlds) for jump in jumps[:MAX_MENU_OPTIONS]
    ]
    if len(jumps) > len(options):
        reply = reply.with_text(
            after=small(f"*Jump* has the nearest {len(options)} of {len(jumps)}, and `/travel` takes any")
        )
    return replace(reply, menus=(*reply.menus, menu("Jump", ids.Jump(seat.secrets, here.id), options)))
