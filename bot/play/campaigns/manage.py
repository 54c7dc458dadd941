"""/campaign: making, choosing, staffing and deleting."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.campaign import deletion, names, store
from bot.campaign.games import GameName
from bot.campaign.limits import MAX_GMS
from bot.campaign.store import DEFAULT, RESTORE_DAYS, Campaign, Holder
from bot.errors import GONE, UserError
from bot.party import store as parties
from bot.plain import counted, escape, listed
from bot.play.campaigns.settings import warning_for
from bot.play.core import blank_campaign, ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat, WriteSeat
from bot.play.core.services import Services
from bot.play.core.views import ask, show
from bot.reply import Caller, Reply, dotted, lines, small
from bot.storage.sql import Sql, Transaction
from bot.wilderness import store as regions

ChosenFor = Literal["channel", "category", "server"]

router = Router()


def mention(kind: Holder, holder_id: int) -> str:
    """Write a mention of a user or a role.

    `names.spell_out` turns a user's into a name. Nobody is pinged by it.
    """
    return f"<@&{holder_id}>" if kind == "role" else f"<@{holder_id}>"


class Appointee(NamedTuple):
    kind: Holder
    id: int
    name: str = ""  # a user's, where it is known


def _no_say(campaign: Campaign, to_do: str) -> UserError:
    return UserError(
        f"Only a GM of **{campaign}**, or someone with Manage Server, can {to_do}. Ask one of them."
    )


async def _require_say(sql: Sql, caller: Caller, campaign: Campaign, to_do: str) -> None:
    if not await store.has_say(sql, campaign, caller):
        raise _no_say(campaign, to_do)


async def _named(sql: Sql, caller: Caller, typed: str) -> Campaign:
    known = {campaign.name: campaign for campaign in await store.on_server(sql, caller.server_id)}
    return lookup.pick(known, typed, "campaign", "`/campaign show` lists them.")


async def where_used(sql: Sql, caller: Caller, campaign: Campaign) -> Reply:
    """Tell whoever made a campaign which channels it took. If it didn't take this one, offer to."""
    current = await store.for_caller(sql, caller)
    if current == campaign:
        default = await store.chosen(sql, caller.server_id, DEFAULT)
        return Reply(
            "This channel uses it" + (", and it is the server's default." if default == campaign else ".")
        )
    if await store.in_the_way(sql, caller, caller.channel_id):
        return Reply(
            f"This channel keeps **{current}**. Choose yours in another channel, with `/campaign use`."
        )
    use_here = button("Use it here", ids.UseHere(campaign.id), "primary")
    return Reply(f"This channel keeps **{current}** until you tap *Use it here*.", (use_here,))


async def _with_first_step(seat: Seat, text: str) -> Reply:
    if not await blank_campaign.may_roll_a_setting(seat):
        return Reply(text, private=True)
    setting = button("Roll a setting", ids.RollSetting(), "primary")
    return Reply(
        lines(text, "Roll a setting to play at once, or see `/help` to make your own."),
        (setting,),
        private=True,
    )


async def create(services: Services, caller: Caller, name: str, played: GameName) -> Reply:
    async with services.write(caller) as writing:
        campaign = await writing.create_campaign(name, played)
        used = await where_used(writing.sql, caller, campaign)
    text = f"Created the campaign **{campaign}**, with you as its GM. {used.text}"
    text = lines(text, warning_for(services, played))
    if (seat := await services.seat(caller)).campaign == campaign:
        return await _with_first_step(seat, text)
    return Reply(text, used.buttons, private=True)


async def _choose(sql: Transaction, caller: Caller, campaign: Campaign, scope: ChosenFor) -> str:
    """Have the channel, its category or the server use a campaign, and say so."""
    channel_id = {"channel": caller.channel_id, "category": caller.category_id, "server": DEFAULT}[scope]
    if channel_id is None:
        raise UserError("This channel is in no category. Leave `scope` out to choose for the channel.")
    if scope == "server" and not caller.manages_server:
        raise UserError(
            "Only someone with Manage Server sets the default. Leave `scope` out for this channel."
        )
    await _require_say(sql, caller, campaign, "choose it")
    if holder := await store.in_the_way(sql, caller, channel_id):
        raise _no_say(holder, f"take this {scope} from it")
    await store.choose(sql, caller.server_id, channel_id, campaign)
    return f"This {scope} now uses **{campaign}**{' by default' if scope == 'server' else ''}."


async def use(services: Services, caller: Caller, typed: str, scope: ChosenFor) -> Reply:
    async with services.db.transaction(caller.tenant) as sql:
        return Reply(await _choose(sql, caller, await _named(sql, caller, typed), scope), private=True)


@router.click(ids.UseHere)
async def use_here(services: Services, caller: Caller, click: ids.UseHere) -> Reply:
    async with services.db.transaction(caller.tenant) as sql:
        live = {each.id: each for each in await store.on_server(sql, caller.server_id)}
        if click.campaign_id not in live:
            raise UserError(GONE.format("campaign"))
        text = await _choose(sql, caller, live[click.campaign_id], "channel")
    seat = await services.seat(replace(caller, party_id=None))  # the button's party is another campaign's
    return (await _with_first_step(seat, text)).replacing()


async def show_campaign(services: Services, caller: Caller, *, secret: bool) -> Reply:
    return await show(await services.seat(caller), ids.CampaignCard(), private=secret)


async def _parties(seat: Seat) -> list[str]:
    """Write a line for each party: where it is, and its date."""
    today = await seat.today()
    return [
        dotted(
            f"- **{party}**",
            str(party.region or party.system or ""),
            str(today.on(party.day)),
            "this channel's" if party.key == seat.party_id else "",
        )
        for party in await parties.everyone(seat.scope)
    ]


