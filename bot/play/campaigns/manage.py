"""/campaign create, use, show and rename."""

from dataclasses import replace
from typing import Literal

from bot.campaign import names, store
from bot.campaign.games import GameName
from bot.campaign.store import DEFAULT, Campaign
from bot.errors import GONE, UserError
from bot.party import store as parties
from bot.plain import counted, listed
from bot.play.campaigns.gms import mention, no_say, require_say
from bot.play.campaigns.settings import warning_for
from bot.play.core import blank_campaign, ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import Seat
from bot.play.core.services import Services
from bot.play.core.views import show
from bot.reply import Caller, Reply, dotted, lines, small
from bot.storage.sql import Sql, Transaction
from bot.wilderness import store as regions

ChosenFor = Literal["channel", "category", "server"]

router = Router()


async def named(sql: Sql, caller: Caller, typed: str) -> Campaign:
    known = {campaign.name: campaign for campaign in await store.on_server(sql, caller.server_id)}
    return lookup.pick(known, typed, "campaign", "`/campaign show` lists them.")


async def by_id(sql: Sql, caller: Caller, campaign_id: int, *, deleted: bool = False) -> Campaign:
    for campaign in await store.on_server(sql, caller.server_id, deleted=deleted):
        if campaign.id == campaign_id:
            return campaign
    raise UserError(
        "That campaign is already restored, or gone for good." if deleted else GONE.format("campaign")
    )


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
    await require_say(sql, caller, campaign, "choose it")
    if holder := await store.in_the_way(sql, caller, channel_id):
        raise no_say(holder, f"take this {scope} from it")
    await store.choose(sql, caller.server_id, channel_id, campaign)
    return f"This {scope} now uses **{campaign}**{' by default' if scope == 'server' else ''}."


async def use(services: Services, caller: Caller, typed: str, scope: ChosenFor) -> Reply:
    async with services.db.transaction(caller.tenant) as sql:
        return Reply(await _choose(sql, caller, await named(sql, caller, typed), scope), private=True)


@router.click(ids.UseHere)
async def use_here(services: Services, caller: Caller, click: ids.UseHere) -> Reply:
    async with services.db.transaction(caller.tenant) as sql:
        text = await _choose(sql, caller, await by_id(sql, caller, click.campaign_id), "channel")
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
        is_alone = not party.one_of_several
        has_a_drive = seat.traits.in_space and seat.traits.main_worlds
        text = lines(
            f"## {campaign}",
            f"**GMs:** {', '.join(gms) or 'none; someone with Manage Server can appoint one'}",
            dotted(
                seat.traits.title,
                str((await seat.today()).of_the_campaign),
                listed([counted(count, noun) for noun, count in sizes.items() if count]),
                f"drive jump-{party.drive}" if is_alone and has_a_drive else "",
                f"the party is at {party.system}" if is_alone and party.system else "",
            ),
            *([] if is_alone else await _parties(seat)),
        )
    also = small(f"Also on this server: {', '.join(others)}") if others else ""
    return Reply(await names.spell_out(seat.sql, server_id, lines(text, also)))


async def rename(services: Services, caller: Caller, typed: str) -> Reply:
    async with services.edit(caller) as seat:
        campaign = seat.require_gm()
        name = await store.check_name(seat.sql, caller.server_id, typed, campaign)
        renamed = await store.rename(seat.sql, campaign, name)
        return replace(seat, campaign=renamed).log(f"Renamed {campaign} to {renamed}").reply()
