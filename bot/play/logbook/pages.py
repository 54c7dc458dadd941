"""/logbook: its pages, and its export."""

from dataclasses import replace

from bot.calendars.model import Calendar
from bot.errors import GONE, UserError
from bot.logbook import searching, store, text
from bot.logbook.model import MAX_ENTRIES, MAX_SEARCH, About, Entry, Search
from bot.party.place import about
from bot.plain import escape, file_name, one_line, quote, shorten
from bot.play.core import ids, lookup, places
from bot.play.core.controls import button, menu
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import gm_view, post_button, render, show
from bot.play.core.wire import UNKNOWN, View
from bot.play.logbook.notes import entry_card
from bot.reply import Button, Caller, File, MenuOption, Reply, dotted, heading, lines, small
from bot.storage.payload import Payload

_PAGE = 10  # entries
_ROOM = 1200  # for the entries' own text, in a message of 2,000 characters
_QUICK_TO_SEARCH = 200  # entries; a longer logbook is searched in a worker
_GM_NOTES = 4  # systems, under a search
_WRITTEN_SINCE = 500  # entries, after which a page's menu no longer finds its own

router = Router()


class KeptLogSearch(Payload, kind="log search"):
    about: str  # as it was typed, so that each reader finds only a place that they know
    words: str


async def logbook(
    services: Services, caller: Caller, typed_about: str | None, words: str | None, *, secret: bool
) -> Reply:
    seat, search_id, hidden = await services.seat(caller), "", False
    seat.require_campaign()
    if typed_about or words:
        kept = KeptLogSearch(one_line(typed_about or "")[:200], one_line(words or "")[:MAX_SEARCH])
        await _search(seat, kept)  # to refuse an unknown place before anything is kept
        hidden = seat.is_gm and bool(typed_about) and not await _place(seat.players, kept.about)
        secret |= seat.is_gm and bool(words)  # what a GM searches for may itself be a secret
        private = secret or hidden
        search_id = (await seat.keep(kept, secret=private, gm_only=seat.is_gm and private)).id
    view = ids.LogbookPage(search_id, 0, own=False)
    if secret and not hidden:  # with all that the reader may know, which for a GM is everything
        return (await render(seat, replace(view, own=True))).with_buttons(post_button(view))
    return await show(seat, view, hidden=hidden)


async def _place(seat: Seat, typed: str) -> About | None:
    """Find the place that a search of the logbook names.

    A place that is gone can still be named, if the reader knows an entry about it.
    """
    if found := await places.read(seat, typed, places.TO_WRITE_ABOUT):
        return about(found)
    entries = await store.newest(seat.scope, Search(About(place=typed)), 1, reader_id=seat.caller.user_id)
    return About(place=entries[0].place) if entries else None


async def _search(seat: Seat, kept: KeptLogSearch) -> Search:
    subject = await _place(seat, kept.about) if kept.about else None
    if kept.about and subject is None:
        raise await lookup.no_place(seat, kept.about)
    return Search(subject, kept.words)


async def _read(seat: Seat, view: ids.LogbookPage, limit: int, skip: int = 0) -> tuple[Search, list[Entry]]:
    campaign, search = seat.require_campaign(), Search()
    if view.search_id:
        result = await seat.result(KeptLogSearch, view.search_id)
        if result.secret and result.gm_only:
            seat.require_say(result)
        search = await _search(seat, result.data)
    reader_id = seat.caller.user_id if view.own else None
    if search.words and (size := await store.size(seat.scope)) > _QUICK_TO_SEARCH:
        return search, await seat.services.workers.for_hexes(size // 5).run(
            seat.caller.tenant,
            searching.newest,
            seat.services.db.path,
            campaign.id,
            search,
            limit,
            secrets=seat.scope.secrets,
            skip=skip,
            reader_id=reader_id,
        )
    async with seat.apart(needed=bool(search.words) or limit > _PAGE + 1) as reading:
        return search, await store.newest(reading.scope, search, limit, skip=skip, reader_id=reader_id)


def _page_offset(page: int) -> int:
    return min(max(page, 0), MAX_ENTRIES) * _PAGE


def _entry_length_limit(entries: list[Entry]) -> int:
    """The most characters of an entry that a page shows. Short entries leave their room to long ones."""
    lengths, room = sorted(len(entry.text) for entry in entries), _ROOM
    for done, length in enumerate(lengths):
        if length * (len(lengths) - done) > room:
            return room // (len(lengths) - done)
        room -= length
    return _ROOM


async def _gm_notes(seat: Seat, search: Search) -> str:
    """List the systems whose GM notes have a search's words."""
    only = (search.about.system_id or 0) if search.about else None
    found = await seat.starmap.noted(search.words, only, _GM_NOTES + 1)
    rows = [
        f"- **{system}:** {escape(shorten(one_line(system.gm_notes), 100))}" for system in found[:_GM_NOTES]
    ]
    more = small("More match. Give more words" if found[_GM_NOTES:] else "")
    return lines("### GM notes", *rows, more) if rows else ""


