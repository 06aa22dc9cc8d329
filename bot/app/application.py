"""The bot's application in Discord's Developer Portal: what it needs, and how to set that."""

import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

import discord

from bot.app.connecting import CONNECTION_FAULTS, explain
from bot.errors import HostError

READING_MESSAGES_BY_HAND = "Under Bot, switch on Message Content Intent."
_PORTAL_NAMES = {"read_messages": "View Channels"}  # Where they differ from discord.py's.


class Application(NamedTuple):
    id: int
    name: str
    reads_messages: bool


def permissions(reads_messages: bool) -> discord.Permissions:
    """The least that the bot needs. It reacts only to the shares that it reads in chat."""
    return discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        attach_files=True,
        read_message_history=True,
        add_reactions=reads_messages,
    )


def invite_url(application_id: int, reads_messages: bool) -> str:
    return discord.utils.oauth_url(application_id, permissions=permissions(reads_messages))


def may_read_messages(flags: discord.ApplicationFlags) -> bool:
    """The limited flag is the host's own switch. The other is granted by Discord's review."""
    return flags.gateway_message_content_limited or flags.gateway_message_content


@contextlib.asynccontextmanager
async def _logged_in(token: str) -> AsyncIterator[discord.AppInfo]:
    """It opens no gateway session, so it may be used while the bot runs."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.application is not None
        yield client.application


async def look_up(token: str) -> Application | None:
    """None if Discord rejects the token. Raises `HostError` if Discord cannot be asked."""
    try:
        async with _logged_in(token) as info:
            return Application(info.id, info.name, may_read_messages(info.flags))
    except discord.LoginFailure:
        return None
    except CONNECTION_FAULTS as error:
        raise HostError(explain(error)) from None


async def allow_installing(token: str, reads_messages: bool) -> bool:
    """Set what its install link asks for. Returns whether Discord agreed."""
    with contextlib.suppress(*CONNECTION_FAULTS):
        async with _logged_in(token) as info:
            await info.edit(
                guild_install_scopes=["applications.commands", "bot"],
                guild_install_permissions=permissions(reads_messages),
                user_install_scopes=["applications.commands"],
            )
            return True
    return False


async def allow_reading_messages(token: str) -> bool:
    """Switch on Message Content. Returns whether Discord agreed."""
    with contextlib.suppress(*CONNECTION_FAULTS):
        async with _logged_in(token) as info:
            # Only the three limited flags can be set. The other two are to stay as they are.
            flags = discord.ApplicationFlags(
                gateway_message_content_limited=True,
                gateway_guild_members_limited=info.flags.gateway_guild_members_limited,
                gateway_presence_limited=info.flags.gateway_presence_limited,
            )
            return may_read_messages((await info.edit(flags=flags)).flags)
    return False


def installing_by_hand(reads_messages: bool) -> str:
    """What `allow_installing` does, in the Developer Portal's words."""
    names = [
        _PORTAL_NAMES.get(name) or name.replace("_", " ").title()
        for name, is_needed in permissions(reads_messages)
        if is_needed
    ]
    return (
        "Under Installation, tick Guild Install and User Install. Give Guild Install the scopes "
        f"applications.commands and bot, and the permissions {', '.join(names)}."
    )
