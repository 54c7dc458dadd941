"""/campaign delete and restore."""

from bot.campaign import deletion, store
from bot.campaign.store import RESTORE_DAYS, Campaign
from bot.errors import UserError
from bot.play.campaigns.gms import require_say
from bot.play.campaigns.manage import by_id, named
from bot.play.core import ids, lookup
from bot.play.core.controls import button
from bot.play.core.router import Router
from bot.play.core.seats import WriteSeat
from bot.play.core.services import Services
from bot.play.core.views import ask
from bot.reply import Caller, Reply

router = Router()


async def delete(services: Services, caller: Caller, typed: str | None) -> Reply:
    seat = await services.seat(caller)
    campaign = await named(seat.sql, caller, typed) if typed else seat.require_campaign()
    await require_say(seat.sql, caller, campaign, "delete it")
    question = (
        f"Delete the campaign **{campaign}**? It can be restored for {RESTORE_DAYS} days, and then is gone."
    )
    return ask(question, "Delete", ids.DeleteCampaign(campaign.id))


@router.click(ids.DeleteCampaign)
async def confirm_delete(services: Services, caller: Caller, click: ids.DeleteCampaign) -> Reply:
    async with services.write(caller) as seat:
        campaign = await by_id(seat.sql, caller, click.campaign_id)
        await require_say(seat.sql, caller, campaign, "delete it")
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
        campaign = await by_id(seat.sql, caller, click.campaign_id)
        await require_say(seat.sql, caller, campaign, "delete it")
        if await deletion.can_keep_another(seat.sql, caller.server_id):
            raise UserError("There is room to keep it now. Use `/campaign delete`, which can be undone.")
        await deletion.delete_for_good(seat.sql, campaign)
    await deletion.remove(services.db, campaign.id)
    return Reply(f"Deleted **{campaign}** for good.", private=True, in_place=True)


async def bring_back(seat: WriteSeat, campaign: Campaign) -> Reply:
    await require_say(seat.sql, seat.caller, campaign, "restore it")
    restored = await deletion.restore(seat.sql, seat.caller.server_id, campaign)
    return Reply(
        f"Restored the campaign **{restored}**. `/campaign use` chooses it for a channel.", private=True
    )


async def restore(services: Services, caller: Caller, typed: str) -> Reply:
    async with services.write(caller) as seat:
        deleted = await store.on_server(seat.sql, caller.server_id, deleted=True)
        by_name = {each.name: each for each in reversed(deleted)}  # of two with one name, the last deleted
        campaign = lookup.pick(by_name, typed, "deleted campaign", f"They last {RESTORE_DAYS} days.")
        return await bring_back(seat, campaign)


@router.click(ids.RestoreCampaign)
async def restore_by_button(services: Services, caller: Caller, click: ids.RestoreCampaign) -> Reply:
    async with services.write(caller) as seat:
        campaign = await by_id(seat.sql, caller, click.campaign_id, deleted=True)
        return (await bring_back(seat, campaign)).replacing()