@router.view(ids.CampaignCard)
async def campaign_view(seat: Seat, view: ids.CampaignCard) -> Reply:
    server_id = seat.caller.server_id
    others = [str(each) for each in await store.on_server(seat.sql, server_id) if each != seat.campaign]
    text = "This channel has no campaign. Start one with `/campaign create`."
    if campaign := seat.campaign:
        gms = [mention(*holder) for holder in await store.gms(seat.sql, campaign)]
        sizes = {
            "sector": len(await seat.starmap.sectors()),
            "system": await seat.starmap.count(),
            "region": sum(not region.system for region in await regions.regions(seat.scope)),
        }
        party = await seat.party()
        text = lines(
            f"## {campaign}",
            f"**GMs:** {', '.join(gms) or 'none; someone with Manage Server can appoint one'}",
            dotted(
                seat.traits.title,
                str((await seat.today()).campaigns),
                listed([counted(count, noun) for noun, count in sizes.items() if count]),
                f"drive jump-{party.drive}"
                if seat.traits.in_space and seat.traits.main_worlds and not party.one_of_several
                else "",
                f"the party is at {party.system}" if party.system and not party.one_of_several else "",
            ),
            *(await _parties(seat) if party.one_of_several else []),
        )
    also = small(f"Also on this server: {', '.join(others)}") if others else ""
    return Reply(await names.spell_out(seat.sql, server_id, lines(text, also)))


async def rename(services: Services, caller: Caller, typed: str) -> Reply:
    async with services.edit(caller) as seat:
        campaign = seat.require_gm()
        name = await store.check_name(seat.sql, caller.server_id, typed, campaign)
        renamed = await store.rename(seat.sql, campaign, name)
        return replace(seat, campaign=renamed).log(f"Renamed {campaign} to {renamed}").reply()


async def set_gms(services: Services, caller: Caller, named: list[Appointee], *, remove: bool) -> Reply:
    async with services.write(caller) as writing:
        campaign = writing.require_campaign()
        await _require_say(writing.sql, caller, campaign, "change its GMs")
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


async def delete(services: Services, caller: Caller, typed: str | None) -> Reply:
    seat = await services.seat(caller)
    campaign = await _named(seat.sql, caller, typed) if typed else seat.require_campaign()
    await _require_say(seat.sql, caller, campaign, "delete it")
    question = (
        f"Delete the campaign **{campaign}**? It can be restored for {RESTORE_DAYS} days, and then is gone."
    )
    return ask(question, "Delete", ids.DeleteCampaign(campaign.id))


async def _by_id(sql: Sql, caller: Caller, campaign_id: int, *, deleted: bool) -> Campaign:
    for campaign in await store.on_server(sql, caller.server_id, deleted=deleted):
        if campaign.id == campaign_id:
            return campaign
    raise UserError(
        "That campaign is already restored, or gone for good." if deleted else GONE.format("campaign")
    )


@router.click(ids.DeleteCampaign)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteCampaign) -> Reply:
    async with services.write(caller) as seat:
        campaign = await _by_id(seat.sql, caller, click.campaign_id, deleted=False)
        await _require_say(seat.sql, caller, campaign, "delete it")
        if not await deletion.can_keep_another(seat.sql, caller.server_id):
            question = (
                f"This server keeps as many deleted campaigns as it can, so **{campaign}** could not be restored. "
                "Delete it for good? `/campaign export` gives you a copy first."
            )
            return ask(question, "Delete for good", ids.DeleteCampaignForGood(campaign.id)).replacing()
        await seat.claim(caller.click)
        await deletion.delete(seat.sql, campaign, caller.user_id)
    text = f"Deleted **{campaign}**. `/campaign restore` brings it back for {RESTORE_DAYS} days."
    return Reply(text, (button("Restore", ids.RestoreCampaign(campaign.id)),), private=True, in_place=True)


@router.click(ids.DeleteCampaignForGood)
async def delete_for_good(services: Services, caller: Caller, click: ids.DeleteCampaignForGood) -> Reply:
    async with services.write(caller) as seat:
        campaign = await _by_id(seat.sql, caller, click.campaign_id, deleted=False)
        await _require_say(seat.sql, caller, campaign, "delete it")
        if await deletion.can_keep_another(seat.sql, caller.server_id):
            raise UserError("There is room to keep it now. Use `/campaign delete`, which can be undone.")
        await deletion.delete_for_good(seat.sql, campaign)
    await deletion.remove(services.db, campaign.id)
    return Reply(f"Deleted **{campaign}** for good.", private=True, in_place=True)


async def bring_back(seat: WriteSeat, campaign: Campaign) -> Reply:
    await _require_say(seat.sql, seat.caller, campaign, "restore it")
    restored = await deletion.restore(seat.sql, seat.caller.server_id, campaign)
    return Reply(
        f"Restored the campaign **{restored}**. `/campaign use` chooses it for a channel.", private=True
    )


async def restore(services: Services, caller: Caller, typed: str) -> Reply:
    async with services.write(caller) as seat:
        deleted = {
            each.name: each
            for each in reversed(await store.on_server(seat.sql, caller.server_id, deleted=True))
        }
        return await bring_back(
            seat, lookup.pick(deleted, typed, "deleted campaign", f"They last {RESTORE_DAYS} days.")
        )


@router.click(ids.RestoreCampaign)
async def restore_by_button(services: Services, caller: Caller, click: ids.RestoreCampaign) -> Reply:
    async with services.write(caller) as seat:
        campaign = await _by_id(seat.sql, caller, click.campaign_id, deleted=True)
        return (await bring_back(seat, campaign)).replacing()
