"""The host's application at Discord: its id, its invite links, and what its pages still need."""

import asyncio
import base64

import discord

from bot.app.connecting import connecting
from bot.app.settings import Settings
from bot.plain import listed
from bot.reply import lines

INSTALL_IS_RIGHT = "Install settings: right"
_PATIENCE_SECONDS = 10


def application_id(token: str) -> str | None:
    """The bot's id, which its token starts with in base 64, or None if the text is no bot token."""
    try:
        decoded = base64.urlsafe_b64decode(token.partition(".")[0] + "==").decode("ascii")
    except ValueError:
        return None
    return decoded if decoded.isdigit() and token.count(".") == 2 else None


def invite_links(token: str) -> str:
    link = f"https://discord.com/oauth2/authorize?client_id={application_id(token)}"
    return (
        f"Invite link: {link}&scope=bot+applications.commands&permissions=0\n"
        "Optional: to roll in DMs, and in servers without the bot, add it to your own account: "
        f"{link}&scope=applications.commands&integration_type=1"
    )


async def application_of(settings: Settings) -> discord.AppInfo:
    """Ask Discord about the application. This doesn't count as one of the day's logins."""
    with connecting(settings) as token:
        async with (
            asyncio.timeout(_PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents.none()) as client,
        ):
            await client.login(token)
            return await client.application_info()


def steps_to_install(application: discord.AppInfo) -> str:
    """Say what must change on the application's Installation page, if anything must."""
    guild, steps = application.guild_integration_config, []
    if guild is None:
        steps.append("tick Guild Install")
    if application.user_integration_config is None:
        steps.append("tick User Install")
    if guild and guild.oauth2_install_params and "bot" not in guild.oauth2_install_params.scopes:
        steps.append("add the scope bot to Guild Install's default settings")
    return f"Install settings: on your application's Installation page, {listed(steps)}." if steps else ""


def advice(application: discord.AppInfo) -> str:
    """Say what a host should know of the application, though it stops nothing."""
    no_policy = (
        "Note: there is no privacy-policy link. Paste the text of docs/privacy.md into a public web page, "
        "such as one made at https://gist.github.com. Then give that page's address "
        "as the Privacy Policy URL, on your application's General Information page."
    )
    public = (
        "Note: anyone can invite this bot to their own server. To stop that, set Install Link to None "
        "on the Installation page, and then turn off Public Bot on the Bot page."
    )
    return lines(
        "" if application.privacy_policy_url else no_policy, public if application.bot_public else ""
    )
