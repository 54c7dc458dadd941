"""/note, and changing an entry. None of this is an edit, so undo never touches a note."""

from bot.campaign.clock import Clock
from bot.errors import UserError
from bot.logbook import store
from bot.logbook.due import due_day
from bot.logbook.model import MAX_NOTE, About, Entry
from bot.logbook.text import due_on, marks
from bot.party.place import AtSystem, about
from bot.plain import MAX_TEXT, clean_text, escape, fold
from bot.play.core import forms, ids, lookup, places
from bot.play.core.answers import Answers
from bot.play.core.controls import button, form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.core.views import ask
from bot.reply import Caller, Checkbox, Field, Form, Reply, TextField, lines, small

DUE_LABEL = "When is it due? A date, +30, or nothing"

router = Router()


def cleaned(typed: str, limit: int = MAX_NOTE) -> str:
    text = clean_text(typed, limit)
    if not text:
        raise UserError("A note can't be empty. Type something, or use *Delete*.")
    return text


async def about_here(seat: Seat) -> About:
    """The place that a note is about where none is named. It is the party's, unless that is an unexplored system."""
    party = await seat.party()
    return About() if party.system and party.system.is_blank and not party.ground else about(party.place)


async def _about(seat: Seat, typed: str | None) -> About:
    if typed is None:
        return await about_here(seat)
    if found := await places.read(seat, typed, places.TO_WRITE_ABOUT):
        return about(AtSystem(lookup.explored(found.system)) if isinstance(found, AtSystem) else found)
    if fold(typed) in ("-", "none", "nowhere"):
        return About()
    raise await lookup.no_place(seat, typed)


async def note(
    services: Services, caller: Caller, typed: str, typed_about: str | None, on: str | None, *, secret: bool
) -> Reply:
    text, reading = cleaned(typed), await services.seat(caller)
    if not reading.may_start:
        reading.require_campaign()
    await _about(reading, typed_about)  # near misses are slow to find, so that is done before the lock
    async with services.write(caller) as seat:
        seat = await seat.start_campaign() if seat.may_start else seat
        async with seat.within_budget("notes"):
            subject = await _about(seat, typed_about)
            note_id = await store.add_note(
                seat.scope,
                caller,
                subject,
                text,
                secret=secret,
                due=due_day(await seat.today(), on) if on else None,
            )
        entry = await store.get(seat.scope, note_id, caller.user_id)
        reply = await entry_card(seat, entry, private=secret or subject.hidden)
    later = (
        "The players will read it once they know the place. To keep it from them, *Edit* it and tick Secret"
    )
    return reply.with_text(seat.notice, small(later) if subject.hidden and not secret else "")


def _may_change(seat: Seat, entry: Entry) -> bool:
    return seat.is_gm or entry.user_id == seat.caller.user_id


async def entry_card(seat: Seat, entry: Entry, *, private: bool = True) -> Reply:
    """Show a whole entry. A private card has buttons, for whoever may change the entry."""
    calendar = (await seat.today()).calendar
    text = lines(
        escape(entry.text),
        f"Players read: {escape(entry.seems)}" if entry.seems else "",
        small(
            "Logbook",
            calendar.written(entry.date),
            escape(entry.place),
            marks(entry),
            due_on(entry, calendar),
        ),
    )
    buttons = []
    if private and _may_change(seat, entry):
        buttons = [
            button("Edit", ids.EditEntry(entry.id)),
            button("Delete", ids.DeleteEntry(entry.id, sure=False)),
        ]
        if entry.secret or entry.seems:
            buttons.insert(1, button("Reveal", ids.RevealEntry(entry.id)))
    return Reply(text, tuple(buttons), private=private)


async def _own_entry(seat: Seat, entry_id: int) -> Entry:
    entry = await store.get(seat.scope, entry_id, seat.caller.user_id)
    if not _may_change(seat, entry):
        raise UserError("Only whoever wrote that, or a GM, can change it. Add a `/note` of your own.")
    return entry


def _longest_text(entry: Entry) -> int:
    return MAX_NOTE if entry.writer else MAX_TEXT


def _form(entry: Entry, today: Clock, *, with_truth: bool) -> Form:
    fields: list[Field] = [TextField("text", "Text", entry.seems or entry.text, _longest_text(entry))]
    if with_truth:
        fields.append(
            TextField("truth", "The truth, for the GM", entry.text if entry.seems else "", MAX_TEXT)
        )
    if entry.writer:
        due = "" if entry.due is None else today.calendar.written(entry.due)
        fields.append(TextField("due", DUE_LABEL, due))
    return form(
        "Edit the entry", ids.EntryText(entry.id), *fields, Checkbox("secret", "Secret", bool(entry.secret))
    )


@router.click(ids.EditEntry)
async def open_form(services: Services, caller: Caller, click: ids.EditEntry) -> Reply:
    seat = await services.seat(caller)
    entry = await _own_entry(seat, click.entry_id)
    return await forms.open_form(seat, _form(entry, await seat.today(), with_truth=bool(entry.seems)))


@router.submit(ids.EntryText)
async def edit(services: Services, caller: Caller, sent: ids.EntryText, answers: Answers) -> Reply:
    async with services.write(caller) as seat, seat.within_budget("notes"):
        entry = await _own_entry(seat, sent.entry_id)
        # The form may have a truth that was revealed while it was open.
        with_truth = bool(entry.seems) or (seat.is_gm and bool(answers.text("truth")))
        today = await seat.today()
        now = _form(entry, today, with_truth=with_truth)
        answers, news = up_to_date(answers, now)
        if entry.writer and answers.has("due") and (due := answers.text("due").strip()) != now.values["due"]:
            await store.set_due(seat.scope, entry.id, due_day(today, due) if due else None)
        text = cleaned(answers.text("text"), _longest_text(entry))
        truth = clean_text(answers.text("truth")) if with_truth else ""
        await store.rewrite(seat.scope, entry.id, text, truth, secret=answers.ticked("secret"))
        return (await entry_card(seat, await _own_entry(seat, entry.id))).with_text(news).replacing()


@router.click(ids.RevealEntry)
async def reveal(services: Services, caller: Caller, click: ids.RevealEntry) -> Reply:
    async with services.write(caller) as seat:
        entry = await _own_entry(seat, click.entry_id)
        if seat.is_gm and not entry.secret:  # a secret entry with a truth behind it takes two taps
            await store.reveal(seat.scope, entry.id)
        else:
            await store.make_public(seat.scope, entry.id)
        entry = await _own_entry(seat, click.entry_id)
        when = "once its place is no longer hidden" if entry.place_hidden else "in `/logbook`"
        card = await entry_card(seat, entry)
        return card.with_text(f"**Revealed.** The players can read it {when}.").replacing()


@router.click(ids.DeleteEntry)
async def delete(services: Services, caller: Caller, click: ids.DeleteEntry) -> Reply:
    async with services.write(caller) as seat:
        entry = await _own_entry(seat, click.entry_id)
        if not click.sure:
            question = lines("Delete this entry? That can't be undone.", escape(entry.text))
            return ask(question, "Delete", ids.DeleteEntry(entry.id, sure=True)).replacing()
        await store.delete(seat.scope, entry.id)
    return Reply("Deleted the entry.", private=True, in_place=True)
