"""Declare something that a server's managers can set, in the feature that uses it.

    GAMES_OFF = ServerSetting[frozenset[str]]("games_off", frozenset())

A cog reads and changes it through `ServerSettings.value` and `.change`. A service does so inside
its own transaction, with `server_setting` and `put_server_setting` of `bot.core.store`.
"""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Value = TypeVar("Value", bound=bool | int | str | tuple[Any, ...] | frozenset[Any])


@dataclass(frozen=True)
class ServerSetting(Generic[Value]):
    name: str  # It is stored under this, so a released name never changes.
    default: Value  # A stored value is read back as this one's type.


TIME_ZONE = ServerSetting("time_zone", "UTC")
