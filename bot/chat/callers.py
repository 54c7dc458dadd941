"""Who an interaction is from."""

import discord

from bot.plain import one_line
from bot.reply import Caller

_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


def name_of(user: discord.abc.User) -> str:
    return one_line(user.display_name) or "Someone"


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel, source = interaction.user, interaction.channel, interaction.message
    if isinstance(channel, discord.Thread):
        parent_id, category_id = channel.parent_id, getattr(channel.parent, "category_id", None)
    else:
        parent_id, category_id = None, getattr(channel, "category_id", None)
    # A server that only a user has brought us to never agreed to have anything saved. Someone else who
    # clicks there isn't "the user" to discord.py, so the list of our servers has to settle it.
    visiting = not interaction.is_guild_integration() and (
        interaction.is_user_integration() or interaction.client.get_guild(interaction.guild_id or 0) is None
    )
    return Caller(
        user_id=user.id,
        name=name_of(user),
        channel_id=interaction.channel_id or user.id,
        server_id=None if visiting else interaction.guild_id,
        parent_id=parent_id,
        category_id=category_id,
        # `Member.roles` leaves out any role that isn't cached yet; these are the ids that Discord sent.
        role_ids=frozenset(user._roles) if isinstance(user, discord.Member) else frozenset(),
        manages_server=bool(interaction.permissions.value & _MANAGES),
        click=f"{source.id} {dict(interaction.data or {}).get('custom_id')}" if source else "",
        in_private=bool(source and source.flags.ephemeral),
        file_limit=interaction.filesize_limit,
    )
