"""/table roll, and shuffling a deck."""

from bot.play.core import ids, lookup
from bot.play.core.router import Router
from bot.play.core.services import Services
from bot.play.core.table_rolls import TableRoll, roll_button, roll_table
from bot.reply import Caller, Reply
from bot.tables import store

router = Router()


async def roll(services: Services, caller: Caller, typed: str, asked: TableRoll, *, secret: bool) -> Reply:
    table = await lookup.table(await services.seat(caller), typed)
    return await roll_table(services, caller, table, asked, secret=secret)


@router.click(ids.RollTable)
async def roll_again(services: Services, caller: Caller, click: ids.RollTable) -> Reply:
    seat = await services.seat(caller)
    table = (
        await store.get(seat.scope, click.table_id)
        if click.table_id
        else await lookup.table(seat, click.built_in)
    )
    return await roll_table(
        services, caller, table, TableRoll(click.modifier, click.times), secret=caller.in_private
    )


@router.click(ids.Shuffle)
async def shuffle(services: Services, caller: Caller, click: ids.Shuffle) -> Reply:
    async with services.write(caller) as seat:  # like a draw, it is no edit
        seat.require_gm()
        table = await store.get(seat.scope, click.table_id)
        await store.shuffle(seat.scope, table)
    private = caller.in_private or not table.public
    return Reply(
        f"Shuffled **{table}**: every row is back in.",
        (roll_button("Draw", table, TableRoll()),),
        private=private,
    )
