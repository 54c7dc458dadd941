"""A nav map in words."""

from bot.campaign.party_words import are_here, is_at
from bot.navmap import jobs
from bot.navmap.flight import is_jump
from bot.navmap.model import CAPITAL, KM_PER_UNIT, MAIN_WORLD, NavMap, Point, Square, marks
from bot.plain import counted, escape, file_name, listed
from bot.reply import Picture, dotted, heading, lines, small

_BY_JUMPS = (
    "A system cut off from the jump lanes",
    "A dead end",
    "A stop on a through route",
    "A junction",
    "A crossroads",
)
_KNOWN_FOR = {
    "Agricultural World": "its farms",
    "Mining Base": "its mines",
    "Refinery Base": "its refineries",
    "Pirate Base": "its pirates",
    "Pleasure World": "its resorts",
    "Naval Base": "its naval base",
    "Industrial World": "its factories",
    "Mining World": "its mines",
    "Pelagic World": "its ocean world",
    "Desert World": "its desert world",
    "Prison Base/World": "its prison",
    "Arboreal World": "its forests",
    "Frozen World": "its world of ice",
    "Molten World": "its molten world",
    "Gas Giant": "its gas giant",
    CAPITAL: "its sector capital",
}


def distance(navmap: NavMap, start: Square, end: Square) -> str:
    return "by in-system jump" if is_jump(navmap.points, start, end) else start.km_to(end)


def _line(navmap: NavMap, point: Point, start: Square, mark: str) -> str:
    facts = [f"**{point.tag}** `{point.square}` {escape(navmap.describe(point))}"]
    if point.asteroids:
        facts.append("asteroids")
    if point.hidden and point.sprung:
        facts.append(f"marked {mark}; the players see only its square")
    elif point.hidden:
        facts.append("hidden" if point.number else f"hidden, marked {mark}")
    if point.at in navmap.parties:
        facts.append(f"**{escape(are_here(navmap.parties[point.at]))}**")
    if point.at != start:
        facts.append(start.km_to(point.at))
    none = "No facilities" if point.kind == "base" and point.base_type != MAIN_WORLD else ""
    return lines(dotted(*facts), small(escape(", ".join(navmap.facilities(point))) or none))


def _how_far(navmap: NavMap, end: Square) -> str:
    """The end of a sentence on the party's last leg: how far it was, and whether it ended among asteroids."""
    start, point = navmap.came_from, navmap.point_at(end)
    flown = f", {distance(navmap, start, end)} from {navmap.name_of(start)}" if start else ""
    return f"{flown}{', in an asteroid field' if point and point.asteroids else ''}."


def _last_leg(navmap: NavMap) -> str:
    """Where the party has flown to, and how far, as plain text."""
    end = navmap.party
    if end is None or (navmap.point_at(end) and navmap.came_from is None):
        return ""
    return is_at(navmap.party_name, navmap.name_of(end)) + _how_far(navmap, end)


def flight_told(navmap: NavMap) -> str:
    """Say where a flight ended, how far it was, and what is there."""
    assert navmap.party
    end, start, party = navmap.party, navmap.came_from, escape(navmap.party_name)
    if (point := navmap.point_at(end)) is None:
        return f"**{is_at(party, str(end))}**{_how_far(navmap, end)}"
    if point.sprung:
        stops = f"{party}: stopped" if party else "The party stops"
        return f"{stops} there{_how_far(navmap, end)}"
    said = (start and is_jump(navmap.points, start, end)) or navmap.describe(point) == "Nav point"
    what = "" if said else f": {escape(navmap.describe(point))}"
    facilities = escape(", ".join(navmap.facilities(point)))
    return lines(f"**{is_at(party, navmap.name_of(end))}{what}**{_how_far(navmap, end)}", small(facilities))


def kind_of_system(navmap: NavMap) -> str:
    """Say in a sentence what kind of system this is, from the points that its viewer knows."""
    ways = sum(point.kind == "jump" and point.pair is None for point in navmap.points)
    place = _BY_JUMPS[min(ways, len(_BY_JUMPS) - 1)]
    bases = [point for point in navmap.points if point.kind == "base"]
    known_for = list(dict.fromkeys(_KNOWN_FOR[base.base_type] for base in bases))
    people = f"known for {listed(known_for)}" if known_for else "where nobody has settled"
    rocky = 2 * sum(point.asteroids for point in navmap.points) >= max(len(navmap.points), 3)
    return f"{place}{', thick with asteroids' if rocky else ''}, {people}."


def listing(navmap: NavMap, summary: str = "") -> str:
    """List a map's points under its heading, each with its distance and its facilities."""
    text = [
        heading(f"{escape(navmap.system)} nav map", gm_view=navmap.gm_view),
        summary,
        escape(_last_leg(navmap)),
    ]
    if not navmap.points:
        return lines(*text, "Nothing is charted here.")
    start = navmap.party or navmap.points[0].at
    text += [
        _line(navmap, point, start, mark)
        for point, mark in zip(navmap.points, marks(navmap.points), strict=True)
    ]
    return lines(*text, small(f"Distances are from {navmap.name_of(start)}. A square is {KM_PER_UNIT:,} km."))


def picture(navmap: NavMap) -> Picture:
    points = "; ".join(f"{point.tag} at {point.square}, {navmap.describe(point)}" for point in navmap.points)
    others = "".join(f"{is_at(names, str(square))}. " for square, names in navmap.parties.items() if names)
    alt = f"Nav map of {navmap.system}, with {counted(len(navmap.points), 'point')}. {_last_leg(navmap)} {others}{points}"
    return Picture(jobs.draw_map, navmap, file_name(navmap.system, "png"), alt)
