"""From a use case to a reply that can be sent. Whatever goes wrong on the way, the caller is answered."""

import logging
import secrets
from collections.abc import Awaitable
from dataclasses import replace

from bot.errors import UserError
from bot.plain import shorten
from bot.play.game import Game
from bot.reply import Caller, File, Reply, small
from bot.storage.database import trouble

log = logging.getLogger(__name__)

MAX_ALT = 1024


def explain(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if cause := trouble(error):
        log.error("The database refused a command: %s", error)
        return cause
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return f"Sorry, something went wrong on my side. If it keeps happening, give the host this reference: `{reference}`"


async def answered(work: Awaitable[Reply]) -> Reply:
    try:
        return await work
    except Exception as error:
        return Reply(explain(error), private=True, failed=True)


async def drawn(game: Game, caller: Caller, reply: Reply) -> Reply:
    """Turn a reply's picture into a file. By now the command is committed, so a failure costs only the picture."""
    if (picture := reply.picture) is None:
        return reply
    try:
        data = await game.workers.pictures.run_named(caller.tenant, picture.artist, picture.subject)
    except Exception as error:
        return replace(reply, picture=None).with_text(
            after=small(f"The picture is missing. {explain(error)}")
        )
    return replace(reply, picture=None, file=File(picture.name, data, shorten(picture.alt, MAX_ALT)))
