"""Why the bot cannot connect to Discord, and what the host can do about it."""

import aiohttp
import discord

from bot.app.replies import DISCORD_ERRORS

PORTAL = "https://discord.com/developers/applications"
WHERE_THE_TOKEN_IS = (
    f"Copy it from the Bot page of your application at {PORTAL}, and run: winnow setup"
)
# Codes with which the gateway closes a connection for good.
_AUTHENTICATION_FAILED, _INVALID_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011
CONNECTION_FAULTS = (
    *DISCORD_ERRORS,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.LoginFailure,
    discord.PrivilegedIntentsRequired,
)


def is_well_formed(token: str) -> bool:
    """Whether it can be sent at all. Only Discord can tell if it is right."""
    return token.isascii() and token.isprintable() and " " not in token


def explain(error: Exception) -> str:
    """For one of `CONNECTION_FAULTS`."""
    close_code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or close_code == _AUTHENTICATION_FAILED:
        return f"Discord rejected DISCORD_TOKEN. Reset the token. {WHERE_THE_TOKEN_IS}"
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return (
            f"Discord refused the Message Content intent. At {PORTAL}, open Bot and switch on "
            "Message Content Intent, or set MESSAGE_CONTENT_INTENT=false."
        )
    if close_code in (_INVALID_SHARD, _SHARDING_REQUIRED):
        return "Discord refused the number of shards. Leave SHARD_COUNT unset, and start again."
    if close_code:
        return f"Discord closed the connection with code {close_code}. Upgrade, or start again."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate could not be verified: {error.certificate_error}. Check this "
            "machine's clock, and install or update its root certificates (ca-certificates). "
            "Behind a proxy that has its own, name that certificate in SSL_CERT_FILE."
        )
    if isinstance(error, discord.HTTPException):
        return (
            f"Discord answered with HTTP status {error.status}. "
            "Check https://discordstatus.com, and start again later."
        )
    return (
        f"Discord cannot be reached ({type(error).__name__}). Check this machine's network "
        "and https://discordstatus.com, then start again."
    )
