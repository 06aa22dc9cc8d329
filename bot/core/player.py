"""Who plays, and from where they ask."""

from typing import NamedTuple


class Player(NamedTuple):
    id: int
    name: str


class Caller(NamedTuple):
    """Who asks, and where."""

    player: Player
    guild_id: int  # 0 in direct messages.
    channel_id: int

    @property
    def id(self) -> int:
        return self.player.id
