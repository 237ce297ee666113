"""Who may do what reaches beyond one channel."""

import discord


def moderates_server(interaction: discord.Interaction) -> bool:
    """By their roles alone: what one channel allows gives no power in the others."""
    if not isinstance(interaction.user, discord.Member):
        return False
    granted = interaction.user.guild_permissions
    return granted.manage_messages or granted.manage_guild
