"""What a member chooses in /settings, and what a server's managers do."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from bot.core import store
from bot.core.connection import Session
from bot.core.server_setting import ServerSetting, Value
from bot.core.service import Context, Service
from bot.core.store import Preferences
from bot.core.time_zones import find_zone

# Called with a server's id and its new time zone, in the transaction that stores it.
OnNewZone = Callable[[Session, int, str], Awaitable[None]]


class MemberSettings(Service):
    async def get(self, user_id: int) -> Preferences:
        async with self.db.read() as db:
            return await store.get_preferences(db, user_id)

    async def change(self, user_id: int, **changes: Any) -> None:
        async with self.db.write() as db:
            old = await store.get_preferences(db, user_id)
            await store.put_preferences(db, user_id, old._replace(**changes))


class Server(NamedTuple):
    time_zone: str
    tracked_channels: list[int]


class ServerSettings(Service):
    def __init__(self, context: Context, on_new_zone: Iterable[OnNewZone]) -> None:
        super().__init__(context)
        self._on_new_zone = on_new_zone

    async def get(self, guild_id: int) -> Server:
        async with self.db.read() as db:
            zone = await store.time_zone(db, guild_id)
            return Server(zone, await store.tracked_channels(db, guild_id))

    async def value(self, guild_id: int, setting: ServerSetting[Value]) -> Value:
        async with self.db.read() as db:
            return await store.server_setting(db, guild_id, setting)

    async def change(self, guild_id: int, setting: ServerSetting[Value], value: Value) -> None:
        async with self.db.write() as db:
            await store.put_server_setting(db, guild_id, setting, value)

    async def set_time_zone(self, guild_id: int, typed: str) -> str:
        """Returns the zone that `typed` means."""
        zone = find_zone(typed)
        async with self.db.write() as db:
            is_new = zone != await store.time_zone(db, guild_id)
            await store.set_time_zone(db, guild_id, zone)
            for listener in self._on_new_zone if is_new else ():
                await listener(db, guild_id, zone)
        return zone

    async def track(self, guild_id: int, channel_ids: Iterable[int]) -> None:
        async with self.db.write() as db:
            await store.set_tracked_channels(db, guild_id, channel_ids, self.now())

    async def unread(self) -> dict[int, tuple[int, int]]:
        """For each tracked channel: its server, and the time before which it has all been read."""
        async with self.db.scan() as db:
            return await store.channels_read_to(db)

    async def mark_read(self, channel_ids: Iterable[int], until: datetime) -> None:
        async with self.db.write() as db:
            await store.set_read_to(db, channel_ids, until)
