"""Encounters as lines of a reply."""

from bot.dice.chances import percent
from bot.encounter.designs import DESIGNS
from bot.encounter.rules import IN_DISTRESS, NOTHING, Meeting, Traffic
from bot.encounter.ships import Ship
from bot.plain import escape
from bot.reply import dotted, lines, small

# By the highest starship number that each word covers.
_HOW_BUSY = {4: "heavy", 6: "steady", 8: "light", 10: "thin", 12: "rare"}


def _figures(kind: str) -> str:
    if (design := DESIGNS.get(kind)) is None:
        return ""
    jump = f"jump-{design.jump}" if design.jump else ""
    return dotted(f"{design.tons:,} tons", jump, f"thrust {design.thrust} G", design.arms)


def _kind(ship: Ship) -> str:
    return ship.kind.removesuffix(" or life boat")


def nothing_met(meeting: Meeting) -> str:
    return f"{meeting.leg.capitalize()}: **{NOTHING}**"


def in_passing(meeting: Meeting, ship: Ship, where: str = "") -> str:
    """Say only who was met."""
    leg = ", ".join(filter(None, (meeting.leg.capitalize(), where)))
    return f"{leg}: **{_kind(ship)}** *{ship.name}*"


def as_seen(meeting: Meeting, ship: Ship, where: str = "") -> str:
    """Say who was met and what it is doing, with its figures in small print."""
    flag = f", {escape(ship.flag)}," if ship.flag else ""
    what = IN_DISTRESS if meeting.seems == IN_DISTRESS else meeting.result
    return lines(
        f"{in_passing(meeting, ship, where)}{flag} is {ship.errand}.",
        small(what, _figures(ship.kind) or "of no common design"),
    )


def _captain(ship: Ship) -> str:
    return f"Its captain is {ship.temper}, and wants {ship.wants}."


def in_truth(meeting: Meeting, ship: Ship) -> str:
    """Tell the GM what a ship really is, and what it is after."""
    if meeting.contact == meeting.seems:
        return f"> {_captain(ship)}"
    figures = _figures(meeting.contact)
    truth = f"**{meeting.contact}** ({figures})" if figures else f"**{meeting.contact}**"
    return f"> In truth: {truth}. {_captain(ship)}"


def logged(meeting: Meeting, ship: Ship, *, secrets: bool) -> str:
    """What was met, as the logbook has it."""
    distress = ", in distress" if meeting.seems == IN_DISTRESS else ""
    met = f"Met on {meeting.leg}: {_kind(ship)} {ship.name}{distress}"
    return f"{met}. In truth: {meeting.contact}" if secrets and meeting.seems != meeting.contact else met


def how_busy(traffic: Traffic, *, met: bool) -> str:
    word = next((word for most, word in _HOW_BUSY.items() if traffic.starship <= most), None)
    if word:
        return f"Traffic is {word}."
    return "Ships hardly ever come here." if met else "There is no traffic here."


def _band(throws: list[int]) -> str:
    if throws[-1] == 12:
        return f"{throws[0]}+"
    return str(throws[0]) if len(throws) == 1 else f"{throws[0]}-{throws[-1]}"


def odds(traffic: Traffic) -> str:
    """The throws and the chance of each result, as a line of the log."""
    chances = (
        f"{_band(throws)} {result.lower()} {percent(chance)}" for result, throws, chance in traffic.bands()
    )
    return f"Odds on 2D: {dotted(*chances)}"
