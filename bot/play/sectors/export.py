"""/sector export."""

from dataclasses import replace
from typing import Literal

from bot.errors import UserError
from bot.plain import counted, file_name
from bot.play.core import lookup
from bot.play.core.services import Services
from bot.reply import Caller, File, Reply, lines, small
from bot.sector.files.writer import EXTENSIONS, write_sector
from bot.sector.load_chart import load_chart

ExportFormat = Literal["tab", "column", "sec", "csv", "png", "svg"]
PosterTheme = Literal["dark", "light"]


async def export_sector(
    services: Services,
    caller: Caller,
    typed: str | None,
    file_format: ExportFormat | None,
    theme: PosterTheme | None,
    *,
    players: bool,
) -> Reply:
    file_format = file_format or ("png" if theme else "tab")
    if theme and file_format not in ("png", "svg"):
        raise UserError(
            "`theme` goes with the formats `png` and `svg`. Choose one of those, or leave it out."
        )
    seat = await services.seat(caller)
    sector = await lookup.sector(seat, typed)
    if players and sector.hidden and seat.secrets:
        raise UserError(f"The players know nothing of {sector}. `/sector reveal` shows it to them.")
    seat = seat.players if players else seat
    whole = await load_chart(seat.scope, sector, sector.area, seat.traits, parties_at={})
    caution = (
        "This is the GM's copy, with any hidden worlds and pirate bases. `players:True` leaves them out."
    )
    reply = Reply(
        lines(
            f"{sector}: {counted(len(whole.systems), whole.noun)}.",
            caution if seat.secrets else "",
            small(seat.where),
        ),
        private=True,
    )
    if file_format in ("png", "svg"):
        poster = replace(whole, poster=True).picture()
        return replace(
            reply, picture=replace(poster, name=file_name(sector.name, file_format), theme=theme or "dark")
        )
    if file_format == "sec":
        reply = reply.with_text(
            after=small("SEC has one letter for bases, and no extra columns. `tab` holds them all.")
        )
    data = await services.workers.for_hexes(len(whole.systems)).run(
        caller.tenant,
        write_sector,
        file_format,
        sector,
        list(whole.systems.values()),
        await seat.starmap.tunnels_in(sector.id, sector.area),
    )
    return replace(reply, file=File(file_name(sector.name, EXTENSIONS[file_format]), data))
