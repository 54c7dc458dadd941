"""/table set and delete, the form to paste into, and *Copy*."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.market import store as markets
from bot.market.goods import UnreadableGoodsError
from bot.plain import MAX_NAME, MAX_TEXT, escape, fold, listed, quote, shorten
from bot.play.core import forms, ids, lookup
from bot.play.core.answers import Answers
from bot.play.core.controls import button, form
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.stale_forms import up_to_date
from bot.play.tables.show import facts, first_roll_button, pool_for
from bot.reply import Caller, Checkbox, Form, Reply, TextField, small
from bot.tables import attachments, jobs, store, trade_goods, writer
from bot.tables.built_in import BUILT_IN
from bot.tables.dice import flat, table_dice
from bot.tables.model import Table, span, table_name
from bot.tables.pages import Ready, Stored, ready

_TOO_LONG = "(too many rows for a form)"
_LONGEST_DICE = 40

router = Router()


@dataclass(frozen=True)
class Changes:
    """What a GM typed to change in a table. None leaves a field as it is."""

    entries: str | None = None
    dice: str | None = None  # with none, they are told from the rows
    public: bool | None = None
    deck: bool | None = None
    pasted: bool = False

    def flagged(self, table: Table) -> Table:
        public = table.public if self.public is None else self.public
        return replace(table, public=public, deck=table.deck if self.deck is None else self.deck)


def as_read(saved: Ready) -> list[str]:
    """The first row and any notes, so that the GM sees how the table was read."""
    first = escape(writer.row_text(saved.table, [shorten(cell, 60) for cell in saved.first.cells]))
    return [
        small(f"First row: `{span(saved.first.low, saved.first.high)}` {first}"),
        *(f"- {note}" for note in saved.notes),
    ]


async def goods_warning(seat: Seat, saved: Sequence[Table]) -> str:
    """Warn now if the table of trade goods is among these and can't be read, or the next port would be the first to say."""
    try:
        if any(table.key == fold(trade_goods.NAME) for table in saved):
            await markets.goods_table(seat.scope)
    except UnreadableGoodsError as error:
        return f"⚠️ {error}"
    return ""


def _blank(name: str) -> Table:
    return Table(name, flat(1, 1))


async def set_table(services: Services, caller: Caller, typed: str, changes: Changes) -> Reply:
    seat, name = await services.seat_to_save(caller), table_name(typed)
    found = await store.find(seat.scope, name)
    old = await store.stored(seat.scope, found) if found else None
    table = found or _blank(name)
    if not table.id:
        table = table.as_own_copy()
    if changes == Changes() or (changes.entries is None and found is None):
        return await _open_form(seat, changes.flagged(table), old, changes.dice)
    return await _save(services, caller, table, old, changes)


def _form(table: Table, entries: str = "", dice: str = "") -> Form:
    return form(
        f"Edit {table.name}" if table.id else "Paste a table",
        ids.TableForm(table.id),
        TextField("name", "Name", table.name, MAX_NAME),
        TextField("entries", "Rows, a line each, with or without numbers", entries, MAX_TEXT),
        TextField("dice", "Dice, unless the rows tell them", dice, _LONGEST_DICE),
        Checkbox("public", "Players can see it and roll on it", table.public),
        Checkbox("deck", "Deck: a drawn row stays out until a shuffle", table.deck),
    )


def _lines(old: Stored) -> str | None:
    """A table's rows as the lines of a form, or None where they are too long for one."""
    if sum(len(entries) for entries, _ in old.pages) > 3 * MAX_TEXT:  # too many even to unpack
        return None
    text = writer.form_lines(old.table, old.rows())
    length = len(text.encode("utf-16-le")) // 2  # as Discord counts it
    return text if length <= MAX_TEXT else None


async def _open_form(seat: Seat, table: Table, old: Stored | None, dice: str | None = None) -> Reply:
    if old is None:
        return await forms.open_form(seat, _form(table, "", shorten(dice or "", _LONGEST_DICE)))
    if (entries := _lines(old)) is None:
        raise UserError(
            f"**{table}** is too long for a form. Get it with `/table export`, change it, and use `/table import`."
        )
    return await forms.open_form(seat, _form(table, entries, _dice_field(old)))


def _dice_field(old: Stored) -> str:
    """The text for a form's field of dice.

    One die that just fits the rows is left out, so that adding a row makes it larger.
    """
    dice, rows = old.table.dice, old.rows()
    is_one_die = len(dice.sides) == 1 and dice.lowest == 1
    just_fits = rows[0].low == 1 and max(row.high for row in rows) == dice.totals[-1]
    return "" if is_one_die and just_fits else dice.name


@router.click(ids.EditTable)
async def open_form(services: Services, caller: Caller, click: ids.EditTable) -> Reply:
    seat = (await services.seat(caller)).gms
    table = await store.get(seat.scope, click.table_id)
    return await _open_form(seat, table, await store.stored(seat.scope, table))


