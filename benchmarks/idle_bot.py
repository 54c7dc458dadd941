"""The yardstick: a discord.py bot whose one command does nothing but answer."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(dice)


async def setup_hook():
    await tree.sync()


client.setup_hook = setup_hook
client.run(os.environ["DISCORD_TOKEN"])
