"""/wilderness explore, and the buttons that take a step."""

from dataclasses import dataclass, replace

from bot.dice.source import DiceSource
from bot.errors import UserError
from bot.party.place import InHex
from bot.plain import escape
from bot.play.core import ids, land
from bot.play.core.arriving import Walked, arrive
from bot.play.core.attached_tables import AttachedTables
from bot.play.core.controls import button, with_more
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat, Seat
from bot.play.core.services import Services
from bot.play.core.text_results import keep_throws
from bot.play.core.views import ask, render, show, with_post
from bot.play.core.wire import UNKNOWN
from bot.play.wilderness.checks import answer
from bot.play.wilderness.next_step import Preview, any_way, preview
from bot.play.wilderness.options import ratings_to_go_by, region_if_any
from bot.reply import Caller, Reply, dotted, lines, small
from bot.storage.payload import Payload
from bot.wilderness import ground, map_store, rules, store, text
from bot.wilderness.ground import COMPASS, Compass, Ground
from bot.wilderness.model import Region
from bot.wilderness.rules import Ratings
from bot.wilderness.terrain import WATERS

router = Router()


@dataclass(frozen=True)
class Audience:
    """Who is told of a step. `gm` asks for the GM's view."""

    private: bool
    gm: bool = False


class StepRequest(Payload, kind="step"):
    """A step that waits for the GM's word."""

    region_id: int
    last_step: int
    direction: Compass | None
    given: dict[str, int]  # ratings to go by, in the place of the region's
    dice: tuple[str | None, str | None]  # the seed and the rolls
    to: Audience
    shown: Preview | None = None
    afloat: bool = False  # whether the GM has agreed to take to the water


async def _ask_about_water(seat: EditSeat, request: StepRequest, target: Ground) -> Reply:
    assert request.direction
    last_step = await map_store.last_step(seat.scope, await store.get(seat.scope, request.region_id))
    kept = await seat.keep(replace(request, last_step=last_step, afloat=True), secret=True, gm_only=True)
    water = "a lake" if target.kind == "lake" else "the sea"
    question = f"{text.WAYS[request.direction]} is {water}. Does the party take to the water?"
    return ask(question, "Go on", ids.TakeStep(kept.id))


def _news(request: StepRequest, before: Ratings, target: Ground, found: Ground, *, thrown: bool) -> str:
    assert request.direction
    changes = text.changes(before, found.ratings, barren=found.barren) if thrown else ""
    way, known = text.WAYS[request.direction], "known" if target.reached else "new"
    told = f"**{way}**, to {known} ground{changes and f' that is {changes}'}."
    if thrown and target.sighted and not target.has_own_terrain:
        told += f" Your dice replace the {escape(text.terrain_words(target).lower())} that the party saw from next door."
    if thrown and request.shown and text.hex_facts(request.shown.ground) != text.hex_facts(found):
        told += " What was prepared here stands, in the place of the dice."
    return lines(told, text.read_aloud(found))


async def _step(seat: EditSeat, request: StepRequest) -> Reply:
    """Move one hex, and show it. From dry land into water, ask first."""
    scope, dice, to = seat.scope, DiceSource(*request.dice), request.to
    region = await map_store.ensure_mapped(scope, await store.get(scope, request.region_id))
    assert region.hex
    near = await land.as_they_lie(seat, region, region.hex.within(1))
    if not near[region.hex].reached:
        raise land.not_entered(region)
    direction = request.direction or any_way(dice, region.hex, near)
    request, shown = replace(request, direction=direction), request.shown
    if (target := near.get(ground.step(region.hex, direction))) is None:
        raise land.off_the_map(region, f"{direction} of {region.hex}")
    thrown = land.is_thrown(region, target, scripted=dice.scripted or shown is not None)
    is_water = target.kind in WATERS and (target.has_own_terrain or not thrown)  # no throw gives water
    if is_water and region.land != "walk" and near[region.hex].kind not in WATERS and not request.afloat:
        return await _ask_about_water(seat, request, target)
    if thrown and shown:
        dice.log += shown.throws
    if region.system:  # its first hex was saved with no look around
        await land.sight_from(seat, region, region.hex)
    entered = await land.enter(seat, region, target, request.given, dice, shown.ground if shown else None)
    found, verb = entered.ground, "Returned" if target.reached else "Explored"
    told = _news(request, region.ratings.overlaid(request.given), target, found, thrown=thrown)
    walked = Walked(
        entry=f"{verb}: {text.hex_in_brief(found)}",
        in_private=to.private or to.gm,
        found="" if target.reached else text.worth_telling(found),
    )
    region, tables = entered.region, AttachedTables(seat, dice.seed)
    reminders = await arrive(seat, InHex(region, found.hex), walked, tables)
    party = await seat.party()
    whose = f" with {party}" if party.one_of_several and party.is_on(region) else ""
    seat.log(f"{verb} {'to ' if target.reached else ''}{region} {found.hex}{whose}")
    origin = shown.origin if shown else dice.origin
    card = await _report(seat, region, told, dice, origin, await _card(seat, region, to))
    return replace(card, aside=tables.for_the_gm(reminders))


