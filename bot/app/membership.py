"""Tell the services when the bot is removed from a server, or invited back."""

import logging
from collections.abc import Awaitable
from datetime import datetime, timedelta

import discord
from discord.ext import commands

from bot.app.services import Services
from bot.core.timers import Timer
from bot.errors import WinnowError

ROLL_CALL = "server roll call"  # A kind of timer.

_log = logging.getLogger(__name__)


class Membership:
    """A server in an outage stays in Discord's list, as unavailable, and causes neither event."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot, self._services = bot, services

    async def watch(self) -> None:
        services = self._services
        services.servers.confirm_by(self._is_member)
        services.timers.handle(ROLL_CALL, self._call_roll)
        self._bot.add_listener(self.on_guild_join)
        self._bot.add_listener(self.on_guild_remove)
        async with services.db.write() as db:  # Timers wait until the list of servers has come.
            await services.timers.set(db, ROLL_CALL, 0, services.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _note(self._services.servers.joined(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _note(self._services.servers.left(guild.id))

    def _is_listed(self, guild_id: int) -> bool:
        return self._bot.get_guild(guild_id) is not None

    async def _call_roll(self, timer: Timer) -> datetime:
        await self._services.servers.compare(self._is_listed)
        return self._services.now() + timedelta(days=1)

    async def _is_member(self, guild_id: int) -> bool:
        """Discord is asked, as the list may be out of date after a lost connection."""
        try:
            await self._bot.fetch_guild(guild_id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            return self._is_listed(guild_id)
        return True


async def _note(change: Awaitable[None]) -> None:
    try:
        await change
    except WinnowError as error:
        _log.warning("A change of servers will be noted within a day: %s", error)
