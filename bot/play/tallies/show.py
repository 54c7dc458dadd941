"""A party's list of tallies, one tally's card, and what a GM does from that."""

from dataclasses import replace

from bot.errors import GONE, UserError
from bot.plain import escape, file_name, fold
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import ask, gm_view
from bot.reply import Caller, File, Reply, dotted, heading, lines, small
from bot.tallies import store, text
from bot.tallies.rules import Tally

_LATEST = 10  # lines, on a card

router = Router()


async def by_digest(seat: Seat, wanted: str) -> Tally:
    for tally in await store.tallies(seat.scope):
        if tally.digest == wanted:
            return tally
    raise UserError(GONE.format("tally"))


@router.view(ids.TallyList)
async def list_view(seat: Seat, view: ids.TallyList) -> Reply:
    seat.require_campaign()
    party, tallies = await seat.party(), await store.tallies(seat.scope)
    body = lines(
        heading(dotted("Tallies", escape(party.label)), gm_view=seat.secrets),
        *map(text.standing, tallies),
        "" if tallies else "None yet. Anyone can start one, like `/tally name:Rations set:18 daily:-3`.",
        small(seat.where),
    )
    export = [button("Export", ids.ExportTallies(seat.secrets, ""))] if tallies else []
    return Reply(body, (*export, *gm_view(seat, view)))


@router.view(ids.TallyCard)
async def tally_view(seat: Seat, view: ids.TallyCard) -> Reply:
    party, tally = await seat.party(), await by_digest(seat, view.digest)
    latest, calendar = await store.lines(seat.scope, tally, _LATEST + 1), (await seat.today()).calendar
    body = lines(
        text.standing(tally),
        *(text.line_told(line, calendar) for line in latest[:_LATEST]),
        small("*Export* has the earlier lines" if latest[_LATEST:] else "", escape(party.label), seat.where),
    )
    buttons = [button("Export", ids.ExportTallies(seat.secrets, view.digest))]
    buttons += [button("Reveal", ids.RevealTally(view.digest))] if tally.secret else []
    return Reply(body, (*buttons, button("Delete", ids.DeleteTally(view.digest, sure=False))))


@router.click(ids.ExportTallies, heavy=True)
async def export(services: Services, caller: Caller, click: ids.ExportTallies) -> Reply:
    seat = await services.seat(caller)
    async with (seat.gms if click.gm else seat.players).apart(needed=True) as reading:
        tallies = (
            [await by_digest(reading, click.digest)] if click.digest else await store.tallies(reading.scope)
        )
        books = [(tally, await store.lines(reading.scope, tally)) for tally in tallies]
        calendar = (await reading.today()).calendar
    pool = services.workers.for_hexes(sum(len(each) for _, each in books) // 5)
    data = await pool.run(caller.tenant, text.as_csv, books, calendar)
    caution = " It has secrets, so mind who gets it." if any(tally.secret for tally in tallies) else ""
    name = file_name(tallies[0].name if click.digest else "tallies", "csv")
    return Reply(f"Every line as CSV, the oldest first.{caution}", file=File(name, data), private=True)


@router.click(ids.RevealTally)
async def reveal(services: Services, caller: Caller, click: ids.RevealTally) -> Reply:
    async with services.edit(caller, play=True) as seat:
        tally = await by_digest(seat, click.digest)
        if any(fold(other.name) == fold(tally.name) for other in await store.tallies(seat.players.scope)):
            raise UserError(
                f"The players already have a tally called **{escape(tally.name)}**. Delete that one first."
            )
        await store.check_room(seat.scope, secret=False)
        await store.save(seat.scope, replace(tally, secret=False))
        done = seat.log(f"Revealed the tally {escape(tally.name)}")
        return done.reply("The players can read all of its lines.").replacing()


@router.click(ids.DeleteTally)
async def delete(services: Services, caller: Caller, click: ids.DeleteTally) -> Reply:
    if not click.sure:
        reading = await services.seat(caller)
        reading.require_gm()
        name = escape((await by_digest(reading, click.digest)).name)
        return ask(f"Delete the tally **{name}**, with its lines?", "Delete", replace(click, sure=True))
    async with services.edit(caller, once=caller.click) as seat:
        tally = await by_digest(seat, click.digest)
        await store.delete(seat.scope, tally)
        return seat.log(f"Deleted the tally {escape(tally.name)}").reply().replacing()
