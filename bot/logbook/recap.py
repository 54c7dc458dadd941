"""Tells a run of entries as a story: a line for each journey or day's walk, and under it what stood out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.calendars.model import Calendar
from bot.logbook.model import Entry
from bot.plain import counted, escape, one_line, shorten, some
from bot.reply import lines

# What play writes for a move. Released entries have no other mark of their kind.
_ARRIVAL = re.compile("Arrived(?: by jump| by tunnel)?|Back at the ship")
_STEP = re.compile("(?:Explored|Returned): .*")
_MEETING = re.compile(r"Met on \w+: (.*)")
_LONGEST = 200  # characters of an entry


def _is(kind: re.Pattern[str], entry: Entry) -> bool:
    return not entry.writer and bool(kind.fullmatch(entry.text))


def _briefly(text: str) -> str:
    return escape(shorten(text, _LONGEST))


def _standing_out(entry: Entry) -> str:
    text, where = one_line(entry.text), f" at {escape(entry.place)}" if entry.place else ""
    if entry.writer:
        return f"- **Note{where}:** {_briefly(text)} *({escape(entry.writer)})*"
    if met := _MEETING.fullmatch(text):
        return f"- **Met{where}:** {_briefly(met[1])}"
    if entry.place:
        return f"- **At {escape(entry.place)}:** {_briefly(text)}"
    return f"- **{_briefly(text)}**"


@dataclass
class _Chapter:
    """One journey, or one day's walk, with what happened on it or after it."""

    moves: list[Entry] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)

    def takes(self, entry: Entry) -> bool:
        """Say whether an entry belongs here. A note ends a journey, as it shows that the party stopped."""
        first = (self.moves or self.others)[0]
        if not self.moves and entry.date == first.date:
            return True
        if _is(_STEP, entry):
            same_day = (first.date, first.region_id) == (entry.date, entry.region_id)
            return _is(_STEP, first) and same_day
        if _is(_ARRIVAL, entry):
            return not (_is(_STEP, first) or any(each.writer for each in self.others))
        last = (self.moves or self.others)[-1]
        return entry.date == last.date or (_is(_ARRIVAL, last) and not entry.writer)

    def add(self, entry: Entry) -> None:
        if _is(_ARRIVAL, entry) or _is(_STEP, entry):
            self.moves.append(entry)
        else:
            self.others.append(entry)

    def _went(self) -> str:
        if not self.moves:
            return ""
        *way, last = self.moves
        end = escape(last.place)
        if _is(_STEP, last):
            return f"Walked {counted(len(self.moves), 'hex', 'hexes')}, to {end}."
        stops = [escape(place) for place in dict.fromkeys(each.place for each in way) if place != last.place]
        return f"Travelled to {end}, by way of {some(stops, 4)}." if stops else f"Arrived at {end}."

    def told(self, calendar: Calendar) -> str:
        dates = [entry.date for entry in (*self.moves, *self.others)]
        first, last = calendar.written(min(dates)), calendar.written(max(dates))
        found = [escape(name) for name in dict.fromkeys(each.found for each in self.moves) if name]
        when = first if first == last else f"{first} to {last}"
        return lines(
            f"{when}: {self._went()}".strip(),
            f"- **Found:** {some(found, 8)}" if found else "",
            *map(_standing_out, self.others),
        )


def chapters(oldest_first: Sequence[Entry], calendar: Calendar) -> list[str]:
    told: list[_Chapter] = []
    for entry in oldest_first:
        if not (told and told[-1].takes(entry)):
            told.append(_Chapter())
        told[-1].add(entry)
    return [chapter.told(calendar) for chapter in told]
