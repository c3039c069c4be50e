"""The floor: a discord.py bot whose one command does nothing but answer."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

Route.BASE = os.environ["DISCORD_API_URL"]
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])


class Floor(discord.Client):
    """Registers its command, and nothing more."""

    async def setup_hook(self) -> None:
        await tree.sync()


client = Floor(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def noop(interaction: discord.Interaction) -> None:
    """Answer."""
    await interaction.response.send_message("ok")


client.run(os.environ["DISCORD_TOKEN"])
