"""A seat is one caller's place at a campaign, with their rights. It is for reading, writing or editing."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self, TypeAlias

from bot.campaign import budget, clock, names
from bot.campaign import store as campaigns
from bot.campaign.clock import Clock
from bot.campaign.games import GAMES, GameName, Traits
from bot.campaign.scope import Scope, WritableScope
from bot.campaign.store import Campaign
from bot.errors import UserError
from bot.party import store as parties
from bot.party.model import Party
from bot.play.core import aftermath, ids
from bot.play.core.controls import button, with_room
from bot.play.core.wire import View
from bot.reply import Caller, Reply, lines, small
from bot.starmap.model import System
from bot.starmap.store import StarMap
from bot.storage import clicks, journal, results
from bot.storage.database import snapshot
from bot.storage.payload import P, Payload
from bot.storage.results import KeptResult
from bot.storage.sql import Sql, Transaction
from bot.wilderness import store as regions
from bot.wilderness.model import Region

if TYPE_CHECKING:
    from bot.play.core.services import Services

FIRST_CAMPAIGN = "Main"

Render: TypeAlias = Callable[["Seat", View], Awaitable[Reply]]


@dataclass(frozen=True)
class Seat:
    """A caller's place at a campaign, for reading what is committed. Inside a transaction, reading from it raises."""

    services: "Services"
    caller: Caller
    sql: Sql
    campaign: Campaign | None
    is_gm: bool
    secrets: bool  # whether the reply being made is for the GM's eyes
    party_id: int

    @property
    def players(self) -> Self:
        """The same seat, seeing only what the players know."""
        return replace(self, secrets=False)

    @property
    def gms(self) -> Self:
        """The same seat, asking for secrets. Whatever is then read checks the right to them."""
        return replace(self, secrets=True)

    @property
    def campaign_id(self) -> int | None:
        return self.campaign.id if self.campaign else None

    @property
    def game(self) -> GameName:
        return self.campaign.game if self.campaign else "mixed"

    @property
    def traits(self) -> Traits:
        return GAMES[self.game]

    @property
    def scope(self) -> Scope:
        if self.secrets:
            self.require_gm()
        return Scope(self.sql, self.campaign_id, self.secrets, self.party_id)

    @property
    def starmap(self) -> StarMap:
        return StarMap(self.scope)

    @property
    def may_start(self) -> bool:
        """Whether the caller's first save would start a campaign here."""
        return self.campaign is None and self.caller.manages_server and self.caller.server_id is not None

    @property
    def where(self) -> str:
        """The words that name the campaign in a reply's small print, where the server has several."""
        return f"Campaign: {self.campaign}" if self.campaign and self.campaign.one_of_several else ""

    async def party(self) -> Party:
        """Read the caller's party, as it is now."""
        return await parties.read(self.scope)

    async def here(self) -> System | None:
        """Read the system where the party or its ship is."""
        return (await self.party()).system

    async def require_here(self) -> System:
        if system := await self.here():
            return system
        raise UserError("The party is nowhere yet. A GM can place it with `/travel`.")

    async def today(self) -> Clock:
        """Read the date of the caller's party."""
        return await clock.read(self.scope)

    def require_campaign(self) -> Campaign:
        if self.campaign is None:
            if self.caller.server_id is None:
                raise UserError(
                    "That needs a campaign, and those are saved in a server that has added Navcomp."
                )
            if not self.services.offers("campaign"):
                raise UserError("This channel has no campaign. Ask someone with Manage Server to do that.")
            raise UserError("This channel has no campaign, or it is gone. Start one with `/campaign create`.")
        return self.campaign

    def require_gm(self) -> Campaign:
        campaign = self.require_campaign()
        if not self.is_gm:
            who = ", or see who they are with `/campaign show`" if self.services.offers("campaign") else ""
            raise UserError(f"Only a GM of **{campaign}** can do that. Ask one{who}.")
        return campaign

    async def keep(
        self, data: P, throws: str = "", *, secret: bool, gm_only: bool = False, about: Sequence[int] = ()
    ) -> KeptResult[P]:
        """Store an unsaved result, for its buttons. `about` has the ids of the systems that it names."""
        async with self._transaction() as sql:
            return await results.add(
                sql,
                self.caller,
                data,
                throws,
                rolled_in=self.campaign_id,
                gm_only=gm_only,
                secret=secret,
                about=about,
            )

    async def result(self, shape: type[P], result_id: str) -> KeptResult[P]:
        """Fetch a result that was kept in this channel, and put off its expiry."""
        result = await results.get(self.sql, self.caller, shape, result_id)
        named = await self.starmap.systems(result.about) if result.about and not self.secrets else None
        if named is not None and sum(system.known for system in named.values()) < len(set(result.about)):
            raise UserError(
                "That names a system which is gone, or which the players don't know. Run the command again."
            )
        if results.needs_renewal(result):
            async with self._transaction() as sql:
                await results.renew(sql, result.id)
        return result

    @asynccontextmanager
    async def in_region_today(self, region_id: int) -> AsyncIterator[tuple["Seat", Region]]:
        """Give a region with today's weather thrown, and a seat on which no day passes while it is read."""
        while True:
            async with self.apart() as seat:
                region = await regions.get(seat.scope, region_id)
                if region.caught_up:
                    yield seat, region
                    return
            async with self._transaction() as sql:
                await regions.catch_up(self._whole(sql), region_id)

    @asynccontextmanager
    async def apart(self, *, needed: bool = True) -> AsyncIterator["Seat"]:
        """Give the same seat on a connection of its own, which sees one moment and holds up nobody."""
        needed = needed and self.sql is self.services.db.reader  # any other already sees one moment
        async with snapshot(self.services.db.path) if needed else nullcontext(self.sql) as sql:
            yield replace(self, sql=sql)

    def has_say(self, result: KeptResult[Payload]) -> bool:
        """Whether the caller rolled it, or is a GM of the campaign that it was rolled in."""
        if self.is_gm and result.rolled_in == self.campaign_id:
            return True
        return result.user_id == self.caller.user_id and not result.gm_only

    def require_say(self, result: KeptResult[Payload]) -> None:
        if not self.has_say(result):
            who = "a GM" if result.gm_only else "whoever rolled this, or a GM,"
            raise UserError(f"Only {who} can use that button. Ask them, or roll your own.")

    def _whole(self, sql: Transaction) -> WritableScope:
        """A scope for keeping the campaign in order, which has the secrets whoever is seated."""
        return WritableScope(sql, self.campaign_id, secrets=True, party_id=self.party_id)

    def _transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return self.services.db.transaction(self.caller.tenant)


