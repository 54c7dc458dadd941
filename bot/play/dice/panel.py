"""/macro panel."""

from bot.dice.macros import Macros
from bot.dice.parser import parse
from bot.dice.reading import read
from bot.errors import UserError
from bot.plain import counted, escape, fold, quote
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.dice.macros import own_and_shared
from bot.play.dice.roll import roll_reading
from bot.reply import MAX_BUTTONS, Caller, Reply, lines, small
from bot.storage.payload import Payload

router = Router()


class KeptPanel(Payload, kind="panel"):
    names: list[str]
    posters: dict[str, str]  # the poster's own macros, for someone who has none of that name


def _rolls_dice(name: str, macros: Macros) -> bool:
    """Whether a macro rolls dice, and so gets a button.

    A bare number, such as `dex`, gets none. One that can't be read gets one, as it may work for whoever taps it.
    """
    try:
        return any(roll.has_dice for roll in parse(name, macros))
    except UserError:
        return True


async def panel(services: Services, caller: Caller, *, campaign: bool | None) -> Reply:
    """Post macros as buttons. `campaign` chooses only the campaign's macros, or only the caller's."""
    own, shared = await own_and_shared(services, caller)
    macros = Macros(own, shared)
    posters = {} if campaign else own
    tables = {} if campaign is False else shared
    offered = {fold(name): name for name in [*tables, *posters]}
    names = [name for name in offered.values() if _rolls_dice(name, macros)]
    if not names:
        raise UserError("There are no macros with dice to post. Try `/macro save name:stealth dice:1d20+5`.")
    names, left_out = names[:MAX_BUTTONS], names[MAX_BUTTONS:]
    kept = await (await services.seat(caller)).keep(KeptPanel(names, posters), secret=False)
    buttons = tuple(button(name, ids.RollMacro(kept.id, index)) for index, name in enumerate(names))
    more = f"No room for {counted(len(left_out), 'other')}, which `/r` rolls" if left_out else ""
    title = "The table's macros" if campaign or not own else f"{escape(caller.name)}'s macros"
    return Reply(lines(f"**{title}**", small("A tap rolls in your name", more)), buttons)


@router.click(ids.RollMacro)
async def roll_macro(services: Services, caller: Caller, click: ids.RollMacro) -> Reply:
    kept = (await (await services.seat(caller)).result(KeptPanel, click.result_id)).data
    macros = Macros(*await own_and_shared(services, caller), kept.posters)
    name = dict(enumerate(kept.names)).get(click.index, "")
    if macros.get(name) is None:
        raise UserError(f"The macro {quote(name)} is gone. `/macro panel` posts the ones that there are now.")
    return await roll_reading(services, caller, name, read(name, macros), 1, ids.Audience.TABLE)
