"""Entries as lines of a reply, and as a Markdown file."""

import itertools
import re
from collections.abc import Sequence

from bot.calendars.model import Calendar
from bot.logbook.model import Entry
from bot.plain import escape, one_line, shorten
from bot.reply import dotted, lines

# Marks that Discord leaves alone: an entity such as &amp;, and an entry that starts like a list: + or 1) or 1.
_ONLY_IN_MARKDOWN = re.compile(r"&(?=\\?#|\w+;)|^- (?:\+|[0-9]+[.)](?= |$))", re.MULTILINE)


def plain_marks(entry: Entry) -> str:
    """An entry's marks as plain text: whose it is, who wrote it, and why players can't read it as it stands."""
    return dotted(
        entry.party,
        entry.writer,
        "secret" if entry.secret else "",
        "hidden with its place" if entry.place_hidden else "",
        "players read otherwise" if entry.seems else "",
    )


def marks(entry: Entry) -> str:
    return escape(plain_marks(entry))


def due_on(entry: Entry, calendar: Calendar) -> str:
    return "" if entry.due is None else f"due {calendar.written(entry.due)}"


def _entry_line(entry: Entry, limit: int | None = None, *, with_place: bool = True, due: str = "") -> str:
    text = escape(shorten(one_line(entry.text), limit or len(entry.text)))
    place = f"**{escape(entry.place)}:** " if entry.place and with_place else ""
    after = dotted(marks(entry), due)
    return f"- {place}{text} *({after})*" if after else f"- {place}{text}"


def by_date(
    entries: Sequence[Entry], calendar: Calendar, limit: int | None = None, level: str = "###"
) -> list[str]:
    """Write entries as blocks of text, one for each day, under its date."""
    return [
        lines(
            f"{level} {calendar.written(date)}",
            *(_entry_line(entry, limit, due=due_on(entry, calendar)) for entry in that_day),
        )
        for date, that_day in itertools.groupby(entries, lambda entry: entry.date)
    ]


def latest_notes(notes: Sequence[Entry], here: str, title: str = "Notes") -> str:
    """List notes under a title, for a place's card. A note about a base of the place says which."""
    rows = [_entry_line(note, 200, with_place=note.place != here) for note in notes]
    return lines(f"**{title}**", *rows) if rows else ""


def as_markdown(title: str, newest_first: Sequence[Entry], calendar: Calendar) -> bytes:
    """Write entries as a Markdown file, the oldest first, to be read as a story."""
    text = "\n\n".join([f"# {title}", *by_date(newest_first[::-1], calendar, level="##"), ""])
    return _ONLY_IN_MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text).encode()
