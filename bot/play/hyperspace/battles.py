"""/hyperspace: starting a battle, or resuming one."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.hyperspace import store, text
from bot.hyperspace.rules import blank_battle, roll_battle
from bot.hyperspace.store import Billing, KeptBattle
from bot.near_misses import close_names, did_you_mean, mistyped
from bot.plain import clean_name, escape, quote
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.play.hyperspace.turns import is_only_a_trial, to_run
from bot.reply import Caller, Reply, small
from bot.storage import results
from bot.storage.payload import Payload

_WIDTH, _HEIGHT = 42, 30
_MOST_NAMES = 100  # of a channel's battles, among which a near miss is looked for

router = Router()


class Opponent(NamedTuple):
    user_id: int
    name: str


@dataclass(frozen=True)
class Board:
    """The options that only a new battle takes."""

    width: int | None = None
    height: int | None = None
    blank: bool = False


class BattleRequest(Payload, kind="named battle", command="/hyperspace"):
    """What `/hyperspace` was given, with a name that may have been a slip."""

    name: str
    opponent: Opponent | None
    board: Board
    dice: tuple[str | None, str | None]  # the seed and the rolls
    resume: bool
    secret: bool


async def _start(
    seat: WriteSeat, name: str, opponent: Opponent | None, board: Board, dice: DiceSource, secret: bool
) -> Reply:
    width = _WIDTH if board.width is None else board.width
    height = _HEIGHT if board.height is None else board.height
    battle = blank_battle(width, height) if board.blank else roll_battle(dice, width, height)
    result = await seat.keep(KeptBattle(battle, dice.seed, dice.origin), dice.finish(), secret=secret)
    if name or opponent:
        await store.bill(seat.sql, result.id, Billing(name, seat.caller.name, *opponent or ()))
    reply = await show(seat, ids.BattleMap(result.id), private=secret)
    return reply.with_text(after=small(text.WHIRLPOOL_RULES) if battle.whirlpools_now and not secret else "")


async def _set_opponent(seat: WriteSeat, result_id: str, opponent: Opponent) -> str:
    """Give a battle its opponent, and say so if that changes anything."""
    result = await to_run(seat, result_id)
    billing = await store.billing(seat.sql, result_id)
    if opponent.user_id in (result.user_id, billing.opponent_id):
        return ""
    if billing.opponent_id and seat.caller.user_id != result.user_id:
        raise UserError(
            "That battle has its two players, and only its first can change the other. Give another `name`."
        )
    own_name = seat.caller.name if seat.caller.user_id == result.user_id else billing.first_name
    await store.bill(seat.sql, result_id, Billing(billing.name, own_name, *opponent))
    instead = f", in place of {escape(billing.opponent_name)}" if billing.opponent_id else ""
    return f"**{escape(seat.caller.name)} made {escape(opponent.name)} the opponent{instead}.**"


async def _names(seat: Seat) -> list[str]:
    return await store.names(seat.sql, seat.caller, "", _MOST_NAMES)


async def _no_battle(seat: Seat, name: str) -> UserError:
    if not name:
        return UserError(
            f"This channel has had no battle in the last {results.LIFETIME_DAYS} days. Roll one with `/hyperspace`."
        )
    close = did_you_mean(close_names(name, await _names(seat)))
    return UserError(
        f"This channel has no battle called {quote(name)}.{close or ' Leave `resume` out to start it.'}"
    )


async def _ask_if_new(seat: Seat, request: BattleRequest, close: list[str]) -> Reply:
    resumed = [replace(request, name=name, resume=True) for name in close]
    new, *others = [ids.NamedBattle((await seat.keep(each, secret=True)).id) for each in (request, *resumed)]
    question = f"This channel has no battle called {quote(request.name)}.{did_you_mean(close)}"
    resumes = [button(f"Resume {name}", click) for name, click in zip(close, others, strict=True)]
    return ask(question, "Start a new one", new, *resumes)


@router.click(ids.NamedBattle, heavy=True)
async def confirm_name(services: Services, caller: Caller, click: ids.NamedBattle) -> Reply:
    seat = await services.seat(caller)
    kept = await seat.result(BattleRequest, click.request_id)
    if kept.user_id != caller.user_id:
        raise UserError("Only whoever was asked that can answer. Start your own with `/hyperspace`.")
    asked = kept.data
    return await hyperspace(
        services,
        caller,
        asked.name,
        asked.opponent,
        asked.board,
        DiceSource(*asked.dice),
        resume=asked.resume,
        secret=asked.secret,
        sure=True,
    )


async def hyperspace(
    services: Services,
    caller: Caller,
    typed_name: str | None,
    opponent: Opponent | None,
    board: Board,
    dice: DiceSource,
    *,
    resume: bool,
    secret: bool,
    sure: bool = False,
) -> Reply:
    """Start a battle, or resume one. Unless the caller is `sure`, ask first about a name that is nearly another's."""
    name = clean_name(typed_name) if typed_name else ""
    if opponent and opponent.user_id == caller.user_id:
        raise UserError("`opponent` is the other player. Choose them, or leave it out.")
    async with services.write(caller) as seat:
        result_id = await store.find(seat.sql, caller, name) if name or resume else None
        if result_id is None:
            if resume:
                raise await _no_battle(seat, name)
            if name and not sure and (close := mistyped(name, await _names(seat))):
                request = BattleRequest(name, opponent, board, (dice.seed, dice.rolls), resume, secret)
                return await _ask_if_new(seat, request, close)
            return await _start(seat, name, opponent, board, dice, secret)
        if not resume and (board != Board() or dice.scripted):
            raise UserError(
                f"This channel already has a battle called {quote(name)}. "
                "Give only `name` to resume it, or another name for a new one."
            )
        news = await _set_opponent(seat, result_id, opponent) if opponent else ""
        result = await seat.result(KeptBattle, result_id)
        private = result.secret or (secret and not news)
        return (await show(seat, ids.BattleMap(result.id), private=private)).with_text(news)


@router.click(ids.BattleHere, heavy=True)
async def start_here(services: Services, caller: Caller, click: ids.BattleHere) -> Reply:
    return await hyperspace(
        services, caller, None, None, Board(), DiceSource(), resume=False, secret=caller.in_private
    )


@router.click(ids.AnotherBattle, heavy=True)
async def roll_again(services: Services, caller: Caller, click: ids.AnotherBattle) -> Reply:
    """Start another battle on a board of the same size. The first is left as it was."""
    async with services.write(caller) as seat:
        result = await seat.result(KeptBattle, click.result_id)
        billing = await store.billing(seat.sql, result.id)
        if not is_only_a_trial(result, billing):
            raise UserError("That battle is under way. Start another with `/hyperspace`.")
        opponent = None
        if billing.opponent_id and caller.user_id == result.user_id:
            opponent = Opponent(billing.opponent_id, billing.opponent_name)
        elif billing.opponent_id == caller.user_id:
            opponent = Opponent(result.user_id, billing.first_name)
        board = Board(result.data.battle.width, result.data.battle.height)
        return await _start(seat, "", opponent, board, DiceSource(), caller.in_private)
