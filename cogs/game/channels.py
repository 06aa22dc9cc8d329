"""End the games of a channel or a thread that has been deleted.

Discord says so at once, unless the bot is offline or the thread was archived. A timer finds those,
and a channel is checked again before a game in it expires.
"""

import logging
from datetime import datetime, timedelta

import discord

from bot.app import Winnow
from bot.core.timers import Timer, Timers
from bot.errors import WinnowError
from bot.rounds.service import Rounds

CHANNEL_CHECK = "channel check"  # A kind of timer.
_UNKNOWN_CHANNEL = 10003  # Discord's code.

_log = logging.getLogger(__name__)


class DeletedChannels:
    def __init__(self, bot: Winnow, timers: Timers, rounds: Rounds) -> None:
        self._bot = bot
        self._timers = timers
        self._rounds = rounds

    async def watch(self) -> None:
        self._bot.add_listener(self.on_guild_channel_delete)
        self._bot.add_listener(self.on_raw_thread_delete)
        self._rounds.check_channel = self.check
        self._timers.handle(CHANNEL_CHECK, self._check_all)
        await self._timers.set_due(CHANNEL_CHECK)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_games(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._end_games(event.guild_id, event.thread_id)

    async def _end_games(self, guild_id: int, channel_id: int) -> None:
        try:
            await self._rounds.cancel_all_in(guild_id, channel_id)
        except WinnowError as error:
            _log.warning("A deleted channel's games will be ended within an hour: %s", error)

    async def _check_all(self, timer: Timer) -> datetime:
        for guild_id, channel_id in await self._rounds.channels_in_use():
            await self.check(guild_id, channel_id)
        return discord.utils.utcnow() + timedelta(hours=1)

    async def check(self, guild_id: int, channel_id: int) -> None:
        if await self._is_deleted(guild_id, channel_id):
            await self._rounds.cancel_all_in(guild_id, channel_id)

    async def _is_deleted(self, guild_id: int, channel_id: int) -> bool:
        guild = self._bot.get_guild(guild_id)
        if guild is None or guild.unavailable or guild.get_channel_or_thread(channel_id):
            return False
        try:  # An archived thread is missing from the cache too, so Discord is asked.
            await self._bot.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden) as refusal:
            return refusal.code == _UNKNOWN_CHANNEL
        return False
