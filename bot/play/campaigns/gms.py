"""/campaign gm, and who has a say in a campaign."""

from dataclasses import replace
from typing import NamedTuple

from bot.campaign import names, store
from bot.campaign.limits import MAX_GMS
from bot.campaign.store import Campaign, Holder
from bot.errors import UserError
from bot.plain import escape, listed
from bot.play.core.services import Services
from bot.reply import Caller, Reply
from bot.storage.sql import Sql


def mention(kind: Holder, holder_id: int) -> str:
    """Write a mention of a user or a role.

    `names.spell_out` turns a user's into a name. Nobody is pinged by it.
    """
    return f"<@&{holder_id}>" if kind == "role" else f"<@{holder_id}>"


class Appointee(NamedTuple):
    kind: Holder
    id: int
    name: str = ""  # a user's, where it is known


def no_say(campaign: Campaign, to_do: str) -> UserError:
    return UserError(
        f"Only a GM of **{campaign}**, or someone with Manage Server, can {to_do}. Ask one of them."
    )


async def require_say(sql: Sql, caller: Caller, campaign: Campaign, to_do: str) -> None:
    if not await store.has_say(sql, campaign, caller):
        raise no_say(campaign, to_do)


async def set_gms(services: Services, caller: Caller, named: list[Appointee], *, remove: bool) -> Reply:
    async with services.write(caller) as writing:
        campaign = writing.require_campaign()
        await require_say(writing.sql, caller, campaign, "change its GMs")
        if not named:
            raise UserError("Name a `user` or a `role`.")
        if Appointee("role", caller.server_id or 0) in named and not remove:
            raise UserError("With everyone as GM, nothing would be secret. Choose a narrower role.")
        before = await store.gms(writing.sql, campaign)
        async with writing.editing(play=True) as seat:
            for kind, holder_id, name in named:
                if ((kind, holder_id) in before) != remove:
                    who = escape(name) or mention(kind, holder_id)
                    raise UserError(f"{who} is {'not' if remove else 'already'} a GM. See `/campaign show`.")
                await store.set_gm(seat.sql, campaign, kind, holder_id, appointed=not remove)
                if name:
                    await names.remember(seat.sql, caller.server_id, holder_id, name)
            if not 1 <= len(await store.gms(seat.sql, campaign)) <= MAX_GMS:
                raise UserError(
                    f"A campaign keeps from 1 to {MAX_GMS} GMs and GM roles. Add or remove another first."
                )
            mentions = listed([mention(each.kind, each.id) for each in named])
            reply = seat.log(f"{'Removed' if remove else 'Added'} {mentions} as GM").reply()
            text = await names.spell_out(seat.sql, caller.server_id, reply.text)
    return replace(reply, text=text, buttons=reply.buttons if writing.is_gm else ())
