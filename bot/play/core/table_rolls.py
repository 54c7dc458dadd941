"""A roll on a table, as `/table roll` and a game's own `/encounter` answer it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError, check_range
from bot.party.place import InHex
from bot.plain import counted, escape
from bot.play.core import ids
from bot.play.core.attached_tables import MOST_TOLD
from bot.play.core.controls import button
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.sites import tables_at
from bot.play.core.table_results import KeptTableRoll, roller_for
from bot.play.core.views import post_button, render, show
from bot.reply import Button, Caller, Reply, lines, small
from bot.tables import store
from bot.tables.model import MAX_NUMBER, Table
from bot.tables.rolling import MAX_TIMES, EmptyDeckError, Rolled, Roller


@dataclass(frozen=True)
class TableRoll:
    modifier: int = 0
    times: int = 1
    seed: str | None = None
    rolls: str | None = None
    terrain: str = ""


def roll_button(label: str, table: Table, asked: TableRoll) -> Button:
    return button(label, ids.RollTable(table.id, "" if table.id else table.name, asked.modifier, asked.times))


def upkeep_buttons(seat: Seat, table: Table) -> list[Button]:
    """The buttons for what a GM can do with a table that they are looking at: *Shuffle* or *Copy*."""
    if table.deck and seat.is_gm:
        return [button("Shuffle", ids.Shuffle(table.id))]
    if not table.id and (seat.is_gm or seat.may_start):
        return [button("Copy", ids.CopyTable(table.name))]
    return []


async def _throw(
    seat: Seat, tables: Sequence[Table], asked: TableRoll
) -> tuple[list[list[Rolled]], Roller, store.Shelf]:
    shelf = store.Shelf(seat.scope)
    roller = roller_for(seat, shelf, DiceSource(asked.seed, asked.rolls), may_draw=seat.is_gm)
    roller.terrain = asked.terrain
    results = [[await roller.roll(table, asked.modifier) for _ in range(asked.times)] for table in tables]
    roller.dice.finish()
    return results, roller, shelf


async def _working(seat: Seat, table: Table, results: list[Rolled], dice: DiceSource) -> str:
    left = ""
    if table.deck:
        size, drawn = (await store.sizes(seat.scope, [table.id]))[table.id]
        left = f"{counted(size - drawn, 'row')} left"
    throws = [each.throw for each in results]
    if len(throws) > 2 and len(set(throws)) == 1:
        throws = [f"{throws[0]}, {len(throws)} times"]
    return small(escape(table.name), "; ".join(throws), left, dice.origin, table.credit)


def _told(results: list[Rolled]) -> tuple[str, str]:
    """The results as the players read them, and what their GM's columns add."""
    if len(results) == 1:
        return escape(results[0].text), escape(results[0].for_the_gm)
    secrets = (
        f"({number}) {escape(each.for_the_gm)}" for number, each in enumerate(results, 1) if each.for_the_gm
    )
    return lines(*(f"- {escape(each.text)}" for each in results)), "\n> ".join(secrets)


async def roll_table(
    services: Services, caller: Caller, table: Table, asked: TableRoll, *, secret: bool
) -> Reply:
    check_range("`times`", asked.times, 1, MAX_TIMES)
    check_range("`modifier`", asked.modifier, -MAX_NUMBER, MAX_NUMBER)
    seat = await services.seat(caller)
    if table.deck and not seat.is_gm:
        raise UserError(f"**{table}** is a deck, and only a GM draws from it. Ask one.")
    return await _roll(seat, [table], asked, roll_button("Roll again", table, asked), secret=secret)


async def roll_for_the_ground(seat: Seat, place: InHex, dice: DiceSource, *, secret: bool) -> Reply | None:
    """Roll the tables that a step into a hex would, whatever their chance. Gives None where it has none."""
    found = await tables_at(seat, store.Shelf(seat.scope), "explore", place)
    tables = {table.key: table for _, table in found.tables if seat.is_gm or not table.deck}
    secret |= place.region.hidden
    if not tables:
        return Reply("Nothing stirs: this place is safe.", private=secret) if found.safe else None
    asked = TableRoll(seed=dice.seed, rolls=dice.rolls, terrain=found.terrain)
    again = ids.GroundEncounter(place.region.id) if place.region.system else ids.EncounterHere()
    return await _roll(
        seat, [*tables.values()][:MOST_TOLD], asked, button("Roll again", again), secret=secret
    )


async def _roll(
    seat: Seat, tables: Sequence[Table], asked: TableRoll, again: Button, *, secret: bool
) -> Reply:
    try:
        results, roller, shelf = await _throw(seat, tables, asked)
        if shelf.drawn:  # again under the lock, so that two GMs can't draw the same row
            async with seat.services.write(seat.caller) as writing:
                writing.require_gm()
                results, roller, shelf = await _throw(writing, tables, asked)
                await shelf.save_draws(writing.scope)
    except EmptyDeckError as error:
        fewer = " Or draw fewer." if asked.times > 1 else ""
        return Reply(f"{error}{fewer}", tuple(upkeep_buttons(seat, error.table)), private=True, failed=True)
    gm_only = not all(each.public for each in roller.used.values())
    has_gm_column = any(each.gm_columns for each in roller.used.values())
    secret |= has_gm_column and seat.is_gm and asked.seed is not None  # the seed would give that column away
    working = lines(*[await _working(seat, *each, roller.dice) for each in zip(tables, results, strict=True)])
    text, for_the_gm = _told([rolled for each in results for rolled in each])
    kept = KeptTableRoll(
        text, working, "" if gm_only else None, for_the_gm=for_the_gm, has_gm_column=has_gm_column
    )
    result = await seat.keep(
        kept,
        roller.dice.finish(),
        secret=secret or gm_only,
        gm_only=gm_only,
        about=[*roller.calls.system_ids],
    )
    view = ids.TableResult(result.id)
    if gm_only:
        reply = (await render(seat.gms, view)).with_buttons(post_button(view))
    else:
        reply = await show(seat, view, private=secret)
    upkeep = upkeep_buttons(seat, tables[0]) if len(tables) == 1 else []
    return replace(reply, buttons=(again, *reply.buttons, *upkeep))
