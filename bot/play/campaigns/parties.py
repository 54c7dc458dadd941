"""/campaign party: splitting the party, and giving each its channel."""

from dataclasses import replace

from bot.errors import GONE, UserError
from bot.near_misses import did_you_mean, mistyped
from bot.party import channels, store
from bot.party.model import Party
from bot.plain import clean_name, escape, fold, listed, quote
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.reply import Caller, Reply, small
from bot.ship import store as ships
from bot.storage.payload import Payload
from bot.tallies import store as tallies

router = Router()


class PartyRequest(Payload, kind="party", command="/campaign party"):
    name: str


async def _called(seat: Seat, name: str) -> Party | None:
    return next((each for each in await store.everyone(seat.scope) if fold(each.name) == fold(name)), None)


async def _give_channel(seat: EditSeat, name: str) -> Reply:
    """Give the channel to the party of that name. A new one starts as the channel's stands."""
    before, wanted = await seat.party(), await _called(seat, name)
    party_id = wanted.id if wanted else await store.split_off(seat.scope, before, name)
    await channels.give(seat.scope, seat.caller.channel_id, party_id)
    if wanted:
        return seat.log(f"Gave this channel to {escape(wanted.name)}").reply()
    others = [escape(each.name) for each in await store.everyone(seat.scope) if each.id != party_id]
    where = before.region or before.system
    start = f"It starts {'in' if before.region else 'at'} {where}" if where else "It is nowhere yet"
    return seat.log(f"Added the party {escape(name)}").reply(
        f"This channel now belongs to it. {start}, on {await seat.today()}.",
        small(f"{listed(others)} can be reached from here with `/party name:`"),
    )


async def _ask_if_new(seat: Seat, name: str) -> Reply | None:
    close = mistyped(name, [each.name for each in await store.everyone(seat.scope)])
    if not close or await _called(seat, name):
        return None
    new, *others = [
        ids.GiveChannel((await seat.keep(PartyRequest(each), secret=True)).id) for each in (name, *close)
    ]
    uses = [button(f"Use {each}", click) for each, click in zip(close, others, strict=True)]
    return ask(f"There is no party called {quote(name)}.{did_you_mean(close)}", "Add a new one", new, *uses)


@router.click(ids.GiveChannel)
async def confirm_name(services: Services, caller: Caller, click: ids.GiveChannel) -> Reply:
    async with services.edit(caller, once=caller.click, play=True) as seat:
        request = await seat.result(PartyRequest, click.request_id)
        return (await _give_channel(seat, request.data.name)).replacing()


async def _rename(seat: EditSeat, party: Party, name: str) -> Reply:
    if await _called(seat, name) not in (None, party):
        raise UserError(f"There is already a party called {quote(name)}. Choose another name.")
    await store.rename(seat.scope, party, name)
    return seat.log(f"Renamed the party {escape(party.name)} to {escape(name)}").reply()


def _check_removable(party: Party) -> None:
    if party.is_first:
        raise UserError(
            f"**{escape(party.name)}** is the first party, which always stays. `rename` renames it."
        )


async def _ask_to_remove(seat: Seat, typed: str) -> Reply:
    seat.require_gm()
    going = await lookup.party(seat, typed)
    _check_removable(going)
    question = f"Remove the party **{going}**? Its entries stay in the logbook."
    own = replace(seat.scope, party_id=going.key)
    lost = [
        what
        for what, has in (("ship", await ships.find(own)), ("tallies", await tallies.tallies(own)))
        if has
    ]
    if lost:
        question += f" It takes its {listed(lost)} with it."
    latest = max(each.day for each in await store.everyone(seat.scope) if each.id != going.id)
    if latest < going.day:
        question += f" The campaign's date goes back to {(await seat.today()).on(latest)}."
    return ask(question, "Remove", ids.RemoveParty(going.id))


async def party(
    services: Services, caller: Caller, typed: str, new_name: str | None, *, remove: bool
) -> Reply:
    if remove and new_name:
        raise UserError("Give `rename` or `remove`, but not both.")
    if remove:
        return await _ask_to_remove(await services.seat(caller), typed)
    if not new_name and (
        question := await _ask_if_new(await services.seat_to_save(caller), clean_name(typed))
    ):
        return question
    async with services.edit(caller, starts=True, play=True) as seat:
        if new_name:
            return await _rename(seat, await lookup.party(seat, typed), clean_name(new_name))
        return await _give_channel(seat, clean_name(typed))


@router.click(ids.RemoveParty)
async def confirm_remove(services: Services, caller: Caller, click: ids.RemoveParty) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        going = next((each for each in await store.everyone(seat.scope) if each.id == click.party_id), None)
        if going is None:
            raise UserError(GONE.format("party"))
        _check_removable(going)
        await store.remove(seat.scope, going)
        return seat.log(f"Removed the party {going}").reply().replacing()
