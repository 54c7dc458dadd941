"""/encounter."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.dice.source import DiceSource
from bot.encounter import text
from bot.encounter.rules import STARSHIP, Meeting, Traffic, meet, roll_encounters, traffic
from bot.encounter.ships import Ship, ship_of
from bot.errors import UserError
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.encounter_setting import setting_of
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.table_rolls import TableRoll, roll_for_the_ground, roll_table
from bot.play.core.text_results import show_rolls
from bot.play.core.views import gm_view, show
from bot.reply import Caller, Reply, lines, small
from bot.sector.files.headerless import pasted
from bot.starmap.model import System
from bot.storage.payload import Payload
from bot.storage.results import KeptResult
from bot.tables.model import Table
from bot.world.model import Bases, World, Zone
from bot.world.rules import roll_world
from bot.world.text import in_a_phrase
from bot.world.uwp import looks_like_uwp, parse_uwp

Leg = Literal["approach", "departure", "both"]

_WORTH_A_CHECK = 8  # the highest starship number of a world that is rolled by chance

router = Router()


@dataclass(frozen=True)
class Conditions:
    leg: Leg = "both"
    zone: Zone | None = None
    bases: Bases | None = None
    belt: bool | None = None


class KeptEncounter(Payload, kind="encounter", command="/encounter"):
    text: str
    gm_text: str
    open_throws: str
    conditions: Conditions
    name: str  # with `world` and `allegiance`, the system where it isn't a saved one
    world: World | None
    allegiance: str
    has_traffic: bool


def _rolled_world(dice: DiceSource) -> World:
    """Roll a world for a bare check. Left to chance, it is one that ships do visit."""
    if dice.scripted:
        return roll_world(dice.ours)
    while True:
        trial = DiceSource()
        if traffic(world := roll_world(trial.ours)).starship <= _WORTH_A_CHECK:
            dice.log += trial.log
            return world


async def _world(seat: Seat, typed: str | None, dice: DiceSource) -> System:
    if typed is None:
        return lookup.explored(await seat.here() or System("", world=_rolled_world(dice)))
    if saved := await lookup.system_or_none(seat, typed):
        return lookup.explored(saved)
    if len(typed.strip()) > len("A-788899-A") and (line := pasted(typed)):
        return line
    if looks_like_uwp(typed):
        return System("", world=World(str(parse_uwp(typed))))
    raise await lookup.no_system(
        seat, typed, "Give a saved system, a UWP like `A788899-A`, or a sector file's line."
    )


async def _games_own_table(seat: Seat) -> Table | None:
    """The game's own encounter table, if it has one and there is no UWP to go by."""
    here = await seat.here()
    if not seat.traits.encounter_table or (here and here.world.uwp):
        return None
    return await lookup.table(seat, seat.traits.encounter_table)


