"""Tallies as lines of a reply, and as a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from bot.calendars.model import Calendar
from bot.plain import counted, escape
from bot.reply import dotted
from bot.spreadsheets import guarded
from bot.tallies.rules import Crossing, Line, Tally, crossing

_MOST_DRAWN = 12  # segments of a clock
_ON_A_CARD = 4


def figure(tally: Tally) -> str:
    return f"{tally.total:,}/{tally.size:,}" if tally.size else f"{tally.total:,}"


def _face(tally: Tally) -> str:
    if not tally.size or tally.size > _MOST_DRAWN:
        return ""
    return "".join("●" if segment < tally.total else "○" for segment in range(tally.size))


def _pace(tally: Tally) -> str:
    if not tally.daily:
        return ""
    end = crossing(tally, tally.daily, abs(tally.total) + (tally.size or 0))
    lasts = f", {'full' if end.filled else 'gone'} in {counted(end.after, 'day')}" if end else ""
    return f"{tally.daily:+,} a day{lasts}"


def standing(tally: Tally) -> str:
    """Say all of a tally but its lines."""
    return dotted(
        f"**{escape(tally.name)}: {figure(tally)}** {_face(tally)}".strip(),
        _pace(tally),
        "secret" if tally.secret else "",
    )


def on_card(tallies: Sequence[Tally]) -> str:
    """Put the first few tallies on one line, for the party's card."""
    shown = (
        f"{escape(each.name)} **{figure(each)}**{' (secret)' if each.secret else ''}"
        for each in tallies[:_ON_A_CARD]
    )
    return dotted(*shown, f"{len(tallies) - _ON_A_CARD} more in `/tally`" if tallies[_ON_A_CARD:] else "")


def crossed(end: Crossing) -> str:
    """Say as plain text that a tally ran out, or that a clock filled."""
    return f"{end.tally.name} {'filled' if end.filled else 'ran out'}"


def _reason(line: Line) -> str:
    return counted(line.days, "day") if line.days else line.why


def line_told(line: Line, calendar: Calendar) -> str:
    return dotted(
        f"- `{line.amount:+,}` {escape(_reason(line))}".strip(),
        calendar.written(line.date),
        escape(line.writer),
    )


def as_csv(books: Sequence[tuple[Tally, Sequence[Line]]], calendar: Calendar) -> bytes:
    """Write each tally's lines, which come newest first, from the oldest on and with the running total."""
    out = io.StringIO()
    sheet = csv.writer(out)
    sheet.writerow(["Tally", "Date", "Change", "Total", "Writer", "Reason"])
    for tally, lines in books:
        name, total = f"{tally.name} (secret)" if tally.secret else tally.name, 0
        for line in reversed(lines):
            total += line.amount
            cells = name, calendar.written(line.date), line.amount, total, line.writer, _reason(line)
            sheet.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return out.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8
