"""How a server is set up, as several screens need to know."""

from typing import NamedTuple

from bot.app import Winnow
from bot.core.preferences import ServerSettings
from bot.core.server_setting import ServerSetting
from bot.posts.schedule import DAILY_POST, Schedule
from bot.posts.service import Schedules

IS_SET_UP = ServerSetting("is_set_up", False)  # A manager has been through the form.


class ServerState(NamedTuple):
    zone: str
    channels: list[int]  # In which shares are to be recorded.
    daily: Schedule | None
    form_done: bool
    reads_chat: bool

    @property
    def posts_daily(self) -> bool:
        return bool(self.daily and self.daily.active)

    @property
    def is_set_up(self) -> bool:
        return self.form_done or bool(self.channels) or self.posts_daily

    @property
    def share_channel(self) -> int:
        """One in which a share is recorded by itself, or 0."""
        return self.channels[0] if self.channels and self.reads_chat else 0


class ServerStates:
    def __init__(self, bot: Winnow, server_settings: ServerSettings, schedules: Schedules) -> None:
        self._bot = bot
        self._server_settings = server_settings
        self._schedules = schedules

    async def of(self, guild_id: int) -> ServerState:
        return ServerState(
            *await self._server_settings.get(guild_id),
            await self._schedules.get(DAILY_POST, guild_id),
            await self._server_settings.value(guild_id, IS_SET_UP),
            self._bot.intents.message_content,
        )