async def encounter(
    services: Services,
    caller: Caller,
    typed: str | None,
    conditions: Conditions,
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    is_bare = typed is None and conditions == Conditions()
    ground = (await seat.party()).ground if is_bare else None
    if ground and (met := await roll_for_the_ground(seat, ground, dice, secret=secret)):
        return met
    if is_bare and (table := await _games_own_table(seat)):
        return await roll_table(
            services, caller, table, TableRoll(seed=dice.seed, rolls=dice.rolls), secret=secret
        )
    system = await _world(seat, typed, dice)
    # Anyone can read a public reply's options, and a pasted line may show a pirate base.
    pasted_secret = bool(system.world.pirate and system.hex and not system.id)
    return await _check(seat, system, conditions, dice, secret=secret or pasted_secret)


def _as_typed(system: System, conditions: Conditions) -> System:
    if not system.world.uwp:
        raise UserError(
            f"{system} has no main world. A GM can give it one with `/system edit uwp:roll`, "
            "or type a UWP here, like `A788899-A`."
        )
    world = replace(system.world, zone=conditions.zone or system.world.zone)
    return replace(system, world=world.with_bases(conditions.bases) if conditions.bases else world)


def _card(system: System, numbers: Traffic, met: list[tuple[Meeting, Ship | None]], *, secrets: bool) -> str:
    told = []
    for meeting, ship in met:
        told.append(text.as_seen(meeting, ship) if ship else text.nothing_met(meeting))
        told.append(text.in_truth(meeting, ship) if ship and secrets else "")
    world = in_a_phrase(system.world if secrets else system.world.with_pirate(False))
    name = str(system) if system.name or system.id else "This"
    return lines(*told, f"{name} is {world}. {text.how_busy(numbers, met=any(ship for _, ship in met))}")


async def _check(
    seat: Seat, system: System, conditions: Conditions, dice: DiceSource, *, secret: bool, sure: bool = False
) -> Reply:
    """Check for encounters at a system, and show them. With `sure`, a starship is met without a check."""
    system = _as_typed(system, conditions)
    numbers, first = traffic(system.world, conditions.belt), len(dice.log)
    dice.log += [f"World: {system.world.uwp}", *numbers.working, text.odds(numbers)]
    legs = ["approach", "departure"] if conditions.leg == "both" else [str(conditions.leg)]
    last_open = len(dice.log) + (0 if sure else len(legs))
    meetings = [meet(dice, "contact", STARSHIP)] if sure else roll_encounters(dice, numbers, legs)
    met: list[tuple[Meeting, Ship | None]] = []
    for meeting in meetings:
        setting = await setting_of(seat, system, conditions.belt) if meeting.contact else None
        met.append((meeting, ship_of(dice, meeting, setting) if setting else None))
    notes = small(seat.where if system.id else "", dice.origin)
    kept = KeptEncounter(
        text=lines(_card(system, numbers, met, secrets=False), notes),
        gm_text=lines(_card(system, numbers, met, secrets=True), notes),
        open_throws="\n".join(dice.log[first:last_open]),
        conditions=conditions,
        name="" if system.id else system.name,
        world=None if system.id else system.world,
        allegiance="" if system.id else system.allegiance,
        has_traffic=numbers.any_at_all,
    )
    # Throws that can be read from the options would unmask a contact. Any starship goes private,
    # as doing so only for hostile ones would itself be a sign.
    secret |= dice.scripted and any(meeting.result == STARSHIP for meeting in meetings)
    about = [system.id] if system.id else []
    result = await seat.keep(kept, dice.finish(), secret=secret, gm_only=bool(system.id), about=about)
    view = ids.Encounter(result.id)
    if secret or system.secret:
        return await show(seat, view, private=True, hidden=system.secret)
    return _reply(seat.players, result)


def _reply(seat: Seat, result: KeptResult[KeptEncounter]) -> Reply:
    kept = result.data
    buttons = (
        *([button("Check again", ids.CheckAgain(result.id), "primary")] if kept.has_traffic else []),
        button("Meet someone", ids.MeetSomeone(result.id)),
        *gm_view(seat, ids.Encounter(result.id)),
        *show_rolls(result),
    )
    return Reply(kept.gm_text if seat.secrets else kept.text, buttons)


@router.view(ids.Encounter)
async def encounter_view(seat: Seat, view: ids.Encounter) -> Reply:
    result = await seat.result(KeptEncounter, view.result_id)
    if seat.secrets:
        seat.require_say(result)
    return _reply(seat, result)


async def _again(services: Services, caller: Caller, result_id: str, *, sure: bool) -> Reply:
    """Throw anew at the world of an earlier result, for the same audience."""
    seat = await services.seat(caller)
    result = await seat.result(KeptEncounter, result_id)
    kept = result.data
    if sure:
        seat.require_say(result)
    if kept.world is None:
        system = await seat.starmap.system(result.about[0])
    else:  # whoever taps gets the GM's view of the new result
        world = kept.world if seat.has_say(result) else kept.world.with_pirate(False)
        system = System(kept.name, world=world, extras={"Allegiance": kept.allegiance})
    return await _check(seat, system, kept.conditions, DiceSource(), secret=caller.in_private, sure=sure)


@router.click(ids.CheckAgain)
async def check_again(services: Services, caller: Caller, click: ids.CheckAgain) -> Reply:
    return await _again(services, caller, click.result_id, sure=False)


@router.click(ids.MeetSomeone)
async def meet_someone(services: Services, caller: Caller, click: ids.MeetSomeone) -> Reply:
    return await _again(services, caller, click.result_id, sure=True)


@router.click(ids.EncounterHere)
async def encounter_here(services: Services, caller: Caller, click: ids.EncounterHere) -> Reply:
    players = (await services.seat(caller)).players
    if not (await players.party()).region:
        await players.require_here()
    return await encounter(services, caller, None, Conditions(), DiceSource(), secret=caller.in_private)