@dataclass(frozen=True)
class WriteSeat(Seat):
    """A seat that holds the write lock, and changes things that undo doesn't see. Using it after its block raises."""

    sql: Transaction
    notice: str = ""  # says that a campaign was started for this

    @property
    def scope(self) -> WritableScope:
        return WritableScope(**vars(super().scope))

    async def claim(self, click: str) -> None:
        """Refuse the second use of a click, or of a question with several buttons."""
        await clicks.claim(self.sql, click)

    def within_budget(self, growth: budget.Growth) -> AbstractAsyncContextManager[None]:
        return budget.kept_within(self.sql, self.require_campaign().id, growth, for_gm=self.is_gm)

    async def create_campaign(self, name: str, game: GameName) -> Campaign:
        """Make an empty campaign with its first party, and the caller as its GM."""
        campaign = await campaigns.create(self.sql, self.caller, name, game)
        await parties.add(self.sql, campaign.id)
        return campaign

    async def start_campaign(self, game: GameName = "mixed") -> Self:
        """Start the campaign that a first save needs, and give a seat at it."""
        name = await campaigns.unused_name(self.sql, self.caller.server_id, FIRST_CAMPAIGN)
        campaign = await self.create_campaign(name, game)
        notice = f"Started the campaign **{campaign}**, with you as its GM."
        if self.services.offers("campaign"):
            notice += " `/campaign rename` renames it."
        return replace(self, campaign=campaign, is_gm=True, secrets=True, notice=notice)

    @asynccontextmanager
    async def editing(self, *, play: bool = False) -> AsyncIterator["EditSeat"]:
        """Record the block as one edit. The caller has checked the rights.

        An edit that is `play`, and not prep, goes on in a campaign that is already past its budget.
        """
        campaign, caller = self.require_campaign(), self.caller
        await names.remember(self.sql, caller.server_id, caller.user_id, caller.name)
        async with (
            journal.record(self.sql, campaign.id, caller.user_id, self.party_id or None) as edit,
            self.within_budget("play" if play else "prep"),
        ):
            yield EditSeat(**vars(self), edit=edit)
            await aftermath.after_edit(self._whole(self.sql), edit)

    def _transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return nullcontext(self.sql)


@dataclass(frozen=True, kw_only=True)
class EditSeat(WriteSeat):
    """A seat that makes one edit, which one undo takes back. Nav maps are settled as it closes, so show them afterwards."""

    edit: journal.Edit

    def log(self, summary: str) -> "Done":
        """Name this edit for `/campaign log`."""
        self.edit.summary = summary
        reader = self.services.db.reader
        afterwards = Seat(
            self.services, self.caller, reader, self.campaign, self.is_gm, self.secrets, self.party_id
        )
        done = Done(afterwards, self.edit, self.notice)
        last_edit.set((self.sql, done))
        return done


@dataclass(frozen=True)
class Done:
    """An edit, and a seat for reading once its block is over."""

    seat: Seat
    edit: journal.Edit
    notice: str

    def reply(self, *details: str, showing: Reply | None = None) -> Reply:
        """Tell the GM of the edit privately, with *Undo*."""
        reply = showing or Reply(small(self.seat.where))
        reply = reply.with_text(lines(self.notice, f"{self.edit.summary}.", *details))
        return with_room(replace(reply, private=True), button("Undo", ids.Undo(self.edit.id)))


# The running command's edit, with its transaction. Whatever fails once that is committed, the edit didn't.
last_edit: ContextVar[tuple[Transaction, Done] | None] = ContextVar("last_edit", default=None)


def saved_edit() -> Done | None:
    """The running command's edit, if it has been committed."""
    transaction, done = last_edit.get() or (None, None)
    return done if transaction and transaction.committed else None
