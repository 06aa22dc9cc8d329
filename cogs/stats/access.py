"""Who may change a server's settings."""

from bot.errors import WinnowError
from cogs.shared.interactions import Interaction


def is_guest(interaction: Interaction) -> bool:
    """Whether Winnow is here only because the member has installed it for themselves."""
    if interaction.guild_id:
        return interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.context.private_channel  # Between people, and not with the bot.


def is_manager(interaction: Interaction) -> bool:
    in_server = bool(interaction.guild_id) and not is_guest(interaction)
    return in_server and interaction.permissions.manage_guild


def require_manager(interaction: Interaction) -> int:
    """The server's id. Checked at every press, since a role can be taken away."""
    if interaction.guild_id and is_guest(interaction):
        raise WinnowError("That is a server setting, and this server has not added Winnow.")
    if not interaction.guild_id or not is_manager(interaction):
        raise WinnowError("That is a server setting. It needs the Manage Server permission there.")
    return interaction.guild_id
