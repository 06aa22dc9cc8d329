"""Read what was posted in tracked channels while the bot was away, or could not write.

Each channel has a stored time before which all of it has been read. After a start, a new session
with Discord or a failure, its messages from then on are read again, which records nothing twice.
Otherwise that time just keeps an hour behind the clock: the hour in which a share can be edited.
"""

import contextlib
from datetime import UTC, datetime, timedelta

import discord

from bot.app import Winnow
from bot.core.preferences import ServerSettings
from bot.core.timers import Timer, Timers
from bot.scores.results import TAKE_BACK_FOR
from cogs.shared.posting import Channel, own_permissions
from cogs.stats.importing import with_threads
from cogs.stats.listening import Listener
from cogs.stats.recording import Readers

CATCH_UP = "catch-up"  # A kind of timer.
_UNKNOWN_GAP = timedelta(days=1)  # For a channel from before these times were stored.


class CatchUp:
    def __init__(
        self,
        bot: Winnow,
        timers: Timers,
        server_settings: ServerSettings,
        readers: Readers,
        listener: Listener,
    ) -> None:
        self._bot = bot
        self._timers = timers
        self._server_settings = server_settings
        self._readers = readers
        self._listener = listener
        # By server, the channels of which every message has been heard.
        self._heard: dict[int, set[int]] = {}
        self._offline: set[int] = set()  # Shards.

    def watch(self) -> None:
        if not self._bot.intents.message_content:
            return
        self._listener.read_again = self._missed
        for listener in (self.on_shard_disconnect, self.on_shard_resumed, self.on_shard_ready):
            self._bot.add_listener(listener)
        self._bot.add_listener(self.on_guild_available)
        self._timers.handle(CATCH_UP, self._run)
        self._timers.want(CATCH_UP)

    def _missed(self, guild_id: int) -> None:
        self._heard.pop(guild_id, None)
        self._timers.want(CATCH_UP)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        """Discord replays what a resumed session has missed."""
        self._offline.discard(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._offline.discard(shard_id)
        self._timers.want(CATCH_UP)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """It comes for each server at the start of a session, and after a server's outage."""
        self._missed(guild.id)

    async def _run(self, timer: Timer) -> datetime:
        now, heard, behind = discord.utils.utcnow(), [], []
        for channel_id, (guild_id, read_to) in (await self._server_settings.unread()).items():
            guild = self._bot.get_guild(guild_id)
            if not guild or guild.unavailable or guild.shard_id in self._offline:
                continue
            channel, known = guild.get_channel(channel_id), self._heard.setdefault(guild_id, set())
            if isinstance(channel, Channel) and not own_permissions(channel).view_channel:
                known.discard(channel_id)  # It is read from where it left off, once it may be.
            elif channel_id in known:
                heard.append(channel_id)
            else:
                since = datetime.fromtimestamp(read_to, UTC) if read_to else now - _UNKNOWN_GAP
                behind.append((guild_id, channel_id, since, known))
        if heard:
            await self._server_settings.mark_read(heard, now - TAKE_BACK_FOR)
        for guild_id, channel_id, since, known in behind:
            with contextlib.suppress(discord.Forbidden):  # It is tried again in an hour.
                await self._read(guild_id, channel_id, since)
                await self._server_settings.mark_read([channel_id], now - TAKE_BACK_FOR)
                known.add(channel_id)  # A miss meanwhile has dropped this whole set.
        missed = any(guild_id not in self._heard for guild_id, *_ in behind)
        return discord.utils.utcnow() + (timedelta(seconds=5) if missed else timedelta(hours=1))

    async def _read(self, guild_id: int, channel_id: int, since: datetime) -> None:
        reader = await self._readers.of(guild_id)
        with contextlib.suppress(discord.NotFound):  # There is nothing to read.
            for place_id in await with_threads(self._bot, channel_id, since):
                place = self._bot.get_partial_messageable(place_id, guild_id=guild_id)
                async for message in place.history(limit=None, after=since):
                    await self._listener.hear(reader, message, again=True)