async def _card(seat: EditSeat, region: Region, to: Audience) -> Reply:
    """The region's card. A private one says what the players can see."""
    view = ids.RegionCard(region.id)
    if region.hidden:
        return await show(seat, view, hidden=True)
    if not (to.private or to.gm):
        return await show(seat, view)
    card = replace(await render(seat.gms if to.gm else seat.players, view), private=True)
    moved = (
        "The party has really moved, and the players" if (await seat.party()).is_in(region) else "The players"
    )
    seen = small(f"{moved} can see this hex on the map. Its entry in the logbook is secret until you post it")
    return with_post(card.with_text(after=seen), view)


async def _report(
    seat: EditSeat, region: Region, told: str, dice: DiceSource, origin: str, card: Reply
) -> Reply:
    """Add a step's news to the card, as a new message. Its *Show rolls* is the step's, where the step threw anything."""
    if throws := dice.finish():
        card = with_more(card, *await keep_throws(seat, throws))
    party = await seat.players.party()
    elsewhere = f"The party itself is in {party.region}" if party.region and not party.is_in(region) else ""
    return card.with_text(told, small(elsewhere, origin))


async def explore(
    services: Services,
    caller: Caller,
    typed_region: str | None,
    direction: Compass | None,
    given: dict[str, int],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    seat = await services.seat(caller)
    region = await region_if_any(seat, typed_region, given, dice)
    if region and (seat.is_gm or direction):
        named_by_a_hidden_base = region.hidden and region.system is not None and region.system.known
        to = Audience(secret or named_by_a_hidden_base or dice.scripted)
        region = await land.ready_to_edit(seat, region)
        request = StepRequest(region.id, 0, direction, given, (dice.seed, dice.rolls), to)
        async with services.edit(caller, play=True) as editing:
            return await _step(editing, request)
    return await _unsaved_locale(seat, region, direction, given, dice, secret=secret)


async def _unsaved_locale(
    seat: Seat,
    region: Region | None,
    direction: Compass | None,
    given: dict[str, int],
    dice: DiceSource,
    *,
    secret: bool,
) -> Reply:
    """Throw a locale and save nothing. A GM who typed the dice is offered it as their party's next step."""
    ratings = ratings_to_go_by(region, given)
    found = rules.explore(dice, ratings)
    own = (await seat.party()).region if seat.is_gm and dice.scripted and not region else None
    shown, as_a_step = await preview(seat, own, direction, given, dice) if own else (None, "")
    if region:
        note = "Not saved: only a GM's exploring moves a region"
    elif own:
        note = dotted(text.assumed(given), "Not saved")
    else:
        note = dotted(text.assumed(given), "Not saved: give `region` to take that step" if direction else "")
    told = text.locale(found, ratings, barren=bool(region and region.barren))
    body = lines(told, small(text.ratings(found.after)), small(note), as_a_step)
    reply = await answer(seat, region, body, dice, secret or bool(own and own.hidden))
    if not (own and shown):
        return reply
    last_step, to = await map_store.last_step(seat.scope, own), Audience(secret or dice.seed is not None)
    request = StepRequest(own.id, last_step, shown.direction, given, (dice.seed, None), to, shown)
    kept = await seat.keep(request, secret=True, gm_only=True)
    return reply.with_buttons(button("Take this step", ids.TakeStep(kept.id), "primary"))


async def _unless_stale(reading: Seat, request: StepRequest) -> Reply:
    """Take the step that a button asks for, unless the party has moved since it was drawn."""
    reading.require_gm()
    await land.land_of(reading, await store.get(reading.scope, request.region_id))
    async with reading.services.edit(reading.caller, play=True) as seat:
        region = await store.get(seat.scope, request.region_id)
        if request.last_step != await map_store.last_step(seat.scope, region):
            party = await seat.party()
            command = "`/party`" if party.is_in(region) else f"`/weather` for {region}"
            raise UserError(
                f"A step has been taken or undone since that card was drawn. {command} has a new one."
            )
        # A hidden region's card is always private, and its entries are hidden with it.
        return await _step(seat, replace(request, to=Audience(private=False)) if region.hidden else request)


async def _from_the_card(
    services: Services, caller: Caller, click: ids.Explore | ids.Step, direction: Compass | None
) -> Reply:
    to = Audience(caller.in_private, click.gm)
    request = StepRequest(click.region_id, click.last_step, direction, {}, (None, None), to)
    return await _unless_stale(await services.seat(caller), request)


@router.click(ids.TakeStep, heavy=True)
async def take_step(services: Services, caller: Caller, click: ids.TakeStep) -> Reply:
    seat = await services.seat(caller)
    seat.require_gm()
    return await _unless_stale(seat, (await seat.result(StepRequest, click.request_id)).data)


@router.click(ids.Explore, heavy=True)
async def wander(services: Services, caller: Caller, click: ids.Explore) -> Reply:
    return await _from_the_card(services, caller, click, None)


@router.click(ids.Step, heavy=True)
async def step(services: Services, caller: Caller, click: ids.Step) -> Reply:
    if click.way not in range(len(COMPASS)):
        raise UserError(UNKNOWN)
    return await _from_the_card(services, caller, click, COMPASS[click.way])
