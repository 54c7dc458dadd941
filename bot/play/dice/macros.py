"""/macro, and reading a roll that may name one."""

from bot.campaign import store as campaigns
from bot.dice import store
from bot.dice.macros import MAX_MACROS, NO_MACROS, Macros, macro_name, may_name_macro
from bot.dice.parser import MAX_LENGTH, parse
from bot.dice.reading import Reading, read, summary
from bot.errors import UserError
from bot.plain import code_span, escape, fold, one_line
from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.reply import Caller, Reply, lines, small
from bot.storage.payload import Payload

router = Router()


class MacroToDelete(Payload, kind="macro"):
    name: str


async def own_and_shared(services: Services, caller: Caller) -> tuple[dict[str, str], dict[str, str]]:
    """The caller's macros, and those of this channel's campaign."""
    sql = services.db.reader
    campaign = await campaigns.for_caller(sql, caller)
    own = await store.macros(sql, caller.user_id)
    return own, await store.shared_macros(sql, campaign.id) if campaign else {}


async def macros_for(services: Services, caller: Caller) -> Macros:
    return Macros(*await own_and_shared(services, caller))


async def understand(services: Services, caller: Caller, text: str) -> Reading:
    """Read the rolls in `text`, with the macros that the caller can use."""
    named = len(text) <= MAX_LENGTH and may_name_macro(text)
    return read(text, await macros_for(services, caller) if named else NO_MACROS)


def _read_as_if_saved(name: str, dice: str, *others: dict[str, str]) -> Reading:
    """Read a macro as it would be once it is saved, which refuses a loop."""
    macros = Macros({name: dice}, *others)
    reading = read(dice, macros)
    if reading.rolls[0].around:
        raise UserError(f"A macro holds dice, and not a sentence. Try {code_span(summary(reading.rolls))}.")
    parse(name, macros)
    return reading


def _how_to_use(name: str, reading: Reading) -> str:
    if not reading.rolls[0].has_dice:
        return f"Add it to a roll, as in `/roll dice:1d20+{name}`."
    return lines(f"Try `/roll dice:{name}`, or add a modifier to it.", small(reading.note))


async def save_macro(
    services: Services, caller: Caller, typed_name: str, typed_dice: str, *, campaign: bool
) -> Reply:
    name, dice = macro_name(typed_name), one_line(typed_dice)
    own, shared = await own_and_shared(services, caller)
    if campaign:
        return await _share(services, caller, name, dice, _read_as_if_saved(name, dice, shared, own))
    reading = _read_as_if_saved(name, dice, own, shared)
    async with services.db.transaction(caller.tenant) as sql:
        await store.save_macro(sql, caller.user_id, name, dice)
        if len(await store.macros(sql, caller.user_id)) > MAX_MACROS:
            raise UserError(f"You can keep {MAX_MACROS} macros. Make room with `/macro delete`.")
    echo = code_span(summary(reading.rolls))
    return Reply(f"Saved **{escape(name)}** as {echo}. {_how_to_use(name, reading)}", private=True)


async def _share(services: Services, caller: Caller, name: str, dice: str, reading: Reading) -> Reply:
    async with services.edit(caller, starts=True) as seat:
        campaign = seat.require_gm()
        await store.share_macro(seat.sql, campaign.id, name, dice)
        if len(await store.shared_macros(seat.sql, campaign.id)) > MAX_MACROS:
            raise UserError(f"A campaign can keep {MAX_MACROS} macros. Make room with `/macro delete`.")
        done = seat.log(f"Shared the macro **{escape(name)}** with the table, as {code_span(dice)}")
    return done.reply(_how_to_use(name, reading))


def _rows(macros: dict[str, str]) -> list[str]:
    return [f"**{escape(name)}** {escape(dice)}" for name, dice in macros.items()]


async def list_macros(services: Services, caller: Caller) -> Reply:
    own, shared = await own_and_shared(services, caller)
    text = lines(*_rows(own)) or "You have no macros. Try `/macro save name:stealth dice:1d20+5`."
    if shared:
        text = lines(text, "### The campaign's", *_rows(shared))
    return Reply(text, private=True)


async def delete_macro(services: Services, caller: Caller, typed: str, *, campaign: bool | None) -> Reply:
    """Delete one of the campaign's macros, or ask before deleting one of the caller's.

    Unless `campaign` says which, the caller's own comes first.
    """
    own, shared = await own_and_shared(services, caller)
    if campaign is None:
        campaign = fold(typed) not in map(fold, own) and fold(typed) in map(fold, shared)
    if campaign:
        return await _stop_sharing(services, caller, typed)
    name = lookup.pick({name: name for name in own}, typed, "macro of yours", "`/macro list` shows them.")
    result = await (await services.seat(caller)).keep(MacroToDelete(name), secret=True)
    return ask(f"Delete **{escape(name)}** ({escape(own[name])})?", "Delete", ids.DeleteMacro(result.id))


async def _stop_sharing(services: Services, caller: Caller, typed: str) -> Reply:
    """Delete one of the campaign's macros. This asks nothing first, as it can be undone."""
    async with services.edit(caller) as seat:
        campaign = seat.require_gm()
        names = {name: name for name in await store.shared_macros(seat.sql, campaign.id)}
        name = lookup.pick(names, typed, "macro of the campaign's", "`/macro list` shows them.")
        await store.delete_shared_macro(seat.sql, campaign.id, name)
        return seat.log(f"Deleted the campaign's macro **{escape(name)}**").reply()


@router.click(ids.DeleteMacro)
async def confirm_delete_macro(services: Services, caller: Caller, click: ids.DeleteMacro) -> Reply:
    async with services.write(caller) as seat:
        name = (await seat.result(MacroToDelete, click.result_id)).data.name
        await seat.claim(caller.click)
        await store.delete_macro(seat.sql, caller.user_id, name)
    return Reply(f"Deleted **{escape(name)}**.", private=True, in_place=True)