def _page_buttons(view: ids.LogbookPage, *, gm: bool, has_older: bool) -> list[Button]:
    pages = {"Newer": view.page - 1} if view.page > 0 else {}
    if has_older:
        pages["Older"] = view.page + 1
    return [button(label, ids.TurnPage(gm, replace(view, page=page))) for label, page in pages.items()]


def _options(entries: list[Entry], calendar: Calendar) -> list[MenuOption]:
    """An option for each entry. Those that read alike share one, as no two may have the same value."""
    return [
        MenuOption(
            shorten(one_line(entry.text), 45),
            digest,
            shorten(dotted(calendar.written(entry.date), entry.place), 50),
        )
        for digest, entry in {entry.digest: entry for entry in entries}.items()
    ]


@router.view(ids.LogbookPage)
async def page_view(seat: Seat, view: ids.LogbookPage) -> Reply:
    search, found = await _read(seat, view, _PAGE + 1, _page_offset(view.page))
    entries = found[:_PAGE]
    calendar = (await seat.today()).calendar
    gm, dates = seat.secrets, [entry.date for entry in entries]
    title = f"Logbook: {escape(search.about.place)}" if search.about else "Logbook"
    empty = (
        "No entry matches."
        if view.search_id or view.page
        else "Nothing is written yet. Anyone can add a `/note`."
    )
    # A GM's *Post* of a search keeps its words back.
    words = f"With {quote(search.words)}" if search.words and (gm or view.own or not seat.is_gm) else ""
    gm_notes = await _gm_notes(seat, search) if gm and search.words and not view.page else ""
    body = lines(
        heading(title, gm_view=gm),
        *(text.by_date(entries, calendar, _entry_length_limit(entries)) or ["" if gm_notes else empty]),
        gm_notes,
        small(
            words,
            "In the order that they were written" if dates != sorted(dates, reverse=True) else "",
            f"Page {view.page + 1}" if view.page else "",
            seat.where,
        ),
    )
    buttons = _page_buttons(view, gm=gm, has_older=len(found) > _PAGE)
    if not entries:
        return Reply(body, (*buttons, *gm_view(seat, view)), private=view.own)
    if not view.search_id:
        buttons.append(button("Recap", ids.ShowRecap()))
    buttons += [button("Export", ids.ExportLogbook(gm, view)), *gm_view(seat, view)]
    choose = menu("Open an entry", ids.OpenEntry(gm, view), _options(entries, calendar))
    return Reply(body, tuple(buttons), menus=(choose,), private=view.own)


async def _reader(
    services: Services, caller: Caller, view: View, *, gm: bool
) -> tuple[Seat, ids.LogbookPage]:
    """The seat and the page for someone who tapped a logbook's control.

    What follows a tap is private, so it can have the reader's own secret notes.
    """
    if not isinstance(view, ids.LogbookPage):
        raise UserError(UNKNOWN)
    seat = await services.seat(caller)
    return seat.gms if gm else seat.players, replace(view, own=True)


@router.click(ids.TurnPage, heavy=True)
async def turn_page(services: Services, caller: Caller, click: ids.TurnPage) -> Reply:
    """Show another page of the logbook. From a public page, this opens the reader's own copy."""
    seat, view = await _reader(services, caller, click.view, gm=click.gm)
    reply = await render(seat, view)
    return (reply if click.gm else reply.with_buttons(post_button(replace(view, own=False)))).replacing()


@router.choose(ids.OpenEntry, heavy=True)
async def open_entry(services: Services, caller: Caller, choice: ids.OpenEntry, digest: str) -> Reply:
    seat, view = await _reader(services, caller, choice.view, gm=choice.gm)
    skip = _page_offset(view.page - 2)
    _, entries = await _read(seat, view, _WRITTEN_SINCE, skip)
    for entry in entries:
        if entry.digest == digest:
            whole = await services.seat(caller)  # a GM gets the truth, from any page
            return await entry_card(whole, await store.get(whole.scope, entry.id, caller.user_id))
    raise UserError(GONE.format("entry"))


@router.click(ids.ExportLogbook, heavy=True)
async def export(services: Services, caller: Caller, click: ids.ExportLogbook) -> Reply:
    seat, view = await _reader(services, caller, click.view, gm=click.gm)
    _, entries = await _read(seat, view, 2 * MAX_ENTRIES)
    campaign = seat.require_campaign()
    calendar = (await seat.today()).calendar
    title = f"{campaign}: logbook (GM view)" if click.gm else f"{campaign}: logbook"
    data = await services.workers.for_hexes(len(entries) // 5).run(
        caller.tenant, text.as_markdown, title, entries, calendar
    )
    caution = " It has secrets, so mind who gets it." if any(entry.has_secrets for entry in entries) else ""
    file = File(file_name(f"{campaign.name} logbook", "md"), data)
    return Reply(f"The logbook as Markdown, the oldest first.{caution}", file=file, private=True)
