"""One interaction, from its arrival to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal

import aiohttp
import discord

from bot.chat.controls import modal
from bot.chat.failures import answered, logged
from bot.chat.messages import message
from bot.chat.pictures import drawn
from bot.chat.source import source_of
from bot.play.core.services import Services
from bot.reply import Caller, Reply, lines

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # of the three seconds that Discord allows
SMALL_FILE = 64 * 1024  # a quarter of a second at 2 Mbit/s; a larger upload waits until after a defer
_RETRY_AFTER = (0.05, 0.3, 2, None)  # seconds, after each try
_EXPIRED, _ALREADY_ANSWERED = 10062, 40060
# Refusals that are the server's doing.
_REFUSALS = {
    50001: "Navcomp can't post in this channel",
    50013: "Navcomp can't post in this channel",
    50083: "This thread is locked",
    160005: "This thread is locked",
    200000: "This server's AutoMod blocked the answer",
    200001: "This server's AutoMod blocked the answer",
    240000: "Discord's filter of links blocked the answer",
}
_LOST_CONNECTION = (aiohttp.ClientError, OSError)


async def _with_retries(send: Callable[[], Awaitable[object]]) -> None:
    """Send a message, and try again if the connection is lost.

    `send` makes its message anew each time, as sending uses up a file.
    """
    for pause in _RETRY_AFTER:
        try:
            await send()
            return
        except _LOST_CONNECTION:
            if pause is None:
                raise
            await asyncio.sleep(pause)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:  # then an earlier try got through
                raise
            return


class Exchange:
    """One interaction, which is answered at once if the work is quick, and deferred if it isn't."""

    def __init__(self, interaction: discord.Interaction, services: Services, caller: Caller) -> None:
        self._interaction, self._services, self._caller = interaction, services, caller
        self._source = source_of(interaction)
        data = dict(interaction.data or {})
        self._custom_id = str(data.get("custom_id"))
        self._from_menu = data.get("component_type") == discord.ComponentType.select.value
        self._reply: Reply | None = None  # once the use case has given it
        self._deferral: asyncio.Task[None] | None = None
        self._acknowledged = False
        # Who sees the deferred message, while it waits for its text.
        self._thinking: Literal["public", "private"] | None = None
        self._source_says_working = False

    async def answer(self, work: Awaitable[Reply]) -> None:
        timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)
        try:
            reply = await answered(work, self._services.command_set)
            # A command has no message to rewrite, and a secret never goes into a public one.
            if reply.in_place and (self._source is None or (reply.private and not self._caller.in_private)):
                reply = replace(reply, in_place=False)
            self._reply = reply
            reply = await drawn(self._services, self._caller, reply)
        finally:
            timer.cancel()
        if self._deferral is None and reply.file and len(reply.file.data) > SMALL_FILE:
            self._start_deferral(slow=False)
        await self._deliver(reply, self._send)
        if self._source_says_working:
            await self._reset_source()
        if reply.aside and self._acknowledged:
            await self._deliver(replace(reply.aside, private=True), self._send_new)

    def _start_deferral(self, *, slow: bool = True) -> None:
        self._deferral = asyncio.create_task(self._defer(slow))

    async def _defer(self, slow: bool) -> None:
        """Acknowledge in the way that shows progress, and still lets the answer go where it must."""
        response, reply, source = self._interaction.response, self._reply, self._source
        if source is None or (reply and not reply.in_place and not self._from_menu):
            private = reply is None or reply.private  # a defer fixes this for good
            await _with_retries(lambda: response.defer(ephemeral=private, thinking=True))
            self._thinking = "private" if private else "public"
        elif slow:
            await _with_retries(
                lambda: response.edit_message(view=source.controls(working_on=self._custom_id))
            )
            self._source_says_working = True
        elif reply and reply.in_place:  # only the upload is left
            await _with_retries(response.defer)
        else:
            await self._reset_source()
            return
        self._acknowledged = True

    async def _reset_source(self) -> None:
        """Send the source's controls again. Until a menu's message is edited, its choice can't be made again."""
        interaction, source = self._interaction, self._source
        assert source
        edit = interaction.edit_original_response if self._acknowledged else interaction.response.edit_message
        try:
            await _with_retries(lambda: edit(view=source.controls()))
            self._acknowledged = True
        except (discord.HTTPException, *_LOST_CONNECTION) as error:  # the answer matters more
            log.warning("A message's controls could not be reset: %s", error)

    async def _send(self, reply: Reply) -> None:
        response = self._interaction.response
        if reply.in_place and self._source:
            self._source.rewritten_as = reply
        if self._deferral:
            await self._deferral
            await self._send_deferred(reply)
        elif form := reply.form:
            await _with_retries(lambda: response.send_modal(modal(form)))
        elif reply.in_place:
            await _with_retries(lambda: response.edit_message(**self._message(reply, editing=True)))
        else:
            if self._from_menu:
                await self._reset_source()
            await self._send_new(reply)
        self._acknowledged = True

    async def _send_deferred(self, reply: Reply) -> None:
        if reply.form:
            reply = Reply("That took too long to open. Try again.", private=True)
        if reply.in_place or self._thinking == ("private" if reply.private else "public"):
            await self._rewrite(reply)
        else:
            await self._send_new(reply)

    def _message(self, reply: Reply, *, editing: bool = False) -> dict[str, Any]:
        return message(reply, self._caller.file_limit, editing=editing)

    async def _rewrite(self, reply: Reply) -> None:
        edit = self._interaction.edit_original_response
        await _with_retries(lambda: edit(**self._message(reply, editing=True)))
        self._thinking, self._source_says_working = None, False

    async def _send_new(self, reply: Reply) -> None:
        """Send a message that takes the place of no other."""
        if self._thinking:  # the first followup would fill that message in, public or private as it is
            await self._rewrite(Reply("Done: the answer is below."))
        if self._acknowledged:
            await _with_retries(lambda: self._interaction.followup.send(**self._message(reply)))
        else:
            await _with_retries(lambda: self._interaction.response.send_message(**self._message(reply)))
            self._acknowledged = True

    async def _deliver(self, reply: Reply, send: Callable[[Reply], Awaitable[None]]) -> None:
        """Send a reply or, if that fails, tell the caller privately.

        By now the work is done, so a failure here is only that of a message.
        """
        try:
            await send(reply)
        except Exception as error:
            for second_best in _fallback_replies(reply, error):
                try:
                    await self._send_new(second_best)
                    return
                except (discord.HTTPException, *_LOST_CONNECTION) as again:
                    log.warning("The caller could not be told so either: %s", again)


def _fallback_replies(reply: Reply, error: Exception) -> list[Reply]:
    """What to try, privately and in this order, when a reply could not be sent."""
    code = getattr(error, "code", None)
    if code in _REFUSALS or code == _EXPIRED or isinstance(error, _LOST_CONNECTION):
        log.warning("Discord took no answer to an interaction: %s", error)
        cause = _REFUSALS.get(code or 0, "The answer was lost on its way")
        reference = ""
    else:
        cause, reference = "Discord wouldn't take the answer", f" {logged(error)}"
    if code == _EXPIRED:
        return []
    if reply.failed:
        return [Reply(f"{cause}, and nothing was changed.{reference}", private=True)]
    note = f"{cause}, but the work is done, and any change is saved.{reference}"
    return [Reply(lines(note, reply.text), reply.buttons, private=True), Reply(note, private=True)]
