"""/tally: starting a tally and changing it. None of this is an edit, so a change is undone by another line."""

from dataclasses import replace

from bot.dice.source import DiceSource
from bot.errors import GONE, UserError
from bot.near_misses import close_names, did_you_mean, near_misses, numbered_apart
from bot.plain import clean_name, escape, fold, one_line, quote, shorten
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.core.views import ask, render, show
from bot.play.tallies.show import by_digest
from bot.reply import Caller, Reply, lines, small
from bot.storage.payload import Payload
from bot.tallies import amounts, store, text
from bot.tallies.rules import MAX_AMOUNT, MAX_WHY, Crossing, Line, Tally, crossing

_CLOSE_ENOUGH_TO_ASK = 80

router = Router()


class TallyRequest(Payload, kind="tally", command="/tally"):
    """What `/tally` was given."""

    name: str | None = None
    change: str | None = None
    set: str | None = None
    daily: str | None = None
    why: str | None = None
    secret: bool | None = None

    @property
    def changes(self) -> bool:
        return (self.change, self.set, self.daily) != (None, None, None)


class KeptChange(Payload, kind="tally change", command="/tally"):
    tally_id: int
    amount: int
    why: str


async def _named(seat: Seat, name: str, secret: bool | None) -> Tally | None:
    """Find a tally by its name. A secret one may share that with a public one, and then `secret` says which."""
    found = [tally for tally in await store.tallies(seat.scope) if fold(tally.name) == fold(name)]
    if len(found) > 1 and secret is None:
        raise UserError(
            f"There is a public {quote(name)} and a secret one. Say which, with `secret:False` or `secret:True`."
        )
    return next((tally for tally in found if len(found) == 1 or tally.secret == secret), None)


async def _look(seat: Seat, asked: TallyRequest) -> Reply:
    if asked.why:
        raise UserError("`why` goes with a `change` or a `set`. Give one of those too.")
    if asked.name is None:
        view = ids.TallyList()
        if asked.secret and seat.is_gm:
            return await render(seat, view)
        return await show(seat, view, private=bool(asked.secret))
    if (tally := await _named(seat, asked.name, asked.secret)) is None:
        close = close_names(asked.name, [each.name for each in await store.tallies(seat.scope)])
        raise lookup.unknown(seat, "tally", asked.name, close, "Start it with `set`.")
    card = ids.TallyCard(tally.digest)
    if tally.secret:
        return await render(seat, card)
    return await show(seat, card, private=bool(asked.secret))


async def _to_change(seat: Seat, name: str, asked: TallyRequest) -> Tally | None:
    """Find the tally that a change is for, or None where it would start one. A secret line never lands on a public one."""
    tally = await _named(seat, name, asked.secret)
    if asked.secret and not seat.is_gm:
        raise UserError("Only a GM keeps a secret tally. Leave `secret` out.")
    if tally and asked.secret and not tally.secret:
        if asked.set is None:
            raise UserError(
                f"**{escape(tally.name)}** is public, and so are all its lines. Leave `secret` out."
            )
        return None
    return tally


async def _told(seat: Seat, tally: Tally, *details: str, end: Crossing | None = None) -> Reply:
    """Say how a tally stands after a change, and any `end` that the change brought it to."""
    news = f"**{escape(text.crossed(end))}** on {await seat.today()}." if end else ""
    whose = escape((await seat.party()).label)
    return Reply(
        lines(text.standing(tally), news, small(*details, whose, seat.where)), private=bool(tally.secret)
    )


async def _write_line(seat: WriteSeat, tally: Tally, amount: int, why: str) -> Tally:
    if abs(tally.total + amount) > max(MAX_AMOUNT, abs(tally.total)):
        raise UserError(f"A tally goes up to {MAX_AMOUNT:,} either way. Count in larger units.")
    line = Line(
        (await seat.today()).date, amount, writer=seat.caller.name, why=why, user_id=seat.caller.user_id
    )
    await store.add_line(seat.scope, tally, line)
    return replace(tally, total=tally.total + amount)


