"""What an import offers afterwards: other readings of its layout or its base letters, and joining systems of one name."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.plain import code_span, counted, some
from bot.play.core import ids
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import EditSeat
from bot.play.core.services import Services
from bot.polity import store as polities
from bot.reply import Caller, Reply, lines
from bot.sector.files.fields import CEPHEUS_BASES, LEGACY_BASES
from bot.sector.files.layouts import OtherReading
from bot.sector.files.reader import SectorFile
from bot.starmap import edits, twins
from bot.starmap.model import Sector
from bot.storage.payload import Payload
from bot.world.model import Zone

router = Router()


class BaseLetters(Payload, kind="base letters"):
    letters: dict[str, str]  # by hex


@dataclass(frozen=True)
class Reread:
    """All of a world that its file's layout decides."""

    bases: str
    codes: str | None
    zone: Zone
    capital: bool
    extras: dict[str, str]


class OtherLayout(Payload, kind="other layout"):
    layout: str
    worlds: dict[str, Reread]  # by hex


async def offers(seat: EditSeat, sector: Sector, file: SectorFile) -> Reply:
    """The lines and buttons that an import's reply offers."""
    parts = [
        *[await _other_layout(seat, sector, other) for other in file.other_readings],
        await _other_bases(seat, sector, file),
        await _unnamed_codes_note(seat, sector),
        await _twins(seat, sector),
    ]
    return Reply(
        lines(*(part.text for part in parts)), tuple(each for part in parts for each in part.buttons)
    )


async def _other_layout(seat: EditSeat, sector: Sector, other: OtherReading) -> Reply:
    worlds = {
        str(each.hex): Reread(
            each.world.bases, each.world.codes, each.world.zone, each.capital, dict(each.extras)
        )
        for each in other.systems
    }
    kept = await seat.keep(OtherLayout(other.layout, worlds), secret=True)
    return Reply(
        f"The layout “{other.layout}” fits too. In it, {other.difference}.",
        (button(f"Read as {other.layout}", ids.RereadLayout(sector.id, kept.id)),),
    )


async def _other_bases(seat: EditSeat, sector: Sector, file: SectorFile) -> Reply:
    if not file.doubtful_bases:
        return Reply()
    kept = await seat.keep(
        BaseLetters({str(place): letter for place, letter in file.doubtful_bases.items()}), secret=True
    )
    taken = "Cepheus Engine's: secret pirate bases" if file.cepheus else "Traveller Map's: naval bases"
    other = button(
        "Read as naval bases" if file.cepheus else "Read as pirate bases",
        ids.RereadBases(sector.id, kept.id, not file.cepheus),
    )
    return Reply(
        f"`P` and `G`, on {counted(len(file.doubtful_bases), 'world')}, were read as {taken}.", (other,)
    )


async def _unnamed_codes_note(seat: EditSeat, sector: Sector) -> Reply:
    held = (await polities.saved(seat.scope)).among(await polities.codes_in_use(seat.scope, sector))
    codes = [
        code_span(each.name) for each in held.values() if each.name in each.codes and len(each.name) <= 4
    ]
    return Reply(f"Navcomp has no name for {some(codes)}. `/polity set` gives a code one." if codes else "")


async def _twins(seat: EditSeat, sector: Sector) -> Reply:
    if not (namesakes := await twins.namesakes(seat.scope, sector)):
        return Reply()
    pairs = await twins.find(seat.scope, sector)
    joinable = {old.id for old, _ in pairs}
    apart = [system for system in namesakes if system.id not in joinable]
    shown = [old for old, new in pairs if new.hidden and not old.hidden]
    warning = (
        f"⚠️ The players know {some(shown)}. Made one, each shows them its hex in {sector}, "
        "and all that the file says of it."
    )
    text = lines(
        f"Already saved, with no hex, so that there are now two of each: {some(namesakes)}.",
        f"These stay apart, as the one on the map is in use, or isn't the only one: {some(apart)}."
        if apart
        else "",
        warning if shown else "",
    )
    return Reply(text, (button("Make them one", ids.JoinTwins(sector.id), "primary"),) if pairs else ())


@router.click(ids.RereadBases, heavy=True)
async def reread_bases(services: Services, caller: Caller, click: ids.RereadBases) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        sector = await seat.starmap.sector(click.sector_id)
        letters = (await seat.result(BaseLetters, click.request_id)).data.letters
        changed = []
        for system in await seat.starmap.in_area(sector.id, sector.area):
            if letter := letters.get(str(system.hex)):
                extras = {column: value for column, value in system.extras.items() if column != "Base"}
                bases = (CEPHEUS_BASES if click.as_pirates else LEGACY_BASES)[letter]
                changed.append(
                    replace(
                        system,
                        world=replace(system.world, bases=bases),
                        extras=extras if click.as_pirates else extras | {"Base": letter},
                    )
                )
        await edits.save_systems(seat.scope, *changed)
        return seat.log(
            f"Read `P` and `G` in {sector} as {'pirate' if click.as_pirates else 'naval'} bases"
        ).reply()


@router.click(ids.RereadLayout, heavy=True)
async def reread_layout(services: Services, caller: Caller, click: ids.RereadLayout) -> Reply:
    async with services.edit(caller, once=caller.click) as seat:
        sector = await seat.starmap.sector(click.sector_id)
        other = (await seat.result(OtherLayout, click.request_id)).data
        changed = []
        for system in await seat.starmap.in_area(sector.id, sector.area):
            if read := other.worlds.get(str(system.hex)):
                world = replace(system.world, bases=read.bases, codes=read.codes, zone=read.zone)
                changed.append(replace(system, world=world, capital=read.capital, extras=read.extras))
        await edits.save_systems(seat.scope, *changed)
        return seat.log(f"Read {sector} as {other.layout}: {counted(len(changed), 'world')} changed").reply()


@router.click(ids.JoinTwins, heavy=True)
async def join_twins(services: Services, caller: Caller, click: ids.JoinTwins) -> Reply:
    async with services.edit(caller) as seat:
        sector = await seat.starmap.sector(click.sector_id)
        if not (pairs := await twins.find(seat.scope, sector)):
            raise UserError(f"No system of {sector} has a twin off the map any more.")
        await twins.join(seat.scope, sector, pairs)
        done = seat.log(f"Gave {counted(len(pairs), 'saved system')} a place in {sector}")
    return done.reply("Each keeps its nav map, its notes and its tunnels, and gains the file's.")
