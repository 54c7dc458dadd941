"""Passes the party's days, with all that they bring."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.calendars.model import MAX_DAYS, Calendar
from bot.campaign.clock import Clock
from bot.logbook import store as logbook
from bot.logbook.model import MAX_ENTRIES, Entry, Happening
from bot.party import store as parties
from bot.party.place import InRegion
from bot.plain import counted, escape, one_line, shorten
from bot.play.core import ids
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.controls import button, with_room
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.ship_costs import keep_ship
from bot.reply import Reply, dotted, lines, small
from bot.ship import store as ships
from bot.ship.model import Posting
from bot.ship.text import postings_told, standing
from bot.tallies import store as tallies
from bot.tallies.text import crossed, on_card
from bot.wilderness.model import Region

_MOST_DUE = 8  # notes, on one card
_LONGEST = 200  # characters of each


class Cause(Enum):
    NEXT_DAY = auto()  # a day that is played, so its tables are rolled
    ADVANCE = auto()  # days that are skipped
    JUMP = auto()


@dataclass(frozen=True)
class News:
    """What days brought: for the table, and for the GM alone."""

    public: str = ""
    secret: str = ""
    tables: AttachedTables | None = None
    postings: tuple[Posting, ...] = ()  # in the ship's books

    def __add__(self, later: "News") -> "News":
        public, secret = lines(self.public, later.public), lines(self.secret, later.secret)
        return News(public, secret, later.tables, self.postings + later.postings)

    async def for_the_table(self, seat: Seat) -> str:
        books = await ships.books(seat.scope) if self.postings else None
        return lines(postings_told(self.postings, books) if books else "", self.public)

    async def on(self, seat: Seat, card: Reply) -> Reply:
        """Put the news on a card. A card with news is a new message, as the next tap would rewrite it unseen."""
        aside = Reply(self.secret, private=True) if self.secret else None
        told = await self.for_the_table(seat)
        return replace(
            card.with_text(told),
            in_place=card.in_place and not told,
            aside=self.tables.for_the_gm(self.secret) if self.tables else aside,
        )


async def _tallied(seat: EditSeat, before: Clock, days: int) -> list[Happening]:
    """Change the daily tallies, and write in the logbook those that ran out or filled."""
    ends = await tallies.pass_days(seat.scope, days, before.on(before.day + days))
    happenings = [Happening(before.date + end.after, crossed(end), bool(end.tally.secret)) for end in ends]
    await logbook.record_all(seat.scope, happenings)
    return happenings


def _told(happenings: list[Happening], notes: list[Entry], calendar: Calendar) -> str:
    ends = " ".join(f"**{escape(each.text)}** on {calendar.written(each.date)}." for each in happenings)
    due = [
        f"**Due {calendar.written(note.due or 0)}:** {escape(shorten(one_line(note.seems or note.text), _LONGEST))}"
        for note in notes[:_MOST_DUE]
    ]
    more = len(notes) - len(due)
    return lines(ends, *due, small(f"{more} more came due, and are in `/logbook`") if more else "")


async def pass_days(seat: EditSeat, days: int, cause: Cause, *, watching: Region | None = None) -> News:
    """Pass days for the party, and give what they brought.

    A party that isn't on the ground spends them in the region that the GM is `watching`, if there is one.
    """
    party, before = await seat.party(), await seat.today()
    await parties.add_days(seat.scope, party, days)
    happenings = await _tallied(seat, before, days)
    postings = await keep_ship(seat, before, days, in_port=cause is not Cause.JUMP)
    notes = await logbook.due(seat.scope, before.day, before.day + days, MAX_ENTRIES)
    public, secret = (
        _told(
            [each for each in happenings if each.secret != shown],
            [note for note in notes if note.public == shown],
            before.calendar,
        )
        for shown in (True, False)
    )
    if cause is not Cause.NEXT_DAY:
        return News(public, secret, postings=postings)
    tables = AttachedTables(seat)
    await tables.roll("new-day", InRegion(watching) if watching and not party.ground else party.place)
    return News(public, secret, tables, postings)


async def tallies_and_due(seat: Seat) -> str:
    """Write the lines of a party's card that have its ship, its first tallies, and the next public note that is due."""
    today, books = await seat.today(), await ships.books(seat.scope)
    others = await ships.other_tallies(seat.scope, books)
    told = [dotted(str(books.ship), standing(books, today)) if books else "", on_card(others)]
    for note in await logbook.due(seat.players.scope, today.day, MAX_DAYS, 1):
        assert note.due is not None
        when = f"**Due in {counted(note.due - today.date, 'day')}**, on {today.calendar.written(note.due)}"
        told.append(f"{when}: {escape(shorten(one_line(note.text), 80))}")
    return lines(*told)


async def log_days(seat: EditSeat, days: int) -> None:
    """Name an edit that did nothing but pass days."""
    party = await seat.party()
    whose = f" for {party}" if party.one_of_several else ""
    seat.log(f"Passed {counted(days, 'day')}{whose}, to {await seat.today()}")


async def with_catch_up(seat: Seat, card: Reply) -> Reply:
    """Have a card say so if its party is behind the campaign's date, with *Catch up*."""
    if not (seat.campaign and seat.campaign.several_parties and (today := await seat.today()).behind):
        return card
    behind = small(f"{counted(today.behind, 'day')} behind the campaign's date, {today.of_the_campaign}")
    return with_room(card.with_text(after=behind), button("Catch up", ids.CatchUp(today.day)))