async def _change(seat: WriteSeat, name: str, saved: Tally | None, asked: TallyRequest) -> Reply:
    if saved is None:
        await store.check_room(seat.scope, secret=bool(asked.secret))
    tally = saved or await store.start(seat.scope, name, secret=bool(asked.secret))
    why = shorten(one_line(asked.why or ""), MAX_WHY)
    if asked.daily is not None:
        tally = replace(tally, daily=amounts.daily(asked.daily))
    # A change of pace has a line too, to say who made it.
    change, what = amounts.Change(0), f"Now {tally.daily:+,} a day"
    if asked.change is not None:
        change, what = amounts.change(DiceSource(), asked.change), ""
    elif asked.set is not None:
        total, size = amounts.setting(asked.set)
        tally = replace(tally, size=size or tally.size)
        change, what = amounts.Change(total - tally.total), f"Set to {total:,}" if saved else "Started"
    await store.save(seat.scope, tally)
    end = crossing(tally, change.amount) if saved else None
    tally = await _write_line(seat, tally, change.amount, why or what)
    how = change.working or (f"{change.amount:+,}" if saved and change.amount else "")
    reply = await _told(seat, tally, "" if saved else "Started", how, escape(why), end=end)
    if not change.amount:
        return reply
    kept = await seat.keep(KeptChange(tally.id, change.amount, why or what), secret=bool(tally.secret))
    return reply.with_buttons(button("Undo", ids.UndoChange(kept.id)))


async def _ask_if_new(seat: Seat, name: str, asked: TallyRequest) -> Reply | None:
    """Ask whether a new name is a slip for a tally's. Gives None where it is close to none."""
    known = {
        fold(each.name): each for each in await store.tallies(seat.scope) if each.secret or not asked.secret
    }
    near = near_misses(name, list(known), _CLOSE_ENOUGH_TO_ASK)
    close = [known[key] for key in near if not numbered_apart(name, key)]
    if not close:
        return None
    kept = await seat.keep(asked, secret=True)
    others = [button(f"Use {each.name}", ids.ChangeTally(kept.id, each.digest)) for each in close]
    question = f"There is no tally called {quote(name)}.{did_you_mean(each.name for each in close)}"
    return ask(question, "Start a new one", ids.ChangeTally(kept.id, ""), *others)


async def tally(services: Services, caller: Caller, asked: TallyRequest) -> Reply:
    if not asked.changes:
        return await _look(await services.seat(caller), asked)
    if asked.name is None:
        raise UserError("Say which tally, with `name`. `/tally` alone lists them.")
    if asked.change is not None and asked.set is not None:
        raise UserError("Give `change` to add to a tally, or `set` to give its total, but not both.")
    name = clean_name(asked.name)
    async with services.write(caller) as seat:
        seat = await seat.start_campaign() if seat.may_start else seat
        async with seat.within_budget("play"):
            saved = await _to_change(seat, name, asked)
            if saved is None and (question := await _ask_if_new(seat, name, asked)):
                return question
            return (await _change(seat, name, saved, asked)).with_text(seat.notice)


@router.click(ids.ChangeTally)
async def confirm(services: Services, caller: Caller, click: ids.ChangeTally) -> Reply:
    async with services.write(caller) as seat, seat.within_budget("play"):
        kept = await seat.result(TallyRequest, click.request_id)
        if kept.user_id != caller.user_id:
            raise UserError("Only whoever was asked that can answer. Use `/tally` yourself.")
        await seat.claim(kept.id)
        name = clean_name(kept.data.name or "")
        if click.digest:
            return await _change(seat, name, await by_digest(seat, click.digest), kept.data)
        return await _change(seat, name, await _to_change(seat, name, kept.data), kept.data)


@router.click(ids.UndoChange)
async def undo(services: Services, caller: Caller, click: ids.UndoChange) -> Reply:
    async with services.write(caller) as seat, seat.within_budget("play"):
        kept = await seat.result(KeptChange, click.result_id)
        before = next(
            (each for each in await store.tallies(seat.scope) if each.id == kept.data.tally_id), None
        )
        if before is None:
            raise UserError(GONE.format("tally"))
        if not (seat.is_gm or kept.user_id == caller.user_id):
            raise UserError(
                "Only whoever made that change, or a GM, can undo it. Make a `change` of your own."
            )
        await seat.claim(kept.id)
        undid = f"Undid {kept.data.amount:+,}"
        why = shorten(f"{undid}: {kept.data.why}" if kept.data.why else undid, MAX_WHY)
        after = await _write_line(seat, before, -kept.data.amount, why)
        return (await _told(seat, after, escape(why), escape(caller.name))).replacing()
