"""What every use case works with: the services, and one caller's seat at a campaign."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bot.atlas.store import Atlas
from bot.campaign import store as campaigns
from bot.campaign.store import Campaign
from bot.errors import UserError
from bot.play.rate import RateLimit
from bot.reply import Button, Caller, Reply, custom_id, lines, small
from bot.storage import journal, results
from bot.storage.database import Database, Sql
from bot.storage.results import Result
from bot.workers import Workers

FIRST_CAMPAIGN = "Main"


@dataclass(frozen=True)
class Game:
    db: Database
    workers: Workers
    rate: RateLimit

    @classmethod
    async def open(cls, path: Path, workers: Workers, *, rate_limits: bool) -> "Game":
        db = await Database.open(path)
        try:
            await db.prepare(journal.install)
        except BaseException:
            await db.close()
            raise
        return cls(db, workers, RateLimit(enabled=rate_limits))

    async def seat(self, caller: Caller, sql: Sql | None = None) -> "Seat":
        """A seat for reading, with all that the caller may know."""
        sql = sql or self.db.reader
        campaign = await campaigns.for_caller(sql, caller)
        is_gm = campaign is not None and await campaigns.is_gm(sql, campaign, caller)
        return Seat(self, caller, sql, campaign, is_gm, secrets=is_gm)

    @asynccontextmanager
    async def write(self, caller: Caller) -> AsyncIterator["Seat"]:
        """A transaction that undo doesn't see. Rights are read inside it."""
        async with self.db.transaction() as sql:
            yield await self.seat(caller, sql)

    @asynccontextmanager
    async def edit(self, caller: Caller, *, starts: bool = False, once: str = "") -> AsyncIterator["Seat"]:
        """A GM's transaction, which one undo takes back.

        With `starts`, it may begin a server's first campaign. `once` names a click, or a question
        with several buttons, that may act only once.
        """
        async with self.write(caller) as seat:
            if starts and seat.may_start:
                seat = await seat.start_campaign()
            seat.require_gm()
            if once:
                await results.claim(seat.sql, once)
            async with seat.recording() as editing:
                yield editing


@dataclass(frozen=True)
class Seat:
    game: Game
    caller: Caller
    sql: Sql
    campaign: Campaign | None
    is_gm: bool
    secrets: bool  # whether the reply being made is for the GM's eyes
    notice: str = ""
    edit: journal.Edit | None = None

    @property
    def players(self) -> "Seat":
        return replace(self, secrets=False)

    @property
    def gms(self) -> "Seat":
        """Asks for secrets. Whatever is then read checks the right to them."""
        return replace(self, secrets=True)

    @property
    def campaign_id(self) -> int | None:
        return self.campaign.id if self.campaign else None

    @property
    def atlas(self) -> Atlas:
        if self.secrets:
            self.require_gm()
        return Atlas(self.sql, self.campaign_id, self.secrets)

    @property
    def may_start(self) -> bool:
        return self.campaign is None and self.caller.manages_server and self.caller.server_id is not None

    @property
    def where(self) -> str:
        return f"Campaign: {self.campaign}" if self.campaign else ""

    def require_campaign(self) -> Campaign:
        if self.campaign is None:
            if self.caller.server_id is None:
                raise UserError(
                    "That needs a campaign, and those are saved in a server that has added Navcomp."
                )
            raise UserError("This channel has no campaign, or it is gone. Start one with `/campaign create`.")
        return self.campaign

    def require_gm(self) -> Campaign:
        campaign = self.require_campaign()
        if not self.is_gm:
            raise UserError(
                f"Only a GM of **{campaign}** can do that. Ask one, or see who they are with `/campaign show`."
            )
        return campaign

    async def start_campaign(self) -> "Seat":
        name = await campaigns.unused_name(self.sql, self.caller.server_id, FIRST_CAMPAIGN)
        campaign = await campaigns.create(self.sql, self.caller, name)
        notice = f"Started the campaign **{campaign}**, with you as its GM. `/campaign rename` renames it."
        return replace(self, campaign=campaign, is_gm=True, secrets=True, notice=notice)

    @asynccontextmanager
    async def recording(self) -> AsyncIterator["Seat"]:
        async with journal.record(self.sql, self.require_campaign().id, self.caller.user_id) as edit:
            yield replace(self, edit=edit)

    def log(self, summary: str) -> None:
        """Name this edit for `/campaign log`."""
        assert self.edit
        self.edit.summary = summary

    def done(self, summary: str, *details: str, showing: Reply | None = None) -> Reply:
        """Log this edit, and tell the GM of it privately."""
        assert self.edit
        self.log(summary)
        reply = showing or Reply(small(self.where))
        reply = replace(reply.with_text(lines(self.notice, f"{summary}.", *details)), private=True)
        return reply.with_buttons(Button("Undo", custom_id("undo", self.edit.id)))

    async def keep(
        self, kind: str, data: object, throws: str = "", *, secret: bool, gm_only: bool = False
    ) -> Result:
        """Store an unsaved result, for its buttons."""
        async with self._writing() as sql:
            return await results.add(sql, self.caller, kind, data, throws, self.campaign_id, gm_only, secret)

    async def result(self, result_id: str, kind: str | None) -> Result:
        result = await results.get(self.sql, self.caller, result_id, kind)
        if results.needs_renewal(result):
            async with self._writing() as sql:
                await results.renew(sql, result.id)
        return result

    def answers_to(self, result: Result) -> bool:
        """Whether the caller rolled it, or is a GM of the campaign that it was rolled in."""
        if self.is_gm and result.gms_of == self.campaign_id:
            return True
        return result.user_id == self.caller.user_id and not result.gm_only

    def require_say(self, result: Result) -> None:
        if not self.answers_to(result):
            who = "a GM" if result.gm_only else "whoever rolled this, or a GM,"
            raise UserError(f"Only {who} can use that button. Ask them, or roll your own.")

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[Sql]:
        if self.sql is self.game.db.reader:
            async with self.game.db.transaction() as sql:
                yield sql
        else:
            yield self.sql
