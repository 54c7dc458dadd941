"""A battle's terrain as text."""

import re

from bot.hyperspace import jobs
from bot.hyperspace.rules import Battle, Marker, Rapid, Waveform, Whirlpools
from bot.plain import counted, escape, listed, unmark
from bot.reply import Picture, ThemeName, dotted, lines

_ARROWS = "↑↗↘↓↙↖"
WHIRLPOOL_RULES = (
    "A whirlpool's hex blocks line of sight. On a 9-15 on the Singularity Effects table, a ship is thrown out "
    "into normal space, Sufficiently Far Away; it can return if its sensors can fix its position and its jump "
    "engine is charged."
)


def current(rapid: Rapid) -> str:
    return f"strength {rapid.strength}, from {rapid.direction}" if rapid.strength else "none"


def reach(waveform: Waveform) -> str:
    """A clause for a waveform's line that says how far it runs, if it ends before the board does."""
    return f", {counted(waveform.extent, 'hex', 'hexes')} each way" if waveform.extent else ""


def fate(group: Whirlpools) -> str:
    return f"through turn {group.last_turn}, then {'switches' if group.switches else 'dissipates'}"


def marker_facts(marker: Marker) -> str:
    """What follows a marker's hex, with its comma."""
    facing = f"facing {marker.facing}" if marker.facing else ""
    return "".join(f", {fact}" for fact in (facing, marker.text) if fact)


def _rapid(rapid: Rapid) -> str:
    return f"{current(rapid)}, through turn {rapid.last_turn}" if rapid.last_turn else current(rapid)


def _whirlpools(group: Whirlpools) -> str:
    places = listed([f"`{place}`" for place in group.hexes])
    title = "Whirlpools" if len(group.hexes) > 1 else "Whirlpool"
    turning = f"{group.rotation} {fate(group)}" if group.last_turn else group.rotation
    return f"**{title}:** {places}, {turning}"


def with_arrows(text: str) -> str:
    """Put an arrow beside each direction's number."""
    return re.sub("direction ([1-6])", lambda found: f"{found[0]} {_ARROWS[int(found[1]) - 1]}", text)


def terrain(battle: Battle) -> str:
    waveforms = []
    for number, waveform in enumerate(battle.waveforms, 1):
        hexes = waveform.hexes(battle.area)
        waveforms.append(
            f"**Waveform {number}:** `{hexes[0]}` to `{hexes[-1]}`, origin `{waveform.origin}`{reach(waveform)}, "
            f"from {waveform.orientation}"
        )
    return lines(
        f"**Rapid:** {_rapid(battle.rapid)}",
        *(waveforms or ["**Waveforms:** none"]),
        *([_whirlpools(group) for group in battle.whirlpools_now] or ["**Whirlpools:** none"]),
        dotted(
            *(f"**{escape(each.name)}** `{each.hex}`{escape(marker_facts(each))}" for each in battle.markers)
        ),
    )


def changes(battle: Battle) -> str:
    """What happened as this turn began."""
    if battle.turn == 1:
        return ""
    found, before = [], battle.rapid_on(battle.turn - 1)
    if before != battle.rapid and before.strength:
        found.append(
            f"The rapid ended, and {'a new one runs' if battle.rapid.strength else 'none follows it'}."
        )
    elif before != battle.rapid and battle.rapid.strength:
        found.append("A rapid has begun.")
    for group in battle.whirlpool_groups:
        if group.last_turn == battle.turn - 1:
            what = f"switched to {group.on(battle.turn).rotation}" if group.switches else "dissipated"
            where = f" at {listed([str(place) for place in group.hexes])}" if battle.more_whirlpools else ""
            found.append(f"The whirlpool{'s' if len(group.hexes) > 1 else ''}{where} {what}.")
    return " ".join(found) or "Nothing changed."


def _alt(battle: Battle, title: str) -> str:
    told = unmark(terrain(battle)).replace("\n", ". ")
    return f"{title}, on a hex map of {battle.width} by {battle.height}, where direction 1 is up. {told}"


def picture(battle: Battle, title: str) -> Picture:
    work = battle.width * battle.height // 4  # its hexes are empty, and much smaller than a sector's
    return Picture(
        jobs.draw_battle, (battle, title), f"hyperspace-{battle.turn}.png", _alt(battle, title), work
    )


def board(battle: Battle, title: str, *, transparent: bool) -> tuple[str, Picture]:
    """The bare board, and how to line a virtual tabletop's grid up with it."""
    # At these sizes a regular hex is a whole number of pixels tall, to within a tenth of a pixel.
    radius, tall = (60, 104) if max(battle.width, battle.height) <= 42 else (30, 52)
    size = f"{radius * (3 * battle.width + 1) // 2}×{tall * (2 * battle.height + 1) // 2}"
    layout = lines(
        f"**Hex size:** {tall} px from flat side to flat side, and {2 * radius} px from point to point.",
        f"**Layout:** {battle.width} columns of {battle.height} flat-topped hexes, {radius * 3 // 2} px apart. "
        "Even columns (02, 04…) sit half a hex lower.",
        f"**Picture:** {size} px, with no margin. The centre of `0101` is {radius} px across and {tall // 2} down.",
    )
    theme: ThemeName = "transparent" if transparent else "light"
    name, work = f"board-{battle.width}x{battle.height}-{theme}.png", battle.width * battle.height
    return layout, Picture(jobs.draw_board, (battle, radius), name, _alt(battle, title), work, theme)
