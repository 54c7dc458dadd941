"""Has a reply's picture drawn."""

from dataclasses import replace

from bot.chat.failures import cause_of
from bot.drawing import jobs
from bot.plain import shorten
from bot.play.core.services import Services
from bot.reply import Caller, File, Reply, small

MAX_ALT = 1024


async def drawn(services: Services, caller: Caller, reply: Reply) -> Reply:
    """Turn a reply's picture into a file. By now the command is committed, so a failure costs only the picture."""
    if (picture := reply.picture) is None:
        return reply
    try:
        data = await services.workers.for_a_picture(picture.hexes).run(caller.tenant, jobs.printed, picture)
    except Exception as error:
        return replace(reply, picture=None).with_text(
            after=small(f"Only the picture is missing. {cause_of(error)}")
        )
    return replace(reply, picture=None, file=File(picture.name, data, shorten(picture.alt, MAX_ALT)))
