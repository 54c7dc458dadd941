"""/hyperspace: a battle is an unsaved result of its channel, which goes on by turns."""

from pydantic import TypeAdapter

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hyperspace.rules import Battle, go_to_turn, roll_battle
from bot.hyperspace.text import present
from bot.play.buttons import action
from bot.play.game import Game, Seat
from bot.play.telling import show_rolls
from bot.play.views import show, show_in_place, view
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.storage import results

WIDTH, HEIGHT = 42, 30
_BATTLE = TypeAdapter(Battle)


async def start(
    game: Game, caller: Caller, width: int, height: int, dice: DiceSource, *, secret: bool
) -> Reply:
    battle = roll_battle(dice, width, height)
    data = {"battle": _BATTLE.dump_python(battle, mode="json"), "seed": dice.seed, "origin": dice.origin}
    seat = await game.seat(caller)
    result = await seat.keep("battle", data, dice.finish(), secret=secret)
    return await show(seat, "battle", result.id, private=secret)


@action("battle", heavy=True)
async def start_here(game: Game, caller: Caller) -> Reply:
    return await start(game, caller, WIDTH, HEIGHT, DiceSource(), secret=caller.in_private)


async def resume(game: Game, caller: Caller, *, secret: bool) -> Reply:
    result = await results.latest(game.db.reader, caller, "battle")
    if result is None:
        raise UserError(
            f"This channel has had no battle in the last {results.LIFETIME_DAYS} days. Roll one with `/hyperspace`."
        )
    return await show(await game.seat(caller), "battle", result.id, private=secret or result.secret)


@view("battle")
async def battle_view(seat: Seat, result_id: str) -> Reply:
    result = await seat.result(result_id, "battle")
    battle = _BATTLE.validate_python(result.data["battle"])
    turn = battle.turn
    reply = present(battle).with_buttons(
        Button("Back", custom_id("turn", result.id, turn, turn - 1), disabled=turn == 1),
        Button("Next turn", custom_id("turn", result.id, turn, turn + 1), "primary"),
        *show_rolls(result),
    )
    return reply.with_text(after=small(result.data["origin"]))


@action("turn", heavy=True)
async def change_turn(game: Game, caller: Caller, result_id: str, shown: int, wanted: int) -> Reply:
    async with game.write(caller) as seat:
        result = await seat.result(result_id, "battle")
        seat.require_say(result)
        battle = _BATTLE.validate_python(result.data["battle"])
        if battle.turn != shown or abs(wanted - shown) != 1:
            raise UserError(
                f"This battle is already on turn {battle.turn}. `/hyperspace resume:True` posts it again."
            )
        seed = result.data["seed"]
        dice = DiceSource(None if seed is None else f"{seed}\nturn {wanted}")
        data = result.data | {"battle": _BATTLE.dump_python(go_to_turn(dice, battle, wanted), mode="json")}
        await results.change(seat.sql, result.id, data, lines(result.throws, dice.finish()))
        return await show_in_place(seat, 0, "battle", result.id)
