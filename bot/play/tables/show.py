"""/table show, list and export. All answer privately."""

from bot.errors import UserError
from bot.plain import counted, escape, file_name, fold, listed
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.table_rolls import TableRoll, roll_button, upkeep_buttons
from bot.reply import Button, Caller, File, Reply, dotted, lines, small
from bot.tables import attachments, store, writer
from bot.tables.attachments import Attachment
from bot.tables.built_in import BUILT_IN
from bot.tables.model import Table
from bot.tables.pages import Stored
from bot.workers import WorkerPool

_ROOM = 1600  # for the rows, in a message of 2,000 characters


def pool_for(services: Services, *tables: Stored) -> WorkerPool:
    """The workers for a job on these tables, by how large they are."""
    return services.workers.for_hexes(sum(len(each.pages) for each in tables) * 5)


def facts(table: Table, size: int) -> str:
    """Describe a table in brief, such as "2d6, 11 rows, public"."""
    flags = [flag for flag, is_set in (("public", table.public and table.id), ("deck", table.deck)) if is_set]
    return ", ".join([table.dice.name, counted(size, "row"), *flags])


def first_roll_button(table: Table) -> Button:
    return roll_button("Draw" if table.deck else "Roll", table, TableRoll())


def attached_text(attached: Attachment) -> str:
    where = f"in {escape(attached.where)}" if attached.where else "everywhere"
    return f"on `{attached.event}` {where}, {attached.chance}"


async def _attached(seat: Seat) -> dict[str, list[str]]:
    """How each table is attached, by its folded name. That is the GM's to know."""
    found: dict[str, list[str]] = {}
    for each in await attachments.attachments(seat.scope) if seat.secrets else ():
        found.setdefault(fold(each.name), []).append(attached_text(each))
    return found


async def show_table(services: Services, caller: Caller, typed: str) -> Reply:
    seat = await services.seat(caller)
    table = await lookup.table(seat, typed)
    stored = await store.stored(seat.scope, table)
    rows, whole = await pool_for(services, stored).run(
        caller.tenant, writer.listing, stored, seat.secrets, _ROOM
    )
    size = await store.row_count(seat.scope, table)
    text = lines(
        f"## {table}",
        *rows,
        "… The file has every row." if whole else "",
        small(facts(table, size), *(await _attached(seat)).get(table.key, []), table.credit or seat.where),
    )
    buttons = [first_roll_button(table)] if seat.is_gm or not table.deck else []
    if seat.is_gm and table.id:
        buttons.append(button("Edit", ids.EditTable(table.id)))
    file = File(file_name(table.name, "txt"), whole) if whole else None
    return Reply(text, (*buttons, *upkeep_buttons(seat, table)), file=file, private=True)


async def list_tables(services: Services, caller: Caller) -> Reply:
    seat = await services.seat(caller)
    own, attached = await store.tables(seat.scope), await _attached(seat)
    sizes = await store.sizes(seat.scope, [table.id for table in own])
    rows = [
        dotted(f"**{table}**", facts(table, sizes[table.id].rows), *attached.get(table.key, []))
        for table in own
        if table.id in sizes
    ]
    if not rows and (seat.is_gm or seat.may_start):
        rows = ["No tables of your own yet. Paste one with `/table set`, or bring a file to `/table import`."]
    copied = {table.key for table in own}
    built_in = [
        f"{each.table} ({'; '.join(attached[key])})" if key in attached else str(each.table)
        for key, each in BUILT_IN.items()
        if key not in copied and (key in attached or not each.part_of)
    ]
    return Reply(
        lines(*rows, f"**Built in:** {listed(built_in)}" if built_in else "", small(seat.where)), private=True
    )


async def export(services: Services, caller: Caller, typed: str | None) -> Reply:
    seat = await services.seat(caller)
    tables = [await lookup.table(seat, typed)] if typed else await store.tables(seat.scope)
    if not tables:
        raise UserError("There are no tables here but the built-in ones. Name one of those with `table`.")
    stored = [await store.stored(seat.scope, table) for table in tables]
    data = await pool_for(services, *stored).run(caller.tenant, writer.as_csv, stored)
    what = f"**{tables[0]}**" if len(tables) == 1 else counted(len(tables), "table")
    caution = (
        "" if all(table.public for table in tables) else " It holds secrets, so keep it from your players."
    )
    text = lines(f"{what}, for a spreadsheet or for `/table import`.{caution}", small(tables[0].credit))
    name = file_name(tables[0].name if len(tables) == 1 else "tables", "csv")
    return Reply(text, file=File(name, data), private=True)