@router.submit(ids.TableForm, heavy=True)
async def submit_form(services: Services, caller: Caller, sent: ids.TableForm, answers: Answers) -> Reply:
    seat = await services.seat_to_save(caller)
    if not sent.table_id:
        return await _save(services, caller, _blank(table_name(answers.text("name"))), None, _pasted(answers))
    old = await store.stored(seat.scope, await store.get(seat.scope, sent.table_id))
    entries = _lines(old)
    dice = _dice_field(old) if entries else ""
    answers, news = up_to_date(answers, _form(old.table, entries or _TOO_LONG, dice))
    changes = _pasted(answers)
    if answers.text("entries").split() == (entries or _TOO_LONG).split():  # then a deck isn't shuffled
        changes = replace(changes, entries=None, dice=None if changes.dice == dice else changes.dice)
    table = replace(old.table, name=table_name(answers.text("name")))
    return (await _save(services, caller, table, old, changes)).with_text(after=news)


def _pasted(answers: Answers) -> Changes:
    entries, dice = answers.text("entries")[:MAX_TEXT], answers.text("dice").strip()
    return Changes(entries, dice, answers.ticked("public"), answers.ticked("deck"), pasted=True)


async def _new_rows(
    services: Services, caller: Caller, table: Table, old: Stored | None, changes: Changes
) -> Ready | None:
    """Have a worker make the rows that are to be saved. Gives None where those that are saved stay."""
    dice = table_dice(changes.dice) if changes.dice else None
    pool = pool_for(services, old) if old else pool_for(services)
    saved: Ready | None = None
    if changes.entries is not None:
        keeping = old if changes.dice is None and table.id else None
        saved = await pool.run(
            caller.tenant, jobs.from_text, table, changes.entries, dice, keeping, changes.pasted
        )
    elif old and (changes.dice is not None or not table.id):
        dice = table.dice if changes.dice is None else dice
        saved = await pool.run(caller.tenant, jobs.with_dice, old, table, dice)
    return saved


async def _check_name(seat: Seat, table: Table) -> None:
    other = await store.find(seat.scope, table.name)
    if other and other.id not in (0, table.id):
        raise UserError(f"There is already a table called {quote(table.name)}. Choose another name.")


async def _read_again(seat: Seat, old: Stored, changes: Changes) -> Table:
    """Read the table again under the write lock, and refuse if saving would undo a change made since it was first read."""
    now = await store.stored(seat.scope, await store.get(seat.scope, old.table.id))
    if not now.has_same_rows(old) or (changes.pasted and now.table != old.table):
        raise UserError(f"**{now.table}** was changed just now, so nothing was saved. Send yours again.")
    return now.table


async def _save(
    services: Services, caller: Caller, table: Table, old: Stored | None, changes: Changes
) -> Reply:
    saved = await _new_rows(services, caller, table, old, changes)
    async with services.edit(caller, starts=True) as seat:
        await _check_name(seat, table)
        now = await _read_again(seat, old, changes) if old and table.id else table
        table = changes.flagged(replace(now, name=table.name))
        await attachments.follow_rename(seat.scope, now, table)
        callers = await store.callers(seat.scope, now) if now.id and now.key != table.key else []
        if saved:
            table = replace(table, dice=saved.table.dice, headings=saved.table.headings)
            (table,) = await store.save(seat.scope, [replace(saved, table=table)])
        else:
            await store.change(seat.scope, table)
        size = await store.row_count(seat.scope, table)
        done = seat.log(f"Saved the table **{table}**: {facts(table, size)}")
        unreadable = await goods_warning(seat, [table])
    calling = listed([f"**{each}**" for each in callers])
    broken = f"⚠️ {calling} may still call it by its old name." if callers else ""
    return done.reply(
        broken, unreadable, *(as_read(saved) if saved else []), showing=_next_steps(done.seat, table)
    )


def _next_steps(seat: Seat, table: Table) -> Reply:
    return Reply(small(seat.where), (first_roll_button(table), button("Edit", ids.EditTable(table.id))))


@router.click(ids.CopyTable)
async def copy(services: Services, caller: Caller, click: ids.CopyTable) -> Reply:
    async with services.edit(caller, starts=True) as seat:
        table = await lookup.table(seat, click.built_in)
        if table.id:
            raise UserError(f"This campaign already has its own **{table}**. `/table set` opens it.")
        (own,) = await store.save(seat.scope, [ready(table.as_own_copy(), BUILT_IN[table.key].rows)])
        done = seat.log(f"Copied the table **{own}**")
    note = "Yours now comes first. It is secret, so players still get the built-in one, unless you make it `public`."
    if own.name == trade_goods.NAME:
        note = "Every port now trades in yours. *Edit* changes its goods."
    return done.reply(note, showing=_next_steps(done.seat, own))


async def delete(services: Services, caller: Caller, typed: str) -> Reply:
    """Delete one of the campaign's tables. This asks nothing first, as it can be undone."""
    async with services.edit(caller) as seat:
        table = await lookup.table(seat, typed)
        if not table.id:
            raise UserError(
                f"**{table}** is built in, and can't be deleted. `/table attach` with `remove` stops its rolls."
            )
        await store.delete(seat.scope, table)
        has_built_in = table.key in BUILT_IN
        if not has_built_in:
            await attachments.detach_everywhere(seat.scope, table)
        done = seat.log(f"Deleted the table **{table}**")
        return done.reply("The built-in one takes its place again." if has_built_in else "")
