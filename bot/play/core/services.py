"""The services that every use case is given, and the three ways to take a seat."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bot import command_sets
from bot.campaign import budget
from bot.campaign import store as campaigns
from bot.campaign.games import GAMES, GameName
from bot.campaign.scope import FIRST_PARTY
from bot.campaign.servers import Presence
from bot.campaign.store import Campaign
from bot.command_sets import CommandSet
from bot.dice.history import History
from bot.party import channels
from bot.play.core.controls import for_party
from bot.play.core.rate_limit import RateLimit
from bot.play.core.seats import EditSeat, Render, Seat, WriteSeat
from bot.reply import Caller, Reply
from bot.storage import journal
from bot.storage.database import Database
from bot.storage.sql import Sql
from bot.workers import Workers

S = TypeVar("S", bound=Seat)

# Noted as a seat is taken, so that a command which takes none, such as a plain roll, reads nothing.
_last_seated: ContextVar[int] = ContextVar("last_seated")


async def _party_id(sql: Sql, caller: Caller, campaign: Campaign | None) -> int:
    if campaign and caller.party_id is not None:
        return caller.party_id
    if campaign and campaign.several_parties:
        return await channels.party_of(sql, campaign.id, caller)
    return FIRST_PARTY


async def _take_seat(kind: type[S], services: "Services", sql: Sql, caller: Caller) -> S:
    campaign = await campaigns.for_caller(sql, caller)
    is_gm = campaign is not None and await campaigns.is_gm(sql, campaign, caller)
    party_id = await _party_id(sql, caller, campaign)
    _last_seated.set(party_id)
    return kind(services, caller, sql, campaign, is_gm, secrets=is_gm, party_id=party_id)


async def with_party_named(caller: Caller, work: Awaitable[Reply]) -> Reply:
    """Do a command's or a click's work, and name in its reply's controls the party that it last took a seat with."""
    _last_seated.set(caller.party_id or FIRST_PARTY)
    reply = await work
    return for_party(reply, _last_seated.get())


@dataclass(frozen=True)
class Services:
    db: Database
    workers: Workers
    rate: RateLimit
    history: History
    presence: Presence
    render: Render
    command_set: CommandSet

    @classmethod
    async def open(
        cls, path: Path, workers: Workers, rate: RateLimit, render: Render, command_set: CommandSet
    ) -> "Services":
        db = await Database.open(path, [*journal.triggers(), *budget.triggers()])
        db.charge = rate.charge_lock
        # Odds have a time limit of their own.
        for pool in (workers.small, workers.large, workers.campaign_files):
            pool.charge = rate.charge_worker
        return cls(db, workers, rate, await History.open(db), Presence(db), render, command_set)

    def offers(self, command: str) -> bool:
        """Whether the host's set of commands has this one."""
        return command_sets.has(self.command_set, command)

    def offers_all_in(self, text: str) -> bool:
        """Whether the host's set has every command that a message names."""
        return not command_sets.missing_from(self.command_set, text)

    def offers_game(self, game: GameName) -> bool:
        """Whether the host's set has the commands that make a game's setting."""
        if game == "mixed":
            return self.offers("sector") or self.offers("region")
        return self.offers("sector" if GAMES[game].in_space else "region")

    async def close(self) -> None:
        await self.history.unsaved.close()
        await self.presence.unsaved.close()
        await self.db.close()

    async def seat(self, caller: Caller) -> Seat:
        """A seat for reading, with all that the caller may know."""
        return await _take_seat(Seat, self, self.db.reader, caller)

    async def seat_to_save(self, caller: Caller) -> Seat:
        """Settle rights before slow work, for an edit that may start a campaign. The edit checks them again."""
        seat = await self.seat(caller)
        if not seat.may_start:
            seat.require_gm()
        return seat

    @asynccontextmanager
    async def write(self, caller: Caller) -> AsyncIterator[WriteSeat]:
        """Open a transaction that undo doesn't see, and give a seat in it. Rights are read inside it."""
        async with self.db.transaction(caller.tenant) as sql:
            yield await _take_seat(WriteSeat, self, sql, caller)

    @asynccontextmanager
    async def edit(
        self, caller: Caller, *, starts: bool = False, once: str = "", play: bool = False
    ) -> AsyncIterator[EditSeat]:
        """Open a GM's transaction, which one undo takes back, and give a seat in it.

        With `starts`, it may begin a server's first campaign. `once` names a click, or a question with several buttons,
        that may act only once. For `play`, see `WriteSeat.editing`.
        """
        async with self.write(caller) as seat:
            if starts and seat.may_start:
                seat = await seat.start_campaign()
            seat.require_gm()
            if once:
                await seat.claim(once)
            async with seat.editing(play=play) as editing:
                yield editing
